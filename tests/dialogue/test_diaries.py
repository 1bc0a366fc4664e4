"""Calls to a diary, in acts. It is Monday 2030-03-04, at eight."""

from datetime import datetime

import pytest

from offhook.dialogue.state import Unavailable
from offhook.dialogue.tasks.holds import busy_with
from offhook.dialogue.tasks.stored import Stored
from offhook.turn import Answer, Booking, Busy
from offhook_server.hooks.contract import query_request
from offhook_server.store.origin import Origin
from tests.support.acted import NOW, ActedCall
from tests.support.diaries import ALL_NIGHT, SERVICES, setting, shop

TUESDAY = "(day=2030-03-05)"
EARLIEST = "wish(day=~any) wish(time=~earliest)"


def booking(service, stylist, time, day="2030-03-05"):
    slots = {"service": service, "stylist": stylist, "day": day, "time": time}
    return Booking("11112222", slots, task="book")


def calling(domain, *bookings, now=NOW):
    holds = [Stored(domain).hold(each) for each in bookings]
    return ActedCall(
        domain, lambda query: Answer(bookings=bookings, busy=busy_with(holds, query.replaces)), now
    )


def booked(call, *names):
    return tuple(call.read_back.slots[name] for name in names)


def test_a_long_service_and_its_buffer_keep_a_short_one_out(tmp_path):
    call = calling(shop(tmp_path), booking("color", "Bo", "10:00"))
    call.say(f"(service=trim) (stylist=Bo) {TUESDAY} (time=10:30)")
    assert call.values("offer") == ["12:15", "12:30"]


def test_a_buffer_may_run_into_a_break_but_not_into_a_booking(tmp_path):
    request = f"(service=color) (stylist=Ada) {TUESDAY} (time=11:00)"
    assert booked(calling(shop(tmp_path)).say(request), "time", "end") == ("11:00", "13:00")
    call = calling(shop(tmp_path), booking("trim", "Bo", "13:00")).say(request.replace("Ada", "Bo"))
    assert call.values("offer") == ["10:30", "10:45"]


def test_anyone_is_whoever_is_free_and_has_least_on(tmp_path):
    request = f"(service=trim) {TUESDAY} (time=11:00)"
    assert booked(calling(shop(tmp_path)).say(request), "stylist") == ("Ada",)
    call = calling(shop(tmp_path), booking("trim", "Ada", "15:00")).say(request)
    assert booked(call, "stylist", "time") == ("Bo", "11:00")


def test_the_one_who_was_assigned_is_not_kept_for_another_day(tmp_path):
    call = calling(shop(tmp_path)).say(f"(service=trim) {TUESDAY} (time=11:00)")
    call.say("negate (day=2030-03-09)")
    assert booked(call, "stylist", "day") == ("Bo", "2030-03-09")


@pytest.mark.parametrize("objection", ["deny(stylist=Ada)", "deny(stylist=that)"])
def test_the_one_who_was_assigned_can_be_turned_down(tmp_path, objection):
    call = calling(shop(tmp_path)).say(f"(service=trim) {TUESDAY} (time=11:00)").say(objection)
    assert booked(call, "stylist", "time") == ("Bo", "11:00")


def test_the_earliest_with_anyone_but_one_is_on_a_later_day(tmp_path):
    call = calling(shop(tmp_path)).say(f"(service=trim) wish(stylist=~not Ada) {EARLIEST}")
    assert "10:00 AM with Bo, on Tuesday, March 5" in call.text
    assert booked(call.say("affirm"), "stylist", "day", "time") == ("Bo", "2030-03-05", "10:00")


def test_the_earliest_may_be_months_away(tmp_path):
    domain = shop(tmp_path, staff="stylist,hours,off\nAda,9-5,2030-03-01 to 2030-08-31\n")
    assert "September 1" in calling(domain).say(f"(service=trim) {EARLIEST}").text


