"""The signalling relationship with one caller (RFC 3261 §12), from the answering side."""

from collections.abc import Callable
from dataclasses import replace

from offhook_server.sip import wire
from offhook_server.sip.addresses import can_be_callers
from offhook_server.sip.transactions import ClientTransactions, Incoming, Outgoing
from offhook_server.sip.transport import Peer, TransportLayer
from offhook_server.sip.wire import Headers, Message

METHODS = ("INVITE", "ACK", "CANCEL", "BYE", "OPTIONS", "INFO", "UPDATE", "NOTIFY", "REGISTER")
CAPABILITIES = (("Allow", ", ".join(METHODS)), ("Supported", "timer"))

# Gives the headers that answer a peer's challenge to a request for a URI, if it can.
Authorise = Callable[[Message, str, Peer], Headers]


def contact_uri(user: str, transport: TransportLayer, peer: Peer) -> str:
    here = wire.host_port(transport.host_for(peer), transport.port)
    return f"sip:{user}@{here}{';transport=tcp' if peer.tcp else ''}"


class Dialog:
    def __init__(
        self, invite: Incoming, contact: str, client: ClientTransactions, authorise: Authorise
    ) -> None:
        request = invite.request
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

    def in_order(self, request: Message) -> bool:
        """§12.2.2: a request that a later one has overtaken must not be acted on."""
        fresh = request.cseq > self._remote_cseq
        self._remote_cseq = max(request.cseq, self._remote_cseq)
        return fresh

    def retarget(self, incoming: Incoming) -> None:
        """Requests go back the way the caller's came, which works through NAT and needs no DNS.

        The exception is a proxy that has stepped out of the path by recording no route.
        """
        request = incoming.request
        contact = wire.address(request.header("contact"))
        self._target = contact.uri or self._target
        self.peer = incoming.peer
        left = len(request.vias) > 1 and not self.routes
        if left and can_be_callers(contact.host, incoming.source.host):
            tcp = contact.uri_params.get("transport", "").lower() == "tcp"
            self.peer = Peer(contact.host, contact.port or 5060, tcp)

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
