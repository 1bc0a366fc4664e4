"""offhook train: learn a domain from its examples and from recorded calls."""

from pathlib import Path

import click

from offhook.domain.loading import load_domain
from offhook.domain.model import Domain
from offhook.errors import OffhookError
from offhook.learning.training import METHODS
from offhook.learning.understanding.lessons import text_of
from offhook.records.corpus import read_corpus
from offhook.trained import is_trained
from offhook_server.cli.options.training import corpus_option, without_option
from offhook_server.lines.cache import (
    find_domain,
    locate_domain,
    train_with_progress,
    write_trained,
)
from offhook_server.lines.experience import experience, with_certainty
from offhook_server.lines.policies import teach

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
        trained, folder = locate_domain(domain)
        if not without:
            teach(trained, folder)
        click.echo(folder)
        return
    calls = [call for path in corpora for call in read_corpus(path)]
    if out is None:
        raise OffhookError("give --out DIR: the cache holds only what a domain's own files make")
    _check_replaceable(out, source)
    turns = [turn for call in calls for turn in call.turns]
    if corpora and not turns:
        raise OffhookError(f"{corpora[0]}: no turns to train on")
    if mute := sum(turn.heard.audio is not None and text_of(turn) is None for turn in turns):
        click.echo(f"Skipping {mute} of {len(turns)} turns: audio without label.text", err=True)
    trained = with_certainty(train_with_progress(source, calls, frozenset(without)), calls)
    try:
        write_trained(trained, out.resolve())
    except OSError as error:
        raise OffhookError(f"{out}: {error.strerror}") from error
    if "policy" not in without:
        teach(trained, out, *experience(trained, calls))
    click.echo(out)


def _check_replaceable(out: Path, domain: Domain) -> None:
    if out.exists() and not is_trained(out) and (not out.is_dir() or any(out.iterdir())):
        raise OffhookError(f"{out} exists and is not a trained domain; choose another --out")
    own = {path.relative_to(domain.sources[0].parent).parts[0] for path in domain.sources}
    for path in out.glob("*"):
        if path.suffix not in (".json", ".npz", ".yaml", ".lock") and path.name not in own:
            raise OffhookError(f"{path} would be lost; move it, or choose another --out")
