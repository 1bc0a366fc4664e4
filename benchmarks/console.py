"""How quickly the API answers the console with 100,000 stored calls, in SQLite.

The calls are copies of one real typed call, with random words, times and outcomes.
"""

import time
from contextlib import closing
from datetime import timedelta
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import click
import httpx
from websockets.sync.client import connect

from benchmarks.server import serving
from benchmarks.socket_caller import SocketCaller
from offhook.acts import Hypothesis
from offhook.call.journal import JournalEntry
from offhook_server.store import tables
from offhook_server.store.archive import Which
from offhook_server.store.database import open_database, writing
from offhook_server.store.origin import Origin
from offhook_server.store.records import Records

TURNS = ("Boston to Denver", "Friday", "ten in the morning", "two", "yes", "goodbye")
VIEWS = {
    "Latest calls": "calls",
    "A page deep in the list": "calls?cursor=500",
    "One outcome": "calls?outcome=failed",
    "A search that finds nothing": "calls?search=xylophone",
    "One call": "calls/0000000000000400",
    "Review queue": "review?limit=1&domain=flights",
    "Inbox": "inbox/results?done=false",
    "Inbox counts": "inbox",
    "Plots, 30 days": "trends?periods=30&hours=24",
    "Stuck questions, 30 days": "stuck?hours=720",
}


def fill(url: str, count: int) -> None:
    random = Random(0)
    with closing(Records(url)) as records:
        ((_, _, turns),) = records.archive.corpus(Which())
        for number in range(count):
            sheet = records.scribe.begin(Origin(f"{number:016x}", "flights", None, via="web"))
            sheet.began -= timedelta(days=29 * (1 - number / count))
            for turn in turns:
                changes = {
                    "nbest": (Hypothesis(f"{turn.record.text} {random.getrandbits(20):x}"),),
                    "confidence": random.random(),
                    "trouble": "not_understood" if random.random() < 0.1 else None,
                }
                records.scribe.add(sheet, JournalEntry(turn.record.model_copy(update=changes)))
            outcome = random.choices(("result", "abandoned", "hand_over", "failed"), (80, 14, 5, 1))
            records.scribe.end(sheet, outcome[0], "hangup")
            if records.scribe.waiting > 5000:
                records.scribe.flush()
    with writing(open_database(url)) as connection:
        booking = dict(connection.execute(tables.results.select()).mappings().one())
        del booking["id"]
        keys = ("call_id", "reference", "idempotency_key")
        copies = [booking | dict.fromkeys(keys, f"{n:016x}") for n in range(count * 4 // 5)]
        connection.execute(tables.results.insert(), copies)


@click.command(help=__doc__)
@click.option("--calls", default=100_000, show_default=True)
def main(calls: int) -> None:
    with TemporaryDirectory() as folder:
        with (
            serving(Path(folder), "flights") as first,
            connect(first.call_url(), max_queue=None) as socket,
        ):
            SocketCaller(socket, 16000).type(*TURNS)
        fill(f"sqlite:///{folder}/offhook.db", calls)
        print(f"Database: {Path(folder, 'offhook.db').stat().st_size / 1e6:.0f} MB\n")
        print("| View | Median ms |\n|---|---|")
        headers = {"Authorization": f"Bearer {first.token}"}
        with serving(Path(folder), "flights") as server, httpx.Client(headers=headers) as api:
            for name, path in VIEWS.items():
                times_ms = []
                for _ in range(7):
                    began_s = time.perf_counter()
                    api.get(f"{server.url}/v1/{path}").raise_for_status()
                    times_ms.append(1000 * (time.perf_counter() - began_s))
                print(f"| {name} | {median(times_ms):.0f} |")


if __name__ == "__main__":
    main()
