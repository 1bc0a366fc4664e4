"""offhook chat"""

import logging
import sys

import click

from offhook.call.outputs import Ended
from offhook.conversation.conversation import Conversation
from offhook_server.calls.keyboard import KeyboardTransport
from offhook_server.cli.options.common import database_option
from offhook_server.cli.terminal import show, show_json
from offhook_server.lines.adoption import serving_model
from offhook_server.logs import log_to_stderr
from offhook_server.store.records import Records
from offhook_server.switchboard import Switchboard


@click.command("chat")
@click.argument("domain")
@click.option("--json", "as_json", is_flag=True, help="Print the call's events, one a line.")
@database_option
def command(domain: str, as_json: bool, database_url: str | None) -> None:
    """Make a typed call: a line of text is a turn. What you confirm is stored."""
    log_to_stderr(logging.WARNING)
    keyboard = click.open_file("-", errors="replace")
    with Records(database_url) as records:
        conversation = Conversation(serving_model(domain, records.adoptions).trained)
        switchboard = Switchboard({conversation.domain.name: conversation}, records)
        transport = KeyboardTransport(keyboard, show_json if as_json else show)
        transport.call(switchboard, conversation.domain.name)
    if transport.ended == Ended("error"):
        sys.exit(1)
