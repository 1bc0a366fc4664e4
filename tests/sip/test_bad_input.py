"""Malformed messages and floods, beside a call that has to go on."""

import asyncio
import gc
import random
import re
import time
import tracemalloc
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from offhook.turn import Keyed
from offhook_server.calls.media import rtp
from offhook_server.calls.media.keypad import Keypad
from offhook_server.sip import transactions, transport, wire
from offhook_server.sip.media import sdp
from tests.support.sip_line import sip_line
from tests.support.sip_phone import HOST, description, digest
from tests.support.virtual_loop import until

INVITE = (
    b"INVITE sip:+1555;npdi@b SIP/2.0\r\nv: SIP/2.0/UDP a:5062\r\n ;branch=z9\r\n"
    b'f: "A <b>; \\"c\\"" <sip:a@a;user=phone>;tag=1\r\nt: sip:b@b;tag=2\r\ni: c\r\n'
    b"CSeq: 7 INVITE\r\nl: 4\r\n\r\nbody"
)
# No dots, so that no splice can spell another machine's address.
ODDITIES = [b"", b"\x00", b"\xff\xfe", b"\r\n", b"\r", b"-1", b"9" * 30, b"9" * 5000, "²".encode()]
ODDITIES += [bytes([mark]) for mark in b'<>";:,=@%[] \\/']


def spliced(data, edits):
    pieces = re.split(rb"([^\w.])", data)
    for at, oddity in edits:
        pieces[at % len(pieces)] = oddity
    return b"".join(pieces)


splices = st.lists(st.tuples(st.integers(0, 999), st.sampled_from(ODDITIES)), max_size=4)


def test_compact_folded_and_quoted_headers_are_read():
    message = wire.parse(b"\r\n" + INVITE + b"and more")
    assert (message.from_tag, message.to_tag, message.branch) == ("1", "2", "z9")
    assert (message.call_id, message.cseq, message.body) == ("c", 7, "body")
    assert wire.address(f"<{message.uri}>").user == "+1555"


def test_no_truncated_or_oversized_message_is_taken():
    cut = [INVITE[:length] for length in range(INVITE.index(b"l: 4") + 4, len(INVITE))]
    for data in [*cut, INVITE[:40], b"", INVITE + bytes(wire.MAX_MESSAGE_BYTES)]:
        with pytest.raises(wire.MalformedError):
            wire.parse(data)


@settings(max_examples=300)
@given(splices)
def test_a_mangled_message_is_refused_or_has_no_line_break_to_echo(edits):
    with suppress(wire.MalformedError):
        values = [
            v for values in wire.parse(spliced(INVITE, edits)).headers.values() for v in values
        ]
        assert not re.search("[\r\n]", "".join(values))


@settings(max_examples=300)
@given(splices)
def test_a_mangled_offer_is_refused_or_gets_an_answer_that_can_be_agreed(edits):
    offer = spliced(description(4000).encode(), edits).decode(errors="replace")
    negotiation = sdp.Negotiation(HOST, 9000, 9001, sdp.Rule())
    try:
        terms = negotiation.answer(offer)
    except sdp.UnacceptableError:
        return
    caller = sdp.Negotiation(HOST, 4000, 4001, sdp.Rule())
    assert caller.accept(negotiation.description).port == 9000
    assert 0 <= terms.payload_type < 128


@given(st.binary(max_size=60), st.sampled_from([b"\x80", b"\x90", b"\xa0", b"\xb3"]))
def test_any_bytes_are_a_packet_or_nothing(rest, first):
    if packet := rtp.parse(first + rest):
        assert packet.payload in rest
        assert Keypad().from_event(packet, 0) in (None, *"0123456789*#")


async def goes_on(line, phone):
    await phone.press("9")
    await phone.hear_out()
    assert line.given(Keyed)[-1].keys == "9"
    assert (await phone.ask("BYE")).kind == 200


