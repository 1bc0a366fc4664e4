"""One telephone call, from its INVITE to its BYE: the `Line` that a session talks through."""

import asyncio
import logging
import random
from collections.abc import Coroutine
from contextlib import AsyncExitStack
from typing import Any

from offhook.call import inputs
from offhook.call.outputs import Event
from offhook.sound.samples import RATE, Samples
from offhook_server.calls.media.keypad import INFO_TYPES
from offhook_server.session import Session
from offhook_server.sip import bodies, session_timer
from offhook_server.sip.dialog import CAPABILITIES, Dialog, is_gone
from offhook_server.sip.media import sdp
from offhook_server.sip.media.rtp_port import RtpPort
from offhook_server.sip.routing import caller_number
from offhook_server.sip.session_timer import SessionTimer
from offhook_server.sip.transactions import Incoming
from offhook_server.sip.transfer import BlindTransfer
from offhook_server.sip.transport import TransportLayer
from offhook_server.sip.wire import MalformedError, Message
from offhook_server.switchboard import Switchboard

log = logging.getLogger(__name__)

# Phones may send nothing in silence or on hold, so after this long the line asks if they are there.
PROBE_AFTER_S = 15
_SDP = ("Content-Type", sdp.CONTENT_TYPE)


class SipCall:
    # A re-INVITE can change the codec, so the session always works at the widest one's rate.
    rate = RATE

    _session: Session
    _negotiation: sdp.Negotiation

    def __init__(self, invite: Incoming, dialog: Dialog, audio_rule: sdp.Rule) -> None:
        self.invite, self._first_rule = invite, audio_rule
        self._dialog = dialog
        behind_proxies = [via.params.get("received", "") for via in invite.request.vias[1:]]
        self._media = RtpPort(invite.source.host, behind_proxies, self._take)
        self._tasks: set[asyncio.Task[None]] = set()
        self._timing: asyncio.Task[None] | None = None
        self._transfer: BlindTransfer | None = None
        # The caller's latest INVITE, and whether its ACK has to bring an answer to our offer.
        self._latest, self._answer_due = invite, False
        self._started = self._reinviting = self._over = self._caller_left = False

    def audio_rule(self) -> sdp.Rule:
        """For the next offer. On a connection that can come hard behind the last answer."""
        self._take_answer()
        return self._negotiation.rule

    async def run(
        self, switchboard: Switchboard, domain: str, transport: TransportLayer, rtp_ports: range
    ) -> None:
        """Raises the switchboard's refusals, with the INVITE still to be answered."""
        invite, media = self.invite, self._media
        try:
            async with AsyncExitStack() as stack:
                await stack.enter_async_context(media.open(transport.host, rtp_ports))
                self._session = await stack.enter_async_context(
                    switchboard.connect(domain, self, caller_number(invite.request), None, "sip")
                )
                if invite.answered:
                    self._take(inputs.HangUp("cancelled"))
                    return
                here = transport.host_for(invite.peer), media.port, media.rtcp_port
                self._negotiation = sdp.Negotiation(*here, self._first_rule)
                self._negotiate(invite)
                self._spawn(transport.keep_alive(lambda: self._dialog.peer))
                await self._session.ended()
                if not self._caller_left:
                    await media.pacer.drain()
        finally:
            self._over = True
            for task in self._tasks:
                task.cancel()
        # RFC 3261 §15: a BYE must not overtake the 200.
        await asyncio.shield(invite.ack)
        if not self._caller_left:
            await self._dialog.request("BYE")

    def play(self, samples: Samples) -> None:
        self._media.pacer.play(samples)

    def flush(self) -> None:
        self._media.pacer.flush()

    def report(self, event: Event) -> None:
        """A telephone has nowhere to show events."""

    async def transfer(self, address: str) -> bool:
        self._transfer = BlindTransfer(self._dialog, self.invite.request)
        return await self._transfer.attempt(address)

    def receive(self, incoming: Incoming) -> None:
        """A request within the call."""
        request = incoming.request
        if not self._dialog.in_order(request):
            incoming.refuse(500, "out of order")
        elif request.method == "BYE":
            self._bye(incoming)
        elif self._over and request.method == "NOTIFY":
            incoming.respond(200)
        elif self._over:
            incoming.refuse(481, "the call has ended")
        elif request.method in ("INVITE", "UPDATE"):
            self._renegotiate(incoming)
        elif request.method == "INFO":
            self._info(incoming)
        elif request.method == "NOTIFY":
            self._notify(incoming)
        else:
            incoming.respond(200, CAPABILITIES)

    def _bye(self, incoming: Incoming) -> None:
        incoming.respond(200)
        self._caller_left = True
        for invite in (self.invite, self._latest):
            invite.settle(None)
        # Many a PBX hangs up on the one who transferred, and sends no last report.
        moved = self._transfer and (self._transfer.under_way or self._transfer.taken)
        self._take(inputs.HangUp("transferred" if moved else "hangup"))

    def _info(self, incoming: Incoming) -> None:
        request = incoming.request
        if request.body and request.content_type not in INFO_TYPES:
            why = f"INFO is taken for keys only, not as {request.content_type}"
            incoming.refuse(415, why, [("Accept", ", ".join(INFO_TYPES))])
            return
        incoming.respond(200)
        if self._started:
            self._media.inbound.key_message(request.body)

    def _notify(self, incoming: Incoming) -> None:
        request = incoming.request
        event = (request.header("event") or request.header("o")).lower()
        if not (self._transfer and event.startswith("refer")):
            incoming.refuse(481, "it reports on no transfer that was asked for")
            return
        incoming.respond(200)
        self._transfer.notify(request)
        if self._transfer.taken:
            self._take(inputs.HangUp("transferred"))

    def _renegotiate(self, incoming: Incoming) -> None:
        request = incoming.request
        offering = self._reinviting or self._answer_due
        if offering and (request.method == "INVITE" or request.body):
            # §14.2: both sides have made an offer at once.
            incoming.refuse(491, "an offer of ours is still to be answered")
            return
        if request.method == "INVITE":
            # The caller has had the last answer, or it would not ask again.
            self._latest.settle(request)
        self._dialog.retarget(incoming)
        self._negotiate(incoming)

    def _negotiate(self, incoming: Incoming) -> None:
        """Accept an INVITE or UPDATE, whose offer is known to be acceptable."""
        request, negotiation = incoming.request, self._negotiation
        headers = [self._dialog.contact, *CAPABILITIES]
        if incoming is self.invite:
            headers += [("Record-Route", route) for route in self._dialog.routes]
        if timer := session_timer.agreed(request):
            headers += timer.answer(request)
        self._keep_time(timer)
        if request.body:
            self._media.agree(negotiation.answer(request.body))
        elif request.method == "INVITE":
            negotiation.offer()
        else:
            incoming.respond(200, headers)
            return
        incoming.respond(200, [*headers, _SDP], negotiation.description)
        if request.method == "INVITE":
            self._latest, self._answer_due = incoming, not request.body
            self._spawn(self._confirm(incoming))

    async def _confirm(self, invite: Incoming) -> None:
        """No audio is sent before the first ACK, which shows that the caller's address is real."""
        ack = await asyncio.shield(invite.ack)
        if ack is None:
            self._take(inputs.HangUp("vanished"))
            return
        self._take_answer()
        if not (self._started or self._over):
            self._started = True
            self._media.start()
            self._session.start()
            self._spawn(self._watch())

    def _take_answer(self) -> None:
        if self._answer_due and self._latest.ack.done() and (ack := self._latest.ack.result()):
            self._answer_due = False
            self._accept(ack)

    def _accept(self, answer: Message) -> None:
        try:
            self._media.agree(self._negotiation.accept(bodies.with_sdp_alone(answer).body))
        except (sdp.UnacceptableError, bodies.UnsupportedError, MalformedError) as error:
            log.info(
                "SIP call from %s ended by its answer: %.200a", self.invite.source.host, str(error)
            )
            clear = isinstance(error, sdp.EncryptionError)
            self._take(inputs.HangUp("not_encrypted" if clear else "no_codec"))
            self._over = True

    async def _watch(self) -> None:
        while True:
            heard_s = self._media.heard_s
            await asyncio.sleep(PROBE_AFTER_S)
            if self._media.heard_s == heard_s:
                gone = is_gone(await self._dialog.request("OPTIONS"))
                if gone and self._media.heard_s == heard_s:
                    self._take(inputs.HangUp("vanished"))
                    return

    def _keep_time(self, timer: SessionTimer | None) -> None:
        # A refresh of ours that is under way must still be acknowledged.
        if self._timing and not self._reinviting:
            self._timing.cancel()
        if not self._reinviting:
            self._timing = self._spawn(self._time(timer)) if timer else None

    async def _time(self, timer: SessionTimer) -> None:
        while True:
            await asyncio.sleep(timer.due_s)
            response = await self._refresh(timer) if timer.ours else None
            if response is None or is_gone(response):
                self._take(inputs.HangUp("expired"))
                return
            timer = session_timer.agreed(response) or timer

    async def _refresh(self, timer: SessionTimer) -> Message | None:
        dialog = self._dialog
        headers = [dialog.contact, *CAPABILITIES, *timer.refresh()]
        if self.invite.request.lists("allow", "update"):
            return await dialog.request("UPDATE", headers)
        while True:
            self._reinviting = True
            response = await dialog.request(
                "INVITE", [*headers, _SDP], self._negotiation.description
            )
            self._reinviting = False
            if not response or response.status != 491:
                break
            # RFC 3261 §14.1: the side that was called tries again first.
            await asyncio.sleep(random.uniform(0, 2))
        if response and response.status < 300 and response.body:
            self._accept(response)
        return response

    def _take(self, given: inputs.CallInput) -> None:
        self._session.take(given)

    def _spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task
