"""Short numbers for orders and long references for proofs, on SQLite and PostgreSQL."""

from dataclasses import replace
from datetime import timedelta
from itertools import count

import pytest

from offhook.turn import Commit
from offhook_server.store import tables
from offhook_server.store.bookings import references
from offhook_server.store.origin import Origin
from tests.support.domains import stored_by

CALLS = count()
SLOTS = {
    "dish": {"values": ["soup"]},
    "day": {"type": "date", "when": "future"},
    "reference": {"type": "digits"},
}
TASKS = {"order": {"items": {"slots": ["dish"]}, "optional": ["day"]}, "book": {"slots": ["day"]}}
SOUP = Commit("order", {}, ({"dish": "soup"},), second=True)


def shop(**tasks):
    return stored_by(slots=SLOTS, tasks=TASKS | tasks)


PLAIN, CANCELLING = shop(), shop(cancel={"cancels": "order", "slots": ["reference"]})


def call(domain="shop"):
    return Origin(f"call{next(CALLS)}", domain, None)


def place(store, commit=SOUP, stored=PLAIN, origin=None):
    return store.ledger.record(origin or call(), 0, commit, stored=stored).reference


def go_on(monkeypatch, days):
    later = tables.now() + timedelta(days)
    monkeypatch.setattr(tables, "now", lambda: later)


@pytest.fixture
def one_number(monkeypatch):
    """Of each length."""
    monkeypatch.setattr(references, "draw", lambda digits: "7" * digits)


@pytest.mark.parametrize(
    ("stored", "commit", "digits"),
    [
        (PLAIN, SOUP, 4),
        (shop(cancel={"cancels": "book", "slots": ["reference"]}), SOUP, 4),
        (CANCELLING, SOUP, 8),
        (shop(complain={"slots": ["reference"]}), SOUP, 8),
        (PLAIN, Commit("book", {"day": "2099-01-01"}), 8),
    ],
)
def test_only_an_order_that_nothing_asks_for_has_a_short_number(store, stored, commit, digits):
    assert len(place(store, commit, stored)) == digits


def test_a_short_number_opens_nothing_for_another_call(store):
    own = call()
    proof = {"reference": place(store, origin=own)}
    assert store.proofs.bookings(own, "order", proof, CANCELLING)
    assert not store.proofs.bookings(call(), "order", proof, CANCELLING)


def test_a_long_reference_outlives_the_change_to_short_ones(store):
    reference = place(store, stored=CANCELLING)
    assert place(store, replace(SOUP, items=SOUP.items * 2, replaces=reference)) == reference
    assert store.proofs.bookings(call(), "order", {"reference": reference}, CANCELLING)


def test_open_orders_never_share_a_number(store, one_number):
    assert [place(store), place(store)] == ["7777", "77777"]


def test_an_old_order_gives_up_its_number_and_is_kept(store, one_number, monkeypatch):
    place(store)
    (old,) = store.results()
    go_on(monkeypatch, 8)
    assert place(store) == "7777"
    assert len(list(store.ledger.standing("shop"))) == 2
    (retired,) = {row["reference"] for row in store.results()} - {old["reference"]}
    assert retired.startswith("7777")
    assert not store.proofs.bookings(call(), "order", {"reference": retired}, CANCELLING)


@pytest.mark.parametrize("why", ["due later", "pending", "another line's"])
def test_an_old_order_that_may_be_open_keeps_its_number(store, one_number, monkeypatch, why):
    commit = replace(SOUP, slots={"day": "2099-01-01"} if why == "due later" else {})
    origin = call("stall" if why == "another line's" else "shop")
    store.ledger.record(origin, 0, commit, why == "pending", PLAIN)
    go_on(monkeypatch, 8)
    assert place(store) == "77777"
