"""The processor time that each bundled line takes to rescore and understand a turn.

The turns are those of the written callers. Each becomes ten hearings, nine with a word replaced.
With --voice, the lists are Whisper's, of that synthetic voice through G.711.
"""

import statistics
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

import click

from benchmarks.whole_calls.__main__ import (
    CALLS,
    Hear,
    play,
    read_calls,
    spoken,
    trained_line,
    typed,
)
from benchmarks.whole_calls.caller import NOW, Written
from offhook.acts import Expectation, Hypothesis, NBest
from offhook.understanding.understander import MOST_HEARINGS

_SLIPS = ("a", "the", "uh", "and", "in", "to", "so", "it", "of")
_SCORE_STEP = 0.5


def with_slips(random: Random) -> Hear:
    def hear(words: str, expectation: Expectation) -> NBest:
        said = words.split()
        slipped = [
            " ".join((*said[:at], slip, *said[at + 1 :]))
            for at, word in enumerate(said)
            for slip in _SLIPS
            if slip != word.lower().strip(",.?!")
        ]
        texts = [words, *random.sample(slipped, min(len(slipped), MOST_HEARINGS - 1))]
        return tuple(Hypothesis(text, -_SCORE_STEP * rank) for rank, text in enumerate(texts))

    return hear


def turn_times_ms(written: Written, hear: Hear) -> list[float]:
    """Each turn is timed before the line has met its words. The call goes on as if typed."""
    interpreter, times_ms = trained_line(written.line).interpreter, []

    def timed(words: str, expectation: Expectation) -> NBest:
        nbest = hear(words, expectation)
        started = time.process_time()
        interpreter.interpret(interpreter.start(), expectation.acts, nbest, NOW)
        times_ms.append(1000 * (time.process_time() - started))
        return typed(words, expectation)

    play(written, timed)
    return times_ms


def rows(callers: Sequence[Written], hear: Hear) -> Iterator[str]:
    for name in dict.fromkeys(written.line for written in callers):
        calls = [turn_times_ms(written, hear) for written in callers if written.line == name]
        turns = [ms for call in calls for ms in call]
        openings = statistics.median(call[0] for call in calls)
        figures = statistics.median(turns), statistics.quantiles(turns, n=10)[-1], openings
        yield f"| {name} | {len(turns)} | {' | '.join(f'{ms:.0f}' for ms in figures)} |"


@click.command(help=__doc__)
@click.option("--calls", type=Path, default=CALLS)
@click.option("--voice")
def main(calls: Path, voice: str | None) -> None:
    print("| Line | Turns | Median, ms | 90th percentile | Median of opening turns |")
    print("|---|---|---|---|---|")
    for row in rows(read_calls(calls), spoken(voice) if voice else with_slips(Random(0))):
        print(row, flush=True)


if __name__ == "__main__":
    main()
