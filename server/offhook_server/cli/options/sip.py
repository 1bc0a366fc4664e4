"""The options of `serve` for SIP calls."""

import re
from collections.abc import Callable
from functools import wraps
from ipaddress import ip_address
from typing import Any

import click

from offhook.errors import OffhookError
from offhook_server.cli.options.admission import networks, numbers
from offhook_server.cli.options.common import Command, setting
from offhook_server.sip import wire
from offhook_server.sip.settings import Account, SipSettings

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
        "Each call takes an even UDP port of these.",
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
    @_option("--sip-register", "URI", "Register with a PBX or trunk as sip:USER@HOST.")
    @_option("--sip-register-login", "NAME", "Its authentication name.  [default: USER]")
    @_option(
        "--sip-register-password",
        "TEXT",
        "Its password. Prefer OFFHOOK_SIP_REGISTER_PASSWORD, which ps does not show.",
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
            _account(*(given.pop(f"sip_register{part}") for part in ("", "_login", "_password"))),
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


def _account(uri: str | None, login: str | None, password: str | None) -> Account | None:
    """The URI is never repeated in an error, since it may hold a password."""
    if not uri:
        return None
    form = r"sip:[^:@\s]+@([\w.-]+|\[[0-9a-f:]+\])(:[0-9]+)?(;transport=(udp|tcp))?"
    found, address = re.fullmatch(form, uri, re.IGNORECASE), wire.address(f"<{uri}>")
    if not found or (found[2] and not address.port):
        raise OffhookError(
            "--sip-register takes sip:USER@HOST[:PORT][;transport=tcp]; "
            "the password goes in OFFHOOK_SIP_REGISTER_PASSWORD"
        )
    tcp = address.uri_params.get("transport", "").lower() == "tcp"
    return Account(address.user, address.host, address.port, tcp, login, password)
