"""Word errors and perplexity on DSTC2 dev, with each language method off in turn."""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from offhook.domain.loading import load_domain
from offhook.languages.value_type import ANY_DAY, Words
from offhook.learning.examples.invention import example_calls
from offhook.learning.rescoring.rescorer import METHODS, fit_rescorer, perplexity
from offhook.records.corpus import CorpusCall, read_corpus
from offhook.rescoring.rescorer import Rescorer

# `--quick` trains on this many calls, and fails if it does worse than these.
QUICK_CALLS = 400
QUICK_MOST_WER = 0.27
QUICK_LEAST_CONTEXT_GAIN = 0.15


def replay(rescorer: Rescorer, calls: Sequence[CorpusCall]) -> tuple[str, float]:
    """Predictions for score.py, and the median milliseconds that a list took."""
    lines, times_ms = [], []
    for call in calls:
        cache: Words = ()
        turns = []
        for turn in call.turns:
            started = time.process_time()
            nbest = rescorer.rescore(turn.heard.nbest or (), turn.system.acts, cache, ANY_DAY)
            text = nbest[0].text if nbest else ""
            cache = rescorer.remember(cache, text)
            times_ms.append(1000 * (time.process_time() - started))
            turns.append({"text": text, "acts": [], "belief": {}})
        lines.append(json.dumps({"id": call.id, "turns": turns}))
    return "\n".join(lines), statistics.median(times_ms)


def word_error_rate(shared: Path, corpus: Path, predictions: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "predictions.jsonl"
        path.write_text(predictions)
        command = [sys.executable, str(shared / "tools" / "score.py"), str(corpus), str(path)]
        return float(json.loads(subprocess.check_output(command))["wer"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", nargs="?", type=Path, default=Path("../shared"))
    parser.add_argument("--quick", action="store_true", help="one row, on less training data")
    options = parser.parse_args()
    folder = options.shared / "data" / "dstc2"
    domain = load_domain(folder)
    train = list(read_corpus(folder / "train.jsonl.gz"))
    dev = list(read_corpus(folder / "dev.jsonl.gz"))
    examples = example_calls(domain)

    def row(
        name: str, calls: Sequence[CorpusCall], written: Sequence[CorpusCall], *without: str
    ) -> tuple[float, float]:
        started = time.process_time()
        rescorer = fit_rescorer(domain, calls, written, frozenset(without))
        training_s = time.process_time() - started
        predictions, list_ms = replay(rescorer, dev)
        wer = word_error_rate(options.shared, folder / "dev.jsonl.gz", predictions)
        found = perplexity(rescorer, dev)
        assert found
        gain = 1 - found.with_context / found.without_context
        print(
            f"| {name} | {wer:.4f} | {found.with_context:.2f} | {found.without_context:.2f} "
            f"| {gain:.1%} | {list_ms:.1f} | {training_s:.0f} |",
            flush=True,
        )
        return wer, gain

    print("| Model | wer | Perplexity | Not told the context | Lower by | ms a list | Training s |")
    print("|---|---|---|---|---|---|---|")
    if options.quick:
        wer, gain = row(f"{QUICK_CALLS} calls", train[:QUICK_CALLS], examples)
        if wer > QUICK_MOST_WER or gain < QUICK_LEAST_CONTEXT_GAIN:
            sys.exit(f"wanted wer <= {QUICK_MOST_WER} and {QUICK_LEAST_CONTEXT_GAIN:.0%} lower")
        return
    row("All methods", train, examples)
    # These lists were recorded, so priming cannot change them.
    for method in (name for name in METHODS if name != "priming"):
        row(f"Without {method}", train, examples, method)
    row("Recorded calls only", train, [])
    row("Model-written examples only", [], examples)


if __name__ == "__main__":
    main()
