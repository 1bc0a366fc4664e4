"""offhook calls: list, show, export and delete call records."""

import json
import sys
from collections.abc import Sequence
from contextlib import nullcontext
from datetime import UTC, datetime
from functools import wraps
from itertools import chain, islice
from typing import Any, get_args

import click

from offhook.errors import OffhookError
from offhook.records.turn_record import Outcome
from offhook_server.cli.options.common import Command, database_option
from offhook_server.cli.terminal import printable
from offhook_server.lines.cache import domain_of_line
from offhook_server.store.archive import Which
from offhook_server.store.bookings.index import Searched, slots_of_a_person
from offhook_server.store.bookings.spreadsheet import write_csv
from offhook_server.store.copying import readable
from offhook_server.store.records import Records


def _selecting(command: Command) -> Command:
    @click.argument("call_ids", nargs=-1, metavar="[CALL]...")
    @click.option("--domain", help="Only calls to this domain.")
    @click.option("--outcome", type=click.Choice([*get_args(Outcome), "live"]))
    @click.option("--since", type=click.DateTime(), help="From this local time on.")
    @click.option("--before", type=click.DateTime(), help="Up to this local time.")
    @click.option("--search", help="Some of the caller's words, name or number, or a reference.")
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
        # Deleting from a copy would only seem to work.
        deletes = click.get_current_context().command is delete
        opened = nullcontext(database_url) if deletes else readable(database_url)
        with opened as url, Records(url) as records:
            for call_id in call_ids:
                if not records.archive.calls(Which(call_ids=[call_id]), 1):
                    raise OffhookError(f"there is no call {call_id!r}; it may have expired")
            searched = _searched([domain] if domain else records.book.lines()) if search else {}
            which = Which(domain, outcome, since, before, search, call_ids, searched)
            command(records, which, **others)

    return with_selection


def _searched(lines: Sequence[str]) -> Searched:
    """Only a line's domain says which slots hold a name, and which of those are sensitive."""
    searched = {}
    for line in lines:
        try:
            searched[line] = slots_of_a_person(domain_of_line(line), with_sensitive=False)
        except OffhookError as error:
            click.echo(
                printable(f"The names that {line} stored are not searched: {error}"), err=True
            )
    return searched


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
        if which.outcome or which.search:
            sys.exit("offhook: results are chosen by call, --domain, --since and --before")
        with click.open_file("-", "w", encoding="utf-8") as file:
            write_csv(records, which, file)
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
