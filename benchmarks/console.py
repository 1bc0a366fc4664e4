"""How quickly the API answers each view of the console, with 100,000 calls and 50,000 bookings."""

import os
import secrets
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import click
import httpx
from websockets.sync.client import connect

from benchmarks.console_data import CALLS, fill
from benchmarks.server import serving
from benchmarks.socket_caller import SocketCaller
from offhook_server.store.records import Records

_REPEATS = 7
# What the search box is given, which goes in a POST.
SOUGHT = {
    "Search: a name": "Marda",
    "Search: two words": "marda bel",
    "Search: a number, from abroad": "+1 412 555 0188",
    "Search: a reference": "900001999",
    "Search: two letters": "an",
    "Search: digits that nearly all have": "555",
    "Search: nothing found": "xylophone",
}
VIEWS = {
    "On every view: the lines": "lines",
    "On every view: news of orders": "orders/news",
    "On every view: emergencies": "alarm",
    "Needs you": "needs",
    "Needs you, one line": "needs?domain=salon",
    "A diary's day": "day?domain=salon",
    "A diary's week": "day?domain=salon&days=7",
    "A list's week": "day?domain=flights&days=7",
    "The day, all lines": "day",
    "The week, all lines": "day?days=7",
    "Sold out": "lines/cafe/menu",
    "Orders to do": "orders?limit=60",
    "Orders done, of which there are none": "orders?pile=done&limit=60",
    "Orders cancelled": "orders?pile=cancelled&limit=60",
    "Bookings": "bookings",
    "Bookings, deep in one line": "bookings?domain=salon&cursor=500",
    "Bookings, cancelled": "bookings?state=cancelled",
    "Bookings, refused, of which there are none": "bookings?state=refused",
    "One booking": "bookings/900001999",
    "Latest calls": "calls",
    "Calls, deep in the list": "calls?cursor=500",
    "Calls of one outcome": "calls?outcome=failed",
    "Calls by a name": "calls?search=Marda",
    "Calls by a number": "calls?search=%2B1+412+555+0188",
    "Calls by digits that nearly all have": "calls?search=555",
    "Calls, nothing found": "calls?search=xylophone",
    "One call": "calls/0000000000000400",
    "Questions": "domains/salon/questions",
    "Answers": "domains/salon/answers",
    "Learning": "domains/salon/learning",
    "Review queue": "review?limit=1&domain=flights",
    "Overview: plots of 30 days": "trends?periods=30&hours=24",
    "Overview: stuck questions of 30 days": "stuck?days=30",
    "The inbox's routes: a tray": "inbox/results?done=false",
    "The inbox's routes: counts": "inbox",
}


def build(folder: Path, calls: int, bookings: int) -> None:
    with serving(folder, *CALLS) as server:
        for line, turns in CALLS.items():
            with connect(server.call_url(f"domain={line}"), max_queue=None) as socket:
                SocketCaller(socket, 16000).type(*turns)
    url = f"sqlite:///{folder}/offhook.db"
    fill(url, calls, bookings)
    began_s = time.process_time()
    Records(url).close()
    print(f"Indexing every booking, as after an upgrade: {time.process_time() - began_s:.1f} s")


def measure(folder: Path) -> None:
    print(f"Database: {(folder / 'offhook.db').stat().st_size / 1e6:.0f} MB\n")
    print("| View | Median ms | Mean ms of the server's CPU | First |\n|---|---|---|---|")
    token = secrets.token_urlsafe()
    with (
        serving(folder, *CALLS, env={"OFFHOOK_TOKEN": token}) as server,
        httpx.Client(base_url=f"{server.url}/v1/", timeout=60) as api,
    ):
        api.headers["Authorization"] = f"Bearer {token}"
        requests = {name: api.build_request("GET", path) for name, path in VIEWS.items()}
        for name, text in SOUGHT.items():
            requests[name] = api.build_request("POST", "booking-searches", json={"text": text})
        for name, request in requests.items():
            first_ms, before_s = _clock_ms(api, request), _cpu_s(server.process.pid)
            usual_ms = median(_clock_ms(api, request) for _ in range(_REPEATS))
            cpu_ms = 1000 * (_cpu_s(server.process.pid) - before_s) / _REPEATS
            print(f"| {name} | {usual_ms:.0f} | {cpu_ms:.0f} | {first_ms:.0f} |")


def _cpu_s(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def _clock_ms(api: httpx.Client, request: httpx.Request) -> float:
    began_s = time.perf_counter()
    api.send(request).raise_for_status()
    return 1000 * (time.perf_counter() - began_s)


@click.command(help=__doc__)
@click.option("--calls", default=100_000, show_default=True)
@click.option("--bookings", default=50_000, show_default=True)
@click.option("--keep", type=Path, help="A folder for the database. One that is there is used.")
def main(calls: int, bookings: int, keep: Path | None) -> None:
    with TemporaryDirectory() as scratch:
        folder = (keep or Path(scratch)).resolve()
        if not (folder / "offhook.db").exists():
            build(folder, calls, bookings)
        measure(folder)


if __name__ == "__main__":
    main()
