"""The options that many commands have, and the way to make one that the environment can set."""

from collections.abc import Callable
from typing import Any

import click

Command = Callable[..., None]


def setting(name: str, **attributes: Any) -> Callable[[Command], Command]:
    """An option that also has a variable: OFFHOOK_MAX_CALLS for --max-calls."""
    variable = name.partition("/")[0].removeprefix("--").replace("-", "_").upper()
    return click.option(name, envvar=f"OFFHOOK_{variable}", **attributes)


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
