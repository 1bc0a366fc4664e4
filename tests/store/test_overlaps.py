"""No two bookings of a diary overlap, and no sitting is overfilled, on SQLite and PostgreSQL."""

import secrets
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, date, datetime, timedelta
from itertools import combinations
from threading import Barrier

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from offhook.dialogue.tasks.catalogue import Tasks
from offhook.dialogue.tasks.stored import Stored
from offhook.domain.loading import load_domain
from offhook.turn import Commit, Committed, Refusal
from offhook_server.store.bookings.misfits import misfits
from offhook_server.store.origin import Origin
from offhook_server.store.records import Records
from tests.support.acted_line import call, switchboard
from tests.support.diaries import ALL_NIGHT, STAFF, shop
from tests.support.needs import ROOT

# A Tuesday, and the days on which New York's clocks go forward and back.
DAY, CLOCK_CHANGES = "2099-03-03", (date(2099, 3, 8), date(2099, 11, 1))
MINUTES = {"trim": 30, "color": 135, "trim, color": 165}


def record(store, domain, slots, replaces=None, cancels=False, line=None, claims=True):
    stored = Stored(domain)
    claimed = stored.claims("book", slots) if claims and not cancels else ()
    commit = Commit("book", slots, claims=claimed, replaces=replaces, cancels=cancels)
    origin = Origin(secrets.token_hex(8), line or domain.name, None)
    return store.ledger.record(origin, 0, commit, stored=stored)


def visit(service, stylist, time, day=DAY):
    return {"service": service, "stylist": stylist, "day": day, "time": time}


def real_span(slots, zone):
    start = datetime.fromisoformat(f"{slots['day']} {slots['time']}").replace(tzinfo=zone)
    return start.astimezone(UTC), start.astimezone(UTC) + timedelta(
        minutes=MINUTES[slots["service"]]
    )


def clash(one, other, zone):
    (a, b), (c, d) = real_span(one, zone), real_span(other, zone)
    return one["stylist"] == other["stylist"] and a < d and c < b


STEPS = st.tuples(
    st.sampled_from(["book", "book", "move", "cancel"]),
    st.sampled_from(list(MINUTES)),
    st.sampled_from(["Ada", "Ada", "Bo"]),
    # Quarters of an hour from the midnight before the change.
    st.integers(-8, 16),
)


@settings(max_examples=25, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.sampled_from(CLOCK_CHANGES), st.lists(STEPS, min_size=4, max_size=10))
def test_exactly_what_would_overlap_is_refused_and_never_offered(store, tmp_path, night, steps):
    domain, line, standing = shop(tmp_path, staff=ALL_NIGHT), secrets.token_hex(4), {}
    search, now = Tasks(domain)["book"].search, datetime(2099, 3, 1)
    for action, service, stylist, quarters in steps:
        at = datetime.combine(night, datetime.min.time()) + timedelta(minutes=15 * quarters)
        slots = visit(service, stylist, f"{at:%H:%M}", f"{at:%Y-%m-%d}")
        moved = next(iter(standing), None) if action != "book" else None
        others = [each for reference, each in standing.items() if reference != moved]
        if action == "cancel" and moved:
            record(store, domain, standing.pop(moved), moved, cancels=True, line=line)
            continue
        busy = store.diaries.busy(line, Stored(domain), moved)
        offered = [{**slots, **row} for row in search.free(busy, slots, now)]
        assert not any(clash(row, each, domain.zone) for row in offered for each in others)
        outcome = record(store, domain, slots, moved, line=line)
        if any(clash(slots, each, domain.zone) for each in others):
            assert outcome == Refusal("full")
        else:
            standing[outcome.reference] = slots
    kept = [each.slots for each in store.ledger.standing(line)]
    assert len(kept) == len(standing)
    assert not any(clash(*pair, domain.zone) for pair in combinations(kept, 2))


