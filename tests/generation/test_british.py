"""`language: en-GB`."""

from random import Random
from unittest.mock import Mock

import pytest

from offhook.acts import Move
from offhook.domain.loading import load_domain
from offhook.domain.shared import shared_wording
from offhook.generation.wording import Wording
from offhook.trained import Trained
from tests.support.acted import NOW
from tests.support.domains import written

SHOP = """
slots:
  dish: {table: menu.csv}
  day: {type: date}
tasks:
  order:
    items: {slots: [dish], table: menu.csv, match: [dish], price: price}
    slots: [day]
"""


def shop(folder, head="language: en-GB", price="3.50"):
    return written(folder, head + SHOP, menu=f"dish,price\nsoup,{price}\n")


@pytest.mark.parametrize(
    ("head", "price", "currency"),
    [
        ("language: en-GB", "3.50", "GBP"),
        ("language: en_gb", "£3.50", "GBP"),
        ("language: en-GB", "€3.50", "EUR"),
        ("language: en-GB", "$3.50", "USD"),
        ("language: en-GB\ncurrency: USD", "3.50", "USD"),
        ("language: en-AU", "3.50", "USD"),
    ],
)
def test_prices_are_in_pounds_unless_something_says_otherwise(tmp_path, head, price, currency):
    assert load_domain(shop(tmp_path, head, price)).spec.currency == currency


@pytest.mark.parametrize(("named", "currency"), [("", "GBP"), ("\ncurrency: USD", "USD")])
def test_a_trained_line_keeps_its_currency(tmp_path, named, currency):
    domain = load_domain(shop(tmp_path / "source", f"language: en-GB{named}"))
    (trained := tmp_path / "trained").mkdir()
    Trained(domain, Mock(), Mock()).save(trained)
    assert load_domain(trained).spec.currency == currency
    assert load_domain(trained, regional_defaults=False).spec.currency == currency


def test_the_day_comes_before_the_month(tmp_path):
    move = Move("confirm", facts={"day": "1999-04-03"}, topic="day")
    part = Wording(load_domain(shop(tmp_path))).part(move, Random(0), NOW)
    assert "3 April 1999" in part.text
    assert "he third of April" in part.spoken


def test_no_hint_says_pound_or_puts_the_month_first():
    british = shared_wording("en-GB")
    assert british.keys() == shared_wording("en").keys()
    hints = " ".join(" ".join(pool) for key, pool in british.items() if key.startswith("keypad"))
    assert "press hash" in hints
    assert "pound" not in hints
    assert "month and the day" not in hints
