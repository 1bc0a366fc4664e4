"""offhook learn"""

import sys
from collections.abc import Sequence
from pathlib import Path

import click

from offhook.learning.training import METHODS
from offhook_server.cli.options.common import database_option, policy_option
from offhook_server.cli.options.training import corpus_option, without_option
from offhook_server.lines.relearning import NotAdoptedError, Relearner
from offhook_server.store.records import Records
from offhook_server.store.teaching.runs import Progress


@click.command("learn")
@click.argument("domain")
@click.option("--restore", is_flag=True, help="Go back to the model that served before this one.")
@click.option(
    "--afresh", is_flag=True, help="Forget corrections of calls that are no longer stored."
)
@corpus_option
@without_option(METHODS)
@policy_option
# A server passes this once a domain is edited: only what was learned before is learned again.
@click.option("--carry-over", is_flag=True, hidden=True)
# And this for a run that the console asked for, which is told how it goes.
@click.option("--run", type=int, hidden=True)
@database_option
def command(
    domain: str,
    restore: bool,
    afresh: bool,
    corpora: Sequence[Path],
    without: Sequence[str],
    policy: str,
    carry_over: bool,
    run: int | None,
    database_url: str | None,
) -> None:
    """Retrain DOMAIN from its stored calls and their corrections.

    Servers give the new model to new calls, if it is no worse and the domain's scripts pass.
    """
    with Records(database_url) as records:

        def follow(progress: Progress) -> None:
            if run is not None:
                records.learning_runs.advance(run, progress)

        relearner = Relearner(domain, click.echo, follow)
        try:
            if restore:
                relearner.restore(records.adoptions)
            else:
                learns = policy == "learned"
                relearner.learn(records, corpora, frozenset(without), learns, afresh, carry_over)
        except NotAdoptedError as error:
            if run is not None:
                records.learning_runs.end(run, "kept", str(error))
            sys.exit(f"Kept the serving model: {error}.")
