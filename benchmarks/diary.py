"""Finds the earliest time among 20 staff and 10,000 bookings, through the store and the dialogue.

The bookings leave no gap, so the search has to pass them all. One more is stored before each
search, so that nothing is answered from what the last one found.
"""

import secrets
from datetime import date, datetime, timedelta
from itertools import count, islice, product
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import click

from offhook.acts import Act, Reading
from offhook.dialogue.belief.tracker import Tracker
from offhook.dialogue.manager import Manager
from offhook.dialogue.policy.rules import Rules
from offhook.dialogue.state import Unknown
from offhook.dialogue.tasks.stored import Stored
from offhook.domain.loading import load_domain
from offhook.turn import Answer, Commit
from offhook_server.store.origin import Origin
from offhook_server.store.records import Records

STAFF = [f"Stylist {letter}" for letter in "ABCDEFGHIJKLMNOPQRST"]
BOOKINGS, SEARCHES = 10_000, 30
_DOMAIN = """
timezone: America/New_York
slots:
  service: {table: services.csv}
  stylist: {table: staff.csv}
  date: {type: date, when: future}
  time: {type: time}
tasks:
  book:
    slots: [service, stylist, date, time]
    diary: {services: services.csv, staff: staff.csv, who: stylist}
"""
_ASKED = (
    Act("inform", "service", "cut"),
    Act("wish", "date", "~any"),
    Act("wish", "time", "~earliest"),
)


@click.command(help=__doc__)
@click.option("--database", help="An empty one. By default, SQLite in a scratch folder.")
def main(database: str | None) -> None:
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "domain.yaml").write_text(_DOMAIN)
        (folder / "services.csv").write_text("service,duration\ncut,1 hour\n")
        rota = "".join(f"{name},9-1 & 2-6\n" for name in STAFF)
        (folder / "staff.csv").write_text(f"stylist,hours\n{rota}")
        domain = load_domain(folder)
        with Records(database or f"sqlite:///{folder}/offhook.db") as records:
            first, *later = _searches(Manager(domain, Tracker(domain), Rules()), records)
    print("| Search | ms |\n|---|---|")
    print(f"| median | {median(later):.0f} |\n| slowest | {max(later):.0f} |")
    print(f"| the first after a start | {first:.0f} |")


def _searches(manager: Manager, records: Records) -> list[float]:
    stored, today = Stored(manager.domain), date.today()
    now, hours = datetime.combine(today, datetime.min.time()), (9, 10, 11, 12, 14, 15, 16, 17)
    places = (
        {
            "service": "cut",
            "date": str(today + timedelta(day)),
            "time": f"{hour:02}:00",
            "stylist": who,
        }
        for day in count()
        for hour, who in product(hours, STAFF)
    )

    def book(slots: dict[str, str]) -> None:
        records.ledger.record(Origin(secrets.token_hex(8), "line", None), 0, Commit("book", slots))

    for slots in islice(places, BOOKINGS):
        book(slots)
    times = []
    for slots in islice(places, SEARCHES + 1):
        state, began = manager.start(now).state, perf_counter()
        while True:
            try:
                turn = manager.tracking.update(state, (Reading(_ASKED, 1.0, "book"),), None, now)
                offer = manager.decide(state, turn, now).state.question[-2].options[0]
                break
            except Unknown as unknown:
                busy = records.diaries.busy("line", stored)
                state = state.with_answer(unknown.query, Answer(busy=busy))
        times.append(1000 * (perf_counter() - began))
        assert (offer["date"], offer["time"]) == (slots["date"], slots["time"]), offer
        book(slots)
    return times


if __name__ == "__main__":
    main()
