"""Whole replies, as a person would put them."""

from random import Random

import pytest

from offhook.acts import Move
from offhook.domain.model import Domain
from offhook.domain.spec import DomainSpec
from offhook.generation.wording import Wording
from tests.support.acted import NOW

SHOP = {
    "greeting": "12 Marks Dr., open 9:00-17:00.",
    "slots": {
        "dish": {"values": ["korma", "Chips"], "say": "{value}"},
        "heat": {"values": ["hot"]},
        "ice": {"type": "yes_no"},
        "count": {"type": "number"},
        "time": {"type": "time", "say": "around {value}"},
    },
    "tasks": {
        "order": {
            "items": {"slots": ["dish"], "optional": ["heat", "ice"], "quantity": "count"},
            "slots": ["time"],
        }
    },
}


def part(move, **keys):
    domain = Domain("shop", DomainSpec.model_validate(SHOP | keys), {})
    return Wording(domain).part(move, Random(0), NOW)


def test_an_authors_text_is_written_as_it_is_and_said_as_a_person_would():
    greeting = part(Move("greeting"))
    assert (greeting.text, greeting.spoken) == (
        SHOP["greeting"],
        "12 Marks Drive, open nine to five.",
    )
    refusal = part(Move("refused_because", facts={"message": "The least is $12.50."}))
    assert (refusal.text, refusal.spoken) == (
        "The least is $12.50.",
        "The least is twelve dollars fifty.",
    )


def test_another_language_gets_no_english_words():
    assert part(Move("greeting"), language="ko").spoken == SHOP["greeting"]


@pytest.mark.parametrize(
    ("item", "language", "said"),
    [
        ({"dish": "korma", "heat": "hot"}, "en", "a hot korma"),
        ({"dish": "korma", "heat": "hot", "count": "2"}, "en", "2 hot kormas"),
        ({"dish": "korma", "ice": "no"}, "en", "a korma with no ice"),
        ({"dish": "Chips"}, "en", "an order of Chips"),
        ({"dish": "Chips", "heat": "hot", "count": "2"}, "en-GB", "2 portions of hot Chips"),
    ],
)
def test_items(item, language, said):
    assert part(Move("items", items=(item,)), language=language).text.endswith(f" {said}.")


def test_a_booked_time_is_not_around():
    facts = {"time": "08:15"}
    assert "around 8:15" in part(Move("implicit_confirm", facts=facts)).text
    assert "at 8:15" in part(Move("booking", facts=facts)).text


def test_a_value_without_a_preposition_does_not_run_on():
    assert "AM, korma" in part(Move("confirm", facts={"time": "08:15", "dish": "korma"})).text


@pytest.mark.parametrize(("dish", "verb"), [("Chips", "don't"), ("korma", "doesn't")])
def test_a_verb_agrees_with_its_dish(dish, verb):
    move = Move("not_for_item", facts={"item_name": dish}, topic="heat")
    assert part(move).text.startswith(f"The {dish} {verb} come with")
