"""Marks, hand-overs and endings, in virtual time."""

import asyncio

import pytest

from benchmarks.carrier_stand_in import DIALLED, Telnyx, Twilio
from offhook.call.inputs import Text
from offhook.turn import Keyed, TransferFailed
from tests.support.carrier_line import calling, carrier_line
from tests.support.virtual_loop import until

pytestmark = pytest.mark.slow

DESK = "+16175550199"


async def ask_for_a_person(caller):
    await caller.hear_out()
    await caller.carrier.press("0")
    await until(lambda: caller.carrier.dials)


async def at_the_read_back(line, caller):
    (session,) = await until(lambda: line.switchboard._sessions)
    for words in ("book two tickets from Boston to Denver tomorrow at ten AM", "yes", "yes"):
        await caller.hear_out()
        session.take(Text(words))
        await caller.hear_begin()
        if any(move.wording == "read_back" for move in line.turns[-1][2].state.dialogue.said):
            return
    pytest.fail("there was no read-back")


async def test_a_yes_before_the_read_back_has_played_books_nothing(carrier):
    async with carrier_line() as line, calling(phone := carrier([line.url])) as caller:
        # By the server's own clock it is over by then.
        phone.lag_s = 2.5
        await at_the_read_back(line, caller)
        await asyncio.sleep(phone.plays_until_s - asyncio.get_running_loop().time() - 2.3)
        await phone.press("1")
        await caller.hear_out()
        assert phone.clears and line.given(Keyed)[-1].parts_played is not None
        assert not list(line.records.results())
        await phone.press("1")
        await caller.hear_out()
        assert [row["task"] for row in line.records.results()] == ["book"]


@pytest.mark.parametrize(
    ("operator", "noun", "target"),
    [
        ("+1 617 555-0199", "Number", DESK),
        (f"tel:{DESK}", "Number", DESK),
        ("desk@pbx.invalid;a=<b>&c", "Sip", "sip:desk@pbx.invalid;a=<b>&c"),
    ],
)
async def test_a_hand_over_that_is_taken_ends_the_call(operator, noun, target):
    async with carrier_line(operator) as line, calling(phone := Twilio([line.url])) as caller:
        await ask_for_a_person(caller)
        assert await line.ending(5) == "transferred"
        assert [(each.tag, each.text) for each in phone.dials[0]] == [(noun, target)]
        assert (phone.ending, phone.cut_s, phone.dials[0].get("callerId")) == ("hangup", 0, None)


async def test_a_long_talk_with_the_person_holds_no_place_and_a_withheld_caller_gets_through():
    async with carrier_line(DESK) as line:
        phone = Telnyx([line.url], "anonymous")
        phone.dial_s = 70
        async with calling(phone) as caller:
            await ask_for_a_person(caller)
            assert await line.ending(55) == "transferred"
            assert await until(lambda: phone.ending) == "hangup"
        assert phone.dials[0].get("callerId") == DIALLED
        assert [row["caller"] for row in line.records.hand_overs()] == [None]


async def takes_a_call_back(line, caller):
    await until(lambda: line.given(TransferFailed), 40)
    await caller.hear_out()
    await caller.carrier.press("1")
    assert await until(lambda: caller.carrier.ending) == "hangup"
    assert [row["slots"] for row in line.records.results()] == [{"phone": "6175550100"}]
    assert caller.carrier.cut_s == 0


@pytest.mark.parametrize(("status", "after_s"), [("busy", 0), ("no-answer", 35)])
async def test_a_caller_whom_nobody_takes_is_back_in_the_same_call(carrier, status, after_s):
    async with carrier_line(DESK, max_calls=1) as line:
        phone = carrier([line.url], "6175550100")
        phone.dial_status, phone.dial_s, phone.lag_s = status, after_s, 1.5
        async with calling(phone) as caller:
            await ask_for_a_person(caller)
            await takes_a_call_back(line, caller)
        assert len(line.switchboard.origins) == 1


async def test_another_server_offers_the_call_back_too():
    async with carrier_line(DESK) as first, carrier_line(DESK, beside=first) as second:
        phone = Twilio([second.url, first.url, *4 * [second.url]], "6175550100")
        phone.dial_status = "failed"
        async with calling(phone) as caller:
            await ask_for_a_person(caller)
            await takes_a_call_back(second, caller)
        assert await first.ending() == "hangup"
        assert len(list(first.records.hand_overs())) == 1


async def test_a_caller_who_gives_up_while_it_rings_was_not_put_through():
    async with carrier_line(DESK) as line, calling(phone := Twilio([line.url])) as caller:
        phone.dial_status = "no-answer"
        await ask_for_a_person(caller)
        phone.fields["CallStatus"] = "completed"
        assert await line.ending(5) == "hangup"
        assert len(list(line.records.hand_overs())) == 1


async def test_an_extension_is_not_rung(caplog):
    async with carrier_line("300") as line:
        async with calling(phone := Twilio([line.url], "6175550100")) as caller:
            await caller.hear_out()
            await phone.press("0")
            await takes_a_call_back(line, caller)
        assert not phone.dials and "cannot ring the `operator`" in caplog.text


async def test_a_call_that_a_stopping_server_cuts_goes_to_the_fallback():
    async with carrier_line() as line, calling(phone := Twilio([line.url])) as caller:
        await caller.hear_out()
        await line.switchboard.stop()
        assert await until(lambda: phone.ending) == "fallback 503"
