"""RFC 3261 §17: repeats what the network may have lost, and absorbs what the peer repeats."""

import asyncio
import hmac
import logging
import re
import secrets
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

from offhook_server.calls.admission import RefusalLog, ip_or_none
from offhook_server.sip import wire
from offhook_server.sip.transport import Peer, TransportLayer
from offhook_server.sip.wire import Headers, Message

log = logging.getLogger(__name__)

# The first and the longest wait before a repeat, and the life of a transaction.
T1_S, T2_S = 0.5, 4.0
LIFE_S = 64 * T1_S
# Requests from outside a call may fill half of this, so that a flood leaves room for the calls.
MAX_REMEMBERED = 2048
_MAX_CAUSE_CHARS = 200

_Key = tuple[str, str, int, str]


class Incoming:
    """A request and its answer. Unless it is remembered, the answer is sent once (§8.2.7)."""

    def __init__(
        self,
        request: Message,
        source: Peer,
        tag: str,
        transport: TransportLayer,
        refused: Callable[["Incoming", str], None],
    ) -> None:
        self.request, self.source, self.tag = request, source, tag
        self.status = 0
        self.remembered = False
        self._loop = asyncio.get_running_loop()
        # An INVITE's ACK, or None once it is too late for one.
        self.ack: asyncio.Future[Message | None] = self._loop.create_future()
        # §18.2.2 and RFC 3581. Past a NAT, the port in Via is of no use even without rport.
        via = request.vias[0]
        translated = ip_or_none(via.host) not in (None, ip_or_none(source.host))
        symmetric = ("rport" in via.params or translated) and not source.reliable
        self.peer = source if symmetric else replace(source, port=via.port)
        if source.secure:
            # Should the connection be lost, the next is to whom this side first asked for.
            self.peer = source if source.name else replace(self.peer, name=via.host)
        self._transport, self._refused = transport, refused
        self._response = b""

    @property
    def answered(self) -> bool:
        return self.status >= 200

    def respond(self, status: Literal[100, 200], headers: Headers = (), body: str = "") -> None:
        self._answer(status, headers, body)

    def refuse(self, status: int, why: str, headers: Headers = ()) -> None:
        """The cause goes to the peer and to the log. It may quote the request."""
        if not self.answered:
            why = re.sub(r'[^ -~]|["\\]', "?", why[:_MAX_CAUSE_CHARS])
            self._answer(status, [*headers, ("Warning", f'399 offhook "{why}"')])
            self._refused(self, why)

    def _answer(self, status: int, headers: Headers, body: str = "") -> None:
        if self.answered:
            return
        self.status = status
        self._response = wire.write(wire.status_line(status), [*self._echo(), *headers], body)
        self.repeat()
        # §13.3.1.4: a 2xx is repeated on TCP too, since a later hop may be UDP.
        awaits_ack = self.remembered and self.answered and self.request.method == "INVITE"
        if awaits_ack and (status < 300 or not self.peer.reliable):
            self._loop.call_later(T1_S, self._repeat_until_ack, T1_S)

    def repeat(self) -> None:
        if self._response:
            self._transport.send(self._response, self.peer)

    def settle(self, ack: Message | None) -> None:
        if not self.ack.done():
            self.ack.set_result(ack)

    def _repeat_until_ack(self, waited_s: float) -> None:
        if not self.ack.done():
            self.repeat()
            wait_s = min(2 * waited_s, T2_S)
            self._loop.call_later(wait_s, self._repeat_until_ack, wait_s)

    def _echo(self) -> Headers:
        request, source = self.request, self.source
        top, *others = request.values("via")
        top = re.sub(r"(?i);\s*(received|rport)\b[^;]*", "", top) + f";received={source.host}"
        if "rport" in request.vias[0].params:
            top += f";rport={source.port}"
        tag = "" if request.to_tag or self.status == 100 else f";tag={self.tag}"
        return [
            *(("Via", via) for via in (top, *others)),
            ("From", request.header("from")),
            ("To", request.header("to") + tag),
            ("Call-ID", request.call_id),
            ("CSeq", f"{request.cseq} {request.method}"),
        ]


