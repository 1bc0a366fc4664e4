"""Keeps this server registered with a PBX or trunk (RFC 3261 §10.2)."""

import asyncio
import logging
import random
import secrets
from contextlib import suppress
from dataclasses import replace
from ipaddress import ip_address
from urllib.parse import quote
from weakref import WeakSet

from offhook_server.background import in_background
from offhook_server.calls.admission import ip_or_none
from offhook_server.sip import wire
from offhook_server.sip.addresses import Protocol
from offhook_server.sip.dialog import contact_uri
from offhook_server.sip.locating import NotFoundError, locate
from offhook_server.sip.settings import Account, Server
from offhook_server.sip.transactions import LIFE_S, ClientTransactions, Outgoing
from offhook_server.sip.transport import Connection, Peer, TransportLayer, UnreachableError

log = logging.getLogger(__name__)

EXPIRES_S = 300
FIRST_RETRY_S, LAST_RETRY_S = 4, 300
# The wait for an answer while there is another address to try.
FAIL_OVER_S = 8
_MIN_REFRESH_S = 1
# A connection that lasted this long was not closed just for being ours.
_STEADY_S = 30
# A proxy's challenge, the registrar's, a stale nonce and a longer expiry.
_MAX_ROUNDS = 5


class _FailedError(Exception):
    pass


class _DownError(_FailedError):
    """RFC 3263 §4.3: the fault is this server's, and another may do."""


