"""A long call through a relay that forgets idle flows."""

import asyncio

import pytest

from offhook_server.sip import transport
from tests.support.nat import TcpRelay, UdpRelay
from tests.support.sip_phone import MU_LAW_SILENCE
from tests.support.tls_phone import TlsPhone, tls_line


async def behind_relay(line, protocol, authority):
    if protocol == "udp":
        phone, relay = line.phone(), line.keep(UdpRelay(line.port))
        phone.server_port = relay.port
        return phone, relay
    secure = protocol == "tls"
    relay = line.keep(await TcpRelay().open(line.tls_port if secure else line.port))
    phone = TlsPhone(line)
    phone.server_port = relay.port
    return line.keep(await phone.connect(authority.trusting() if secure else None)), relay


async def hold_for_long(phone):
    """With audio coming, the line has no other reason to send a request."""
    assert (await phone.invite(offer=phone.offer + "a=sendonly\r\n")).kind == 200
    for _ in range(20):
        await phone.stream([phone.packet(MU_LAW_SILENCE)])
        await asyncio.sleep(5)
    assert not phone.received("OPTIONS")


@pytest.mark.parametrize("protocol", ["udp", "tcp", "tls"])
async def test_refer_and_bye_still_arrive(protocol, authority, pair):
    async with tls_line(authority, pair, "any", operator="300") as line:
        phone, relay = await behind_relay(line, protocol, authority)
        await hold_for_long(phone)
        assert not relay.forgotten
        await phone.invite()
        await phone.press("0")
        phone.reply(await phone.expect("REFER"), 603)
        await line.switchboard.stop()
        phone.reply(await phone.expect("BYE"))
        await asyncio.sleep(0.1)
        relay.close()
        await asyncio.sleep(0.1)


@pytest.mark.parametrize("protocol", ["udp", "tcp"])
async def test_without_keep_alives_the_bye_is_lost(protocol, authority, pair, monkeypatch):
    monkeypatch.setattr(transport, "KEEP_ALIVE_S", 1000)
    async with tls_line(authority, pair, "any") as line:
        phone, relay = await behind_relay(line, protocol, authority)
        await hold_for_long(phone)
        await line.switchboard.stop()
        await asyncio.sleep(1)
        assert relay.forgotten
        assert not phone.received("BYE")
        relay.close()
        await asyncio.sleep(0.1)


async def test_a_translated_caller_without_rport_is_answered_where_it_sent_from(authority, pair):
    async with tls_line(authority, pair) as line:
        phone, _ = await behind_relay(line, "udp", authority)
        elsewhere = line.phone()
        via = f"SIP/2.0/UDP 127.0.0.9:{elsewhere.sip.port};branch=z9hG4bK1"
        assert (await phone.invite({"Via": via})).kind == 200
        await line.switchboard.stop()
        phone.reply(await phone.expect("BYE"))
        assert not elsewhere.sip.got
