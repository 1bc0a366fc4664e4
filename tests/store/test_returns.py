"""A return holds seats on both legs or on neither, on SQLite and PostgreSQL."""

import csv
import io
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from offhook.dialogue.tasks.stored import Stored
from offhook.turn import Committed, Refusal
from offhook_server.hooks.contract import commit_request
from offhook_server.store.archive import Which
from offhook_server.store.bookings.misfits import misfits
from offhook_server.store.bookings.spreadsheet import write_csv
from offhook_server.store.origin import Origin
from tests.support.acted import ActedCall
from tests.support.acted_line import call, switchboard
from tests.support.ferries import BACK, FERRY, OUT, ferry

RETURN = f"book: {OUT} {BACK}"


@pytest.fixture
def domain(tmp_path):
    return ferry(tmp_path)


@pytest.fixture
def taken(domain, store):
    def by_boat():
        stored, days = Stored(domain), ("2099-03-06", "2099-03-08")
        claims = [stored.claim("book", {"boat": b, "day": d}) for b in "ABFG" for d in days]
        counts = store.ledger.taken("ferry", claims, None, stored)
        return {dict(claim.per)["boat"]: count for claim, count in counts.items()}

    return by_boat


def test_either_leg_is_changed_and_freed_under_one_reference(domain, store, taken):
    board = switchboard(domain, store)
    reference = call(board, RETURN, "affirm")[1][0]["reference"]
    proof = f"(reference={reference})"
    assert taken() == {"A": 2, "F": 2}
    assert "March 8" in call(board, f"look_up: {proof}")[0]
    call(board, f"change: {proof}", "(home_time=20:00)", "affirm")
    assert taken() == {"A": 2, "G": 2}
    call(board, f"change: {proof}", "(time=14:00)", "affirm")
    assert taken() == {"B": 2, "G": 2}
    call(board, f"change: {proof}", "(trip=one way)", "affirm")
    assert taken() == {"B": 2}
    call(board, f"change: {proof}", BACK, "affirm")
    assert taken() == {"B": 2, "F": 2}
    call(board, f"cancel: {proof}", "affirm")
    assert taken() == {}
    assert {row["reference"] for row in store.results()} == {reference}


def test_of_two_returns_that_race_for_one_way_back_the_loser_holds_nothing(domain, store, taken):
    outs, together = [OUT, OUT.replace("09:00", "14:00")], Barrier(2)
    commits = [ActedCall(domain).say(f"{out} {BACK}").read_back for out in outs]

    def race(number):
        together.wait()
        origin = Origin(f"call{number}", "ferry", None)
        return store.ledger.record(origin, 0, commits[number], stored=Stored(domain))

    with ThreadPoolExecutor(2) as pool:
        outcomes = list(pool.map(race, range(2)))
    assert Refusal("full") in outcomes
    assert taken() == {"A" if isinstance(outcomes[0], Committed) else "B": 2, "F": 2}


def test_a_way_back_takes_seats_from_a_caller_who_goes_one_way(domain, store):
    board = switchboard(domain, store)
    call(board, RETURN, "affirm")
    single = "book: (origin=Mull) (destination=Oban) (day=2099-03-08) (time=dontcare) (seats=1)"
    offers = call(board, single)[0]
    assert "8:00 PM" in offers
    assert "5:00 PM" not in offers


def test_a_booking_from_before_the_line_had_returns_gets_a_way_back(tmp_path, store, taken):
    earlier = ferry(
        tmp_path, FERRY.replace("    returns:", "    #").replace("    optional:", "    #")
    )
    reference = call(switchboard(earlier, store), f"book: {OUT}", "affirm")[1][0]["reference"]
    today = ferry(tmp_path)
    assert not list(misfits(store.ledger, today))
    call(switchboard(today, store), f"change: (reference={reference})", BACK, "affirm")
    assert taken() == {"A": 2, "F": 2}


def test_the_owner_hears_of_an_edit_that_a_return_does_not_fit(tmp_path, domain, store):
    call(switchboard(domain, store), RETURN, "affirm")
    assert not list(misfits(store.ledger, domain))
    (told,) = misfits(store.ledger, ferry(tmp_path, FERRY.replace("    returns:", "    #")))
    assert "a way back" in told
    renamed = FERRY.replace("home_day", "day_home") + "renamed: {home_day: day_home}"
    assert not list(misfits(store.ledger, ferry(tmp_path, renamed)))


def test_a_hook_and_the_spreadsheet_get_the_way_back(domain, store, taken):
    commit = ActedCall(domain).say(f"{OUT} {BACK}").read_back
    pending = store.ledger.record(Origin("call", "ferry", None), 0, commit, True, Stored(domain))
    wanted = {"home_day": "2099-03-08", "home_time": "17:00", "return_boat": "F", "total": "80"}
    assert commit_request(pending)["slots"].items() >= wanted.items()
    assert taken() == {"A": 2, "F": 2}
    store.ledger.settle(pending, None)
    write_csv(store, Which(), file := io.StringIO())
    (row,) = csv.DictReader(io.StringIO(file.getvalue()))
    assert row.items() >= wanted.items()
