"""Days are the line's own."""

from datetime import UTC, date, datetime

import pytest

from offhook_server.store import tables
from offhook_server.store.bookings import book
from tests.support.barbers import barbers, visit
from tests.support.bookings import booked, bundled, cancelled
from tests.support.desk import owner_of
from tests.support.diaries import ALL_NIGHT, shop


@pytest.fixture(autouse=True)
def late_on_monday_in_new_york(monkeypatch):
    monkeypatch.setattr(tables, "now", lambda: datetime(2030, 3, 5, 3, 30, tzinfo=UTC))


def spans(found):
    return [(v["day"], v["start"], v["end"], v["held_until"]) for v in found["visits"]]


def test_today_and_its_hours_are_by_the_lines_clock(tmp_path, records):
    found = owner_of(shop(tmp_path), records).api.get("/v1/day?domain=shop").json()
    assert found["now"] == "2030-03-04T22:30" and found["days"][0]["day"] == "2030-03-04"
    hours = {column["name"]: column["hours"] for column in found["days"][0]["columns"]}
    assert hours == {"Ada": [[540, 780], [810, 1020]], "Bo": []}


def test_a_visit_is_on_the_day_that_it_was_moved_to_and_on_no_other(tmp_path, store):
    owner = owner_of(shop(tmp_path), store)
    wish = {"service": "color", "stylist": "Ada", "day": "2030-03-05", "time": "09:00"}
    moved, _ = owner.booked(wish), owner.booked(wish | {"stylist": "Bo", "time": "15:00"})
    owner.change(moved, {"day": "2030-03-07"})
    assert spans(owner.days(date(2030, 3, 5))) == [("2030-03-05", 900, 1020, 1035)]
    assert spans(owner.days(date(2030, 3, 4), days=7, whose="Ada")) == [
        ("2030-03-07", 540, 660, 675)
    ]
    page = owner.days(date(2030, 3, 4), days=7, skip=1, limit=1, domain="")
    assert (page["count"], [each["reference"] for each in page["visits"]]) == (2, [moved])


def test_a_visit_runs_through_midnight_and_a_change_of_the_clocks(tmp_path, records):
    owner = owner_of(shop(tmp_path, staff=ALL_NIGHT), records)
    wish = {"service": "color", "stylist": "Ada"}
    owner.booked(wish | {"day": "2030-03-09", "time": "23:00"})
    owner.booked(wish | {"day": "2030-03-10", "time": "01:30"})
    night = [("2030-03-10", 0, 60, 75), ("2030-03-10", 90, 270, 285)]
    assert spans(owner.days(date(2030, 3, 10))) == night
    assert spans(owner.days(date(2030, 3, 9))) == [("2030-03-09", 1380, 1440, 1440)]


def test_bookings_that_are_alike_keep_their_own_guests_and_notes(tmp_path, records):
    owner, day = owner_of(barbers(tmp_path), records), "2030-03-06"
    owner.booked(visit(date=day))
    owner.booked(visit(date=day, time="11:00", name="Bo Ray", phone="4125550199"))
    owner.booked(visit(date=day, time="12:00", barber="Sam", note="Nut allergy"))
    shown = [
        (v["guest"], v["phone"], v["summary"], v["allergy"]) for v in owner.days(day)["visits"]
    ]
    assert shown == [
        ("Ann Lee", "412-555-0147", "Trim with Jo", False),
        ("Bo Ray", "412-555-0199", "Trim with Jo", False),
        ("Ann Lee", "412-555-0147", "Trim with Sam", True),
    ]


def test_takings_are_by_currency_and_of_all_orders_that_went_through(records):
    owner = owner_of(bundled("takeaway"), records)
    booked(records, "takeaway", of=booked(records, "takeaway"), total="20.25")
    booked(records, "takeaway", total="9.75")
    booked(records, "takeaway", total="7.50", currency="EUR")
    booked(records, "takeaway", to_send=True)
    cancelled(records, "takeaway", booked(records, "takeaway"))
    assert owner.days("2030-03-05", limit=1)["takings"] == ["€7.50", "£30.00"]
    assert owner.days("2030-03-06")["takings"] == []


def test_an_order_for_after_midnight_is_due_after_one_for_before(records, monkeypatch):
    monkeypatch.setattr(tables, "now", lambda: datetime(2030, 3, 8, 23, 20, tzinfo=UTC))
    owner = owner_of(bundled("takeaway"), records)
    booked(records, "takeaway", day="2030-03-09", time="12:30")
    booked(records, "takeaway", time="00:10")
    booked(records, "takeaway", time="23:45")
    due = [order["due"][:16] for order in owner.api.get("/v1/orders").json()["items"]]
    assert due == ["2030-03-08T23:45", "2030-03-09T00:10", "2030-03-09T12:30"]


def test_orders_to_do_are_in_turn_over_all_their_pages(store, monkeypatch):
    def to_do():
        found, query = [], {"limit": 2}
        while query.get("cursor", True):
            page = owner.api.get("/v1/orders", params=query).json()
            found, query["cursor"] = found + page["items"], page["next"]
        return [order["reference"] for order in found]

    monkeypatch.setattr(tables, "now", lambda: datetime(2030, 3, 8, 17, tzinfo=UTC))
    owner = owner_of(bundled("takeaway"), store)
    times = "18:00", "21:00", "19:00", "20:00", "19:00"
    six, nine, seven, eight, also_seven = (booked(store, "takeaway", time=at) for at in times)
    assert to_do() == [six, seven, also_seven, eight, nine]
    booked(store, "takeaway", of=nine, time="18:30")
    booked(store, "takeaway", of=seven, time="19:00", note="no nuts")
    store.inbox.tick("results", done := store.book.entry(six).present.id, True)
    cancelled(store, "takeaway", eight)
    assert to_do() == [nine, seven, also_seven]
    store.inbox.tick("results", done, False)
    monkeypatch.setattr(book, "_MOST_NAMED", 0)
    assert to_do() == [six, nine, seven, also_seven]


def test_bookings_that_share_a_time_keep_their_own_places_and_guests(records):
    owner = owner_of(bundled("restaurants"), records)
    wanted = [("Brick Oven", "Ann", 19), ("Brick Oven", "Bo", 19), ("Copper Pot", "Cy", 19)]
    wanted += [("Brick Oven", "Di", 20)]
    for place, name, hour in wanted:
        booked(records, "restaurants", restaurant=place, name=name, time=f"{hour}:00")
    visits = owner.days("2030-03-08")["visits"]
    assert [(each["whose"], each["guest"], each["start"] / 60) for each in visits] == wanted


def test_a_diary_can_do_without_the_numbers_of_guests_who_have_names(tmp_path, records):
    owner, day = owner_of(barbers(tmp_path), records), "2030-03-06"
    owner.booked(visit(date=day))
    (shown,) = owner.days(day, phones=False)["visits"]
    assert (shown["guest"], shown["phone"]) == ("Ann Lee", None)
