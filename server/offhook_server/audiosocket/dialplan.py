"""What the protocol cannot carry: who called, which line, and what follows. The dialplan asks."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from uuid import UUID, uuid4

from offhook_server.audiosocket.call import AudioSocketCall
from offhook_server.audiosocket.forms import Form
from offhook_server.audiosocket.link import BadInputError
from offhook_server.calls.admission import only_domain, plain_number, routed_domain
from offhook_server.switchboard import BusyError, Switchboard, UnknownDomainError

# How long a call is known before it has connected, and after it has ended.
KEPT_S = 30
MAX_KNOWN = 1024


class Dialplan:
    def __init__(self, numbers: Mapping[str, str], switchboard: Switchboard) -> None:
        self._numbers, self._switchboard = numbers, switchboard
        self._loop = asyncio.get_running_loop()
        self._known: dict[UUID, AudioSocketCall] = {}
        self._timers: dict[UUID, asyncio.TimerHandle] = {}

    @property
    def owes_an_answer(self) -> bool:
        """Some call has ended well, and its dialplan has yet to ask what follows."""
        return any(call.next_step for call in self._known.values())

    def answer(self, form: Form) -> str:
        if form.path == "/call":
            return str(self._announce(form.fields))
        if form.path not in ("/next", "/answered"):
            raise BadInputError(f"it asked for {form.path[:40]!r}, not /call, /next or /answered")
        uuid = self._named(form.fields.get("call", ""))
        call = self._known[uuid]
        if form.path == "/answered":
            call.settle(taken=True)
            return ""
        if call.next_step == "hangup":
            self._forget(uuid)
        return call.next_step

    def call_for(self, uuid: UUID) -> AudioSocketCall:
        """A UUID of the dialplan's own making gets a call without a number or a transfer."""
        if not (call := self._known.get(uuid)):
            return AudioSocketCall(self._domain(str(uuid)))
        if call.has_begun and not call.is_away:
            raise BadInputError("its UUID is that of another call")
        if timer := self._timers.pop(uuid, None):
            timer.cancel()
        return call

    def expire(self, uuid: UUID) -> None:
        """Forget that call in a while."""
        if uuid in self._known and uuid not in self._timers:
            self._timers[uuid] = self._loop.call_later(KEPT_S, self._forget, uuid)

    def _announce(self, fields: Mapping[str, str]) -> UUID:
        domain = self._domain(fields.get("to", ""))
        withheld = fields.get("presentation", "").startswith("prohib")
        caller = None if withheld else plain_number(fields.get("from", ""))
        self._switchboard.check_ready(domain)
        self._switchboard.admit(caller)
        if len(self._known) >= MAX_KNOWN:
            raise BusyError(f"{MAX_KNOWN} calls are announced already")
        uuid = uuid4()
        self._known[uuid] = AudioSocketCall(domain, caller, fields.get("transfers") == "yes")
        self.expire(uuid)
        return uuid

    def _domain(self, dialled: str) -> str:
        served = self._switchboard.names
        if domain := routed_domain([dialled], self._numbers, served) or only_domain(served):
            return domain
        raise UnknownDomainError(
            f"several domains are served, and {dialled[:40]!r} is neither the name of one "
            "nor given in --audiosocket-number"
        )

    def _named(self, text: str) -> UUID:
        with suppress(ValueError):
            if (uuid := UUID(text)) in self._known:
                return uuid
        raise BadInputError("it asked about a call that is not known")

    def _forget(self, uuid: UUID) -> None:
        self._known.pop(uuid, None)
        if timer := self._timers.pop(uuid, None):
            timer.cancel()
