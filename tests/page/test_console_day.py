"""The day in a real browser, on a real server, beside typed calls."""

import os
import re
import subprocess
from datetime import date, timedelta
from itertools import count

import pytest
from playwright.sync_api import expect

from benchmarks.server import serving
from tests.support import needs
from tests.support.browser import button
from tests.support.console import (
    DESKTOP,
    PHONE,
    at_both_widths,
    console,
    go_to,
    picture,
    refresh,
    tab_to,
)
from tests.support.desk import Owner
from tests.support.server import calling, operator

pytestmark = pytest.mark.slow

ANN = {
    "service": "trim",
    "stylist": "Nadia",
    "time": "10:00",
    "name": "Ann Lee",
    "phone": "4125550147",
}
BUSY_DAY = (
    ("haircut", "Nadia", "09:00", "Dana Whitlock", ""),
    ("color", "Nadia", "10:00", "Priya Raman", "Allergic to PPD"),
    ("bang trim", "Nadia", "14:00", "Zoë O'Hara", ""),
    ("men's cut", "Marcus", "10:30", "Tom Okafor", "Parks at the back"),
    ("haircut, blowout", "Marcus", "15:00", "Margarethe Vandenberghe-Smith", ""),
    ("blowout", "Yolanda", "14:00", "Ines Duarte", ""),
)
_weeks = count(1)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    lines = "salon", "restaurants"
    with serving(tmp_path_factory.mktemp("day"), *lines, "--tts", "pyttsx3") as served:
        yield served
    assert "Traceback" not in served.log, served.log


@pytest.fixture
def salon(server):
    with operator(server) as api:
        yield Owner(api, "salon")


@pytest.fixture
def day(salon):
    """A Thursday, in a week that no other test uses, on which everybody is in."""
    while True:
        found = date.today() + timedelta(7 * next(_weeks) + 3 - date.today().weekday())
        if all(column["hours"] for column in salon.days(found)["days"][0]["columns"]):
            return found


def fill(salon, day):
    for service, stylist, time, name, note in BUSY_DAY:
        visit = {"service": service, "stylist": stylist, "time": time, "name": name, "note": note}
        salon.booked(ANN | visit | {"date": str(day)})
    salon.block(f"{day}T12:00", f"{day}T13:30", "Marcus", "Dentist")


def asks_for(caller, day, time="10 am"):
    return caller.type(f"I'd like a trim with Nadia on {day:%B} {day.day} at {time}")["text"]


def to_read_back(caller, day):
    asks_for(caller, day)
    caller.type("my name is John Smith")
    assert "Shall I book it" in caller.type(f"412 555 {day:%m%d}")["text"]


def form(page, title):
    return page.get_by_role("dialog", name=title)


def column(page, name):
    return page.get_by_role("region", name=name)


def free_time(page, words):
    return page.get_by_role("radio", name=re.compile(f"^{words}".replace(" ", r"\s")))


@at_both_widths
def test_the_diary_shows_a_day_a_week_and_a_list_and_keeps_its_place(
    browser, server, salon, day, size
):
    fill(salon, day)
    with console(browser, server, size, f"day?line=salon&date={day}") as page:
        expect(column(page, "Nadia").get_by_role("button")).to_have_count(3)
        expect(page.get_by_text(re.compile(r"6 bookings · Open 9:00\sAM.7:00\sPM"))).to_be_visible()
        expect(column(page, "Nadia").get_by_text("Allergy")).to_be_in_viewport(ratio=1)
        expect(column(page, "Marcus").get_by_role("button", name="Dentist")).to_be_visible()
        short, long = (button_of(page, name).bounding_box() for name in ("Dana", "Priya"))
        assert long["y"] - short["y"] == pytest.approx((short["height"] + 2) * 60 / 45, abs=1)
        assert column(page, "Yolanda").bounding_box()["x"] < size["width"] - 100
        picture(page, "day-diary")
        button(page, "Week").click()
        thursday = page.get_by_role("listitem").filter(has_text="Thursday")
        expect(thursday.get_by_role("group", name="Nadia").get_by_role("button")).to_have_count(3)
        picture(page, "day-week")
        marked_up = {"stylist": "Marcus", "time": "17:30", "note": "<b>Parks</b> at the back"}
        salon.booked(ANN | marked_up | {"date": str(day)})
        button(page, "List").click()
        expect(page.get_by_text("<b>Parks</b> at the back")).to_be_visible()
        picture(page, "day-list")
        page.get_by_label("Whose").select_option("Yolanda")
        page.reload()
        expect(page.locator(".agenda .entry")).to_have_text([re.compile("Ines Duarte")])
        button(page, "Later").click()
        expect(page.get_by_role("heading", name="Nothing is booked")).to_be_visible()
        page.go_back()
        expect(page.get_by_text("Ines Duarte")).to_be_visible()


