"""Needs you and the overview in Chromium, on PostgreSQL, with SIP calls and a real webhook."""

import asyncio
import base64
import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime, time, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from zoneinfo import ZoneInfo

import psycopg
import pytest
from playwright.sync_api import expect

from benchmarks.server import serving
from offhook.turn import Commit, HandOver
from offhook_server.store import tables
from offhook_server.store.database import open_database, writing
from offhook_server.store.origin import Origin
from offhook_server.store.records import Records
from tests.support.browser import button
from tests.support.console import at_both_widths, console, go_to, picture, tab_to, tabs
from tests.support.domains import written
from tests.support.server import calling
from tests.support.sip_phone import Phone
from tests.support.stored import stored_call, turn
from tests.support.tickets import TICKETS, at_read_back

pytestmark = pytest.mark.slow

ZONE = ZoneInfo("Asia/Kolkata")
MARKUP = "<img src=x onerror=alert(1)>"


class Till(BaseHTTPRequestHandler):
    """The owner's own system. It fails until it is given an answer."""

    answer = None

    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.send_response(200 if self.answer else 503)
        self.end_headers()
        self.wfile.write(json.dumps(self.answer).encode())

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def url(postgresql):
    folder = postgresql.folder
    with psycopg.connect(host=folder, user="offhook", dbname="postgres", autocommit=True) as admin:
        admin.execute("CREATE DATABASE needs")
    return f"postgresql://offhook@/needs?host={folder}"


@pytest.fixture(scope="module")
def server(tmp_path_factory, url):
    folder = tmp_path_factory.mktemp("needs")
    with ThreadingHTTPServer(("127.0.0.1", 0), Till) as till:
        threading.Thread(target=till.serve_forever, daemon=True).start()
        hooks = f"{{commit: 'http://127.0.0.1:{till.server_port}/'}}"
        own = f"title: Box Office\ntimezone: {ZONE}\n"
        own += f"tasks:\n  buy: {{slots: [ticket], hooks: {hooks}}}"
        box = written(folder / "box", (TICKETS / "domain.yaml").read_text() + own)
        env = {"OFFHOOK_DATABASE_URL": url, "OFFHOOK_WEBHOOK_SECRET": base64.b64encode(b"x" * 32)}
        with serving(folder / "data", "clinic", box, "--tts", "pyttsx3", env=env) as running:
            yield running
        till.shutdown()
    assert "Traceback" not in running.log, running.log


@pytest.fixture
def records(server, url):
    with writing(engine := open_database(url)) as connection:
        for table in (tables.results, tables.flags, tables.hand_overs, tables.turns, tables.calls):
            connection.execute(table.delete())
    engine.dispose()
    with closing(Records(url)) as opened:
        yield opened


def items(page):
    return page.locator(".need:not(.gone)")


def hand_over(records, reason, slots, caller=None):
    origin = Origin(stored_call(records, domain="clinic", outcome="hand_over"), "clinic", caller)
    records.add_hand_over(origin, HandOver(reason, "book", slots))


async def ask_for_a_call_back(port):
    with closing(Phone(port, "box", "6175550100")) as phone:
        assert (await phone.invite()).kind == 200
        await phone.hear_out()
        await phone.press("0")
        # A key that comes before the number has been read back confirms nothing.
        while not phone.received("BYE"):
            await asyncio.sleep(0.2)
            if not any(packet.loud for packet in phone.media.got[-75:]):
                await phone.press("1")
                await phone.hear_out()
        phone.reply(await phone.expect("BYE"))


def test_a_sip_caller_who_wants_a_person_is_one_item_that_keys_can_tick(browser, server, records):
    with console(browser, server, view="needs?line=box") as page:
        expect(page.get_by_role("heading", name="Nothing needs you")).to_be_visible()
        # Playwright has this thread's event loop.
        with ThreadPoolExecutor() as pool:
            call = asyncio.wait_for(ask_for_a_call_back(server.sip_port), 90)
            pool.submit(asyncio.run, call).result()
        expect(items(page)).to_contain_text(["Wants a call back"])
        expect(items(page)).to_contain_text("asked to speak to someone")
        ring = items(page).get_by_role("link", name="Ring")
        expect(ring).to_have_attribute("href", "tel:6175550100")
        expect(tabs(page).get_by_role("link", name="Needs you 1")).to_be_visible()
        tab_to(page, button(items(page), "Done"))
        page.keyboard.press("Enter")
        expect(items(page)).to_have_count(0)
        assert not any(records.inbox.open_counts("box").values())
        page.keyboard.press("Enter")
        expect(items(page)).to_have_count(1)
        counts = records.inbox.open_counts("box")
        assert (counts["hand-overs"], counts["callbacks"]) == (1, 1)
        page.keyboard.press("Shift+Tab")
        page.keyboard.press("Enter")
        expect(page.get_by_role("heading", name="A call")).to_be_visible()


@at_both_widths
def test_a_commit_in_doubt_follows_its_webhook(browser, server, records, size, monkeypatch):
    with console(browser, server, size, "needs?line=box") as page:
        with at_read_back(server, 7, "domain=box") as caller:
            caller.type("yes")
            expect(items(page)).to_contain_text(["No answer about the booking"])
        for words in ("503", "No number to ring", "Ticket7"):
            expect(items(page)).to_contain_text(words)
        picture(page, "needs-unknown")
        button(items(page), "Done").click()
        expect(items(page)).to_have_count(0)
        monkeypatch.setattr(Till, "answer", {"ok": False, "message": f"Sold. {MARKUP}"})
        records.ledger.hurry(["box"])
        expect(items(page)).to_contain_text(["Your system refused the booking"])
        expect(items(page)).to_contain_text(MARKUP)


