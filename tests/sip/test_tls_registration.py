"""Registering over TLS: with Kamailio in real time, and with a registrar that the test plays."""

import asyncio
import re
import socket
from contextlib import asynccontextmanager, closing, contextmanager
from types import SimpleNamespace

import pytest

from benchmarks.server import serving
from offhook_server.sip.addresses import Protocol
from offhook_server.sip.settings import Account, Server, TlsSettings
from offhook_server.tls.handshake import verifying
from tests.sip.test_registration import PASSWORD, challenge, next_register, proves
from tests.support.certificates import Authority
from tests.support.name_server import NameServer
from tests.support.needs import PATIENCE_S, ROOT
from tests.support.sip_line import sip_line
from tests.support.sip_peers import kamailio
from tests.support.sip_phone import HOST, Phone
from tests.support.tls_phone import TlsPhone, read_into, tls_line
from tests.support.virtual_loop import run, until


def name_server(port):
    records = {"_sips._tcp.trunk.test SRV": [f"0 0 {port} edge.test."], "edge.test A": [HOST]}
    return closing(NameServer(records))


def free_port(kind):
    with socket.socket(type=kind) as probe:
        probe.bind((HOST, 0))
        return probe.getsockname()[1]


@contextmanager
def trunk_with(pair, folder):
    ports = free_port(socket.SOCK_DGRAM), free_port(socket.SOCK_STREAM)
    config = (ROOT / "tests/sip/kamailio_tls.cfg").read_text()
    words = "UDP_PORT", "TLS_PORT", "CHAIN_FILE", "KEY_FILE"
    for word, value in zip(words, (*ports, *pair), strict=True):
        config = config.replace(word, str(value))
    (folder / "trunk.cfg").write_text(config)
    with kamailio([], folder / "kamailio", folder / "trunk.cfg") as trunk:
        trunk.udp_port, trunk.tls_port = ports
        yield trunk


def in_real_time(work):
    return run(work, asyncio.new_event_loop)


class _Caller(TlsPhone):
    """Its audio is encrypted, and it reaches the trunk by UDP."""

    transmit = Phone.transmit
    close = Phone.close


async def call_through(trunk):
    with closing(_Caller(SimpleNamespace(tls_port=trunk.udp_port))) as phone:
        answer = await phone.ask("INVITE", body=phone.offer)
        assert answer.kind == 200, answer
        phone.uri = answer["Contact"].strip("<>")
        phone.headers["Route"] = ", ".join(reversed(answer.all("Record-Route")))
        phone.acknowledge(answer)
        await until(lambda: any(packet.loud for packet in phone.media.got), PATIENCE_S)
        assert phone.receiver
        assert not phone.unopened
        assert (await phone.ask("BYE")).kind == 200


@pytest.mark.slow
def test_it_registers_with_kamailio_and_takes_a_call_down_that_connection(authority, tmp_path):
    async def register_and_call(trunk):
        def serve(dns):
            options = ["--sip-register", "sip:line@trunk.test;transport=tls"]
            options += ["--sip-dns", f"{HOST}:{dns.address[1]}", "--sip-tls-ca", authority.root]
            env = {"OFFHOOK_SIP_REGISTER_PASSWORD": PASSWORD}
            with serving(tmp_path / "data", "flights", *options, env=env) as server:
                trunk.expect("bound sip:line@trunk.test for 300")
                in_real_time(call_through(trunk))
            return server.log

        with name_server(trunk.tls_port) as dns:
            return await asyncio.to_thread(serve, dns)

    with trunk_with(authority.issue("trunk", "DNS:trunk.test"), tmp_path) as trunk:
        log = in_real_time(register_and_call(trunk))
        trunk.expect("bound sip:line@trunk.test for 0")
    assert f"registered sip:line@trunk.test at {HOST}:{trunk.tls_port} by TLS" in log
    assert not re.search(f"Traceback|{PASSWORD}", log), log


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "trusted", "told"),
    [("edge.test", True, "not valid for 'trunk.test'"), ("trunk.test", False, "issuer")],
)
def test_a_kamailio_with_the_wrong_certificate_is_sent_nothing(
    name, trusted, told, authority, tmp_path, caplog
):
    async def register(trunk):
        with name_server(trunk.tls_port) as dns:
            registrar = Server("trunk.test", None, Protocol.TLS)
            account = Account("line", registrar, None, PASSWORD, name_servers=(dns.address,))
            async with sip_line(account=account, tls=TlsSettings(roots=verifying(authority.root))):
                await until(lambda: "certificate is not accepted" in caplog.text, PATIENCE_S)
        with closing(Phone(trunk.udp_port)) as phone:
            await phone.ask("OPTIONS")

    issuer = authority if trusted else Authority(tmp_path / "stranger")
    with trunk_with(issuer.issue("wrong", f"DNS:{name}"), tmp_path) as trunk:
        in_real_time(register(trunk))
        assert re.findall(r"got (\w+) by", trunk.log) == ["OPTIONS"]
    assert re.search(f"cannot register sip:line@trunk.test: .*{told}", caplog.text)


