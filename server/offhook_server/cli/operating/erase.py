"""offhook erase"""

from collections.abc import Iterator

import click

from offhook.errors import OffhookError
from offhook_server.cli.options.common import database_option
from offhook_server.cli.terminal import printable
from offhook_server.store.erasure import Erased, NeedsForceError
from offhook_server.store.records import Records


@click.command("erase")
@click.option("--reference", help="Erase this booking, order or call-back request.")
@click.option("--phone", help="Erase all that came from this number, or that holds it.")
@click.option("--force", is_flag=True, help="Even a booking that still stands, or is unknown.")
@click.option("--dry-run", is_flag=True, help="Only say what would be erased.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@database_option
def command(
    reference: str | None,
    phone: str | None,
    force: bool,
    dry_run: bool,
    as_json: bool,
    database_url: str | None,
) -> None:
    """Erase a booking or a person for good, with their calls, hand-overs and flags.

    Neither the caller nor a hook is told.
    """
    if (reference is None) == (phone is None):
        raise click.UsageError("Give either --reference or --phone.")
    with Records(database_url) as records:
        erase = records.erasure.by_reference if phone is None else records.erasure.by_phone
        try:
            erased = erase(reference or phone or "", force, dry_run)
        except NeedsForceError as error:
            raise OffhookError(f"{error}. To erase it all the same, pass --force") from None
    if as_json:
        click.echo(erased.model_dump_json())
    elif erased:
        click.echo("Would erase:" if dry_run else "Erased:")
        for line in _lines(erased):
            click.echo(printable(line))
    if erased.overwritten is False:
        raise OffhookError("the database's files may still hold what was erased; run this again")
    if not erased:
        raise OffhookError(f"nothing is stored under that {'number' if phone else 'reference'}")


def _lines(erased: Erased) -> Iterator[str]:
    for result in erased.results:
        state = "  STANDING" * result.standing + "  UNKNOWN" * result.unknown
        commits = _counted(result.commits, "commit")
        yield f"  result {result.reference}  {result.domain}  {result.task}  {commits}{state}"
    for kind, items in (("hand-over", erased.hand_overs), ("flag", erased.flags)):
        yield from (f"  {kind} {i.reason}  {i.domain}{'  OPEN' * i.open}" for i in items)
    yield from (f"  call {call_id}" for call_id in erased.calls)
    if erased.recordings:
        yield f"  {_counted(erased.recordings, 'recording')}"
    if erased.kept:
        yield f"Other bookings from the same calls stay: {', '.join(erased.kept)}"
    for domain in erased.learn_again:
        yield f"A model may have learned from these calls. To replace it: offhook learn {domain}"


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
