"""Keeps this server registered with a PBX or trunk (RFC 3261 §10.2)."""

import asyncio
import logging
import random
import secrets
import socket
from ipaddress import ip_address
from urllib.parse import quote

from offhook_server.sip import wire
from offhook_server.sip.addresses import Protocol
from offhook_server.sip.dialog import contact_uri
from offhook_server.sip.settings import Account
from offhook_server.sip.transactions import ClientTransactions, Outgoing
from offhook_server.sip.transport import Peer, TransportLayer

log = logging.getLogger(__name__)

EXPIRES_S = 300
FIRST_RETRY_S, LAST_RETRY_S = 4, 300
# Many a NAT forgets a UDP flow after 30 s.
KEEP_ALIVE_S = 25
_MIN_REFRESH_S = 1
# A proxy's challenge, the registrar's, a stale nonce and a longer expiry.
_MAX_ROUNDS = 5


class _FailedError(Exception):
    pass


class Registration:
    def __init__(
        self, account: Account, transport: TransportLayer, client: ClientTransactions
    ) -> None:
        self._account, self._transport, self._client = account, transport, client
        self._user = quote(account.user, safe="+*")
        domain = wire.host_port(account.host, account.port or 0).removesuffix(":0")
        self._uri, self._name = f"sip:{domain}", f"sip:{self._user}@{domain}"
        self._call_id, self._tag = secrets.token_hex(16), secrets.token_hex(8)
        self._cseq = 0
        self._peer: Peer | None = None
        self.registered = False

    async def run(self) -> None:
        retry_s = FIRST_RETRY_S
        while True:
            try:
                peer = self._peer = await self._resolve()
                granted_s = await self._register(peer, EXPIRES_S)
            except _FailedError as error:
                self.registered = False
                # RFC 5626 §4.5: servers that failed together must not all come back together.
                wait_s = retry_s * random.uniform(0.5, 1)
                log.warning("cannot register %s: %s; next try in %.0f s", self._name, error, wait_s)
                await asyncio.sleep(wait_s)
                retry_s = min(2 * retry_s, LAST_RETRY_S)
                continue
            if not self.registered:
                log.info("registered %s", self._name)
            self.registered, retry_s = True, FIRST_RETRY_S
            await self._keep_alive(peer, max(granted_s / 2, _MIN_REFRESH_S))

    async def withdraw(self) -> None:
        if self.registered and self._peer:
            try:
                await self._register(self._peer, 0)
            except _FailedError as error:
                log.warning("cannot unregister %s: %s", self._name, error)

    def authorise(self, challenge: wire.Message, uri: str, peer: Peer) -> wire.Headers:
        """Only the registrar's host is answered: a digest lets its reader guess the password."""
        account = self._account
        if not (account.password and self._peer and peer.host == self._peer.host):
            return []
        return wire.authorization(challenge, uri, account.login or account.user, account.password)

    async def _resolve(self) -> Peer:
        account = self._account
        family = socket.AF_INET6 if ":" in self._transport.host else socket.AF_INET
        try:
            found = await asyncio.get_running_loop().getaddrinfo(
                account.host, None, family=family, type=socket.SOCK_DGRAM
            )
        except (OSError, UnicodeError):
            raise _FailedError(f"{account.host} has no address") from None
        host = str(random.choice(found)[4][0])
        if ip_address(self._transport.host).is_loopback and not ip_address(host).is_loopback:
            raise _FailedError("SIP is bound to loopback; give --sip-host an outside address")
        return Peer(host, account.port or 5060, Protocol.TCP if account.tcp else Protocol.UDP)

    async def _register(self, peer: Peer, expires_s: int) -> int:
        """How long the registrar keeps the binding."""
        contact = contact_uri(self._user, self._transport, peer)
        proofs: dict[str, str] = {}
        for _ in range(_MAX_ROUNDS):
            self._cseq += 1
            headers = [
                ("From", f"<{self._name}>;tag={self._tag}"),
                ("To", f"<{self._name}>"),
                ("Call-ID", self._call_id),
                ("Contact", f"<{contact}>"),
                ("Expires", str(expires_s)),
                *proofs.items(),
            ]
            request = Outgoing("REGISTER", self._uri, self._cseq, headers)
            if (response := await self._client.send(request, peer)) is None:
                raise _FailedError("no answer")
            if response.status < 300:
                return _granted_s(response, contact, expires_s)
            if response.status in (401, 407):
                proofs |= self._prove(response, peer, proofs)
            elif response.status == 423 and (
                least_s := wire.number(response.header("min-expires"))
            ):
                expires_s, proofs = least_s, {}
            else:
                raise _FailedError(f"it answered {response.status}")
        raise _FailedError("it makes one demand after another")

    def _prove(self, challenge: wire.Message, peer: Peer, sent: dict[str, str]) -> dict[str, str]:
        if not self._account.password:
            raise _FailedError("it asks for a password; set OFFHOOK_SIP_REGISTER_PASSWORD")
        proof = dict(self.authorise(challenge, self._uri, peer))
        if not proof:
            raise _FailedError("it asks for a digest other than MD5 or SHA-256")
        asked = challenge.header("www-authenticate") or challenge.header("proxy-authenticate")
        stale = wire.digest_fields(asked).get("stale", "").lower() == "true"
        if proof.keys() <= sent.keys() and not stale:
            raise _FailedError("the name or password is wrong")
        return proof

    async def _keep_alive(self, peer: Peer, for_s: float) -> None:
        while for_s > KEEP_ALIVE_S:
            await asyncio.sleep(KEEP_ALIVE_S)
            for_s -= KEEP_ALIVE_S
            self._transport.send(b"\r\n\r\n", peer)
        await asyncio.sleep(for_s)


def _granted_s(response: wire.Message, contact: str, asked_s: int) -> int:
    """A registrar may have rewritten the contact for NAT; then the briefest binding is safe."""
    bindings = [wire.address(value) for value in response.values("contact")]
    ours = [binding for binding in bindings if binding.uri == contact] or bindings
    stated = [wire.number(binding.params.get("expires", "")) for binding in ours]
    return min(filter(None, stated), default=wire.number(response.header("expires")) or asked_s)
