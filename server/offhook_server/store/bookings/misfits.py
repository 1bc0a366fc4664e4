"""Says which stored bookings an edit of their domain has left without a place in it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta

from offhook.dialogue.tasks.stored import Stored
from offhook.domain.model import Domain
from offhook.domain.spans import overlap
from offhook.turn import Booking, Claim
from offhook_server.store import tables
from offhook_server.store.bookings.ledger import Ledger

# An order has no day of its own. One that is older than this is taken to be over.
_UNDATED_LASTS = timedelta(days=30)
_MOST_NAMED = 5


def misfits(ledger: Ledger, domain: Domain) -> Iterator[str]:
    """A line for each cause, about the bookings that still matter."""
    stored, now = Stored(domain), domain.local(tables.now())
    references: dict[str, dict[str, None]] = defaultdict(dict)
    holders: dict[Claim, list[Booking]] = defaultdict(list)
    for booking in map(stored.respelled, ledger.standing(domain.name)):
        if stored.is_dated(booking):
            over = stored.is_over(booking, now)
        else:
            over = bool(booking.made and booking.made < now.date() - _UNDATED_LASTS)
        if not over or stored.holds_for_ever(booking):
            for cause in stored.misfits(booking):
                references[cause][booking.reference] = None
            placed = booking.task in domain.tasks
            for claim in stored.claims(booking.task, booking.slots) if placed else ():
                holders[replace(claim, count=0)].append(booking)
    by_place = defaultdict(list)
    for claim in holders:
        by_place[claim.per].append(claim)
    for claim, own in holders.items():
        # Sittings and visits that begin at other times may overlap this one.
        rivals = (b for other in by_place[claim.per] if _meet(claim, other) for b in holders[other])
        bookings = list(rivals) if claim.span else own
        if (used := stored.taken([claim], bookings).get(claim, 0)) > claim.limit:
            cause = f"they take {used} of a capacity of {claim.limit}"
            cause = "they overlap in the diary" if claim.task in domain.diaries else cause
            references[cause] |= dict.fromkeys(each.reference for each in bookings)
    for cause, found in references.items():
        named = ", ".join(list(found)[:_MOST_NAMED])
        more = f" and {len(found) - _MOST_NAMED} more" if len(found) > _MOST_NAMED else ""
        yield f"stored booking{'s' * (len(found) > 1)} {named}{more}: {cause}"


def _meet(one: Claim, other: Claim) -> bool:
    return bool(one.span and other.span and overlap(one.span, other.span))
