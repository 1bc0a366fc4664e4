"""Calls from the stand-in for Asterisk, on real sockets and in virtual time."""

import asyncio
from uuid import uuid4

import numpy as np
import pytest

from benchmarks.asterisk import SLIN, SLIN16
from offhook.sound.samples import RATE
from offhook.turn import Keyed, TransferFailed
from offhook_server.audiosocket.call import AWAY_S
from offhook_server.audiosocket.dialplan import KEPT_S
from tests.support.asterisk import NUMBER, Caller, asterisk_line, dialling
from tests.support.virtual_loop import until

TWO = ("flights", "other")


def plain(line, uuid=None, kind=SLIN):
    """A dialplan of nothing but Answer() and AudioSocket()."""
    caller = Caller(line.port, kind)
    return caller.place(caller.audiosocket(uuid or str(uuid4())))


def desk(answers, after_s=3):
    async def dial(extension):
        dial.rung.append(extension)
        await asyncio.sleep(after_s)
        return answers

    dial.rung = []
    return dial


async def asking_for_a_person(caller):
    await caller.hear_out()
    caller.press("0")
    return caller


def said(line):
    return " ".join(part.spoken for part in line.reply.parts).replace(",", "")


@pytest.mark.parametrize(("kind", "size"), [(SLIN, 320), (SLIN16, 640)])
async def test_one_domain_needs_no_setting_and_answers_at_the_callers_rate(kind, size):
    async with asterisk_line() as line:
        caller = plain(line, kind=kind)
        heard = await caller.hear_out()
        assert np.abs(np.fft.rfft(heard)).argmax() * RATE / len(heard) == pytest.approx(440, abs=5)
        assert {(each, len(pcm)) for each, pcm in caller.frames[3:]} == {(kind, size)}
        for key in "7A7":
            caller.press(key)
            await asyncio.sleep(3)
        await until(lambda: len(line.given(Keyed)) > 1)
        assert [each.keys for each in line.given(Keyed)] == ["7", "7"]
        caller.ending.cancel()
        assert await line.ending(1) == "hangup"
        (origin,) = line.switchboard.origins
        assert (origin.via, origin.caller) == ("audiosocket", None)


@pytest.mark.parametrize(
    ("to", "number", "presentation", "found"),
    [
        ("other", NUMBER, "allowed", ("other", NUMBER)),
        ("+200", "anonymous", "allowed", ("other", None)),
        ("flights", NUMBER, "prohib_passed_screen", ("flights", None)),
    ],
)
async def test_the_dialplan_names_the_line_and_the_caller(to, number, presentation, found):
    async with asterisk_line(domains=TWO, numbers={"200": "other"}) as line:
        await dialling(line.port, to, number, presentation=presentation).hear_a_word()
        assert [(each.domain, each.caller) for each in line.switchboard.origins] == [found]


async def test_among_several_domains_a_call_has_to_name_one(caplog):
    fixed = str(uuid4())
    async with asterisk_line(domains=TWO, numbers={fixed.upper(): "other"}) as line:
        assert await plain(line).ending is False
        assert "several domains are served" in caplog.text
        assert await dialling(line.port, "999").ending == "overflow"
        await asyncio.gather(plain(line, fixed).hear_a_word(), plain(line, fixed).hear_a_word())
        assert [each.domain for each in line.switchboard.origins] == ["other", "other"]


@pytest.mark.parametrize(
    ("operator", "extension"),
    [("300", "300"), ("sip:desk@pbx.invalid", "desk"), ("tel:+1-617-555-0199", "+16175550199")],
)
async def test_a_person_takes_the_call(operator, extension):
    async with asterisk_line(operator=operator) as line:
        caller = await asking_for_a_person(dialling(line.port, dial=(dial := desk(True))))
        assert await caller.ending == "answered"
        assert (dial.rung, await line.ending(1)) == ([extension], "transferred")


async def test_if_nobody_answers_the_same_call_goes_on_to_a_call_back():
    async with asterisk_line(operator="300") as line:
        caller = await asking_for_a_person(dialling(line.port, dial=desk(False, 30)))
        await until(lambda: line.given(TransferFailed), 40)
        await caller.hear_out()
        assert "six one seven" in said(line) and len(line.switchboard.origins) == 1
        caller.press("1")
        await until(lambda: len(line.given(Keyed)) == 2)


@pytest.mark.parametrize("how", ["plain", "no transfers", "no operator", "300&PJSIP/x,,T"])
async def test_without_a_way_to_a_person_the_line_offers_a_call_back(how):
    operator = {"plain": "300", "no transfers": "300", "no operator": None}.get(how, how)
    async with asterisk_line(operator=operator) as line:
        dial = None if how == "no transfers" else desk(True)
        caller = plain(line) if how == "plain" else dialling(line.port, dial=dial)
        await asking_for_a_person(caller)
        await until(lambda: line.given(TransferFailed))
        await caller.hear_out()
        assert "call you back" in said(line) and caller.is_connected


async def test_a_caller_who_gives_up_while_it_rings_is_left_in_the_inbox():
    async with asterisk_line(operator="300") as line:
        caller = await asking_for_a_person(dialling(line.port, dial=(dial := desk(True))))
        await until(lambda: dial.rung)
        caller.ending.cancel()
        assert await line.ending(AWAY_S + 1) == "hangup"
        assert [row["caller"] for row in line.records.hand_overs()] == [NUMBER]


async def test_a_call_that_the_line_ends_is_hung_up_and_not_sent_to_overflow():
    async with asterisk_line() as line:
        assert await dialling(line.port).ending == "hangup"
        assert await line.ending(1) != "hangup"


async def test_a_full_or_stopping_server_sends_callers_to_overflow(caplog):
    async with asterisk_line(max_calls=1) as line:
        first = dialling(line.port)
        await first.hear_a_word()
        assert await dialling(line.port).ending == "overflow"
        assert "all lines are busy" in caplog.text
        assert await plain(line).ending is False
        await line.switchboard.stop()
        assert await first.ending == "overflow"


async def test_an_announced_uuid_serves_one_caller_and_is_soon_forgotten():
    async with asterisk_line(domains=TWO) as line:
        first = dialling(line.port)
        await first.hear_a_word()
        assert await plain(line, first.uuid).ending is False
        assert first.is_connected
        first.ending.cancel()
        unused = await first.curl("/call", to="flights")
        await asyncio.sleep(KEPT_S + 1)
        assert await plain(line, unused).ending is False
