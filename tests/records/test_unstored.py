"""A caller confirms something, it is not stored, and the owner can see that."""

import asyncio
import logging
from contextlib import closing

import pytest

from offhook.call import inputs
from offhook.call import outputs as out
from offhook.call.commits import as_hand_over
from offhook.conversation.privacy import Privacy
from offhook.domain.loading import load_domain
from offhook.turn import Commit, CommitUnknown, HandOver, Refusal
from offhook_server.store.archive import Which
from offhook_server.store.database import StoreError
from offhook_server.store.origin import Origin
from offhook_server.store.records import Records
from offhook_server.switchboard import Switchboard
from tests.call.test_session import Line
from tests.support.needs import ROOT
from tests.support.scene import BOOKING, READ_BACK, FakeSpeech, Scene, Script


def reasons_after_hanging_up(after_ms, **options):
    call = Scene(READ_BACK, takes_ms={out.Store: 700, out.Respond: 100}, **options)
    call.hear_out()
    call.take(inputs.Text("yes"))
    call.idle(after_ms)
    call.take(inputs.HangUp())
    call.idle(5000)
    assert all(each.commit == BOOKING for each in call.all(out.Unstored))
    return [each.reason for each in call.all(out.Unstored)]


# While it is being stored, while the reply is worked out, as that plays, and after it.
@pytest.mark.parametrize("after_ms", [400, 850, 1200, 5000])
def test_whenever_the_caller_hangs_up_a_commit_that_came_to_nothing_is_reported_once(after_ms):
    assert reasons_after_hanging_up(after_ms, failing={out.Store}) == ["commit_failed"]
    unheard = ["commit_refused"] if after_ms < 5000 else []
    assert reasons_after_hanging_up(after_ms, outcome=Refusal("full")) == unheard
    for listed_already in (None, Refusal("hook"), Refusal("duplicate"), CommitUnknown("10000000")):
        assert reasons_after_hanging_up(after_ms, outcome=listed_already) == []


def test_the_report_holds_nothing_sensitive():
    privacy = Privacy(load_domain(ROOT / "models" / "clinic"))
    slots = {"time": "10:00", "born": "1984-07-22", "note": "ring 5550104471"}

    def known(commit):
        unstored = out.Unstored(commit, "commit_failed", frozenset({"5550104471"}))
        return as_hand_over(unstored, privacy).slots

    public = {"action": "changed", "time": "10:00", "note": "ring ..."}
    assert known(Commit("book", slots, replaces="1")) == public
    assert known(Commit("callback", {"phone": "5550100"})) == {}


def yes_and_hang_up(records, monkeypatch, write):
    async def run():
        loop, begun, gone = asyncio.get_running_loop(), asyncio.Event(), asyncio.Event()

        def record(*arguments):
            loop.call_soon_threadsafe(begun.set)
            asyncio.run_coroutine_threadsafe(gone.wait(), loop).result()
            return write(*arguments)

        monkeypatch.setattr(records.ledger, "record", record)
        board, line = Switchboard({"shop": Script(READ_BACK)}, records, FakeSpeech()), Line()
        async with board.connect("shop", line, caller="5550100") as session:
            session.start()
            await line.next(out.Replying)
            session.take(inputs.Text("yes"))
            await begun.wait()
            loop.call_soon(gone.set)

    asyncio.run(run())


def assert_it_is_in_the_inbox(records):
    records.scribe.flush()
    (item,) = records.inbox.items("failed", None, False, 5, None)
    assert (item.caller, item.task, item.slots) == ("5550100", "book", BOOKING.slots)
    assert [call.outcome for call in records.archive.calls(Which(), 5)] == ["failed"]


def fail(*_):
    raise StoreError("the disk is full")


@pytest.mark.parametrize("write", [fail, lambda *_: Refusal("full")], ids=["fails", "full"])
def test_a_yes_a_hang_up_and_a_failed_write(store, monkeypatch, write):
    yes_and_hang_up(store, monkeypatch, write)
    assert_it_is_in_the_inbox(store)


def test_a_yes_and_a_hang_up_before_the_hook_answers_is_not_abandoned(store, monkeypatch):
    yes_and_hang_up(store, monkeypatch, lambda *_: CommitUnknown("10000000"))
    store.scribe.flush()
    assert [call.outcome for call in store.archive.calls(Which(), 5)] == ["failed"]


def test_it_is_logged_at_once_and_listed_when_the_database_is_back(
    postgresql, postgresql_url, monkeypatch, caplog
):
    with closing(Records(postgresql_url)) as records:
        postgresql.crash()
        try:
            yes_and_hang_up(records, monkeypatch, records.ledger.record)
        finally:
            postgresql.start()
        assert "the caller confirmed `book`, which was not stored" in caplog.text
        assert_it_is_in_the_inbox(records)


def test_a_server_that_stops_before_the_database_is_back_logs_what_it_held(
    postgresql, postgresql_url, caplog
):
    records = Records(postgresql_url)
    postgresql.crash()
    try:
        records.add_hand_over(Origin("abc", "shop", None), HandOver("commit_failed", None, {}))
        records.close()
    finally:
        postgresql.start()
    last = caplog.records[-1]
    assert (last.levelno, last.call) == (logging.ERROR, "abc")
    assert last.message.startswith("never reached the inbox: commit_failed, on shop")
