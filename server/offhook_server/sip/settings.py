"""How SIP calls are answered."""

import ssl
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from offhook_server.calls.admission import Network
from offhook_server.sip.addresses import Endpoint, Protocol
from offhook_server.tls.certificate import Certificate


@dataclass(frozen=True, slots=True)
class Server:
    host: str
    # None: the one that DNS names, or else the protocol's usual one.
    port: int | None = None
    protocol: Protocol = Protocol.UDP


@dataclass(frozen=True, slots=True)
class Account:
    """An extension of a PBX, or a trunk's account."""

    user: str
    registrar: Server
    # The name that goes with the password, where it is not the user.
    login: str | None = None
    password: str | None = field(default=None, repr=False)
    sips: bool = False
    # The outbound proxy, by way of which the registrar is reached.
    proxy: Server | None = None
    # Empty: the system's.
    name_servers: tuple[Endpoint, ...] = ()


class Encryption(StrEnum):
    """Which calls are answered."""

    # Those with both TLS and SRTP.
    REQUIRED = "required"
    # Also those with neither.
    MATCHED = "matched"
    # Also those with only one.
    ANY = "any"


@dataclass(frozen=True, slots=True)
class TlsSettings:
    # None: nothing listens for TLS. Connections to others need neither this nor a certificate.
    port: int | None = None
    certificate: Certificate | None = None
    # What others' certificates are checked against. None: the system's roots.
    roots: ssl.SSLContext | None = None
    encryption: Encryption = Encryption.MATCHED


@dataclass(frozen=True, slots=True)
class SipSettings:
    # None: the same as the web server's.
    host: str | None = None
    port: int = 5060
    advertised_host: str | None = None
    rtp_ports: range = range(10_000, 20_000)
    password: str | None = field(default=None, repr=False)
    allowed: tuple[Network, ...] = ()
    # From a dialled number to a domain's name.
    numbers: Mapping[str, str] = field(default_factory=dict)
    account: Account | None = None
    tls: TlsSettings = field(default_factory=TlsSettings)
