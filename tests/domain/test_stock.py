import pytest

from offhook.authoring.review import review
from offhook.domain.loading import load_domain
from tests.support.acted import NOW, ActedCall
from tests.support.domains import written

SHOP = """
slots:
  dish: {table: menu.csv}
tasks:
  order:
    items: {slots: [dish], table: menu.csv, match: [dish], price: price}
"""


def shop(folder, heading, *cells):
    rows = (f"{dish},2,{cell}" for dish, cell in zip(("tea", "pie", "bun"), cells, strict=False))
    return load_domain(written(folder, SHOP, menu="\n".join((f"Dish,Price,{heading}", *rows))))


def refused(domain):
    dishes = domain.slots["dish"].type.synonyms
    return [d for d in dishes if "sold_out" in ActedCall(domain).say(f"(dish={d})#1").kinds]


@pytest.mark.parametrize(
    ("heading", "there", "gone"),
    [
        ("Available", "Yes", "No"),
        ("AVAILABLE?", "TRUE", "FALSE"),
        ("Available today (Y/N)", "y", "N"),
        ("is_available", "1", "0"),
        ("Available", "", "no"),
        ("Availability", "In stock", "Out-of-stock"),
        ("In stock", "✔️", "❌"),
        ("In stock", "✓", "x"),
        ("Qty in stock", "86", "0"),
        ("On the menu", "on", "off"),
        ("Status", "Active", "Sold out"),
        ("Stock status", "low", "none left"),
        ("Sold out", "", "x"),
        ("Sold out?", "no", "SOLD OUT"),
        ("Out of stock", "FALSE", "TRUE"),
        ("Unavailable", "-", "✓"),
        ("Not available", "N", "Y"),
        ("86'd", "", "yes"),
        ("Notes", "often sold out by noon", "Unavailable"),
        ("Anything", "", "sold out!"),
    ],
)
def test_what_is_marked_as_gone_is_not_sold(tmp_path, heading, there, gone):
    domain = shop(tmp_path, heading, there, gone)
    assert (refused(domain), domain.doubts) == (["pie"], ())


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("Vegan", ("yes", "no")),
        ("Gluten free available", ("yes", "not available")),
        ("Available", ("all day", "lunch only")),
        ("Available", ("", "")),
        ("Status", ("new", "")),
    ],
)
def test_other_columns_keep_nothing_from_sale(tmp_path, heading, cells):
    domain = shop(tmp_path, heading, *cells)
    assert (refused(domain), domain.doubts) == ([], ())


@pytest.mark.parametrize(
    ("heading", "cells", "withheld", "doubt"),
    [
        ("Available", ("yes", "back soon"), ["pie"], "menu.csv:3: available: `back soon`"),
        ("Available", ("", "back soon"), ["pie"], "menu.csv:3: available: `back soon`"),
        ("Available", ("yes", "no", ""), ["pie", "bun"], "menu.csv:4: available: an empty cell"),
        ("Available", ("x", ""), ["tea", "pie"], "menu.csv:2: available: `x`"),
        ("Sold out", ("", "nearly"), ["pie"], "menu.csv:3: sold_out: `nearly`"),
    ],
)
def test_an_unclear_mark_is_reported_and_not_sold(tmp_path, heading, cells, withheld, doubt):
    domain = shop(tmp_path, heading, *cells)
    assert refused(domain) == withheld
    assert doubt in next(review(domain, NOW, lambda _: True))[1]


def test_sold_out_may_stand_in_place_of_a_price(tmp_path):
    domain = load_domain(written(tmp_path, SHOP, menu="Dish,Price\ntea,2\npie,Sold out"))
    assert refused(domain) == ["pie"]


def test_a_size_that_is_gone_is_neither_offered_nor_the_default(tmp_path):
    text = SHOP.replace("[dish]", "[dish, size]")
    text = text.replace("tasks:", "  size: {table: menu.csv, default: large}\ntasks:")
    menu = "Dish,Size,Price,Available\ntea,small,1,y\ntea,medium,2,y\ntea,large,3,n"
    call = ActedCall(load_domain(written(tmp_path, text, menu=menu))).say("(dish=tea)#1")
    assert call.asked == "size"
    assert "small, or medium?" in call.text
    assert "sold_out" in call.say("(size=large)#1").kinds


def test_a_table_of_values_and_a_searched_table_are_marked_alike(tmp_path):
    text = """
slots:
  boat: {table: boats.csv}
  at: {type: time}
  lunch: {table: lunches.csv}
tasks:
  book:
    slots: [boat, at, lunch]
    search: {table: boats.csv, match: [boat], nearest: at, option: "{at}"}
"""
    boats = "Boat,At,Available\nGull,09:00,No\nGull,12:00,Yes"
    domain = load_domain(written(tmp_path, text, boats=boats, lunches="Lunch,Stock\negg,0\nham,4"))
    call = ActedCall(domain).say("(boat=Gull) (at=09:00) (lunch=egg)")
    assert "sold_out" in call.kinds
    assert call.say("(lunch=ham)").read_back.slots["at"] == "12:00"
