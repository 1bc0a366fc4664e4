"""What happens at the counter: walk-ins, blocks over bookings, and names that were misheard."""

from datetime import UTC, datetime, time
from zoneinfo import ZoneInfo

import pytest

from offhook.domain.loading import load_domain
from offhook_server.store import tables
from offhook_server.store.bookings.namesakes import alike
from offhook_server.store.origin import Origin
from tests.support.acted_line import call, switchboard
from tests.support.barbers import DAY, barbers, visit
from tests.support.bookings import booked
from tests.support.desk import declined, owner_of
from tests.support.needs import ROOT
from tests.support.stored import stored_call, turn

pytestmark = pytest.mark.slow


def set_clock(monkeypatch, hour, minute):
    now = datetime.combine(DAY, time(hour, minute), ZoneInfo("America/New_York"))
    monkeypatch.setattr(tables, "now", lambda: now.astimezone(UTC))


def read(owner, path):
    return owner.api.get(f"/v1/{path}").json()


def test_a_walk_in_has_the_present_slot_and_needs_no_number(tmp_path, records, monkeypatch):
    owner = owner_of(barbers(tmp_path), records)
    set_clock(monkeypatch, 9, 3)
    assert min(owner.times({"service": "trim", "barber": "Jo", "date": str(DAY)})) == "09:00"
    declined(owner.book(visit(time="08:45")))
    reference = owner.booked(visit(time="09:00", phone=""))
    assert read(owner, f"bookings/{reference}")["ticket"]["phone"] is None
    declined(owner.book(visit(time="09:00", name="Bo Ray")))
    assert owner.change(reference, {"time": "11:00"}).status_code == 200
    (form,) = owner.send("GET", "forms").json()
    assert "phone" not in [field["name"] for field in form["fields"] if field["required"]]


def test_a_booking_that_has_begun_can_have_its_details_put_right(tmp_path, records, monkeypatch):
    owner = owner_of(barbers(tmp_path), records)
    set_clock(monkeypatch, 9, 3)
    reference = owner.booked(visit(time="09:00"))
    set_clock(monkeypatch, 9, 50)
    assert owner.change(reference, {"name": "Bo Ray", "note": "by the window"}).status_code == 200
    values = owner.send("GET", f"bookings/{reference}").json()["values"]
    assert (values["name"], values["note"], values["time"]) == ("Bo Ray", "by the window", "09:00")
    declined(owner.change(reference, {"name": "Cy Ray", "time": "09:15"}))


def test_a_booking_without_a_number_is_not_proven_by_any_number(tmp_path, records):
    owner = owner_of(domain := barbers(tmp_path), records)
    reference = owner.booked(visit(phone=""))
    call(switchboard(domain, records), "cancel: (name=Ann Lee) (phone=4125550147)", "affirm")
    assert read(owner, f"bookings/{reference}")["stands"]


def test_no_free_time_comes_with_its_reason(records):
    owner = owner_of(load_domain(ROOT / "models/salon"), records)
    days = (DAY.fromordinal(DAY.toordinal() + n) for n in range(30))
    monday = next(d for d in days if d.weekday() == 0 and owner.days(d)["days"][0]["hours"])
    wanted = {"service": "perm", "stylist": "Nadia", "date": str(monday)}
    moving = owner.booked(wanted | {"time": "09:00", "name": "Ann Lee"})

    def why(**changes):
        body = {"task": "book", "values": wanted | changes, "moving": moving}
        return declined(owner.send("POST", "free-times", body))

    assert why(stylist="Marcus") == "Marcus does not take bookings for this service."
    assert why(stylist="Marcus", service="trim") == "Marcus is not in on that day."
    owner.block(f"{monday}T00:00", f"{monday}T23:59", "Yolanda")
    assert why(stylist="Yolanda").startswith("Yolanda ")


