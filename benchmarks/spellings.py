"""Rare values with no `misheard` list, with learned spellings, and with the lists.

Only values that have a list are learned. The speech is synthetic: a voice that takes no part in
learning orders each, through G.711. Each list of hearings is read by all three. Then people's typed
sentences about other things are searched for values that only the spellings or the lists find.
"""

import sys
import time
from collections import Counter
from dataclasses import replace
from itertools import product
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import click

from benchmarks.spoken_domains import telephone_ear
from offhook.acts import NBest
from offhook.conversation.conversation import Conversation
from offhook.domain.loading import load_domain
from offhook.domain.model import Domain
from offhook.generation.speaking import Speaking
from offhook.learning.simulation.simulator import NOW
from offhook.learning.understanding.lessons import text_of
from offhook.records.corpus import read_corpus
from offhook.trained import Trained
from offhook_server.lines.cache import find_domain, open_domain, write_trained
from offhook_server.lines.readers import reader_for
from offhook_server.lines.spellings import learn_spellings
from offhook_server.speech.settings import SpeechSettings

CARRIERS = (
    "Can I get one {}?",
    "Just the {} for me, thanks.",
    "We'll have a {} to start with.",
    "A {} as well.",
)
TYPED = ("orders/*/dev.jsonl*", "questions/*/dev.jsonl*", "diner/dev.jsonl*")


def outcome(line: Conversation, value: str, nbest: NBest) -> str:
    start = line.start(NOW, 0)
    _, heard = line.overhear(start.state, start.state.dialogue.acts, nbest, NOW)
    slots = {name for name, slot in line.domain.slots.items() if value in (slot.spec.values or ())}
    given = {act.value for act in heard.acts if act.slot in slots and act.value}
    return "right" if given == {value} else "wrong" if given else "missed"


def found(domain: Domain, sentence: str) -> set[str]:
    return {each.value for each in domain.lexicon.mentions(domain.language.words(sentence), NOW)}


def variants(name: str) -> dict[str, Domain]:
    listed = load_domain(find_domain(name))
    bare = replace(listed, spec=listed.spec.model_copy(update={"misheard": {}}))
    began = time.process_time()
    learned = learn_spellings(bare, SpeechSettings(), among=listed.spec.misheard)
    print(
        f"{name}, {time.process_time() - began:.0f} s of CPU: {learned.of_values}", file=sys.stderr
    )
    return {"Neither": bare, "Learned": learned.added_to(bare), "Lists": listed}


@click.command(help=__doc__)
@click.argument("names", nargs=-1)
@click.option("--data", type=click.Path(exists=True, path_type=Path), default="../shared/data")
@click.option("--sentences", default=2000, show_default=True)
def main(names: tuple[str, ...], data: Path, sentences: int) -> None:
    calls = (call for pattern in TYPED for f in data.glob(pattern) for call in read_corpus(f))
    texts = sorted({text for call in calls for turn in call.turns if (text := text_of(turn))})
    typed = Random(0).sample(texts, min(sentences, len(texts)))
    ear = telephone_ear()
    print(f"| Line | With | Right | Wrong | Missed | False values in {len(typed)} sentences |")
    print("|---|---|---|---|---|---|")
    for name in names or ("cafe", "takeaway"):
        domains = variants(name)
        with TemporaryDirectory() as scratch:
            # A copy, since the cached folder may have spellings of its own.
            write_trained(open_domain(name), folder := Path(scratch, name))
            lines = {
                kind: Conversation(Trained.load(folder, reader_for, domain))
                for kind, domain in domains.items()
            }
        listed = domains["Lists"]
        speaking = Speaking(listed.language.aloud, listed.spec.pronounce)
        opened = lines["Neither"].start(NOW, 0).state
        expectation = lines["Neither"].expectation(opened, opened.dialogue.acts, NOW)
        counts = {kind: Counter[str]() for kind in lines}
        for value, carrier in product(listed.spec.misheard, CARRIERS):
            said = speaking.spoken(carrier.format(value.partition(" (")[0]))
            nbest = ear(said, expectation, Random(0))
            outcomes = {kind: outcome(line, value, nbest) for kind, line in lines.items()}
            for kind, each in outcomes.items():
                counts[kind][each] += 1
            if set(outcomes.values()) != {"right"}:
                print(value, [h.text for h in nbest[:2]], *outcomes.values(), file=sys.stderr)
        plain = {text: found(domains["Neither"], text) for text in typed}
        for kind, domain in domains.items():
            false = [(t, more) for t in typed if (more := found(domain, t) - plain[t])]
            print(kind, *false[:10], sep="\n  ", file=sys.stderr)
            row = (name, kind, *(counts[kind][k] for k in ("right", "wrong", "missed")), len(false))
            print("|", " | ".join(map(str, row)), "|", flush=True)


if __name__ == "__main__":
    main()
