"""Understanding on the dev parts of the public sets, with each method on and off."""

import argparse
import json
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice, product
from pathlib import Path

from benchmarks import understanding_phrasing as phrasing
from offhook.acts import Act, Readings
from offhook.conversation.interpreter import Interpreter
from offhook.domain.loading import load_domain
from offhook.domain.model import Domain
from offhook.learning.belief import tracker as belief
from offhook.learning.training import train
from offhook.learning.understanding import self_training
from offhook.learning.understanding.lessons import labelled_acts, moment_of
from offhook.records.corpus import CorpusCall, CorpusTurn, Label, read_corpus
from offhook.understanding.context import Context
from offhook_server.lines.readers import reader_for

Figures = Mapping[str, float]
Rows = Iterator[tuple[str, Figures]]

# The comparisons on DSTC2 train on this many calls, and are scored on this many.
FEW_CALLS = 200
ATIS_LABELLED = 200
MANY_VALUES = 5000
# `--quick` trains and scores on this many calls, and fails below this.
QUICK_CALLS = 60
QUICK_LEAST_F1 = 0.8


class DataSet:
    def __init__(self, shared: Path, name: str) -> None:
        folder = shared / "data" / name
        self._scorer = shared / "tools" / "score.py"
        self.domain = load_domain(folder)
        self.train, self.dev = (
            list(read_corpus(next(folder.glob(f"{part}.jsonl*")))) for part in ("train", "dev")
        )

    def run(self, calls: Sequence[CorpusCall], *without: str) -> Figures:
        interpreter, cost = fit(self.domain, calls, *without)
        return {**self.score(interpreter), **cost}

    def score(self, interpreter: Interpreter) -> Figures:
        predictions, times_ms = [], []
        bets: list[tuple[float, bool]] = []
        for call in self.dev:
            memory = interpreter.start()
            turns: list[dict[str, object]] = []
            for turn in call.turns:
                nbest, started = turn.heard.hypotheses() or (), time.process_time()
                heard = interpreter.interpret(memory, turn.system.acts, nbest, moment_of(call))
                times_ms.append(1000 * (time.process_time() - started))
                memory, best = heard.memory, heard.readings[0]
                bets += _bets(turn, heard.readings)
                acts = [act.to_json() for act in best.acts]
                text = heard.nbest[0].text if heard.nbest else ""
                turns.append({"text": text, "acts": acts, "intent": best.intent, "belief": {}})
            predictions.append(json.dumps({"id": call.id, "turns": turns}))
        with tempfile.TemporaryDirectory() as folder:
            corpus, guesses = Path(folder, "corpus.jsonl"), Path(folder, "guesses.jsonl")
            lines = (call.model_dump_json(exclude_none=True) for call in self.dev)
            corpus.write_text("\n".join(lines), encoding="utf-8")
            guesses.write_text("\n".join(predictions))
            scores = json.loads(
                subprocess.check_output([sys.executable, self._scorer, corpus, guesses])
            )
        return {
            **{name: scores[name] for name in ("act_f1", "intent", "exact") if name in scores},
            "calibration error": _calibration_error(bets),
            "median ms": statistics.median(times_ms),
        }


def _bets(turn: CorpusTurn, readings: Readings) -> Iterator[tuple[float, bool]]:
    """Each value's probability over all the readings, and whether it was labelled."""
    chances: dict[Act, float] = defaultdict(float)
    for reading in readings:
        for act in reading.acts:
            chances[act] += reading.probability
    truth = labelled_acts(turn, Context.of(turn.system.acts, {}))
    return ((p, act in truth) for act, p in chances.items() if act.act == "inform" and p > 0.05)


def _calibration_error(bets: Sequence[tuple[float, bool]]) -> float:
    gaps: dict[int, float] = defaultdict(float)
    for chance, right in bets:
        gaps[min(int(10 * chance), 9)] += chance - right
    return sum(map(abs, gaps.values())) / len(bets)


def fit(domain: Domain, calls: Sequence[CorpusCall], *without: str) -> tuple[Interpreter, Figures]:
    started = time.process_time()
    trained = train(
        domain, calls, frozenset((*without, *belief.METHODS)), reader=reader_for(domain.language)
    )
    return trained.interpreter, {"training s": time.process_time() - started}


def dstc2(shared: Path) -> Rows:
    data = DataSet(shared, "dstc2")
    interpreter, cost = fit(data.domain, data.train)
    # Linux counts kilobytes. This is the first table, so the peak is this training's.
    peak_mb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    yield "all", {**data.score(interpreter), **cost, "peak MB": peak_mb}
    unweighed = replace(interpreter, understander=replace(interpreter.understander, weigher=None))
    yield "without nbest-weigher", data.score(unweighed)
    yield "domain.yaml alone", data.run([])
    yield "domain.yaml alone, without reader", data.run([], "reader")


