"""What goes wrong on telephone lines, from the socket to the conversation."""

import asyncio
import random
from itertools import pairwise

import pytest

from offhook.acts import Act
from offhook.turn import Keyed, Said, Silence
from tests.support.sip_line import is_free, sip_line
from tests.support.sip_phone import MU_LAW_SILENCE, Port, Rtp, description, event, now, rtp
from tests.support.sip_speech import spoken
from tests.support.virtual_loop import until

TRIP = "I'd like to fly from Boston to Denver."


def understood_trip(line):
    acts = line.turns[-1][2].heard.acts
    return {Act("inform", "origin", "Boston"), Act("inform", "destination", "Denver")} <= set(acts)


async def asked_for_a_number(line):
    """There is no operator, so the line asks where to call back."""
    phone = await line.call()
    await phone.press("0")
    await until(lambda: line.turns and line.reply.max_keys > 9)
    await phone.hear_out()
    line.turns.clear()
    return phone


async def test_every_odd_key_press_counts_once():
    async with sip_line() as line:
        phone = await asked_for_a_number(line)
        late, unmarked, endless = map(phone.key_packets, "617")
        await phone.stream([*late[:3], *unmarked[1:], *late[3:], *late[3:], *endless[:3]])
        await phone.press("555010")
        began = phone.timestamp
        for ticks in range(400, 28_000, 400):
            await phone.stream([phone.packet(event("0", ticks), 96, began), None])
        phone.timestamp += 28_000
        await phone.press("#")
        assert [given.keys for given in line.given(Keyed)] == ["6175550100"]


async def test_keys_come_by_info_too():
    async with sip_line() as line:
        phone = await asked_for_a_number(line)
        relay = {"Content-Type": "application/dtmf-relay"}
        for key in "617555010":
            phone.transmit(phone.send("INFO", relay, f"Signal={key}\r\nDuration=160\r\n").data)
        await phone.ask("INFO", {"Content-Type": "application/dtmf"}, "0")
        assert (await phone.ask("INFO", {"Content-Type": "text/plain"}, "1")).kind == 415
        await phone.ask("INFO", relay, "Signal=11")
        assert [given.keys for given in await until(lambda: line.given(Keyed))] == ["6175550100"]


async def test_half_a_number_times_out_and_is_asked_for_again():
    async with sip_line() as line:
        phone = await asked_for_a_number(line)
        await phone.press("617")
        await phone.hear_out()
        assert [given.keys for given in line.given(Keyed)] == ["617"]
        assert Act("request", "phone") in line.reply.acts


async def test_audio_goes_where_the_callers_comes_from_and_strangers_are_ignored():
    async with sip_line() as line:
        phone, stranger = line.phone(), line.keep(Port(Rtp.read))
        await phone.invite(offer=description(4000, host="192.168.77.2"))
        await phone.stream([None, phone.packet(MU_LAW_SILENCE)])
        for n in range(20):
            stranger.send(rtp(event("1", 160), n, 1600 * n, 96, ssrc=666), phone.rtp_port)
        await phone.hear_out()
        await phone.press("9")
        assert [given.keys for given in await until(lambda: line.given(Keyed))] == ["9"]
        assert not stranger.got


async def test_a_phone_that_sends_nothing_in_silence_still_ends_its_turn():
    async with sip_line() as line:
        phone = await line.call()
        await phone.stream(spoken(phone, TRIP))
        stopped_s, before = now(), len(phone.media.got)
        await phone.hear_out()
        assert understood_trip(line)
        assert next(p.at_s for p in phone.media.got[before:] if p.loud) < stopped_s + 1.2


async def test_speech_survives_lost_doubled_and_reordered_packets_and_the_wrap():
    async with sip_line() as line:
        phone = await line.call()
        phone.sequence, phone.timestamp = 2**16 - 40, 2**32 - 9000
        packets, chance = spoken(phone, TRIP), random.Random(0)
        for at in range(5, len(packets) - 2, 7):
            packets[at], packets[at + 2] = packets[at + 2], packets[at]
        await phone.stream(chance.choices([p, [p, p], None], [80, 12, 8])[0] for p in packets)
        await phone.hear_out()
        assert understood_trip(line)
        assert not line.given(Silence)


async def test_packets_are_evenly_paced_and_a_key_stops_the_prompt_at_once():
    async with sip_line() as line:
        phone = await line.call()
        await phone.press("0")
        await until(lambda: line.turns and line.reply.max_keys > 9 and phone.media.got[-1].loud)
        pressed_s = now()
        await phone.press("6")
        await asyncio.sleep(1)
        got = phone.media.got
        assert max(packet.at_s for packet in got if packet.loud) < pressed_s + 0.05
        steps = {
            (
                round(b.at_s - a.at_s, 4),
                b.sequence - a.sequence,
                b.timestamp - a.timestamp,
                b.marker,
            )
            for a, b in pairwise(got)
        }
        assert steps == {(0.02, 1, 160, False)}


@pytest.mark.parametrize(
    ("hold", "answered"),
    [
        ({"more": ["a=sendonly"]}, "a=recvonly"),
        ({"more": ["a=inactive"]}, "a=inactive"),
        ({"host": "0.0.0.0"}, "a=sendrecv"),
    ],
)
async def test_hold_pauses_the_audio_and_the_timers(hold, answered):
    async with sip_line() as line:
        phone = await line.call()
        assert answered in (await phone.invite(offer=description(phone.media.port, **hold))).body
        phone.media.got.clear()
        await phone.stream(spoken(phone, TRIP))
        for _ in range(3):
            phone.reply(await phone.expect("OPTIONS", 40))
        assert (phone.media.got, line.turns) == ([], [])

        assert "a=sendrecv" in (await phone.invite()).body
        resumed_s = now()
        await phone.hear_out()
        assert phone.media.got[0].marker
        assert line.turns[0][0] > resumed_s + 5
        assert not line.given(Said)


async def test_a_caller_who_vanishes_on_hold_is_noticed():
    async with sip_line() as line:
        phone = await line.call()
        await phone.invite(offer=description(phone.media.port, more=["a=inactive"]))
        assert await line.ending(70) == "vanished"
        assert is_free(phone.rtp_port)


async def test_a_caller_who_vanishes_frees_the_call_its_port_and_its_tasks():
    async with sip_line() as line:
        idle = asyncio.all_tasks()
        phone = await line.call()
        await line.ending(70)
        assert is_free(phone.rtp_port)
        assert line.switchboard.calls == 0
        await until(lambda: asyncio.all_tasks() == idle, 40)


async def test_a_phone_that_has_forgotten_the_call_is_let_go():
    async with sip_line() as line:
        phone = await line.call()
        phone.reply(await phone.expect("OPTIONS"), 481)
        assert await line.ending(1) == "vanished"
