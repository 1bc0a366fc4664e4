"""How soon a server answers when its models are there but no line has been trained."""

import time
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks.footprint import answered
from benchmarks.processes import cpu_s
from benchmarks.server import serving
from offhook_server.lines.cache import bundled_names
from offhook_server.machine import cache_dir


@click.command(help=__doc__)
@click.option("--first-only", is_flag=True, help="Do not wait for the other lines.")
def main(first_only: bool) -> None:
    with TemporaryDirectory() as scratch:
        (cache := Path(scratch, "cache")).mkdir()
        (cache / "models").symlink_to(cache_dir() / "models")
        env = {"OFFHOOK_CACHE_DIR": str(cache), "OFFHOOK_POLICY": "learned"}
        began_s = time.monotonic()
        with serving(Path(scratch, "data"), env=env, every_line=False) as server:

            def report(what: str) -> None:
                wall_s, used_s = time.monotonic() - began_s, cpu_s(server.process.pid)
                print(f"{what}: {wall_s:.0f} s, and {used_s:.0f} s of CPU", flush=True)

            with ExitStack() as stack:
                caller = answered(server, "flights", stack)
                while not isinstance(caller.socket.recv(), bytes):
                    pass
                report("The first audio of `flights`")
            if not first_only:
                server.wait_for_every_line()
                report(f"All {len(bundled_names())} lines")


if __name__ == "__main__":
    main()
