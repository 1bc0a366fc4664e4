"""Re-INVITE, UPDATE and session timers."""

import asyncio
import re

import pytest

from offhook.turn import Keyed
from tests.support.sip_line import sip_line
from tests.support.sip_phone import MU_LAW_SILENCE, Media, description, now

TIMED = {"Supported": "timer", "Session-Expires": "90"}


def version(message):
    return int(re.search(r"o=\S+ \d+ (\d+)", message.body)[1])


async def on_hold(line, headers):
    """The line does not hang up on a silent caller who holds, and packets show that they live."""
    phone = line.phone()
    phone.offer = description(phone.media.port, more=["a=sendonly"])
    return phone, await phone.invite(headers)


async def music_until(phone, kind, within_s):
    began_s = now()
    while not any(got.kind == kind and not got.taken for got in phone.sip.got):
        assert now() - began_s < within_s
        phone.media.send(phone.packet(MU_LAW_SILENCE), phone.rtp_port)
        await asyncio.sleep(0.2)
    return await phone.expect(kind)


async def test_a_reinvite_moves_the_audio_and_changes_the_codec():
    async with sip_line() as line:
        phone = await line.call()
        await phone.stream([phone.packet(MU_LAW_SILENCE)])
        first = phone.received(200)[0]
        assert (await phone.invite()).body == first.body
        line.keep(phone.media)
        phone.media = Media()
        moved = await phone.invite(offer=description(phone.media.port, "9 0 96"))
        assert version(moved) == version(first) + 1
        await phone.press("9")
        assert {(p.payload_type, len(p.payload)) for p in phone.media.got} == {(9, 160)}
        assert line.given(Keyed)


async def test_a_refused_or_overtaken_reinvite_leaves_the_call_as_it_was():
    async with sip_line() as line:
        phone = await line.call()
        overtaken = phone.write("INVITE", body=description(phone.media.port, "8"))
        assert (await phone.invite(offer=description(phone.media.port, "18"))).kind == 488
        await phone.ask("OPTIONS")
        phone.transmit(overtaken)
        await phone.expect(500)
        await phone.press("9")
        await phone.hear_out()
        assert {packet.payload_type for packet in phone.media.got} == {0}


async def test_a_reinvite_without_an_offer_resumes_a_held_call():
    async with sip_line() as line:
        phone, _ = await on_hold(line, {})
        ok = await phone.ask("INVITE")
        assert "RTP/AVP 0 96 9 8\r\n" in ok.body
        assert (await phone.ask("UPDATE", body=phone.offer)).kind == 491
        phone.acknowledge(ok, description(phone.media.port))
        await phone.hear_out()


@pytest.mark.parametrize("method", ["UPDATE", "INVITE"])
async def test_the_callers_refreshes_keep_the_call_and_their_absence_ends_it(method):
    async with sip_line() as line:
        phone, ok = await on_hold(line, TIMED)
        assert (ok["Session-Expires"], ok["Require"]) == ("90;refresher=uac", "timer")
        for _ in range(2):
            phone.reply(await phone.expect("OPTIONS"))
        ok = await (phone.invite(TIMED) if method == "INVITE" else phone.ask(method, TIMED))
        bye = await music_until(phone, "BYE", 90)
        assert (round(bye.at_s - ok.at_s), line.endings) == (60, ["expired"])


async def test_the_line_refreshes_by_update_if_asked_to():
    asked = TIMED | {"Session-Expires": "90;refresher=uas", "Allow": "INVITE, UPDATE"}
    async with sip_line() as line:
        phone, ok = await on_hold(line, asked)
        update = await music_until(phone, "UPDATE", 50)
        assert round(update.at_s - ok.at_s) == 45
        phone.reply(update, headers={"Session-Expires": "100;refresher=uac"})
        again = await music_until(phone, "UPDATE", 55)
        assert round(again.at_s - update.at_s) == 50
        phone.reply(again, 481)
        assert await line.ending(1) == "expired"


async def test_the_line_refreshes_by_reinvite_for_a_phone_without_timers():
    async with sip_line() as line:
        phone, ok = await on_hold(line, {"Session-Expires": "90"})
        assert (ok["Session-Expires"], ok["Require"]) == ("90;refresher=uas", None)
        crossed = await music_until(phone, "INVITE", 50)
        assert crossed.body == ok.body
        assert (await phone.invite()).kind == 491
        phone.reply(crossed, 491)
        assert (await phone.expect("ACK"))["Via"] == crossed["Via"]

        invite = await phone.expect("INVITE", 3)
        for _ in range(2):
            phone.reply(invite, body=phone.offer)
            ack = await phone.expect("ACK")
            assert ack["CSeq"] == invite["CSeq"].replace("INVITE", "ACK")
            assert ack["Via"] != invite["Via"]
        assert not line.endings
