"""Makes references: eight digits that cannot be guessed, or an order number that can be remembered.

No two bookings in the database share one. An order number comes round again only when nearly all
are taken, and the old order that had it is then kept under its number and its day.
"""

import secrets
from collections.abc import Callable
from datetime import timedelta

import sqlalchemy as sa

from offhook_server.store import tables
from offhook_server.store.database import StoreError
from offhook_server.store.tables import results

PROOF_DIGITS = 8
ORDER_DIGITS = 4

_DRAWS = 20
# An order may be asked after for this long since anything last happened to it.
_OPEN_FOR = timedelta(days=7)


def draw(digits: int) -> str:
    """A spreadsheet would drop a leading zero."""
    least = int(10 ** (digits - 1))
    return str(least + secrets.randbelow(9 * least))


def can_prove(reference: str) -> bool:
    return len(reference) == PROOF_DIGITS


def new_reference(connection: sa.Connection) -> str:
    for _ in range(_DRAWS):
        if not _rows(connection, reference := draw(PROOF_DIGITS)):
            return reference
    raise StoreError("no reference is free: the database holds too many results")


def new_order_number(connection: sa.Connection, is_past: Callable[[sa.RowMapping], bool]) -> str:
    """It is longer where the short ones are all open. `is_past` judges the day that one is for."""
    long_ago = tables.now() - _OPEN_FOR
    for digits in range(ORDER_DIGITS, PROOF_DIGITS):
        held = {}
        for number in (draw(digits) for _ in range(_DRAWS)):
            held[number] = _rows(connection, number)
            if not held[number]:
                return number
        for number, rows in held.items():
            if all(r["status"] != "pending" and r["time"] < long_ago and is_past(r) for r in rows):
                retired = f"{number}{rows[0]['time']:%Y%m%d}"
                kept = results.update().filter_by(reference=number).values(reference=retired)
                connection.execute(kept)
                return number
    return new_reference(connection)


def _rows(connection: sa.Connection, reference: str) -> list[sa.RowMapping]:
    rows = results.select().filter_by(reference=reference).order_by(results.c.id)
    return list(connection.execute(rows).mappings())
