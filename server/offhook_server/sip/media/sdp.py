"""Offers and answers (RFC 3264) for one audio stream. Any other stream is declined."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from offhook_server.calls.media.codecs import CODECS
from offhook_server.sip import wire

CONTENT_TYPE = "application/sdp"
KEYS = "TELEPHONE-EVENT/8000"

_OFFERED = {9: "G722/8000", 0: "PCMU/8000", 8: "PCMA/8000", 101: KEYS}
_OPPOSITE = {"sendonly": "recvonly", "recvonly": "sendonly"}


class UnacceptableError(Exception):
    """The message says why, in words of our own that are fit for a Warning header."""


@dataclass(frozen=True, slots=True)
class Terms:
    """What the two sides have agreed."""

    host: str
    port: int
    # What is sent, and all that may be received.
    payload_type: int
    encodings: Mapping[int, str]
    held: bool


class Negotiation:
    """One call's descriptions. A refused offer leaves everything as it was."""

    def __init__(self, host: str, port: int) -> None:
        self._connection = f"IN IP{6 if ':' in host else 4} {host}"
        self._port = port
        self._id = self._version = secrets.randbits(30)
        self._streams: Sequence[wire.Stream] = ()
        self._chosen = 0
        self._encodings: Mapping[int, str] = _OFFERED
        self._media: list[str] = []

    @property
    def description(self) -> str:
        """The latest offer or answer."""
        origin = f"o=offhook {self._id} {self._version} {self._connection}"
        lines = ["v=0", origin, "s=-", f"c={self._connection}", "t=0 0", *self._media, ""]
        return "\r\n".join(lines)

    def answer(self, offer: str) -> Terms:
        self._streams, self._chosen, terms = _choose(offer)
        keys = [number for number, name in terms.encodings.items() if name == KEYS][:1]
        self._encodings = {n: terms.encodings[n] for n in (terms.payload_type, *keys)}
        direction = self._streams[self._chosen].direction
        self._describe(_OPPOSITE.get(direction, direction))
        return terms

    def offer(self) -> None:
        """Every codec, with the payload types that are in use kept as they are (§8.3.2)."""
        used = self._encodings
        others = {n: e for n, e in _OFFERED.items() if n not in used and e not in used.values()}
        self._encodings = {**used, **others}
        self._describe("sendrecv")

    def accept(self, answer: str) -> Terms:
        *_, terms = _choose(answer)
        # §5.1: the caller sends with the offer's payload types, even if its answer has others.
        encodings = {**self._encodings, **terms.encodings}
        return Terms(terms.host, terms.port, terms.payload_type, encodings, terms.held)

    def _describe(self, direction: str) -> None:
        audio = [f"m=audio {self._port} RTP/AVP {' '.join(map(str, self._encodings))}"]
        for number, name in self._encodings.items():
            if name == KEYS:
                audio += [f"a=rtpmap:{number} {name.lower()}", f"a=fmtp:{number} 0-15"]
            else:
                audio.append(f"a=rtpmap:{number} {name}")
        media = [f"m={s.kind} 0 {s.profile} {' '.join(s.formats[:1])}" for s in self._streams]
        media[self._chosen : self._chosen + 1] = [*audio, "a=ptime:20", f"a={direction}"]
        # §8: the version goes up only with a change.
        self._version += media != self._media
        self._media = media


def check(offer: str) -> None:
    """Raises what answering it would."""
    _choose(offer)


def _choose(description: str) -> tuple[Sequence[wire.Stream], int, Terms]:
    try:
        streams = wire.streams(description)
    except wire.MalformedError as error:
        raise UnacceptableError(str(error)) from None
    why = "no audio stream"
    for index, stream in enumerate(streams):
        if stream.kind != "audio" or not (stream.host and 0 < stream.port < 2**16):
            continue
        encodings = {
            number: name
            for number, name in stream.encodings.items()
            if 0 <= number < 128 and (name in CODECS or name == KEYS)
        }
        # The caller's first choice is the one that its PBX need not transcode.
        first = next((number for number, name in encodings.items() if name != KEYS), None)
        if stream.profile != "RTP/AVP":
            why = "only plain RTP/AVP is supported; switch media encryption off"
        elif first is None:
            why = "no common codec; enable PCMU, PCMA or G.722"
        else:
            # The address 0.0.0.0 is the older way to hold (§8.4).
            held = stream.direction in ("sendonly", "inactive") or stream.host == "0.0.0.0"
            return streams, index, Terms(stream.host, stream.port, first, encodings, held)
    raise UnacceptableError(why)
