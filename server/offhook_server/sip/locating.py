"""The addresses of a SIP server, in the order in which to try them (RFC 3263 §4.2, RFC 2782)."""

import asyncio
import socket
from collections.abc import Sequence

import dns.asyncresolver
import dns.exception
import dns.name
import dns.nameserver
import dns.rrset
from dns.rdtypes.IN.SRV import SRV

from offhook_server.calls.admission import ip_or_none
from offhook_server.sip.addresses import Endpoint, Protocol
from offhook_server.sip.settings import Server

LOOK_UP_S = 5
MAX_ADDRESSES = 8

_SERVICES = {Protocol.UDP: "_sip._udp", Protocol.TCP: "_sip._tcp", Protocol.TLS: "_sips._tcp"}


class NotFoundError(Exception):
    """The message says why there is no address."""


async def locate(server: Server, ipv6: bool, name_servers: Sequence[Endpoint]) -> list[Endpoint]:
    """Without `name_servers`, the system's are asked."""
    if address := ip_or_none(server.host):
        if (address.version == 6) != ipv6:
            raise NotFoundError(f"--sip-host must be an IPv{address.version} address to reach it")
        return [(str(address), server.port or server.protocol.port)]
    targets = await _services(server, name_servers)
    targets = targets or [(server.host, server.port or server.protocol.port)]
    hosts = await asyncio.gather(*(_hosts(name, ipv6, name_servers) for name, _ in targets))
    found = [(host, port) for (_, port), each in zip(targets, hosts, strict=True) for host in each]
    if not found:
        names = ", ".join(name for name, _ in targets)
        raise NotFoundError(f"DNS gives no IPv{6 if ipv6 else 4} address for {names}")
    return list(dict.fromkeys(found))[:MAX_ADDRESSES]


async def _services(server: Server, name_servers: Sequence[Endpoint]) -> list[Endpoint]:
    # A name without a dot is a machine's or a container's, and no domain.
    if server.port or "." not in server.host:
        return []
    service = f"{_SERVICES[server.protocol]}.{server.host}"
    if not (listed := await _ask(service, "SRV", name_servers)):
        return []
    # By priority, and within one by lots drawn according to weight.
    records = [
        each
        for each in listed.processing_order()
        if isinstance(each, SRV) and each.target != dns.name.root
    ]
    if not records:
        raise NotFoundError(f"DNS says that there is no {service}")
    return [(each.target.to_text(True), each.port) for each in records[:MAX_ADDRESSES]]


async def _hosts(name: str, ipv6: bool, name_servers: Sequence[Endpoint]) -> list[str]:
    if name_servers:
        answer = await _ask(name, "AAAA" if ipv6 else "A", name_servers)
        return [record.address for record in answer or ()]
    # The system also knows its hosts file, and names on the local network.
    family = socket.AF_INET6 if ipv6 else socket.AF_INET
    try:
        found = await asyncio.get_running_loop().getaddrinfo(
            name, None, family=family, type=socket.SOCK_DGRAM
        )
    except (OSError, UnicodeError):
        return []
    return [str(each[4][0]) for each in found]


async def _ask(name: str, kind: str, name_servers: Sequence[Endpoint]) -> dns.rrset.RRset | None:
    """Some home routers never answer for SRV, so a failure counts as no record."""
    try:
        # Made anew each time, to follow changes to the system's settings.
        resolver = await asyncio.to_thread(dns.asyncresolver.Resolver, configure=not name_servers)
        if name_servers:
            resolver.nameservers = [dns.nameserver.Do53Nameserver(*each) for each in name_servers]
        async with asyncio.timeout(LOOK_UP_S):
            return (await resolver.resolve(name, kind, search=False)).rrset
    except (dns.exception.DNSException, OSError):
        return None
