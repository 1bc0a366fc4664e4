"""Owners' sheets, drafted by init and then called in acts."""

from pathlib import Path

import pytest
from click.testing import CliRunner

from offhook.domain.loading import load_domain
from offhook.errors import OffhookError
from offhook_server.cli.main import offhook
from tests.support.acted import ActedCall

WIDE = "#,Dish,Full,Half\n1,Dal,£7.50,£4.25\n2,Naan,£2.50,\n3,Biryani,£11,£6\n"


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def init(sheet):
    """What it printed."""
    Path("menu.csv").write_text(sheet, "utf-8")
    arguments = ["init", "shop", "--table", "menu.csv"]
    return CliRunner().invoke(offhook, arguments, catch_exceptions=False).stderr


def call():
    return ActedCall(load_domain(Path("shop")))


def edit(sheet):
    Path("shop/menu.csv").write_text(sheet, "utf-8")


def test_what_is_not_available_is_not_sold_until_the_sheet_says_so():
    sheet = "Item,Price,Available\nScone,3,No\nTea,2,Yes\n"
    init(sheet)
    assert "out of Scone" in call().say("(item=Scone)#1").text
    assert "Scone" not in Path("shop/tests.yaml").read_text()
    edit("Item,Price,In stock\nScone,3,5\nTea,2,0\n")
    assert "sold_out" not in call().say("(item=Scone)#1").kinds
    assert "out of Tea" in call().say("(item=Tea)#1").text


def test_the_menu_is_told_as_it_stands():
    init("Item,Price,Available\nScone,3,No\nTea,2,Yes\nPie,4,Yes\n")
    assert "We have Tea, and Pie." in call().say("request(menu)").text
    edit("Item,Price,Available\nScone,3,Yes\nTea,2,No\n")
    assert "We have Scone." in call().say("request(menu)").text
    edit("Item,Price,Available\nScone,3,No\n")
    assert "We have nothing left." in call().say("request(menu)").text


def test_each_size_may_have_a_column_of_prices():
    init(WIDE)
    ordering = call().say("(dish=Dal)#1 (dish=Naan)#2 (size=full)#2")
    assert "full, or half" in ordering.text
    assert "not_for_item" not in ordering.kinds
    assert (
        "a half Dal, and a Naan. That comes to £6.75."
        in ordering.say("(size=half)#1").say("negate").text
    )
    assert "not_for_item" in call().say("(dish=Naan)#1 (size=half)#1").kinds


def test_a_wide_sheet_is_served_as_its_owner_edits_it():
    init(WIDE)
    edit("No,Dish,Half,Full,Family\n1,Dal,sold out,£8,£20\n")
    assert "out of half" in call().say("(dish=Dal)#1 (size=half)#1").text
    assert "£8" in call().say("(dish=Dal)#1 (size=full)#1").say("negate").text
    assert "`family` is not among the values of size" in load_domain(Path("shop")).doubts[0]
    edit(WIDE.replace("£", "€"))
    with pytest.raises(OffhookError, match="prices are in EUR, but the domain's `currency` is GBP"):
        call()


@pytest.mark.slow
def test_the_draft_of_a_wide_sheet_passes_its_own_script():
    init(WIDE)
    played = CliRunner().invoke(offhook, ["test", "shop", "-v"], catch_exceptions=False)
    assert played.exit_code == 0, played.output
    assert "£7.50" in played.output


@pytest.mark.parametrize(
    ("headings", "sizes"),
    [
        ("Small,Large", ["small", "large"]),
        ("Price (S),Price (L)", ["small", "large"]),
        ("Reg £,Lg £", ["regular", "large"]),
        ('"10""","14"""', ["10 inch", "14 inch"]),
        ("8oz,12 oz price", ["8 ounce", "12 ounce"]),
        ("Price,Half portion", ["full", "half"]),
    ],
)
def test_sizes_are_read_from_headings(headings, sizes):
    init(f"Item,{headings}\nSoup,4,6\nStew,-,9\n")
    rows = load_domain(Path("shop")).tables["menu.csv"]
    assert [(row["size"], row["price"]) for row in rows] == [
        (sizes[0], "4"),
        (sizes[1], "6"),
        (sizes[1], "9"),
    ]


@pytest.mark.parametrize(
    ("heading", "cell", "told"),
    [
        ("Price (£)", "2.50", "£2.50"),
        ("Price EUR", "2.50", "€2.50"),
        ("Each", "₹250", "₹250"),
        ("Price", "Rs. 250", "₹250"),
        ("Price", "CHF 2.50", "CHF 2.50"),
        ("Price", "80p", "£0.80"),
        ("Cost,Price", "$1.10,$2.50", "$2.50"),
    ],
)
def test_the_price_is_found_with_its_currency(heading, cell, told):
    init(f"Item,{heading}\nTea,{cell}\n")
    assert f"comes to {told}." in call().say("(item=Tea)#1").say("negate").text
    assert "cost" not in load_domain(Path("shop")).spec.requestable


def test_a_domain_that_names_no_currency_takes_the_sheets():
    init("Item,Price\nTea,2\n")
    path = Path("shop/domain.yaml")
    path.write_text(path.read_text().replace("currency: USD\n", ""))
    edit("Item,Price\nTea,£2\n")
    assert "£2" in call().say("(item=Tea)#1").say("negate").text


def test_a_column_without_a_heading_does_not_hide_the_header():
    init("Our menu\n,Item,Price\n1,Tea,£2\n2,Pie,£3\n")
    assert "£2" in call().say("(item=Tea)#1").say("negate").text


def test_a_long_name_is_still_the_name():
    init("Category,Name,Price\nSide,Chips,3\nMain,Slow roast lamb with mint and peas,14\n")
    assert load_domain(Path("shop")).tasks["order"].items.slots == ("name",)


@pytest.mark.parametrize(
    ("sheet", "note"),
    [
        ("Item,Price\nTea,2\n", "taken to be in USD"),
        ("Item,Kind\nTea,drink\n", "no prices"),
        ("Item,Price,Serving\nTea,£2,yes\nPie,£3,no\n", "`serving` keeps no row from being"),
        ("Item,Price,Available\nTea,£2,all day\nPie,£3,lunch\n", "`available` keeps no row"),
    ],
)
def test_what_a_sheet_does_not_say_is_pointed_out(sheet, note):
    assert note in init(sheet)


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ("Item,Eat in,Takeaway\nTea,2.50,2.20\n", r"1: cannot tell which of `Eat in`, `Takeaway`"),
        ("Item,Price,Sale price\nTea,3,2\n", "1: cannot tell which"),
        ("Item,Price\nTea,£2\nPie,€3\n", "3: `€3` is not in GBP"),
        ("Item,Price,Available\nTea,2,yes\nPie,3,ask\n", "3: available: `ask` is not a clear"),
        (WIDE + "4,Raita,,\n", "5: has no price in any size"),
        (WIDE.replace("£6", "ask"), "4: price: `ask`"),
    ],
)
def test_an_ambiguous_sheet_is_refused_with_its_line(sheet, cause):
    with pytest.raises(OffhookError, match=f"^menu.csv:{cause}"):
        init(sheet)
    assert not Path("shop").exists()
