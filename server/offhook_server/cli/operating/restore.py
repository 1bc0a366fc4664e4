"""offhook restore"""

from pathlib import Path

import click

from offhook_server.cli.options.common import database_option
from offhook_server.store.copying import copy_database, snapshot


@click.command("restore")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@database_option
def command(file: Path, database_url: str | None) -> None:
    """Copy a backup into an empty database, SQLite or PostgreSQL."""
    # Opening a backup from an earlier release migrates it, so a copy is opened.
    with snapshot(file) as copy:
        rows = copy_database(copy, database_url)
    click.echo(f"Restored {rows} rows from {file}.")