def dstc2_methods(shared: Path) -> Rows:
    data = DataSet(shared, "dstc2")
    data.dev = data.dev[:FEW_CALLS]
    yield "all", data.run(data.train[:FEW_CALLS])
    for method in ("parser", "intention-hmms", "dialogue-prior", "synonyms", "sounds-like"):
        yield f"without {method}", data.run(data.train[:FEW_CALLS], method)


def atis(shared: Path) -> Rows:
    data = DataSet(shared, "atis")
    yield "all", data.run(data.train)
    yield "parser and intention HMMs alone", data.run(data.train, "discriminative")
    for method in ("parser", "intention-hmms"):
        yield f"without {method}", data.run(data.train, method)


def atis_self_training(shared: Path) -> Rows:
    data = DataSet(shared, "atis")
    calls = [*data.train[:ATIS_LABELLED], *map(_unlabelled, data.train[ATIS_LABELLED:])]
    yield "without self-training", data.run(calls, *self_training.METHODS)
    yield "both methods", data.run(calls)
    for method in self_training.METHODS:
        yield f"without {method}", data.run(calls, method)


def travel(shared: Path) -> Rows:
    data = DataSet(shared, "travel")
    yield "all", data.run(data.train)
    yield "without parser", data.run(data.train, "parser")
    yield "domain.yaml alone", data.run([])
    yield "domain.yaml alone, without reader", data.run([], "reader")


def first_day(shared: Path) -> Rows:
    interpreter, cost = fit(load_domain(phrasing.DOMAIN), [])
    turns = list(phrasing.read_turns(shared / "data" / "phrasing"))
    yield "benchmarks/dining", {**phrasing.measure(interpreter, turns), **cost}


def many_values(shared: Path) -> Rows:
    data = DataSet(shared, "dstc2")
    spec, data.dev = data.domain.spec, data.dev[:QUICK_CALLS]
    names = spec.slots["name"].values or {}
    parts = sorted({word for name in names for word in name.split()})
    invented = islice(product(parts, repeat=2), MANY_VALUES - len(names))
    values = {**names, **{f"{one} {other} inn": () for one, other in invented}}
    slots = {**spec.slots, "name": spec.slots["name"].model_copy(update={"values": values})}
    data.domain = replace(data.domain, spec=spec.model_copy(update={"slots": slots}))
    yield f"{len(values)} names", data.run(data.train[:QUICK_CALLS])


def quick(shared: Path) -> Rows:
    data = DataSet(shared, "dstc2")
    data.dev = data.dev[:QUICK_CALLS]
    yield "all", (figures := data.run(data.train[:QUICK_CALLS]))
    if figures["act_f1"] < QUICK_LEAST_F1:
        sys.exit(f"act_f1 {figures['act_f1']} is below {QUICK_LEAST_F1}")


TABLES: Mapping[str, tuple[str, Callable[[Path], Rows]]] = {
    "dstc2": ("DSTC2", dstc2),
    "atis": ("ATIS", atis),
    "self-training": (f"ATIS with {ATIS_LABELLED} labelled turns", atis_self_training),
    "travel": ("Travel, with its 10 training calls", travel),
    "first-day": ("A few examples, on the Schema-Guided Dialogue's restaurant calls", first_day),
    "many-values": (f"DSTC2, {QUICK_CALLS} calls, with invented names", many_values),
    "dstc2-methods": (f"DSTC2, trained and scored on {FEW_CALLS} calls each", dstc2_methods),
}


def _unlabelled(call: CorpusCall) -> CorpusCall:
    turns = tuple(turn.model_copy(update={"label": Label()}) for turn in call.turns)
    return call.model_copy(update={"turns": turns})


def print_table(title: str, rows: Iterable[tuple[str, Figures]]) -> None:
    """The first row has every column."""
    columns: list[str] = []
    for name, figures in rows:
        if not columns:
            columns = list(figures)
            print(f"\n### {title}\n\n| | {' | '.join(columns)} |\n|---{'|---:' * len(columns)}|")
        cells = (_cell(figures[column]) if column in figures else "" for column in columns)
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


def _cell(value: float) -> str:
    return f"{value:.{4 if value <= 1 else 1 if value < 20 else 0}f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", nargs="?", type=Path, default=Path("../shared"))
    parser.add_argument("--quick", action="store_true", help="one small subset, against a floor")
    parser.add_argument("--only", action="append", choices=TABLES, help="just this table")
    options = parser.parse_args()
    if options.quick:
        print_table(f"DSTC2, trained and scored on {QUICK_CALLS} calls each", quick(options.shared))
        return
    print("Times are CPU time. Training leaves out the belief tracker and the policy.")
    print(
        "Calibration error: how far, on average, a value's probability is from how often it holds."
    )
    for name in options.only or TABLES:
        title, rows = TABLES[name]
        print_table(title, rows(options.shared))


if __name__ == "__main__":
    main()
