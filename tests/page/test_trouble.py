"""Each thing that can go wrong gets a plain message, and leaves the page usable."""

from playwright.sync_api import expect

from tests.support.browser import PLAIN_HOST, button, caller_turns, replies, type_turn
from tests.support.server import serving


def test_a_refused_microphone_is_explained_and_typing_still_works(page, flights_server):
    page.goto(flights_server.url)
    button(page, "Call").click()
    expect(page.get_by_role("alert")).to_contain_text("The microphone was refused")
    type_turn(page, "I'd like to book a flight to Denver")
    expect(page.locator("#acts")).to_contain_text("Denver")
    expect(page.get_by_role("alert")).to_be_empty()


def test_a_missing_microphone_is_explained(page, flights_server):
    # No flag hides the microphone of a machine that has one.
    page.add_init_script(
        "navigator.mediaDevices.getUserMedia = "
        "() => Promise.reject(new DOMException('', 'NotFoundError'))"
    )
    page.goto(flights_server.url)
    button(page, "Call").click()
    expect(page.get_by_role("alert")).to_contain_text("No microphone was found")


def test_an_insecure_origin_and_then_a_server_that_dies(page, tmp_path):
    alert = page.get_by_role("alert")
    with serving(tmp_path, "flights", "--allow-host", PLAIN_HOST) as server:
        page.goto(server.url.replace("127.0.0.1", PLAIN_HOST))
        expect(alert).to_contain_text("only on HTTPS or localhost")
        button(page, "Call").click()
        expect(button(page, "Call")).to_be_visible()
        expect(alert).to_contain_text("only on HTTPS or localhost")
        type_turn(page, "I'd like to book a flight")
        expect(replies(page)).to_have_count(2)

        server.process.kill()
        expect(alert).to_contain_text("The connection was lost")
        expect(button(page, "Call")).to_be_visible()

    type_turn(page, "hello?")
    expect(alert).to_contain_text("The server could not be reached")
    expect(caller_turns(page)).to_have_count(1)
    expect(page.get_by_role("log")).to_contain_text("hello?")


def test_the_servers_refusal_is_shown_in_its_own_words(page, flights_server):
    lines = [{"name": name, "title": name.title(), "help": None} for name in ("flights", "gone")]
    page.route("**/v1/domains", lambda route: route.fulfill(json={"domains": lines}))
    page.goto(flights_server.url)
    page.get_by_role("radio", name="Gone").check()
    page.reload()
    type_turn(page, "hello")
    expect(page.get_by_role("alert")).to_contain_text("gone")
    expect(button(page, "Call")).to_be_visible()
