"""Wishes and relative changes, in acts. It is Monday 2030-03-04, 08:00."""

from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from offhook.acts import Act, Reading
from offhook.dialogue.policy.rules import Rules
from offhook.domain.loading import load_domain
from offhook.domain.spans import moment
from offhook.languages.wish import WEEKDAYS, Wish, read_wish
from offhook.turn import Answer, Busy
from tests.support.acted import ActedCall
from tests.support.domains import flights, written
from tests.support.needs import ROOT
from tests.support.typed import TypedCall

NEXT_WEEK = "~is 2030-03-11..2030-03-17"
ROUTE = "(origin=Boston) (destination=Denver)"
CLINIC = load_domain(ROOT / "models" / "clinic")


def offered(call):
    listing = next(move for move in call.decision.state.said if move.wording.startswith("option"))
    return listing.options


@pytest.fixture
def diner(tmp_path):
    text = """
hours: {tue-sat: 17:00-22:00}
slots:
  date: {type: date, when: future}
  time: {type: time}
  guests: {type: number, min: 1, max: 8}
tasks:
  book: {slots: [date, time, guests], in_hours: [date, time], capacity: {per: [date], limit: 1}}
"""
    return load_domain(written(tmp_path, text))


@given(
    first=st.integers(0, 20),
    length=st.integers(0, 9),
    weekday=st.integers(0, 6),
    bound=st.sampled_from(["after", "from", "before", "by"]),
    hour=st.integers(7, 19),
)
def test_offers_fit_every_wish_unless_the_line_says_that_it_let_one_go(
    first, length, weekday, bound, hour
):
    start, end = (
        date.fromordinal(date(2030, 3, 4).toordinal() + n) for n in (first, first + length)
    )
    days = Wish.of("is", f"{start}..{end}") & Wish.of("not", WEEKDAYS[weekday])
    times = Wish.of(bound, f"{hour:02}:00")
    call = ActedCall(CLINIC).say(f"(department=dermatology) wish(date={days}) wish(time={times})")
    rows = offered(call)
    fit = all(
        days.fits(row["date"], CLINIC.types["date"])
        and times.fits(row["time"], CLINIC.types["time"])
        for row in rows
    )
    assert fit != ("let_go" in call.kinds)
    assert all(date.fromisoformat(row["date"]).weekday() != weekday for row in rows)


def test_the_earliest_is_on_the_first_day_with_room():
    def full_this_week(query):
        span = tuple(moment(date(2030, 3, day), 0, CLINIC.zone) for day in (4, 13))
        return Answer(busy=Busy({"Dr. Castellan": [span]}))

    call = ActedCall(CLINIC, full_this_week)
    call.say("(department=dermatology) wish(date=~any) wish(time=~earliest)")
    assert call.text.count("The earliest is 9:00 AM, on Thursday, March 14.") == 1
    assert len(call.queries) <= 2
    call.say("affirm").say("(born=1980-01-02) (phone=4125550147)")
    assert (call.read_back.slots["date"], call.read_back.slots["time"]) == ("2030-03-14", "09:00")


def test_wishes_narrow_one_another_and_a_pick_is_on_the_day_that_was_offered():
    call = ActedCall(flights()).say(f"{ROUTE} wish(date={NEXT_WEEK})")
    call.say("deny(date=2030-03-11)").say("wish(time=~after 12:00)")
    assert {(row["date"], row["time"] > "12:00") for row in offered(call)} == {("2030-03-12", True)}
    time = offered(call)[1]["time"]
    slots = call.say("choose(=2)").say("(passengers=1)").read_back.slots
    assert (slots["date"], slots["time"]) == ("2030-03-12", time)


def test_a_day_that_is_ruled_out_is_remembered_while_the_day_is_asked_for():
    call = ActedCall(flights()).say(f"{ROUTE} deny(date=2030-03-04)")
    assert call.asked == "date"
    assert offered(call.say("(date=dontcare)"))[0]["date"] == "2030-03-05"


def test_two_hearings_of_a_wish_share_the_belief():
    call = ActedCall(flights())
    heard = [
        Reading((Act("wish", "time", f"~after {h}:00"),), p) for h, p in ((17, 0.6), (19, 0.3))
    ]
    state = call.manager.tracking.update(call.decision.state, tuple(heard), None, call.now).state
    assert list(state.frame["time"].goal) == ["~after 17:00", "~after 19:00"]
    assert 0.5 < state.frame["time"].best[1] < 0.8


def test_arriving_by_is_about_the_arrival():
    call = ActedCall(flights()).say(f"{ROUTE} (date=2030-03-08) wish(time=~by 11:00, arriving)")
    assert [row["arrival"] <= "11:00" for row in offered(call)] == [True]
    assert "arrives" in call.kinds


