"""The signalling relationship with one caller (RFC 3261 §12), from the answering side."""

from collections.abc import Callable
from dataclasses import replace

from offhook_server.sip import wire
from offhook_server.sip.addresses import Protocol, can_be_callers
from offhook_server.sip.transactions import ClientTransactions, Incoming, Outgoing
from offhook_server.sip.transport import Peer, TransportLayer
from offhook_server.sip.wire import Headers, Message

METHODS = ("INVITE", "ACK", "CANCEL", "BYE", "OPTIONS", "INFO", "UPDATE", "NOTIFY", "REGISTER")
CAPABILITIES = (("Allow", ", ".join(METHODS)), ("Supported", "timer"))

# Gives the headers that answer a peer's challenge to a request for a URI, if it can.
Authorise = Callable[[Message, str, Peer], Headers]


def contact_uri(user: str, transport: TransportLayer, peer: Peer, sips: bool = False) -> str:
    here = f"{user}@{transport.address_for(peer)}"
    if sips and peer.secure:
        return f"sips:{here}"
    return f"sip:{here};transport={peer.protocol}" if peer.reliable else f"sip:{here}"


def asks_for_sips(request: Message) -> bool:
    """§12.1.1: then the answer's Contact must be a sips: address."""
    nearest = request.header("record-route") or request.header("contact")
    return wire.address(f"<{request.uri}>").is_sips or wire.address(nearest).is_sips


class Dialog:
    def __init__(
        self,
        invite: Incoming,
        contact: str,
        client: ClientTransactions,
        authorise: Authorise,
        pinned: bool,
    ) -> None:
        """`pinned`: the call came from the outbound proxy, which must not be bypassed."""
        request = invite.request
        self._pinned = pinned
        self.contact = ("Contact", f"<{contact}>")
        self.routes = request.values("record-route")
        self.peer = invite.peer
        self._client, self._authorise = client, authorise
        self._identity = [
            ("From", f"{request.header('to')};tag={invite.tag}"),
            ("To", request.header("from")),
            ("Call-ID", request.call_id),
        ]
        self._target = wire.address(request.header("from")).uri
        self._local_cseq, self._remote_cseq = 0, request.cseq
        self.retarget(invite)

    @property
    def next_cseq(self) -> int:
        return self._local_cseq + 1

    def in_order(self, request: Message) -> bool:
        """§12.2.2: a request that a later one has overtaken must not be acted on."""
        fresh = request.cseq > self._remote_cseq
        self._remote_cseq = max(request.cseq, self._remote_cseq)
        return fresh

    def retarget(self, incoming: Incoming) -> None:
        """Requests go back the way the caller's came, which works through NAT and needs no DNS.

        The exception is a proxy that has stepped out of the path by recording no route. TLS
        stays with the proxy even then, since a phone seldom has a certificate to check.
        """
        request = incoming.request
        contact = wire.address(request.header("contact"))
        self._target = contact.uri or self._target
        self.peer = incoming.peer
        left = len(request.vias) > 1 and not (self.routes or self._pinned)
        clear = not self.peer.secure and contact.protocol is not Protocol.TLS
        if left and clear and can_be_callers(contact.host, incoming.source.host):
            self.peer = Peer(contact.host, contact.port or contact.protocol.port, contact.protocol)

    async def request(self, method: str, headers: Headers = (), body: str = "") -> Message | None:
        uri, routes = self._target, list(self.routes)
        if routes and "lr" not in (first := wire.address(routes[0])).uri_params:
            # §12.2.1.1: a strict router wants its own URI first.
            uri, routes = first.uri, [*routes[1:], f"<{uri}>"]
        headers = [*(("Route", route) for route in routes), *self._identity, *headers]
        request = Outgoing(method, uri, 0, headers, body)
        response = await self._send(request)
        if response is None or response.status not in (401, 407):
            return response
        if proof := self._authorise(response, uri, self.peer):
            return await self._send(replace(request, headers=[*headers, *proof]))
        return response

    async def _send(self, request: Outgoing) -> Message | None:
        self._local_cseq += 1
        return await self._client.send(replace(request, cseq=self._local_cseq), self.peer)


def is_gone(response: Message | None) -> bool:
    """§12.2.1.2: these answers to a request within a call mean that there is no call."""
    return response is None or response.status in (408, 481)
