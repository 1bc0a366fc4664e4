"""Recorded orders and answers through Whisper and `offhook replay`, with priming on and off."""

import argparse
import json
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

OFFHOOK = (sys.executable, "-m", "offhook_server.cli")
TELEPHONE = ("--phone",)
QUICK_TURNS = 20

Turn = dict[str, Any]
Scores = dict[str, float]


@dataclass(frozen=True)
class Row:
    name: str
    domain: str
    corpus: str
    channel: tuple[str, ...] = TELEPHONE
    keeps: Callable[[Turn], bool] = lambda turn: True
    # `--quick` runs the rows that have a floor, and fails below it or on any false yes.
    quick_floor: float | None = None


def is_one_digit(turn: Turn) -> bool:
    return len(turn["label"]["acts"][0]["value"]) == 1


ROWS = (
    Row("Coffee orders, telephone", "coffee", "dev", quick_floor=0.85),
    Row("Coffee orders, kitchen noise at 12 dB", "coffee", "dev", ("--snr", "12")),
    Row("Yes or no, telephone", "answers", "yesno", quick_floor=0.95),
    Row("Noise at a confirmation, telephone", "answers", "noise", quick_floor=0.95),
    Row("Single digits, telephone", "answers", "digits", keeps=is_one_digit, quick_floor=0.85),
    Row("Digit strings, telephone", "answers", "digits", keeps=lambda t: not is_one_digit(t)),
    Row("Accented digit strings, telephone", "answers", "accented"),
    Row("Dates, telephone", "answers", "dates"),
)


def run(*command: str | Path) -> bytes:
    return subprocess.check_output([str(part) for part in command])


class Bench:
    def __init__(self, shared: Path, scratch: Path, most_turns: int | None) -> None:
        self._data, self._tools = shared.resolve() / "data", shared / "tools"
        self._scratch = scratch
        self._most_turns = most_turns

    def score(self, row: Row, *without: str) -> Scores:
        corpus, heard = self._degraded(row), self._scratch / "heard.jsonl"
        trained = self._trained(row.domain, without)
        heard.write_bytes(run(*OFFHOOK, "replay", trained, corpus, "--asr", "whisper"))
        scores: Scores = json.loads(run(sys.executable, self._tools / "score.py", corpus, heard))
        return scores

    def _trained(self, domain: str, without: tuple[str, ...]) -> Path:
        """Coffee learns from its written examples. The answers domain has only its slots."""
        folder, source = self._scratch / "-".join((domain, *without)), self._data / domain
        if not folder.exists():
            options = [f"--corpus={path}" for path in source.glob("train.jsonl")]
            options += [f"--without={method}" for method in ("policy", *without)]
            run(*OFFHOOK, "train", source, "--out", folder, *options)
        return folder

    def _degraded(self, row: Row) -> Path:
        folder, source = self._scratch / row.name, self._data / row.domain
        if not folder.exists():
            lines = (source / f"{row.corpus}.jsonl").read_text().splitlines()
            calls = [call for call in map(json.loads, lines) if row.keeps(call["turns"][0])]
            if self._most_turns:
                calls = calls[:: len(calls) // self._most_turns][: self._most_turns]
            for call in calls:
                heard = call["turns"][0]["heard"]
                heard["audio"] = str(source / heard["audio"])
            chosen = self._scratch / "chosen.jsonl"
            chosen.write_text("\n".join(map(json.dumps, calls)))
            run(sys.executable, self._tools / "degrade.py", chosen, folder, *row.channel)
        return folder / "corpus.jsonl"


def cells(scores: Scores) -> str:
    right = f"{scores['exact']:.3f} ({round(scores['exact'] * scores['turns'])})"
    return f"{right} | {scores['false_yes']:.3f}" if "false_yes" in scores else f"{right} |"


def quick(bench: Bench) -> None:
    print("| Set | Turns | exact | false_yes |\n|---|---|---|---|")
    failed = []
    for row in ROWS:
        if row.quick_floor:
            scores = bench.score(row)
            print(f"| {row.name} | {scores['turns']} | {cells(scores)} |", flush=True)
            if scores["exact"] < row.quick_floor or scores.get("false_yes"):
                failed.append(row.name)
    if failed:
        sys.exit(f"below the floor: {'; '.join(failed)}")


def primed(bench: Bench) -> None:
    print("| Set | Turns | exact | false_yes |\n|---|---|---|---|")
    for row in ROWS:
        scores = bench.score(row)
        print(f"| {row.name} | {scores['turns']} | {cells(scores)} |", flush=True)


def full(bench: Bench) -> None:
    print("| Set | Turns | exact | false_yes | exact, unprimed | false_yes, unprimed |")
    print("|---|---|---|---|---|---|")
    for row in ROWS:
        helped, plain = bench.score(row), bench.score(row, "priming")
        print(f"| {row.name} | {helped['turns']} | {cells(helped)} | {cells(plain)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", nargs="?", type=Path, default=Path("../shared"))
    parser.add_argument("--quick", action="store_true", help="a few turns, checked against floors")
    parser.add_argument("--primed", action="store_true", help="leave out the runs without priming")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(options.shared, Path(scratch), QUICK_TURNS if options.quick else None)
        (quick if options.quick else primed if options.primed else full)(bench)


if __name__ == "__main__":
    main()