def test_an_offer_is_picked_by_whose_it_is(tmp_path):
    domain = shop(tmp_path, staff="stylist,hours\nAda,9-10\nBo,15:00-15:30\n")
    call = calling(domain).say(f"(service=trim) {TUESDAY} wish(time=~any)")
    assert "9:00 AM, 9:30 AM with Ada, or 3:00 PM with Bo" in call.text
    assert booked(call.say("(stylist=Bo)"), "stylist", "time") == ("Bo", "15:00")


def test_notice_and_the_furthest_day_hold(tmp_path):
    domain = shop(tmp_path, setting("notice: 3 hours, ahead: 2 weeks"))
    assert calling(domain).say(f"(service=trim) {EARLIEST}").values("offer") == ["11:00"]
    call = calling(domain).say("(service=trim) (stylist=Ada) (day=2030-03-19)")
    assert "as far ahead as Monday, March 18" in call.text
    assert call.asked == "day"


def test_it_says_why_somebody_cannot_be_had(tmp_path):
    domain = shop(tmp_path)
    assert "Bo doesn't do that" in calling(domain).say("(service=updo) (stylist=Bo)").text
    assert "Ada isn't available" in calling(domain).say("(stylist=Ada) (day=2030-03-09)").text
    full = [booking("color", "Ada", time) for time in ("09:00", "11:00", "13:30", "15:00")]
    call = calling(domain, *full).say(f"(service=trim) (stylist=Ada) {TUESDAY}")
    assert "Ada has nothing free on Tuesday" in call.text
    assert "On Wednesday" in call.text


def test_several_services_are_one_visit(tmp_path):
    call = calling(shop(tmp_path)).say(f"(service=color) (service=trim) {TUESDAY} (time=10:00)")
    assert booked(call, "service", "end", "price") == ("trim, color", "12:30", "100")
    assert "is from $100, and takes 2 hours 30 minutes" in call.say("request(price)").text
    call.say("deny(service=color) (service=wash, cut and dry)")
    assert booked(call, "service", "end") == ("trim, wash, cut and dry", "11:30")
    call.say("(service=updo) shift(service=also updo)")
    assert booked(call, "stylist", "end") == ("Ada", "12:30")
    assert "price" not in call.read_back.slots


def test_services_that_nobody_does_together_are_booked_one_by_one(tmp_path):
    domain = shop(tmp_path, staff="stylist,hours,services\nAda,9-5,trim\nBo,9-5,not trim\n")
    call = calling(domain).say(f"(service=color) (service=trim) {TUESDAY} (time=10:00)")
    assert ("not_together" in call.kinds, booked(call, "service")) == (True, ("trim",))
    call.say("affirm").settle().say("affirm")
    assert booked(call, "service", "stylist", "time") == ("color", "Bo", "10:30")


def test_a_service_that_cannot_be_added_to_a_booking_does_not_replace_it(tmp_path):
    domain = shop(tmp_path, staff="stylist,hours,services\nAda,9-5,trim\nBo,9-5,not trim\n")
    call = calling(domain, booking("color", "Bo", "10:00")).say("(reference=11112222)", "change")
    call.say("(service=trim) shift(service=also trim)").say("affirm")
    assert (booked(call, "service", "stylist"), call.read_back.replaces) == (("trim", "Ada"), None)


def test_a_booking_that_is_moved_does_not_block_itself(tmp_path):
    call = calling(shop(tmp_path), booking("color", "Bo", "10:00"))
    call.say("(reference=11112222)", "change").say("(time=10:30)")
    assert booked(call, "stylist", "time") == ("Bo", "10:30")
    assert call.read_back.replaces == "11112222"


def test_a_service_can_be_added_before_the_booking_is_found(tmp_path):
    call = calling(shop(tmp_path), booking("color", "Bo", "10:00"))
    call.say("(service=trim) shift(service=also trim)", "change").say("(reference=11112222)")
    assert booked(call, "service", "end") == ("trim, color", "12:30")


