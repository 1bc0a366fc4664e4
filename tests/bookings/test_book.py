"""Reading bookings by their day, their state and what they hold, in both databases."""

import sqlite3
from contextlib import closing
from datetime import date
from types import SimpleNamespace

import pytest
import sqlalchemy as sa

from offhook.dialogue.tasks.stored import Stored
from offhook.turn import CALLBACK_TASK, Commit, Refusal
from offhook_server.store import tables
from offhook_server.store.archive import Which
from offhook_server.store.bookings import book
from offhook_server.store.database import open_database, reading, writing
from offhook_server.store.origin import OWNER, Origin
from offhook_server.store.records import Records
from offhook_server.web.console.bookings import searched_slots
from offhook_server.web.console.history import shown
from offhook_server.web.console.upshots import with_upshots
from tests.support.bookings import SAMPLES, booked, bundled, cancelled
from tests.support.stored import stored_call

NO = Refusal("hook", message="The till is closed.")
MUFFIN = {"product": "blueberry muffin", "count": "1", "price": "3.25", "total": "3.25"}


def slots_of(with_sensitive):
    lines = ("salon", "takeaway", "clinic", "cafe")
    return searched_slots({n: SimpleNamespace(domain=bundled(n)) for n in lines}, with_sensitive)


def found(store, text, line=None):
    return [entry.reference for _, entry in store.book.found(line, text, slots_of(True), 50)]


def on(store, line, day):
    day = date.fromisoformat(str(day))
    return [entry.reference for entry in store.book.on_days(line, bundled(line), day, day)]


def states(store, state=None):
    return [(entry.reference, entry.state) for _, entry in store.book.latest(None, state, 50)]


@pytest.fixture
def engine(store, database_url):
    yield (opened := open_database(database_url))
    opened.dispose()


def test_a_booking_is_read_by_its_own_day(store):
    moved = booked(store, "salon", date="2030-03-05")
    booked(store, "salon", of=moved, date="2030-03-06")
    trip = booked(store, "flights", return_date="2030-03-14", return_time="15:30")
    visit, order = booked(store, "clinic"), booked(store, "cafe")
    assert (on(store, "salon", "2030-03-05"), on(store, "salon", "2030-03-06")) == ([], [moved])
    assert [on(store, "flights", f"2030-03-{n:02}") for n in (8, 10, 14)] == [[trip], [], [trip]]
    assert (on(store, "clinic", "2030-03-07"), on(store, "clinic", "1965-05-02")) == ([visit], [])
    assert on(store, "cafe", bundled("cafe").local(tables.now()).date()) == [order]


def test_each_booking_is_listed_once_in_its_present_state(store):
    plain, changed, ended, asked = (booked(store, "salon") for _ in range(4))
    booked(store, "salon", of=changed, time="11:00")
    store.ledger.settle(booked(store, "salon", of=changed, time="12:00", to_send=True), NO)
    cancelled(store, "salon", ended)
    cancelled(store, "salon", asked, to_send=True)
    store.ledger.settle(refused := booked(store, "salon", to_send=True), NO)
    store.ledger.record(Origin("c", "salon", None), 0, Commit(CALLBACK_TASK, {"phone": "5550100"}))
    expected = [
        (refused.reference, "refused"),
        (asked, "waiting"),
        (ended, "cancelled"),
        (changed, "changed"),
        (plain, "booked"),
    ]
    assert states(store) == expected
    assert [states(store, state) for _, state in expected] == [[each] for each in expected]
    assert store.book.entry(changed).present.slots["time"] == "11:00"
    assert store.book.entry(asked).stands
    (_, (before, _)) = store.book.latest(None, None, 2)
    assert [entry.reference for _, entry in store.book.latest(None, None, 2, before)] == [
        ended,
        changed,
    ]


def test_a_history_says_what_changed_and_who_did_it(store):
    latte, _ = SAMPLES["cafe"][2]
    order = booked(store, "cafe", call_id="a1")
    store.ledger.settle(booked(store, "cafe", of=order, service="for here", to_send=True), NO)
    items = [latte | {"count": "3"}, MUFFIN]
    booked(store, "cafe", items, OWNER + "key", of=order, total="19", note="no nuts")
    made, refused, changed = shown(store.book.entry(order), bundled("cafe")).history
    assert (made.call_id, changed.call_id, refused.problem) == ("a1", None, NO.message)
    named = "\u00d7 latte (large, oat milk, vanilla, no foam)"
    assert [(each.label, each.before, each.after) for each in changed.differences] == [
        (None, f"2 {named}", f"3 {named}"),
        (None, "1 \u00d7 croissant", None),
        (None, None, "1 \u00d7 blueberry muffin"),
        ("Note", None, "no nuts"),
        ("Total", "$13.50", "$19.00"),
    ]


def test_an_order_is_to_do_until_it_is_ticked_or_cancelled_and_again_once_changed(store):
    def pile(name):
        return [entry.reference for _, entry in store.book.orders(["cafe"], name, 50)]

    done, again, ended = (booked(store, "cafe") for _ in range(3))
    booked(store, "cafe", to_send=True)
    for reference in (done, again):
        store.inbox.tick("results", store.book.entry(reference).present.id, True)
    booked(store, "cafe", [MUFFIN], of=again)
    cancelled(store, "cafe", ended)
    assert (pile("to-do"), pile("done"), pile("cancelled")) == ([again], [done], [ended])
    assert store.book.count_to_do(["cafe"]) == 1


