"""Time that is blocked out and dishes that are sold out, as callers on another server meet them."""

import asyncio
from contextlib import closing
from datetime import timedelta

import pytest

from offhook.domain.loading import load_domain
from offhook_server.calls.backend import Clerk
from offhook_server.store.copying import back_up
from offhook_server.store.housekeeping import tidy
from offhook_server.store.records import Records
from tests.support import menus
from tests.support.acted_line import call, calling, switchboard
from tests.support.barbers import DAY, asking, barbers, visit
from tests.support.desk import declined, key, owner_of
from tests.support.domains import flights, written
from tests.support.needs import ROOT


def at(time, days=0):
    return f"{DAY + timedelta(days)}T{time}"


@pytest.fixture
def takeaway(tmp_path):
    text = menus.DOMAIN.replace("hours: {daily: 12:00-01:00}\n", "")
    text = text.replace("[method, postcode, time]", "[method, postcode]")
    text = text.replace("    ready: {time: time, minutes: 20}\n", "").replace(
        "      minutes: 45\n", ""
    )
    return load_domain(
        written(tmp_path / "takeaway", text.replace("  time: {type: time}\n", ""), menu=menus.MENU)
    )


ORDER = "order: (dish=Chow Mein)#1 (dish=Chips)#2", "negate", "(method=collection)"


def test_a_block_holds_for_the_next_call_and_after_a_restart(tmp_path, store, database_url):
    owner = owner_of(domain := barbers(tmp_path), store)
    with closing(Records(database_url)) as other:
        board = switchboard(domain, other)
        assert "Ann Lee" in call(board, asking())[0]
        block = owner.block(at("09:00"), at("12:00"), "Jo")
        assert "don't have 10:00 AM free" in call(board, asking())[0]
    with closing(Records(database_url)) as again:
        board = switchboard(domain, again)
        assert "don't have 10:00 AM free" in call(board, asking())[0]
        assert call(board, asking(barber="Sam"), "affirm")[1]
        assert "not free" in declined(owner.book(visit()))
        owner.send("DELETE", f"blocks/{block}")
        assert call(board, asking(name="Bo Lee"), "affirm")[1]


def test_a_block_made_during_the_read_back_stops_the_booking(tmp_path, store):
    owner = owner_of(domain := barbers(tmp_path), store)

    async def race():
        async with calling(switchboard(domain, store)) as line:
            await line.say(asking())
            owner.block(at("00:00", -1), at("00:00", 2))
            return await line.say("affirm")

    said = asyncio.run(race())
    assert "just taken" in said and f"{DAY + timedelta(2):%A}" in said
    assert not list(store.results())


def test_a_block_names_what_it_overlaps_and_leaves_it_standing(tmp_path, store):
    owner = owner_of(barbers(tmp_path), store)
    early, late = owner.booked(visit(service="color")), owner.booked(visit(time="13:00"))
    sams = owner.booked(visit(barber="Sam", time="12:30"))
    owner.cancel(owner.booked(visit(time="14:00")))

    def under(**block):
        return [
            each["reference"] for each in owner.send("POST", "overlaps", block).json()["visits"]
        ]

    assert under(starts=at("12:00"), ends=at("15:00"), whose="Jo") == [late]
    assert under(starts=at("00:00", -3), ends=at("12:45")) == [early, sams]
    owner.block(at("12:00"), at("09:00", 1), "Jo", "Dentist")
    week = owner.days(DAY, days=3)
    assert week["count"] == 3
    blocks = [[(b["start"], b["end"], b["note"]) for b in day["blocks"]] for day in week["days"]]
    assert blocks == [[(720, 1440, "Dentist")], [(0, 540, "Dentist")], []]
    assert owner.change(late, {"barber": "Sam"}).is_success


def test_a_block_of_one_restaurant_leaves_the_others(records):
    owner = owner_of(domain := load_domain(ROOT / "models/restaurants"), records)
    days = next(n for n in range(2) if domain.hours.on(DAY + timedelta(n)))
    owner.block(at("18:00", days), at("23:00", days), "Olive Branch")
    table = f"(date={DAY + timedelta(days)}) (time=19:00) (guests=2) (name=Lee)"
    board = switchboard(domain, records)
    assert "fully booked" in call(board, f"book: (restaurant=Olive Branch) {table}")[0]
    assert call(board, f"book: (restaurant=Little Venice) {table}", "affirm")[1]


