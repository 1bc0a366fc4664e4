"""The entry point: finds the command, and turns a user's error into one line."""

import sys
from importlib import import_module
from typing import cast

import click

from offhook.errors import OffhookError

# Each is a module that defines `command`, in the folder named. It is imported only when it is run.
COMMANDS = {
    "serve": "operating",
    "chat": "authoring",
    "talk": "authoring",
    "init": "authoring",
    "check": "authoring",
    "test": "authoring",
    "results": "operating",
    "calls": "operating",
    "erase": "operating",
    "token": "operating",
    "feed": "operating",
    "messages": "operating",
    "backup": "operating",
    "restore": "operating",
    "train": "training",
    "learn": "training",
    "replay": "training",
    "eval": "training",
    "simulate": "training",
    "doctor": "operating",
    "prepare": "operating",
    "ready": "operating",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = import_module(f"{__package__}.{COMMANDS[cmd_name]}.{cmd_name}")
        return cast(click.Command, module.command)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="offhook")
def offhook() -> None:
    """A telephone and voice dialogue server that runs on your own CPU."""


def main() -> None:
    try:
        offhook()
    except OffhookError as error:
        sys.exit(f"offhook: {error}")