class ServerTransactions:
    def __init__(self, transport: TransportLayer) -> None:
        self._transport = transport
        self._secret = secrets.token_bytes(16)
        self._remembered: dict[_Key, Incoming] = {}
        self._logs: dict[tuple[int, bool], RefusalLog] = defaultdict(lambda: RefusalLog(log))

    def receive(self, request: Message, source: Peer) -> Incoming | None:
        """The request, if it is new and is neither an ACK nor a CANCEL."""
        method = "INVITE" if request.method in ("ACK", "CANCEL") else request.method
        key = request.call_id, request.from_tag, request.cseq, method
        known = self._remembered.get(key)
        if known and known.source.secure and not source.secure:
            return None
        if request.method == "ACK":
            # Only someone who received the answer knows its tag.
            if known and known.answered and request.to_tag == known.tag:
                known.settle(request)
            return None
        # The same request always gets the same tag, even if it was not remembered.
        tag = hmac.digest(self._secret, repr((key, request.branch)).encode(), "sha256").hex()[:16]
        incoming = Incoming(request, source, request.to_tag or tag, self._transport, self._log)
        same = known if known and known.request.branch == request.branch else None
        if request.method == "CANCEL" and same:
            incoming.respond(200)
            same.refuse(487, "the caller hung up before the answer")
        elif request.method == "CANCEL":
            incoming.refuse(481, "there is no such INVITE to cancel")
        elif same:
            same.repeat()
        elif known:
            # §8.2.2.2: a forked request has arrived by a second path.
            incoming.refuse(482, "the same request has already come by another path")
        else:
            return incoming
        return None

    def remember(self, incoming: Incoming) -> bool:
        """False if there is no room."""
        request = incoming.request
        if len(self._remembered) >= MAX_REMEMBERED // (1 if request.to_tag else 2):
            return False
        key = request.call_id, request.from_tag, request.cseq, request.method
        self._remembered[key], incoming.remembered = incoming, True
        asyncio.get_running_loop().call_later(LIFE_S, self._forget, key)
        return True

    def _forget(self, key: _Key) -> None:
        self._remembered.pop(key).settle(None)

    def _log(self, incoming: Incoming, why: str) -> None:
        """Each status has its own limit, so that challenges and polls hide no refused call."""
        request, status = incoming.request, incoming.status
        method = re.sub(r"[^A-Za-z]", "?", request.method[:20])
        dialled = wire.address(f"<{request.uri}>").user.partition(":")[0][:40]
        self._logs[status, method == "INVITE"].note(
            "SIP %s from %s to %r got %d: %s", method, incoming.source.host, dialled, status, why
        )


@dataclass(frozen=True, slots=True)
class Outgoing:
    """A request to be sent. `headers` are all but Via, CSeq and Max-Forwards."""

    method: str
    uri: str
    cseq: int
    headers: Headers
    body: str = ""


class ClientTransactions:
    def __init__(self, transport: TransportLayer) -> None:
        self._transport = transport
        self._responses: dict[str, asyncio.Future[Message]] = {}
        self._acks: dict[str, tuple[bytes, Peer]] = {}

    async def send(self, request: Outgoing, peer: Peer) -> Message | None:
        """The final response, or None if none came. An INVITE's is acknowledged."""
        loop = asyncio.get_running_loop()
        branch = _new_branch()
        data = self._write(request, peer, branch)
        final: asyncio.Future[Message] = loop.create_future()
        self._responses[branch] = final
        ends_s, wait_s = loop.time() + LIFE_S, LIFE_S if peer.reliable else T1_S
        try:
            while not final.done():
                if (left_s := ends_s - loop.time()) < T1_S / 10:
                    return None
                self._transport.send(data, peer)
                await asyncio.wait([final], timeout=min(wait_s, left_s))
                wait_s = 2 * wait_s if request.method == "INVITE" else min(2 * wait_s, T2_S)
        finally:
            del self._responses[branch]
        if request.method == "INVITE":
            self._acknowledge(request, final.result(), peer)
        return final.result()

    def receive(self, response: Message) -> None:
        if response.status < 200:
            return
        if (final := self._responses.get(response.branch)) and not final.done():
            final.set_result(response)
        elif ack := self._acks.get(response.branch):
            self._transport.send(*ack)

    def _acknowledge(self, invite: Outgoing, response: Message, peer: Peer) -> None:
        """§17.1.1.3: a refusal's ACK belongs to the INVITE's transaction, and a 2xx's does not."""
        headers = [h for h in invite.headers if h[0] in ("From", "To", "Call-ID", "Route")]
        branch = response.branch if response.status >= 300 else _new_branch()
        ack = self._write(Outgoing("ACK", invite.uri, invite.cseq, headers), peer, branch)
        self._transport.send(ack, peer)
        self._acks[response.branch] = ack, peer
        asyncio.get_running_loop().call_later(LIFE_S, self._acks.pop, response.branch)

    def _write(self, request: Outgoing, peer: Peer, branch: str) -> bytes:
        here = self._transport.address_for(peer)
        headers = [
            ("Via", f"SIP/2.0/{peer.protocol.name} {here};branch={branch};rport"),
            ("Max-Forwards", "70"),
            ("CSeq", f"{request.cseq} {request.method}"),
            *request.headers,
        ]
        return wire.write(f"{request.method} {request.uri} SIP/2.0", headers, request.body)


def _new_branch() -> str:
    return f"z9hG4bK{secrets.token_hex(12)}"