class Registration:
    def __init__(
        self, account: Account, transport: TransportLayer, client: ClientTransactions
    ) -> None:
        self._account, self._transport, self._client = account, transport, client
        self._user = quote(account.user, safe="+*")
        scheme, domain = "sips" if account.sips else "sip", _written(account.registrar)
        self._uri, self._name = f"{scheme}:{domain}", f"{scheme}:{self._user}@{domain}"
        self._route: wire.Headers = []
        if proxy := account.proxy:
            named = "" if proxy.protocol is Protocol.UDP else f";transport={proxy.protocol}"
            uri = f"{scheme}:{_written(proxy)}{'' if account.sips else named}"
            self._route = [("Route", f"<{uri};lr>")]
        self._call_id, self._tag = secrets.token_hex(16), secrets.token_hex(8)
        self._cseq = 0
        # Who last took the registration, and for which contact.
        self._peer: Peer | None = None
        self._bound = ""
        self._opened: WeakSet[Connection] = WeakSet()
        self.registered = False

    async def run(self) -> None:
        retry_s = FIRST_RETRY_S
        while True:
            # RFC 5626 §4.5: servers that failed together must not all come back together.
            wait_s = retry_s * random.uniform(0.5, 1)
            try:
                peer, granted_s = await self._register_anywhere()
            except (_FailedError, NotFoundError) as error:
                self.registered = False
                log.warning("cannot register %s: %s; next try in %.0f s", self._name, error, wait_s)
            except Exception:
                # Were this loop to end, calls would stop coming without a word.
                self.registered = False
                log.exception("registering failed")
            else:
                if not self.registered or peer != self._peer:
                    log.info("registered %s at %s", self._name, _described(peer))
                self.registered, self._peer = True, peer
                refresh_s = max(granted_s / 2, _MIN_REFRESH_S)
                held_s = await self._hold(peer, refresh_s)
                if held_s >= min(refresh_s, _STEADY_S):
                    retry_s = FIRST_RETRY_S
                    continue
                wait_s = min(wait_s, refresh_s - held_s)
            await asyncio.sleep(wait_s)
            retry_s = min(2 * retry_s, LAST_RETRY_S)

    async def withdraw(self) -> None:
        if self.registered and self._peer:
            try:
                await self._register(await self._connected(self._peer), 0, LIFE_S)
            except _FailedError as error:
                log.warning("cannot unregister %s: %s", self._name, error)

    def authorise(self, challenge: wire.Message, uri: str, peer: Peer) -> wire.Headers:
        """Only the registrar is answered: a digest lets its reader guess the password.

        With TLS, only a connection that this side opened has shown the registrar's certificate.
        """
        if not (registrar := self._peer):
            return []
        known = peer.connection in self._opened if registrar.secure else peer.host == registrar.host
        return self._digest(challenge, uri) if known else []

    def is_proxy(self, source: Peer) -> bool:
        return bool(self._account.proxy and self._peer and source.host == self._peer.host)

    async def _register_anywhere(self) -> tuple[Peer, int]:
        peers, faults = await self._candidates(), []
        for peer in peers:
            last = peer is peers[-1]
            try:
                peer = await self._connected(peer)
                granted_s = await self._register(peer, EXPIRES_S, LIFE_S if last else FAIL_OVER_S)
            except _FailedError as error:
                faults.append(f"{_described(peer)}: {error}")
                # A wrong password, tried at each server, would only get the account locked.
                if not isinstance(error, _DownError):
                    break
            else:
                for fault in faults:
                    log.warning("registering passed over %s", fault)
                return peer, granted_s
        raise _FailedError("; ".join(faults))

    async def _candidates(self) -> list[Peer]:
        account, here = self._account, ip_address(self._transport.host)
        server = account.proxy or account.registrar
        try:
            found = await locate(server, here.version == 6, account.name_servers)
        except NotFoundError:
            # DNS being down is no reason to give up a server that works.
            if self._peer:
                return [self._peer]
            raise
        # RFC 5922 §4: the name that the owner gave. Whoever forges DNS chooses an SRV target.
        name = account.registrar.host if ip_or_none(server.host) else server.host
        name = name.rstrip(".") if server.protocol is Protocol.TLS else ""
        peers = [
            Peer(host, port, server.protocol, name)
            for host, port in found
            if ip_address(host).is_loopback or not here.is_loopback
        ]
        if not peers:
            raise _FailedError("SIP is bound to loopback; give --sip-host an outside address")
        # Moving while all is well would leave a binding behind at each refresh.
        return sorted(peers, key=lambda peer: not (self.registered and peer == self._peer))

    async def _connected(self, peer: Peer) -> Peer:
        try:
            connection = await self._transport.connect(peer)
        except UnreachableError as error:
            raise _DownError(str(error)) from None
        if connection:
            self._opened.add(connection)
        return replace(peer, connection=connection)

    async def _register(self, peer: Peer, expires_s: int, patience_s: float) -> int:
        """How long the registrar keeps the binding."""
        contact = contact_uri(self._user, self._transport, peer, self._account.sips)
        contacts = [("Contact", f"<{contact}>")]
        if self._bound not in ("", contact):
            # A new connection has a new port, and a PBX may allow just one binding.
            contacts.append(("Contact", f"<{self._bound}>;expires=0"))
        proofs: dict[str, str] = {}
        for _ in range(_MAX_ROUNDS):
            headers = [*contacts, ("Expires", str(expires_s)), *proofs.items()]
            response = await self._send(headers, peer, patience_s)
            if response.status < 300:
                self._bound = contact
                return _granted_s(response, contact, expires_s)
            if response.status in (401, 407):
                proofs |= self._prove(response, proofs)
            elif response.status == 423 and (
                least_s := wire.number(response.header("min-expires"))
            ):
                expires_s, proofs = least_s, {}
            else:
                down = response.status in (408, 500, 502, 503, 504)
                raise (_DownError if down else _FailedError)(f"it answered {response.status}")
        raise _FailedError("it makes one demand after another")

    async def _send(self, headers: wire.Headers, peer: Peer, patience_s: float) -> wire.Message:
        self._cseq += 1
        headers = [
            *self._route,
            ("From", f"<{self._name}>;tag={self._tag}"),
            ("To", f"<{self._name}>"),
            ("Call-ID", self._call_id),
            *headers,
        ]
        request = Outgoing("REGISTER", self._uri, self._cseq, headers)
        with suppress(TimeoutError):
            if response := await asyncio.wait_for(self._client.send(request, peer), patience_s):
                return response
        if peer.connection and peer.connection.closed.is_set():
            raise _DownError("it closed the connection without an answer")
        if peer.connection:
            # A NAT has forgotten it, and TCP would take many minutes to find that out.
            peer.connection.writer.transport.abort()
        raise _DownError("no answer")

    def _prove(self, challenge: wire.Message, sent: dict[str, str]) -> dict[str, str]:
        if not self._account.password:
            raise _FailedError("it asks for a password; set OFFHOOK_SIP_REGISTER_PASSWORD")
        proof = dict(self._digest(challenge, self._uri))
        if not proof:
            raise _FailedError("it asks for a digest other than MD5 or SHA-256")
        asked = challenge.header("www-authenticate") or challenge.header("proxy-authenticate")
        stale = wire.digest_fields(asked).get("stale", "").lower() == "true"
        if proof.keys() <= sent.keys() and not stale:
            raise _FailedError("the name or password is wrong")
        return proof

    def _digest(self, challenge: wire.Message, uri: str) -> wire.Headers:
        account = self._account
        if not account.password:
            return []
        return wire.authorization(challenge, uri, account.login or account.user, account.password)

    async def _hold(self, peer: Peer, for_s: float) -> float:
        """Keeps open the way by which calls come. Gives how long it lasted."""
        clock = asyncio.get_running_loop().time
        began_s = clock()
        lost = peer.connection.closed if peer.connection else asyncio.Event()
        async with in_background(self._transport.keep_alive(lambda: peer)):
            try:
                await asyncio.wait_for(lost.wait(), for_s)
            except TimeoutError:
                return for_s
        log.info("the connection to %s was lost; registering again", _described(peer))
        return clock() - began_s


def _written(server: Server) -> str:
    return wire.host_port(server.host, server.port or 0).removesuffix(":0")


def _described(peer: Peer) -> str:
    return f"{wire.host_port(peer.host, peer.port)} by {peer.protocol.name}"


def _granted_s(response: wire.Message, contact: str, asked_s: int) -> int:
    """A registrar may have rewritten the contact for NAT; then the briefest binding is safe."""
    bindings = [wire.address(value) for value in response.values("contact")]
    ours = [binding for binding in bindings if binding.uri == contact] or bindings
    stated = [wire.number(binding.params.get("expires", "")) for binding in ours]
    return min(filter(None, stated), default=wire.number(response.header("expires")) or asked_s)
