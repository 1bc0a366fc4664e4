"""The console as its owner uses it. Set CONSOLE_SCREENSHOTS to a folder to keep its pictures."""

import os
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.support.browser import new_page

DESKTOP, PHONE = {"width": 1400, "height": 860}, {"width": 390, "height": 800}
at_both_widths = pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["desktop", "phone"])


@contextmanager
def console(browser, server, size=DESKTOP, view=None, **options):
    """Signed in, in a time zone that is no line's. `view` is an address, such as `day?line=a`."""
    with new_page(browser, viewport=size, timezone_id="Asia/Tokyo", **options) as page:
        page.goto(f"{server.url}/console#token={server.token}")
        expect(tabs(page).get_by_role("link").first).to_be_visible()
        if view:
            page.goto(f"{server.url}/console#{view}")
        yield page


def tabs(page):
    return page.get_by_role("navigation", name="Console")


def go_to(page, name):
    tabs(page).get_by_role("link", name=name).click()


def tab_to(page, target, most=120):
    """Reaches it by the Tab key alone."""
    expect(target).to_be_visible()
    for _ in range(most):
        if target.evaluate("node => node === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError("the Tab key does not reach it")


def refresh(page):
    """Does now what the next beat would."""
    page.evaluate("dispatchEvent(new Event('changed'))")


def picture(page, name):
    """Also holds that the page is no wider than its window."""
    width = page.viewport_size["width"]
    if folder := os.environ.get("CONSOLE_SCREENSHOTS"):
        page.screenshot(path=f"{folder}/{name}-{width}.png", full_page=True, animations="disabled")
    assert page.evaluate("document.documentElement.scrollWidth") <= width
