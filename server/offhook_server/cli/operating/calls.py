"""offhook calls: list, show, export and delete call records."""

import csv
import json
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, nullcontext
from datetime import UTC, datetime
from functools import wraps
from itertools import chain, islice
from typing import IO, Any, get_args

import click

from offhook.errors import OffhookError
from offhook.records.turn_record import Outcome
from offhook_server.cli.options.common import database_option
from offhook_server.cli.terminal import printable
from offhook_server.store.archive import Which
from offhook_server.store.records import Records
from offhook_server.store.snapshot import readable

_COLUMNS = ("time", "reference", "action", "domain", "task", "caller", "call_id")
# A spreadsheet would run the first as a formula, and drop digits of the second.
_NOT_LEFT_ALONE = re.compile(r"\s*[=+\-@\uff1d\uff0b\uff0d\uff20]|[\t\r\n]|(0\d+|\d{12,})$")


def _selecting(command: Callable[..., None]) -> Callable[..., None]:
    @click.argument("call_ids", nargs=-1, metavar="[CALL]...")
    @click.option("--domain", help="Only calls to this domain.")
    @click.option("--outcome", type=click.Choice([*get_args(Outcome), "live"]))
    @click.option("--since", type=click.DateTime(), help="From this local time on.")
    @click.option("--before", type=click.DateTime(), help="Up to this local time.")
    @click.option("--search", help="Some of the caller's words or number, or a reference.")
    @database_option
    @wraps(command)
    def with_selection(
        call_ids: Sequence[str],
        domain: str | None,
        outcome: str | None,
        since: datetime | None,
        before: datetime | None,
        search: str | None,
        database_url: str | None,
        **others: Any,
    ) -> None:
        since, before = (moment and moment.astimezone(UTC) for moment in (since, before))
        which = Which(domain, outcome, since, before, search, call_ids)
        # Deleting from a copy would only seem to work.
        deletes = click.get_current_context().command is delete
        opened = nullcontext(database_url) if deletes else readable(database_url)
        with opened as url, closing(Records(url)) as records:
            for call_id in call_ids:
                if not records.archive.calls(Which(call_ids=[call_id]), 1):
                    raise OffhookError(f"there is no call {call_id!r}; it may have expired")
            command(records, which, **others)

    return with_selection


@click.group("calls", invoke_without_command=True)
@click.pass_context
def command(context: click.Context) -> None:
    """List, show, export and delete call records. Alone, it lists the latest."""
    if context.invoked_subcommand is None:
        list_calls.main([], standalone_mode=False)


@command.command("list")
@click.option("--limit", type=click.IntRange(1), default=50, show_default=True)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
@_selecting
def list_calls(records: Records, which: Which, limit: int, as_json: bool) -> None:
    """Latest first."""
    call = None
    for call in islice(chain.from_iterable(records.archive.batches(which)), limit):
        plain = (
            f"{call.time.astimezone():%Y-%m-%d %H:%M}  {call.call_id}  {call.domain}  {call.via}"
            f"  {call.turns} turns  {call.outcome}  {call.reason or ''}  {call.caller or ''}"
        )
        click.echo(call.model_dump_json() if as_json else printable(plain).rstrip())
    if call is None:
        click.echo("No stored call matches.", err=True)


@command.command("show")
@click.option("--json", "as_json", is_flag=True, help="Print each turn's whole record.")
@_selecting
def show(records: Records, which: Which, as_json: bool) -> None:
    """Print calls turn by turn."""
    for call, _, turns in records.archive.corpus(which):
        if as_json:
            whole = {"turns": [turn.model_dump(mode="json") for turn in turns]}
            click.echo(json.dumps(call.model_dump(mode="json") | whole))
            continue
        click.echo(f"{call.call_id}  {call.outcome}  {call.reason or ''}")
        for record in (turn.record for turn in turns):
            click.echo(printable(f"  Line:   {record.prompt or f'({record.question})'}"))
            if record.medium:
                said = "(masked)" if record.masked else record.text or f"({record.medium})"
                click.echo(printable(f"  Caller: {said}"))


@command.command("export")
@click.option("--results", is_flag=True, help="Bookings and orders as CSV, in place of a corpus.")
@_selecting
def export(records: Records, which: Which, results: bool) -> None:
    """Print calls in the corpus format, with their corrections as labels."""
    if results:
        with click.open_file("-", "w", encoding="utf-8") as file:
            _write_results(list(_results(records, which)), file)
        return
    for _, call, _ in records.archive.corpus(which):
        click.echo(call.model_dump_json(exclude_defaults=True).encode())


@command.command("delete")
@click.option("--all", "everything", is_flag=True, help="Every call, where nothing else chooses.")
@_selecting
def delete(records: Records, which: Which, everything: bool) -> None:
    """Delete calls that have ended, with their audio.

    Their bookings stay, and so does whatever in the inbox is not ticked off.
    """
    if not (everything or list(which.conditions())):
        raise OffhookError("say which calls to delete, or pass --all")
    click.echo(f"Deleted {records.archive.delete(which)} calls.")


def _results(records: Records, which: Which) -> Iterator[dict[str, Any]]:
    """A result outlasts its call's record, so it is chosen by its own columns."""
    if which.outcome or which.search:
        sys.exit("offhook: results are chosen by call, --domain, --since and --before")
    for row in records.results():
        in_time = (which.since or row["time"]) <= row["time"] and not (
            which.until and row["time"] >= which.until
        )
        named = not which.call_ids or row["call_id"] in which.call_ids
        if in_time and named and which.domain in (None, row["domain"]):
            yield row


def _write_results(rows: Sequence[dict[str, Any]], file: IO[str]) -> None:
    slots = list(dict.fromkeys(slot for row in rows for slot in row["slots"]))
    # Excel takes a file for UTF-8 only if it begins with this mark.
    file.write("\ufeff")
    writer = csv.writer(file, quoting=csv.QUOTE_ALL, lineterminator="\n")
    own = (f"slot {slot}" if slot in (*_COLUMNS, "items") else slot for slot in slots)
    writer.writerow(map(_as_text, (*_COLUMNS, *own, "items")))
    for row in rows:
        items = "; ".join(", ".join(f"{n}: {v}" for n, v in item.items()) for item in row["items"])
        cells = (
            f"{row['time'].astimezone():%Y-%m-%d %H:%M:%S}",
            *(row[name] or "" for name in _COLUMNS[1:]),
            *(row["slots"].get(slot, "") for slot in slots),
            items,
        )
        writer.writerow(map(_as_text, cells))


def _as_text(cell: str) -> str:
    return f"'{cell}" if _NOT_LEFT_ALONE.match(cell) else cell
