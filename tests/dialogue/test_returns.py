"""Journeys there and back, in acts."""

from datetime import datetime

import pytest

from offhook.acts import Amendment
from offhook.dialogue.belief.tracker import Tracker
from offhook.dialogue.policy.rules import Rules
from offhook.errors import OffhookError
from offhook.learning.simulation.simulator import Simulator
from offhook.turn import Answer, Booking, Refusal
from tests.support.acted import REFERENCE, ActedCall, hear
from tests.support.domains import flights
from tests.support.ferries import BACK, FERRY, OUT, ferry


@pytest.fixture(scope="module")
def domain(tmp_path_factory):
    return ferry(tmp_path_factory.mktemp("line"))


@pytest.fixture
def call(domain):
    return ActedCall(domain)


def when(commit):
    return [commit.slots.get(slot) for slot in ("day", "time", "home_day", "home_time")]


def test_both_legs_are_one_commit_with_the_whole_total(call):
    assert "March 8" in call.say(f"{OUT} {BACK}").text
    commit = call.say("affirm").decision.commit
    assert when(commit) == ["2099-03-06", "09:00", "2099-03-08", "17:00"]
    assert [commit.slots[n] for n in ("origin", "return_boat", "total")] == ["Oban", "F", "80"]
    assert [(dict(claim.per), claim.count) for claim in commit.claims] == [
        ({"boat": "A", "day": "2099-03-06"}, 2),
        ({"boat": "F", "day": "2099-03-08"}, 2),
    ]


@pytest.mark.parametrize("said", ["", "(trip=one way)"])
def test_one_way_is_stored_as_on_a_line_without_returns(call, said):
    stored = call.say(f"{OUT} {said}").read_back.slots
    assert {*stored} == {
        *(
            "origin",
            "destination",
            "day",
            "time",
            "seats",
            "boat",
            "arrival",
            "price",
            "total",
            "currency",
        )
    }


def test_a_faint_hearing_of_a_way_back_is_never_asked_about(call):
    call.say(OUT)
    for _ in range(3):
        assert when(call.say("(home_time=17:00)", probability=0.2).read_back)[2:] == [None, None]


def test_a_return_on_request_is_settled_before_the_seats(call):
    call.say(OUT.replace("(seats=2)", "(trip=round trip)"))
    assert call.asked == "home_day"
    assert call.say("(home_day=2099-03-08)").asked == "home_time"
    assert call.say("(home_time=18:30)").values("offer") == ["17:00", "20:00"]
    assert "For the way back" in call.text
    assert call.say("choose(=2)").asked == "seats"
    assert when(call.say("(seats=1)").read_back)[1:] == ["09:00", "2099-03-08", "20:00"]


@pytest.mark.parametrize("said", ["(home_time=17:00)", "(trip=day return) (home_time=17:00)"])
def test_a_time_alone_is_on_the_day_out_and_moves_with_it(call, said):
    assert when(call.say(f"{OUT} {said}").read_back)[2] == "2099-03-06"
    assert when(call.say("negate (day=2099-03-09)").read_back)[2] == "2099-03-09"


def test_a_time_before_the_way_out_needs_its_day(call):
    assert call.say(f"{OUT} (home_time=07:00)").asked == "home_day"


@pytest.mark.parametrize(
    ("out", "day", "offered"),
    [
        ("09:00", "2099-03-06", ["17:00", "20:00"]),
        ("23:00", "2099-03-07", ["10:00", "17:00", "20:00"]),
    ],
)
def test_nothing_is_offered_that_leaves_before_the_arrival(call, out, day, offered):
    call.say(f"{OUT.replace('09:00', out)} (home_day={day}) (home_time=dontcare)")
    assert call.values("offer") == offered


@pytest.mark.parametrize("said", [f"{OUT} (home_day=2099-03-05)", f"{OUT} {BACK} (day=2099-03-09)"])
def test_a_day_back_before_the_day_out_is_asked_for_again(call, said):
    assert ("back_too_soon" in call.say(said).kinds, call.asked) == (True, "home_day")


