"""Protects one call's packets (RFC 3711), through every change of keys."""

from contextlib import suppress
from dataclasses import dataclass, field

from pylibsrtp import Error, Policy, Session

from offhook_server.calls.media import rtp
from offhook_server.sip.media.sdes import SUITES, Key, Keys

# Packets under the last key may still be on their way when the next is agreed.
OVERLAP_S = 2
# libsrtp keeps a record for each source, and a key that comes back must find its own again.
MAX_SOURCES, _MAX_KEYS = 64, 32
# The sequence number of a real call wraps this often in a day.
_MAX_ROLLOVERS = 66
_LONGEST_STEP = 2**15 - 1


@dataclass(slots=True)
class _Receiver:
    key: Key
    control: Session
    # More than one until a packet shows which is right.
    sessions: list[Session]
    # The highest packet index of each source, the one last heard at the end.
    indexes: dict[int, int] = field(default_factory=dict)

    def open(self, data: bytes, control: bool) -> bytes | None:
        ssrc = rtp.source(data)
        if ssrc not in self.indexes and len(self.indexes) >= MAX_SOURCES:
            return None
        data = self._without_identifier(data, control)
        for session in [self.control] if control else self.sessions:
            with suppress(Error, ValueError):
                plain = session.unprotect_rtcp(data) if control else session.unprotect(data)
                if control:
                    self.indexes = {ssrc: 0} | self.indexes
                else:
                    self._count(session, ssrc, int.from_bytes(plain[2:4]))
                return plain
        return None

    def _count(self, session: Session, ssrc: int, sequence: int) -> None:
        highest = self.indexes.pop(ssrc, 0)
        if session is not self.sessions[0] or not highest:
            highest = sequence
        self.sessions = [session]
        self.indexes[ssrc] = highest + max(rtp.ahead(sequence, highest, 16), 0)

    def _without_identifier(self, data: bytes, control: bool) -> bytes:
        """With one key it says nothing, and it is not authenticated (§3.1)."""
        suite = SUITES[self.key.suite]
        end = len(data) - (suite.rtcp_tag_bytes if control else suite.rtp_tag_bytes)
        return data[: end - self.key.identifier_bytes] + data[end:]


class Srtp:
    def __init__(self) -> None:
        self.keys: Keys | None = None
        self._sender: Session | None = None
        self._receivers: dict[Key, _Receiver] = {}
        self._former: _Receiver | None = None
        self._former_until_s = 0.0

    def use(self, keys: Keys, now_s: float) -> None:
        """What is sent from here on must have a new SSRC, or a keystream could be used twice."""
        former = self._receivers[self.keys.theirs] if self.keys else None
        self.keys, self._sender = keys, _session(keys.ours, Policy.SSRC_ANY_OUTBOUND)
        receiver = self._receivers.pop(keys.theirs, None) or _receiver(keys.theirs, former)
        self._receivers[keys.theirs] = receiver
        if len(self._receivers) > _MAX_KEYS:
            del self._receivers[next(iter(self._receivers))]
        self._former, self._former_until_s = former, now_s + OVERLAP_S

    def seal(self, data: bytes) -> bytes:
        """Unchanged in a call that has never had keys."""
        if not self._sender:
            return data
        return self._sender.protect_rtcp(data) if rtp.is_rtcp(data) else self._sender.protect(data)

    def open(self, data: bytes, now_s: float) -> bytes | None:
        """None if it is forged, replayed or in the clear."""
        if not self.keys:
            return data
        control = rtp.is_rtcp(data)
        plain = self._receivers[self.keys.theirs].open(data, control)
        if plain is None and self._former and now_s < self._former_until_s:
            return self._former.open(data, control)
        return plain


def _receiver(key: Key, former: _Receiver | None) -> _Receiver:
    """§3.3.1 keeps the rollover counter through a new key. Many zero it, so both are tried."""
    receiver = _Receiver(key, _session(key), [_session(key)])
    if former and former.indexes:
        ssrc, index = next(reversed(former.indexes.items()))
        if _LONGEST_STEP < index < _MAX_ROLLOVERS << 16:
            receiver.sessions.insert(0, _wound_to(key, ssrc, index))
            receiver.indexes[ssrc] = index
    return receiver


def _wound_to(key: Key, ssrc: int, index: int) -> Session:
    """pylibsrtp cannot set the counter, so empty packets, which go nowhere, walk it there."""
    sender, session = _session(key, Policy.SSRC_ANY_OUTBOUND), _session(key)
    for step in range(index % _LONGEST_STEP, index + 1, _LONGEST_STEP):
        session.unprotect(sender.protect(bytes(rtp.Packet(0, step, 0, ssrc, b""))))
    return session


def _session(key: Key, direction: int = Policy.SSRC_ANY_INBOUND) -> Session:
    return Session(Policy(key.secret, direction, srtp_profile=SUITES[key.suite].profile))
