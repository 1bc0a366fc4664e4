"""SRTP's keys as a session description carries them (RFC 4568)."""

import base64
import binascii
import re
import secrets
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from pylibsrtp import Policy


class Suite(NamedTuple):
    profile: int
    # Of the key and the salt together.
    key_bytes: int
    # What follows a key's identifier in a packet. GCM has its tag before it (RFC 7714 §8.2).
    rtp_tag_bytes: int
    rtcp_tag_bytes: int


# In the order in which they are offered: every phone has the first.
SUITES = {
    "AES_CM_128_HMAC_SHA1_80": Suite(Policy.SRTP_PROFILE_AES128_CM_SHA1_80, 30, 10, 10),
    "AEAD_AES_256_GCM": Suite(Policy.SRTP_PROFILE_AEAD_AES_256_GCM, 44, 0, 0),
    "AEAD_AES_128_GCM": Suite(Policy.SRTP_PROFILE_AEAD_AES_128_GCM, 28, 0, 0),
    "AES_CM_128_HMAC_SHA1_32": Suite(Policy.SRTP_PROFILE_AES128_CM_SHA1_32, 30, 4, 10),
}

# §9.1: one key, perhaps with a lifetime and an identifier. Of the session parameters, only those
# that may be ignored: the others switch protection off, or need what libsrtp lacks.
_ATTRIBUTE = re.compile(
    r"(?P<tag>[0-9]{1,9})\s+(?P<suite>\w+)\s+inline:(?P<key>[a-z0-9+/]+)=*"
    r"(?:\|(?:2\^)?[0-9]+)?(?:\|[0-9]+:(?P<identifier>[0-9]{1,3}))?"
    r"(?:\s+(?:WSH=[0-9]+|FEC_ORDER=FEC_SRTP|-\S+))*",
    re.IGNORECASE | re.ASCII,
)
_MAX_IDENTIFIER_BYTES = 128


@dataclass(frozen=True, slots=True)
class Key:
    """What one side sends with."""

    suite: str
    secret: bytes = field(repr=False)
    # The length of the MKI that its packets carry.
    identifier_bytes: int = 0

    @classmethod
    def new(cls, suite: str) -> "Key":
        return cls(suite, secrets.token_bytes(SUITES[suite].key_bytes))

    def attribute(self, tag: int) -> str:
        return f"a=crypto:{tag} {self.suite} inline:{base64.b64encode(self.secret).decode()}"


class Keys(NamedTuple):
    ours: Key
    theirs: Key


def usable(attributes: Iterable[str]) -> Iterator[tuple[int, Key]]:
    """With their tags, in the caller's order of preference."""
    for found in filter(None, map(_ATTRIBUTE.fullmatch, attributes)):
        try:
            secret = base64.b64decode(found["key"] + "==")
        except binascii.Error:
            continue
        key = Key(found["suite"].upper(), secret, int(found["identifier"] or 0))
        whole = key.suite in SUITES and len(secret) == SUITES[key.suite].key_bytes
        if whole and key.identifier_bytes <= _MAX_IDENTIFIER_BYTES:
            yield int(found["tag"]), key
