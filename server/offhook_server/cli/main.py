"""The entry point: finds the command, and turns a user's error into one line."""

import sys
from importlib import import_module

import click

from offhook.errors import OffhookError

# Each is a module beside this one that defines `command`. It is imported only when it is run.
COMMANDS = (
    "serve",
    "chat",
    "talk",
    "init",
    "check",
    "test",
    "results",
    "calls",
    "erase",
    "token",
    "backup",
    "restore",
    "train",
    "learn",
    "replay",
    "eval",
    "simulate",
    "doctor",
    "prepare",
    "ready",
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"{__package__}.{cmd_name}").command
        return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="offhook")
def offhook() -> None:
    """A telephone and voice dialogue server that runs on your own CPU."""


def main() -> None:
    try:
        offhook()
    except OffhookError as error:
        sys.exit(f"offhook: {error}")
