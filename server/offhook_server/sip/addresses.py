"""Which of the addresses that a caller names may be sent to."""

from enum import StrEnum
from ipaddress import ip_address

from offhook_server.calls.admission import ip_or_none

Endpoint = tuple[str, int]


class Protocol(StrEnum):
    """As a URI's `transport` names it."""

    UDP = "udp"
    TCP = "tcp"
    TLS = "tls"

    @property
    def port(self) -> int:
        return 5061 if self is Protocol.TLS else 5060


def can_be_callers(named_host: str, source_host: str) -> bool:
    """A caller must not be able to aim packets at this machine, or from outside at its network."""
    named, source = ip_or_none(named_host), ip_address(source_host)
    if named is None or named.is_unspecified or named.is_multicast:
        return False
    alike = (named.version, named.is_loopback) == (source.version, source.is_loopback)
    return alike and (named.is_global or not source.is_global)
