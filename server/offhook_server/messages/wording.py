"""What a message says. It holds the owner's words and values from closed lists, and no other.

Anybody can have a message sent to anybody, so it must be no way to pass on words of one's own.
"""

from datetime import datetime
from textwrap import shorten

from offhook.acts import Facts, Move
from offhook.conversation.privacy import Privacy
from offhook.dialogue.tasks.stored import Stored
from offhook.domain.model import FARE_CURRENCY, Domain
from offhook.domain.shared import shared_wording
from offhook.domain.templates import PLACEHOLDER, placeholders
from offhook.domain.values.listed import Listed
from offhook.generation.wildcards import Wildcards
from offhook.turn import Booking

USUAL = {
    "confirmed": "{title}: your {booking} is confirmed.",
    "changed": "{title}: your {booking} is confirmed, in place of the earlier one.",
    "cancelled": "{title}: your {booking} is cancelled.",
    "reminder": "{title}: a reminder of your {booking}.",
}
GENERAL_NAMES = ("title", "booking")

_CLOSED_TYPES = ("date", "time", "number", "money", "yes_no")
_MOST_CHARACTERS_OF_ITEMS = 240


def title_of(domain: Domain) -> str:
    return " ".join((domain.spec.title or domain.name).split())


def tellable(domain: Domain) -> list[str]:
    """The slots whose values no caller can make up, and that are not sensitive."""
    sensitive = Privacy(domain).sensitive
    return [
        name
        for name, slot in domain.slots.items()
        if (isinstance(slot.type, Listed) or slot.type.name in _CLOSED_TYPES)
        and name not in sensitive
    ]


def worded(own: str | None, kind: str, booking: Booking, domain: Domain, now: datetime) -> str:
    """The owner's own sentence gives way to the usual one if it names what the booking lacks."""
    wildcards, facts = _wildcards(domain, now), _told(booking.slots, domain)
    values = {name: wildcards.fill(f"{{{name}}}", Move("booking"), facts).text for name in facts}
    values |= {"title": title_of(domain), "booking": described(booking, domain, now)}
    structure = own if own and values.keys() >= {*placeholders(own)} else USUAL[kind]
    return PLACEHOLDER.sub(lambda found: values[found[1]], structure).strip()


def described(booking: Booking, domain: Domain, now: datetime) -> str:
    """Such as: booking for a trim with Jo on Friday, March 8 at 10:00 AM."""
    facts, task = _told(booking.slots, domain), domain.tasks.get(booking.task)
    facts = {name: facts[name] for name in (task.all_slots if task else ()) if name in facts}
    items = booking.items
    if not domain.spec.transcripts:
        # On such a line even what is booked is private: a clinic's department, say.
        when = task.when(domain.spec) if task else ()
        facts, items = {name: facts[name] for name in when if name in facts}, ()
    hidden = domain.slots.keys() - {*tellable(domain)}
    heads = {each.items.slots[0] for each in domain.tasks.values() if each.items} - hidden
    items = tuple(
        {name: value for name, value in item.items() if name not in hidden}
        for item in items
        if heads & item.keys()
    )
    facts |= {n: booking.slots[n] for n in ("total", FARE_CURRENCY) if n in booking.slots}
    wildcards, move = _wildcards(domain, now), Move("booking", items=items)

    def phrase(name: str) -> str:
        found = wildcards.phrase(name, move, facts)
        return found.text if found else ""

    listed = shorten(phrase("items"), _MOST_CHARACTERS_OF_ITEMS, placeholder=" ...")
    parts = (
        "order" if booking.items else "booking",
        # Any other reference is a proof, by which the booking could be cancelled.
        Stored(domain).has_order_number(booking.task) and booking.reference,
        listed and f"({listed})",
        phrase("values"),
        "total" in facts and f"({phrase('total')})",
    )
    return " ".join(part for part in parts if part)


def _told(slots: Facts, domain: Domain) -> dict[str, str]:
    return {name: slots[name] for name in tellable(domain) if name in slots}


def _wildcards(domain: Domain, now: datetime) -> Wildcards:
    return Wildcards(domain, shared_wording(domain.spec.language) | domain.spec.wording, now)
