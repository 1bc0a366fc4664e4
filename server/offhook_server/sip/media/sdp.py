"""Offers and answers (RFC 3264) for one audio stream. Any other stream is declined."""

import re
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from offhook_server.calls.media.codecs import CODECS
from offhook_server.sip import wire
from offhook_server.sip.addresses import Endpoint
from offhook_server.sip.media import sdes
from offhook_server.sip.settings import Encryption

CONTENT_TYPE = "application/sdp"
KEYS = "TELEPHONE-EVENT/8000"

_OFFERED = {9: "G722/8000", 0: "PCMU/8000", 8: "PCMA/8000", 101: KEYS}
_OPPOSITE = {"sendonly": "recvonly", "recvonly": "sendonly"}
# Those with feedback (RFC 4585) differ only in what else may be agreed, and none of that is.
_CLEAR, _SECURE = ("RTP/AVP", "RTP/AVPF"), ("RTP/SAVP", "RTP/SAVPF")
_RTCP = re.compile(r"([0-9]{1,5})(?: IN IP[46] (\S+))?")


class UnacceptableError(Exception):
    """The message says why, in words of our own that are fit for a Warning header."""


class EncryptionError(UnacceptableError):
    pass


@dataclass(frozen=True, slots=True)
class Rule:
    """How a call's audio may travel."""

    # Its signalling is by TLS.
    secure: bool = False
    encryption: Encryption = Encryption.MATCHED
    # It has had keys, and so may never be without.
    keyed: bool = False

    @property
    def takes_keys(self) -> bool:
        """RFC 4568 §8.3: a key that was sent in the clear protects nothing."""
        return self.secure or self.encryption is Encryption.ANY

    @property
    def takes_clear(self) -> bool:
        return not self.keyed and (not self.secure or self.encryption is Encryption.ANY)


@dataclass(frozen=True, slots=True)
class Terms:
    """What the two sides have agreed."""

    host: str
    port: int
    # What is sent, and all that may be received.
    payload_type: int
    encodings: Mapping[int, str]
    held: bool
    # None: RTCP shares the audio's ports (RFC 5761).
    rtcp: Endpoint | None
    keys: sdes.Keys | None = None


@dataclass(frozen=True, slots=True)
class _Choice:
    streams: Sequence[wire.Stream]
    index: int
    terms: Terms
    # The caller's key, with its tag.
    keyed: tuple[int, sdes.Key] | None


class Negotiation:
    """One call's descriptions. A refused offer leaves everything as it was."""

    def __init__(self, host: str, port: int, rtcp_port: int, rule: Rule) -> None:
        self.rule = rule
        self._connection = f"IN IP{6 if ':' in host else 4} {host}"
        self._port, self._rtcp_port = port, rtcp_port
        self._id = self._version = secrets.randbits(30)
        self._streams: Sequence[wire.Stream] = ()
        self._chosen = 0
        self._encodings: Mapping[int, str] = _OFFERED
        self._media: list[str] = []
        self._profile, self._multiplexed = "RTP/AVP", True
        self._keys: sdes.Keys | None = None
        # Those in the description, by tag.
        self._our_keys: dict[int, sdes.Key] = {}

    @property
    def description(self) -> str:
        """The latest offer or answer."""
        origin = f"o=offhook {self._id} {self._version} {self._connection}"
        lines = ["v=0", origin, "s=-", f"c={self._connection}", "t=0 0", *self._media, ""]
        return "\r\n".join(lines)

    def answer(self, offer: str) -> Terms:
        choice = _choose(offer, self.rule)
        self._streams, self._chosen, terms = choice.streams, choice.index, choice.terms
        self._profile = self._streams[self._chosen].profile
        if choice.keyed:
            tag, theirs = choice.keyed
            # A new key may be a new party's, who should not hold the key to what was said before.
            same = self._keys if self._keys and self._keys.theirs == theirs else None
            self._our_keys = {tag: same.ours if same else sdes.Key.new(theirs.suite)}
        terms = self._settle(choice)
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
        if self.rule.secure and not self._media:
            self._our_keys = dict(enumerate(map(sdes.Key.new, sdes.SUITES), 1))
            self._profile = "RTP/AVP" if self.rule.takes_clear else "RTP/SAVP"
        self._describe("sendrecv")

    def accept(self, answer: str) -> Terms:
        choice = _choose(answer, self.rule, self._our_keys)
        terms = self._settle(choice)
        # §5.1: the caller sends with the offer's payload types, even if its answer has others.
        return replace(terms, encodings={**self._encodings, **terms.encodings})

    def _settle(self, choice: _Choice) -> Terms:
        self._multiplexed = choice.terms.rtcp is None
        if choice.keyed:
            tag, theirs = choice.keyed
            self._keys = sdes.Keys(self._our_keys[tag], theirs)
            self._our_keys, self.rule = {tag: self._keys.ours}, replace(self.rule, keyed=True)
        return replace(choice.terms, keys=self._keys)

    def _describe(self, direction: str) -> None:
        audio = [f"m=audio {self._port} {self._profile} {' '.join(map(str, self._encodings))}"]
        for number, name in self._encodings.items():
            if name == KEYS:
                audio += [f"a=rtpmap:{number} {name.lower()}", f"a=fmtp:{number} 0-15"]
            else:
                audio.append(f"a=rtpmap:{number} {name}")
        audio += [key.attribute(tag) for tag, key in self._our_keys.items()]
        if self._multiplexed:
            audio.append("a=rtcp-mux")
        if self._rtcp_port != self._port + 1:
            audio.append(f"a=rtcp:{self._rtcp_port}")
        media = [f"m={s.kind} 0 {s.profile} {' '.join(s.formats[:1])}" for s in self._streams]
        media[self._chosen : self._chosen + 1] = [*audio, "a=ptime:20", f"a={direction}"]
        # §8: the version goes up only with a change.
        self._version += media != self._media
        self._media = media


