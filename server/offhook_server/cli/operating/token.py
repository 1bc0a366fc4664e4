"""offhook token"""

import click

from offhook_server.cli.options.common import database_option
from offhook_server.store.records import Records


@click.command("token")
@database_option
def command(database_url: str | None) -> None:
    """Print a new token for the console and the API. The old one stops working."""
    with Records(database_url) as records:
        click.echo(records.tokens.make(replace=True))
