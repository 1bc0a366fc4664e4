"""A domain that is only its slots."""

import pytest

from offhook_server.lines.cache import open_domain
from tests.support.understanding import acts, read

DOMAIN = """
slots:
  colour: {values: [red, navy blue, green]}
  size: {values: [small, medium, large]}
  order_number: {type: digits}
  delivery_date: {type: date}
requestable: [price]
phrases: {affirm: [righto]}
"""


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    folder = tmp_path_factory.mktemp("domain") / "first-day-shop"
    folder.mkdir()
    (folder / "domain.yaml").write_text(DOMAIN)
    return open_domain(str(folder)).interpreter


@pytest.mark.parametrize(
    ("prompt", "text", "meant"),
    [
        (
            "hello",
            "I'm after a woollen jumper in navy blue that comes in large",
            "colour=navy blue, size=large",
        ),
        ("hello", "My order number is 4 4 7 1", "order_number=4471"),
        ("hello", "Turn the radio down, will you", ""),
        ("request:order_number", "Two", "order_number=2"),
        (
            "request:order_number",
            "Four one two five two one two eight two four.",
            "order_number=4125212824",
        ),
        ("request:delivery_date", "May second", "delivery_date=2030-05-02"),
        ("request:colour", "Any shade", "colour=dontcare"),
        ("request:colour", "Magenta", "unlisted:colour=magenta"),
        ("request:colour", "What's the price?", "request:price"),
        ("confirm:size=small", "No, not small, medium", "negate, deny:size=small, size=medium"),
        ("confirm:size=small", "Righto", "affirm"),
    ],
)
def test_callers_are_understood(shop, prompt, text, meant):
    assert read(shop, prompt, text)[0].acts == acts(meant)
