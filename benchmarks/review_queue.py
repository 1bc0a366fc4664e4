"""DSTC2 as a line's logged calls: 300 turns labelled from the review queue, against 300 at random.

The line starts from domain.yaml alone. DSTC2's own labels stand for the operator's corrections.
"""

from collections.abc import Collection, Sequence
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import click

from offhook.call.journal import JournalEntry, question_of
from offhook.domain.loading import load_domain
from offhook.learning.evaluation import evaluate
from offhook.learning.training import train
from offhook.records.corpus import CorpusCall, Label, read_corpus
from offhook.records.turn_record import TurnRecord
from offhook.trained import Trained
from offhook_server.lines.readers import reader_for
from offhook_server.lines.replaying import Replayer
from offhook_server.speech.settings import SpeechSettings
from offhook_server.store.origin import Origin
from offhook_server.store.records import Records

BUDGET = 300
# A call's id, and a turn's number from 1.
Place = tuple[str, int]


def from_queue(line: Trained, calls: Sequence[CorpusCall]) -> set[Place]:
    with TemporaryDirectory() as folder, closing(Records(f"sqlite:///{folder}/log.db")) as records:
        for call, turns in Replayer(line, SpeechSettings()).replay(calls):
            sheet = records.scribe.begin(Origin(call.id, "dstc2", None))
            for number, (turn, heard) in enumerate(zip(call.turns, turns, strict=True), 1):
                record = TurnRecord(
                    number=number,
                    at_s=0,
                    question=question_of(turn.system.acts),
                    medium="speech",
                    nbest=heard.nbest,
                    acts=heard.acts,
                    confidence=heard.confidence,
                )
                records.scribe.add(sheet, JournalEntry(record))
            records.scribe.end(sheet, "answered", "hangup")
        records.scribe.flush()
        chosen = set()
        for _ in range(BUDGET):
            (first,) = records.archive.queue(None, 1)
            records.archive.correct(first, Label())
            chosen.add((first.call_id, first.record.number))
        return chosen


def labelled_at(calls: Sequence[CorpusCall], places: Collection[Place]) -> list[CorpusCall]:
    def kept(call: CorpusCall) -> CorpusCall:
        labels = (
            Label(text=turn.label.text, acts=turn.label.acts) if (call.id, n) in places else Label()
            for n, turn in enumerate(call.turns, 1)
        )
        turns = (t.model_copy(update={"label": x}) for t, x in zip(call.turns, labels, strict=True))
        return call.model_copy(update={"turns": tuple(turns)})

    return list(map(kept, calls))


@click.command(help=__doc__)
@click.argument("data", default="../shared/data/dstc2", type=click.Path(path_type=Path))
@click.option("--logged", default=500, show_default=True, help="Training calls taken as the log.")
@click.option("--draws", default=1, show_default=True, help="Random choices to try.")
def main(data: Path, logged: int, draws: int) -> None:
    domain, dev = load_domain(data), list(read_corpus(data / "dev.jsonl.gz"))
    calls = Random(0).sample(list(read_corpus(data / "train.jsonl.gz")), logged)
    places = [(call.id, number + 1) for call in calls for number in range(len(call.turns))]

    def report(name: str, trained: Trained) -> None:
        found = evaluate(list(Replayer(trained, SpeechSettings()).replay(dev))).measures
        figures = " | ".join(f"{found[each]:.3f}" for each in ("act_f1", "exact", "joint_goal"))
        print(f"| {name} | {figures} |", flush=True)

    print(f"| Labels, of {len(places)} turns | act_f1 | exact | joint_goal |\n|---|---|---|---|")
    report("None: domain.yaml alone", line := train(domain, reader=reader_for(domain.language)))
    report(
        "The queue's",
        train(
            domain, labelled_at(calls, from_queue(line, calls)), reader=reader_for(domain.language)
        ),
    )
    for seed in range(draws):
        chosen = set(Random(seed).sample(places, BUDGET))
        report(
            f"Random, draw {seed + 1}",
            train(domain, labelled_at(calls, chosen), reader=reader_for(domain.language)),
        )


if __name__ == "__main__":
    main()
