"""Names and options of items, as the line counts and joins them."""

import pytest

from offhook.generation.phrase import Phrase, filled
from offhook.languages import language_for
from offhook.languages.en.inflection import one, plural
from offhook.languages.en.phrasing import item_option


@pytest.mark.parametrize(
    ("name", "single", "several"),
    [
        ("Chips", "an order of Chips", "orders of Chips"),
        ("fish and chips", "an order of fish and chips", "orders of fish and chips"),
        ("egg fried rice", "an order of egg fried rice", "orders of egg fried rice"),
        ("hummus", "an order of hummus", "orders of hummus"),
        ("chicken madras", "a chicken madras", "chicken madrases"),
        ("bag of crisps", "a bag of crisps", "bags of crisps"),
        ("burger with fries", "a burger with fries", "burgers with fries"),
        ("pain au chocolat", "a pain au chocolat", "pains au chocolat"),
        ("Cola (330ml)", "a Cola (330ml)", "Colas (330ml)"),
        ("baked potato", "a baked potato", "baked potatoes"),
        ("rye loaf", "a rye loaf", "rye loaves"),
        ("18 inch pizza", "an 18 inch pizza", "18 inch pizzas"),
        ("XL pasty", "an XL pasty", "XL pasties"),
    ],
)
def test_counting(name, single, several):
    assert (one(name), plural(name)) == (single, several)


@pytest.mark.parametrize(
    ("value", "label", "placed"),
    [
        ("hot", "heat", ("hot", "")),
        ("medium rare", "cooking", ("medium rare", "")),
        ("toasted", "finish", ("toasted", "")),
        ("volcanic", "spice level", ("volcanic", "")),
        ("thin", "crust", ("", "thin crust")),
        ("oat milk", "milk", ("", "oat milk")),
        ("poppy seed", "topping", ("", "poppy seed")),
        ("2", "sugars", ("", "2 sugars")),
        ("no", "ice", ("", "no ice")),
        ("yes", "gluten free", ("gluten free", "")),
    ],
)
def test_an_option_goes_where_a_person_would_put_it(value, label, placed):
    assert item_option(value, label) == placed


def test_an_abbreviation_ends_its_sentence_with_one_stop():
    phrase = filled("Pay at {stop}. Bye.", lambda _: Phrase.plain("Elm St."), language_for("en"))
    assert phrase.text == "Pay at Elm St. Bye."
