"""offhook train: learn a domain from its examples and from recorded calls."""

from pathlib import Path

import click

from offhook.domain.loading import load_domain
from offhook.learning.training import METHODS
from offhook_server.cli.options.training import corpus_option, without_option
from offhook_server.lines.cache import find_domain, open_with_folder
from offhook_server.lines.policies import add_policy
from offhook_server.lines.training import train_into

_METHODS_HELP = "\b\nMethods:\n" + "\n".join(f"  {n:<24} {what}" for n, what in METHODS.items())


@click.command(epilog=_METHODS_HELP)
@click.argument("domain")
@corpus_option
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Where to put the result, which is then a DOMAIN for any command.",
)
@without_option
def command(
    domain: str, corpora: tuple[Path, ...], out: Path | None, without: tuple[str, ...]
) -> None:
    """Train DOMAIN, and print the folder that holds the result."""
    source = load_domain(find_domain(domain))
    if out is None and not corpora and set(without) <= {"policy"}:
        trained, out = open_with_folder(domain)
        if not without:
            add_policy(trained, out)
    else:
        train_into(out, source, corpora, frozenset(without))
    click.echo(out)