def test_a_name_a_number_or_a_reference_is_found_however_it_is_written(store):
    zoe = booked(store, "salon", name="Zoë O'Søren-Weiß", phone="4125550188")
    sam = booked(store, "takeaway", name="Sam Patel", phone="07700900123")
    nameless = booked(store, "cafe", caller="+441134960555")
    ways = {
        zoe: "zoe|ZOË|osoren weiss|o'sør|Weiss, Zoe|z o e|zo 0188|(412) 555-0188|+1 412 555 0188"
        f"|14125550188|555 01|{zoe}|{zoe[:4]} {zoe[4:]}|{zoe[2:]}",
        sam: "patel|07700 900123|+44 7700 900123|+44 (0)7700 900|0044 7700 900123|447700900123"
        "|mill lane|ls62ab|\uff30\uff21\uff34",
        nameless: "0113 496 0555|+44 113 496 0555",
    }
    for reference, texts in ways.items():
        assert {text: found(store, text) for text in texts.split("|")} == {
            text: [reference] for text in texts.split("|")
        }
    # Not the stylist, a day, a wildcard, or another area's number.
    for text in (
        "Nadia",
        "2030-03-05",
        "%_",
        "z",
        "",
        "zoe patel",
        "617 555 0188",
        "+999 0000 0000",
    ):
        assert found(store, text) == []
    assert found(store, "zoe", "takeaway") == []


def test_a_booking_is_found_once_by_a_name_that_it_has_or_had(store):
    visit = booked(store, "salon", name="Dana Whitlock")
    booked(store, "salon", of=visit, name="Dana Reyes")
    cancelled(store, "salon", visit)
    assert found(store, "dana") == found(store, "whitlock") == [visit]


@pytest.mark.parametrize("searched_first", [1, 2, 3, 5])
def test_searching_the_latest_first_changes_no_page(store, monkeypatch, searched_first):
    def pages(text):
        seen, before = [], None
        while page := store.book.found(None, text, slots_of(True), 2, before):
            seen += [entry.reference for _, entry in page]
            before = page[-1][0]
        return seen

    names = ("Dana Cho", "Dana Reyes", "Dana Lee", "Omar Reyes", "Dana Kim")
    renamed, kept, lee, _, kim = (booked(store, "salon", name=name) for name in names)
    booked(store, "salon", of=renamed, name="Ines Cho")
    store.ledger.settle(booked(store, "salon", of=kept, name="Dana Ray", to_send=True), NO)
    texts = ("dana", "reyes dana", "cho", "555", kim[2:])
    whole = list(map(pages, texts))
    assert whole[0] == [renamed, kim, lee, kept]
    monkeypatch.setattr(book, "_SEARCHED_FIRST", searched_first)
    assert list(map(pages, texts)) == whole


def test_a_call_is_found_by_what_it_stored_but_not_by_a_sensitive_value(store):
    def calls(text):
        which = Which(search=text, searched=slots_of(False))
        return [call.call_id for call in store.archive.calls(which, 50)]

    spelled = stored_call(store, domain="salon", caller="+441134960555")
    reference = booked(store, "salon", call_id=spelled, name="Siobhán Nguyen")
    visit = booked(store, "clinic", call_id=stored_call(store, domain="clinic"))
    assert calls("siobhan") == calls("0113 496 0555") == calls(reference[1:]) == [spelled]
    assert (calls("4125550171"), found(store, "4125550171")) == ([], [visit])
    assert found(store, "19650502") == []


def test_a_calls_badge_says_what_came_of_it(store):
    first, second, both, third, fourth, waits, urgent, plain = (
        stored_call(store) for _ in range(8)
    )
    cancelled(store, "cafe", booked(store, "cafe", call_id=first), second)
    cancelled(store, "salon", booked(store, "salon", call_id=both), both)
    booked(store, "salon", call_id=fourth, of=booked(store, "salon", call_id=third), time="11:00")
    booked(store, "salon", call_id=waits, to_send=True)
    store.add_flag(Origin(urgent, "clinic", None), "emergency")
    told = {c.call_id: c.came_to for c in with_upshots(store, store.archive.calls(Which(), 50))}
    assert told == {
        first: "Ordered, since cancelled",
        second: "Cancelled an order",
        both: "Booked, then cancelled",
        third: "Booked, since changed",
        fourth: "Changed a booking",
        waits: "Waiting for your system",
        urgent: "Emergency",
        plain: None,
    }


def test_what_an_earlier_version_stores_is_found_and_holds_its_place(store, engine):
    visit, stored = booked(store, "salon"), Stored(bundled("salon"))
    claims = stored.claims(*SAMPLES["salon"][:2])
    for read in (
        lambda: on(store, "salon", "2030-03-05") == [visit],
        lambda: found(store, "whitlock") == [visit],
        lambda: store.ledger.taken("salon", claims, None, stored) == {claims[0]: 1},
        lambda: (
            store.ledger.record(
                Origin("b", "salon", None), 0, Commit("book", {}, claims=claims), stored=stored
            )
            == Refusal("full")
        ),
    ):
        with writing(engine) as connection:
            for table in (tables.result_days, tables.result_terms):
                connection.execute(table.delete())
        assert read()


def test_erasure_leaves_nothing_in_the_index(store, engine):
    store.erasure.by_reference(booked(store, "salon", caller="+12025550143"), force=True)
    with reading(engine) as connection:
        for table in (tables.result_days, tables.result_terms):
            assert connection.scalar(sa.select(sa.func.count()).select_from(table)) == 0


def test_a_commit_that_another_program_deleted_hides_no_later_one(tmp_path):
    with Records(f"sqlite:///{tmp_path}/offhook.db") as store:
        booked(store, "salon", name="Dana")
        with closing(sqlite3.connect(tmp_path / "offhook.db")) as database, database:
            database.execute("DELETE FROM results")
        visit = booked(store, "salon", name="Joan", date="2030-03-09")
        assert (found(store, "dana"), on(store, "salon", "2030-03-09")) == ([], [visit])
