"""The options of `serve` that say who may reach it over HTTP."""

import os
from collections.abc import Callable, Sequence
from functools import wraps
from ipaddress import ip_network
from typing import Any

import click

from offhook.errors import OffhookError
from offhook_server.web.app import WebSettings

_SHORTEST_SECRET = 16


def web_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the options, and passes them on as one argument, `web`."""

    @click.option(
        "--allow-host",
        multiple=True,
        metavar="NAME",
        envvar="OFFHOOK_ALLOW_HOST",
        help="A name that this server is reached by, besides localhost. May be repeated.",
    )
    @click.option(
        "--allow-origin",
        multiple=True,
        metavar="URL",
        envvar="OFFHOOK_ALLOW_ORIGIN",
        help="Another site whose pages may call, such as https://shop.example. May be repeated.",
    )
    @click.option(
        "--trusted-proxy",
        multiple=True,
        type=lambda text: str(ip_network(text, strict=False)),
        metavar="NETWORK",
        envvar="OFFHOOK_TRUSTED_PROXY",
        help="Whose X-Forwarded-For is believed, besides loopback's. May be repeated.",
    )
    @wraps(command)
    def with_web(
        host: str,
        allow_host: Sequence[str],
        allow_origin: Sequence[str],
        trusted_proxy: Sequence[str],
        **others: Any,
    ) -> None:
        secrets = _secret("OFFHOOK_TOKEN"), _secret("OFFHOOK_CALL_KEY")
        web = WebSettings([host, *allow_host], allow_origin, trusted_proxy, *secrets)
        command(host=host, web=web, **others)

    return with_web


def _secret(variable: str) -> str | None:
    """Never an option, since other users can read a command line."""
    secret = os.environ.get(variable, "").strip()
    if secret and not (len(secret) >= _SHORTEST_SECRET and secret.isascii()):
        raise OffhookError(f"{variable} must have at least {_SHORTEST_SECRET} ASCII characters")
    return secret or None
