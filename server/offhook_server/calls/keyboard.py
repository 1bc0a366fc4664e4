"""A typed call: each line of text is a turn."""

import asyncio
import sys
from collections.abc import Callable
from contextlib import AsyncExitStack
from typing import IO

from offhook.call.inputs import HangUp
from offhook.call.outputs import Ended, Event, Now, Trouble
from offhook.domain.model import Domain
from offhook.errors import OffhookError
from offhook.sound.samples import Samples
from offhook_server.calls import protocol
from offhook_server.session import Session
from offhook_server.switchboard import Switchboard


class KeyboardTransport:
    rate = None

    def __init__(self, keyboard: IO[str], show: Callable[[protocol.Message], None]) -> None:
        self._keyboard, self._show = keyboard, show
        self._domain: Domain | None = None
        self.ended: Ended | None = None
        self._callers_turn = asyncio.Event()

    def play(self, samples: Samples) -> None:
        """A call without a rate has no audio."""

    def flush(self) -> None:
        """A call without a rate has no audio."""

    def report(self, event: Event) -> None:
        if isinstance(event, Ended):
            self.ended = event
        if self.ended or event == Now("listening"):
            self._callers_turn.set()
        self._show(protocol.encode(event, self._domain))

    async def transfer(self, address: str) -> bool:
        return False

    def call(self, switchboard: Switchboard, domain: str) -> None:
        """Blocks until the call is over."""
        call = AsyncExitStack()
        with asyncio.Runner() as runner:
            try:
                call.enter_context(switchboard.attending())
                session = runner.run(call.enter_async_context(switchboard.connect(domain, self)))
                self._domain = session.domain
                self._show(protocol.ready(session, None, None))
                session.start()
                # A typed call never times out, so the event loop can rest while a turn is typed.
                while runner.run(self._callers_turn.wait()) and not self.ended:
                    self._read_turn(session)
            finally:
                runner.run(call.aclose())

    def _read_turn(self, session: Session) -> None:
        if self._keyboard.isatty():
            print("> ", end="", file=sys.stderr, flush=True)
        if not (text := self._keyboard.readline()):
            session.take(HangUp())
        elif text.strip():
            try:
                session.take(protocol.typed(text))
                self._callers_turn.clear()
            except OffhookError as error:
                self.report(Trouble(str(error)))
