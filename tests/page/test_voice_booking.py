"""Chromium, with synthetic speech as its microphone, books a flight on the real server.

The README's picture is this call. To remake it:

    PAGE_SCREENSHOT=docs/page.png .venv/bin/pytest tests/page/test_voice_booking.py
"""

import os
from datetime import date

import numpy as np
import pytest
import soundfile
from playwright.sync_api import expect

from tests.support.browser import button, chromium, new_page, replies
from tests.support.needs import PATIENCE_S
from tests.support.speech import piper

REQUEST = (
    "I need to fly from Boston to Denver on Friday at ten in the morning, with two passengers."
)
YES = "Yes, please."
GREETING_S = 4
READ_BACK_S = 15
ROUNDS = 3


def record_caller(path):
    """A file cannot listen, so it leaves room for the read-back before its yes.

    On a slow machine that yes comes too early. It books nothing, the line reads back again, and
    a later yes is in time. Chromium then loops the file, in case the request itself was missed.
    """
    voice = piper("en_US-john-medium")
    (request, rate), (yes, _) = voice.speak(REQUEST), voice.speak(YES)
    sounds = [np.zeros(GREETING_S * rate), request]
    for late_s in range(ROUNDS):
        sounds += [np.zeros((READ_BACK_S + late_s) * rate), yes]
    sounds.append(np.zeros(READ_BACK_S * rate))
    soundfile.write(path, np.concatenate(sounds), rate, subtype="PCM_16")


@pytest.mark.slow
def test_a_spoken_call_books_the_flight(flights_server, tmp_path):
    speech = tmp_path / "caller.wav"
    record_caller(speech)
    flags = ["--use-fake-device-for-media-stream", f"--use-file-for-fake-audio-capture={speech}"]
    window = {"width": 1400, "height": 880}
    with (
        chromium(*flags) as browser,
        new_page(browser, permissions=["microphone"], viewport=window) as page,
    ):
        page.goto(flights_server.url)
        button(page, "Call").click()
        expect(page.get_by_role("meter")).not_to_have_attribute("aria-valuenow", "0")
        expect(page.locator(".reference")).to_be_visible(timeout=1000 * PATIENCE_S)
        reference = page.locator(".reference").inner_text()
        expect(replies(page).filter(has_text="Your reference is").first).to_be_visible()

        # The request need not be the first turn, and the caller's file plays on meanwhile.
        while "inform destination Denver" not in page.locator("#acts").text_content():
            button(page, "Earlier turn").click()
        for column in ("As recognised", "After rescoring"):
            expect(page.get_by_role("list", name=column)).to_contain_text("Denver")
        expect(page.locator("dt:text-is('origin') + dd .guess").first).to_contain_text("Boston")
        if path := os.environ.get("PAGE_SCREENSHOT"):
            page.locator("h1").click()  # Takes the pointer off the buttons.
            page.wait_for_timeout(1000)
            page.screenshot(path=path)
        button(page, "Hang up").click()

    [slots] = [row["slots"] for row in flights_server.results() if row["reference"] == reference]
    assert (slots["origin"], slots["destination"], slots["passengers"]) == ("Boston", "Denver", "2")
    assert date.fromisoformat(slots["date"]).strftime("%A") == "Friday"
    assert slots["time"] == "10:00"
