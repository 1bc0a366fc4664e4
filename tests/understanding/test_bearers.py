"""Whose a name is, and the other things that tell a pet or a car from its owner."""

import pytest

from offhook.languages import language_for
from offhook.languages.value_type import ANY_DAY, SlotLimits
from tests.support.diaries import shop

ENGLISH = language_for("en")


@pytest.mark.parametrize(
    ("said", "bearer"),
    [
        ("yes, she's called _", "other"),
        ("it's for my old cat _", "animal"),
        ("no, _ is the dog", "animal"),
        ("the pupil's name is _", "other"),
        ("_ needs her jabs", "other"),
        ("he's a spaniel and my name's _", "own"),
        ("put it under _", "own"),
        ("it's _ here", "own"),
        ("a booster for _", "other"),
        ("it's _", None),
    ],
)
def test_the_words_around_a_name_say_whose_it_is(said, bearer):
    before, after = map(ENGLISH.words, said.split("_"))
    assert ENGLISH.visiting.bearer(before, ("tess",), after, {"pupil"}) == bearer


@pytest.mark.parametrize(("own", "other"), [("name", "pet"), ("owner", "animal_name")])
def test_a_diary_knows_which_slot_is_the_callers(tmp_path, own, other):
    slots = f"  {other}: {{type: name}}\n  {own}: {{type: name}}\n  reference:"
    domain = shop(tmp_path, ("  reference:", slots), ("day, time]", f"day, time, {other}, {own}]"))
    assert domain.name_slots == (own, other)


@pytest.mark.parametrize(
    ("said", "code"), [("AB12 CDE", "AB12CDE"), ("YK 68 OMA", "YK68OMA"), ("P123 ABC", "P123ABC")]
)
def test_a_number_plate_is_one_code(said, code):
    kind = ENGLISH.value_types["spelled"](SlotLimits())
    assert code in [match.value for match in kind.find(ENGLISH.words(said), ANY_DAY)]


@pytest.mark.parametrize(
    ("said", "visits"),
    [
        ("I've got three corgis and they all need a bath", 3),
        ("we have two minis, both are due an MOT", 2),
        ("I've got two front tyres that need changing", None),
        ("I have two kids so it has to be Friday", None),
    ],
)
def test_whatever_is_had_and_counted_has_a_visit_each_unless_it_is_a_part(said, visits):
    several = ENGLISH.visiting.several(ENGLISH.words(said))
    assert (several and several.visits) == visits
