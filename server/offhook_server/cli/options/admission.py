"""Reads the options by which a telephone transport admits and routes calls."""

from collections.abc import Iterable
from ipaddress import ip_network

from offhook.errors import OffhookError
from offhook_server.calls.admission import Network


def networks(option: str, texts: Iterable[str]) -> tuple[Network, ...]:
    return tuple(_network(option, text) for text in texts)


def numbers(option: str, pairs: Iterable[str]) -> dict[str, str]:
    routes = {}
    for pair in pairs:
        number, _, domain = pair.partition("=")
        if not (number and domain):
            raise OffhookError(f"{option} takes NUMBER=DOMAIN, such as 200=flights: {pair!r}")
        routes[number] = domain
    return routes


def _network(option: str, text: str) -> Network:
    try:
        return ip_network(text, strict=False)
    except ValueError:
        raise OffhookError(
            f"{option} takes an IP address or a network such as 192.168.1.0/24, not {text!r}"
        ) from None
