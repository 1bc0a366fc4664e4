"""offhook talk"""

import asyncio
import logging
import sys

import click

from offhook.call.outputs import Event, Retracted
from offhook.conversation.conversation import Conversation
from offhook.turn import Heard
from offhook_server.calls import protocol
from offhook_server.cli.options.common import database_option
from offhook_server.cli.options.speech import speech_options
from offhook_server.cli.terminal import printable, show
from offhook_server.lines.adoption import serving_model
from offhook_server.logs import log_to_stderr
from offhook_server.microphone import MicrophoneTransport
from offhook_server.speech.service import Speech
from offhook_server.speech.settings import SpeechSettings
from offhook_server.store.records import Records
from offhook_server.switchboard import Switchboard


@click.command("talk")
@click.argument("domain")
@database_option
@speech_options
def command(domain: str, database_url: str | None, speech: SpeechSettings) -> None:
    """Make a call through this machine's microphone and loudspeaker. Ctrl-C hangs up."""
    log_to_stderr(logging.WARNING)
    transport = MicrophoneTransport(_show)

    async def talk(records: Records, conversation: Conversation) -> str:
        name = conversation.domain.name
        async with Speech(speech.speaking(conversation.domain.spec.language)) as engines:
            switchboard = Switchboard({name: conversation}, records, engines)
            async with switchboard.connect(name, transport) as session:
                with switchboard.attending(), transport.streaming(session):
                    session.start()
                    return await session.ended()

    with Records(database_url) as records:
        conversation = Conversation(serving_model(domain, records.adoptions).trained)
        if asyncio.run(talk(records, conversation)) == "error":
            sys.exit(1)


def _show(event: Event) -> None:
    if isinstance(event, Heard):
        click.echo(f"> {printable(event.text)}")
    elif isinstance(event, Retracted):
        click.secho("(you went on, so that turn is taken back)", err=True, dim=True)
    show(protocol.encode(event))
