"""Orders, bookings and search in a real browser, with PostgreSQL behind them."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from playwright.sync_api import expect

from benchmarks.server import serving
from offhook.dialogue.tasks.stored import Stored
from offhook.turn import CALLBACK_TASK, Commit, Refusal
from offhook_server.store import tables
from offhook_server.store.archive import Which
from offhook_server.store.database import open_database, writing
from offhook_server.store.origin import OWNER, Origin
from offhook_server.store.records import Records
from tests.support.bookings import SAMPLES, booked, bundled, cancelled
from tests.support.browser import button, new_page
from tests.support.console import (
    DESKTOP,
    PHONE,
    at_both_widths,
    console,
    go_to,
    picture,
    refresh,
    tab_to,
    tabs,
)
from tests.support.desk import Owner
from tests.support.server import calling, operator
from tests.support.sip_phone import Phone
from tests.support.sip_speech import spoken
from tests.support.virtual_loop import until

pytestmark = pytest.mark.slow

MARKUP = "<img src=x onerror=alert(1)>"
LATTE = SAMPLES["cafe"][2][0]
# Keeps the pitch of each note that is played.
LISTEN = """
window.played = [];
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) {
  played.push(this.frequency.value);
  start.call(this, at);
};
"""


@pytest.fixture(scope="module")
def url(postgresql):
    import psycopg

    where = {"host": postgresql.folder, "user": "offhook", "dbname": "postgres"}
    with psycopg.connect(**where, autocommit=True) as connection:
        connection.execute("CREATE DATABASE console_bookings")
    return f"postgresql://offhook@/console_bookings?host={postgresql.folder}"


@pytest.fixture(scope="module")
def server(tmp_path_factory, url):
    folder = tmp_path_factory.mktemp("bookings")
    with serving(folder, "cafe", "takeaway", "salon", "--database-url", url) as running:
        yield running
    assert "Traceback" not in running.log, running.log


@pytest.fixture
def records(server, url):
    engine = open_database(url)
    with writing(engine) as connection:
        connection.execute(tables.results.delete())
    engine.dispose()
    with Records(url) as opened:
        yield opened


def tickets(page):
    return page.locator(".order-rail > li:not(.gone)")


def ticket(page, reference):
    return page.locator(f'[data-order="{reference}"]')


def rows(page):
    return page.locator(".booking-row")


@at_both_widths
def test_an_order_reads_as_a_ticket_and_prints(browser, server, records, size):
    with console(browser, server, size, "orders?line=") as page:
        expect(page.get_by_role("link", name="Open the call page")).to_be_visible()
        page.get_by_role("heading", level=1).click()
        expect(button(page, "Sound on")).to_be_visible()
        coffee = booked(records, "cafe", note="my son's allergic to nuts")
        meal = booked(records, "takeaway", note="ring the bell twice")
        booked(records, "cafe", [LATTE], of=booked(records, "cafe"), total="10.50")
        refresh(page)
        first = ticket(page, coffee).locator(".items > li").first
        expect(first.locator("> :visible")).to_have_text(
            ["2 \u00d7", "latte", "$10.50", "large · oat milk · vanilla · no foam"]
        )
        assert first.locator(".options").bounding_box()["y"] > first.bounding_box()["y"] + 10
        expect(ticket(page, coffee).locator(".allergy")).to_contain_text("allergic to nuts")
        expect(ticket(page, meal).locator(".sums dd")).to_have_text(["£2.50", "£18.50"])
        expect(tickets(page).nth(1)).to_contain_text("Taken off: 1 \u00d7 croissant")
        expect(tabs(page).get_by_role("link", name="Orders 3")).to_be_visible()
        picture(page, "orders")
        page.emulate_media(color_scheme="dark")
        picture(page, "orders-dark")
        page.emulate_media(media="print", color_scheme="light")
        expect(page.get_by_role("button")).to_have_count(0)
        expect(ticket(page, coffee).locator(".allergy")).to_be_visible()
        picture(page, "orders-printed")


@at_both_widths
def test_orders_go_by_when_they_are_wanted_and_the_day_has_their_takings(
    browser, server, records, size
):
    day = "2030-03-05"
    late = booked(records, "takeaway", day=day, time="19:30")
    early = booked(records, "takeaway", day=day, time="15:00", method="collection")
    at_once = booked(records, "cafe")
    with console(browser, server, size, "orders?line=") as page:
        expect(tickets(page).locator(".code")).to_have_text([at_once, early, late])
        wanted = ["As soon as possible", "3:00 PM", "7:30 PM"]
        expect(tickets(page).locator("header .wanted")).to_contain_text(wanted)
        picture(page, "orders-due")
        with operator(server) as api:
            Owner(api, "takeaway").mark("dish", "Pilau Rice")
            try:
                page.goto(f"{server.url}/console#day?line=takeaway&date={day}")
                expect(page.locator(".agenda .gist")).to_contain_text(["Collection", "Delivery"])
                expect(page.locator(".agenda mark")).to_have_text(["Sold out"] * 2)
                expect(page.locator(".day-title")).to_contain_text("Takings £37.00")
                picture(page, "orders-day")
            finally:
                Owner(api, "takeaway").mark("dish", "Pilau Rice", False)


@at_both_widths
def test_a_tick_is_made_and_undone_by_keyboard(browser, server, records, size):
    first, second = booked(records, "cafe"), booked(records, "cafe")
    with console(browser, server, size, "orders?line=cafe") as page:
        tab_to(page, button(page, f"Done: order {first}"))
        page.keyboard.press("Enter")
        expect(tickets(page).locator(".code")).to_have_text([second])
        page.keyboard.press("Control+z")
        expect(tickets(page).locator(".code")).to_have_text([first, second])
        page.keyboard.press("Enter")
        expect(tickets(page)).to_have_count(1)
        tab_to(page, button(page, "Done"))
        page.keyboard.press("Enter")
        page.reload()
        tab_to(page, button(page, f"Put back: order {first}"))
        page.keyboard.press("Enter")
        expect(tabs(page).get_by_role("link", name="Orders 2")).to_be_visible()


@at_both_widths
def test_nothing_moves_under_the_pointer_and_no_cancellation_is_missed(
    browser, server, records, size
):
    ended, grown, aimed_at = (booked(records, "cafe", [LATTE]) for _ in range(3))
    with console(browser, server, size, "orders?line=cafe") as page:
        done = button(page, f"Done: order {aimed_at}")
        done.hover()
        place = done.bounding_box()
        new = booked(records, "cafe")
        booked(records, "cafe", of=grown)
        cancelled(records, "cafe", ended)
        refresh(page)
        expect(tickets(page).locator(".code")).to_have_text([grown, aimed_at, new])
        alarm = page.get_by_role("alert").filter(has_text=f"Cancelled: order {ended}")
        expect(alarm).to_contain_text("2 \u00d7 latte")
        expect(ticket(page, ended)).to_contain_class("struck")
        expect(ticket(page, grown)).to_contain_text("Added: 1 \u00d7 croissant")
        assert done.bounding_box() == place
        picture(page, "orders-cancelled")
        go_to(page, "Calls")
        page.reload()
        tab_to(page, alarm.get_by_role("button", name="Seen"))
        page.keyboard.press("Enter")
        expect(alarm).to_have_count(0)
        button(page, "Undo").click()
        expect(alarm).to_be_visible()


def test_an_order_that_changes_after_it_was_done_is_to_do_again(browser, server, records):
    order = booked(records, "cafe", [LATTE])
    with console(browser, server, DESKTOP, "orders?line=cafe") as page:
        button(page, f"Done: order {order}").dblclick()
        page.mouse.move(0, 0)
        expect(ticket(page, order)).to_have_count(0)
        booked(records, "cafe", of=order, note=MARKUP)
        expect(ticket(page, order)).to_contain_text("after it was done")
        expect(ticket(page, order).locator(".note")).to_contain_text(MARKUP)


def test_an_order_sounds_on_any_view_unless_that_is_muted(browser, server, records):
    def arrives(count):
        reference = booked(records, "cafe")
        refresh(page)
        expect(tabs(page).get_by_role("link", name=f"Orders {count}")).to_be_visible()
        return reference

    booked(records, "cafe")
    with console(browser, server, DESKTOP, "calls?line=cafe") as page:
        page.add_init_script(LISTEN)
        page.reload()
        page.get_by_role("heading", level=1).click()
        expect(button(page, "Sound on")).to_be_visible()
        expect(tabs(page).get_by_role("link", name="Orders 1")).to_be_visible()
        assert page.evaluate("played") == []
        order = arrives(2)
        rising = page.evaluate("played.splice(0)")
        assert rising == sorted(rising) != []
        cancelled(records, "cafe", order)
        expect(button(page, "Seen")).to_be_visible()
        falling = page.evaluate("played.splice(0)")
        assert falling[0] > falling[-1]
        tab_to(page, button(page, "Sound on"))
        page.keyboard.press("Enter")
        page.reload()
        page.get_by_role("heading", level=1).click()
        expect(button(page, "Sound off")).to_be_visible()
        expect(tabs(page).get_by_role("link", name="Orders 1")).to_be_visible()
        arrives(2)
        assert page.evaluate("played") == []


def test_it_says_when_the_browser_has_not_allowed_sound(browser, server, records):
    booked(records, "cafe")
    with new_page(browser, viewport=PHONE) as page:
        # Whatever a test asks of a page counts as its use, so this one is left alone at first.
        with page.expect_response(lambda response: "orders/news" in response.url):
            page.goto(f"{server.url}/console#token={server.token}")
        booked(records, "cafe")
        expect(page.get_by_text("your browser has not allowed sound yet")).to_be_visible()
        picture(page, "orders-silent")
        button(page, "Sound blocked. Allow").click()
        expect(button(page, "Sound on")).to_be_visible()


def test_an_order_by_telephone_arrives_and_is_found_by_its_number(browser, server, records):
    async def order():
        with closing(Phone(server.sip_port, "cafe", "+14125550142")) as phone:
            assert (await phone.invite()).kind == 200
            for words in ["Two large lattes to go, and that's all.", *["Yes, please."] * 4]:
                await phone.hear_out()
                # Longer than the gap between two sentences.
                await until(lambda: not any(packet.loud for packet in phone.media.got[-75:]))
                if records.book.count_to_do(["cafe"]):
                    break
                await phone.stream(spoken(phone, words))
            await phone.ask("BYE")

    with console(browser, server, DESKTOP, "orders?line=cafe") as page:
        # Playwright has this thread's event loop.
        with ThreadPoolExecutor(1) as aside:
            aside.submit(asyncio.run, order()).result()
        assert records.book.count_to_do(["cafe"]), records.archive.calls(Which(), 1)[0].words
        expect(tickets(page).locator(".items")).to_have_text("2 \u00d7latte$9.50large")
        page.get_by_label("Find a booking").fill("(412) 555-0142")
        expect(rows(page)).to_contain_text("2 \u00d7 latte")
        page.get_by_role("link", name="Look in the calls").click()
        expect(page.locator(".call-row .badge")).to_have_text(["Ordered"])


@at_both_widths
def test_a_booking_is_one_row_with_its_state_and_history(browser, server, records, size):
    with console(browser, server, size, "bookings?line=salon") as page:
        expect(page.get_by_role("link", name="Open the call page")).to_be_visible()
        booked(records, "salon", name=MARKUP, note="allergic to dye")
        moved = booked(records, "salon", call_id="ab12", caller="+14125550188")
        booked(records, "salon", call_id=OWNER + "a-key", of=moved, time="14:00", end="16:00")
        cancelled(records, "salon", booked(records, "salon", name="Priya Raman"))
        booked(records, "salon", name="Tom Okafor", to_send=True)
        pending = booked(records, "salon", name="Mei Lin", to_send=True)
        records.ledger.settle(pending, Refusal("hook", message="Nadia is away."))
        refresh(page)
        states = ["Refused", "Waiting for your system", "Cancelled", "Changed", "Booked"]
        expect(rows(page).locator(".badge")).to_have_text(states)
        expect(rows(page).last).to_contain_text(MARKUP)
        picture(page, "bookings")
        tab_to(page, button(page, "Changed"))
        page.keyboard.press("Enter")
        page.reload()
        expect(rows(page).locator(".code")).to_have_text([moved])
        tab_to(page, rows(page))
        page.keyboard.press("Enter")
        changed, made = (page.locator(".history > li").nth(n) for n in (0, 1))
        expect(changed).to_contain_text("by you, in the console")
        expect(changed).to_contain_text("Time: 10:30 AM → 2:00 PM")
        link = made.get_by_role("link", name="a call from +14125550188")
        expect(link).to_have_attribute("href", "#call/ab12?line=salon")
        picture(page, "booking")
        page.keyboard.press("Escape")
        expect(rows(page)).to_be_focused()


@at_both_widths
def test_a_name_that_was_spelled_out_is_found_with_its_call(browser, server, records, size):
    booked(records, "takeaway", name="Sam Patel")
    name = "siobhan" if size is DESKTOP else "niamh"
    with calling(server, "domain=takeaway") as caller:
        caller.type("a chicken tikka for collection", "that's all")
        caller.type("as soon as possible", " ".join(name.upper()), "yes")
        assert caller.all("result"), caller.transcript()
    with console(browser, server, size, "bookings?line=takeaway") as page:
        expect(rows(page)).to_have_count(2)
        page.keyboard.type("/+44 7700 900")
        expect(rows(page).locator("b")).to_have_text(["Sam Patel"])
        page.get_by_label("Find a booking").fill("nobody")
        expect(page.get_by_text("No booking has “nobody”")).to_be_visible()
        page.get_by_label("Find a booking").fill(name[1:])
        page.reload()
        expect(rows(page).locator("b")).to_have_text([name.title()])
        picture(page, "search")
        tab_to(page, page.get_by_role("link", name="Look in the calls"))
        page.keyboard.press("Enter")
        expect(page.locator(".call-row .badge")).to_have_text(["Ordered"])


@at_both_widths
def test_a_call_back_is_found_by_its_number(browser, server, records, size):
    for line, phone in (("cafe", "4125550163"), ("salon", "4125550164")):
        asked = Commit(CALLBACK_TASK, {"phone": phone})
        records.ledger.record(
            Origin(f"c{phone}", line, None), 1, asked, False, Stored(bundled(line))
        )
    with console(browser, server, size, "bookings?line=") as page:
        page.get_by_label("Find a booking").fill("+1 412 555 0163")
        found = page.get_by_role("list", name="Call-backs").get_by_role("link")
        expect(found).to_contain_text(["412-555-0163"])
        expect(found).to_contain_text("To ring")
        expect(page.get_by_text("No booking has")).to_be_hidden()
        picture(page, "search-call-back")
        page.get_by_label("Find a booking").fill("555 0165")
        expect(page.get_by_text("No booking has")).to_be_visible()
        expect(found).to_have_count(0)


def test_times_are_in_the_lines_format_and_name_their_zone_among_others(browser, server):
    with calling(server, "domain=takeaway") as caller:
        caller.type("are you open")
    with calling(server, "domain=salon") as caller:
        caller.type("a trim on March 5 at 2 pm")
    with console(browser, server, DESKTOP, "calls?line=") as page:
        times = page.locator(".call-row time")
        expect(times).to_contain_text(["New York time", "London time"])
        picture(page, "calls-zones")
        page.locator(".call-row", has_text="a trim on March").click()
        expect(page.locator(".acts b")).to_contain_text(["March 5"])
        expect(page.locator(".acts b")).to_contain_text(["2:00 PM"])
        page.goto(f"{server.url}/console#calls?line=salon")
        expect(times.first).not_to_contain_text("time")


@at_both_widths
def test_a_dish_that_has_sold_out_is_taken_off_its_order(browser, server, records, size):
    order = booked(records, "cafe")
    with operator(server) as api, console(browser, server, size, "orders?line=cafe") as page:
        Owner(api, "cafe").mark("product", "latte")
        try:
            button(page, f"Change: order {order}").click()
            button(page, "Take something off").click()
            page.get_by_role("spinbutton", name="latte").fill("0")
            picture(page, "orders-take-off")
            button(page, "Save").click()
            expect(ticket(page, order)).to_contain_text("Taken off: 2 \u00d7 latte")
            expect(ticket(page, order)).not_to_contain_text("Check this order")
        finally:
            Owner(api, "cafe").mark("product", "latte", False)