def test_a_spoken_day_back_that_is_too_soon_twice_puts_the_day_out_in_doubt(call):
    assert hear(call.say(OUT), ("(home_day=2099-03-05)", 0.99)).asked == "home_day"
    assert hear(call, ("(home_day=2099-03-05)", 0.99)).asked == "day"
    call.say("(day=2099-03-04) (home_time=17:00)")
    assert when(call.read_back) == ["2099-03-04", "09:00", "2099-03-05", "17:00"]


def test_a_wish_for_the_way_back_is_met_by_its_own_rows(call):
    call.say(f"{OUT} (home_day=2099-03-08) wish(home_time=~after 17:30)")
    assert "from Oban, to Mull, on March 6" in call.text
    assert call.values("offer") == ["20:00"]
    assert when(call.say("affirm").read_back)[1:] == ["09:00", "2099-03-08", "20:00"]


def test_each_leg_keeps_its_own_pick_and_says_what_is_nearest(call):
    call.say(f"{OUT.replace('09:00', '11:00')} (trip=round trip)").say("(time=10:30)")
    assert call.kinds[:2] == ["way_out", "nearest"]
    call.say("(home_day=2099-03-08) (home_time=18:30)").say("(home_time=19:00)")
    assert when(call.read_back)[1::2] == ["09:00", "20:00"]
    assert call.kinds[:2] == ["way_back", "nearest"]
    assert call.say("affirm").decision.commit


def test_a_full_way_back_is_not_offered(call):
    call.answer = lambda query: Answer({c: 1 for c in query.claims if ("boat", "F") in c.per})
    assert "17:00" not in call.say(f"{OUT} {BACK}").values("offer")
    assert "20:00" in call.values("offer")


def test_two_legs_that_share_a_capacity_must_fit_in_it_together(tmp_path):
    call = ActedCall(ferry(tmp_path, FERRY.replace("per: [boat, day]", "per: [day]")))
    assert ("full" in call.say(f"{OUT} (home_time=17:00)").kinds, call.asked) == (True, "home_day")


def test_where_nothing_comes_back_the_way_out_stands(call):
    call.say(f"{OUT.replace('Mull', 'Coll')} {BACK}")
    assert "from Coll to Oban" in call.text
    assert "one way" in call.text
    assert when(call.read_back) == ["2099-03-06", "09:00", None, None]


def test_a_return_is_dropped_and_asked_for_again_at_the_read_back(call):
    assert call.say(f"{OUT} {BACK}").say("negate (trip=one way)").read_back.slots["total"] == "20"
    assert when(call.say("(home_time=20:00)").read_back)[2:] == ["2099-03-06", "20:00"]


def test_yes_with_a_return_added_stores_nothing(call):
    assert not call.say(OUT).say("affirm (trip=round trip)").decision.commit
    assert call.asked == "home_day"
    assert call.say(BACK).say("affirm (trip=round trip)").decision.commit


def test_a_hook_can_refuse_the_time_back(tmp_path):
    text = FERRY.replace("    returns:", "    hooks: {check: 'http://localhost/'}\n    returns:")
    call = ActedCall(ferry(tmp_path, text), lambda _: Answer(refusal=Refusal("hook", "home_time")))
    assert call.say(f"{OUT} {BACK}").asked == "home_time"


@pytest.mark.parametrize(
    "said",
    [
        "(origin=Mull) (home_time=17:00)",
        "(trip=round trip) (time=17:00)",
        "(trip=round trip) (destination=Oban) (time=17:00)",
        "(origin=Mull) (destination=Oban) (time=17:00)",
    ],
)
def test_a_way_back_afterwards_changes_the_booking(call, said):
    commit = call.say(OUT).say("affirm").settle().say(said, intent="book").read_back
    assert (commit.replaces, commit.slots["origin"]) == (REFERENCE, "Oban")
    assert when(commit) == ["2099-03-06", "09:00", "2099-03-06", "17:00"]