def button_of(page, guest):
    return page.get_by_role("button", name=guest)


# What is on top at that point of the window, even if it takes no clicks.
ON_TOP = """([x, y]) => {
  document.querySelector(".diary .now").style.pointerEvents = "auto";
  return document.elementFromPoint(x, y).closest("button, .now").className;
}"""


@at_both_widths
def test_no_time_looks_free_that_is_not_and_no_name_is_struck_out(
    browser, server, salon, day, size
):
    def just_after_nine(route):
        route.fulfill(json=route.fetch().json() | {"now": f"{day}T09:08"})

    salon.booked(ANN | {"date": str(day), "time": "09:00"})
    salon.block(f"{day}T00:00", f"{day + timedelta(1)}T00:00", "Nadia", "Off sick")
    with console(browser, server, size) as page:
        page.route("**/v1/day?*", just_after_nine)
        page.goto(f"{server.url}/console#day?line=salon&date={day}")
        expect(column(page, "Marcus").locator(".off")).to_have_text(["Not in", "Break"])
        whole, block = column(page, "Nadia").bounding_box(), button_of(page, "Off sick")
        assert block.bounding_box()["width"] > whole["width"] - 8
        visit = button_of(page, "Ann Lee").bounding_box()
        assert block.get_by_text("Off sick").bounding_box()["y"] > visit["y"] + visit["height"]
        crossing = visit["x"] + 20, page.locator(".diary .now").bounding_box()["y"] + 1
        assert "visit" in page.evaluate(ON_TOP, crossing)
        picture(page, "day-off-sick")
        page.unroute_all(behavior="ignoreErrors")


def test_now_is_by_the_lines_clock(browser, server, salon, day):
    def at_half_past_ten(route):
        route.fulfill(json=route.fetch().json() | {"now": f"{day}T10:30"})

    fill(salon, day)
    with console(
        browser, server, view="day?line=salon&date=nonsense&whose=Nobody", color_scheme="dark"
    ) as page:
        today = salon.api.get("/v1/day?domain=salon").json()["now"][:10]
        expect(page.get_by_label("Go to a day")).to_have_value(today)
        page.route("**/v1/day?*", at_half_past_ten)
        page.get_by_label("Go to a day").fill(str(day))
        expect(button_of(page, "Tom")).to_be_visible()
        line, visit = (
            page.locator(".diary .now").bounding_box(),
            button_of(page, "Tom").bounding_box(),
        )
        assert line["y"] == pytest.approx(visit["y"], abs=2)
        picture(page, "day-dark")
        page.unroute_all(behavior="ignoreErrors")


