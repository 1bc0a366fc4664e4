"""A server with two lines and a call key: its page, and its button on a shop's site.

With PAGE_SCREENSHOTS set to a folder, the tests leave pictures there.
"""

import os
from contextlib import contextmanager

import httpx
import pytest
from playwright.sync_api import expect

from tests.support.browser import button, caller_turns, new_page, replies, type_turn
from tests.support.server import serving
from tests.support.shop_site import shop_site

pytestmark = pytest.mark.slow

KEY = "a-key-for-members-only"
WIDTHS = pytest.mark.parametrize("width", [1400, 390])
ORDER = "two small mochas with soy milk and a blueberry muffin to go"
NEVER_ANSWERED = """navigator.mediaDevices.getUserMedia = () =>
    new Promise((_, reject) => (window.refuse = reject));"""


@pytest.fixture(scope="module")
def shop():
    with shop_site() as site:
        yield site


@pytest.fixture(scope="module")
def server(tmp_path_factory, shop):
    arguments = ("flights", "cafe", "--allow-origin", shop.url)
    env = {"OFFHOOK_CALL_KEY": KEY}
    with serving(tmp_path_factory.mktemp("lines"), *arguments, env=env) as server:
        yield server
    assert "Traceback" not in server.log, server.log


@contextmanager
def window(browser, width, **options):
    with new_page(browser, viewport={"width": width, "height": 840}, **options) as page:
        yield page
        assert page.evaluate("document.documentElement.scrollWidth") <= width


def picture(page, name):
    if folder := os.environ.get("PAGE_SCREENSHOTS"):
        page.wait_for_timeout(400)
        page.screenshot(path=f"{folder}/{name}-{page.viewport_size['width']}.png")


def say(place, text, answer):
    """`place` is a page or a frame."""
    before = caller_turns(place).count()
    box = place.get_by_label("Type to the line")
    box.fill(text)
    box.press("Enter")
    expect(caller_turns(place)).to_have_count(before + 1)
    expect(place.locator(".turn").last).to_contain_text(answer)


def order(place, words=ORDER):
    say(place, words, "?")
    say(place, "that's all", "Shall I place the order")
    say(place, "yes", "order number")


@WIDTHS
def test_tickets_outlast_a_change_of_line_and_a_reload(browser, server, width):
    with window(browser, width) as page:
        page.goto(f"{server.url}/#key={KEY}")
        expect(page.get_by_role("radio")).to_have_count(2)
        page.keyboard.press("Tab")
        expect(page.locator(":focus")).to_have_accessible_name("Offhook Air")
        picture(page, "welcome")
        page.keyboard.press("ArrowRight")
        expect(page).to_have_url(f"{server.url}/?domain=cafe#key={KEY}")

        order(page, f"{ORDER}, and I'm allergic to peanuts")
        ticket = page.locator(".ticket")
        expect(ticket.locator("b")).to_have_text(["2 \u00d7 mocha", "1 \u00d7 blueberry muffin"])
        expect(ticket).to_contain_text("peanuts")
        expect(ticket.locator(".sums dd")).to_contain_text("$")
        expect(page.get_by_role("radio").first).to_be_disabled()
        picture(page, "order")
        reference = page.locator(".reference").inner_text()
        button(page, "Hang up").click()

        page.get_by_role("radio", name="Offhook Air").check()
        expect(replies(page)).to_have_count(0)
        expect(page.locator(".reference")).to_have_text([reference])
        page.reload()
        expect(page.locator(".reference")).to_have_text([reference])
        expect(ticket).to_contain_text("soy milk")
        assert "peanuts" not in page.evaluate("JSON.stringify(sessionStorage)")
        assert page.evaluate("localStorage.length") == 0
        picture(page, "kept")

        button(page, "Forget them").press("Enter")
        expect(ticket).to_have_count(0)
        assert page.evaluate("sessionStorage.length") == 0


@WIDTHS
def test_a_cancellation_says_what_it_ended_and_is_forgotten_in_an_hour(browser, server, width):
    with window(browser, width, color_scheme="dark") as page:
        page.clock.install()
        page.goto(f"{server.url}/#key={KEY}")
        say(page, "one ticket from Austin to Seattle tomorrow at 8:15 am", "Shall I book it?")
        say(page, "yes", "Your reference is")
        reference = page.locator(".reference").inner_text()
        expect(page.locator(".ticket")).to_contain_text("8:15 AM")
        page.reload()

        say(page, f"I want to cancel my booking, reference {reference}", "cancel")
        say(page, "yes", "cancel")
        expect(page.locator(".ticket h3")).to_have_text(["Booking cancelled"])
        expect(page.locator(".ticket dd")).to_contain_text(["Austin", "Seattle"])
        picture(page, "cancelled")
        page.reload()
        expect(page.locator(".ticket h3")).to_have_text(["Booking cancelled"])
        page.clock.fast_forward("01:01:00")
        expect(page.locator(".ticket")).to_have_count(0)
        assert page.evaluate("sessionStorage.length") == 0


@WIDTHS
@pytest.mark.parametrize("by_itself", [True, False])
def test_a_list_of_lines_that_failed_is_asked_for_again(browser, server, width, by_itself):
    with window(browser, width) as page:
        page.clock.install(time=0)
        page.clock.pause_at(10)
        page.route("**/v1/domains", lambda route: route.fulfill(status=502))
        page.goto(f"{server.url}/?domain=cafe")
        expect(page.get_by_text("The list of lines could not be loaded")).to_be_visible()
        page.unroute("**/v1/domains")
        if by_itself:
            page.clock.run_for(1000)
        else:
            picture(page, "unlisted")
            page.keyboard.press("Tab")
            page.keyboard.press("Enter")
            expect(page.get_by_role("radio").last).to_be_focused()
        expect(page.get_by_role("radio").last).to_be_checked()
        expect(button(page, "Try again")).to_be_hidden()