def check(offer: str, rule: Rule) -> None:
    """Raises what answering it would."""
    _choose(offer, rule)


def _choose(description: str, rule: Rule, offered: Mapping[int, sdes.Key] | None = None) -> _Choice:
    """The first audio stream that will do, and an encrypted one before a clear one."""
    try:
        streams = wire.streams(description)
    except wire.MalformedError as error:
        raise UnacceptableError(str(error)) from None
    choices, refusals = [], []
    for index, stream in enumerate(streams):
        if stream.kind == "audio" and stream.host and 0 < stream.port < 2**16:
            try:
                keyed = _key(stream, rule, offered)
                choices.append(_Choice(streams, index, _terms(stream), keyed))
            except UnacceptableError as error:
                refusals.append(error)
    if not choices:
        # A stream that failed only for its codecs was the nearest to being taken.
        refusals.sort(key=lambda error: isinstance(error, EncryptionError))
        raise refusals[0] if refusals else UnacceptableError("no audio stream")
    return min(choices, key=lambda choice: not choice.keyed)


def _key(
    stream: wire.Stream, rule: Rule, offered: Mapping[int, sdes.Key] | None
) -> tuple[int, sdes.Key] | None:
    """None for clear audio. Keys in a clear profile offer SRTP as a choice (RFC 8643)."""
    attributes, optional = stream.attributes.get("crypto", ()), stream.profile in _CLEAR
    dtls = "TLS/RTP/" in stream.profile or ("fingerprint" in stream.attributes and not attributes)
    if not (optional or dtls or stream.profile in _SECURE):
        raise UnacceptableError("the audio's profile is none of RTP/AVP, AVPF, SAVP and SAVPF")
    if rule.takes_keys and not dtls:
        for tag, key in sdes.usable(attributes):
            # RFC 4568 §5.1.3: an answer repeats the tag and the suite of one that was offered.
            if offered is None or (tag in offered and offered[tag].suite == key.suite):
                return tag, key
    if optional and rule.takes_clear:
        return None
    if dtls:
        why = "DTLS-SRTP is not supported; set media encryption to SRTP (SDES), over TLS"
    elif not rule.takes_keys:
        why = "SRTP's keys came in the clear; call over TLS, or switch media encryption off"
    elif attributes and offered is not None:
        why = "the answer has no SRTP key that fits one that was offered"
    elif attributes:
        why = "no usable SRTP key; offer AES_CM_128_HMAC_SHA1_80 without session parameters"
    elif rule.keyed:
        why = "this call's audio is encrypted, and must stay so"
    elif optional:
        why = "a call over TLS must encrypt its audio; set media encryption to SRTP (SDES)"
    else:
        why = "SRTP is asked for, but there is no a=crypto line with a key"
    raise EncryptionError(why)


def _terms(stream: wire.Stream) -> Terms:
    encodings = {
        number: name
        for number, name in stream.encodings.items()
        if 0 <= number < 128 and (name in CODECS or name == KEYS)
    }
    # The caller's first choice is the one that its PBX need not transcode.
    first = next((number for number, name in encodings.items() if name != KEYS), None)
    if first is None:
        raise UnacceptableError("no common codec; enable PCMU, PCMA or G.722")
    # The address 0.0.0.0 is the older way to hold (§8.4).
    held = stream.direction in ("sendonly", "inactive") or stream.host == "0.0.0.0"
    return Terms(stream.host, stream.port, first, encodings, held, _rtcp(stream))


def _rtcp(stream: wire.Stream) -> Endpoint | None:
    """RFC 3605. Unless it is named, it is the next port."""
    if "rtcp-mux" in stream.attributes:
        return None
    named = _RTCP.fullmatch(next(iter(stream.attributes.get("rtcp", ())), ""))
    if named and 0 < int(named[1]) < 2**16:
        return named[2] or stream.host, int(named[1])
    return stream.host, min(stream.port + 1, 2**16 - 1)
