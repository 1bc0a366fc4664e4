"""Finding a registrar by DNS, failing over, and going by way of an outbound proxy."""

import asyncio
import random
import socket
from contextlib import asynccontextmanager, closing

import dns.resolver
import pytest

from offhook_server.sip.addresses import Protocol
from offhook_server.sip.locating import NotFoundError, locate
from offhook_server.sip.settings import Account, Server
from tests.sip.test_registration import PASSWORD, challenge, next_register, proves
from tests.support.name_server import NameServer
from tests.support.sip_line import sip_line
from tests.support.sip_phone import HOST, Phone, now
from tests.support.virtual_loop import until

SRV = "_sip._udp.trunk.test SRV"
HOSTS = {"trunk.test A": [HOST], "a.test A": ["127.0.0.2"], "b.test A": ["127.0.0.3"]}
HOSTS |= {"a.test AAAA": ["::1"]}


async def located(records, port=None, protocol=Protocol.UDP, ipv6=False):
    with closing(NameServer(HOSTS | records)) as dns:
        return await locate(Server("trunk.test", port, protocol), ipv6, [dns.address])


async def test_services_come_by_priority_for_the_protocol_and_family():
    both = ["20 0 2 b.test.", "5 0 9 gone.test.", "10 0 1 a.test."]
    for protocol, service in zip(Protocol, ["_sip._udp", "_sip._tcp", "_sips._tcp"], strict=True):
        found = await located({f"{service}.trunk.test SRV": both}, protocol=protocol)
        assert found == [("127.0.0.2", 1), ("127.0.0.3", 2)]
    assert await located({SRV: both}, ipv6=True) == [("::1", 1)]


async def test_equals_are_drawn_by_weight(monkeypatch):
    monkeypatch.setattr(random, "uniform", random.Random(0).uniform)
    firsts = [(await located({SRV: ["1 80 1 a.test.", "1 20 2 b.test."]}))[0][1] for _ in range(80)]
    assert 50 < firsts.count(1) < 78


async def test_the_name_itself_serves_with_a_port_without_records_or_without_an_answer():
    assert await located({SRV: ["1 0 1 a.test."]}, port=5070) == [(HOST, 5070)]
    assert await located({}, protocol=Protocol.TLS) == [(HOST, 5061)]
    began_s = now()
    assert await located({SRV: None}) == [(HOST, 5060)]
    assert now() - began_s < 6


@pytest.mark.parametrize(
    ("targets", "told"),
    [(["0 0 0 ."], "there is no _sip._udp"), (["0 0 1 gone.test."], "IPv4 address for gone.test")],
)
async def test_records_that_lead_nowhere_are_named(targets, told):
    with pytest.raises(NotFoundError, match=told):
        await located({SRV: targets})


async def test_by_default_the_systems_settings_and_hosts_are_used(monkeypatch):
    with closing(NameServer({SRV: ["1 0 7 a.test."]})) as own:

        def configure(resolver, *_):
            resolver.nameservers, resolver.port = [HOST], own.address[1]

        hosts = {"a.test": [(0, 0, 0, "", ("127.0.0.2", 0))], "pbx": [(0, 0, 0, "", (HOST, 0))]}
        monkeypatch.setattr(dns.resolver.BaseResolver, "read_resolv_conf", configure)
        monkeypatch.setattr(socket, "getaddrinfo", lambda name, *_: hosts[name])
        assert await locate(Server("trunk.test"), False, ()) == [("127.0.0.2", 7)]
        assert await locate(Server("pbx"), False, ()) == [(HOST, 5060)]
        assert own.asked == [SRV]


@asynccontextmanager
async def trunk_of(count, domain="trunk.test", proxy=None):
    """Its servers, in the order of their priority."""
    servers = [Phone(0, "line") for _ in range(count)]
    targets = [f"{rank} 0 {each.sip.port} trunk.test." for rank, each in enumerate(servers)]
    with closing(NameServer(HOSTS | {SRV: targets})) as dns:
        account = Account("line", Server(domain), "id7", PASSWORD, False, proxy, (dns.address,))
        async with sip_line(account=account) as line:
            for server in servers:
                line.keep(server).server_port = line.port
            yield line, dns, servers


async def test_it_passes_over_silent_and_failing_servers_and_stays_with_one_that_works(caplog):
    async with trunk_of(3) as (_, dns, (silent, failing, working)):
        failing.reply(request := await next_register(failing), 503)
        assert round(request.at_s - silent.sip.got[0].at_s) == 8
        working.reply(request := await next_register(working))
        assert request.first_line == "REGISTER sip:trunk.test SIP/2.0"
        tried = len(silent.sip.got)
        working.reply(await next_register(working, 151))
        dns.records.clear()
        refresh = await next_register(working, 151)
        assert len(silent.sip.got) == tried
        dns.records |= HOSTS | {SRV: [f"0 0 {silent.sip.port} trunk.test."]}
        working.reply(refresh)
        await until(lambda: len(silent.sip.got) > tried, 151)
    assert f"passed over {HOST}:{failing.sip.port} by UDP: it answered 503" in caplog.text


async def test_a_refused_account_is_not_tried_at_the_other_servers(caplog):
    async with trunk_of(2) as (_, _, (first, second)):
        first.reply(await next_register(first), 403)
        await asyncio.sleep(1)
        assert not second.sip.got
    assert "it answered 403" in caplog.text


async def test_all_goes_by_the_outbound_proxy_even_if_it_records_no_route():
    async with trunk_of(1, "inner.test", Server("trunk.test")) as (line, dns, (proxy,)):
        proxy.reply(await next_register(proxy), 407, {"Proxy-Authenticate": challenge()})
        proxy.reply(request := await next_register(proxy))
        assert request.first_line == "REGISTER sip:inner.test SIP/2.0"
        assert request["Route"] == "<sip:trunk.test;lr>"
        assert proves(request, "Proxy-Authorization")
        assert not any("inner" in question for question in dns.asked)

        await asyncio.sleep(1)
        behind = line.phone()
        vias = (f"SIP/2.0/UDP {HOST}:{p.sip.port};branch=z9hG4bK1" for p in (proxy, behind))
        headers = {"Via": ", ".join(vias), "Contact": behind.headers["Contact"]}
        assert (await proxy.invite(headers)).kind == 200
        await line.switchboard.stop()
        proxy.reply(await proxy.expect("BYE"))
        assert not behind.sip.got
