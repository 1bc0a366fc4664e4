"""Who may call: the allowed networks, and anyone else who proves the password (RFC 3261 §22).

A nonce carries its own time and a signature, so a challenge costs no memory. Only nonces that
were answered rightly are kept, to refuse a second use.
"""

import hmac
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from offhook_server.calls.admission import Network, is_within
from offhook_server.sip import wire

NONCE_LIFE_S = 300
MAX_KEPT = 4096
# An address that has guessed wrongly this often is refused until it has stopped for that long.
MAX_GUESSES, LOCK_OUT_S = 10, 60

_REALM = "offhook"


@dataclass(frozen=True, slots=True)
class Rejection:
    status: int
    why: str
    headers: wire.Headers = ()


class CallerGuard:
    """With neither a password nor networks, everyone is let in."""

    def __init__(self, password: str | None, allowed: Sequence[Network]) -> None:
        self._password, self._allowed = password, allowed
        self._secret = secrets.token_bytes(16)
        self._counts: dict[str, int] = {}
        self._forgotten_until_s = -float("inf")
        self._guesses: dict[str, tuple[int, float]] = {}

    def check(self, request: wire.Message, host: str, now_s: float) -> Rejection | None:
        if is_within(host, self._allowed):
            return None
        if not self._password:
            return Rejection(403, "this address is not in --sip-allow") if self._allowed else None
        guesses, last_s = self._guesses.get(host, (0, now_s))
        if now_s - last_s > LOCK_OUT_S:
            guesses = 0
        if guesses >= MAX_GUESSES:
            return Rejection(403, "too many wrong passwords")
        offered = map(wire.digest_fields, request.values("authorization"))
        fields = next((fields for fields in offered if fields.get("realm") == _REALM), {})
        stamp, _, signature = fields.get("nonce", "").rpartition("-")
        if not _equal(signature, self._sign(stamp, host)):
            return self._challenge(host, now_s, stale=bool(fields))
        expected = wire.expected_digest(fields, request.method, self._password)
        if not (expected and _equal(fields.get("response", "").lower(), expected)):
            self._guesses.pop(host, None)
            self._guesses[host] = guesses + 1, now_s
            if len(self._guesses) > MAX_KEPT:
                del self._guesses[next(iter(self._guesses))]
            return Rejection(403, "wrong password")
        return None if self._use(fields, now_s) else self._challenge(host, now_s, stale=True)

    def _use(self, fields: Mapping[str, str], now_s: float) -> bool:
        nonce = fields["nonce"]
        # Without qop the digest does not cover the count, so the nonce is good for one use.
        count = int(fields.get("nc", "1"), 16) if fields.get("qop", "").strip(", ") else 1
        expired = _issued_s(nonce) <= max(now_s - NONCE_LIFE_S, self._forgotten_until_s)
        if expired or count <= self._counts.get(nonce, 0):
            return False
        self._counts[nonce] = count
        if len(self._counts) > MAX_KEPT:
            del self._counts[oldest := next(iter(self._counts))]
            self._forgotten_until_s = max(self._forgotten_until_s, _issued_s(oldest))
        return True

    def _challenge(self, host: str, now_s: float, stale: bool) -> Rejection:
        stamp = f"{round(now_s * 1000):x}-{secrets.token_hex(4)}"
        nonce = f"{stamp}-{self._sign(stamp, host)}"
        # MD5 is the one algorithm that every phone has, and some fail if offered a second.
        value = f'Digest realm="{_REALM}", nonce="{nonce}", algorithm=MD5, qop="auth"'
        why = "this address is not an allowed one, so it is asked for the password"
        why = "the digest is stale or was used before" if stale else why
        return Rejection(401, why, [("WWW-Authenticate", value + ", stale=true" * stale)])

    def _sign(self, stamp: str, host: str) -> str:
        return hmac.digest(self._secret, f"{stamp} {host}".encode(), "sha256").hex()[:24]


def _issued_s(nonce: str) -> float:
    return int(nonce.partition("-")[0], 16) / 1000


def _equal(given: str, expected: str) -> bool:
    return hmac.compare_digest(given.encode(), expected.encode())
