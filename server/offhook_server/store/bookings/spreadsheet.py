"""Bookings and orders as CSV, in which callers' words stay text."""

import csv
import re
from collections.abc import Iterator
from typing import IO, Any

from offhook_server.store.archive import Which
from offhook_server.store.records import Records

_COLUMNS = ("time", "reference", "action", "domain", "task", "caller", "call_id")
# A spreadsheet would run the first as a formula, and drop digits of the second.
_NOT_LEFT_ALONE = re.compile(r"\s*[=+\-@\uff1d\uff0b\uff0d\uff20]|[\t\r\n]|(0\d+|\d{12,})$")


def _chosen(records: Records, which: Which) -> Iterator[dict[str, Any]]:
    """A result outlasts its call's record, so it is chosen by its own columns."""
    for row in records.results():
        in_time = (which.since or row["time"]) <= row["time"] and not (
            which.until and row["time"] >= which.until
        )
        named = not which.call_ids or row["call_id"] in which.call_ids
        if in_time and named and which.domain in (None, row["domain"]):
            yield row


def write_csv(records: Records, which: Which, file: IO[str]) -> None:
    rows = list(_chosen(records, which))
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
