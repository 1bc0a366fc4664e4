"""offhook init: start a domain."""

from pathlib import Path

import click

from offhook.domain import loading
from offhook_server.lines.starter import write_starter


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option(
    "--table",
    type=click.Path(path_type=Path),
    metavar="CSV",
    help="Draft the domain from this menu or timetable.",
)
def command(folder: Path, table: Path | None) -> None:
    """Write a small working domain into DIR."""
    for note in write_starter(folder, table):
        click.echo(note, err=True)
    click.echo(f"Wrote {folder / loading.FILE}. Try it with: offhook chat {folder}", err=True)
