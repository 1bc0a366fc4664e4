from datetime import datetime

import pytest

from offhook.acts import Reading
from offhook.domain.loading import load_domain
from offhook.turn import Answer, Claim
from tests.support.acted import ActedCall, acts
from tests.support.domains import flights, sample
from tests.support.needs import ROOT

ROUTE = "(origin=Boston) (destination=Denver) (date=2030-03-08) (passengers=2)"
TIMES = [
    row["time"]
    for row in flights().tables["timetable.csv"]
    if (row["origin"], row["destination"]) == ("Boston", "Denver")
]


@pytest.fixture
def hotels():
    return ActedCall(sample("hotels"))


@pytest.fixture
def budget(hotels):
    return hotels.say("(area=harbour) (grade=budget)")


def test_a_long_list_is_narrowed_by_the_most_telling_question(hotels):
    assert hotels.say("", intent="book").asked == "area"
    assert hotels.say("(area=harbour)").asked == "grade"
    assert hotels.say("(grade=dontcare)").values("offer") == ["Anchor", "Beacon", "Compass"]


def test_a_short_list_needs_no_narrowing(hotels):
    assert hotels.say("(area=old town)").values("offer") == ["Fathom", "Gable"]


@pytest.mark.parametrize(
    ("pick", "hotel"),
    [("choose(=3)", "Compass"), ("choose(=cheaper)", "Beacon"), ("(hotel=Anchor)", "Anchor")],
)
def test_a_pick_is_booked_without_the_wishes_that_found_it(budget, pick, hotel):
    budget.say(pick).say("(arrival=2030-03-08) (departure=2030-03-10)")
    assert budget.read_back.slots["hotel"] == hotel
    assert "area" not in budget.read_back.slots


def test_anything_else_turns_the_page_until_there_is_no_more(budget):
    assert budget.say("reqalts").values("offer") == ["Dolphin"]
    assert "no_more" in budget.say("negate").kinds


def test_a_question_about_an_option_does_not_read_the_list_again(budget):
    budget.say("request(street)")
    assert "Pier Road" in budget.text
    assert "options" not in budget.kinds
    assert budget.say("choose(=2)").asked == "arrival"


def test_with_no_match_the_nearest_is_offered_as_such(hotels):
    hotels.say("(area=airport) (grade=luxury)")
    assert hotels.kinds[:2] == ["nothing", "closest"]
    assert hotels.values("offer") == ["Hangar"]
    assert hotels.say("affirm").asked == "arrival"


def test_a_new_wish_undoes_a_pick_that_does_not_meet_it(budget):
    assert budget.say("choose(=1)").say("(area=old town)").values("offer") == ["Gable"]


def test_a_slot_must_come_after_another(hotels):
    hotels.say("(hotel=Gable) (arrival=2030-03-10) (departure=2030-03-08)")
    assert "too_early" in hotels.kinds
    assert hotels.asked == "departure"


def test_an_enquiry_leads_to_its_booking(hotels):
    hotels.say("(area=airport)", intent="find").say("affirm")
    commit = hotels.say("(arrival=2030-03-08) (departure=2030-03-09)").say("affirm").decision.commit
    assert (commit.task, commit.slots["hotel"]) == ("book", "Hangar")


def test_a_time_between_two_flights_gets_both_and_a_near_one_only_its_own():
    call = ActedCall(flights())
    assert call.say(f"{ROUTE} (time=09:00)").values("select") == TIMES[:2]
    assert call.say("(time=09:30)").read_back.slots["time"] == TIMES[1]
    assert "nearest" in call.kinds


def test_later_and_earlier_move_along_the_timetable():
    call = ActedCall(flights()).say(f"{ROUTE} (time={TIMES[2]})")
    assert call.say("choose(=later)").read_back.slots["time"] == TIMES[3]
    assert "no_such_option" in call.say("choose(=later)").kinds
    assert call.say("choose(=earlier)").read_back.slots["time"] == TIMES[2]


def test_a_corrected_route_is_searched_from_the_wished_time():
    call = ActedCall(flights()).say(f"{ROUTE} (time=10:10)").say("negate (destination=Miami)")
    assert call.decision.state.frame["time"].best[0] == "10:10"


def test_a_flight_that_has_left_is_never_offered_or_booked():
    today = "(origin=Boston) (destination=Denver) (date=2030-03-04) (passengers=1)"
    call = ActedCall(flights(), now=datetime(2030, 3, 4, 9, 59)).say(f"{today} (time=07:30)")
    assert call.values("offer") == TIMES[1:3]
    assert call.say("choose(=1)").read_back.slots["time"] == "10:00"
    call.now = datetime(2030, 3, 4, 10, 1)
    assert not call.say("affirm").decision.commit
    late = ActedCall(flights(), now=datetime(2030, 3, 4, 23, 0)).say(today)
    assert ("none_left" in late.kinds, late.asked) == (True, "date")


def test_only_free_appointments_on_that_weekday_are_offered():
    visit = (("treatment", "check-up"), ("day", "2030-03-05"), ("time", "09:00"))
    taken = Answer(taken={Claim("book", visit, 1, 1): 1})
    call = ActedCall(sample("dentist"), lambda query: taken)
    assert call.say("(treatment=check-up) (day=2030-03-05) (time=dontcare)").values("offer") == [
        "10:00",
        "15:00",
    ]
    assert "none_left" in call.say("(treatment=cleaning) (day=2030-03-06)").kinds
    assert "closed_day" in call.say("(day=2030-12-25)").kinds


def test_a_price_is_not_told_twice_and_a_doubtful_yes_is_checked():
    call = ActedCall(flights()).say(f"request(price) {ROUTE} (time=09:00)")
    assert call.text.count("$209") == 1
    assert call.say("choose(=1)").say("affirm", probability=0.6).kinds[0] == "to_be_sure"


def test_an_hour_is_taken_in_the_half_of_the_day_that_is_open():
    call = ActedCall(load_domain(ROOT / "models" / "clinic"))
    call.say("(department=dermatology) (date=2030-03-07)")
    readings = tuple(Reading(acts(f"(time={time})"), 0.49) for time in ("22:00", "10:00"))
    state = call.manager.respond(call.decision.state, readings, call.now).state
    value, probability = state.frame["time"].best
    assert value == "10:00" and probability > 0.9
