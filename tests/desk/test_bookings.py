"""The owner books, moves and cancels, beside callers on another server."""

import asyncio
import base64
import json
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest
from icalendar import Calendar

from offhook.domain.loading import load_domain
from offhook_server.calendars.feed import feed
from offhook_server.store import tables
from tests.support.acted_line import call, calling, switchboard
from tests.support.barbers import DAY, asking, barbers, stand_in, visit
from tests.support.desk import declined, key, owner_of
from tests.support.diaries import setting, shop
from tests.support.domains import flights
from tests.support.needs import ROOT
from tests.support.post import PROOF, Shop

pytestmark = pytest.mark.slow

MONDAY = DAY + timedelta(7 - DAY.weekday())


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("OFFHOOK_WEBHOOK_SECRET", base64.b64encode(b"only for tests" * 3).decode())
    with stand_in() as served:
        yield served


def test_a_caller_at_the_read_back_is_told_that_the_owner_took_the_time(tmp_path, store):
    domain = barbers(tmp_path)
    owner = owner_of(domain, store)

    async def race():
        async with calling(switchboard(domain, store)) as line:
            assert "Ann Lee" in await line.say(asking())
            owner.booked(visit(name="Zoë O'Hara", phone="(412) 555-0199"))
            return await line.say("affirm"), line.results

    said, results = asyncio.run(race())
    assert "just taken" in said and not results
    (row,) = store.results()
    assert row["call_id"].startswith("owner-") and row["caller"] is None
    assert row["slots"] == visit(name="Zoë O'Hara", phone="4125550199", end="10:30", duration="30")


def test_the_owner_cannot_take_what_a_caller_has_nor_its_buffer(tmp_path, records):
    owner = owner_of(domain := barbers(tmp_path), records)
    call(switchboard(domain, records), asking(service="color"), "affirm")
    for time in ("10:00", "11:45", "12:00", "09:45", "18:00", "13:07"):
        assert "not free" in declined(owner.book(visit(time=time))), time
    free = owner.times({"service": "trim", "barber": "Jo", "date": str(DAY)})
    assert [time for time in free if "09:15" <= time <= "12:30"] == [
        "09:15",
        "09:30",
        "12:15",
        "12:30",
    ]
    assert owner.times({"service": "trim", "date": str(DAY)})["10:00"] == "Sam"
    assert len(list(records.results())) == 1


def test_of_many_at_once_one_is_stored_for_a_key_and_one_for_a_time(tmp_path, store):
    owner, same = owner_of(barbers(tmp_path), store), key()
    anyone = visit(barber="")
    with ThreadPoolExecutor(4) as pool:
        clicks = list(pool.map(lambda _: owner.book(anyone, key=same), range(4)))
        rivals = list(pool.map(lambda _: owner.book(visit(time="15:00")).status_code, range(4)))
    clicks.append(owner.book(anyone, key=same))
    assert len({answer.json()["reference"] for answer in clicks}) == 1
    assert sorted(rivals) == [200, 409, 409, 409]
    assert len(list(store.results())) == 2


def test_a_move_and_a_cancellation_can_be_sent_twice(tmp_path, store):
    owner = owner_of(domain := barbers(tmp_path), store)
    reference = owner.booked(visit(member="123456", note="Running late"))
    assert "member" not in owner.send("GET", f"bookings/{reference}").json()["values"]
    assert "10:15" in owner.times({}, moving=reference)
    assert "already stands" in declined(owner.change(reference, {"time": "10:00"}))
    move = {"version": owner.version(reference), "key": key()}
    assert [owner.change(reference, {"time": "10:15"}, **move).status_code for _ in "12"] == [
        200
    ] * 2
    (event,) = Calendar.from_ical(feed(store.feeds, "barbers", domain, "Jo")).events
    assert event["SEQUENCE"] == 1
    end = {"version": owner.version(reference), "key": key()}
    assert [owner.cancel(reference, **end).status_code for _ in "12"] == [200] * 2
    rows = list(store.results())
    assert [row["action"] for row in rows] == ["new", "changed", "cancelled"]
    kept = {"time": "10:15", "end": "10:45", "member": "123456", "note": "Running late"}
    assert rows[2]["slots"].items() >= kept.items()
    assert call(switchboard(domain, store), asking(time="10:15"), "affirm")[1]


def test_neither_side_overwrites_what_the_other_changed_meanwhile(tmp_path, store):
    owner, board = owner_of(domain := barbers(tmp_path), store), switchboard(domain, store)
    seen = owner.version(reference := owner.booked(visit()))
    assert call(board, f"move: {PROOF}", "(time=15:00)", "affirm")[1]
    assert "changed meanwhile" in declined(owner.change(reference, {"time": "11:00"}, seen))
    assert "changed meanwhile" in declined(owner.cancel(reference, seen))

    async def race():
        async with calling(board) as line:
            await line.say(f"move: {PROOF}", "(time=16:00)")
            assert owner.change(reference, {"time": "12:00"}).is_success
            return await line.say("affirm")

    assert "haven't touched it" in asyncio.run(race())
    seen = owner.version(reference)
    call(board, f"cancel: {PROOF}", "affirm")
    assert "cancelled meanwhile" in declined(owner.change(reference, {"time": "11:00"}, seen))
    assert [row["slots"]["time"] for row in store.results()] == ["10:00", "15:00", "12:00", "12:00"]


