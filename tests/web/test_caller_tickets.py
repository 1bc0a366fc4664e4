"""What a caller's screen is sent of a result."""

import json

from offhook.call.outputs import Result
from offhook.domain.model import Domain
from offhook.domain.spec import DomainSpec
from offhook.turn import Booking, Commit
from offhook_server.calls import protocol

SLOTS = {
    "seats": {"type": "number"},
    "name": {"type": "name"},
    "email": {"type": "email"},
    "pin": {"type": "digits", "length": 4, "sensitive": True},
}
TASKS = {"book": {"slots": list(SLOTS)}}
DOMAIN = Domain("hall", DomainSpec(slots=SLOTS, tasks=TASKS), {})
BOOKED = {"seats": "2", "name": "Ann Lee", "email": "ann@shop.example", "pin": "7391"}
BOOKED |= {"note": "a wheelchair", "internal_column": "X9"}


def ticket(commit):
    return protocol.encode(Result(commit, "123456"), DOMAIN)["ticket"]


def test_a_ticket_marks_what_is_personal_and_lacks_secrets_and_columns():
    shown = ticket(Commit("book", BOOKED))
    personal = {field["value"]: field["personal"] for field in shown["fields"]}
    assert personal == {"2": False, "Ann Lee": True, "ann@shop.example": True}
    assert shown["note"] == "a wheelchair"
    assert "7391" not in json.dumps(shown)


def test_a_cancellation_shows_the_booking_but_not_whose_it_was():
    before = Booking("123456", BOOKED, task="book")
    shown = ticket(Commit("cancel", {}, replaces="123456", cancels=True, before=before))
    assert ([field["value"] for field in shown["fields"]], shown["note"]) == (["2"], None)


def test_the_reference_is_sent_even_if_its_ticket_fails(monkeypatch, caplog):
    monkeypatch.setattr(protocol, "caller_ticket", lambda *_: int("7391 is no number"))
    event = protocol.encode(Result(Commit("book", BOOKED), "123456"), DOMAIN)
    assert (event["reference"], event["ticket"]) == ("123456", None)
    assert "was not written" in caplog.text
    assert "7391" not in caplog.text
