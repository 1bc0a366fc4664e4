"""What is sold out, in a real browser: for callers, and on the orders that have it."""

import pytest
from playwright.sync_api import expect

from benchmarks.server import serving
from offhook_server.store.records import Records
from tests.support.bookings import booked
from tests.support.console import (
    PHONE,
    at_both_widths,
    console,
    picture,
    tab_to,
    tabs,
)
from tests.support.desk import Owner
from tests.support.server import calling, operator

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("sold_out"), "cafe", "--tts", "pyttsx3") as served:
        yield served
    assert "Traceback" not in served.log, served.log


@at_both_widths
def test_what_is_sold_out_is_not_sold_until_it_is_back(browser, server, size):
    with console(browser, server, size, "sold-out?line=cafe") as page:
        muffin = page.get_by_label("Blueberry muffin is sold out")
        with calling(server, "domain=cafe") as caller:
            caller.type("a large latte and a blueberry muffin, to go")
            assert "Shall I place" in caller.type("that's all")["text"]
            tab_to(page, muffin)
            page.keyboard.press("Space")
            expect(page.get_by_text("1 sold out: Blueberry muffin")).to_be_visible()
            assert "out of blueberry muffin" in caller.type("yes")["text"]
            assert "order number" in caller.type("yes")["text"]
        picture(page, "sold-out")
        page.get_by_label("Find on the menu").fill("muff")
        page.reload()
        expect(page.get_by_role("checkbox")).to_have_count(1)
        muffin.uncheck()
        expect(page.locator("#toast")).to_contain_text("is back on")
        with calling(server, "domain=cafe") as caller:
            assert "out of" not in caller.type("a blueberry muffin")["text"]
        page.goto(f"{server.url}/console#day?line=cafe")
        expect(page.locator(".agenda .entry").last).to_contain_text("1 \u00d7 latte")
        assert "muffin" not in page.locator(".agenda").inner_text()


def test_a_ticket_says_what_has_sold_out_and_a_phone_has_two_rows_of_tabs(browser, server):
    with Records(f"sqlite:///{server.data_dir}/offhook.db") as records, operator(server) as api:
        reference, cafe = booked(records, "cafe"), Owner(api, "cafe")
        cafe.mark("product", "latte")
        try:
            with console(browser, server, PHONE, "orders?line=cafe") as page:
                ticket = page.locator(f'[data-order="{reference}"]')
                expect(ticket).to_contain_text("Sold out since it was ordered: latte.")
                links = tabs(page).get_by_role("link").all()
                assert len({round(link.bounding_box()["y"]) for link in links}) == 2
                picture(page, "orders-sold-out")
        finally:
            cafe.mark("product", "latte", False)
