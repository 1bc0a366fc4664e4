"""Sender and receiver reports."""

import asyncio
import struct
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from offhook_server.calls.media.rtp import Packet
from offhook_server.sip.media import rtcp
from tests.support.sip_line import sip_line
from tests.support.sip_phone import MU_LAW_SILENCE, Media, Port, description, now
from tests.support.tls_phone import tls_line
from tests.support.virtual_loop import until

SENDER, RECEIVER, DESCRIPTION, BYE = range(200, 204)
CALLERS = struct.pack("!BBHIQIII", 0x80, SENDER, 6, 7, 0x1111_2222_3333_4444, 0, 0, 0)


def parts(data):
    """What follows each header, by packet type."""
    found = {}
    while data:
        end = 4 + 4 * int.from_bytes(data[2:4])
        assert data[0] >> 6 == 2 and end <= len(data)
        found[data[1]], data = data[4:end], data[end:]
    return found


async def test_reports_count_what_was_sent_and_lost_and_end_with_a_bye():
    async with sip_line() as line:
        phone = line.phone()
        await phone.invite()
        got = phone.media.reports.got
        await until(lambda: got)
        phone.sequence = 2**16 - 11
        packets = [phone.packet(MU_LAW_SILENCE) for _ in range(20)]
        await phone.stream([None if n % 4 == 2 else data for n, data in enumerate(packets)])
        phone.media.reports.send(CALLERS, phone.rtp_port + 1)
        sent_s = now()
        await until(lambda: len(got) == 2)
        report = parts(got[1])
        assert list(report) == [SENDER, DESCRIPTION] and got[1][0] & 31 == 1
        _, clock, timestamp, count, octets = struct.unpack("!IQIII", report[SENDER][:24])
        assert abs(clock / 2**32 - 2_208_988_800 - time.time()) < 60
        assert octets == 160 * count and timestamp == phone.media.got[count - 1].timestamp
        source, loss, highest, jitter, echo, delay = struct.unpack("!6I", report[SENDER][24:])
        assert (source, loss >> 24, loss & 0xFFFFFF, highest) == (7, 256 // 4, 5, 2**16 + 9)
        assert jitter < 8 and echo == 0x2222_3333
        assert delay / 2**16 == pytest.approx(now() - sent_s, abs=0.03)
        await phone.ask("BYE")
        await until(lambda: BYE in parts(got[-1]))


async def test_a_held_call_gets_receiver_reports_at_the_port_that_it_names():
    async with sip_line() as line:
        phone, named = line.phone(), line.keep(Port(parts))
        more = ["a=sendonly", f"a=rtcp:{named.port} IN IP4 127.0.0.1"]
        await phone.invite(offer=description(phone.media.port, more=more))
        await asyncio.sleep(14)
        assert 2 <= len(named.got) <= 6 and not phone.media.reports.got
        assert all(list(report) == [RECEIVER, DESCRIPTION] for report in named.got)


async def test_reports_share_the_audios_port_if_that_is_offered():
    async with sip_line() as line:
        phone, media = line.phone(), line.keep(Media(bytes))
        ok = await phone.invite(offer=description(media.port, more=["a=rtcp-mux"]))
        await until(lambda: any(data[1] == SENDER for data in media.got))
        assert "a=rtcp-mux" in ok.body and not media.reports.got


async def test_an_encrypted_calls_reports_are_encrypted_both_ways(authority, pair):
    async with tls_line(authority, pair) as line:
        phone, other = await line.dial(), line.keep(Port(bytes))
        await phone.invite()
        await phone.stream([None, phone.packet(MU_LAW_SILENCE)])
        sealed = phone.sender.protect_rtcp(CALLERS)
        for port, data in ((other, CALLERS), (phone.media.reports, sealed), (other, sealed)):
            port.send(data, phone.rtp_port + 1)
        (data,) = await until(lambda: phone.media.reports.got)
        report = parts(phone.receiver.unprotect_rtcp(data))
        assert report[SENDER][40:44] == b"\x22\x22\x33\x33" and report[DESCRIPTION][4:] not in data
        assert not other.got


def test_jitter_is_in_the_clocks_ticks():
    reports = rtcp.Reports()
    for n in range(200):
        reports.received(Packet(0, n, 160 * n, 7, b""), 0.02 * n + 0.01 * (n % 2), timed=True)
    assert int.from_bytes(parts(reports.write(1, 0, 4))[RECEIVER][16:20]) in (79, 80)


@given(
    st.lists(st.tuples(st.integers(0, 2**16 - 1), st.integers(0, 2**32 - 1), st.integers(0, 1))),
    st.binary(max_size=32),
)
def test_whatever_comes_the_report_is_well_formed(packets, rest):
    reports = rtcp.Reports()
    if rtcp.is_sound(theirs := bytes([0x80, SENDER, 0, len(rest) // 4]) + rest):
        reports.take(theirs, 0)
    for sequence, timestamp, ssrc in packets:
        reports.received(Packet(0, sequence, timestamp, ssrc, b""), 1, timed=True)
    assert list(parts(reports.write(1, 0, 2, leaving=True))) == [RECEIVER, DESCRIPTION, BYE]
