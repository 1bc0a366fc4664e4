"""The options that many commands have, and the way to make one that the environment can set."""

import os
from collections.abc import Callable
from typing import Any

import click

from offhook.errors import OffhookError

Command = Callable[..., None]

_SHORTEST_SECRET = 16


class _Setting(click.Option):
    def resolve_envvar_value(self, ctx: click.Context) -> str | None:
        """Pasting, or a file saved on Windows, leaves white space that nobody can see."""
        return (super().resolve_envvar_value(ctx) or "").strip() or None


def setting(name: str, **attributes: Any) -> Callable[[Command], Command]:
    """An option that also has a variable: OFFHOOK_MAX_CALLS for --max-calls."""
    variable = name.partition("/")[0].removeprefix("--").replace("-", "_").upper()
    return click.option(name, cls=_Setting, envvar=f"OFFHOOK_{variable}", **attributes)


def secret(variable: str) -> str | None:
    """Never an option, since other users can read a command line."""
    text = os.environ.get(variable, "").strip()
    if text and not (len(text) >= _SHORTEST_SECRET and text.isascii()):
        raise OffhookError(f"{variable} must have at least {_SHORTEST_SECRET} ASCII characters")
    return text or None


database_option = setting(
    "--database-url",
    metavar="URL",
    help="Where calls and results are kept, as a URL.  [default: SQLite in the data folder]",
)
policy_option = setting(
    "--policy",
    type=click.Choice(["learned", "rules"]),
    default="learned",
    show_default=True,
    help="learned: train a policy, and use it unless the rules do better. rules: do neither.",
)
