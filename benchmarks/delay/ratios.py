"""Today's delay and capacity as ratios to release 0.1's and Pipecat's, within one run.

Each Offhook server first has a few callers, for the medians, and then more and more, until it no
longer answers 95% of turns within a second. Pipecat has one caller, who only gives orders, since
each of its calls loads a recogniser of its own.
"""

import asyncio
from collections.abc import Callable, Sequence
from itertools import pairwise
from pathlib import Path
from statistics import median

import click

from benchmarks.delay import lines, report
from benchmarks.delay.callers import Recordings, by_events
from benchmarks.delay.report import Run

_PROMPT_SHARE = 0.95
# A step that is this bad ends the climb at once. Otherwise it takes two that fail in a row.
_HOPELESS_SHARE = 0.85
_STEPS = (16, 20, 24, 30, 36, 42, 48, 54, 60, 72, 84, 96)


async def climb(
    name: str, data: Path, light: tuple[int, float], steps: Sequence[int], step_s: float
) -> list[Run]:
    said = Recordings(data, only_orders=name == lines.PIPECAT)
    said.load()
    async with lines.calling(name, data, said) as crowd:
        await crowd.step(*light)
        # Reading each turn's record would be a load of its own on the server.
        crowd.look = by_events
        for callers in steps:
            await crowd.step(callers, step_s)
            shares = [run.prompt_share() for run in crowd.runs[1:]]
            if shares[-1] < _HOPELESS_SHARE or any(
                max(pair) < _PROMPT_SHARE for pair in pairwise(shares[-2:])
            ):
                break
    report.print_run(crowd.runs[0])
    if steps:
        report.print_steps(crowd.runs[1:])
    return crowd.runs


def medians_ms(group: str, *runs: Run) -> tuple[list[float], int]:
    """Over the recordings that each of the lines answered, and how many those are."""
    delays = [
        {
            each.said.heard.audio: 1000 * each.delay_s
            for each in run.log.exchanges
            if each.group == group and each.delay_s and each.delay_s > 0
        }
        for run in runs
    ]
    common = set(delays[0]).intersection(*delays)
    return [median([own[audio] for audio in common] or [0]) for own in delays], len(common)


def held(runs: Sequence[Run], early_is_late: bool = False) -> int:
    """The most callers of any step that was prompt. 0: none was."""
    prompt = (run for run in runs[1:] if run.prompt_share(early_is_late) >= _PROMPT_SHARE)
    return max((run.callers for run in prompt), default=0)


def mb_a_call(runs: Sequence[Run]) -> float:
    """From the light load to the most calls held, or else to the first step."""
    light = runs[0]
    full = next((run for run in runs if run.callers == held(runs)), runs[1])
    return (full.memory_mb - light.memory_mb) / (full.callers - light.callers)


def print_ratios(today: Sequence[Run], release: Sequence[Run], pipecat: Sequence[Run]) -> None:
    def row(what: str, ours: float, theirs: float, digits: int = 0) -> None:
        ratio = f"{ours / theirs:.2f}" if ours and theirs else "not measured"
        print(f"| {what} | {ours:.{digits}f} | {theirs:.{digits}f} | {ratio} |")

    print("\n### Ratios\n\n| What | Today | The other | Ratio |\n|---|---|---|---|")
    for group, other in (("a sentence", release), ("a sentence", pipecat), ("yes or no", release)):
        (ours, theirs), count = medians_ms(group, today[0], other[0])
        row(f"Median ms after {group}, against {other[0].line} ({count} recordings)", ours, theirs)
    capacities: dict[str, Callable[[Sequence[Run]], float]] = {
        "Calls held with 95% of replies under 1 s": held,
        "The same, if a turn that was cut off counts as late": lambda runs: held(runs, True),
    }
    for what, figure in capacities.items():
        row(f"{what}, against {lines.RELEASE}", figure(today), figure(release))
    memory = f"MB for each further call, against {lines.RELEASE}"
    row(memory, mb_a_call(today), mb_a_call(release), digits=1)
    print(
        "\nA median is over the recordings that both lines answered, and a yes that commits is not"
        " in it. For calls held, an unanswered turn is over 1 s. One that was cut off early has no"
        " delay, and is left out of the first count. 0 calls: no step that was tried held."
    )


@click.command(help=__doc__)
@click.argument("data", default="../shared/data", type=click.Path(exists=True, path_type=Path))
@click.option("--callers", default=3, show_default=True, help="At once, for the medians.")
@click.option("--seconds", default=100, show_default=True, help="Of each line, for the medians.")
@click.option("--step", "steps", multiple=True, default=_STEPS, show_default=True)
@click.option("--step-seconds", default=30, show_default=True)
@click.option("--plot", type=click.Path(path_type=Path), help="Where to save the picture.")
@click.option("--prepare", is_flag=True, help="Only install, train and start each line once.")
def main(
    data: Path,
    callers: int,
    seconds: int,
    steps: Sequence[int],
    step_seconds: int,
    plot: Path | None,
    prepare: bool,
) -> None:
    async def start_each() -> None:
        for name in (lines.RELEASE, lines.TODAY, lines.PIPECAT):
            async with lines.calling(name, data, Recordings(data)):
                print(f"{name} is ready.", flush=True)

    if prepare:
        return asyncio.run(start_each())
    if min(steps) <= callers or list(steps) != sorted(set(steps)):
        raise click.UsageError("each --step must have more callers than the one before")
    light = callers, seconds
    release = asyncio.run(climb(lines.RELEASE, data, light, steps, step_seconds))
    # Today's line starts where the release stopped.
    steps = [count for count in steps if count >= held(release)]
    today = asyncio.run(climb(lines.TODAY, data, light, steps, step_seconds))
    pipecat = asyncio.run(climb(lines.PIPECAT, data, (1, seconds), (), 0))
    if plot:
        report.plot([*today, *release, *pipecat], plot)
    return print_ratios(today, release, pipecat)


if __name__ == "__main__":
    main()
