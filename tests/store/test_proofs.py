"""Finding a booking, and not by guessing."""

from itertools import count

import pytest

from offhook.turn import Commit
from offhook_server.store.bookings import proofs
from offhook_server.store.bookings.proofs import GuessingError
from offhook_server.store.origin import Origin
from tests.support.domains import stored_by

CALLS = count()
CLINIC = stored_by(
    slots={"born": {"type": "date"}, "phone": {"type": "phone"}},
    tasks={"book": {"slots": ["born", "phone"]}, "order": {"slots": "phone"}},
)
PROOF = {"born": "1980-05-02", "phone": "5550100123"}
OTHER = {"born": "1955-01-01", "phone": "5550100999"}


def call(caller=None, address=None, domain="clinic"):
    return Origin(f"call{next(CALLS)}", domain, caller, address)


def book(store, slots, caller="owner", **options):
    return store.ledger.record(call(caller), 0, Commit("book", slots, **options)).reference


def find(store, proof, *who, task="book", **options):
    return [
        each.reference for each in store.proofs.bookings(call(*who, **options), task, proof, CLINIC)
    ]


@pytest.fixture
def small_limits(monkeypatch):
    for name, limit in {"A_CALLER": 2, "THE_NAMELESS": 2, "A_VALUE": 3, "A_DOMAIN": 6}.items():
        monkeypatch.setattr(proofs, f"MOST_FOR_{name}", limit)


def test_every_value_must_match_a_standing_booking_and_the_latest_comes_first(store):
    first = book(store, PROOF | {"note": "a \0 in the note", "née": "Zoë 100%"})
    cancelled, last = book(store, PROOF | {"day": "1"}), book(store, PROOF | {"day": "2"})
    book(store, {}, replaces=cancelled, cancels=True)
    assert find(store, PROOF) == [last, first]
    assert find(store, {"reference": first}) == find(store, {"née": "Zoë 100%"}) == [first]
    for wrong in (
        {},
        {"reference": cancelled},
        {"reference": last, "day": "1"},
        PROOF | {"born": OTHER["born"]},
        {"née": "zoë 100%"},
        {"phone": "%"},
    ):
        assert find(store, wrong) == []
    assert find(store, PROOF, task="order") == find(store, PROOF, domain="vet") == []


@pytest.mark.parametrize("who", [("555",), (None, "192.0.2.1"), ()])
def test_a_guesser_is_stopped_for_a_day_and_stops_nobody_else(store, small_limits, later, who):
    reference = book(store, PROOF)
    for guess in ("11111111", "22222222"):
        assert find(store, {"reference": guess}, *who) == []
    for guess in (*"12345678", reference):
        with pytest.raises(GuessingError):
            find(store, {"reference": guess}, *who)
    assert find(store, PROOF, "777") == find(store, PROOF, None, "192.0.2.2") == [reference]
    later(hours=25)
    assert find(store, PROOF, *who) == [reference]


def test_forged_numbers_shut_only_strangers_out_of_only_what_they_guess_at(store, small_limits):
    target, other = book(store, PROOF), book(store, OTHER, "neighbour")
    for n in range(3):
        assert find(store, PROOF | {"born": f"199{n}-01-01"}, f"forged{n}") == []
    for proof in (PROOF, PROOF | {"born": "1999-01-01"}):
        with pytest.raises(GuessingError):
            find(store, proof, "forged")
    assert (find(store, PROOF, "owner"), find(store, OTHER)) == ([target], [other])
    for n in range(3):
        assert find(store, {"reference": str(n)}, f"forged{n}") == []
    with pytest.raises(GuessingError):
        find(store, OTHER)
    assert find(store, OTHER, "neighbour") == [other]


def test_a_turn_that_is_worked_out_again_is_one_attempt(store, small_limits):
    origin = call("555")
    assert [store.proofs.bookings(origin, "book", PROOF, CLINIC) for _ in range(4)] == [()] * 4


def test_new_bookings_lock_nobody_out_and_are_no_way_to_guess(store, small_limits):
    def own(given, caller="555"):
        return [each.reference for each in store.proofs.own(call(caller), "book", given, CLINIC)]

    reference = book(store, PROOF)
    for n in range(8):
        assert own({"born": f"196{n}-01-01", "phone": f"555010020{n}"}) == []
    assert own(PROOF) == find(store, PROOF, "555") == [reference]
    for n in range(3):
        assert own(PROOF | {"born": f"199{n}-01-01"}) == []
    assert (own(PROOF), own(PROOF, "owner")) == ([], [reference])