def test_a_party_gets_the_smallest_table_that_seats_it(tmp_path):
    domain = shop(
        tmp_path,
        ("  service: {table: services.csv, many: true}", "  guests: {type: number}"),
        ('  stylist: {table: staff.csv, say: "with {value}"}\n', ""),
        ("[service, stylist, ", "[guests, "),
        ("services: services.csv, ", "lasts: 90 mins, party: guests, "),
        ("who: stylist", "who: table"),
        staff="table,seats,hours\nBay,6,18:00-23:00\nNook,2,18:00-23:00\nWindow,4,18:00-23:00\n",
    )
    call = calling(domain).say(f"(guests=3) {TUESDAY} (time=19:00)")
    assert booked(call, "table", "end") == ("Window", "20:30")
    assert "no_table" in calling(domain).say("(guests=7)").kinds


@pytest.mark.parametrize(
    ("day", "end"), [("2030-03-10", "04:00"), ("2030-11-03", "02:00"), ("2030-03-12", "03:00")]
)
def test_a_visit_lasts_as_long_when_the_clocks_change(tmp_path, day, end):
    call = calling(shop(tmp_path, staff=ALL_NIGHT), now=datetime(2030, 3, 9, 12))
    assert booked(call.say(f"(service=color) (day={day}) (time=01:00)"), "end") == (end,)


def test_a_night_shift_takes_a_visit_through_midnight(tmp_path):
    call = calling(shop(tmp_path, staff=ALL_NIGHT), booking("color", "Bo", "23:00"))
    call.say("(service=trim) (stylist=Bo) (day=2030-03-06) wish(time=~earliest)")
    assert call.values("offer") == ["01:15"]


def test_nothing_is_guessed_of_somebody_whose_calendar_is_unknown(tmp_path):
    unknown = Answer(busy=Busy(unknown=frozenset({"Ada"})))
    request = f"(service=trim) {TUESDAY} (time=11:00)"
    assert booked(ActedCall(shop(tmp_path), lambda _: unknown).say(request), "stylist") == ("Bo",)
    with pytest.raises(Unavailable):
        ActedCall(shop(tmp_path), lambda _: unknown).say(f"{request} (stylist=Ada)")


def test_a_lookup_hook_is_told_which_booking_is_being_moved(tmp_path):
    own = "search: {nearest: time, option: '{time}'}\n    hooks: {lookup: 'http://127.0.0.1/free'}"
    diary = "diary: {services: services.csv, staff: staff.csv, who: stylist}"
    domain = shop(tmp_path, (diary, own), (", and takes {duration}", ""), ("is {price}", "is $9"))
    old, rows = booking("trim", "Bo", "10:00"), ({"time": "10:30"},)
    call = ActedCall(domain, lambda query: Answer(bookings=(old,), rows=rows))
    call.say("(reference=11112222)", "change").say("(time=10:30)")
    asked = [query_request(q, Origin("", "shop", None)) for q in call.queries if q.kind == "lookup"]
    assert {request["reference"] for request in asked} == {"11112222"}
    assert booked(call, "time") == ("10:30",)


@pytest.mark.parametrize(
    ("cell", "told"), [("FREE", "is free"), ("POA", "no set price for a trim")]
)
def test_a_price_without_a_figure_is_told_in_words(tmp_path, cell, told):
    domain = shop(tmp_path, services=SERVICES.replace("$20", cell))
    assert told in calling(domain).say("(service=trim) request(price)").text


def test_a_change_tells_no_reference_that_the_caller_was_never_given(tmp_path):
    domain = shop(tmp_path, ("who: stylist}", "who: stylist}\n    done: You're booked."))
    call = calling(domain, booking("color", "Bo", "10:00"))
    call.say("(reference=11112222)", "change").say("(time=10:30)").say("affirm").settle()
    assert "That's changed." in call.text
    assert "reference" not in call.text
