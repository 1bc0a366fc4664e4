"""What an owner waits for: the first start, a restart, `chat`, an edit under --reload, `check`."""

import csv
import os
import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import count, permutations
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import click
import yaml

from benchmarks.footprint import answered
from benchmarks.processes import cpu_s, family
from benchmarks.server import OFFHOOK, Server, serving
from offhook_server.lines.cache import find_domain
from offhook_server.machine import cache_dir

_TABLE_BYTES = 40_000_000
_CITIES = 200
_SERVED, _REFUSED = "new calls get the edited domain", "still serving the last good version"
# For each line and kind of edit: the file, a text in it, and what that becomes.
_EDITS = {
    "salon": {
        "the greeting": ("domain.yaml", "greeting: ", "greeting: Good day. "),
        "a table": ("services.csv", "$48", "$52"),
    },
    "flights": {
        "the greeting": ("domain.yaml", "greeting: ", "greeting: Good day. "),
        "a table": ("timetable.csv", ",239\n", ",241\n"),
        "a slot's values": ("domain.yaml", "    Austin: []\n", "    Austin: []\n    Boise: []\n"),
        "an example": ("domain.yaml", "- out of {origin}\n", "- setting off from {origin}\n"),
    },
}


def own_cpu_s(server: Server) -> float:
    """Without the speech workers, whose voices fill their stock in spare time."""
    pid = server.process.pid
    workers = (each for each in family(pid) if b"speech.worker" in _command_of(each))
    return cpu_s(pid) - sum(map(cpu_s, workers))


def _command_of(pid: int) -> bytes:
    return Path(f"/proc/{pid}/cmdline").read_bytes()


def report(what: str, began_s: float, used_s: float, note: str = "") -> None:
    print(f"| {what} | {time.monotonic() - began_s:.1f} | {used_s:.1f} | {note} |", flush=True)


@contextmanager
def started(what: str, line: str, folder: Path, *arguments: object) -> Iterator[Server]:
    """Timed until a caller has the first audio of the greeting."""
    began_s = time.monotonic()
    with serving(folder, *arguments, every_line=False) as server:
        with ExitStack() as stack:
            caller = answered(server, line, stack)
            while not isinstance(caller.socket.recv(), bytes):
                pass
            report(what, began_s, cpu_s(server.process.pid))
        yield server


def time_starts(scratch: Path) -> None:
    began_s = time.monotonic()
    with started("The first start, until `flights` answers", "flights", scratch) as server:
        server.wait_for_every_line()
        report("The same, until every line does", began_s, cpu_s(server.process.pid))
    for what, lines in (("every line", ()), ("`flights` alone", ("flights",))):
        with started(f"A restart with {what}", "flights", scratch, *lines):
            pass


def time_chat(what: str, line: str) -> None:
    began_s = time.monotonic()
    command = [*OFFHOOK, "chat", line]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as chat:
        assert chat.stdout and chat.stdout.readline(), "there was no greeting"
        report(f"`chat` to {what}, until its greeting", began_s, cpu_s(chat.pid))


def time_edits(scratch: Path) -> None:
    for line, edits in _EDITS.items():
        folder = shutil.copytree(find_domain(line), scratch / "edited" / line)
        with serving(scratch, folder, "--reload") as server:
            for number, (what, (name, old, new)) in enumerate(edits.items(), 1):
                text = (folder / name).read_text()
                assert old in text, f"{line}/{name} no longer has {old!r}"
                # An owner takes at least this long over an edit.
                time.sleep(3 if number == 1 else 1)
                began_s, before_s = time.monotonic(), own_cpu_s(server)
                # In one move, or the server may see two edits.
                (scratch / name).write_text(text.replace(old, new, 1))
                (scratch / name).replace(folder / name)
                while server.log.count(_SERVED) < number:
                    assert _REFUSED not in server.log and server.process.poll() is None, server.log
                    time.sleep(0.05)
                used_s = own_cpu_s(server) - before_s
                report(f"An edit of {what} in `{line}`", began_s, used_s)


def time_check(what: str, line: str) -> None:
    began_s = time.monotonic()
    check = subprocess.Popen([*OFFHOOK, "check", line], stderr=subprocess.DEVNULL)
    _, status, used = os.wait4(check.pid, 0)
    check.returncode = os.waitstatus_to_exitcode(status)
    assert check.returncode == 0, f"{line} has mistakes"
    peak = f"{used.ru_maxrss * 1024 / 1e6:,.0f} MB"
    report(f"`check` on {what}", began_s, used.ru_utime + used.ru_stime, peak)


def with_a_large_timetable(folder: Path) -> Path:
    """`flights`, between more cities and with as many departures as fill the table."""
    shutil.copytree(find_domain("flights"), folder)
    random, text = Random(0), (folder / "domain.yaml").read_text()
    cities = list(yaml.safe_load(text)["types"]["city"])
    syllables = [a + b for a in "bdfgklmnprstv" for b in ("an", "el", "is", "or", "um")]
    towns = ["".join(each).title() for each in permutations(syllables, 2)]
    towns = random.sample(towns, _CITIES - len(cities))
    listed = "".join(f"    {town}: []\n" for town in towns)
    (folder / "domain.yaml").write_text(text.replace("  city:\n", f"  city:\n{listed}", 1))

    def clock(minutes: int) -> str:
        return f"{minutes // 60 % 24:02}:{minutes % 60:02}"

    with (folder / "timetable.csv").open("w", newline="") as file:
        table = csv.writer(file)
        table.writerow(("flight", "origin", "destination", "time", "arrival", "duration", "price"))
        routes = list(permutations(cities + towns, 2))
        for number in count():
            if not number % 1000 and file.tell() >= _TABLE_BYTES:
                break
            hour, route = divmod(number, len(routes))
            leaves, lasts = 60 * hour + random.randrange(60), random.randrange(125, 400)
            times = clock(leaves), clock(leaves + lasts)
            duration = f"{lasts // 60} hours {lasts % 60} minutes"
            table.writerow((number, *routes[route], *times, duration, random.randrange(60, 900)))
    return folder


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(["starts", "chat", "edits", "check"]))
def main(parts: tuple[str, ...]) -> None:
    with TemporaryDirectory() as name:
        scratch = Path(name)
        # The models are there, but no line has been trained.
        (cache := scratch / "cache").mkdir()
        (cache / "models").symlink_to(cache_dir() / "models")
        os.environ.update(OFFHOOK_CACHE_DIR=str(cache), OFFHOOK_DATA_DIR=name)
        print("| Wait | Clock s | CPU s | Peak memory |\n|---|---|---|---|")
        if "starts" in parts or not parts:
            time_starts(scratch)
        if "chat" in parts or not parts:
            for line in ("salon", "flights"):
                time_chat(f"`{line}`", line)
        if "edits" in parts or not parts:
            time_edits(scratch)
        if "check" in parts or not parts:
            time_check("`salon`", "salon")
            time_check("a table of 40 MB", str(with_a_large_timetable(scratch / "large")))


if __name__ == "__main__":
    main()
