"""SIP over TLS, in both directions."""

import asyncio
import random
from contextlib import asynccontextmanager, closing, suppress

import pytest

from offhook_server.sip.addresses import Protocol
from offhook_server.sip.settings import TlsSettings
from offhook_server.sip.sockets import bind
from offhook_server.sip.transport import STRANGER_IDLE_S, Peer, TransportLayer, UnreachableError
from offhook_server.tls import gate, handshake
from tests.support.sip_phone import HOST, now
from tests.support.tls_phone import read_into, tls_line
from tests.support.virtual_loop import until


@asynccontextmanager
async def listening(pair):
    """Gives its port, and the messages that reach it."""
    got = []

    async def serve(reader, writer):
        with closing(writer):
            await read_into(got, reader)

    with closing(await asyncio.start_server(serve, HOST, 0, ssl=pair.serving())) as server:
        yield server.sockets[0].getsockname()[1], got


@asynccontextmanager
async def layer(roots):
    with bind(HOST, 0) as sockets:
        made = TransportLayer(sockets, None, print, TlsSettings(roots=roots), print)
        async with made.running():
            yield made


@pytest.mark.parametrize(
    ("scheme", "contact"),
    [("sip", "<sip:offhook@{};transport=tls>"), ("sips", "<sips:offhook@{}>")],
)
async def test_a_call_is_answered_and_ended_on_its_connection(authority, pair, scheme, contact):
    async with tls_line(authority, pair) as line:
        phone, here = await line.dial(), f"{HOST}:{line.tls_port}"
        phone.uri = f"{scheme}:flights@{here}"
        assert (await phone.invite())["Contact"] == contact.format(here)
        await phone.hear_out()
        await line.switchboard.stop()
        bye = await phone.expect("BYE")
        phone.reply(bye)
        assert bye["Via"].startswith(f"SIP/2.0/TLS {here};")
        assert not phone.clear.got


async def test_a_sips_address_is_not_answered_in_the_clear(authority, pair):
    async with tls_line(authority, pair) as line:
        phone = line.phone()
        phone.uri = phone.uri.replace("sip:", "sips:")
        refusal = await phone.invite()
        assert refusal.kind == 416 and "over TLS" in refusal["Warning"]


@pytest.mark.parametrize("method", ["INVITE", "UPDATE", "INFO", "BYE"])
async def test_a_call_over_tls_takes_no_request_in_the_clear(authority, pair, method):
    async with tls_line(authority, pair) as line:
        phone, clear = await line.dial(), line.phone()
        await phone.invite()
        clear.headers, clear.cseq = phone.headers, 10
        assert (await clear.ask(method)).kind == 403
        assert (await phone.ask("BYE")).kind == 200


@pytest.mark.parametrize(("name", "reached"), [("localhost", True), ("other.example", False)])
async def test_a_lost_connection_is_remade_only_to_whom_the_caller_named(
    authority, pair, caplog, name, reached
):
    async with listening(pair) as (port, got), tls_line(authority, pair) as line:
        phone = await line.dial(sent_by=f"{name}:{port}")
        await phone.invite({"Contact": f"<sip:caller@{HOST}:{phone.clear.port}>"})
        await phone.hear_out()
        phone.writer.transport.abort()
        await asyncio.sleep(0.1)
        await line.switchboard.stop()
        await until(lambda: got or "Hostname mismatch" in caplog.text)
        assert [message.kind for message in got] == ["BYE"] * reached
        assert not phone.clear.got


async def test_a_connection_serves_only_the_name_that_it_was_checked_for(authority):
    pbx = authority.issue("pbx", "DNS:pbx.example")
    async with listening(pbx) as (port, _), layer(handshake.verifying(authority.root)) as ours:
        peer = Peer(HOST, port, Protocol.TLS, "pbx.example")
        connection = await ours.connect(peer)
        assert await ours.connect(peer) is connection
        assert ours.address_for(peer) == f"{HOST}:{connection.writer.get_extra_info('sockname')[1]}"
        for name in ("other.example", ""):
            with pytest.raises(UnreachableError, match="mismatch"):
                await ours.connect(Peer(HOST, port, Protocol.TLS, name))


async def test_the_systems_roots_do_not_accept_a_private_authority(pair):
    async with listening(pair) as (port, _), layer(None) as ours:
        with pytest.raises(UnreachableError, match="certificate is not accepted"):
            await ours.connect(Peer(HOST, port, Protocol.TLS, "localhost"))


async def test_stalled_handshakes_are_few_and_brief_and_keep_no_caller_out(
    authority, pair, monkeypatch
):
    monkeypatch.setattr(gate, "MAX_HANDSHAKES", 4)
    async with tls_line(authority, pair) as line:
        began_s = now()
        stalled = [await asyncio.open_connection(HOST, line.tls_port) for _ in range(10)]
        for _, writer in stalled:
            line.keep(writer)
        stalled[-1][1].write(b"\x16\x03\x01")
        assert (await (await line.dial()).invite()).kind == 200
        assert sum(not reader.at_eof() for reader, _ in stalled) == 3
        await until(lambda: all(reader.at_eof() for reader, _ in stalled))
        assert now() - began_s < handshake.LIMIT_S + 1


async def test_a_transfer_to_an_extension_asks_for_tls(authority, pair):
    async with tls_line(authority, pair, operator="300") as line:
        phone = await line.dial(sent_by="pbx.example:5061")
        await phone.invite()
        await phone.hear_out()
        await phone.press("0")
        refer = await phone.expect("REFER")
        assert refer["Refer-To"] == "<sip:300@pbx.example:5061;transport=tls>"


async def test_a_silent_stranger_is_let_go_and_a_silent_phone_is_not(authority, pair):
    async with tls_line(authority, pair) as line:
        stranger, phone = await line.dial(), await line.dial()
        await phone.ask("OPTIONS")
        await asyncio.sleep(STRANGER_IDLE_S + 1)
        assert stranger.reading.done() and (await phone.invite()).kind == 200


async def test_noise_outside_and_inside_tls_leaves_a_call_unharmed(authority, pair):
    chance = random.Random(0)
    async with tls_line(authority, pair) as line:
        phone = await line.dial()
        await phone.invite()
        for trusting in (None, authority.trusting()) * 10:
            reader, writer = await asyncio.open_connection(HOST, line.tls_port, ssl=trusting)
            line.keep(writer).write(b"\x16\x03\x01" + chance.randbytes(70_000))
            with suppress(ConnectionError):
                await asyncio.wait_for(reader.read(), 1)
        await phone.hear_out()
        assert (await phone.ask("BYE")).kind == 200


async def test_plain_sip_on_the_tls_port_is_logged_as_such(authority, pair, caplog):
    async with tls_line(authority, pair) as line:
        reader, writer = await asyncio.open_connection(HOST, line.tls_port)
        line.keep(writer).write(line.phone().write("INVITE"))
        assert b"SIP" not in await reader.read()
        await until(lambda: "does not speak TLS" in caplog.text)
