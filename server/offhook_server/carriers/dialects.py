"""Where the carriers differ: how each signs a request, and what it calls things."""

import hmac
import re
import time
from base64 import b64decode, b64encode
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Protocol
from urllib.parse import parse_qsl, urlsplit

from nacl.exceptions import BadSignatureError
from nacl.signing import VerifyKey

from offhook.errors import OffhookError

_MAX_SKEW_S = 300


class SignatureError(OffhookError):
    pass


@dataclass(frozen=True)
class Posted:
    # As the carrier asked for it, whatever a proxy made of it.
    url: str
    # By their names in lower case.
    headers: Mapping[str, str]
    body: bytes

    @cached_property
    def fields(self) -> list[tuple[str, str]]:
        return parse_qsl(self.body.decode(errors="replace"), keep_blank_values=True)


class Dialect(Protocol):
    name: ClassVar[str]
    # Of <Stream>, besides its address.
    stream_attributes: ClassVar[Mapping[str, str]]
    # What each message to the carrier repeats from the one that started the stream.
    echoed: ClassVar[tuple[str, ...]]
    # Within that message's `start`. One of the ids is the webhook's CallSid.
    call_ids: ClassVar[tuple[str, ...]]
    parameters: ClassVar[str]
    media_format: ClassVar[str]
    mu_law: ClassVar[str]

    def verify(self, posted: Posted) -> None:
        """Raises SignatureError unless the carrier sent it."""


class Twilio(Dialect):
    name = "twilio"
    stream_attributes: ClassVar[Mapping[str, str]] = {}
    echoed = ("streamSid",)
    call_ids = ("callSid",)
    parameters = "customParameters"
    media_format = "mediaFormat"
    mu_law = "audio/x-mulaw"

    def __init__(self, auth_token: str) -> None:
        self._key = auth_token.encode()

    def verify(self, posted: Posted) -> None:
        if not (given := posted.headers.get("x-twilio-signature", "").encode()):
            raise SignatureError("it has no X-Twilio-Signature")
        settings = posted.headers.get("x-twilio-webhooks-signature-settings", "")
        algorithm = "sha256" if "HMAC_SHA256" in settings.upper() else "sha1"
        fields = "".join(name + value for name, value in sorted(set(posted.fields)))
        for url in _with_and_without_port(posted.url):
            signature = hmac.digest(self._key, (url + fields).encode(), algorithm)
            if hmac.compare_digest(b64encode(signature), given):
                return
        raise SignatureError(
            "its signature is wrong; check OFFHOOK_TWILIO_AUTH_TOKEN, and that the webhook's "
            "address begins with --public-url"
        )


class Telnyx(Dialect):
    name = "telnyx"
    stream_attributes: ClassVar[Mapping[str, str]] = {
        "codec": "PCMU",
        "bidirectionalMode": "rtp",
        "bidirectionalCodec": "PCMU",
        "bidirectionalSamplingRate": "8000",
        # Closing the stream is how the line hangs up or hands over.
        "enableReconnect": "false",
    }
    echoed = ()
    call_ids = ("call_control_id", "call_session_id")
    parameters = "custom_parameters"
    media_format = "media_format"
    mu_law = "PCMU"

    def __init__(self, public_key: str) -> None:
        """Raises ValueError unless that is 32 bytes in Base64."""
        self._key = VerifyKey(b64decode(public_key, validate=True))

    def verify(self, posted: Posted) -> None:
        given = posted.headers.get("telnyx-signature-ed25519")
        sent = posted.headers.get("telnyx-timestamp", "")
        if not (given and re.fullmatch(r"[0-9]{1,12}", sent)):
            raise SignatureError("it has no Telnyx-Signature-Ed25519 with a Telnyx-Timestamp")
        try:
            self._key.verify(f"{sent}|".encode() + posted.body, b64decode(given, validate=True))
        except (BadSignatureError, ValueError):
            raise SignatureError("its signature is wrong; check --telnyx-public-key") from None
        if abs(time.time() - int(sent)) > _MAX_SKEW_S:
            raise SignatureError(f"its timestamp is over {_MAX_SKEW_S} s from this machine's clock")


def _with_and_without_port(url: str) -> list[str]:
    """Twilio signs some addresses with their port and some without."""
    parts = urlsplit(url)
    host = re.sub(r":[0-9]+$", "", parts.netloc)
    return [url.replace(parts.netloc, each, 1) for each in (host, f"{host}:{parts.port or 443}")]
