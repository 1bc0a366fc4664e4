"""Whole calls to a line whose staff have calendars."""

import asyncio
import logging
import socket
import subprocess
import sys
from contextlib import suppress
from datetime import timedelta

import httpx
import pytest
from icalendar import Calendar

from offhook.turn import NOBODY_BUSY
from offhook_server.calendars import fetching
from offhook_server.calendars.feed import feed
from offhook_server.calendars.fetching import CalendarError, fetch
from offhook_server.calendars.watch import Watch
from offhook_server.diagnosis.calendars import read_calendars
from offhook_server.diagnosis.setup import examine_lines
from tests.support.acted_line import call, calling, switchboard
from tests.support.barbers import DAY, asking, barbers
from tests.support.ical import between, calendar
from tests.support.server import eventually, offhook_here

DENTIST = calendar(between(DAY, "0930", "1100", "SUMMARY:Dentist"))


def booked(board, **changes):
    return [result["slots"] for result in call(board, asking(**changes), "affirm")[1]]


def after_read_back(board, meanwhile):
    async def run():
        async with calling(board) as line:
            await line.say(asking())
            meanwhile()
            return await line.say("affirm")

    return asyncio.run(run())


@pytest.fixture
def radicale(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        host = f"127.0.0.1:{spare.getsockname()[1]}"
    (tmp_path / "users").write_text("jo:p@ss")
    options = {
        "server-hosts": host,
        "storage-filesystem-folder": tmp_path / "radicale",
        "auth-type": "htpasswd",
        "auth-htpasswd-filename": tmp_path / "users",
        "auth-htpasswd-encryption": "plain",
        "logging-level": "error",
    }
    command = [sys.executable, "-m", "radicale", "--config", ""]
    with (
        subprocess.Popen([*command, *(f"--{n}={v}" for n, v in options.items())]) as server,
        httpx.Client(base_url=f"http://{host}/jo/", auth=("jo", "p@ss"), trust_env=False) as client,
    ):

        def is_up():
            assert server.poll() is None
            with suppress(httpx.TransportError):
                return client.request("MKCALENDAR", "work/").raise_for_status()

        try:
            eventually(is_up)
            yield server, client, f"http://jo:p%40ss@{host}/jo/work/"
        finally:
            server.kill()


def test_with_a_real_radicale(radicale, tmp_path, records, monkeypatch, caplog):
    server, client, address = radicale
    monkeypatch.setenv("JO", address)
    weekly = between(DAY - timedelta(14), "0930", "1100", "RRULE:FREQ=WEEKLY")
    client.put("work/class.ics", content=calendar(weekly)).raise_for_status()
    domain = barbers(tmp_path, "$JO")
    board = switchboard(domain, records)
    with board.attending():
        assert "11:00 AM" in call(board, asking(time="10:45"))[0]
        assert booked(board, time="11:00")
        # Her app copies the line's feed into her own calendar, and the booking can still be moved.
        (ours,) = Calendar.from_ical(feed(records.feeds, "barbers", domain, "Jo")).events
        client.put(
            "work/ours.ics", content=calendar(ours.to_ical().decode().strip())
        ).raise_for_status()
        proof = "move: (name=Ann Lee) (phone=4125550147)"
        _, (moved,) = call(board, proof, "(time=11:15)", "affirm")
        assert moved["slots"]["time"] == "11:15"
        server.kill()
        server.wait()
        assert not booked(board, time="15:00", phone="4125550148")
    assert "p%40ss" not in caplog.text and "/jo/work" not in caplog.text


def test_a_file_beside_the_domain_keeps_its_times_free(tmp_path, records):
    domain = barbers(tmp_path, "jo.ics")
    (tmp_path / "barbers/jo.ics").write_bytes(DENTIST)
    board = switchboard(domain, records)
    with board.attending():
        assert booked(board, barber="dontcare")[0]["barber"] == "Sam"


def test_what_is_put_in_the_calendar_after_the_read_back_is_not_booked(tmp_path, records, site):
    board = switchboard(barbers(tmp_path, "$JO"), records)
    with board.attending():
        said = after_read_back(board, lambda: setattr(site, "body", DENTIST))
    assert not list(records.results())
    assert "9:00 AM" in said or "11:00 AM" in said


def test_nothing_is_stored_if_the_calendar_is_down_at_the_yes(tmp_path, records, site):
    board = switchboard(barbers(tmp_path, "$JO"), records)
    with board.attending():
        after_read_back(board, lambda: setattr(site, "status", 503))
    assert not list(records.results())
    assert [row["reason"] for row in records.hand_overs()] == ["commit_failed"]


def test_whoever_cannot_be_read_is_not_offered_until_they_can(
    tmp_path, records, site, eager, caplog
):
    caplog.set_level(logging.INFO)
    site.status = 500
    one, other = (switchboard(barbers(tmp_path, "$JO"), records) for _ in range(2))
    with one.attending(), other.attending():
        eventually(lambda: caplog.text.count("HTTP status 500") == 2)
        (flag,) = records.flags()
        assert "calendar of Jo" in flag["reason"]
        assert booked(one, barber="dontcare")[0]["barber"] == "Sam"
        call(one, asking(time="12:00", phone="4125550148"))
        assert len(list(records.hand_overs())) == 1
        site.status = 200
        eventually(lambda: caplog.text.count("can be read again") == 2)
        assert booked(one, time="12:00", phone="4125550148")[0]["barber"] == "Jo"
    assert "hidden" not in caplog.text + flag["reason"]


def test_the_answer_is_one_object_until_it_changes_or_is_stale(tmp_path, site, later):
    domain = barbers(tmp_path, "$JO")
    watch = Watch(lambda: {"barbers": domain}, lambda *_: None)

    def busy():
        return watch.busy("barbers", domain, NOBODY_BUSY)

    assert busy().unknown == {"Jo"}
    site.body = DENTIST
    with watch.watching():
        first = eventually(lambda: not busy().unknown and busy())
    assert busy() is first and len(first.spans["Jo"]) == 1 and len(site.requests) == 1
    later(minutes=6)
    assert busy().unknown == {"Jo"}


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("$UNSET_CALENDAR", "UNSET_CALENDAR is not set"),
        ("hidden.ics", "no file"),
        ("../hidden.ics", "inside the domain's folder"),
        ("file:///hidden.ics", "https://"),
        ("https://[hidden", "cannot be read"),
    ],
)
def test_a_bad_source_is_named_without_its_address(tmp_path, cell, cause):
    ((_, problem),) = read_calendars(barbers(tmp_path, cell))
    assert cause in problem and "Jo" in problem and "hidden" not in problem


def test_size_and_redirects_have_limits(tmp_path, site, monkeypatch):
    monkeypatch.setattr(fetching, "MAX_BYTES", 20)
    with pytest.raises(CalendarError, match="larger than"):
        fetch("$JO", tmp_path)
    site.status, site.headers = 302, {"Location": "/elsewhere"}
    with pytest.raises(CalendarError, match="redirects too often"):
        fetch("$JO", tmp_path)
    assert site.requests[-1][0] == "/elsewhere"


def test_check_and_doctor_report_a_page_that_is_no_calendar(tmp_path, site):
    site.body = b"<html>Please sign in</html>"
    barbers(tmp_path, "$JO")
    done = offhook_here(tmp_path, "check", tmp_path / "barbers", check=False)
    assert done.returncode and "the calendar of Jo cannot be read" in done.stdout
    finding, _ = examine_lines([str(tmp_path / "barbers")])
    assert finding.verdict == "FAILED" and "iCalendar" in finding.detail