@asynccontextmanager
async def registrar(pair):
    """Plays on whichever connection is the latest."""
    pbx = TlsPhone(SimpleNamespace(tls_port=0))
    pbx.writers = []

    async def accept(reader, pbx_writer):
        pbx.writer = pbx_writer
        pbx.writers.append(pbx_writer)
        with closing(pbx_writer):
            await read_into(pbx.sip.got, reader)

    listener = await asyncio.start_server(accept, HOST, 0, ssl=pair.serving())
    with closing(listener), closing(pbx.clear), closing(pbx.media):
        server = Server(HOST, listener.sockets[0].getsockname()[1], Protocol.TLS)
        yield pbx, Account("line", server, "id7", PASSWORD, sips=True)


async def test_a_lost_or_dead_connection_is_replaced_and_its_binding_removed(authority, pair):
    tls = TlsSettings(roots=verifying(authority.root))
    async with registrar(pair) as (pbx, account), sip_line(account=account, tls=tls):
        pbx.reply(first := await next_register(pbx))
        port = pbx.writer.get_extra_info("peername")[1]
        assert first["Contact"] == f"<sips:line@{HOST}:{port}>"
        assert first.first_line.startswith("REGISTER sips:")
        await asyncio.sleep(40)
        pbx.writer.close()
        pbx.reply(second := await next_register(pbx, 1))
        assert second.all("Contact")[1:] == [f"{first['Contact']};expires=0"]
        await next_register(pbx, 151)
        await next_register(pbx, 37)
        assert len(pbx.writers) == 3
        pbx.writer.close()
        await asyncio.sleep(0.1)


async def test_a_registrar_that_closes_each_connection_is_not_hammered(authority, pair, caplog):
    tls = TlsSettings(roots=verifying(authority.root))
    async with registrar(pair) as (pbx, account), sip_line(account=account, tls=tls):
        requests = []
        for _ in range(5):
            requests.append(await next_register(pbx, 65))
            pbx.reply(requests[-1])
            pbx.writer.close()
        assert requests[-1].at_s - requests[0].at_s >= 30
        pbx.reply(await next_register(pbx, 129), 403)
        pbx.writer.close()
        await asyncio.sleep(0.1)
    assert caplog.text.count("was lost; registering again") == 5


async def test_only_the_verified_connection_gets_a_digest(authority, pair):
    async with (
        registrar(pair) as (pbx, account),
        tls_line(authority, pair, account=account) as line,
    ):
        pbx.reply(await next_register(pbx))
        # At the registrar's address, and under its name.
        others = [line.phone(), await line.dial(sent_by=f"{HOST}:{account.registrar.port}")]
        for phone in (pbx, *others):
            assert (await phone.invite()).kind == 200
        await line.switchboard.stop()
        for phone in (pbx, *others):
            phone.reply(await phone.expect("BYE"), 407, {"Proxy-Authenticate": challenge()})
        assert proves(await pbx.expect("BYE"), "Proxy-Authorization")
        await asyncio.sleep(0.1)
        assert [len(phone.received("BYE")) for phone in others] == [1, 1]
