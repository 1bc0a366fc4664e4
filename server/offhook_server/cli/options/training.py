"""What `train` and `learn` share."""

from pathlib import Path

import click

from offhook.learning.training import METHODS

corpus_option = click.option(
    "--corpus",
    "corpora",
    multiple=True,
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Recorded calls to train on, with or without labels. May be repeated.",
)
without_option = click.option(
    "--without",
    multiple=True,
    type=click.Choice(list(METHODS)),
    metavar="METHOD",
    help="Switch off a method that `offhook train --help` lists. May be repeated.",
)
