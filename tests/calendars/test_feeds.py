"""Bookings as a calendar app gets them."""

import secrets
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
from fastapi.testclient import TestClient
from icalendar import Calendar

from offhook.turn import Commit
from offhook_server.calendars.feed import feed
from offhook_server.store.origin import Origin
from offhook_server.web.app import WebSettings, make_app
from tests.support.acted_line import switchboard
from tests.support.barbers import barbers, visit
from tests.support.server import offhook_here

TOKEN = {"Authorization": "Bearer only for these tests"}


def commit(records, slots, to_send=False, **options):
    origin = Origin(secrets.token_hex(8), "barbers", None)
    return records.ledger.record(origin, 0, Commit("book", slots, **options), to_send).reference


def events(records, domain, person=None):
    return Calendar.from_ical(feed(records.feeds, "barbers", domain, person)).events


@pytest.fixture
def client(tmp_path, records):
    board = switchboard(barbers(tmp_path), records)
    app = make_app(board, SimpleNamespace(), WebSettings(token="only for these tests"))
    return TestClient(app, base_url="http://localhost")


def test_an_event_follows_its_booking(tmp_path, store):
    domain = barbers(tmp_path)
    reference = commit(store, visit())
    (first,) = events(store, domain, "Jo")
    assert (first["SUMMARY"], first["SEQUENCE"]) == ("trim, Ann Lee", 0)
    commit(store, visit(barber="Sam", time="12:00"), replaces=reference)
    (moved,) = events(store, domain)
    assert (moved["UID"], moved["SEQUENCE"]) == (first["UID"], 1)
    assert (moved["SUMMARY"], moved.start - first.start) == (
        "Sam: trim, Ann Lee",
        timedelta(hours=2),
    )
    assert not events(store, domain, "Jo")
    commit(store, {}, replaces=reference, cancels=True)
    (ended,) = events(store, domain, "Sam")
    assert (ended["UID"], ended["SEQUENCE"], ended["STATUS"]) == (first["UID"], 2, "CANCELLED")
    store.erasure.by_reference(reference)
    commit(store, visit(), to_send=True)
    assert not events(store, domain)


def test_a_visit_over_a_change_of_the_clocks_has_its_real_length(tmp_path, records):
    commit(records, visit(service="color", date="2099-03-08", time="01:00", duration="120"))
    (found,) = events(records, barbers(tmp_path))
    assert (found.start, found.end) == tuple(datetime(2099, 3, 8, h, tzinfo=UTC) for h in (6, 8))


def test_it_has_nothing_sensitive_and_a_callers_words_stay_text(tmp_path, records):
    name = "Ann\r\nEND:VEVENT\r\nBEGIN:VEVENT\r\nATTENDEE:x;\\n, <b>Zoë</b>"
    reference = commit(records, visit(name=name, member="918273", note="use 918273, no nuts"))
    (found,) = events(records, barbers(tmp_path))
    assert "ATTENDEE" not in found and "Zoë" in found["SUMMARY"] and "<" not in found["SUMMARY"]
    told = " ".join(map(str, found.values()))
    assert "412-555-0147" in told and "no nuts" in told
    assert "918273" not in told and reference not in told


def test_an_address_opens_one_feed_until_it_is_replaced(client, records):
    def make(**body):
        return client.post("/v1/domains/barbers/feeds", json=body, headers=TOKEN)

    commit(records, visit())
    assert client.post("/v1/domains/barbers/feeds", json={}).status_code == 401
    hers, his, whole = (make(person=each).json()["path"] for each in ("jo", "Sam", None))
    assert [client.get(path).text.count("Ann Lee\r") for path in (hers, his, whole)] == [1, 0, 1]
    assert client.get(hers).headers["content-type"] == "text/calendar; charset=utf-8"
    assert make(person="Jo").status_code == make(person="Nobody").status_code == 409
    new = make(person="Jo", replace=True).json()["path"]
    assert [client.get(path).status_code for path in (hers, new, whole)] == [404, 200, 200]
    listed = client.get("/v1/feeds", headers=TOKEN).json()
    assert [each["person"] for each in listed] == ["Sam", None, "Jo"]
    assert client.delete(f"/v1/feeds/{listed[0]['id']}", headers=TOKEN).status_code == 204
    assert client.get(his).status_code == client.get("/calendars/.ics").status_code == 404


def test_the_command_gives_an_address_that_a_backup_keeps_but_does_not_hold(client, tmp_path):
    def run(*words, **options):
        return offhook_here(tmp_path, "feed", tmp_path / "barbers", *words, **options)

    address = run("Jo", "--site", "http://localhost/").stdout.strip()
    assert client.get(address).status_code == 200
    assert "--replace" in run("Jo", check=False).stderr and "Jo" in run("--list").stdout
    offhook_here(tmp_path, "backup", tmp_path / "copy.db")
    assert address[-36:-4].encode() not in (tmp_path / "copy.db").read_bytes()
    copy = ("--database-url", f"sqlite:///{tmp_path}/copy.db")
    assert "Jo" in run("--list", *copy).stdout
    run("Jo", "--withdraw")
    assert client.get(address).status_code == 404