def test_a_webhook_hears_of_each_and_may_refuse_or_fail(tmp_path, store, site):
    url = f"http://{site.host}"
    hooks = f"    hooks: {{check: '{url}/check', commit: '{url}/commit', timeout_s: 60}}\n"
    owner = owner_of(barbers(tmp_path, more=hooks), store)
    site.body = b'{"ok": true}'
    reference = owner.booked(visit())
    owner.change(reference, {"barber": "Sam"})
    owner.cancel(reference)
    sent = [json.loads(body) for _, body in site.requests]
    assert [(each["hook"], each["action"], each["slots"]["barber"]) for each in sent] == [
        ("check", "new", "Jo"),
        ("commit", "new", "Jo"),
        ("check", "changed", "Sam"),
        ("commit", "changed", "Sam"),
        ("commit", "cancelled", "Sam"),
    ]
    assert sent[-1]["reference"] == reference
    reference = owner.booked(visit())
    site.body = b'{"ok": false, "message": "Jo is away."}'
    assert declined(owner.book(visit(time="12:00"))) == "your own system said no: Jo is away."
    assert "Jo is away" in declined(owner.cancel(reference))
    site.status = 500
    assert "did not answer" in declined(owner.book(visit(time="12:00")))
    assert owner.cancel(reference).json()["unknown"]
    assert "yet to answer" in declined(owner.send("GET", f"bookings/{reference}"))


def test_the_guest_gets_the_same_texts(tmp_path, records, site, monkeypatch):
    monkeypatch.setenv("TEXTS", f"json://{site.host}/hidden?:to={{to}}")
    line = Shop(tmp_path, records, site, "text: $TEXTS\n")
    owner = owner_of(line.domain, records, line.board)
    reference = owner.booked(visit())
    ((to, text),) = line.deliver()
    assert to == "+14125550147" and "10:00 AM is confirmed" in text
    owner.cancel(reference)
    assert "cancelled" in line.deliver()[0][1] and "reminder dropped" in line.listed()


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"name": ""}, "the name is needed"),
        ({"phone": "12"}, "no phone"),
        ({"name": "<b>1</b>"}, "no name"),
        ({"date": "2020-01-01"}, "has passed"),
        ({"date": "2099-01-01"}, "further ahead"),
        ({"date": "2031-02-30"}, "no date"),
        ({"barber": "Max"}, "no Max"),
        ({"service": "shave"}, "no service"),
        ({"price": "0"}, "no `price`"),
    ],
)
def test_what_is_wrong_is_named(tmp_path, records, changes, words):
    assert words in declined(owner_of(barbers(tmp_path), records).book(visit(**changes)))
    assert not list(records.results())


def test_the_rota_holds_for_the_owner_but_not_the_notice(tmp_path, records, monkeypatch):
    owner = owner_of(shop(tmp_path, setting("notice: 2 days")), records)
    morning = datetime.fromisoformat(f"{MONDAY} 10:00").replace(tzinfo=UTC)
    monkeypatch.setattr(tables, "now", lambda: morning)
    wish = {"service": "color, trim", "stylist": "Ada", "day": str(MONDAY), "time": "09:00"}
    assert "Bo is not in" in declined(owner.book(wish | {"stylist": "Bo"}))
    assert "does not take" in declined(owner.book(wish | {"stylist": "Bo", "service": "updo"}))
    assert "not free" in declined(owner.book(wish | {"time": "12:00"}))
    owner.booked(wish | {"note": "card 4111 1111 1111 1111"})
    (row,) = records.results()
    assert (row["slots"]["service"], row["slots"]["end"]) == ("trim, color", "11:30")
    assert "4111" not in row["slots"]["note"]


def test_the_owner_picks_a_doctor_where_callers_cannot(records):
    owner = owner_of(domain := load_domain(ROOT / "models/clinic"), records)
    diary = domain.diaries["book"]
    day = next(d for n in range(3) if domain.hours.on(d := MONDAY + timedelta(7 * n)))
    wish = {"department": "general practice", "date": str(day)}
    own = {name: owner.times(wish | {"doctor": name}) for name in diary.staff}
    assert all({*times.values()} <= {name} for name, times in own.items())
    doctor, time = next((name, min(times)) for name, times in own.items() if times)
    wish |= {"time": time, "born": "1980-03-04", "phone": "4125550147"}
    idle = next(name for name, times in own.items() if not times)
    declined(owner.book(wish | {"doctor": idle}))
    owner.booked(wish | {"doctor": doctor})
    assert [row["slots"]["doctor"] for row in records.results()] == [doctor]


def test_seats_are_counted_as_for_a_caller(records):
    owner = owner_of(domain := load_domain(ROOT / "models/restaurants"), records)
    day = next(d for n in range(2) if domain.hours.on(d := DAY + timedelta(n)))
    table = {"restaurant": "Olive Branch", "date": str(day), "guests": "10", "name": "Lee"}
    for _ in range(4):
        owner.booked(table | {"time": "19:00"})
    assert "not free" in declined(owner.book(table | {"time": "20:45"}))
    assert "closed" in declined(owner.book(table | {"time": "09:00"}))
    assert [t for t in owner.times(table) if "17:00" <= t <= "21:00"] == ["17:00", "21:00"]


def test_a_flight_is_booked_only_at_its_own_time_and_listed_on_both_its_days(records):
    owner = owner_of(flights(), records)
    trip = {"origin": "Boston", "destination": "Denver", "date": str(DAY), "passengers": "2"}
    assert "10:00" in owner.times(trip)
    assert "not free" in declined(owner.book(trip | {"time": "10:05"}))
    home = {"origin": "Denver", "destination": "Boston", "date": str(DAY + timedelta(2))}
    back = max(owner.times(trip | home))
    owner.booked(trip | {"time": "10:00", "return_date": home["date"], "return_time": back})
    listed = [(v["day"], v["start"]) for v in owner.days(DAY, days=7)["visits"]]
    assert listed == [(str(DAY), 600), (home["date"], 60 * int(back[:2]) + int(back[3:]))]
