"""The overview's figures, by the line's own calendar."""

from datetime import UTC, datetime, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest

from offhook.turn import Commit
from offhook_server.store import tables
from offhook_server.store.origin import Origin
from offhook_server.store.trends import edges
from tests.support.stored import stored_call, turn

HOUR = timedelta(hours=1)


@pytest.fixture
def at(monkeypatch):
    """Sets the store's clock to a time of that zone."""

    def set_clock(written, zone):
        moment = datetime.fromisoformat(written).replace(tzinfo=zone).astimezone(UTC)
        monkeypatch.setattr(tables, "now", lambda: moment)

    return set_clock


def test_trends_and_stuck_questions(store, later):
    stored_call(store, turn("eh", trouble="not_understood"), turn("Friday"), outcome="hand_over")
    later(hours=2)
    stored_call(
        store, turn("Friday", times_ms={"reply": 500}), turn("hi", question="hello", times_ms={})
    )
    periods = store.trends.periods("flights", 3, 1)
    assert [(p.outcomes, p.reply_ms) for p in periods] == [
        ({"hand_over": 1}, 300),
        ({}, None),
        ({"result": 1}, 500),
    ]
    (question,) = store.trends.stuck(None, periods[0].start)
    assert (question.question, question.asked) == ("request date", 3)
    assert question.troubles == {"not_understood": 1}
    assert store.trends.stuck("cafe", periods[0].start) == []
    assert store.trends.stuck(None, periods[1].start) == []


@pytest.mark.parametrize("zone", [ZoneInfo("America/New_York"), ZoneInfo("Asia/Kolkata")], ids=str)
def test_a_day_ends_at_the_lines_midnight(store, at, zone):
    for time, trouble in (("09T23:59", "silence"), ("10T00:00", "corrected"), ("10T23:59", None)):
        at(f"2030-03-{time}", zone)
        call_id = stored_call(store, turn("eh", trouble=trouble))
        store.ledger.record(Origin(call_id, "flights", None), 0, Commit("book", {"at": time}))
    store.ledger.record(Origin(call_id, "flights", None), 1, Commit("callback", {"phone": "1"}))
    at("2030-03-11T00:01", zone)
    days = store.trends.periods("flights", 3, 24, zone)
    assert [(day.outcomes.get("result", 0), day.bookings) for day in days] == [
        (1, 1),
        (2, 2),
        (0, 0),
    ]
    (question,) = store.trends.stuck("flights", days[1].start)
    assert (question.asked, question.troubles) == (2, {"corrected": 1})
    hours = store.trends.periods("flights", 2, 1, zone)
    assert [hour.outcomes for hour in hours] == [{"result": 1}, {}]


@pytest.mark.parametrize(
    ("name", "day", "hours"),
    [
        ("America/New_York", "2030-03-10", 23),
        ("America/New_York", "2030-11-03", 25),
        ("Australia/Lord_Howe", "2030-10-06", 23.5),
        ("Australia/Lord_Howe", "2030-04-07", 24.5),
        # Its clocks skip midnight itself.
        ("America/Havana", "2030-03-10", 23),
        ("Asia/Kathmandu", "2030-03-10", 24),
    ],
)
def test_days_and_hours_follow_the_clock_when_it_changes(at, name, day, hours):
    at(f"{day}T12:10", zone := ZoneInfo(name))
    *_, start, end = days = edges(30, 24, zone)
    assert (end - start) / HOUR == hours
    assert len({edge.astimezone(zone).date() for edge in days}) == 31
    clock = edges(24, 1, zone)
    assert f"{clock[-2].astimezone(zone):%H:%M}" == "12:00"
    assert {edge.astimezone(zone).minute for edge in clock} == {0}
    assert all(HOUR / 2 <= b - a <= 1.5 * HOUR for a, b in pairwise(clock))
