"""The options of `serve` for calls from Asterisk."""

from functools import wraps
from typing import Any

import click

from offhook_server.audiosocket.settings import AudioSocketSettings
from offhook_server.cli.options.admission import networks, numbers
from offhook_server.cli.options.common import Command, setting


def audiosocket_options(command: Command) -> Command:
    """Adds the options, and passes them on as `audiosocket`, which is None without a port."""

    @setting(
        "--audiosocket-port",
        metavar="PORT",
        type=click.IntRange(0, 65535),
        help="Answer Asterisk's AudioSocket on this TCP port. 0 takes a free one.  [default: off]",
    )
    @setting(
        "--audiosocket-host",
        metavar="ADDRESS",
        help="The address to bind for AudioSocket.  [default: --host]",
    )
    @setting(
        "--audiosocket-allow",
        metavar="NETWORK",
        multiple=True,
        help="An address or network that Asterisk connects from. May be repeated.",
    )
    @setting(
        "--audiosocket-number",
        metavar="NUMBER=DOMAIN",
        multiple=True,
        help="Calls to that number, or with that UUID, reach that domain. May be repeated.",
    )
    @wraps(command)
    def with_audiosocket(*args: Any, audiosocket_port: int | None, **given: Any) -> None:
        host = given.pop("audiosocket_host")
        allowed = networks("--audiosocket-allow", given.pop("audiosocket_allow"))
        routes = numbers("--audiosocket-number", given.pop("audiosocket_number"))
        settings = None
        if audiosocket_port is not None:
            settings = AudioSocketSettings(audiosocket_port, host, allowed, routes)
        command(*args, audiosocket=settings, **given)

    return with_audiosocket
