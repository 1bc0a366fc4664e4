"""From the end of a caller's speech to the first sound of the reply, on each line."""

import asyncio
from collections.abc import Sequence
from pathlib import Path

import click

from benchmarks.delay import lines, report
from benchmarks.delay.callers import Recordings
from offhook_server.lines.cache import open_domain
from offhook_server.lines.replaying import Replayer
from offhook_server.speech.settings import SpeechSettings


async def timed(name: str, data: Path, callers: int, seconds: float) -> report.Run:
    said = Recordings(data)
    said.load()
    async with lines.calling(name, data, said) as crowd:
        await crowd.step(callers, seconds)
    report.print_run(crowd.runs[0])
    return crowd.runs[0]


@click.command(help=__doc__)
@click.argument("data", default="../shared/data", type=click.Path(exists=True, path_type=Path))
@click.option("--callers", "counts", multiple=True, default=(1, 12, 18), show_default=True)
@click.option("--line", "names", multiple=True, type=click.Choice(lines.NAMES), default=lines.NAMES)
@click.option(
    "--seconds", default=150, show_default=True, help="Of a run; a lone caller's is twice."
)
@click.option("--replay/--no-replay", default=True, help="Compare accuracy with `offhook replay`.")
@click.option("--faults", is_flag=True, help="List the slow and the misunderstood turns.")
def main(
    data: Path,
    counts: Sequence[int],
    names: Sequence[str],
    seconds: int,
    replay: bool,
    faults: bool,
) -> None:
    runs = []
    for name in names:
        for callers in (1,) if name == lines.PIPECAT else counts:
            length_s = seconds * (2 if callers == 1 else 1)
            runs.append(asyncio.run(timed(name, data, callers, length_s)))
            if faults and name != lines.PIPECAT:
                report.print_faults(runs[-1])
    if replay:
        replayer = Replayer(open_domain(str(lines.table_service(data))), SpeechSettings("whisper"))
        todays = [run for run in runs if run.line not in (lines.PIPECAT, lines.RELEASE)]
        report.print_accuracy(todays, replayer)


if __name__ == "__main__":
    main()
