"""A line's first day, from domain.yaml alone, with and without the reader's encoder."""

import argparse
import gzip
import json
import runpy
import statistics
import time
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from benchmarks import phrasing_emergencies
from offhook.conversation.interpreter import Interpreter
from offhook.learning.understanding.lessons import moment_of
from offhook.records.corpus import read_corpus
from offhook.trained import Trained
from offhook_server.lines.cache import open_domain

SETS = {
    "diner": ("act_f1", "wrong"),
    **{f"orders/{menu}": ("order_exact",) for menu in ("pizza", "sub", "burger")},
    **{f"questions/{bot}": ("exact",) for bot in ("mattress", "pharmacy", "gaming", "banking")},
}
SURE = 0.9


def without_encoder(trained: Trained) -> Trained:
    """The encoder changes nothing else that a first-day line learns."""
    understander = trained.interpreter.understander
    plain = replace(understander, models=replace(understander.models, heed=None), reader=None)
    return replace(trained, interpreter=replace(trained.interpreter, understander=plain))


def replayed(
    interpreter: Interpreter, corpus: Path
) -> Iterator[tuple[dict[str, Any], float, float]]:
    """For each call of one turn: what the scorer reads, its probability, and its milliseconds."""
    for call in read_corpus(corpus):
        (turn,), started = call.turns, time.process_time()
        nbest = turn.heard.hypotheses() or ()
        heard = interpreter.interpret(interpreter.start(), turn.system.acts, nbest, moment_of(call))
        best = heard.readings[0]
        guess = {"id": call.id, "turns": [{"acts": [act.to_json() for act in best.acts]}]}
        yield guess, best.probability, 1000 * (time.process_time() - started)


def scores(trained: Trained, corpus: Path, scorer: Mapping[str, Any]) -> dict[str, float]:
    with gzip.open(corpus, "rt") if corpus.suffix == ".gz" else corpus.open() as lines:
        labelled = [json.loads(line) for line in lines]
    guesses, chances, times_ms = zip(*replayed(trained.interpreter, corpus), strict=True)
    sure = [call for call, chance in zip(labelled, chances, strict=True) if chance >= SURE]
    of_sure = scorer["score"](sure, guesses)
    right = len(sure) * of_sure.get("order_exact", of_sure.get("exact", 0.0))
    found = {"sure": len(sure), "right": round(right), "ms": statistics.median(times_ms)}
    return {**scorer["score"](labelled, guesses), **found}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    shared = parser.parse_args().shared
    scorer = runpy.run_path(str(shared / "tools" / "score.py"))
    print("| Set | Measure | With the encoder | Without |\n|---|---|---|---|")
    totals: list[list[dict[str, float]]] = [[], []]
    for name, measures in SETS.items():
        folder = shared / "data" / name
        trained, corpus = open_domain(str(folder)), next(folder.glob("dev.jsonl*"))
        both = [scores(each, corpus, scorer) for each in (trained, without_encoder(trained))]
        for total, figures in zip(totals, both, strict=True):
            total.append(figures)
        for measure in measures:
            print(f"| {name} | {measure} | {both[0][measure]:.3f} | {both[1][measure]:.3f} |")
        sure = (f"{each['right']} of {each['sure']}" for each in both)
        print(f"| {name} | right, of those given {SURE} | {' | '.join(sure)} |", flush=True)
    shares = (sum(f["right"] for f in total) / sum(f["sure"] for f in total) for total in totals)
    print(f"| All | right, of those given {SURE} | {' | '.join(f'{s:.3f}' for s in shares)} |")
    clinic, cafe = open_domain("clinic"), open_domain("cafe")
    for title, strip in (("With the encoder", lambda line: line), ("Without", without_encoder)):
        print(f"\n{title}\n", *phrasing_emergencies.table(strip(clinic), ()), sep="\n")
        print(phrasing_emergencies.allergies(strip(cafe)))


if __name__ == "__main__":
    main()