def test_a_block_that_makes_no_sense_is_refused(tmp_path, records):
    owner = owner_of(barbers(tmp_path), records)
    for starts, ends, whose, words in (
        (at("12:00"), at("12:00"), None, "must end after"),
        (at("12:00"), at("25:00"), None, "no such day or time"),
        (at("12:00"), at("13:00"), "Max", "no Max"),
        (at("12:00", -30), at("13:00", -30), None, "has passed"),
        (at("12:00"), at("13:00", 400), None, "at most a year"),
    ):
        body = {"starts": starts, "ends": ends, "whose": whose}
        assert words in declined(owner.send("PUT", f"blocks/{key()}", body))
    body = {"starts": at("12:00"), "ends": at("13:00")}
    assert "books no time" in declined(
        owner_of(flights(), records).send("PUT", f"blocks/{key()}", body)
    )


def test_a_blocks_note_is_backed_up_erased_and_expires(tmp_path, store, database_url, later):
    owner = owner_of(domain := barbers(tmp_path), store)
    owner.block(at("09:00"), at("12:00"), note="Ring Ann on 412 555 0147")
    back_up(database_url, tmp_path / "copy.db")
    with closing(Records(f"sqlite:///{tmp_path}/copy.db")) as copy:
        assert "Ann" in owner_of(domain, copy).days(DAY)["days"][0]["blocks"][0]["note"]
    store.erasure.by_phone("4125550147")
    later(days=20)
    tidy(store, 30)
    assert [block["note"] for block in owner.days(DAY)["days"][0]["blocks"]] == [""]
    later(days=22)
    tidy(store, 30)
    assert not owner.days(DAY)["days"][0]["blocks"]


def test_a_dish_is_sold_out_for_the_next_call_and_can_come_back(takeaway, store, database_url):
    owner = owner_of(takeaway, store)
    owner.mark("dish", "Chow Mein")
    with closing(Records(database_url)) as other:
        board = switchboard(takeaway, other)
        assert "out of Chow Mein" in call(board, ORDER[0])[0]
        owner.mark("dish", "Chow Mein", False)
        assert len(call(board, *ORDER, "affirm")[1][0]["items"]) == 2


@pytest.mark.parametrize("moment", ["before the yes", "after the yes"])
def test_what_sells_out_at_the_read_back_is_not_sold(takeaway, store, monkeypatch, moment):
    owner, commit = owner_of(takeaway, store), Clerk.commit

    async def overtaken(*arguments):
        owner.mark("dish", "Chow Mein")
        return await commit(*arguments)

    async def race():
        async with calling(switchboard(takeaway, store)) as line:
            assert "Chow Mein" in await line.say(*ORDER)
            if moment == "before the yes":
                owner.mark("dish", "Chow Mein")
            else:
                monkeypatch.setattr(Clerk, "commit", overtaken)
            said = await line.say("affirm")
            assert "out of Chow Mein" in said and said.count("Chow Mein") == 1 and "Chips" in said
            assert not list(store.results())
            await line.say("affirm")

    asyncio.run(race())
    assert [[item["dish"] for item in row["items"]] for row in store.results()] == [["Chips"]]


def test_an_option_or_a_deals_part_can_run_out(takeaway, records):
    owner, board = owner_of(takeaway, records), switchboard(takeaway, records)
    owner.mark("side", "noodles")
    owner.mark("dish", "Spring Roll (V)")
    assert "out of noodles" in call(board, "order: (dish=Roast Duck)#1 (side=noodles)#1")[0]
    assert "out of Lunch Box" in call(board, "order: (dish=Lunch Box)#1")[0]
    menu = {each["value"]: each for each in owner.send("GET", "menu").json()}
    assert [name for name, each in menu.items() if each["sold_out"]] == [
        "Spring Roll (V)",
        "noodles",
    ]
    assert [name for name, each in menu.items() if each["off"]] == ["Lunch Box"]
    assert menu["Chips"]["group"] == "Sides" and "regular" not in menu
    mark = {"slot": "dish", "value": "Pizza", "sold_out": True}
    assert owner.send("PUT", "menu", mark).status_code == 404


def test_an_order_with_a_dish_that_has_since_run_out_can_be_cancelled(takeaway, records):
    owner = owner_of(takeaway, records)
    (order,) = call(switchboard(takeaway, records), *ORDER, "affirm")[1]
    owner.mark("dish", "Chips")
    assert "cannot be" in declined(owner.change(order["reference"], {"method": "delivery"}))
    assert owner.cancel(order["reference"]).is_success
