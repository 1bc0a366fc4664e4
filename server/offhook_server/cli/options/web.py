"""The options of `serve` that say who may reach it over HTTP."""

from functools import wraps
from ipaddress import ip_network
from typing import Any

from offhook_server.cli.options.common import Command, secret, setting
from offhook_server.web.app import WebSettings


def web_options(command: Command) -> Command:
    """Adds the options, and passes them on as one argument, `web`."""

    @setting(
        "--allow-host",
        multiple=True,
        metavar="NAME",
        help="A name that this server is reached by, besides localhost. May be repeated.",
    )
    @setting(
        "--allow-origin",
        multiple=True,
        metavar="URL",
        help="Another site whose pages may call, such as https://shop.example. May be repeated.",
    )
    @setting(
        "--trusted-proxy",
        multiple=True,
        type=lambda text: str(ip_network(text, strict=False)),
        metavar="NETWORK",
        help="Whose X-Forwarded-For is believed, besides loopback's. May be repeated.",
    )
    @wraps(command)
    def with_web(**given: Any) -> None:
        hosts = [given["host"], *given.pop("allow_host")]
        secrets = secret("OFFHOOK_TOKEN"), secret("OFFHOOK_CALL_KEY")
        web = WebSettings(hosts, given.pop("allow_origin"), given.pop("trusted_proxy"), *secrets)
        command(web=web, **given)

    return with_web
