"""A busy database: copies of four real typed calls and of their bookings, with random values."""

from collections.abc import Iterator
from contextlib import closing
from datetime import datetime, timedelta
from random import Random
from typing import Any

from offhook.acts import Hypothesis
from offhook.call.journal import JournalEntry
from offhook_server.store import questions, tables
from offhook_server.store.archive import Which
from offhook_server.store.database import open_database, writing
from offhook_server.store.origin import Origin
from offhook_server.store.records import Records

CALLS = {
    "flights": ("Boston to Denver", "Friday", "ten in the morning", "two", "yes", "goodbye"),
    "salon": (
        *("a trim with Marcus next Friday at ten in the morning", "Dana Whitlock"),
        *("412 555 0188", "yes", "goodbye"),
    ),
    "cafe": ("a large oat latte and two croissants", "that's all", "to go", "yes", "goodbye"),
    "restaurants": (
        *("a table for two at the Copper Pot next Friday at 8 pm", "Dana Whitlock"),
        *("yes", "goodbye"),
    ),
}
# All that these lines have booked is still to come, within so many days.
_BOOKED_AHEAD = {"salon": 90, "restaurants": 42}
_RESTAURANTS = ("Copper Pot", "Olive Branch", "Little Venice", "Brick Oven", "Lighthouse")
_SYLLABLES = ("an", "bel", "cor", "da", "el", "fin", "gar", "han", "is", "jo", "lin", "mar", "ro")
_ASKED = ("do you have", "is there", "can I get", "what about", "how much is")
_THINGS = ("parking", "wifi", "a gift card", "a loyalty scheme", "step-free access", "a job going")

Row = dict[str, Any]


def fill(url: str, calls: int, bookings: int) -> None:
    """The calls are of the last month and the bookings of the last year. Nothing is ticked off."""
    random, engine = Random(0), open_database(url)
    with closing(Records(url)) as records:
        left = _copy_calls(records, calls, random)
    with writing(engine) as connection:
        real = {
            row.domain: dict(row._mapping) for row in connection.execute(tables.results.select())
        }
        assert real.keys() == CALLS.keys(), "a typed call booked nothing"
        connection.execute(tables.results.insert(), list(_commits(real, calls, bookings, random)))
        for table, rows in left.items():
            connection.execute(table.insert(), rows)
    engine.dispose()


def _copy_calls(records: Records, count: int, random: Random) -> dict[Any, list[Row]]:
    """Returns what they leave for a person."""
    real = {call.domain: turns for call, _, turns in records.archive.corpus(Which())}
    left: dict[Any, list[Row]] = {tables.flags: [], tables.hand_overs: []}
    for number in range(count):
        origin = Origin(
            f"{number:016x}", [*CALLS][number % len(CALLS)], f"+1{_number(random)}", via="sip"
        )
        sheet = records.scribe.begin(origin)
        sheet.began -= timedelta(days=29 * (1 - number / count))
        for turn in real[origin.domain]:
            changes = {
                "nbest": (Hypothesis(f"{turn.record.text} {random.getrandbits(20):x}"),),
                "confidence": random.random(),
                "trouble": "not_understood" if random.random() < 0.1 else None,
            }
            records.scribe.add(sheet, JournalEntry(turn.record.model_copy(update=changes)))
        (outcome,) = random.choices(("result", "abandoned", "hand_over", "failed"), (80, 14, 5, 1))
        records.scribe.end(sheet, outcome, "hangup")
        row, chance = {**origin.columns(), "time": sheet.began}, random.random()
        if outcome == "hand_over":
            left[tables.hand_overs].append(row | {"task": None, "slots": {}, "reason": "asked"})
        if chance < (0.4 if origin.domain == "salon" else 0.02):
            asked = f"{random.choice(_ASKED)} {random.choice(_THINGS)} near {_word(random)}"
            reason = "emergency" if chance < 0.001 else questions.as_reason(asked)
            left[tables.flags].append(row | {"reason": reason})
        if records.scribe.waiting > 5000:
            records.scribe.flush()
    return left


def _commits(real: dict[str, Row], calls: int, count: int, random: Random) -> Iterator[Row]:
    """One booking in ten is then changed or cancelled."""
    now = tables.now()
    for number in range(count):
        call = max(0, calls - count + number)
        first = real[[*CALLS][call % len(CALLS)]]
        time = now - timedelta(days=365 * (1 - number / count))
        row = {name: value for name, value in first.items() if name != "id"} | {
            "time": time,
            "call_id": f"{call:016x}",
            "caller": f"+1{_number(random)}",
            "reference": str(900_000_000 + 1999 * number),
            "idempotency_key": str(number),
            "slots": _varied(first, time, random),
        }
        if random.random() < 0.1:
            yield row | {"status": "replaced", "idempotency_key": f"{number} before"}
            row |= {"action": random.choice(("changed", "cancelled"))}
            row |= {"slots": _varied(first, time, random)}
        yield row


def _varied(real: Row, made: datetime, random: Random) -> dict[str, str]:
    hour, ahead = random.randrange(11, 17), _BOOKED_AHEAD.get(real["domain"])
    day = (tables.now() if ahead else made) + timedelta(days=random.randrange(ahead or 14))
    values = {
        "date": f"{day:%Y-%m-%d}",
        "time": f"{hour:02}:00",
        "end": f"{hour:02}:30",
        "name": f"{_word(random)} {_word(random)}",
        # A restaurant's number is its own.
        "phone": real["slots"]["phone"] if "restaurant" in real["slots"] else _number(random),
        "restaurant": random.choice(_RESTAURANTS),
        "guests": str(random.randrange(1, 7)),
    }
    return {name: values.get(name, value) for name, value in real["slots"].items()}


def _word(random: Random) -> str:
    return "".join(random.choices(_SYLLABLES, k=3)).title()


def _number(random: Random) -> str:
    return f"{random.randrange(201, 990)}55501{random.randrange(100):02}"
