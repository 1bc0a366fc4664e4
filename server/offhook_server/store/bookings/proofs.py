"""Finds earlier bookings for a caller's proof, and keeps that from being a way to guess.

Each wrong proof counts for a day against whoever gave it, each value in it, and the domain.
A caller who is over their own limit gets no answer. Calling numbers can be forged, so once a value
or the domain is over its limit, only the number that made a booking can still find it.

The values of a new booking find the caller's other ones, so they could serve to guess too. They
count only against those values, since most new bookings rightly find nothing.
"""

import hashlib
import json
from collections import Counter
from datetime import timedelta
from itertools import islice

import sqlalchemy as sa

from offhook.acts import Facts
from offhook.dialogue.tasks.stored import Stored
from offhook.errors import OffhookError
from offhook.turn import Booking
from offhook_server.store import tables
from offhook_server.store.bookings.ledger import UnsettledError, as_booking, has_text
from offhook_server.store.bookings.references import can_prove
from offhook_server.store.database import StoreError, StorePart, reading, writing
from offhook_server.store.origin import Origin
from offhook_server.store.tables import failed_proofs, results

MOST_FOR_A_CALLER = 10
# Shared by all who have neither a number nor an address.
MOST_FOR_THE_NAMELESS = 100
MOST_FOR_A_VALUE = 15
MOST_FOR_A_DOMAIN = 1000

_WINDOW = timedelta(days=1)
_MOST_BOOKINGS = 20


class GuessingError(OffhookError):
    pass


class Proofs(StorePart):
    def bookings(
        self, origin: Origin, task: str, proof: Facts, stored: Stored
    ) -> tuple[Booking, ...]:
        """The standing bookings that match all of the proof, latest first."""
        rows, refused = self._find(origin, task, proof, stored, is_proof=True)
        if refused:
            raise GuessingError("too many wrong proofs: this look-up was not answered")
        if any(row["status"] == "pending" for row in rows):
            raise UnsettledError("the last commit of this booking is still unknown")
        found = tuple(stored.respelled(as_booking(row)) for row in rows)
        if any(map(stored.is_orphan, found)):
            raise StoreError("this booking's task is no longer in the domain; run offhook check")
        return found

    def own(self, origin: Origin, task: str, given: Facts, stored: Stored) -> tuple[Booking, ...]:
        """The same for the values of a new booking, which nothing here may hold up."""
        rows, _ = self._find(origin, task, given, stored, is_proof=False)
        unsettled = {row["reference"] for row in rows if row["status"] == "pending"}
        settled = (row for row in rows if row["reference"] not in unsettled)
        found = (stored.respelled(as_booking(row)) for row in settled)
        return tuple(booking for booking in found if booking.task == task)

    def _find(
        self, origin: Origin, task: str, proof: Facts, stored: Stored, is_proof: bool
    ) -> tuple[list[sa.RowMapping], bool]:
        with reading(self._engine) as connection:
            rows = _matches(connection, origin.domain, task, proof, stored)
        if "reference" in proof and not can_prove(proof["reference"]):
            # An order number can be guessed, and the domain may have begun to ask for it since.
            rows = [row for row in rows if row["call_id"] == origin.call_id]
        # Right and wrong proofs wait for the same lock, so guessing in parallel gains nothing.
        with writing(self._engine) as connection:
            return _admitted(connection, origin, stored.identities(proof), rows, is_proof)


def _matches(
    connection: sa.Connection, domain: str, task: str, proof: Facts, stored: Stored
) -> list[sa.RowMapping]:
    wanted = stored.identities(proof)

    def is_proven(row: sa.RowMapping) -> bool:
        booking = stored.respelled(as_booking(row))
        facts = {**booking.slots, "reference": booking.reference}
        return (
            booking.task == task or stored.is_orphan(booking)
        ) and wanted.items() <= stored.identities(facts).items()

    if not proof:
        return []
    standing = (results.c.status == "confirmed") & (results.c.action != "cancelled")
    query = results.select().filter_by(domain=domain)
    query = query.where(standing | (results.c.status == "pending"))
    for slot, value in proof.items():
        if slot == "reference":
            query = query.filter_by(reference=value)
        elif fragment := stored.fragment(slot, value):
            query = query.where(has_text(fragment))
    with connection.execute(query.order_by(results.c.id.desc())) as rows:
        return list(islice(filter(is_proven, rows.mappings()), _MOST_BOOKINGS))


def _admitted(
    connection: sa.Connection,
    origin: Origin,
    proof: Facts,
    rows: list[sa.RowMapping],
    is_proof: bool,
) -> tuple[list[sa.RowMapping], bool]:
    """The rows that this caller may be told of, and whether they get no answer at all."""
    source = origin.caller or origin.address
    own = f"from {_digest(source)[:16]}" if source else "nameless"
    # Too short a digest to give a value away, and long enough that few share one.
    values = [f"value {_digest(pair)[:3]}" for pair in sorted(proof.items())]
    # A turn may be worked out several times, and is still one attempt.
    attempt = _digest([origin.call_id, values, is_proof])[:16]

    connection.execute(failed_proofs.delete().where(failed_proofs.c.time < tables.now() - _WINDOW))
    earlier = sa.select(failed_proofs.c.counter, failed_proofs.c.attempt).where(
        failed_proofs.c.domain == origin.domain,
        failed_proofs.c.counter.in_([own, "domain", *values]),
    )
    marks = connection.execute(earlier).all()
    counts = Counter(mark.counter for mark in marks)
    if counts[own] >= (MOST_FOR_A_CALLER if source else MOST_FOR_THE_NAMELESS):
        return [], True
    besieged = counts["domain"] >= MOST_FOR_A_DOMAIN or any(
        counts[value] >= MOST_FOR_A_VALUE for value in values
    )
    if besieged:
        rows = [row for row in rows if origin.caller and row["caller"] == origin.caller]
    if is_proof:
        counters = [own] if besieged else [own, "domain", *values]
    else:
        counters = [] if besieged else values
    if counters and not rows and all(mark.attempt != attempt for mark in marks):
        mark = {"domain": origin.domain, "attempt": attempt}
        connection.execute(failed_proofs.insert(), [mark | {"counter": c} for c in counters])
    return rows, besieged and not rows


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()
