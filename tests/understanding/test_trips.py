"""The words that ask for a return, refuse one, or name one leg of it."""

import pytest

from offhook.acts import Hypothesis
from offhook.domain.legs import DAY_RETURN, ONE_WAY, ROUND_TRIP, TRIPS
from offhook.understanding.spotting.trips import Trips
from tests.support.acted import NOW
from tests.support.domains import flights


def cues(*texts):
    nbest = tuple(Hypothesis(text, -rank) for rank, text in enumerate(texts))
    return Trips(flights()).cues(flights().legs["book"], nbest, None, NOW)


@pytest.mark.parametrize(
    ("text", "trip"),
    [
        ("a return to Denver", ROUND_TRIP),
        ("Boston to Denver and back", ROUND_TRIP),
        ("no, a round trip", ROUND_TRIP),
        ("it's not one way", ROUND_TRIP),
        ("a single, no, make it a return", ROUND_TRIP),
        ("no, return on Sunday", ROUND_TRIP),
        ("cancel my return ticket", ROUND_TRIP),
        ("a day return please", DAY_RETURN),
        ("no, just one way", ONE_WAY),
        ("one way, not a return", ONE_WAY),
        ("no return", ONE_WAY),
        ("never mind, one way", ONE_WAY),
        ("I won't be needing the return", ONE_WAY),
        ("we're not coming back", ONE_WAY),
        ("drop the flight home", ONE_WAY),
        ("the return isn't needed", ONE_WAY),
        ("I'm not coming back on Sunday", None),
        ("change the return date", None),
        ("is that one way", None),
        ("can you return my call", None),
        ("return to the main menu", None),
        ("anything later that day", None),
    ],
)
def test_the_kind_of_trip(text, trip):
    assert cues(text) & {*TRIPS} == ({trip} if trip else set())


@pytest.mark.parametrize(
    ("text", "legs"),
    [
        ("what about the flight back", {"way_back"}),
        ("a later one out", {"way_out"}),
        ("a flight out of Boston", set()),
        ("go back", set()),
        ("let me get back to you", set()),
        ("I'll call back on Friday", set()),
        ("can you read that back again", set()),
    ],
)
def test_the_leg_that_is_named(text, legs):
    assert cues(text) & {"way_back", "way_out"} == legs


def test_a_lesser_hearing_asks_for_no_return():
    assert ROUND_TRIP not in cues("a ticket to Denver", "a return to Denver")
