"""What `train` and `learn` share."""

from collections.abc import Callable, Iterable
from pathlib import Path

import click

from offhook_server.cli.options.common import Command

corpus_option = click.option(
    "--corpus",
    "corpora",
    multiple=True,
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Recorded calls to train on, with or without labels. May be repeated.",
)


def without_option(methods: Iterable[str]) -> Callable[[Command], Command]:
    return click.option(
        "--without",
        multiple=True,
        type=click.Choice(list(methods)),
        metavar="METHOD",
        help="Switch off a method that `offhook train --help` lists. May be repeated.",
    )
