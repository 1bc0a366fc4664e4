"""Runs the benchmarks one after another. They read the evaluation data from ../shared."""

import subprocess
import sys
from pathlib import Path

import click

BENCHMARKS = {
    "speech": (),
    "everyday_speech": (),
    "language": (),
    "understanding": (),
    "first_day": (),
    "interpreting": (),
    "whole_calls": (),
    "assent": (),
    "identity": (),
    "belief": (),
    "caller_habits": (),
    "dialogue": (),
    "wording": (),
    "certainty": (),
    "review_queue": (),
    "console": (),
    "diary": (),
    "delay": ("--callers", "4", "--seconds", "90"),
    "delay.ratios": ("--plot", "docs/delay.png"),
    "footprint": (),
    "waits": (),
    "turn_taking": ("--phone",),
    "barge_in": (),
    "key_tones": (),
    "hold_music": (),
    "spoken_calls": ("--at-once", "2"),
    "spoken_domains": (),
    "spellings": (),
    "phrasing_cafe": (),
    "phrasing_domains": (),
}


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(list(BENCHMARKS)))
def main(names: tuple[str, ...]) -> None:
    data = Path("../shared/data")
    if not data.is_dir():
        sys.exit(f"{data} is missing; docs/benchmarks.md says what it holds")
    for name in names or BENCHMARKS:
        print(f"\n## {name}\n", flush=True)
        subprocess.run((sys.executable, "-m", f"benchmarks.{name}", *BENCHMARKS[name]), check=True)


if __name__ == "__main__":
    main()
