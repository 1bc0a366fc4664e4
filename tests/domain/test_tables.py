import pytest

from offhook.domain.loading import load_domain
from offhook.errors import OffhookError
from tests.support.domains import written

DOMAIN = """
slots:
  dish: {table: menu.csv, values: {soup: [broth]}}
  size: {table: menu.csv}
tasks:
  order:
    items: {slots: [dish, size], table: menu.csv, match: [dish, size], price: price}
"""
CLEAN = "dish,size,price\nSoup,small,4.50\nSoup,large,1200\nCrème brûlée,,6\n"
ROWS = (
    {"dish": "Soup", "size": "small", "price": "4.50"},
    {"dish": "Soup", "size": "large", "price": "1200"},
    {"dish": "Crème brûlée", "price": "6"},
)


@pytest.mark.parametrize(
    "menu",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", "\t"),
        f"```csv\n{CLEAN}```\n",
        "dish;size;price\nSoup;small;4,5\nSoup;large;1.200,00 €\nCrème brûlée;;6,00\n",
        'Our menu,,\n\n DISH , Size,Price ,Notes\nSoup, small ,$4.50,"a, b\nc"\n,,\n'
        'SOUP,large,"$1,200.00"\nCrème  brûlée,,6.00\n\n',
    ],
)
def test_a_table_as_people_save_it_reads_as_the_clean_one(tmp_path, menu):
    domain = load_domain(written(tmp_path, DOMAIN, menu=menu))
    assert domain.tables["menu.csv"] == ROWS
    assert domain.slots["dish"].type.synonyms == {"Soup": ("broth",), "Crème brûlée": ()}


@pytest.mark.parametrize(
    ("menu", "message"),
    [
        ("", "menu.csv: is empty"),
        ("dish,size,price\n", "has no rows"),
        (
            CLEAN.replace("price", "cost"),
            "menu.csv:1: there is no `price` column, only dish, size, cost",
        ),
        (CLEAN.replace("1200", "1.200"), "menu.csv:3: price: `1.200` is not a clear money value"),
        (CLEAN.replace("1200", ""), "menu.csv:3: price: is empty"),
        (CLEAN.replace("4.50", "4,50"), "menu.csv:2: more cells than the header has columns"),
        (CLEAN + "soup,Small,5\n", "menu.csv:5: the same dish, size as line 2"),
        (CLEAN.replace("Soup", "Stew"), "has no dish `soup`"),
    ],
)
def test_a_table_that_cannot_be_trusted_is_refused_with_its_line(tmp_path, menu, message):
    with pytest.raises(OffhookError) as error:
        load_domain(written(tmp_path, DOMAIN, menu=menu))
    assert message in str(error.value)


def test_a_table_as_excel_saves_it_on_windows_reads_as_the_clean_one(tmp_path):
    (written(tmp_path, DOMAIN) / "menu.csv").write_bytes(CLEAN.encode("cp1252"))
    assert load_domain(tmp_path).tables["menu.csv"] == ROWS
