"""The session and the switchboard, with a real database and stand-ins for the other engines."""

import asyncio
import threading
from contextlib import closing
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

from offhook.call import inputs
from offhook.call import outputs as out
from offhook.turn import Committed
from offhook_server.store.database import StoreError
from offhook_server.store.records import Records
from offhook_server.switchboard import BusyError, Limits, Switchboard
from tests.support.needs import PATIENCE_S
from tests.support.scene import READ_BACK, FakeSpeech, Script


class Line:
    rate = 16000

    def __init__(self):
        self.events = asyncio.Queue()
        self.transferred_to = []

    def play(self, samples):
        pass

    def flush(self):
        pass

    def report(self, event):
        self.events.put_nowait(event)

    async def transfer(self, address):
        self.transferred_to.append(address)
        return True

    async def next(self, kind):
        while not isinstance(event := await self.events.get(), kind):
            assert not isinstance(event, out.Ended), event
        return event


@pytest.fixture
def desk(tmp_path):
    with closing(Records(f"sqlite:///{tmp_path}/offhook.db")) as records:
        speech, conversations = FakeSpeech(), {"shop": Script(READ_BACK)}
        board = Switchboard(conversations, records, speech, Limits(calls=1, call_s=PATIENCE_S))
        yield SimpleNamespace(board=board, records=records, speech=speech, line=Line())


def during_a_call(desk, scenario):
    async def run():
        async with desk.board.connect("shop", desk.line, caller="5550100") as session:
            session.start()
            await desk.line.next(out.Replying)
            await scenario(session)
        assert asyncio.all_tasks() == {asyncio.current_task()}

    asyncio.run(run())
    assert desk.board.calls == 0


def test_the_voice_may_not_cache_a_reference(desk):
    async def scenario(session):
        session.take(inputs.Text("yes"))
        reference = (await desk.line.next(out.Result)).reference
        await desk.line.next(out.Sent)
        assert desk.speech.uncached == [f"Your reference is {reference}."]

    during_a_call(desk, scenario)


def test_a_commit_whose_answer_was_lost_is_tried_again_and_stored_once(desk, monkeypatch):
    record, tries = desk.records.ledger.record, []

    def lose_the_first_answer(*arguments):
        tries.append(record(*arguments))
        if len(tries) == 1:
            raise StoreError("the connection was lost")
        return tries[-1]

    async def scenario(session):
        session.take(inputs.Text("yes"))
        assert [Committed((await desk.line.next(out.Result)).reference)] * 2 == tries

    monkeypatch.setattr(desk.records.ledger, "record", lose_the_first_answer)
    during_a_call(desk, scenario)
    assert [row["caller"] for row in desk.records.results()] == ["5550100"]


def test_leaving_a_call_waits_for_its_commit(desk, monkeypatch):
    record, begun, allowed = desk.records.ledger.record, threading.Event(), threading.Event()

    def slowly(*arguments):
        begun.set()
        allowed.wait(PATIENCE_S)
        return record(*arguments)

    async def scenario(session):
        session.take(inputs.Text("yes"))
        await asyncio.to_thread(begun.wait, PATIENCE_S)
        asyncio.get_running_loop().call_soon(allowed.set)

    monkeypatch.setattr(desk.records.ledger, "record", slowly)
    during_a_call(desk, scenario)
    assert len(list(desk.records.results())) == 1


def test_a_line_that_can_transfer_is_given_the_operators_address(desk):
    async def scenario(session):
        session.take(inputs.Text("operator"))
        assert await session.ended() == "transferred"

    during_a_call(desk, scenario)
    assert desk.line.transferred_to == ["sip:desk@localhost"]
    assert [row["slots"] for row in desk.records.hand_overs()] == [{"seats": "2"}]


@pytest.mark.parametrize(("failures", "outcome"), [(1, out.Sent), (2, out.Trouble)])
def test_a_voice_that_fails_is_tried_once_more(desk, failures, outcome):
    async def scenario(session):
        assert isinstance(await desk.line.next((out.Sent, out.Trouble)), outcome)

    desk.speech.failures = failures
    during_a_call(desk, scenario)


def test_now_is_in_the_domains_time_zone(desk):
    during_a_call(desk, lambda session: asyncio.sleep(0))
    ahead = desk.board.conversations["shop"].started - datetime.now(UTC).replace(tzinfo=None)
    assert abs(ahead - timedelta(hours=9)) < timedelta(minutes=10)


def test_a_replaced_conversation_takes_only_new_calls(desk):
    async def scenario(session):
        desk.board.conversations["shop"] = None
        session.take(inputs.Text("Boston"))
        assert (await desk.line.next(out.Replying)).reply.text == "You said Boston."

    during_a_call(desk, scenario)


def test_a_full_switchboard_refuses_and_a_stopped_one_ends_its_calls(desk):
    async def scenario(session):
        with pytest.raises(BusyError):
            async with desk.board.connect("shop", Line()):
                pass
        stopping = asyncio.create_task(desk.board.stop())
        assert await session.ended() == "shutdown"
        assert not stopping.done()
        stopping.cancel()
        await asyncio.wait([stopping])

    during_a_call(desk, scenario)
