"""Orders in words, on the bundled cafe."""

import math
from datetime import datetime

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from offhook.acts import Hypothesis, has
from offhook.domain.item_phrases import item_phrases
from offhook.understanding.orders.units import KINDS
from offhook_server.cli.main import offhook
from offhook_server.lines.cache import open_domain
from tests.support.acted import acts
from tests.support.english import ENGLISH

NOW = datetime(2030, 3, 4, 9)
MORE = acts("reqmore")
READ_BACK = acts(
    "read_back(=order) confirm(product=latte)#1 confirm(size=small)#1 confirm(service=to go)"
)


@pytest.fixture(scope="module")
def read():
    interpreter = open_domain("cafe").interpreter

    def readings(prompt, *hearings):
        nbest = tuple(Hypothesis(text, math.log(1 / len(hearings))) for text in hearings)
        return interpreter.interpret(interpreter.start(), prompt, nbest, NOW).readings

    return readings


def test_the_cafes_own_conversations_go_as_scripted():
    result = CliRunner().invoke(offhook, ["test", "cafe"])
    assert result.exit_code == 0, result.output


def test_every_cue_is_of_a_known_kind():
    assert item_phrases(ENGLISH).cues.keys() <= set(KINDS)


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        (
            "a latte with oat milk two small mochas and a muffin",
            "(product=latte)#1 (milk=oat milk)#1 (count=2)#2 (size=small)#2 (product=mocha)#2"
            " (product=blueberry muffin)#3",
        ),
        (
            "large latte small mocha",
            "(size=large)#1 (product=latte)#1 (size=small)#2 (product=mocha)#2",
        ),
        (
            "a large latte and a small one",
            "(size=large)#1 (product=latte)#1 (size=small)#2 (product=latte)#2",
        ),
        ("A 12 oz. Americano.", "(size=medium)#1 (product=americano)#1"),
        ("a small, I mean large, latte", "(size=large)#1 (product=latte)#1"),
        ("a latte, no, a mocha", "(product=mocha)#1"),
        ("a latte with two pumps of vanilla", "(product=latte)#1 (extras=vanilla)#1"),
        ("a twenty ounce mocha", "unlisted(product=twenty ounce mocha) (product=mocha)#1"),
        ("a single mocha", "(shots=single shot)#1 (product=mocha)#1"),
        ("two cappucinos", "(count=2)#1 (product=cappuccino)#1"),
        ("make the latte a large", "refer(product=latte)#1 (size=large)#1"),
        ("make the latte a mocha", "refer(product=latte)#1 (product=mocha)#1"),
        ("swap the latte for a mocha", "refer(product=latte)#1 (product=mocha)#1"),
        ("instead of the latte, a mocha", "refer(product=latte)#1 (product=mocha)#1"),
        ("a mocha instead", "refer#1 (product=mocha)#1"),
        ("change the vanilla to caramel", "deny(extras=vanilla)#1 (extras=caramel)#1"),
        ("make the first one iced", "refer(=1)#1 (temperature=iced)#1"),
        ("add the muffin", "(product=blueberry muffin)#1"),
        ("don't forget the muffin", "(product=blueberry muffin)#1"),
        ("no muffin after all", "remove(product=blueberry muffin)#1"),
        ("take away the muffin", "remove(product=blueberry muffin)#1"),
        ("take that off", "remove#1"),
        ("remove the soy one", "remove#1 refer(milk=soy milk)#1"),
        ("cancel the small latte", "remove(product=latte)#1 refer(size=small)#1"),
        ("drop the latte and the mocha", "remove(product=latte)#1 remove(product=mocha)#2"),
        ("take the vanilla off the latte", "deny(extras=vanilla)#1 refer(product=latte)#1"),
        ("no foam", "deny(extras=foam)#1"),
        (
            "without foam or sugar, and extra caramel",
            "deny(extras=foam)#1 deny(extras=sugar)#1 (extras=extra caramel)#1",
        ),
        ("and that's everything", "that_is_all"),
        ("a cortado and that's it", "(product=cortado)#1 that_is_all"),
        ("a mocha and how much is a latte", "(product=mocha)#1 request(price) (product=latte)"),
        ("I can't have soy or almond milk", "note(=I can't have soy or almond milk)"),
        (
            "I'm lactose intolerant so a soy latte",
            "note(=I'm lactose intolerant) (milk=soy milk)#1 (product=latte)#1",
        ),
        ("a latte and a large bagel", "(product=latte)#1 unlisted(product=bagel)"),
    ],
)
def test_what_is_said_about_an_order(read, said, meant):
    assert set(read(MORE, said)[0].acts) == set(acts(meant))


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("yes, that's all", "affirm"),
        ("that's it", "affirm"),
        ("no large", "negate (size=large)#1"),
        ("a large latte", "refer(product=latte)#1 (size=large)#1"),
        ("and a large latte", "(product=latte)#1 (size=large)#1"),
    ],
)
def test_what_is_said_to_a_read_back(read, said, meant):
    assert set(read(READ_BACK, said)[0].acts) - set(acts("that_is_all")) == set(acts(meant))


@pytest.mark.parametrize(
    "said",
    [
        "yes, and a muffin",
        "yes. Drop the latte",
        "yes, but I'm not sure about the latte",
        "yes, I have a nut allergy",
        "yes if that's all",
    ],
)
def test_a_yes_with_more_to_it_is_no_yes(read, said):
    assert sum(r.probability for r in read(READ_BACK, said) if has(r.acts, "affirm")) < 0.1


def test_hearings_that_differ_in_one_value_leave_only_that_in_doubt(read):
    readings = read(MORE, "a large latte and a small mocha", "a large latte and a small matcha")

    def chance(written):
        return sum(r.probability for r in readings if set(acts(written)) <= set(r.acts))

    assert chance("(product=latte)#1 (size=large)#1 (size=small)#2") > 0.9
    assert 0.1 < chance("(product=mocha)#2") < 0.9
    assert 0.1 < chance("(product=matcha latte)#2") < 0.9


CUES = sorted(" ".join(cue) for cue in item_phrases(ENGLISH).kinds(ENGLISH))
PIECES = ["latte", "muffin", "large", "oat", "foam", "one", "two", "4111", "zork", "capuchino"]
PIECES += [",", ".", "a", "the", "and", "no", "with", "to go"]


@given(st.lists(st.sampled_from(PIECES) | st.sampled_from(CUES), max_size=14))
def test_any_run_of_cues_and_values_has_readings(read, pieces):
    readings = read(READ_BACK, " ".join(pieces))
    assert 0 < sum(reading.probability for reading in readings) < 1.001


@pytest.mark.parametrize(
    ("text", "two"),
    [
        ("Too small lattes.", True),
        ("I want to order to large mochas", True),
        ("Make the latte too.", True),
        ("a latte too", False),
        ("change the latte to mocha", False),
        ("add vanilla to latte", False),
        ("make the latte iced too", False),
    ],
)
def test_too_is_two_only_where_nothing_else_makes_sense(read, text, two):
    best = read(MORE, text)[0].acts
    assert any((act.slot, act.value) == ("count", "2") for act in best) == two, best