@at_both_widths
def test_a_booking_is_added_moved_and_cancelled_by_keyboard(browser, server, salon, day, size):
    def press(target, *keys):
        tab_to(page, target)
        for key in keys:
            page.keyboard.press(key)

    with console(browser, server, size, f"day?line=salon&date={day}") as page:
        press(button(page, "Add a booking"), "Enter")
        press(page.get_by_role("checkbox", name="Trim", exact=True), "Space")
        press(form(page, "Add a booking").get_by_label("Stylist"), "N")
        expect(free_time(page, "5:00 PM")).to_have_count(0)
        press(free_time(page, "9:00 AM"), *["ArrowRight"] * 4)
        for label, text in (("Name", "Ann Lee"), ("Phone number", "412 555 0147")):
            press(form(page, "Add a booking").get_by_label(label), *text)
        picture(page, "day-add")
        page.keyboard.press("Enter")
        expect(column(page, "Nadia").get_by_role("button", name="Ann Lee")).to_be_visible()
        with calling(server, "domain=salon") as caller:
            assert "don't have 10:00 AM free" in asks_for(caller, day)

        press(button_of(page, "Ann Lee"), "Enter")
        picture(page, "day-card")
        press(button(page, "Move or change"), "Enter")
        expect(free_time(page, "10:00 AM")).to_be_checked()
        press(form(page, "Move or change").get_by_label("Stylist"), "M")
        expect(free_time(page, "9:00 AM")).to_have_count(0)
        press(free_time(page, "10:00 AM"), "ArrowRight")
        picture(page, "day-move")
        page.keyboard.press("Enter")
        expect(column(page, "Marcus").get_by_role("button", name="Ann Lee")).to_be_focused()
        assert [visit["start"] for visit in salon.days(day)["visits"]] == [615]

        page.keyboard.press("Enter")
        press(button(page, "Cancel booking"), "Enter")
        press(button(page, "Cancel the booking"))
        picture(page, "day-cancel")
        page.keyboard.press("Enter")
        expect(page.locator("#toast")).to_contain_text("Cancelled: Ann Lee")
        expect(button_of(page, "Ann Lee")).to_have_count(0)
        page.keyboard.press("n")
        expect(page.get_by_label("Go to a day")).to_have_value(str(day + timedelta(1)))


@at_both_widths
def test_a_clash_is_told_and_a_retry_stores_one_booking(browser, server, salon, day, size):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    with console(browser, server, size, f"day?line=salon&date={day}") as page:
        column(page, "Nadia").locator(".work").first.click(position={"x": 20, "y": 100})
        adding = form(page, "Add a booking")
        adding.get_by_role("checkbox", name="Trim", exact=True).check()
        expect(free_time(page, "10:00 AM")).to_be_checked()
        adding.get_by_label("Name").fill("Ann Lee")
        adding.get_by_label("Phone number").fill("412 555 0147")
        with calling(server, "domain=salon") as caller:
            to_read_back(caller, day)
            assert "You're booked" in caller.type("yes")["text"]
        button(page, "Book").click()
        expect(adding.get_by_role("alert")).to_contain_text("That time is not free")
        expect(free_time(page, "10:00 AM")).to_have_count(0)
        expect(adding.get_by_role("alert")).to_be_in_viewport(ratio=1)
        picture(page, "day-clash")
        free_time(page, "11:00 AM").check()
        page.route("**/salon/bookings", lose_the_answer, times=1)
        button(page, "Book").click()
        expect(adding.get_by_role("alert")).to_contain_text("will not be stored twice")
        button(page, "Book").dblclick()
        expect(page.locator("#toast")).to_contain_text("Booked: Ann Lee")
        assert [visit["guest"] for visit in salon.days(day)["visits"]] == ["John Smith", "Ann Lee"]


def test_a_booking_that_changed_under_the_form_is_not_overwritten(browser, server, salon, day):
    reference = salon.booked(ANN | {"date": str(day)})
    with console(browser, server, view=f"day?line=salon&date={day}") as page:
        button_of(page, "Ann Lee").click()
        button(page, "Move or change").click()
        free_time(page, "11:00 AM").check()
        salon.change(reference, {"time": "15:00"})
        button(page, "Save").click()
        expect(form(page, "Move or change").get_by_role("alert")).to_contain_text(
            "changed meanwhile"
        )
    assert [visit["start"] for visit in salon.days(day)["visits"]] == [900]


