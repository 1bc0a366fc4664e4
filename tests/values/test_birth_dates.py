"""A date of birth has a year that the caller gave."""

from functools import cache

import pytest

from offhook.domain.spec import SlotSpec
from offhook.domain.values.builtin import slot_type
from offhook.domain.words import words
from offhook.languages.en.values.birth_date import BirthDate
from tests.support.acted import NOW
from tests.support.domains import sample
from tests.support.english import ENGLISH
from tests.support.typed import TypedCall

BORN = BirthDate()


def usable(value_type, text):
    found = value_type.find(words(text), NOW)
    return [match.value for match in found if not value_type.problem(match.value, NOW)]


@pytest.mark.parametrize(
    "text",
    [
        "July 22nd 1984",
        "7/22/84",
        "born in 1984, on the 22nd of July",
        "nineteen eighty four, July twenty second",
        "July 22nd, um, and the year is 1984",
        "I was born in 1984 in Ohio, and my birthday is July 22nd",
    ],
)
def test_a_year_counts_wherever_it_is_said(text):
    assert usable(BORN, text) == ["1984-07-22"]


@pytest.mark.parametrize(
    "text",
    [
        "July 22nd",
        "7/22",
        "Christmas Day",
        "the 22nd",
        "the first Monday in July",
        "today",
        "I told them last Tuesday",
        "July 22nd, and my number is 412 555 1984",
        "July 22nd, I've been a patient since 2015",
    ],
)
def test_no_year_is_guessed(text):
    assert usable(BORN, text) == []


def test_a_newborn_has_a_day():
    assert usable(BORN, "she was born yesterday") == ["2030-03-03"]


@pytest.mark.parametrize(
    ("keys", "problem"),
    [
        ("1225", "no_year"),
        ("0229", "no_year"),
        ("12251225", "no_year"),
        ("0230", "no_such_date"),
        ("122584", None),
        ("12251984", None),
    ],
)
def test_keys(keys, problem):
    assert BORN.problem(BORN.from_keys(keys, NOW), NOW) == problem


@pytest.mark.parametrize(
    ("name", "keys", "is_one"),
    [
        ("born", {"when": "past"}, True),
        ("DOB", {}, True),
        ("patient_dateOfBirth", {}, True),
        ("birthday", {"when": "past"}, True),
        ("d", {"when": "past", "ask": "When were you born?"}, True),
        ("d", {"called": "birth date"}, True),
        ("birthday", {}, False),
        ("birth_date", {"when": "future"}, False),
        ("bought", {"when": "past", "sensitive": True}, False),
    ],
)
def test_it_is_known_by_what_it_is_called(name, keys, is_one):
    assert (
        isinstance(slot_type(name, SlotSpec(type="date", **keys), "USD", ENGLISH), BirthDate)
        == is_one
    )


def test_a_slot_with_only_its_name_to_go_by_is_one():
    assert isinstance(sample("dentist").slots["born"].type, BirthDate)


def test_another_past_date_needs_no_year():
    bought = slot_type("bought", SlotSpec(type="date", when="past"), "USD", ENGLISH)
    assert usable(bought, "I got it last Tuesday") == ["2030-02-26"]
    assert bought.from_keys("1225", NOW) == "2029-12-25"


@cache
def asked():
    return TypedCall("clinic", "I need a dermatologist on Thursday at ten")


def stored(call):
    return call.say("412 555 0171").say("yes").stored.slots["born"]


def test_the_clinic_takes_a_year_that_comes_first():
    assert stored(asked().say("born in 1984, on the 22nd of July")) == "1984-07-22"


@pytest.mark.parametrize("year", ["1984", "eighty four", "oh sorry, it's nineteen eighty four"])
def test_the_clinic_asks_for_the_year_and_takes_it_alone(year):
    for call in (asked().press("1225"), asked().say("December 25th")):
        assert "with its year" in call.text and call.asked == "born"
        assert stored(call.say(year)) == stored(call.press("1984")) == "1984-12-25"


def test_the_keypad_hint_asks_for_the_year():
    assert "four digits of the year" in asked().say("blorp").say("blorp").text


def test_a_year_alone_completes_nothing_else():
    assert "born" not in asked().say("1984").believed[0]
    call = asked().say("December 25th").say("May 2nd 1965")
    assert call.say("1984").believed[0]["born"] == "1965-05-02"


def test_a_birth_date_that_is_half_understood_does_not_move_the_visit():
    call = asked().say("the twelfth of the tenth, seventy one")
    assert call.believed[0]["date"] == asked().believed[0]["date"]