def test_without_a_table_the_hours_and_the_bookings_give_the_offers(diner):
    def tuesday_is_full(query):
        return Answer(taken={c: 1 for c in query.claims if c.per == (("date", "2030-03-12"),)})

    call = ActedCall(diner, tuesday_is_full).say(f"wish(date={NEXT_WEEK}) wish(time=~after 20:30)")
    assert call.values("offer") == ["2030-03-13", "2030-03-14", "2030-03-15"]
    assert call.say("negate").values("offer") == ["2030-03-16"]
    assert call.say("affirm").values("offer") == ["21:00", "21:30"]
    slots = call.say("choose(=last)").say("(guests=2)").read_back.slots
    assert slots == {"date": "2030-03-16", "time": "21:30", "guests": "2"}


def test_a_wish_outside_the_hours_is_let_go_in_so_many_words(diner):
    call = ActedCall(diner).say("(date=2030-03-05) (time=morning)")
    assert "nothing" in call.text and "another time" in call.text
    assert call.values("offer") == ["17:00", "17:30"]


def test_the_line_never_suggests_how_many_are_coming(diner):
    call = ActedCall(diner).say("(date=2030-03-05) (time=19:00) wish(guests=~is 6|7)")
    assert call.asked == "guests"


@pytest.mark.parametrize(
    ("said", "changed"),
    [
        ("shift(date=+1)", {"date": "2030-03-06"}),
        ("shift(date=+7) shift(time=+0)", {"date": "2030-03-12"}),
        ("negate shift(time=-30)", {"time": "18:30"}),
        ("affirm shift(guests=-1)", {"guests": "3"}),
    ],
)
def test_a_change_counts_from_what_is_held(diner, said, changed):
    held = {"date": "2030-03-05", "time": "19:00", "guests": "4"}
    call = ActedCall(diner).say(" ".join(f"({slot}={value})" for slot, value in held.items()))
    assert call.say(said).read_back.slots == held | changed


def test_a_change_counts_from_the_booking_that_was_just_made():
    call = ActedCall(flights()).say(f"{ROUTE} (date=2030-03-08) (time=07:30) (passengers=2)")
    commit = call.say("affirm").settle().say("shift(date=+1)").read_back
    assert commit.replaces and commit.slots["date"] == "2030-03-09"


def test_a_bare_no_puts_no_rival_in_the_place_of_a_value():
    unchecking = Rules(confirm_last_below=0.0, select_above=1.0)
    call = ActedCall(flights(), policy=unchecking).say(f"{ROUTE} (date=2030-03-08) (passengers=2)")
    heard = [Reading((Act("inform", "time", t),), p) for t, p in (("10:00", 0.55), ("20:15", 0.4))]
    call.decision = call.manager.respond(call.decision.state, tuple(heard), call.now)
    call.say("negate").say("(passengers=3)")
    assert call.read_back.slots["time"] == "10:00"


@given(st.lists(st.text(min_size=1), min_size=1, max_size=3), st.sampled_from(["is", "not"]))
def test_any_listed_value_survives_being_spelled_in_a_wish(values, op):
    wish = Wish.of(op, *(value for value in values if value == value.strip()), "x")
    assert read_wish(str(wish)) == wish


@pytest.mark.parametrize(
    "said",
    [
        "Anything but seafood, he can't stand it",
        "not seafood, she hates it",
        "I don't want seafood",
        "anything but fish",
        "no seafood, he's allergic",
        "he can't eat seafood",
        "we're avoiding seafood",
        "I have a seafood allergy",
    ],
)
def test_an_allergen_that_is_refused_is_noted_and_left_out_of_the_search(said):
    call = TypedCall("restaurants", said)
    assert (call.believed[0]["food"], bool(call.note)) == ("~not seafood", True)


@pytest.mark.parametrize(
    ("turns", "food"),
    [
        (["Italian, no seafood"], "Italian"),
        (["Thai food", "no seafood"], "Thai"),
        (["seafood, but no oysters"], None),
        (["no nuts"], None),
        (["a table at the Rusty Anchor", "I'm allergic to fish"], None),
    ],
)
def test_it_leaves_a_choice_alone(turns, food):
    assert TypedCall("restaurants", *turns).believed[0].get("food") == food


def test_a_party_and_a_day_may_follow_it():
    believed = TypedCall("restaurants", "anything but seafood for four on Friday").believed[0]
    assert believed == {"food": "~not seafood", "guests": "4", "date": "2030-03-08"}
