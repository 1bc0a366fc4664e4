"""offhook backup"""

from pathlib import Path

import click

from offhook_server.cli.options.common import database_option
from offhook_server.store.copying import back_up


@click.command("backup")
@click.argument("file", type=click.Path(path_type=Path))
@database_option
def command(file: Path, database_url: str | None) -> None:
    """Copy the whole database into a new SQLite FILE. Servers may be running."""
    click.echo(f"Copied {back_up(database_url, file)} rows to {file}.")
