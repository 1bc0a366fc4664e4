"""The spoken booking in Firefox, and through the call button on a shop's site."""

import pytest
from playwright.sync_api import expect

from tests.page.test_voice_booking import REQUEST, YES, record_caller
from tests.support.browser import button, chromium, new_page
from tests.support.firefox import firefox
from tests.support.needs import PATIENCE_S
from tests.support.server import eventually, serving
from tests.support.shop_site import shop_site
from tests.support.speech import piper

pytestmark = pytest.mark.slow

MOST_TURNS = 8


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
    """A busy sound card drops audio, so the caller answers whatever the line has come to ask."""
    request, yes = (piper("en_US-john-medium").speak(words) for words in (REQUEST, YES))
    answered = 0

    def new_replies():
        assert not browser.text("#notice")
        count = browser.evaluate("document.querySelectorAll('.turn.line').length")
        return count > answered and browser.text("#state") == "Listening" and count

    browser.click("document.getElementById('call')")
    for _ in range(MOST_TURNS):
        answered = eventually(new_replies)
        if reference := browser.text(".reference"):
            return reference
        read_back = "Shall I book it?" in browser.text(".turn.line:last-child .words")
        browser.say(*(yes if read_back else request))
    pytest.fail(f"no booking: {browser.text('.roll')}")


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
        expect(panel.locator(".reference")).to_be_visible(timeout=1000 * PATIENCE_S)
        assert_booked(server, panel.locator(".reference").inner_text())
