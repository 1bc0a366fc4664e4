"""The options of `serve` for calls from Twilio and Telnyx."""

import re
from dataclasses import replace
from functools import wraps
from typing import Any
from urllib.parse import urlsplit

from offhook.errors import OffhookError
from offhook_server.carriers.dialects import Dialect, Telnyx, Twilio
from offhook_server.carriers.settings import PATH, CarrierSettings
from offhook_server.cli.options.admission import numbers
from offhook_server.cli.options.common import Command, secret, setting
from offhook_server.web.app import WebSettings

_PUBLIC_URL = re.compile(r"https://[A-Za-z0-9.-]+(:(?P<port>[0-9]{1,5}))?(/[A-Za-z0-9._~-]+)*")


def carrier_options(command: Command) -> Command:
    """Adds the options, and passes them on within `web`. So it goes below `web_options`."""

    @setting(
        "--public-url",
        metavar="URL",
        help="Where Twilio or Telnyx reaches this server, such as https://line.example.com. "
        "Twilio also needs OFFHOOK_TWILIO_AUTH_TOKEN.",
    )
    @setting("--telnyx-public-key", metavar="KEY", help="Take calls that Telnyx signs with it.")
    @setting(
        "--carrier-number",
        metavar="NUMBER=DOMAIN",
        multiple=True,
        help="A carrier's calls to that number reach that domain. May be repeated.",
    )
    @wraps(command)
    def with_carriers(web: WebSettings, public_url: str | None, **given: Any) -> None:
        dialects = _dialects(secret("OFFHOOK_TWILIO_AUTH_TOKEN"), given.pop("telnyx_public_key"))
        routes = numbers("--carrier-number", given.pop("carrier_number"))
        if dialects:
            carriers = CarrierSettings(_public_url(public_url), dialects, routes)
            hosts = [*web.hosts, urlsplit(carriers.public_url).hostname or ""]
            web = replace(web, hosts=hosts, carriers=carriers)
        elif public_url or routes:
            raise OffhookError(
                "--public-url and --carrier-number need a carrier: "
                "set OFFHOOK_TWILIO_AUTH_TOKEN or --telnyx-public-key"
            )
        command(web=web, **given)

    return with_carriers


def _dialects(twilio_token: str | None, telnyx_key: str | None) -> list[Dialect]:
    dialects: list[Dialect] = [Twilio(twilio_token)] if twilio_token else []
    try:
        return [*dialects, Telnyx(telnyx_key.strip())] if telnyx_key else dialects
    except ValueError:
        # It is not repeated, since it may be the API key.
        raise OffhookError(
            "--telnyx-public-key takes the account's public key, which is 44 characters of "
            "Base64, and not its API key"
        ) from None


def _public_url(text: str | None) -> str:
    """It is not repeated in the error, since it may hold a password."""
    found = _PUBLIC_URL.fullmatch((text or "").strip().rstrip("/"))
    if not (found and 0 < int(found["port"] or 443) < 2**16):
        plain = "; the one given is http" if (text or "").startswith("http:") else ""
        raise OffhookError(
            "a carrier needs --public-url https://HOST[:PORT][/PATH], where it reaches this server"
            + plain
        )
    # The whole webhook is what the carrier's own page shows.
    return re.sub(rf"{PATH}({Twilio.name}|{Telnyx.name})$", "", found[0])
