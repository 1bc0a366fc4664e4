"""SIP messages as bytes. The only module that knows aiosipua, whose parsers and digests it uses."""

import logging
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from urllib.parse import unquote

import aiosipua

from offhook_server.sip.addresses import Protocol

MAX_MESSAGE_BYTES = 16_384

Headers = Sequence[tuple[str, str]]

# It warns of every wrong Content-Length, which would let a stranger fill the log.
logging.getLogger("aiosipua").setLevel(logging.ERROR)

_REASONS = {
    100: "Trying",
    200: "OK",
    400: "Bad Request",
    401: "Unauthorized",
    403: "Forbidden",
    404: "Not Found",
    405: "Method Not Allowed",
    415: "Unsupported Media Type",
    416: "Unsupported URI Scheme",
    420: "Bad Extension",
    422: "Session Interval Too Small",
    481: "Call/Transaction Does Not Exist",
    482: "Loop Detected",
    487: "Request Terminated",
    488: "Not Acceptable Here",
    491: "Request Pending",
    500: "Server Internal Error",
    503: "Service Unavailable",
}

# aiosipua misreads a ";" in the user part and a "<" in the display name; carriers send both.
_NAME_ADDRESS = re.compile(r'(?:"(?:[^"\\]|\\.)*+")?[^<]*+<([^>]*)>(.*)')
_URI = re.compile(r"(?i:sips?):(?:([^@]*+)@)?(\[[^\]]*+\]|[^:;?]*+)(?::([0-9]{1,5}))?([^?]*)")
_CONTENT_LENGTH = re.compile(rb"(?i)\n(?:content-length|l)[ \t]*:\s*([0-9]{1,9})")


class MalformedError(ValueError):
    pass


@dataclass(frozen=True, slots=True)
class NameAddress:
    """A URI, with the parameters of the header that held it."""

    uri: str
    user: str
    host: str
    port: int | None
    uri_params: Mapping[str, str]
    params: Mapping[str, str]

    @property
    def is_sips(self) -> bool:
        return self.uri.lower().startswith("sips:")

    @property
    def protocol(self) -> Protocol:
        named = self.uri_params.get("transport", "").lower()
        if self.is_sips or named == Protocol.TLS:
            return Protocol.TLS
        return Protocol.TCP if named == Protocol.TCP else Protocol.UDP


@dataclass(frozen=True, slots=True)
class Via:
    host: str
    port: int
    params: Mapping[str, str]


@dataclass(frozen=True, slots=True)
class Message:
    """A request, or a response if it has a status. `method` is then that of its request."""

    method: str
    uri: str
    status: int
    call_id: str
    cseq: int
    from_tag: str
    to_tag: str
    vias: tuple[Via, ...]
    headers: Mapping[str, Sequence[str]]
    body: str = field(repr=False)

    @property
    def branch(self) -> str:
        return self.vias[0].params.get("branch", "")

    @property
    def content_type(self) -> str:
        return self.header("content-type").partition(";")[0].strip().lower()

    def header(self, name: str) -> str:
        return next(iter(self.values(name)), "")

    def values(self, name: str) -> Sequence[str]:
        return self.headers.get(name, ())

    def lists(self, name: str, token: str) -> bool:
        return any(value.lower() == token for value in self.values(name))


@dataclass(frozen=True, slots=True)
class Stream:
    """One m= section of a session description, with what it inherits from the session."""

    kind: str
    profile: str
    formats: tuple[str, ...]
    host: str
    port: int
    direction: str
    # By payload type, as "PCMU/8000".
    encodings: Mapping[int, str]
    # They may hold keys.
    attributes: Mapping[str, Sequence[str]] = field(repr=False)


def parse(data: bytes) -> Message:
    if len(data) > MAX_MESSAGE_BYTES:
        raise MalformedError("too long")
    try:
        parsed = aiosipua.SipMessage.parse(data.lstrip(b"\r\n"))
        cseq, vias, length = parsed.cseq, parsed.via, parsed.content_length
    except ValueError as error:
        raise MalformedError("unreadable") from error
    headers = {name.lower(): values for name, values in parsed.headers.items()}
    if not (cseq and vias and all(any(headers.get(n, ())) for n in ("from", "to", "call-id"))):
        raise MalformedError("a mandatory header is missing")
    if not 0 <= length <= len(parsed.body):
        raise MalformedError("cut short")
    if not (0 <= cseq.seq < 2**32 and all(0 <= (via.port or 0) < 2**16 for via in vias)):
        raise MalformedError("a number is out of range")
    uri, status = "", 0
    if isinstance(parsed, aiosipua.SipResponse):
        status, sound = parsed.status_code, 100 <= parsed.status_code < 700
    else:
        uri, sound = parsed.uri, parsed.method == cseq.method
    if not sound:
        raise MalformedError("bad first line")
    return Message(
        cseq.method,
        uri,
        status,
        headers["call-id"][0],
        cseq.seq,
        address(headers["from"][0]).params.get("tag", ""),
        address(headers["to"][0]).params.get("tag", ""),
        tuple(map(_via, vias)),
        headers,
        parsed.text,
    )