@at_both_widths
def test_a_block_names_its_overlaps_stops_a_caller_and_can_be_removed(
    browser, server, salon, day, size
):
    salon.booked(ANN | {"date": str(day), "time": "15:00"})
    with console(browser, server, size, f"day?line=salon&date={day}") as page:
        expect(button_of(page, "Ann Lee")).to_be_visible()
        page.keyboard.press("b")
        blocking = form(page, "Block out time")
        expect(blocking).to_contain_text("It overlaps no booking")
        page.keyboard.press("N")
        tab_to(page, blocking.get_by_label("All day"))
        page.keyboard.press("Space")
        blocking.get_by_label("Last day").fill(str(day + timedelta(1)))
        expect(blocking).to_contain_text(re.compile("It overlaps 1 booking.*Ann Lee"))
        tab_to(page, blocking.get_by_label("Reason"))
        page.keyboard.type("Training")
        picture(page, "day-block")
        with calling(server, "domain=salon") as caller:
            to_read_back(caller, day)
            page.keyboard.press("Enter")
            expect(page.locator("#toast")).to_contain_text("1 booking still stands")
            assert "just taken" in caller.type("yes")["text"]
        expect(column(page, "Marcus").get_by_role("button")).to_have_count(0)
        picture(page, "day-blocked")
        tab_to(page, column(page, "Nadia").get_by_role("button", name="Training"))
        page.keyboard.press("Enter")
        tab_to(page, button(page, "Remove the block"))
        page.keyboard.press("Enter")
        expect(button_of(page, "Training")).to_have_count(0)
        assert "10:00" in salon.times({"service": "trim", "stylist": "Nadia", "date": str(day)})
        button(page, "Undo").click()
        expect(button_of(page, "Training")).to_be_visible()


@at_both_widths
def test_other_lines_have_a_list_by_the_bookings_own_date(browser, server, salon, day, size):
    salon.booked(ANN | {"date": str(day)})
    tables = Owner(salon.api, "restaurants")
    for place, time in (("Olive Branch", "19:30"), ("Little Venice", "12:00")):
        tables.booked(
            {"restaurant": place, "date": str(day), "time": time, "guests": "2", "name": "Okafor"}
        )
    with console(browser, server, size, f"day?line=restaurants&date={day - timedelta(1)}") as page:
        button(page, "Add a booking").click()
        adding = form(page, "Add a booking")
        adding.get_by_label("Restaurant").select_option("Olive Branch")
        adding.locator("[type=date]").fill(str(day))
        adding.get_by_role("spinbutton").fill("4")
        adding.get_by_label("Name").fill("Duarte")
        free_time(page, "7:00 PM").check()
        picture(page, "day-add-table")
        button(page, "Book").click()
        rows = page.locator(".agenda .entry")
        expect(rows).to_have_text([re.compile(text) for text in ("Venice", "Duarte", "7:30")])
        button(page, "Diary").click()
        expect(column(page, "Olive Branch").get_by_role("button")).to_have_count(2)
        picture(page, "day-tables")
        page.goto(f"{server.url}/console#day?line=&date={day}")
        expect(rows).to_have_count(4)
        expect(rows.first).to_contain_text("Offhook Salon")
        picture(page, "day-all")


def test_a_new_booking_moves_nothing_and_takes_no_focus(browser, server, salon, day):
    salon.booked(ANN | {"date": str(day), "time": "15:00"})
    with console(browser, server, view=f"day?line=salon&date={day}") as page:
        tab_to(page, ann := button_of(page, "Ann Lee"))
        before = ann.bounding_box()
        salon.booked(ANN | {"date": str(day), "name": "Bo Early"})
        refresh(page)
        expect(button_of(page, "Bo Early")).to_be_visible()
        expect(ann).to_be_focused()
        assert ann.bounding_box() == before


