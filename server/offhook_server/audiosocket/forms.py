"""The requests of the dialplan's CURL(): a form in, a word out, and the connection is closed."""

import asyncio
from dataclasses import dataclass
from http import HTTPStatus
from urllib.parse import parse_qsl

import h11

from offhook_server.audiosocket.link import BadInputError

MAX_BYTES = 4096


@dataclass(frozen=True, slots=True)
class Form:
    path: str
    fields: dict[str, str]


async def read_form(first: bytes, reader: asyncio.StreamReader) -> Form:
    http, path, body, size = h11.Connection(h11.SERVER), "", b"", len(first)
    http.receive_data(first)
    while True:
        try:
            event = http.next_event()
        except h11.RemoteProtocolError:
            raise BadInputError("it sent neither a UUID nor an HTTP request") from None
        if isinstance(event, h11.Request):
            path = _path(event)
        elif isinstance(event, h11.Data):
            body += event.data
        elif isinstance(event, h11.EndOfMessage):
            # A plus is a number's own, however the dialplan encoded it.
            return Form(path, dict(parse_qsl(body.decode("latin-1").replace("+", "%2B"))))
        else:
            data = await reader.read(MAX_BYTES)
            if (size := size + len(data)) > MAX_BYTES:
                raise BadInputError(f"its request is over {MAX_BYTES} bytes")
            http.receive_data(data)


def answer(status: HTTPStatus, word: str = "") -> bytes:
    """CURL() gives the body whatever the status, so a refusal has none."""
    head = f"HTTP/1.1 {status.value} {status.phrase}\r\nConnection: close\r\n"
    return f"{head}Content-Type: text/plain\r\nContent-Length: {len(word)}\r\n\r\n{word}".encode()


def _path(request: h11.Request) -> str:
    if request.method != b"POST":
        raise BadInputError("its request is not a POST; give CURL() a second argument")
    # A browser names an origin in every POST, and any site could have it send one to loopback.
    if any(name == b"origin" for name, _ in request.headers):
        raise BadInputError("its request came from a web page")
    return request.target.decode("latin-1")
