"""Claims, changes, duplicates and pending commits, on SQLite and PostgreSQL."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from datetime import timedelta
from itertools import count
from threading import Barrier

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from offhook.turn import Claim, Commit, Committed, CommitUnknown, Refusal
from offhook_server.store import tables
from offhook_server.store.bookings.ledger import UnsettledError
from offhook_server.store.database import open_database
from offhook_server.store.origin import Origin
from offhook_server.store.records import Records
from tests.support.domains import stored_by

CALLS = count()
AIR = stored_by(
    slots={"flight": {"values": ["A", "B"]}, "seats": {"type": "number"}},
    tasks={
        "book": {
            "slots": ["flight", "seats"],
            "capacity": {"per": "flight", "limit": "5", "uses": "seats"},
        }
    },
)


def call(caller=None, domain="air"):
    return Origin(f"call{next(CALLS)}", domain, caller)


def claim(flight, number=1):
    return Claim("book", (("flight", flight),), number, 5)


def record(store, *arguments, **options):
    return store.ledger.record(*arguments, **options, stored=AIR)


def seats(number, flight="A", **options):
    slots = {"flight": flight, "seats": str(number)}
    return Commit("book", slots, claims=(claim(flight, number),), second=True, **options)


def cancelling(reference):
    return Commit("cancel", {"reference": reference}, replaces=reference, cancels=True)


def taken(store, without=None):
    counts = store.ledger.taken("air", [claim("A"), claim("B")], without, AIR)
    return {each.per[0][1]: count for each, count in counts.items()}


def test_the_migrations_make_exactly_the_tables(database_url):
    engine = open_database(database_url)
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), tables.metadata) == []
    engine.dispose()


def test_racing_servers_neither_oversell_nor_store_a_commit_twice(store, database_url):
    origins, together = [call() for _ in range(4)] * 2, Barrier(8)

    def race(records, origin):
        together.wait()
        return record(records, origin, 0, seats(2))

    with closing(Records(database_url)) as other, ThreadPoolExecutor(8) as pool:
        outcomes = list(pool.map(race, [store] * 4 + [other] * 4, origins))
    assert outcomes[:4] == outcomes[4:]
    assert outcomes[:4].count(Refusal("full")) == len(list(store.results())) == 2
    assert taken(store) == {"A": 4}
    assert isinstance(record(store, call(domain="rail"), 0, seats(5)), Committed)


def test_a_booking_keeps_its_reference_and_history_while_its_claim_moves(store):
    def make(commit, domain="air"):
        return record(store, call(domain=domain), 0, commit)

    made = make(seats(4))
    reference = made.reference
    assert make(seats(5, replaces=reference)) == made
    assert (taken(store), taken(store, without=reference)) == ({"A": 5}, {})
    assert make(seats(6, "B", replaces=reference)) == Refusal("full")
    assert make(seats(1, "B", replaces=reference)) == made
    assert taken(store) == {"B": 1}
    assert make(cancelling(reference), "rail") == Refusal("gone")
    assert make(cancelling(reference)) == made
    assert taken(store) == {}
    assert make(cancelling(reference)) == make(seats(1, replaces=reference)) == Refusal("gone")
    history = [(row["action"], row["task"], row["slots"]["seats"]) for row in store.results()]
    assert history == [
        ("new", "book", "4"),
        ("changed", "book", "5"),
        ("changed", "book", "1"),
        ("cancelled", "book", "1"),
    ]


def test_what_counts_as_a_duplicate(store, later):
    items = ({"drink": "tea"}, {"drink": "mocha"})
    first, nameless = call("555"), call()
    order, web_order = Commit("order", {"for": "here"}, items), Commit("order", {}, items)
    record(store, first, 0, order)
    record(store, nameless, 0, web_order)

    def is_duplicate(origin, commit):
        outcome = record(store, origin, next(CALLS) + 1, commit)
        if outcome != Refusal("duplicate"):
            record(store, call(), 0, cancelling(outcome.reference))
        return outcome == Refusal("duplicate")

    assert is_duplicate(first, order)
    assert is_duplicate(call("555"), replace(order, items=items[::-1]))
    # Any of these may be a stranger, who must not hear of somebody else's order.
    assert not is_duplicate(call(), order)
    assert not is_duplicate(call(), web_order)
    assert not is_duplicate(call("777"), web_order)
    assert not is_duplicate(call("777"), order)
    assert not is_duplicate(nameless, web_order)
    assert not is_duplicate(call("555"), replace(order, second=True))
    assert not is_duplicate(call("555"), replace(order, items=items[:1]))
    assert not is_duplicate(call("555", "rail"), order)
    later(minutes=11)
    assert is_duplicate(call("555"), order)
    later(days=1)
    assert not is_duplicate(call("555"), order)


def test_a_pending_commit_holds_its_claim_until_it_is_refused(store):
    origin, commit = call("555"), seats(5)
    pending = record(store, origin, 0, commit, to_send=True)
    assert record(store, origin, 0, commit, True) == CommitUnknown(pending.reference)
    assert record(store, call(), 0, seats(1)) == Refusal("full")
    with pytest.raises(UnsettledError):
        record(store, call("555"), 0, replace(commit, second=False))
    assert (len(list(store.unknown())), list(store.results())) == (1, [])
    no = Refusal("hook", message="No.")
    assert store.ledger.settle(pending, no) == store.ledger.settle(pending, None) == no
    assert taken(store) == {}
    assert [row["problem"] for row in store.refused()] == ["No."]


@pytest.mark.parametrize(("refusal", "left"), [(None, 3), (Refusal("hook"), 2)])
def test_a_pending_change_leaves_the_booking_as_it_is_until_the_answer(store, refusal, left):
    reference = record(store, call(), 0, seats(2)).reference
    pending = record(store, call(), 0, seats(3, replaces=reference), to_send=True)
    assert taken(store) == {"A": 3}
    with pytest.raises(UnsettledError):
        record(store, call(), 0, cancelling(reference))
    with pytest.raises(UnsettledError):
        store.proofs.bookings(call(), "book", {"reference": reference}, AIR)
    store.ledger.settle(pending, refusal)
    (booking,) = store.proofs.bookings(call(), "book", {"reference": reference}, AIR)
    assert (booking.slots["seats"], taken(store)) == (str(left), {"A": left})


def test_one_sender_holds_a_pending_commit_at_a_time(store, later):
    ledger = store.ledger
    first = record(store, call("555"), 0, seats(1), to_send=True)
    later(seconds=8)
    ledger.renew(first)
    later(seconds=3)
    ledger.hurry(["air"])
    assert ledger.lease(["air"], 5) == []
    later(seconds=10)
    assert ledger.lease(["rail"], 5) == []
    with ThreadPoolExecutor(4) as pool:
        (second,) = (one for some in pool.map(ledger.lease, [["air"]] * 4, [5] * 4) for one in some)
    assert second == replace(first, attempts=2)
    ledger.postpone(first, "from a holder whose lease ran out", timedelta())
    assert ledger.lease(["air"], 5) == []
    ledger.postpone(second, "down", timedelta(minutes=5))
    assert ledger.lease(["air"], 5) == []
    ledger.hurry(["air"])
    assert ledger.lease(["air"], 5) == [replace(first, attempts=3)]


def test_of_two_changes_to_what_both_callers_were_told_only_one_is_stored(store):
    reference = record(store, call(), 0, seats(2)).reference
    (told,) = store.proofs.bookings(call(), "book", {"reference": reference}, AIR)
    changes = [
        seats(3, replaces=reference, before=told),
        seats(2, "B", replaces=reference, before=told),
    ]
    together = Barrier(2)

    def race(change):
        together.wait()
        return record(store, call(), 0, change)

    with ThreadPoolExecutor(2) as pool:
        outcomes = list(pool.map(race, changes))
    won = changes[outcomes.index(Committed(reference))]
    outdated = Refusal("outdated", booking=replace(told, slots=won.slots))
    assert outdated in outcomes
    assert record(store, call(), 0, replace(cancelling(reference), before=told)) == outdated
    assert [row["slots"] for row in store.results()][1:] == [won.slots]
