"""A call in the console: followed live, replayed, corrected and learned from."""

import shutil
from contextlib import closing

import pytest
from playwright.sync_api import expect

from benchmarks.server import serving
from offhook.acts import Act
from offhook.sound.resample import resample
from offhook.turn import Commit
from offhook_server.store.origin import Origin
from offhook_server.store.records import Records
from tests.support.browser import button
from tests.support.console import go_to, picture
from tests.support.needs import ROOT
from tests.support.server import calling, eventually, offhook, offhook_here, operator
from tests.support.speech import piper
from tests.support.stored import stored_call, turn

pytestmark = pytest.mark.slow

# The line takes the city after "quit" for where the caller is going.
PHRASING = "I want to quit {}"


@pytest.fixture(scope="module")
def domain(tmp_path_factory):
    return shutil.copytree(ROOT / "models" / "flights", tmp_path_factory.mktemp("own") / "flights")


@pytest.fixture(scope="module")
def server(tmp_path_factory, domain):
    with serving(tmp_path_factory.mktemp("console"), domain, "--record") as running:
        yield running
    assert "Traceback" not in running.log, running.log


@pytest.fixture
def console(page, server):
    page.goto(f"{server.url}/console#token={server.token}")
    expect(page.get_by_role("navigation", name="Console").get_by_role("link").first).to_be_visible()
    assert server.token not in page.url
    return page


def understood(server, text):
    with calling(server) as caller:
        caller.type(text)
    return [(act.get("slot"), act.get("value")) for act in caller.all("heard")[0]["acts"]]


def test_a_failed_phrasing_is_corrected_and_then_understood_with_another_value(
    console, server, domain
):
    assert ("origin", "Boston") not in understood(server, PHRASING.format("Boston"))
    assert ("origin", "Denver") not in understood(server, PHRASING.format("Denver"))
    with operator(server) as api:
        eventually(lambda: not api.get("/v1/calls?outcome=live").json()["items"])
        (denver,) = eventually(
            lambda: api.get("/v1/calls?search=denver&outcome=abandoned").json()["items"]
        )
        api.delete(f"/v1/calls/{denver['call_id']}")

    go_to(console, "Review")
    expect(console.get_by_label("Words")).to_have_value(PHRASING.format("Boston"))
    console.keyboard.press("2")
    expect(button(console, "Rate 2 of 5")).to_have_attribute("aria-pressed", "true")
    console.keyboard.press("u")
    expect(button(console, "Save")).to_be_enabled()
    console.keyboard.press("a")
    console.keyboard.type("origin=Atlantis\n")
    expect(console.get_by_text("'Atlantis' is not a value of origin")).to_be_visible()
    picture(console, "review")
    console.get_by_label("Shorthand", exact=True).fill("origin=boston")
    console.keyboard.press("Enter")
    expect(console.get_by_text("No turn is waiting")).to_be_visible()

    report = offhook(server.data_dir, "learn", domain, "--without", "policy").stdout
    assert "1 corrected turns" in report and "scripted conversations pass" in report
    eventually(lambda: "adopted or restored" in server.log)
    assert understood(server, PHRASING.format("Denver")) == [("origin", "Denver")]

    offhook_here(server.data_dir, "learn", domain, "--restore")
    eventually(lambda: server.log.count("adopted or restored") == 2)
    assert ("origin", "Denver") not in understood(server, PHRASING.format("Denver"))


def test_a_call_is_followed_live_and_replayed(console, server):
    go_to(console, "Calls")
    speech = piper("en_US-john-medium").speak("From Boston to Seattle.")
    with calling(server) as caller:
        caller.hear_reply()
        caller.say(resample(*speech, 16000), real_time=False)
        caller.hear_reply()
        caller.type("from Boston to Seattle on Friday at 10 am for two", "yes")
        console.get_by_role("link").filter(has_text="Seattle").click()
        expect(console.locator("#view header")).to_contain_text(
            caller.all("result")[0]["reference"]
        )
        expect(console.locator(".badge").first).to_have_text("Live")
    expect(console.locator(".badge").first).to_have_text("Booked")
    console.get_by_text("How the line got there").first.click()
    expect(console.locator(".beliefs").first).to_contain_text("Boston")
    expect(console.locator(".contour")).to_be_visible()
    with console.expect_response("**/audio") as audio:
        button(console, "Play").click()
    assert audio.value.headers["content-type"] == "audio/flac"
    picture(console, "call")
    expect(console.locator("#notice")).to_be_empty()

    go_to(console, "Overview")
    expect(console.locator(".plot-bar")).not_to_have_count(0)
    picture(console, "overview")


def test_a_sensitive_value_is_on_its_booking_and_not_on_its_calls_page(console, server):
    with closing(Records(f"sqlite:///{server.data_dir}/offhook.db")) as records:
        said = turn("Monday", acts=(Act("inform", "day", "Monday"),))
        origin = Origin(stored_call(records, said, turn("", masked=True)), "clinic", None)
        records.ledger.record(origin, 0, Commit("book", {"day": "Monday", "born": "1984-07-22"}))
    console.goto(f"{server.url}/console#bookings?line=")
    console.get_by_role("button").filter(has_text="clinic").click()
    expect(console.get_by_role("dialog")).to_contain_text("1984")
    console.goto(f"{server.url}/console#call/{origin.call_id}")
    expect(console.locator("#view header")).to_contain_text("made in this call")
    expect(console.locator("#view")).not_to_contain_text("1984")
    picture(console, "masked")


def test_a_call_without_words_says_why_once_and_what_the_line_did(console, server):
    prompts = (
        [Act("hello")],
        [Act("implicit_confirm", "time"), Act("request", "destination")],
        [Act("read_back", "date"), Act("read_back", "time")],
        [Act("emergency"), Act("hello")],
    )
    turns = [
        ({"question": "other", "prompt_acts": acts, "medium": "text", "masked": True}, False)
        for acts in prompts
    ]
    with Records(f"sqlite:///{server.data_dir}/offhook.db") as records:
        call_id = stored_call(records, *turns)
    console.goto(f"{server.url}/console#call/{call_id}")
    expect(console.locator(".said.line")).to_have_text(
        [
            "Greeted the caller.",
            "Repeated the time. Asked for the destination.",
            "Read the details back, and asked for a yes.",
            "Told them to ring the emergency number.",
        ]
    )
    expect(console.get_by_text("not kept")).to_have_count(1)
    picture(console, "call-without-words")
