"""The SIP user agent: decides what becomes of each request, and owns the calls."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import AbstractContextManager, asynccontextmanager

from offhook.errors import OffhookError
from offhook_server.calls.admission import RefusalLog, check_numbers
from offhook_server.machine import is_loopback, reachable_host
from offhook_server.sip import bodies, session_timer, wire
from offhook_server.sip.call import SipCall
from offhook_server.sip.dialog import CAPABILITIES, METHODS, Dialog, asks_for_sips, contact_uri
from offhook_server.sip.guard import CallerGuard
from offhook_server.sip.media import sdp
from offhook_server.sip.registration import Registration
from offhook_server.sip.routing import caller_number, dialled_domain
from offhook_server.sip.settings import Encryption, SipSettings
from offhook_server.sip.sockets import Sockets, bind
from offhook_server.sip.transactions import ClientTransactions, Incoming, ServerTransactions
from offhook_server.sip.transport import Peer, TransportLayer
from offhook_server.switchboard import BusyError, Switchboard

log = logging.getLogger(__name__)

# How long stopping waits for the answers to its BYEs.
_GOODBYE_S = 2
_MAX_BINDING_S = 3600


def listen_for_sip(settings: SipSettings, web_host: str) -> AbstractContextManager[Sockets]:
    host = settings.host or web_host
    if not (is_loopback(host) or settings.password or settings.allowed):
        raise OffhookError(
            f"SIP on {host} would let anyone call; set OFFHOOK_SIP_PASSWORD, name your "
            "PBX's network with --sip-allow, or switch SIP off with --no-sip"
        )
    return bind(host, settings.port, settings.tls.port)


class Agent:
    def __init__(self, sockets: Sockets, settings: SipSettings, switchboard: Switchboard) -> None:
        check_numbers("--sip-number", settings.numbers, switchboard.names)
        self._settings, self._switchboard = settings, switchboard
        self._loop = asyncio.get_running_loop()
        self._transport = TransportLayer(
            sockets, settings.advertised_host, self._receive, settings.tls, self._unconnected
        )
        self._server = ServerTransactions(self._transport)
        self._client = ClientTransactions(self._transport)
        self._guard = CallerGuard(settings.password, settings.allowed)
        self._registration = settings.account and Registration(
            settings.account, self._transport, self._client
        )
        if registration := self._registration:
            switchboard.metrics.trunk().set_function(lambda: registration.registered)
        # By Call-ID, the caller's tag and ours.
        self._calls: dict[tuple[str, str, str], tuple[SipCall, asyncio.Task[None]]] = {}
        self._refusals = RefusalLog(log)

    def address(self, domain: str) -> str:
        """What to dial."""
        host = reachable_host(self._settings.advertised_host or self._transport.host)
        if port := self._transport.tls_port:
            return f"sip:{domain}@{wire.host_port(host, port)};transport=tls"
        return f"sip:{domain}@{wire.host_port(host, self._transport.port)}"

    @asynccontextmanager
    async def answering(self) -> AsyncIterator[None]:
        """Stop the switchboard before leaving the block, so that callers are hung up on."""
        async with self._transport.running():
            registration = self._registration
            registering = asyncio.create_task(registration.run()) if registration else None
            try:
                yield
            finally:
                tasks = [task for _, task in self._calls.values()]
                if registration and registering:
                    registering.cancel()
                    tasks += [registering, asyncio.create_task(registration.withdraw())]
                if tasks:
                    _, late = await asyncio.wait(tasks, timeout=_GOODBYE_S)
                    for task in late:
                        task.cancel()
                    await asyncio.gather(*late, return_exceptions=True)

    def _receive(self, message: wire.Message, source: Peer) -> None:
        if message.status:
            self._client.receive(message)
        elif incoming := self._server.receive(message, source):
            if message.to_tag and message.method != "REGISTER":
                self._within_call(incoming)
            else:
                self._outside_call(incoming)

    def _within_call(self, incoming: Incoming) -> None:
        """Our tag is a secret that only the caller's side was told, so no password is asked."""
        request = incoming.request
        call, _ = self._calls.get((request.call_id, request.from_tag, request.to_tag), (None, None))
        if not call or call.invite.status != 200:
            incoming.refuse(481, "there is no such call")
        elif call.invite.source.secure and not incoming.source.secure:
            incoming.refuse(403, "this call began over TLS, and must stay on it")
        elif not self._server.remember(incoming) and request.method != "BYE":
            incoming.refuse(503, "too many requests")
        elif self._acceptable(incoming, call.audio_rule()):
            if incoming.source.connection:
                incoming.source.connection.trusted = True
            call.receive(incoming)

    def _outside_call(self, incoming: Incoming) -> None:
        request, source = incoming.request, incoming.source
        rule = sdp.Rule(source.secure, self._settings.tls.encryption)
        if rule.encryption is Encryption.REQUIRED and not rule.secure:
            incoming.refuse(403, "only calls over TLS, with SRTP, are answered")
            return
        if refusal := self._guard.check(request, source.host, self._loop.time()):
            incoming.refuse(refusal.status, refusal.why, refusal.headers)
            return
        if source.connection:
            source.connection.trusted = True
        if request.method == "OPTIONS":
            # RFC 3261 §11.2: the answer that a call would get, so a proxy can route around us.
            if self._switchboard.busy:
                incoming.refuse(503, "the server is full or stopping", CAPABILITIES)
            else:
                incoming.respond(200, [*CAPABILITIES, bodies.ACCEPT])
        elif not self._server.remember(incoming):
            incoming.refuse(503, "too many requests")
        elif not self._acceptable(incoming, rule):
            return
        elif request.method == "INVITE":
            self._invite(incoming, rule)
        elif request.method == "REGISTER":
            incoming.respond(200, _bindings(request))
        else:
            incoming.refuse(481, "that request belongs in a call, and names none")

    def _acceptable(self, incoming: Incoming, rule: sdp.Rule) -> bool:
        """§8.2. If not, it has been refused, and a call that it belongs to goes on unchanged."""
        request = incoming.request
        unknown = [option for option in request.values("require") if option.lower() != "timer"]
        if request.method not in METHODS:
            incoming.refuse(405, "that method is not supported", CAPABILITIES)
        elif not request.uri.lower().startswith(("sip:", "sips:", "tel:")):
            incoming.refuse(416, "only sip:, sips: and tel: addresses are answered")
        elif request.uri.lower().startswith("sips:") and not incoming.source.secure:
            incoming.refuse(416, "a sips: address must be called over TLS")
        elif unknown:
            options = ", ".join(unknown)
            why = f"it requires an extension that is not supported: {options}"
            incoming.refuse(420, why, [("Unsupported", options)])
        elif request.method not in ("INVITE", "UPDATE"):
            return True
        elif session_timer.too_brief(request):
            least_s = str(session_timer.MIN_INTERVAL_S)
            incoming.refuse(422, f"its session timer is under {least_s} s", [("Min-SE", least_s)])
        else:
            try:
                request = incoming.request = bodies.with_sdp_alone(request)
                if request.body:
                    sdp.check(request.body, rule)
            except wire.MalformedError as error:
                incoming.refuse(400, str(error))
            except bodies.UnsupportedError as error:
                incoming.refuse(415, str(error), [bodies.ACCEPT, ("Accept-Encoding", "identity")])
            except sdp.UnacceptableError as error:
                incoming.refuse(488, str(error))
        return not incoming.answered

    def _invite(self, invite: Incoming, rule: sdp.Rule) -> None:
        request = invite.request
        domain = dialled_domain(request, self._settings, self._switchboard.names)
        if domain is None:
            invite.refuse(404, "no domain has that name or number")
            return
        try:
            self._switchboard.check_ready(domain)
            self._switchboard.admit(caller_number(request))
        except BusyError as error:
            # No Retry-After: a proxy would send no calls at all for that long (§21.5.4).
            invite.refuse(503, str(error))
            return
        invite.respond(100)
        contact = contact_uri("offhook", self._transport, invite.peer, asks_for_sips(request))
        registration = self._registration
        authorise = registration.authorise if registration else lambda *_: ()
        pinned = bool(registration and registration.is_proxy(invite.source))
        call = SipCall(invite, Dialog(invite, contact, self._client, authorise, pinned), rule)
        key = request.call_id, request.from_tag, invite.tag
        if key in self._calls:
            invite.refuse(482, "that call has already been answered")
            return
        task = asyncio.create_task(self._run(call, domain))
        self._calls[key] = call, task
        task.add_done_callback(lambda _: self._calls.pop(key))

    async def _run(self, call: SipCall, domain: str) -> None:
        try:
            await call.run(self._switchboard, domain, self._transport, self._settings.rtp_ports)
        except BusyError as error:
            call.invite.refuse(503, str(error))
        except Exception:
            log.exception("a SIP call failed")
            call.invite.refuse(500, "the call failed in the server")

    def _unconnected(self, host: str, why: str) -> None:
        self._refusals.note("no SIP connection with %s: %s", host, why)


def _bindings(register: wire.Message) -> wire.Headers:
    """Some phones will not dial until they have registered. Nothing calls them, so none is kept."""
    headers = []
    for contact in map(wire.address, register.values("contact")):
        asked_s = wire.number(contact.params.get("expires", register.header("expires")))
        if contact.host and asked_s != 0:
            granted_s = min(asked_s or _MAX_BINDING_S, _MAX_BINDING_S)
            headers.append(("Contact", f"<{contact.uri}>;expires={granted_s}"))
    return headers
