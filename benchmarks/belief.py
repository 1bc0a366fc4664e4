"""Goal tracking on DSTC2 dev with each method on and off, update times, and the error model."""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from random import Random

from benchmarks.belief_errors import print_errors
from offhook.acts import Act, Reading
from offhook.conversation.interpreter import Interpreter
from offhook.dialogue.belief.tracker import Tracker
from offhook.domain.loading import load_domain
from offhook.domain.model import Domain
from offhook.domain.spec import DomainSpec
from offhook.learning.belief.calls import HeardCall, follow
from offhook.learning.belief.tracker import METHODS, fit_tracker
from offhook.learning.simulation.mishearing import Mishearing
from offhook.learning.understanding.corpus_values import with_corpus_values
from offhook.learning.understanding.interpreter import fit_interpreter
from offhook.records.corpus import CorpusCall, read_corpus
from offhook_server.lines.readers import reader_for

NOW = datetime(2026, 1, 5, 9)
# `--quick` tracks this many calls from domain.yaml alone, and fails below this joint_goal.
QUICK_CALLS = 150
QUICK_LEAST_JOINT_GOAL = 0.6


def hear(
    interpreter: Interpreter, calls: Sequence[CorpusCall], hypotheses: int | None = None
) -> list[HeardCall]:
    heard: list[HeardCall] = []
    for call in calls:
        memory, readings = interpreter.start(), []
        for turn in call.turns:
            nbest = (turn.heard.nbest or ())[:hypotheses]
            understood = interpreter.interpret(memory, turn.system.acts, nbest, NOW)
            memory = understood.memory
            readings.append(understood.readings)
        heard.append((call, readings))
    return heard


def top_only(calls: Sequence[HeardCall]) -> list[HeardCall]:
    """Each turn's best reading, taken as certain."""
    return [(call, [(Reading(turn[0].acts, 1.0),) for turn in heard]) for call, heard in calls]


def print_row(name: str, tracker: Tracker, calls: Sequence[HeardCall], shared: Path) -> float:
    """Scored by score.py. Returns joint_goal."""
    started = time.process_time()
    frames = [[step.after for step in follow(tracker, [call])] for call in calls]
    update_ms = 1000 * (time.process_time() - started) / sum(map(len, frames))
    with tempfile.TemporaryDirectory() as folder:
        corpus, predictions = Path(folder, "corpus.jsonl"), Path(folder, "predictions.jsonl")
        with corpus.open("w") as labels, predictions.open("w") as guesses:
            for (call, _), turns in zip(calls, frames, strict=True):
                beliefs = map(tracker.distributions, turns)
                guessed = [{"text": "", "acts": [], "belief": belief} for belief in beliefs]
                print(call.model_dump_json(exclude_none=True), file=labels)
                print(json.dumps({"id": call.id, "turns": guessed}), file=guesses)
        command: list[str | Path] = [
            sys.executable,
            shared / "tools" / "score.py",
            corpus,
            predictions,
        ]
        scores = json.loads(subprocess.check_output(command))
    print(f"| {name} | {scores['joint_goal']:.3f} | {scores['l2']:.3f} | {update_ms:.2f} |")
    return float(scores["joint_goal"])


def print_update_times() -> None:
    """The dearest kind of turn: every slot is read back, and every slot is said again."""
    print("\n| Slots | Values in each | ms an update, with every slot in the turn |\n|---|---|---|")
    for slots, count in ((5, 30), (10, 30), (10, 5000)):
        values = [f"value {n}" for n in range(count)]
        names = [f"slot{n}" for n in range(slots)]
        spec = {"types": {"kind": values}, "slots": {name: {"type": "kind"} for name in names}}
        domain = Domain("timing", DomainSpec.model_validate(spec), {})
        tracker, model, random = Tracker(domain), Mishearing(domain, 0.5), Random(0)
        prompt = tuple(Act("confirm", name, values[0]) for name in names)
        said = (Act("negate"), *(Act("inform", name, values[0]) for name in names))
        turns = [model.readings(said, None, prompt, random, NOW) for _ in range(500)]
        frame, started = tracker.start(), time.process_time()
        for readings in turns:
            frame = tracker.update(frame, prompt, readings)
        print(f"| {slots} | {count} | {1000 * (time.process_time() - started) / len(turns):.2f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", nargs="?", type=Path, default=Path("../shared"))
    parser.add_argument("--quick", action="store_true", help="no corpus training, fewer calls")
    options = parser.parse_args()
    shared, folder = options.shared, options.shared / "data" / "dstc2"
    domain = load_domain(folder)
    dev = list(read_corpus(folder / "dev.jsonl.gz"))[: QUICK_CALLS if options.quick else None]

    print("| Tracker | joint_goal | l2 | ms an update |\n|---|---|---|---|")
    interpreter, _ = fit_interpreter(
        domain, [], frozenset(), lambda step: None, reader_for(domain.language)
    )
    untrained = print_row("From domain.yaml alone", Tracker(domain), hear(interpreter, dev), shared)
    if options.quick:
        print_update_times()
        if untrained < QUICK_LEAST_JOINT_GOAL:
            sys.exit(f"wanted joint_goal >= {QUICK_LEAST_JOINT_GOAL}")
        return

    train = list(read_corpus(folder / "train.jsonl.gz"))
    domain = with_corpus_values(domain, train, synonyms=True)
    interpreter, taught = fit_interpreter(
        domain, train, frozenset(), lambda step: None, reader_for(domain.language)
    )
    heard = hear(interpreter, dev)
    started = time.process_time()
    tracker = fit_tracker(domain, taught, frozenset())
    training_s = time.process_time() - started
    print_row(f"Trained, all methods (in {training_s:.0f} s)", tracker, heard, shared)
    for method in METHODS:
        without = fit_tracker(domain, taught, frozenset({method}))
        print_row(f"Without {method}", without, heard, shared)
    print_row("Without either", Tracker(domain), heard, shared)
    print_row("Only the top reading of the whole list", Tracker(domain), top_only(heard), shared)
    first = top_only(hear(interpreter, dev, hypotheses=1))
    print_row("Only the recogniser's top hypothesis", Tracker(domain), first, shared)
    print_update_times()
    print_errors(domain, heard)


if __name__ == "__main__":
    main()