def test_a_booking_under_a_block_is_marked_until_that_is_mended(tmp_path, store, monkeypatch):
    owner = owner_of(barbers(tmp_path), store)
    ann, bo, cy = (owner.booked(visit(time=at)) for at in ("10:00", "11:00", "12:00"))
    owner.booked(visit(barber="Sam"))

    def marked():
        listed = [need["reference"] for need in read(owner, "clashes")]
        assert listed == [v["reference"] for v in owner.days(DAY)["visits"] if v["clashes"]]
        assert {*listed} == {
            b["reference"] for b in read(owner, "bookings")["items"] if b["warnings"]
        }
        assert read(owner, "alarm")["open"] == len(listed)
        return listed

    assert marked() == []
    block = owner.block(f"{DAY}T10:15", f"{DAY}T13:00", "Jo", "Dentist")
    assert marked() == [ann, bo, cy]
    first = read(owner, "clashes")[0]
    assert first["happened"][0] == "This time is blocked out for Jo (Dentist)."
    assert first["phones"][0]["dial"] == "4125550147"
    owner.change(ann, {"time": "15:00"})
    owner.cancel(bo)
    assert marked() == [cy]
    owner.send("DELETE", f"blocks/{block}")
    assert marked() == []
    owner.block(f"{DAY}T09:00", f"{DAY}T18:00", "Jo")
    assert marked() == [cy, ann]
    set_clock(monkeypatch, 14, 0)
    assert marked() == [ann]


def test_an_open_order_says_what_of_it_has_sold_out(records):
    owner = owner_of(load_domain(ROOT / "models/cafe"), records)
    reference = booked(records, "cafe")

    def warnings():
        return read(owner, f"bookings/{reference}")["warnings"]

    assert warnings() == []
    owner.mark("product", "latte")
    assert warnings() == ["Sold out since it was ordered: latte."]
    owner.mark("product", "latte", False)
    oat = next(each for each in owner.send("GET", "menu").json() if "oat" in each["value"])
    owner.mark(oat["slot"], oat["value"])
    assert "oat" in warnings()[0] and "latte" not in warnings()[0]
    order = read(owner, "orders")["items"][0]
    owner.api.put(f"/v1/inbox/results/{order['id']}", json={"done": True})
    assert warnings() == []


def test_names_that_sound_alike_are_shown_only_where_none_is_spelled_so(tmp_path, store):
    owner = owner_of(barbers(tmp_path), store)

    def found(text):
        page = owner.api.post("/v1/booking-searches", json={"text": text}).json()
        return [each["ticket"]["guest"] for each in page["items"]], page["by_sound"]

    assert found("cavanagh") == ([], False)
    owner.booked(visit(name="Siobhan Kavanagh"))
    owner.booked(visit(name="Kevin Lee", time="11:00"))
    assert found("cavanagh") == (["Siobhan Kavanagh"], True)
    assert found("kavanagh") == (["Siobhan Kavanagh"], False)
    assert found("whitlock") == ([], False)


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("Cavanaugh", "siobhankavanagh"),
        ("cavanagh", "unakavanaghray"),
        ("smyth", "johnsmith"),
        ("jon smyth", "johnsmith"),
        ("smyth, john", "johnsmith"),
        ("Katherine", "catherinelee"),
        ("Steven", "stephenray"),
        ("Filips", "annphillips"),
    ],
)
def test_a_first_or_last_name_is_found_by_its_sound(typed, stored):
    assert alike(typed, ["danawhitlock", stored, "tomokafor"]) == [stored]


@pytest.mark.parametrize("words", ["he has collapsed", ""])
def test_nobody_is_told_to_read_a_call_that_holds_no_words(tmp_path, records, words):
    owner = owner_of(barbers(tmp_path), records)
    call_id = stored_call(records, turn(words, masked=not words), domain="barbers")
    records.add_flag(Origin(call_id, "barbers", None), "emergency")
    (need,) = read(owner, "needs")["items"]
    assert need["has_words"] == ("See whether the call" in need["advice"]) == bool(words)
