"""The spoken booking in Firefox, and through the call button on a shop's site."""

import pytest
from playwright.sync_api import expect

from tests.page.test_voice_booking import REQUEST, YES, record_caller
from tests.support.browser import button, chromium, new_page
from tests.support.firefox import firefox
from tests.support.server import eventually, serving
from tests.support.shop_site import shop_site
from tests.support.speech import piper

pytestmark = pytest.mark.slow

TURN_S = 90


@pytest.fixture(scope="module")
def shop():
    with shop_site("localhost") as site:
        yield site


@pytest.fixture
def server(tmp_path, shop):
    """One each, since the same flight booked twice would be asked about."""
    with serving(tmp_path, "flights", "--allow-origin", shop.url) as server:
        yield server


def assert_booked(server, reference):
    [slots] = [row["slots"] for row in server.results() if row["reference"] == reference]
    assert (slots["origin"], slots["destination"], slots["passengers"]) == ("Boston", "Denver", "2")


def book_by_voice(browser):
    def answer(question, words):
        def is_asked():
            assert not browser.text("#notice")
            asked = question in browser.text(".turn.line:last-child .words")
            return asked and browser.text("#state") == "Listening"

        eventually(is_asked, TURN_S)
        browser.say(*piper("en_US-john-medium").speak(words))

    browser.click("document.getElementById('call')")
    answer("?", REQUEST)
    answer("Shall I book it?", YES)
    return eventually(lambda: browser.text(".reference"), TURN_S)


def test_firefox_books_by_voice_with_a_sound_card_at_96_khz(server):
    with firefox(96_000) as browser:
        browser.visit(server.url)
        assert browser.evaluate("new AudioContext().sampleRate") == 96_000
        assert_booked(server, book_by_voice(browser))


def test_the_button_books_by_voice_on_a_shops_site(server, shop, tmp_path):
    record_caller(speech := tmp_path / "caller.wav")
    flags = ["--use-fake-device-for-media-stream", f"--use-file-for-fake-audio-capture={speech}"]
    with (
        chromium(*flags) as browser,
        new_page(browser, also=[server.url], permissions=["microphone"]) as page,
    ):
        page.goto(shop.embed(server))
        button(page, "Call us").click()
        panel = page.frame_locator("iframe")
        button(panel, "Call").click()
        expect(panel.locator(".reference")).to_be_visible(timeout=150_000)
        assert_booked(server, panel.locator(".reference").inner_text())