def test_of_servers_that_race_for_overlapping_times_one_wins(database_url, store, tmp_path):
    domain, times = shop(tmp_path), ["10:00", "10:15", "10:30", "11:00", "11:30", "12:00"]
    together = Barrier(len(times))

    def book(time):
        with closing(Records(database_url)) as own:
            together.wait(30)
            return record(own, domain, visit("color", "Bo", time))

    with ThreadPoolExecutor(len(times)) as pool:
        outcomes = list(pool.map(book, times))
    assert sum(isinstance(each, Committed) for each in outcomes) == 1
    assert outcomes.count(Refusal("full")) == len(times) - 1


def test_a_server_sees_what_another_books_and_cancels(database_url, store, tmp_path):
    domain = shop(tmp_path)
    stored = Stored(domain)
    assert not store.diaries.busy("shop", stored).spans
    with closing(Records(database_url)) as other:
        made = record(other, domain, visit("color", "Bo", "10:00"))
        assert [*store.diaries.busy("shop", stored).spans] == ["Bo"]
        record(other, domain, {}, made.reference, cancels=True)
    assert not store.diaries.busy("shop", stored).spans


def test_a_call_books_and_the_next_is_offered_what_is_left(store, tmp_path):
    board = switchboard(shop(tmp_path, staff="stylist,hours\nBo,10-6\n"), store)
    day = date.today() + timedelta(7)
    _, (result,) = call(board, f"book: (service=color) (day={day}) (time=10:00)", "affirm")
    assert result["slots"]["end"] == "12:00"
    said, _ = call(board, f"book: (service=trim) (day={day}) (time=10:30)")
    assert "12:15 PM" in said


def test_no_edit_frees_a_place(store, tmp_path):
    record(store, shop(tmp_path), visit("color", "Bo", "10:00") | {"duration": "120"})
    shorter = shop(tmp_path, services="service,duration\ncolor,1 hr\ntrim,30\nupdo,30\n")
    assert record(store, shorter, visit("trim", "Bo", "11:30")) == Refusal("full")
    gone = shop(tmp_path, staff=STAFF.replace("Bo", "Cy"))
    assert record(store, gone, visit("trim", "Ada", "10:00")) == Refusal("full")
    assert "there is no stylist `Bo`" in " ".join(misfits(store.ledger, gone))
    edit = ("slots:\n  service", "renamed: {Bo: Cy}\nslots:\n  service")
    renamed = shop(tmp_path, edit, staff=STAFF.replace("Bo", "Cy"))
    assert record(store, renamed, visit("trim", "Cy", "10:00")) == Refusal("full")
    assert isinstance(record(store, renamed, visit("trim", "Ada", "10:00")), Committed)


def test_bookings_that_came_to_overlap_are_named(store, tmp_path):
    domain = shop(tmp_path)
    for time in ("10:00", "11:00"):
        record(store, domain, visit("color", "Bo", time), claims=False)
    (found,) = misfits(store.ledger, domain)
    assert "overlap in the diary" in found


def test_an_appointment_from_before_the_clinic_had_doctors_still_counts(store):
    clinic = load_domain(ROOT / "models" / "clinic")
    old = {"department": "dermatology", "date": DAY, "time": "10:00"}
    record(store, clinic, old, claims=False)
    new = old | {"doctor": "Dr. Castellan"}
    assert record(store, clinic, new) == Refusal("full")
    assert isinstance(record(store, clinic, new | {"time": "11:00"}), Committed)
    assert not list(misfits(store.ledger, clinic))


@pytest.mark.parametrize(
    ("time", "guests", "fits"),
    [("19:00", "10", True), ("19:00", "11", False), ("16:00", "12", True), ("22:00", "12", True)],
)
def test_a_sitting_holds_its_seats_only_while_it_lasts(store, time, guests, fits):
    tables = load_domain(ROOT / "models" / "restaurants")
    table = {"restaurant": "Olive Branch", "date": DAY}
    # The new party meets both, but they do not meet one another.
    for earlier in ("18:00", "20:00"):
        record(store, tables, table | {"time": earlier, "guests": "30"}, claims=False)
    outcome = record(store, tables, table | {"time": time, "guests": guests})
    assert isinstance(outcome, Committed) == fits
