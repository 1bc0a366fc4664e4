"""offhook init: start a domain."""

from pathlib import Path

import click
import tzlocal

from offhook.authoring.drafting.line import Given
from offhook.domain import loading
from offhook_server.lines.starter import write_draft, write_starter

_PATH = click.Path(path_type=Path)


@click.command()
@click.argument("folder", metavar="DIR", type=_PATH)
@click.argument("files", metavar="[FILE]...", type=_PATH, nargs=-1)
@click.option("--table", type=_PATH, multiple=True, metavar="FILE", help="The same as a FILE.")
@click.option("--title", help="The name of the business. By default that of DIR.")
@click.option("--language", metavar="TAG", help="By default en, or en-GB for prices in pounds.")
@click.option("--timezone", metavar="ZONE", help="Such as America/Chicago.")
def command(
    folder: Path,
    files: tuple[Path, ...],
    table: tuple[Path, ...],
    title: str | None,
    language: str | None,
    timezone: str | None,
) -> None:
    """Write a working domain into DIR, drafted from your own files if you give any.

    A FILE is a menu, a timetable, a price list or a staff sheet, as .xlsx or CSV, or a page of
    questions and answers.
    """
    if folder.is_file():
        raise click.UsageError(f"name a folder for the line first: offhook init DIR {folder}")
    if files or table:
        title = title or folder.resolve().name.replace("_", " ").replace("-", " ").title()
        given = Given(title, language, timezone, lambda: tzlocal.get_localzone_name() or "UTC")
        for note in write_draft(folder, (*files, *table), given):
            click.echo(note, err=True)
    elif title or language or timezone:
        raise click.UsageError("--title, --language and --timezone need a FILE to draft from")
    else:
        write_starter(folder)
    click.echo(f"Wrote {folder / loading.FILE}. Try it with: offhook chat {folder}", err=True)
