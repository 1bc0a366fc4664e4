"""How quickly the console answers and is drawn, with 100,000 calls and 50,000 bookings."""

import os
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, timedelta
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import click
import httpx
from websockets.sync.client import connect

from benchmarks.console_data import CALLS, fill
from benchmarks.console_drawing import drawings
from benchmarks.server import Server, serving
from benchmarks.socket_caller import SocketCaller
from offhook_server.store.archive import Which
from offhook_server.store.database import open_database
from offhook_server.store.records import Records

_REPEATS = 3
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
# The line, its task, and what its form holds beside the day.
FORMS = {
    "Free times in a diary": ("salon", "book", {"service": "trim"}),
    "Free times of tables": ("restaurants", "book", {"restaurant": "Copper Pot", "guests": "2"}),
}
VIEWS = {
    "On every view: the lines": "lines",
    "On every view: news of orders": "orders/news",
    "On every view: emergencies": "alarm",
    "Needs you": "needs",
    "Needs you, one line": "needs?domain=salon",
    "A diary's week": "day?domain=salon&days=7&limit=1000&phones=false",
    "A diary's day": "day?domain=salon&limit=1000&phones=false",
    "A week of tables": "day?domain=restaurants&days=7",
    "A week of tables, as a diary": "day?domain=restaurants&days=7&limit=1000",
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


def build(folder: Path, url: str, calls: int, bookings: int) -> None:
    with serving(folder, *CALLS, "--database-url", url) as server:
        for line, turns in CALLS.items():
            with connect(server.call_url(f"domain={line}"), max_queue=None) as socket:
                SocketCaller(socket, 16000).type(*turns)
    fill(url, calls, bookings)
    began_s = time.process_time()
    Records(url).close()
    print(f"Indexing every booking, as after an upgrade: {time.process_time() - began_s:.1f} s")
    engine = open_database(url)
    if engine.dialect.name == "postgresql":
        # As autovacuum would have, in a database that grew over months.
        with engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
            connection.exec_driver_sql("VACUUM ANALYZE")
    engine.dispose()


@contextmanager
def started(folder: Path, url: str, wait_s: float) -> Iterator[Server]:
    token = secrets.token_urlsafe()
    with serving(folder, *CALLS, "--database-url", url, env={"OFFHOOK_TOKEN": token}) as server:
        server.token = token
        with httpx.Client(base_url=server.url) as client:
            until_s, waits = time.perf_counter() + wait_s, []
            while time.perf_counter() < until_s:
                waits.append(_clock_ms(client, client.build_request("GET", "/livez")))
                time.sleep(0.02)
        if waits:
            usual, longest = median(waits), max(waits)
            print(f"\n/livez after the start: median {usual:.0f} ms, at most {longest:.0f} ms\n")
        yield server


def measure_requests(server: Server) -> None:
    print("| Request | First ms | Median | First, of the server's CPU | Mean, of its CPU |")
    print("|---|---|---|---|---|")
    headers, pid = {"Authorization": f"Bearer {server.token}"}, server.process.pid
    with httpx.Client(base_url=f"{server.url}/v1/", headers=headers, timeout=60) as api:
        for name, request in _requests(api):
            began_s, first_ms, between_s = _cpu_s(pid), _clock_ms(api, request), _cpu_s(pid)
            usual_ms = median(_clock_ms(api, request) for _ in range(_REPEATS))
            cpu_ms = 1000 * (between_s - began_s), 1000 * (_cpu_s(pid) - between_s) / _REPEATS
            _print_row(name, first_ms, usual_ms, *cpu_ms)


def measure_drawing(server: Server) -> None:
    print(
        "| View in Chromium | First ms | Median | First, of the page's CPU | Median, of its CPU |"
    )
    print("|---|---|---|---|---|")
    for name, times, costs in drawings(server.url, server.token, 1 + _REPEATS):
        _print_row(name, times[0], median(times[1:]), costs[0], median(costs[1:]))


def _requests(api: httpx.Client) -> Iterator[tuple[str, httpx.Request]]:
    for name, path in VIEWS.items():
        yield name, api.build_request("GET", path)
    for name, text in SOUGHT.items():
        yield name, api.build_request("POST", "booking-searches", json={"text": text})
    next_friday = date.today() + timedelta(11 - date.today().weekday())
    for name, (line, task, values) in FORMS.items():
        body = {"task": task, "values": {"date": str(next_friday), **values}}
        yield name, api.build_request("POST", f"lines/{line}/free-times", json=body)


def _print_row(name: str, *figures: float) -> None:
    print(f"| {name} |", *(f"{figure:.0f} |" for figure in figures), flush=True)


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
@click.option("--database-url", help="An empty PostgreSQL database, in place of SQLite.")
@click.option("--wait", default=5.0, show_default=True, help="Seconds from a start to any view.")
@click.option("--browser/--no-browser", default=True, help="Time the views in Chromium too.")
def main(
    calls: int,
    bookings: int,
    keep: Path | None,
    database_url: str | None,
    wait: float,
    browser: bool,
) -> None:
    with TemporaryDirectory() as scratch:
        folder = (keep or Path(scratch)).resolve()
        url, built = database_url or f"sqlite:///{folder}/offhook.db", folder / "built"
        if not built.exists():
            with Records(url) as records:
                if records.book.lines() or records.archive.calls(Which(), 1):
                    raise click.ClickException("that database is in use; give an empty one")
            build(folder, url, calls, bookings)
            built.touch()
        for measure in (measure_requests, measure_drawing)[: 1 + browser]:
            with started(folder, url, wait) as server:
                measure(server)


if __name__ == "__main__":
    main()