def test_a_link_to_a_line_that_is_gone_calls_no_other(page, server):
    page.goto(f"{server.url}/?domain=gone#key={KEY}")
    expect(page.locator("#unlisted")).to_contain_text("no line called “gone”")
    type_turn(page, "hello")
    expect(page.get_by_role("alert")).to_contain_text("gone")
    expect(replies(page)).to_have_count(0)


@WIDTHS
def test_typing_works_while_the_browser_asks_about_the_microphone(browser, server, width):
    with window(browser, width) as page:
        page.add_init_script(NEVER_ANSWERED)
        page.goto(f"{server.url}/#key={KEY}")
        button(page, "Call").press("Enter")
        expect(page.locator("#advice")).to_contain_text("or type below")
        say(page, "I'd like to book a flight to Denver", "?")
        picture(page, "asking")

        page.evaluate("refuse(new DOMException('', 'NotAllowedError'))")
        expect(page.get_by_role("alert")).to_contain_text("The microphone was refused")
        say(page, "from Boston", "?")
        expect(page.locator("#beliefs")).to_contain_text("Denver")


@WIDTHS
def test_a_keyed_digit_is_deleted_by_button_and_by_backspace(browser, server, width):
    with window(browser, width) as page:
        page.goto(f"{server.url}/#key={KEY}")
        say(page, "I want to cancel my booking", "reference")
        pending = page.locator(".pending .words")
        button(page, "1").press("1")
        page.keyboard.type("29")
        page.keyboard.press("Backspace")
        page.keyboard.type("38")
        expect(pending).to_have_text("1238")
        button(page, "Delete the last digit").click()
        expect(pending).to_have_text("123")
        page.keyboard.type("4#")
        expect(caller_turns(page).last).to_have_text("1234")


@WIDTHS
def test_the_button_takes_an_order_by_keyboard_on_a_shops_site(browser, server, shop, width):
    with window(browser, width, also=[server.url]) as page:
        page.goto(shop.embed(server, line="cafe", key=KEY, label="Order by phone"))
        launcher = button(page, "Order by phone")
        expect(launcher).to_have_css("color", "rgb(245, 239, 226)")
        expect(launcher).to_have_css("letter-spacing", "normal")
        expect(launcher).to_have_css("font-size", "16px")
        expect(button(page, "Menu")).to_have_css("border-radius", "0px")
        assert len(page.frames) == 1

        for key in ("Tab", "Tab", "Enter"):
            page.keyboard.press(key)
        panel = page.frame_locator("iframe")
        expect(button(panel, "Call")).to_be_focused()
        expect(panel.get_by_role("heading", level=1)).not_to_have_text("Call us")
        expect(panel.get_by_role("radio")).to_have_count(0)
        expect(page.locator("iframe")).to_be_in_viewport(ratio=1)
        picture(page, "panel")
        page.keyboard.press("Tab")
        expect(panel.get_by_label("Type to the line")).to_be_focused()
        order(panel)
        expect(panel.locator(".ticket h3")).to_have_text("Order confirmed")
        assert panel.locator("html").evaluate("(all) => all.scrollWidth <= all.clientWidth")
        picture(page, "panel-order")
        reference = panel.locator(".reference").inner_text()
        assert reference in [row["reference"] for row in server.results()]
        button(panel, "Keypad").press("Enter")
        expect(button(panel, "Delete the last digit")).to_be_in_viewport()
        picture(page, "panel-keys")

        page.keyboard.press("Escape")
        expect(launcher).to_be_focused()
        page.keyboard.press("Enter")
        expect(panel.get_by_role("log")).to_contain_text("You hung up")
        page.reload()
        launcher.click()
        expect(panel.locator(".reference")).to_have_text(reference)


def test_the_button_needs_the_call_key_and_offers_every_line_unless_told(browser, server, shop):
    with window(browser, 390, also=[server.url], color_scheme="dark") as page:
        page.goto(shop.embed(server, side="left"))
        button(page, "Call us").click()
        panel = page.frame_locator("iframe")
        expect(panel.get_by_role("radio")).to_have_count(2)
        panel.get_by_label("Type to the line").fill("hello")
        button(panel, "Send").click()
        expect(panel.get_by_role("alert")).to_contain_text("needs a key")
        picture(page, "panel-keyless")


def test_a_site_that_is_not_allowed_is_told_which_option_to_set(browser, server):
    with shop_site() as other, window(browser, 390, also=[server.url]) as page:
        page.goto(other.embed(server, key=KEY))
        button(page, "Call us").click()
        panel = page.frame_locator("iframe")
        expect(panel.get_by_text(f"--allow-origin {other.url}")).to_be_visible()
        expect(panel.get_by_role("button")).to_have_count(0)
        picture(page, "panel-refused")


def test_a_frame_that_the_sites_own_policy_blocks_is_explained(browser, server, shop):
    with browser.new_page() as page:
        page.clock.install()
        page.goto(shop.embed(server, frames=False))
        button(page, "Call us").click()
        page.clock.fast_forward(9000)
        expect(page.get_by_role("status")).to_contain_text(f"frame-src must allow {server.url}")


def test_only_the_panel_may_be_framed_and_only_by_allowed_sites(server, shop):
    def ancestors(path):
        answer = httpx.get(server.url + path, trust_env=False)
        return answer.headers["content-security-policy"].partition("frame-ancestors ")[2]

    for path in ("/panel", f"/panel?site={shop.url}"):
        assert ancestors(path) == f"'self' {shop.url}"
    for path in ("/", "/console", "/static/console.html", "/static/panel.html"):
        assert ancestors(f"{path}?site={shop.url}") == "'none'"
