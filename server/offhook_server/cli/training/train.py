"""offhook train: learn a domain from its examples and from recorded calls."""

from pathlib import Path

import click

from offhook.domain.loading import load_domain
from offhook.learning.training import METHODS
from offhook_server.cli.options.speech import speech_options
from offhook_server.cli.options.training import corpus_option, without_option
from offhook_server.lines.cache import find_domain, open_with_folder
from offhook_server.lines.policies import add_policy
from offhook_server.lines.spellings import add_spellings
from offhook_server.lines.training import train_into
from offhook_server.speech.settings import SpeechSettings

_METHODS = METHODS | {"spellings": "hearing the voices say rare values, to learn their spellings"}
_METHODS_HELP = "\b\nMethods:\n" + "\n".join(f"  {n:<24} {what}" for n, what in _METHODS.items())


@click.command(epilog=_METHODS_HELP)
@click.argument("domain")
@corpus_option
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Where to put the result, which is then a DOMAIN for any command.",
)
@without_option(_METHODS)
@speech_options
def command(
    domain: str,
    corpora: tuple[Path, ...],
    out: Path | None,
    without: tuple[str, ...],
    speech: SpeechSettings,
) -> None:
    """Train DOMAIN, and print the folder that holds the result."""
    source = load_domain(find_domain(domain))
    if out is None and not corpora and set(without) <= {"policy", "spellings"}:
        trained, out = open_with_folder(domain)
        if "spellings" not in without:
            add_spellings(trained.domain, out, speech)
        if "policy" not in without:
            add_policy(trained, out)
    else:
        train_into(out, source, corpora, frozenset(without))
        if out and "spellings" not in without:
            add_spellings(source, out, speech)
    click.echo(out)