@pytest.mark.parametrize("other", ["(destination=Coll)", "(seats=1)", "(day=2099-03-07)"])
def test_another_journey_afterwards_leaves_the_booking(call, other):
    call.say(OUT).say("affirm").settle().say(f"{other} {BACK}", intent="book")
    assert (call.decision.state.bookings, call.asked) == ((), "origin")


def test_on_a_line_that_cannot_change_the_way_back_is_booked_apart(tmp_path):
    call = ActedCall(ferry(tmp_path, FERRY.replace("  change: {changes: book", "  #")))
    call.say(OUT).say("affirm").settle().say("(home_time=17:00)")
    commit = call.say("(seats=2)").read_back
    assert (commit.replaces, commit.slots["origin"]) == (None, "Mull")
    assert when(commit) == ["2099-03-06", "17:00", None, None]


def test_cancelling_the_way_back_keeps_the_way_out(call):
    call.say(f"{OUT} {BACK}").say("affirm").settle()
    commit = call.say("(trip=one way)", "cancel", amendment=Amendment("cancel")).read_back
    assert (commit.action, when(commit)) == ("changed", ["2099-03-06", "09:00", None, None])


def travelling(domain, now):
    booking = Booking(REFERENCE, ActedCall(domain).say(f"{OUT} {BACK}").read_back.slots)
    call = ActedCall(domain, lambda _: Answer(bookings=(booking,)), now)
    return call.say(f"(reference={REFERENCE})", intent="change")


def test_a_return_that_is_named_before_its_proof_is_no_change_yet(domain):
    booking = Booking(REFERENCE, ActedCall(domain).say(f"{OUT} {BACK}").read_back.slots)
    call = ActedCall(domain, lambda _: Answer(bookings=(booking,)))
    call.say("(trip=round trip)", intent="change").say(f"(reference={REFERENCE})")
    assert call.kinds == ["booking", "which_slot"]


def test_once_the_way_out_has_left_only_the_way_back_changes(domain):
    call = travelling(domain, datetime(2099, 3, 8, 8, 0))
    assert "way_out_gone" in call.say("(day=2099-03-09)").kinds
    assert call.say("(home_time=dontcare)").values("offer") == ["10:00", "17:00", "20:00"]
    commit = call.say("choose(=last)").say("affirm").decision.commit
    assert when(commit) == ["2099-03-06", "09:00", "2099-03-08", "20:00"]
    assert commit.slots["total"] == "100"


def test_a_return_is_over_when_its_way_back_has_left(domain):
    assert "passed" in travelling(domain, datetime(2099, 3, 8, 17, 30)).kinds


def test_simulated_callers_book_returns_and_singles():
    episodes = Simulator(flights(), Tracker(flights()), Rules()).calls(0.0, 40, seed=1)
    said = [{act.slot for turn in each.exchanges for act in turn.true_acts} for each in episodes]
    assert 0 < sum("return_time" in slots for slots in said) < 25
    assert {each.ending for each in episodes} == {"success"}


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("[trip, home_day,", "[trip,", "list `home_day` under the task's `optional`"),
        (
            "date: home_day, time: home_time",
            "date: home_time, time: home_day",
            "needs `type: date`",
        ),
        ("round trip: [return]", "return: []", "needs the values `one way`, `round trip`"),
        ("arrival: time, ", "", "list `arrival: time` under `columns`"),
        ("match: [origin, destination]", "match: [origin]", "two places to `match`"),
        ("time: home_time}", "time: home_time, done: '{return_prise}'}", "return_price"),
        ("[reference]}", "[reference], returns: {trip: a, date: b, time: c}}", "only a task that"),
    ],
)
def test_a_mistake_in_returns_is_named(tmp_path, old, new, told):
    with pytest.raises(OffhookError, match=told.replace("[", r"\[")):
        ferry(tmp_path, FERRY.replace(old, new))
