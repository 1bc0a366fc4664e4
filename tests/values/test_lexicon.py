from datetime import datetime
from functools import cache
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from offhook.domain.lexicon import Lexicon
from offhook.domain.values.builtin import builtin_type
from offhook.domain.values.listed import Listed
from offhook.domain.words import words
from offhook.languages.en import phonetics
from offhook.languages.value_type import SlotLimits
from tests.support.english import ENGLISH

NOW = datetime(2027, 3, 3)


def listed(name, values, **synonyms):
    return Listed(name, {value: synonyms.get(value, ()) for value in values.split(", ")}, ENGLISH)


CITY = listed(
    "city",
    "Boston, Austin, Phoenix, Philadelphia, St. Louis, Los Angeles, Togo, 서울",
    Philadelphia=["philly"],
    Austin=["ATX"],
)
TYPES = {
    "origin": CITY,
    "destination": CITY,
    "drink": listed("drink", "mocha, iced mocha, latte, cappuccino, smoothie"),
    "milk": listed("milk", "milk, skim milk, soy milk"),
    "shots": listed("shots", "single shot, double shot"),
    "size": listed("size", "twelve ounce, sixteen ounce, one hundred ounce"),
    "food": listed("food", "seafood, pan asian, moderate, centre"),
    "departure": listed("departure", "838 am"),
}
LEXICON = Lexicon(TYPES, ENGLISH)


def found(text, lexicon=LEXICON):
    return {(m.value, m.sounds_like) for m in lexicon.mentions(words(text), NOW)}


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("12 oz.", "twelve ounce"),
        ("twelve ounces", "twelve ounce"),
        ("a 100 oz cup", "one hundred ounce"),
        ("838 am", "838 am"),
        ("8:38 a.m.", "838 am"),
        ("eight thirty eight a m", "838 am"),
        ("some lattes", "latte"),
        ("smoothies", "smoothie"),
        ("Boston's airport", "Boston"),
        ("Saint Louis", "St. Louis"),
        ("A.T.X.", "Austin"),
        ("sea food", "seafood"),
        ("panasian", "pan asian"),
        ("moderately priced", "moderate"),
        ("the center", "centre"),
        ("an iced mocha", "iced mocha"),
        ("skim, please", "skim milk"),
        ("서울", "서울"),
    ],
)
def test_listed_values_in_other_spellings(text, value):
    assert found(text) == {(value, False)}


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("with skin milk", "skim milk"),
        ("an ice mocha", "iced mocha"),
        ("a dull shot", "double shot"),
        ("to Bolston", "Boston"),
        ("a cap a chino", "cappuccino"),
        ("from Feenix", "Phoenix"),
        ("lost angeles", "Los Angeles"),
    ],
)
def test_near_misses_get_a_share(text, value):
    (mention,) = (m for m in LEXICON.mentions(words(text), NOW) if m.value == value)
    assert mention.sounds_like
    assert 0 < mention.weight < 1


@pytest.mark.parametrize(
    "text",
    ["Paris", "Boston", "I want to go", "a bit late", "oat milk", "fifteen ounce", "a mocha"],
)
def test_other_words_are_not_forced_onto_values(text):
    assert not any(alike or value == "Togo" for value, alike in found(text))


def test_a_near_miss_covers_its_whole_phrase():
    lexicon = Lexicon(
        {"milk": listed("milk", "a lot of skim milk, lots of skim milk, skim milk")}, ENGLISH
    )
    (mention,) = lexicon.mentions(words("with a lot of skin milk"), NOW)
    assert (mention.start, mention.end, mention.value) == (1, 6, "a lot of skim milk")


def test_a_nearer_miss_weighs_more():
    near, far = (LEXICON.mentions(words(text), NOW)[0].weight for text in ("Bostin", "Bolston"))
    assert near > far


def test_the_domains_ordinary_words_mean_themselves():
    assert found("a filly") == {("Philadelphia", True)}
    assert found("a filly", Lexicon(TYPES, ENGLISH, ordinary=["filly"])) == set()


def test_a_mention_has_its_span_and_every_slot_of_its_type():
    first, second = LEXICON.mentions(words("from Bolston to Los Angeles"), NOW)
    assert (first.start, first.end, second.start, second.end) == (1, 2, 3, 5)
    assert second.slots == ("origin", "destination")


def test_a_values_own_spelling_beats_anothers_synonym():
    sizes = listed("size", "large, tall, small", large=["tall", "big"], small=["tall"])
    assert [match.value for match in sizes.find(("tall",), NOW)] == ["tall"]
    random = Random(0)
    for phrase, value in (sizes.sample(random, NOW) for _ in range(30)):
        assert [match.value for match in sizes.find(words(phrase), NOW)] == [value]


@pytest.mark.parametrize("piece", ["one ", "a ", "me and ", "9", "1.", "march ", "b as in ", "oh "])
def test_long_input_is_searched_to_its_end(piece):
    types = TYPES | {
        name: builtin_type(name, SlotLimits(), ENGLISH) for name in ENGLISH.value_types
    }
    assert ("Boston", False) in found(f"{piece * 600} to Boston", Lexicon(types, ENGLISH))


@given(st.text("aetdsm", max_size=5), st.text("aetdsm", max_size=5))
def test_phonetic_distance_is_the_cheapest_alignment(heard, meant):
    @cache
    def cheapest(a, b):
        ways = [phonetics.distance(a[0], "") + cheapest(a[1:], b)] if a else []
        ways += [phonetics.distance("", b[0]) + cheapest(a, b[1:])] if b else []
        ways += [phonetics.distance(a[0], b[0]) + cheapest(a[1:], b[1:])] if a and b else []
        return min(ways, default=0)

    assert phonetics.distance(heard, meant) == pytest.approx(cheapest(heard, meant))
