"""offhook backup"""

from pathlib import Path
from tempfile import TemporaryDirectory

import click

from offhook.errors import OffhookError
from offhook_server.cli.options.common import database_option
from offhook_server.store.copying import copy_database
from offhook_server.store.database import sqlite_url
from offhook_server.store.snapshot import readable


@click.command("backup")
@click.argument("file", type=click.Path(path_type=Path))
@database_option
def command(file: Path, database_url: str | None) -> None:
    """Copy the whole database into a new SQLite FILE. Servers may be running."""
    if file.exists():
        raise OffhookError(f"{file} exists; a backup never replaces a file")
    try:
        # Only a whole backup gets the name.
        with (
            TemporaryDirectory(prefix=".backup-", dir=file.parent) as scratch,
            readable(database_url) as source,
        ):
            draft = Path(scratch, "offhook.db")
            rows = copy_database(source, sqlite_url(draft))
            draft.rename(file)
    except OSError as error:
        raise OffhookError(f"{file}: {error.strerror}") from error
    click.echo(f"Copied {rows} rows to {file}.")