def test_each_layout_prints_on_one_sheet_without_its_controls(
    browser, server, salon, day, tmp_path
):
    fill(salon, day)
    pdftotext, folder = needs.program("pdftotext"), os.environ.get("CONSOLE_SCREENSHOTS", tmp_path)
    with console(browser, server, DESKTOP, color_scheme="dark") as page:
        for name, query in (("diary", ""), ("week", "by=week"), ("list", "as=list")):
            page.goto(f"{server.url}/console#day?line=salon&date={day}&{query}")
            expect(page.locator(f".{name.replace('list', 'agenda')}")).to_contain_text("Ines")
            page.pdf(path=(file := f"{folder}/print-{name}.pdf"), format="A4")
            text = subprocess.check_output([pdftotext, file, "-"], text=True)
            assert text.count("\f") == 1, name
            assert all(words in text for words in ("Offhook Salon", "Dentist", "Ines Duarte"))
            assert not any(words in text for words in ("Sign out", "Add a booking", "Print"))


def test_many_columns_go_on_to_a_second_sheet(browser, server, salon, day, tmp_path):
    def with_more_staff(route):
        found = route.fetch().json()
        columns = found["days"][0]["columns"]
        columns += [columns[0] | {"name": f"Chair {number}"} for number in range(6)]
        route.fulfill(json=found)

    fill(salon, day)
    file = f"{os.environ.get('CONSOLE_SCREENSHOTS', tmp_path)}/print-wide.pdf"
    with console(browser, server) as page:
        page.route("**/v1/day?*", with_more_staff)
        page.goto(f"{server.url}/console#day?line=salon&date={day}")
        expect(column(page, "Chair 5")).to_be_visible()
        page.pdf(path=file, format="A4")
        page.unroute_all(behavior="ignoreErrors")
    text = subprocess.check_output([needs.program("pdftotext"), file, "-"], text=True)
    first, second, _ = text.split("\f")
    assert "Ines" in first and "Chair 5" in second
    assert all(re.search(r"^11\sAM$", sheet, re.MULTILINE) for sheet in (first, second))


@at_both_widths
def test_a_walk_in_under_a_block_needs_you_until_it_is_moved(browser, server, salon, day, size):
    fill(salon, day)
    guest = f"Una Kavanagh {'Lee' if size is PHONE else 'Ray'}"
    with console(browser, server, size, f"day?line=salon&date={day}") as page:
        button(page, "Add a booking").click()
        adding = form(page, "Add a booking")
        adding.get_by_label("Perm", exact=True).check()
        adding.get_by_label("Stylist").select_option("Marcus")
        expect(adding).to_contain_text("Marcus does not take bookings for this service.")
        adding.get_by_label("Perm", exact=True).uncheck()
        adding.get_by_label("Trim", exact=True).check()
        free_time(page, "5:00 PM").check()
        adding.get_by_label("Name").fill(guest)
        button(adding, "Book").click()
        salon_visit = column(page, "Marcus").get_by_role("button", name=guest)
        expect(salon_visit).to_be_visible()
        salon.block(f"{day}T17:00", f"{day}T18:00", "Marcus", "Training")
        page.reload()
        expect(salon_visit).to_contain_text("Clash")
        assert page.locator(".diary .visit").evaluate_all(NO_LINE_IS_CUT)
        picture(page, "day-under-block")
        page.get_by_label("Find a booking").fill("cavanagh")
        expect(page.get_by_text("These names sound like it")).to_be_visible()
        expect(page.locator(".booking-row").first).to_contain_text(guest)
        picture(page, "search-by-sound")
        go_to(page, "Needs you")
        item = page.locator(".need:not(.gone)").filter(has_text=guest)
        expect(item).to_contain_text("blocked out for Marcus (Training)")
        picture(page, "needs-clash")
        button(item, "Open the booking").click()
        expect(page.locator("dialog .clash")).to_contain_text("Training")
        picture(page, "card-clash")
        button(page, "Move or change").click()
        free_time(page, "6:00 PM").check()
        button(page, "Save").click()
        expect(item).to_have_count(0)


NO_LINE_IS_CUT = """visits => visits.every(visit => [...visit.children].every(part => {
  const [outer, inner] = [visit, part].map(node => node.getBoundingClientRect());
  return inner.left >= outer.right || inner.bottom <= outer.bottom + 1;
}))"""
