"""Confirmations and reminders, from whole calls."""

from datetime import timedelta

import pytest

from offhook.domain.loading import load_domain
from offhook.turn import Booking
from offhook_server.lines.cache import find_domain
from offhook_server.messages.drafting import Drafter
from offhook_server.messages.settings import Settings
from offhook_server.messages.wording import described, worded
from offhook_server.store import tables
from offhook_server.store.origin import Origin
from tests.support.acted_line import call, switchboard
from tests.support.barbers import DAY, asking, barbers, visit
from tests.support.post import PROOF

ANN = "+14125550147"
WHEN = f"on {DAY:%A, %B} {DAY.day}"


def test_a_text_confirms_and_one_reminder_follows_the_booking(shop, store, later):
    line = shop()
    line.book()
    booking = f"booking for trim with Jo {WHEN} at 10:00 AM"
    assert line.deliver() == [(ANN, f"Top Cuts: your {booking} is confirmed.")]
    call(line.board, f"move: {PROOF}", "(time=15:00)", "affirm")
    ((_, moved),) = line.deliver()
    assert "3:00 PM is confirmed, in place of" in moved
    assert line.listed() == [
        "confirmed sent",
        "reminder dropped",
        "changed sent",
        "reminder waiting",
    ]
    due = store.messages.latest("barbers", 1)[0]["due_at"]
    assert f"{line.domain.local(due)}" == f"{DAY - timedelta(1)} 15:00:00"
    later(seconds=(due - tables.now()).total_seconds() - 1)
    assert not line.deliver()
    later(seconds=2)
    assert line.deliver() == [(ANN, f"Top Cuts: a reminder of your {booking[:-8]}3:00 PM.")]
    assert not line.deliver()


def test_a_cancellation_is_told_and_ends_the_reminder(shop, store, later):
    line = shop()
    line.book()
    line.deliver()
    call(line.board, f"cancel: {PROOF}", "affirm")
    ((_, text),) = line.deliver()
    assert text.endswith("10:00 AM is cancelled.")
    assert line.listed() == ["confirmed sent", "reminder dropped", "cancelled sent"]


def test_an_email_reaches_a_real_server_with_none_of_the_callers_words(shop, box):
    line = shop("email: $MAIL")
    name = "Ann Visit Evil Dot Com"
    reference = line.book(email="o'neil+x@example.com", name=name, member="918273")
    assert not line.deliver()
    ((envelope, mail),) = box.mails
    assert envelope == ["o'neil+x@example.com"] and mail["Subject"] == "Top Cuts: confirmed"
    assert mail["From"] == "Top Cuts <desk@shop.example>"
    assert mail.get_content_type() == "text/plain" and WHEN in mail.get_content()
    assert not [each for each in ("Evil", "918273", reference) if each in mail.get_content()]


def test_without_settings_nothing_is_kept_or_sent(shop):
    line = shop()
    line.file.unlink()
    line.book()
    call(switchboard(line.domain, line.records), "emergency")
    assert (line.deliver(), line.listed(), line.site.requests) == ([], [], [])


def test_a_booking_is_stored_even_if_its_message_cannot_be_worded(shop, monkeypatch, caplog):
    monkeypatch.setattr("offhook_server.messages.drafting.worded", lambda *_: {}["Ann Lee"])
    line = shop()
    assert call(line.board, asking(), "affirm")[1]
    assert "could not be worded" in caplog.text and not line.listed()


@pytest.mark.parametrize(
    ("before", "day", "time", "expected"),
    [
        ("2 hours", "2099-03-10", "09:00", ["2099-03-09 20:00:00"]),
        ("1 day", "2099-03-10", "22:30", ["2099-03-09 20:00:00"]),
        # The clocks go forward that night.
        ("1 day", "2099-03-08", "12:00", ["2099-03-07 11:00:00"]),
        ("1 day", "2099-03-10", "dontcare", ["2099-03-09 12:00:00"]),
        ("1 day", "dontcare", "09:00", []),
        ("none", "2099-03-10", "09:00", []),
        ("2 weeks", str(DAY), "09:00", []),
    ],
)
def test_when_a_reminder_is_due(tmp_path, before, day, time, expected):
    domain, booking = barbers(tmp_path), Booking("1", visit(date=day, time=time), task="book")
    drafter = Drafter(Origin("1", "barbers", None), domain, Settings(text="$T", reminder=before))
    _, *reminders = drafter.of_commit(booking, "new", False)
    assert [str(domain.local(each.due_at)) for each in reminders] == expected


def test_an_order_has_its_number_items_and_total_and_goes_to_the_calling_number():
    domain = load_domain(find_domain("takeaway"))
    slots = {"method": "collection", "time": "19:00", "name": "Evil", "total": "17.90"}
    items = ({"dish": "Chicken Korma", "portion": "large", "count": "2", "note": "evil"},)
    order = Booking("42", slots | {"note": "evil", "address": "1 Evil Road"}, items, "order")
    drafter = Drafter(Origin("1", "takeaway", "07400123456"), domain, Settings(text="$T"))
    (draft,) = drafter.of_commit(order, "new", False)
    assert draft.recipient == "+447400123456" and "evil" not in draft.body.lower()
    assert all(each in draft.body for each in ("order 42", "2 large Chicken Korma", "£17.90"))


def test_a_line_without_transcripts_tells_only_when(tmp_path):
    domain, booking = (
        barbers(tmp_path, more="transcripts: false"),
        Booking("1", visit(), (), "book"),
    )
    assert described(booking, domain, tables.now()) == f"booking {WHEN} at 10:00 AM"


def test_the_owners_wording_gives_way_where_the_booking_lacks_a_value(tmp_path):
    domain, own, now = barbers(tmp_path), "See {barber} at {time}, 100% ({title})", tables.now()
    whole, bare = (Booking("1", slots, (), "book") for slots in (visit(), {"time": "10:00"}))
    assert worded(own, "reminder", whole, domain, now) == "See Jo at 10:00 AM, 100% (Top Cuts)"
    assert worded(own, "reminder", bare, domain, now).startswith("Top Cuts: a reminder")