@at_both_widths
def test_an_emergency_shows_everywhere_until_it_is_ticked(browser, server, records, size):
    with console(browser, server, size, "calls?line=box") as page:
        page.evaluate(
            "Object.defineProperty(document, 'hidden', {value: true, configurable: true})"
        )
        with calling(server, "domain=clinic") as caller:
            caller.type("my chest hurts and I can't breathe")
        expect(page).to_have_title("\u26a0 EMERGENCY · Calls · Box Office")
        page.evaluate("delete document.hidden")
        banner = page.get_by_role("alert", name="Emergency")
        for tab in tabs(page).get_by_role("link").all():
            tab.click()
            expect(banner).to_be_in_viewport()
            assert "EMERGENCY" in page.title()
        page.goto(f"{server.url}/console#calls?line=clinic")
        expect(page.locator(".call-row .badge")).to_have_text(["Emergency"])
        hand_over(records, "late_note", {"note": "allergic to latex"}, "+12025550143")
        hand_over(records, "misunderstood", {"department": "dermatology", "date": "2030-03-05"})
        records.add_trouble("clinic", "Jo", "the calendar of Jo cannot be read: it answered 404")
        tab_to(page, banner.get_by_role("link", name="See what to do"))
        page.keyboard.press("Enter")
        expect(items(page)).to_contain_text(["ring 911", "calendar", "March 5", "latex"])
        page.get_by_role("heading", level=1).click()
        picture(page, "needs")
        page.emulate_media(color_scheme="dark")
        picture(page, "needs-dark")
        button(items(page).first, "Done").dblclick()
        expect(banner).to_be_hidden()
        expect(items(page)).to_have_count(3)
        assert "EMERGENCY" not in page.title()
        button(page.locator("#toast"), "Undo").click()
        expect(banner).to_be_visible()
        button(items(page).filter(has_text="ring 911"), "Done").click()
        expect(banner).to_be_hidden()
        button(page.get_by_role("group", name="Show"), "Done").click()
        page.reload()
        expect(items(page)).to_contain_text(["Emergency"])
        picture(page, "needs-done")
        button(items(page), "Not done").click()
        expect(banner).to_be_visible()


def test_an_emergency_quotes_the_caller_unless_the_line_keeps_no_words(browser, server, records):
    for line in ("box", "clinic"):
        with calling(server, f"domain={line}") as caller:
            caller.type(f"my husband has stopped breathing {MARKUP}")
    with console(browser, server, view="needs?line=") as page:
        expect(items(page)).to_contain_text(["Emergency"] * 2)
        expect(page.locator(".said-words")).to_contain_text([f"stopped breathing {MARKUP}"])
        expect(items(page).filter(has_text="Box Office")).to_contain_text("stopped breathing")
        expect(page.locator(".said-words")).to_have_count(1)


@at_both_widths
def test_the_overview_has_the_lines_days_and_words(browser, server, records, size, monkeypatch):
    midnight = datetime.combine(datetime.now(ZONE), time(), ZONE)
    with console(browser, server, size, "overview?line=box") as page:
        expect(page.get_by_role("link", name="Open the call page")).to_be_visible()
        with monkeypatch.context() as patch:
            for days in range(12):
                # The last minute of a day, which is the next day in the browser's zone.
                moment = (midnight - timedelta(days=days, minutes=1)).astimezone(UTC)
                patch.setattr(tables, "now", lambda moment=moment: moment)
                for number in range(2 + days * 5 % 7):
                    said = turn(
                        "eh", question="request ticket", trouble=None if number else "silence"
                    )
                    outcome = "result" if number else "hand_over"
                    call_id = stored_call(records, said, domain="box", outcome=outcome)
                    if number:
                        sold = Commit("buy", {"ticket": str(days * 10 + number)})
                        records.ledger.record(Origin(call_id, "box", None), 0, sold)
        page.reload()
        expect(page.locator(".figure")).to_have_text(["31", "25", "6", "0.30 s"])
        expect(page.locator(".stuck li")).to_contain_text(["Asking for the ticket6 of 31 times"])
        picture(page, "overview-week")
        tab_to(page, button(page, "30 days"))
        page.keyboard.press("Enter")
        plot = page.locator(".plot").first
        expect(plot.get_by_role("img")).to_have_count(30)
        page.keyboard.press("Tab")
        page.keyboard.press("ArrowLeft")
        yesterday = midnight - timedelta(days=1)
        words = f"{yesterday:%A, %B} {yesterday.day}: 2 calls"
        expect(plot.get_by_role("img", name=words)).to_be_focused()
        expect(plot.locator(".reading")).to_have_text(words)
        picture(page, "overview-month")
        # In the last hour of the line's day, all the other calls are too old.
        stored_call(records, turn("eh"), domain="box", outcome="result")
        button(page, "24 hours").click()
        page.reload()
        expect(plot.get_by_role("img", name="11:00 PM to 12:00 AM")).to_have_count(1)
        picture(page, "overview-day")
        go_to(page, "Needs you")
        picture(page, "needs-empty")
