"""What every view of the console stands on: signing in, the address, and keeping fresh."""

from contextlib import closing
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from benchmarks.server import serving
from offhook_server.store import tables
from offhook_server.store.records import Records
from tests.support.browser import button, new_page
from tests.support.console import at_both_widths, console, go_to, picture, refresh, tab_to, tabs
from tests.support.stored import stored_call, turn

pytestmark = pytest.mark.slow

TOKEN = "a-token-that-the-owner-chose"
MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shell")
    with serving(folder, "flights", "cafe", env={"OFFHOOK_TOKEN": TOKEN}) as running:
        running.token = TOKEN
        yield running
    assert "Traceback" not in running.log, running.log


@pytest.fixture(scope="module")
def records(server):
    with closing(Records(f"sqlite:///{server.data_dir}/offhook.db")) as opened:
        stored_call(opened, turn(MARKUP), outcome="hand_over", caller="+12025550143")
        for number in range(95):
            stored_call(opened, turn(f"I need a flight for {number} of us on Friday"))
        yield opened


def rows(page):
    return page.locator(".call-row")


def test_sign_in_names_the_servers_own_source_of_the_token(browser, server, flights_server):
    for each, advice, other in (
        (server, "OFFHOOK_TOKEN", "offhook token"),
        (flights_server, "offhook token", "OFFHOOK_TOKEN"),
    ):
        with new_page(browser) as page:
            page.goto(f"{each.url}/console#calls")
            expect(page.get_by_text(advice, exact=True)).to_be_visible()
            expect(page.get_by_text(other, exact=True)).to_be_hidden()
            page.keyboard.type("not the token\n")
            expect(page.get_by_role("alert")).to_contain_text("That token is not this server's.")
            expect(page.locator("#view")).to_be_empty()
            picture(page, "sign-in")
            page.keyboard.type(f"{each.token}\n")
            expect(page.get_by_label("Search calls")).to_be_visible()
            button(page, "Sign out").click()
            expect(page.get_by_label("Token")).to_be_visible()


@at_both_widths
def test_an_empty_view_says_how_to_make_a_first_call(browser, server, size):
    with console(browser, server, size, "calls?line=cafe") as page:
        assert server.token not in page.url
        link = page.get_by_role("link", name="Open the call page")
        expect(link).to_have_attribute("href", "/?domain=cafe")
        picture(page, "calls-empty")


@at_both_widths
def test_back_and_reload_keep_the_line_filter_page_and_scroll(browser, server, records, size):
    def is_as_left():
        expect(rows(page)).to_have_count(45)
        expect(page.get_by_label("Line", exact=True)).to_have_value("flights")
        expect(page.get_by_label("Search calls")).to_have_value("friday")
        page.wait_for_function("y => Math.abs(scrollY - y) < 2", arg=scrolled)

    with console(browser, server, size) as page:
        page.get_by_label("Line", exact=True).select_option("flights")
        tab_to(page, tabs(page).get_by_role("link", name="Calls"))
        page.keyboard.press("Enter")
        tab_to(page, page.get_by_label("Search calls"))
        with page.expect_response("**/calls?*search=friday"):
            page.keyboard.type("friday")
        tab_to(page, button(page, "Older"))
        page.keyboard.press("Enter")
        expect(rows(page)).to_have_count(45)
        picture(page, "calls")
        rows(page).nth(30).scroll_into_view_if_needed()
        scrolled = page.evaluate("scrollY")
        assert scrolled > 300
        rows(page).nth(30).click()
        expect(page.get_by_role("heading", name="A call")).to_be_visible()
        page.go_back()
        is_as_left()
        page.reload()
        is_as_left()
        page.go_back()
        expect(rows(page)).to_have_count(50)


def test_a_callers_words_stay_text_and_filters_combine(browser, server, records):
    with console(browser, server, view="calls?outcome=hand_over") as page:
        expect(rows(page)).to_have_count(1)
        expect(rows(page)).to_contain_text(MARKUP)
        page.get_by_label("Search calls").fill("friday")
        expect(page.get_by_text("No stored call matches.")).to_be_visible()


def test_times_and_days_are_the_lines_own(browser, server, records, monkeypatch):
    evening = datetime.now(UTC).replace(month=1, day=1, hour=3, minute=30)
    with monkeypatch.context() as patch:
        patch.setattr(tables, "now", lambda: evening)
        stored_call(records, turn("late on New Year's Eve"))
    view = f"calls?line=flights&search=eve&day={evening.year - 1}-12-31"
    with console(browser, server, view=view) as page:
        expect(rows(page)).to_contain_text("Dec 31, 10:30 PM")
        page.get_by_label("Day", exact=True).fill(f"{evening.year}-01-01")
        expect(rows(page)).to_have_count(0)


@pytest.mark.parametrize("by", ["pointer", "keyboard"])
def test_a_new_row_waits_while_the_list_is_in_use(browser, server, records, by):
    with console(browser, server, view="calls?line=flights") as page:
        held = rows(page).filter(has_text="for 92 of us")
        held.hover() if by == "pointer" else tab_to(page, held)
        box = held.bounding_box()
        stored_call(records, turn(f"just in, by {by}"))
        refresh(page)
        expect(button(page, "Show 1 new")).to_be_visible()
        assert held.bounding_box() == box
        picture(page, f"calls-waiting-{by}")
        page.mouse.move(5, 5) if by == "pointer" else page.get_by_label("Search calls").focus()
        expect(rows(page).first).to_contain_text(f"just in, by {by}")
        expect(button(page, "Show 1 new")).to_be_hidden()


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (lambda route: route.abort(), "cannot be reached"),
        (lambda route: route.fulfill(status=502, body="<h1>Bad gateway"), "answered 502"),
        (lambda route: None, "took too long"),
    ],
    ids=["dropped", "proxy", "hung"],
)
def test_a_failed_request_is_told_and_stops_nothing(browser, server, records, fault, cause):
    with console(browser, server, view="calls?line=flights") as page:
        expect(rows(page)).to_have_count(50)
        page.route("**/v1/calls?*", fault, times=1)
        expect(page.locator("#stale")).to_contain_text(cause)
        expect(rows(page)).to_have_count(50)
        stored_call(records, turn(f"after it {cause}"))
        expect(rows(page).first).to_contain_text(f"after it {cause}")
        expect(page.locator("#stale")).to_be_empty()


def test_the_console_opens_once_the_server_answers(browser, server):
    with console(browser, server) as page:
        page.route("**/v1/lines?*", lambda route: route.abort(), times=1)
        page.reload()
        expect(page.locator("#stale")).to_contain_text("cannot be reached")
        go_to(page, "Calls")
        expect(page.get_by_label("Search calls")).to_be_visible()


def test_a_british_line_has_one_clock_and_the_notice_of_age_has_none(browser, server):
    def british(route):
        lines = route.fetch().json()
        route.fulfill(json=[line | {"language": "en-GB", "zone": "UTC"} for line in lines])

    with console(browser, server) as page:
        page.route("**/v1/lines", british)
        shown = page.evaluate("""async () => {
          const { loadLines, clock } = await import("/static/js/console/lines.js");
          return await loadLines(), clock("2030-01-01T14:02Z", "cafe");
        }""")
        assert shown.split() == ["2:02", "PM"]
        page.route("**/v1/alarm*", lambda route: route.abort())
        refresh(page)
        expect(page.locator("#stale")).to_contain_text("What you see is from a moment ago.")
