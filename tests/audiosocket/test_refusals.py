"""Who may connect, and what becomes of bad input."""

import asyncio
from contextlib import suppress
from ipaddress import ip_network
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.asterisk import HOST, SLIN, message
from offhook.errors import OffhookError
from offhook.turn import Keyed
from offhook_server.audiosocket import dialplan, listener
from offhook_server.audiosocket.forms import read_form
from offhook_server.audiosocket.link import PATIENCE_S, RATES, BadInputError, Link
from tests.support.asterisk import Caller, asterisk_line, dialling
from tests.support.server import offhook_here
from tests.support.virtual_loop import run, until

HELLO = message(0x01, bytes(16))
FRAME = message(SLIN, bytes(320))
SECOND = np.zeros(16000, np.float32)


def post(path, body="", more=""):
    head = f"POST {path} HTTP/1.1\r\nHost: x\r\n{more}Content-Length: {len(body)}\r\n\r\n"
    return (head + body).encode()


async def sending(line, data, then_close=False):
    """Returns once the server has closed."""
    reader, writer = await asyncio.open_connection(HOST, line.port)
    try:
        with suppress(OSError):
            writer.write(data)
            if then_close:
                writer.write_eof()
            return await reader.read()
    finally:
        writer.transport.abort()


def fed(data):
    reader = asyncio.StreamReader()
    reader.feed_data(data)
    reader.feed_eof()
    return reader


def test_it_does_not_start_open_to_everyone(tmp_path):
    options = "--port", 0, "--no-sip", "--audiosocket-port", 0, "--audiosocket-host", "0.0.0.0"
    done = offhook_here(tmp_path, "serve", "flights", *options, check=False)
    assert done.returncode and "would let anyone call" in done.stderr


async def test_a_number_has_to_lead_to_a_served_domain():
    with pytest.raises(OffhookError, match="--audiosocket-number 200=shop"):
        async with asterisk_line(numbers={"200": "shop"}):
            pass


async def test_only_allowed_networks_connect(caplog):
    async with asterisk_line(allowed=(ip_network("127.0.0.2"),)) as line:
        assert await dialling(line.port).ending == "overflow"
        assert not await sending(line, HELLO)
        assert "not in --audiosocket-allow" in caplog.text and not line.switchboard.origins
    async with asterisk_line(allowed=(ip_network("127.0.0.0/8"),)) as line:
        await dialling(line.port).hear_a_word()


BAD = {
    "first message is not a UUID": FRAME,
    "not 16 bytes": message(0x01, bytes(60_000)),
    "no UUID or whole request": HELLO[:9],
    "not 16-bit": HELLO + message(SLIN, bytes(321)),
    "not one byte": HELLO + message(0x03, b"12"),
    "not whole after": HELLO + FRAME[:100],
    "faster than real time": HELLO + FRAME * 400,
    "sends faster": HELLO + message(0x42) * 2000,
    "error 0x04": HELLO + message(0xFF, b"\x04"),
    "neither a UUID nor": b"INVITE sip:flights SIP/2.0\r\n\r\n",
    "not a POST": b"GET /call HTTP/1.1\r\nHost: x\r\n\r\n",
    "from a web page": post("/call", "to=flights", "Origin: null\r\n"),
    "over 4096 bytes": post("/call", "x" * 50_000),
    "not /call": post("/calls"),
    "not known": post("/next", "call=1"),
}


@pytest.mark.parametrize("cause", BAD)
async def test_bad_input_is_refused_with_its_cause(cause, caplog):
    async with asterisk_line() as line:
        async with asyncio.timeout(PATIENCE_S + 1 if "whole" in cause else 1):
            await sending(line, BAD[cause])
        await until(lambda: cause in caplog.text and not line.switchboard.calls, 1)


async def test_connections_and_announcements_are_bounded(monkeypatch, caplog):
    monkeypatch.setattr(listener, "MAX_SPARE", 3)
    monkeypatch.setattr(dialplan, "MAX_KNOWN", 2)
    async with asterisk_line() as line:
        idle = [asyncio.create_task(sending(line, b"")) for _ in range(5)]
        assert len((await asyncio.wait(idle, timeout=1))[0]) == 2
        assert "too many connections" in caplog.text
        await asyncio.wait_for(asyncio.gather(*idle), PATIENCE_S)
        curl = Caller(line.port).curl
        assert [len(await curl("/call")) for _ in range(3)] == [36, 36, 0]


async def test_a_peer_that_stops_reading_is_dropped():
    ended = asyncio.get_running_loop().create_future()

    async def flood(reader, writer):
        link = Link(reader, writer)
        for _ in range(2000):
            link.send(SECOND)
        with pytest.raises(BadInputError, match="stopped reading"):
            await anext(link.received())
        ended.set_result(writer.transport.get_write_buffer_size())

    async with await asyncio.start_server(flood, HOST, 0) as server:
        _, writer = await asyncio.open_connection(*server.sockets[0].getsockname())
        assert await asyncio.wait_for(ended, 1) == 0
        writer.close()


async def test_a_call_is_unharmed_by_garbled_connections_beside_it():
    random = Random(0)
    wholes = [HELLO + FRAME * 2 + message(0x03, b"A"), post("/call", "to=flights&from=1")]

    def garbled():
        data = bytearray(random.choice(wholes))
        at = random.randrange(min(len(data), 70))
        data[at : at + random.randrange(4)] = random.randbytes(random.randrange(4))
        return bytes(data)

    async with asterisk_line() as line:
        caller = dialling(line.port)
        await caller.hear_out()
        for _ in range(80):
            await asyncio.wait_for(sending(line, garbled(), then_close=True), 1)
        await until(lambda: line.switchboard.calls == 1, 1)
        caller.press("9")
        assert (await until(lambda: line.given(Keyed)))[-1].keys == "9"


kinds = st.sampled_from([0x00, 0x01, 0x03, 0xFF, *RATES]) | st.integers(0, 255)
streams = st.lists(st.builds(message, kinds, st.binary(max_size=40)) | st.binary(max_size=4))


@settings(max_examples=150)
@given(streams)
def test_any_stream_gives_sound_and_keys_or_a_refusal(pieces):
    async def read():
        with suppress(BadInputError):
            async for each in Link(fed(b"".join(pieces)), None).received():
                assert len(each) == 1 if isinstance(each, str) else np.isfinite(each).all()

    run(read())


@settings(max_examples=150)
@given(st.integers(0, 80), st.integers(0, 8), st.binary(max_size=8))
def test_any_request_gives_a_form_or_a_refusal(at, cut, put):
    whole = post("/call", "to=flights&from=%2B1")

    async def read():
        with suppress(BadInputError):
            form = await read_form(b"P", fed(whole[1 : at + 1] + put + whole[at + 1 + cut :]))
            assert form.path and all(form.fields.values())

    run(read())
