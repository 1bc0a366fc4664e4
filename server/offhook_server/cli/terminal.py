"""Shows a call in a terminal."""

import json
from typing import TYPE_CHECKING

import click

# It brings the whole engine, which the commands that only print records do not need.
if TYPE_CHECKING:
    from offhook_server.calls.protocol import Message

# The other events are about audio and its timing.
_SHOWN = ("ready", "reply", "heard", "result", "error", "end")


def show_json(message: "Message") -> None:
    if message["type"] in _SHOWN:
        click.echo(json.dumps(message))


def show(message: "Message") -> None:
    """The line's words on standard output, and remarks on standard error."""
    match message["type"]:
        case "reply":
            click.echo(printable(message["text"]))
        case "result":
            verb = "stored as" if message["action"] == "new" else message["action"]
            click.secho(f"({verb} {message['reference']})", err=True, dim=True)
        case "error":
            click.secho(f"offhook: {message['message']}", err=True, fg="red")


def printable(text: str) -> str:
    """Callers' words must not act as commands to a terminal."""
    return "".join(character if character.isprintable() else " " for character in text)
