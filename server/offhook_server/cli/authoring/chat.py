"""offhook chat"""

import asyncio
import logging
import sys
from collections.abc import Callable
from contextlib import AsyncExitStack, closing
from typing import IO

import click

from offhook.call.inputs import HangUp
from offhook.call.outputs import Ended, Event, Now, Trouble
from offhook.conversation.conversation import Conversation
from offhook.errors import OffhookError
from offhook.sound.samples import Samples
from offhook_server.calls import protocol
from offhook_server.cli.options.common import database_option
from offhook_server.cli.terminal import show, show_json
from offhook_server.lines.adoption import serving_model
from offhook_server.logs import log_to_stderr
from offhook_server.session import Session
from offhook_server.store.records import Records
from offhook_server.switchboard import Switchboard


class _TypedLine:
    rate = None

    def __init__(self, show: Callable[[protocol.Message], None]) -> None:
        self.show = show
        self.ended: Ended | None = None
        self.callers_turn = asyncio.Event()

    def play(self, samples: Samples) -> None:
        """A call without a rate has no audio."""

    def flush(self) -> None:
        """A call without a rate has no audio."""

    def report(self, event: Event) -> None:
        if isinstance(event, Ended):
            self.ended = event
        if self.ended or event == Now("listening"):
            self.callers_turn.set()
        self.show(protocol.encode(event))

    async def transfer(self, address: str) -> bool:
        return False


@click.command("chat")
@click.argument("domain")
@click.option("--json", "as_json", is_flag=True, help="Print the call's events, one a line.")
@database_option
def command(domain: str, as_json: bool, database_url: str | None) -> None:
    """Make a typed call: a line of text is a turn. What you confirm is stored."""
    log_to_stderr(logging.WARNING)
    line = _TypedLine(show_json if as_json else show)
    keyboard = click.open_file("-", errors="replace")
    with closing(Records(database_url)) as records, asyncio.Runner() as runner:
        conversation = Conversation(serving_model(domain, records.adoptions).trained)
        name = conversation.domain.name
        call = AsyncExitStack()
        switchboard = Switchboard({name: conversation}, records)
        try:
            call.enter_context(switchboard.retrying())
            session = runner.run(call.enter_async_context(switchboard.connect(name, line)))
            line.show(protocol.ready(session, None, None))
            session.start()
            # A typed call never times out, so the event loop can rest while the keyboard is read.
            while runner.run(line.callers_turn.wait()) and not line.ended:
                _read_turn(keyboard, line, session)
        finally:
            runner.run(call.aclose())
    if line.ended == Ended("error"):
        sys.exit(1)


def _read_turn(keyboard: IO[str], line: _TypedLine, session: Session) -> None:
    if keyboard.isatty():
        click.echo("> ", nl=False, err=True)
    if not (text := keyboard.readline()):
        session.take(HangUp())
    elif text.strip():
        try:
            session.take(protocol.typed(text))
            line.callers_turn.clear()
        except OffhookError as error:
            line.report(Trouble(str(error)))