def _via(via: aiosipua.Via) -> Via:
    usual = Protocol.TLS if via.transport.lower() == Protocol.TLS else Protocol.UDP
    params = {name: value or "" for name, value in via.params.items()}
    return Via(via.host.strip("[]"), via.port or usual.port, params)


def body_bytes(head: bytes) -> int:
    """How much of a TCP stream belongs to the message that begins so."""
    found = _CONTENT_LENGTH.search(head)
    return int(found[1]) if found else 0


def write(first_line: str, headers: Iterable[tuple[str, str]], body: str = "") -> bytes:
    content = body.encode()
    lines = [first_line, *(f"{name}: {value}" for name, value in headers)]
    return "\r\n".join([*lines, f"Content-Length: {len(content)}", "", ""]).encode() + content


def status_line(status: int) -> str:
    return f"SIP/2.0 {status} {_REASONS[status]}"


def parameters(text: str) -> dict[str, str]:
    return {name: value or "" for name, value in aiosipua.parse_params(text).items()}


def number(text: str) -> int | None:
    """The count that a header's value begins with."""
    found = re.match(r"[0-9]{1,10}", text)
    return int(found[0]) if found else None


def address(value: str) -> NameAddress:
    """RFC 3261 §20.10: without angle brackets, the parameters are the header's."""
    named = _NAME_ADDRESS.match(value)
    uri, params = named.groups() if named else value.partition(";")[::2]
    uri = uri.strip()
    found = _URI.match(uri)
    user, host, port, rest = found.groups("") if found else (uri.partition(":")[2], "", "", "")
    return NameAddress(
        uri,
        unquote(user.partition(";")[0]),
        host.strip("[]"),
        int(port) if port and int(port) < 2**16 else None,
        parameters(rest),
        parameters(params),
    )


def host_port(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def streams(sdp: str) -> list[Stream]:
    try:
        session = aiosipua.parse_sdp(sdp)
    except ValueError as error:
        raise MalformedError("unreadable session description") from error
    directions = ("sendrecv", "sendonly", "recvonly", "inactive")
    found = []
    for media in session.media:
        connection = media.connection or session.connection
        flags = [*media.attributes, *session.attributes]
        found.append(
            Stream(
                media.media,
                media.proto,
                tuple(media.formats),
                connection.address if connection else "",
                media.port,
                next((flag for flag in flags if flag in directions), "sendrecv"),
                {c.payload_type: f"{c.encoding_name.upper()}/{c.clock_rate}" for c in media.codecs},
                {**session.attributes, **media.attributes},
            )
        )
    return found


def digest_fields(value: str) -> dict[str, str]:
    return {name.lower(): text for name, text in aiosipua.parse_auth(value).params.items()}


def expected_digest(fields: Mapping[str, str], method: str, password: str) -> str | None:
    """The response that credentials with these fields must carry. None: they cannot be checked."""
    count = fields.get("nc", "1")
    if not re.fullmatch(r"[0-9a-fA-F]{1,8}", count):
        return None
    made = aiosipua.build_credentials(
        aiosipua.SipDigestAuth(fields.get("username", ""), password),
        aiosipua.AuthChallenge("Digest", dict(fields)),
        method,
        fields.get("uri", ""),
        nonce_count=int(count, 16),
        cnonce=fields.get("cnonce", ""),
    )
    return made.params["response"] if made else None


def authorization(challenge: Message, uri: str, user: str, password: str) -> Headers:
    """What answers a 401 or 407. Empty if it offers no digest that is known here."""
    asked, answer = "www-authenticate", "Authorization"
    if challenge.status == 407:
        asked, answer = "proxy-authenticate", "Proxy-Authorization"
    account = aiosipua.SipDigestAuth(user, password)
    for value in challenge.values(asked):
        offered = aiosipua.parse_auth(value)
        if made := aiosipua.build_credentials(account, offered, challenge.method, uri):
            return [(answer, aiosipua.stringify_auth(made))]
    return []
