"""What of a ticket its caller is shown, on a screen that others may see."""

from typing import Any

from offhook.domain.model import Domain
from offhook.domain.values.listed import Listed
from offhook.turn import Commit
from offhook_server.calls.tickets import Field, ticket_for

# A value of any other type, but for a listed one, may say who the caller is.
_IMPERSONAL_TYPES = ("date", "time", "number", "money", "yes_no")


def caller_ticket(domain: Domain, commit: Commit) -> dict[str, Any]:
    """A cancellation's is that of the booking which it ends."""
    booked = commit.before if commit.cancels and commit.before else commit
    ticket = ticket_for(domain, booked.task or commit.task, booked.slots, booked.items)
    fields = [
        {"label": field.label, "value": field.value, "personal": _is_personal(domain, field)}
        for field in ticket.fields
        if not field.sensitive
    ]
    shown = ticket.model_dump(include={"kind", "items", "total", "note"}) | {
        "fields": fields,
        "charges": [{"label": each.label, "value": each.value} for each in ticket.charges],
    }
    if commit.cancels:
        # Whoever has only a reference learns no more than which booking it was.
        shown |= {"fields": [each for each in fields if not each["personal"]], "note": None}
    return shown


def _is_personal(domain: Domain, field: Field) -> bool:
    if field.role in ("guest", "phone") or field.name in domain.spec.retired:
        return True
    if (slot := domain.slots.get(field.name)) is None:
        return False
    is_plain = isinstance(slot.type, Listed) or slot.type.name in _IMPERSONAL_TYPES
    # A date in the past may be a date of birth.
    return not is_plain or slot.spec.when == "past"