async def test_mangled_requests_and_packets_raise_nothing_and_disturb_no_other_call():
    chance = random.Random(0)
    extras = {
        "Supported": "timer",
        "Session-Expires": "90;refresher=uas",
        "Expires": "60",
        "Event": "refer;id=1",
        "Record-Route": f"<sip:{HOST};lr>",
        "P-Asserted-Identity": "<tel:+1555>",
    }
    async with sip_line(max_calls=4) as line:
        bystander, inside, outside = await line.call(), await line.call(), line.phone()
        for _ in range(600):
            phone = chance.choice([inside, outside])
            method = chance.choice(["INVITE", "UPDATE", "INFO", "NOTIFY", "REGISTER", "ACK"])
            edits = [(chance.randrange(999), chance.choice(ODDITIES)) for _ in range(2)]
            # Via stays whole, or answers could go to a port that is not this test's.
            head, name, rest = phone.write(method, extras, phone.offer).partition(b"From")
            phone.transmit(head + spliced(name + rest, edits))
            head = inside.packet(b"", chance.choice([0, 13, 96, 127]))
            inside.media.send(
                head + chance.randbytes(chance.choice([0, 1, 3, 161])), inside.rtp_port
            )
            await asyncio.sleep(0.001)
        assert {200, 481, 488} <= {got.kind for got in inside.sip.got + outside.sip.got}
        await goes_on(line, bystander)


@pytest.mark.parametrize("password", [None, "secret"])
async def test_a_flood_of_invites_takes_bounded_memory(password, monkeypatch, caplog):
    monkeypatch.setattr(transactions, "MAX_REMEMBERED", 100)

    async def flood():
        for _ in range(300):
            flooder.headers["Call-ID"] = f"flood-{flooder.cseq}"
            flooder.transmit(flooder.write("INVITE", {"Subject": "x" * 8000}, flooder.offer))
            await asyncio.sleep(0.0005)
        statuses = {got.kind for got in flooder.sip.got}
        flooder.sip.got.clear()
        gc.collect()
        return statuses, tracemalloc.get_traced_memory()[0]

    async with sip_line(max_calls=3, password=password) as line:
        bystander, flooder = line.phone(), line.phone()
        answer = await bystander.invite()
        if password:
            proof = digest(answer["WWW-Authenticate"], "INVITE", bystander.uri, password)
            await bystander.invite({"Authorization": proof})
        await bystander.hear_out()
        began_s = time.monotonic()
        await flood()
        tracemalloc.start()
        try:
            statuses, grown_bytes = await flood()
        finally:
            tracemalloc.stop()
        assert grown_bytes < 300 * 8000 / 10
        assert statuses == {401 if password else 503}
        # A line a second, by the real clock.
        assert len(caplog.records) < 3 + time.monotonic() - began_s
        await goes_on(line, bystander)


@pytest.mark.parametrize("data", [b"x" * 40_000, b"BYE x SIP/2.0\r\nl: 999999\r\n\r\n"], ids=len)
async def test_an_oversized_tcp_message_closes_its_connection(data):
    async with sip_line() as line:
        reader, writer = await asyncio.open_connection(HOST, line.port)
        writer.write(data)
        await until(lambda: reader.at_eof() or reader.exception())
        writer.close()
        assert (await line.phone().ask("OPTIONS")).kind == 200


async def test_idle_connections_make_way_before_one_that_was_let_in(monkeypatch):
    monkeypatch.setattr(transport, "MAX_CONNECTIONS", 4)
    async with sip_line() as line, asyncio.timeout(30):
        reader, writer = await asyncio.open_connection(HOST, line.port)
        idle = []
        for _ in range(2):
            writer.write(line.phone().write("OPTIONS"))
            assert (await reader.readuntil(b"\r\n\r\n")).startswith(b"SIP/2.0 200")
            idle += [await asyncio.open_connection(HOST, line.port) for _ in range(6)]
        await until(lambda: sum(not stranger.at_eof() for stranger, _ in idle) == 3)
        for _, opened in [(reader, writer), *idle]:
            opened.close()
