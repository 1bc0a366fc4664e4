"""Finds the session description in a body, which may be one part of several (RFC 5621)."""

import email
from contextlib import suppress
from dataclasses import replace
from email.message import Message as Part

from offhook_server.sip import wire
from offhook_server.sip.media import sdp

ACCEPT = ("Accept", f"{sdp.CONTENT_TYPE}, multipart/mixed, multipart/alternative")
# At any depth. Trunks send two or three.
MAX_PARTS = 16


class UnsupportedError(Exception):
    """The sender insists on something that is not understood here."""


def with_sdp_alone(message: wire.Message) -> wire.Message:
    """The message with its session description for a body, or with none if it has none."""
    if not message.body:
        return message
    encoding = (message.header("content-encoding") or message.header("e")).lower()
    if encoding not in ("", "identity"):
        raise UnsupportedError(f"a body encoded as {encoding} cannot be read")
    whole = _parsed(message)
    return replace(message, body=_description(whole, default_handling="required"))


def _parsed(message: wire.Message) -> Part:
    # Counted first, since the parser recurses and has no limit of its own.
    body = message.body
    if body.count("\n--") + body.count("\r--") > 4 * MAX_PARTS or (
        body.lower().count("content-type") > MAX_PARTS
    ):
        raise wire.MalformedError(f"the body has more than {MAX_PARTS} parts")
    text = (
        f"Content-Type: {message.header('content-type') or sdp.CONTENT_TYPE}\r\n"
        f"Content-Disposition: {message.header('content-disposition')}\r\n\r\n{body}"
    )
    try:
        return email.message_from_bytes(text.encode())
    except (ValueError, TypeError, LookupError):
        raise wire.MalformedError("the body's parts are unreadable") from None


def _description(part: Part, default_handling: str = "optional") -> str:
    """Location and ISUP often come unmarked, so only a part that says `required` is held to it."""
    disposition = str(part.get("content-disposition", "")).lower()
    handling = wire.parameters(disposition).get("handling", default_handling).strip('"')
    try:
        return _understood(part, disposition.partition(";")[0].strip())
    except UnsupportedError:
        # A container that is not marked passes on what its parts demand.
        if handling == "required" or (_is_container(part) and "handling" not in disposition):
            raise
        return ""


def _understood(part: Part, purpose: str) -> str:
    kind = part.get_content_type()
    if kind == sdp.CONTENT_TYPE and purpose in ("", "session"):
        content = part.get_payload(decode=True)
        return content.decode(errors="replace") if isinstance(content, bytes) else ""
    if not _is_container(part):
        use = f" for {purpose}" if kind == sdp.CONTENT_TYPE else ""
        raise UnsupportedError(f"a body of type {kind}{use} is required, and is not understood")
    if not part.is_multipart():
        raise wire.MalformedError("the multipart body lacks its boundary")
    parts = [inner for inner in part.get_payload() if isinstance(inner, Part)]
    if kind != "multipart/alternative":
        return next(filter(None, [_description(inner) for inner in parts]), "")
    # RFC 2046 §5.1.4: the last that is understood is the sender's favourite.
    for inner in reversed(parts):
        with suppress(UnsupportedError):
            if found := _description(inner):
                return found
    raise UnsupportedError("none of the body's alternatives is a session description")


def _is_container(part: Part) -> bool:
    return part.get_content_maintype() == "multipart"
