"""From the end of a caller's speech to the first sound of the reply, against Pipecat."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import click
import httpx

from benchmarks.carrier_stand_in import CARRIERS, SETTINGS
from benchmarks.delay import lines, report
from benchmarks.delay.audiosocket_handset import over_audiosocket
from benchmarks.delay.callers import TURN_S, Dial, Log, Look, Recordings, keep_calling, looking_at
from benchmarks.delay.carrier_handset import over_carrier
from benchmarks.delay.handsets import Handset, over_sip, over_websocket
from benchmarks.delay.tls_handset import over_tls, tls_options
from benchmarks.processes import cpu_s, pss_mb
from benchmarks.server import serving
from offhook_server.lines.cache import open_domain
from offhook_server.lines.replaying import Replayer
from offhook_server.speech.settings import SpeechSettings


async def timed(
    line: str, pid: int, dial: Dial, look: Look, said: Recordings, callers: int, seconds: float
) -> report.Run:
    # Callers who began together would all give their orders together, again and again.
    ramp_s = min(2 * callers, 3 * TURN_S)
    log, until_s = Log(), time.time() + ramp_s + seconds
    async with asyncio.TaskGroup() as group:
        for seed in range(callers):
            group.create_task(keep_calling(dial, look, said, ramp_s, until_s, Random(seed), log))
        await asyncio.sleep(ramp_s)
        used_s = cpu_s(pid)
        await asyncio.sleep(seconds)
        cores, memory_mb = (cpu_s(pid) - used_s) / seconds, pss_mb(pid)
    run = report.Run(line, callers, log, seconds + ramp_s / 2, cores, memory_mb)
    report.print_run(run)
    return run


async def no_record(_: Handset) -> None:
    return None


async def offhook(
    domain: Path, line: str, said: Recordings, callers: int, seconds: float
) -> report.Run:
    """A new server each time, so that no run inherits another's cache of prompts."""
    options = ["--max-calls", 99, "--audiosocket-port", 0]
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        options += tls_options(folder) if line == "SRTP" else []
        server = stack.enter_context(serving(folder, domain, *options, env=SETTINGS))
        headers = {"Authorization": f"Bearer {server.token}"}
        dial: Dial = partial(over_websocket, server.call_url(""))
        if line == "SIP":
            dial = partial(over_sip, server.sip_port, domain.name)
        elif line == "SRTP":
            dial = partial(over_tls, server.sip_port, domain.name, folder)
        elif line == "AudioSocket":
            dial = partial(over_audiosocket, server.audiosocket_port, domain.name)
        elif line in CARRIERS:
            dial = partial(over_carrier, line, server.url)
        async with httpx.AsyncClient(base_url=server.url, headers=headers, timeout=60) as api:
            return await timed(
                line, server.process.pid, dial, looking_at(api), said, callers, seconds
            )


@click.command(help=__doc__)
@click.argument("data", default="../shared/data", type=click.Path(exists=True, path_type=Path))
@click.option("--callers", "counts", multiple=True, default=(1, 12, 18), show_default=True)
@click.option(
    "--line",
    "names",
    multiple=True,
    type=click.Choice(["Pipecat", "WebSocket", "SIP", "SRTP", "AudioSocket", *CARRIERS]),
    default=("Pipecat", "WebSocket", "SIP", "SRTP", "AudioSocket", *CARRIERS),
)
@click.option(
    "--seconds", default=150, show_default=True, help="Of a run; a lone caller's is twice."
)
@click.option("--plot", type=click.Path(path_type=Path), help="Where to save the picture.")
@click.option("--replay/--no-replay", default=True, help="Compare accuracy with `offhook replay`.")
@click.option("--faults", is_flag=True, help="List the slow and the misunderstood turns.")
def main(
    data: Path,
    counts: Sequence[int],
    names: Sequence[str],
    seconds: int,
    plot: Path | None,
    replay: bool,
    faults: bool,
) -> None:
    domain, runs = lines.table_service(data), []
    for name in names:
        said = Recordings(data)
        if name == "Pipecat":
            with lines.pipecat() as (url, pid):
                dial = partial(over_websocket, url)
                runs.append(asyncio.run(timed(name, pid, dial, no_record, said, 1, 2 * seconds)))
            continue
        for callers in counts:
            length_s = seconds * (2 if callers == 1 else 1)
            runs.append(asyncio.run(offhook(domain, name, said, callers, length_s)))
            if faults:
                report.print_faults(runs[-1])
    if plot:
        report.plot(runs, plot)
    if replay:
        report.print_accuracy(runs, Replayer(open_domain(str(domain)), SpeechSettings("whisper")))


if __name__ == "__main__":
    main()
