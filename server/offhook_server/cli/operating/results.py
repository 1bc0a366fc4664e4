"""offhook results"""

import heapq
import json
from collections.abc import Sequence
from datetime import datetime
from typing import Any

import click

from offhook.acts import Facts
from offhook_server.cli.options.common import database_option
from offhook_server.cli.terminal import printable
from offhook_server.store.copying import readable
from offhook_server.store.records import Records, Rows

_KINDS = {
    "confirmed": Records.results,
    "unknown": Records.unknown,
    "refused": Records.refused,
    "hand-over": Records.hand_overs,
    "flag": Records.flags,
    "question": Records.questions,
}


@click.command("results")
@click.option(
    "--only",
    type=click.Choice(list(_KINDS)),
    multiple=True,
    help="List just this kind. May be repeated.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
@database_option
def command(only: Sequence[str], as_json: bool, database_url: str | None) -> None:
    """List what calls have left, oldest first.

    That is bookings, orders and call-back requests; commits that a hook has refused or not yet
    answered; callers who needed a person; flagged calls, such as emergencies; and questions that
    the line could not answer.
    """
    row = None
    with readable(database_url) as url, Records(url) as records:
        lists = (_labelled(records, kind) for kind in _KINDS if kind in only or not only)
        for row in heapq.merge(*lists, key=lambda row: row["time"]):
            click.echo(json.dumps(row, default=datetime.isoformat) if as_json else _plain(row))
    if row is None:
        click.echo(f"Nothing {'of that kind ' if only else ''}is stored yet.", err=True)


def _labelled(records: Records, kind: str) -> Rows:
    return ({"kind": kind} | row for row in _KINDS[kind](records))


def _plain(row: dict[str, Any]) -> str:
    columns = (
        f"{row['time'].astimezone():%Y-%m-%d %H:%M}",
        row["kind"] != "confirmed" and row["kind"].upper(),
        row.get("action") or row["reason"],
        row.get("reference"),
        row["domain"],
        row.get("task"),
        *(f"[{_values(item)}]" for item in row.get("items", ())),
        _values(row.get("slots", {})),
        row.get("question"),
        row["caller"] and f"called from {row['caller']}",
        row.get("problem") and f"({row['problem']})",
    )
    return printable("  ".join(filter(None, columns)))


def _values(facts: Facts) -> str:
    return ", ".join(f"{name}: {value}" for name, value in facts.items())
