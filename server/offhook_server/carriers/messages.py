"""What a carrier says on a stream. No error repeats any of it, since it holds the token."""

from base64 import b64decode
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from pydantic_core import from_json

from offhook.errors import OffhookError
from offhook_server.carriers.dialects import Dialect

MAX_CHARS = 16_384


class StreamError(OffhookError):
    pass


@dataclass(frozen=True, slots=True)
class Start:
    call_ids: tuple[str, ...]
    token: str = field(repr=False)
    caller: str | None
    # Goes into each message to the carrier.
    envelope: Mapping[str, str]


@dataclass(frozen=True, slots=True)
class Media:
    chunk: int
    mu_law: bytes


@dataclass(frozen=True, slots=True)
class Mark:
    name: str


@dataclass(frozen=True, slots=True)
class Digit:
    key: str


@dataclass(frozen=True, slots=True)
class Complaint:
    code: int


@dataclass(frozen=True, slots=True)
class Stop:
    pass


Message = Start | Media | Mark | Digit | Complaint | Stop


def parse(text: str | None, dialect: Dialect) -> Message | None:
    """None for an event that is of no concern, as one that a carrier adds later would be."""
    if text is None or len(text) > MAX_CHARS:
        raise StreamError(f"a message must be text of at most {MAX_CHARS:,} characters")
    try:
        return _read(from_json(text), dialect)
    except (ValueError, TypeError, LookupError, AttributeError, OverflowError):
        raise StreamError(f"a message is not JSON in the form that {dialect.name} sends") from None


def _read(message: Any, dialect: Dialect) -> Message | None:
    match _text(message["event"]):
        case "start":
            return _start(message, dialect)
        case "media" if message["media"].get("track", "inbound").startswith("inbound"):
            media = message["media"]
            return Media(int(media["chunk"]), b64decode(media["payload"], validate=True))
        case "mark":
            return Mark(_text(message["mark"]["name"]))
        case "dtmf":
            return Digit(_text(message["dtmf"]["digit"]))
        case "error":
            return Complaint(int(message["payload"]["code"]))
        case "stop":
            return Stop()
    return None


def _start(message: Any, dialect: Dialect) -> Start:
    start = message["start"]
    if start[dialect.media_format]["encoding"] != dialect.mu_law:
        raise StreamError(f"its audio is not {dialect.mu_law}")
    parameters = start.get(dialect.parameters) or {}
    if "token" not in parameters:
        raise StreamError("it has no token; point the carrier at the webhook, not at the stream")
    return Start(
        tuple(_text(start[name]) for name in dialect.call_ids if start.get(name)),
        _text(parameters["token"]),
        _text(parameters.get("caller", "")) or None,
        {name: _text(message[name]) for name in dialect.echoed},
    )


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError
    return value
