"""What every telephone transport asks of a new call: may it come in, and which line is it for?"""

import re
import time
from collections.abc import Collection, Iterable, Mapping
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address
from logging import Logger

from offhook.errors import OffhookError

Network = IPv4Network | IPv6Network

_NUMBER = re.compile(r"\+?[0-9]{1,20}")
_LOG_EVERY_S = 1.0


def ip_or_none(host: str) -> IPv4Address | IPv6Address | None:
    """A zone after % would be the name of an interface, which is not for others to choose."""
    try:
        return None if "%" in host else ip_address(host)
    except ValueError:
        return None


def is_within(host: str, networks: Iterable[Network]) -> bool:
    return any(ip_address(host) in network for network in networks)


def plain_number(text: str) -> str | None:
    """A telephone number without the marks that only help people to read it (RFC 3966 §5.1.1)."""
    plain = re.sub(r"[-. ()]", "", text)
    return plain if _NUMBER.fullmatch(plain) else None


def check_numbers(option: str, numbers: Mapping[str, str], served: Collection[str]) -> None:
    for number, name in numbers.items():
        if name not in served:
            raise OffhookError(f"{option} {number}={name}: that domain is not served")


def routed_domain(
    dialled: Iterable[str], numbers: Mapping[str, str], served: Collection[str]
) -> str | None:
    """The domain of the first of `dialled` that is a domain's name or one of `numbers`."""
    known = {_key(name): name for name in served}
    known |= {_key(number): name for number, name in numbers.items()}
    return next((known[key] for key in map(_key, dialled) if key in known), None)


def only_domain(served: Collection[str]) -> str | None:
    return next(iter(served)) if len(served) == 1 else None


def _key(name: str) -> str:
    return (plain_number(name) or name).removeprefix("+").lower()


class RefusalLog:
    """A line a second at most: strangers must not be able to fill the log."""

    def __init__(self, log: Logger) -> None:
        self._log = log
        self._quiet_until_s = 0.0

    def note(self, message: str, *args: object) -> None:
        if (now_s := time.monotonic()) >= self._quiet_until_s:
            self._quiet_until_s = now_s + _LOG_EVERY_S
            self._log.info(message, *args)
