"""The options of `serve` for SIP calls."""

import re
from collections.abc import Callable, Sequence
from functools import wraps
from ipaddress import ip_address
from typing import Any

import click

from offhook.errors import OffhookError
from offhook_server.calls.admission import ip_or_none
from offhook_server.cli.options.admission import networks, numbers
from offhook_server.cli.options.common import Command, setting
from offhook_server.sip import wire
from offhook_server.sip.addresses import Endpoint, Protocol
from offhook_server.sip.settings import Account, Server, SipSettings

_DEFAULT = SipSettings()


def _option(name: str, metavar: str, help: str, **others: Any) -> Callable[[Command], Command]:
    return setting(name, metavar=metavar, help=help, **others)


def sip_options(command: Command) -> Command:
    """Adds the options, and passes them on as one argument, `sip`, which is None with --no-sip."""

    @setting("--sip/--no-sip", default=True, help="Answer SIP calls.")
    @_option("--sip-host", "ADDRESS", "The address to bind for SIP and RTP.  [default: --host]")
    @_option(
        "--sip-port",
        "PORT",
        "On UDP and TCP. 0 takes a free one.",
        type=click.IntRange(0, 65535),
        default=_DEFAULT.port,
    )
    @_option("--sip-advertise", "ADDRESS", "The IP address that callers reach, behind NAT.")
    @_option(
        "--rtp-ports",
        "FIRST-LAST",
        "Each call takes an even UDP port of these, and the next.",
        default=f"{_DEFAULT.rtp_ports[0]}-{_DEFAULT.rtp_ports[-1]}",
    )
    @_option(
        "--sip-allow",
        "NETWORK",
        "An address or network that may call without a password. May be repeated.",
        multiple=True,
    )
    @_option(
        "--sip-password",
        "TEXT",
        "What other callers must prove. Prefer OFFHOOK_SIP_PASSWORD, which ps does not show.",
    )
    @_option(
        "--sip-number",
        "NUMBER=DOMAIN",
        "Calls to that number reach that domain. May be repeated.",
        multiple=True,
    )
    @_option(
        "--sip-register", "URI", "Register with a PBX or trunk as sip:USER@HOST[;transport=tls]."
    )
    @_option("--sip-register-login", "NAME", "Its authentication name.  [default: USER]")
    @_option(
        "--sip-register-password",
        "TEXT",
        "Its password. Prefer OFFHOOK_SIP_REGISTER_PASSWORD, which ps does not show.",
    )
    @_option("--sip-proxy", "HOST[:PORT]", "The outbound proxy to register through.")
    @_option(
        "--sip-dns",
        "ADDRESS",
        "A name server that knows the trunk. May be repeated.  [default: the system's]",
        multiple=True,
    )
    @wraps(command)
    def with_sip(*args: Any, sip: bool, **given: Any) -> None:
        settings = SipSettings(
            given.pop("sip_host"),
            given.pop("sip_port"),
            _advertised(given.pop("sip_advertise")),
            _ports(given.pop("rtp_ports")),
            given.pop("sip_password"),
            networks("--sip-allow", given.pop("sip_allow")),
            numbers("--sip-number", given.pop("sip_number")),
            _account(
                given.pop("sip_register"),
                given.pop("sip_register_login"),
                given.pop("sip_register_password"),
                given.pop("sip_proxy"),
                given.pop("sip_dns"),
            ),
        )
        command(*args, sip=settings if sip else None, **given)

    return with_sip


def _advertised(text: str | None) -> str | None:
    try:
        return str(ip_address(text)) if text else None
    except ValueError:
        raise OffhookError(f"--sip-advertise takes an IP address, not {text!r}") from None


def _ports(text: str) -> range:
    found = re.fullmatch(r"([0-9]{4,5})-([0-9]{4,5})", text)
    if not (found and 1024 <= int(found[1]) < int(found[2]) <= 65535):
        raise OffhookError(
            f"--rtp-ports takes a range within 1024-65535, such as 10000-10099, not {text!r}"
        )
    return range(int(found[1]), int(found[2]) + 1)


def _account(
    uri: str | None,
    login: str | None,
    password: str | None,
    proxy: str | None,
    name_servers: Sequence[str],
) -> Account | None:
    """A URI is never repeated in an error, since it may hold a password."""
    if not uri:
        if proxy or name_servers:
            raise OffhookError(f"--sip-{'proxy' if proxy else 'dns'} needs --sip-register")
        return None
    if not (address := _address(uri, r"[^:@\s]+@")):
        raise OffhookError(
            "--sip-register takes sip:USER@HOST[:PORT][;transport=tcp|tls]; "
            "the password goes in OFFHOOK_SIP_REGISTER_PASSWORD"
        )
    return Account(
        address.user,
        Server(address.host, address.port, address.protocol),
        login,
        password,
        address.is_sips,
        _proxy(proxy, address.protocol) if proxy else None,
        tuple(map(_name_server, name_servers)),
    )


def _address(uri: str, user: str = "") -> wire.NameAddress | None:
    form = rf"sips?:{user}([\w.-]+|\[[0-9a-f:]+\])(:[0-9]+)?(;transport=(udp|tcp|tls))?"
    found, address = re.fullmatch(form, uri, re.IGNORECASE), wire.address(f"<{uri}>")
    return address if found and (address.port or not found[2]) else None


def _proxy(text: str, accounts: Protocol) -> Server:
    """Providers give it with and without `sip:` and `;lr`."""
    text = re.sub(r"(?i);lr\b", "", text)
    if not (address := _address(text if re.match("(?i)sips?:", text) else f"sip:{text}")):
        raise OffhookError("--sip-proxy takes HOST[:PORT][;transport=tcp|tls]")
    protocol = address.protocol if address.is_sips or address.uri_params else accounts
    if accounts is Protocol.TLS and protocol is not Protocol.TLS:
        raise OffhookError("--sip-proxy takes no transport but TLS when --sip-register has TLS")
    return Server(address.host, address.port, protocol)


def _name_server(text: str) -> Endpoint:
    if ip_or_none(text):
        return text, 53
    if not ((address := _address(f"sip:{text}")) and ip_or_none(address.host)):
        raise OffhookError(f"--sip-dns takes an IP address, with :PORT if needed, not {text!r}")
    return address.host, address.port or 53
