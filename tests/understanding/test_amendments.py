"""Requests to cancel or change, and answers that repeat the line's verb. Model-written."""

import pytest

from offhook.acts import Act, Amendment, Hypothesis, Reading, has
from offhook.domain.loading import load_domain
from offhook.understanding.spotting.amendments import Amendments
from tests.support.domains import flights, written
from tests.support.understanding import NOW

FLIGHT = {"origin": "Boston", "destination": "Denver", "date": "2030-03-08", "passengers": "2"}
LOST = (Reading((Act("restart"),), 0.9),)


def read(text, verb=None, domain=None, readings=LOST):
    amendments = Amendments(domain or flights())
    return amendments.read(verb and (verb, FLIGHT), (Hypothesis(text),), readings, NOW)


def answer(text, verb):
    return read(text, verb)[0][0].acts[0].act


@pytest.mark.parametrize(
    "text",
    [
        "cancel",
        "Yes, please cancel it",
        "yeah cancel that one, thanks",
        "Yes I'd like to cancel my booking please",
        "that's the one, go ahead and cancel",
        "Yes, I want it cancelled.",
        "I'm afraid so, cancel the whole thing",
        "yes, cancel the Friday flight to Denver",
        "yes cancel it, I can't get the time off",
        "if you could cancel it that would be great",
        "yes it can be cancelled",
        "go ahead with the cancellation",
    ],
)
def test_a_yes_may_hold_the_word_cancel(text):
    assert answer(text, "cancel") == "affirm"


@pytest.mark.parametrize(
    "text",
    [
        "yes, cancel the Saturday flight",
        "cancel the other one",
        "yes cancel one of the tickets",
        "yes cancel it if it's free",
        "yes cancel it, I mean the Miami booking",
        "cancel it, sorry, no, wait",
        "yes, cancel it, but only for my wife",
        "do I have to cancel",
        "what happens when I cancel",
        "no cancel",
        "cancel my wife's half of it",
        "should I cancel it",
    ],
)
def test_anything_less_than_a_plain_yes_cancels_nothing(text):
    assert answer(text, "cancel") != "affirm"


@pytest.mark.parametrize("text", ["don't cancel it", "yes, keep it", "I'd rather not cancel"])
def test_keeping_it_is_a_no(text):
    assert answer(text, "cancel") == "negate"


def test_a_hearing_that_says_yes_counts_once():
    heard = (Hypothesis("yes, cancel it"), Hypothesis("yes, can I sell it"))
    mixed = (Reading((Act("affirm"),), 0.5), Reading((), 0.5))
    readings, _ = Amendments(flights()).read(("cancel", FLIGHT), heard, mixed, NOW)
    assert sum(r.probability for r in readings if has(r.acts, "affirm")) == pytest.approx(0.5)


def test_the_same_holds_for_a_change():
    assert answer("yes, move it to Friday please", "change") == answer("change it", "change")
    assert answer("change it", "change") == "affirm"
    for text in ("yes, change it to Saturday", "change the time", "no, change it"):
        assert answer(text, "change") != "affirm"


@pytest.mark.parametrize(
    ("text", "asked"),
    [
        ("please cancel that", Amendment("cancel")),
        ("I won't need my physio appointment after all", Amendment("cancel", True)),
        ("I was wondering if I could cancel our table", Amendment("cancel", True)),
        ("don't move it, just call it off", Amendment("cancel")),
        ("can we push the booking back an hour", Amendment("change", True)),
        ("I don't want to cancel, I want to reschedule", Amendment("change", True)),
        ("forget the order, I'm running late", Amendment("cancel", True)),
        ("we won't be coming", Amendment("cancel")),
        ("could we do the Saturday instead", Amendment("change")),
        ("leave it as it is", Amendment("cancel", withdrawn=True)),
        ("can I cancel later", None),
        ("what if I need to change my flight", None),
        ("my flight was cancelled so I need a new one", None),
        ("do I have to change planes", None),
        ("cancel everything and start again", None),
    ],
)
def test_requests(text, asked):
    assert read(text)[1] == asked


def test_a_domain_keeps_its_own_use_of_the_word(tmp_path):
    domain = load_domain(written(tmp_path, "slots: {wish: {values: [renew, cancel]}}"))
    given = (Reading((Act("inform", "wish", "cancel"),), 0.9),)
    readings, asked = read("I'd like to cancel", domain=domain, readings=given)
    assert asked is None and has(readings[0].acts, "inform")


@pytest.mark.parametrize(
    ("text", "verb"),
    [
        ("we need to call off dinner on Friday", "cancel"),
        ("I'm calling the trip off", "cancel"),
        ("we'll have to pull out of Friday", "cancel"),
        ("I'm backing out of my booking", "cancel"),
        ("we can't make it after all", "cancel"),
        ("I won't be able to make Thursday after all", "cancel"),
        ("I'd like to give up my seat", "cancel"),
        ("can we push it back", "change"),
        ("could we push dinner back a bit", "change"),
        ("can you bring forward my appointment", "change"),
        ("I need to bump my flight", "change"),
        ("when does the train pull out", None),
        ("I can't come before Thursday", None),
        ("I need a flight back", None),
    ],
)
def test_idioms(text, verb):
    asked = read(text)[1]
    assert (asked and asked.verb) == verb


@pytest.mark.parametrize(
    ("text", "new"),
    [
        ("I need to move my Friday flight", ""),
        ("change my flight on Friday to Saturday", "Saturday"),
        ("can I change the Friday flight to Saturday", "Saturday"),
        ("I have a flight booked for Friday and I'd like to change it", ""),
        ("we're booked on Friday, can you move it to Saturday", "Saturday"),
        ("move it from Friday to Saturday", "Saturday"),
        ("can I move my booking to Saturday", "Saturday"),
        ("change my booking to the Saturday flight", "Saturday"),
        ("reschedule my flight for Saturday", "Saturday"),
        ("can I have a flight on Saturday instead", "Saturday"),
    ],
)
def test_a_value_that_says_which_booking_is_no_new_one(text, new):
    days = {"Friday": "2030-03-08", "Saturday": "2030-03-09"}
    told = tuple(Act("inform", "date", date) for day, date in days.items() if day in text)
    (best,), _ = read(text, readings=(Reading(told, 0.9),))
    assert [act.value for act in best.acts] == ([days[new]] if new else [])
