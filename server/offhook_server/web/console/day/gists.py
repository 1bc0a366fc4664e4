"""The few words of a ticket that a diary shows. A week has a thousand, and most are alike."""

from typing import Any

from pydantic import BaseModel

from offhook.domain.diary.model import END
from offhook.domain.model import Domain
from offhook.domain.values.listed import Listed
from offhook.turn import Booking
from offhook_server.calls.tickets import Ticket, ticket_for
from offhook_server.store import tables

_MOST_KEPT = 2000


class Gist(BaseModel):
    guest: str | None
    phone: str | None
    summary: str
    # The summary without whose it is, for where a column says that.
    service: str
    # How an order goes out, such as "Delivery".
    way: str | None
    note: str | None
    allergy: bool
    total: str | None


class Gists:
    def __init__(self, domain: Domain) -> None:
        self._domain = domain
        # By a task and its slots' names: which say who and when, and so are no part of a summary.
        self._roles: dict[object, dict[str, str]] = {}
        self._alike: dict[object, Gist] = {}

    def of(self, booking: Booking, with_phone: bool) -> dict[str, Any]:
        """The fields of its `Gist`."""
        slots, now = booking.slots, self._domain.local(tables.now())
        shape = booking.task, *slots
        if (roles := self._roles.get(shape)) is None:
            fields = self._ticket(booking).fields
            roles = self._roles[shape] = {f.role: f.name for f in fields if f.role != "detail"}
        own = {*roles.values(), END} if booking.task in self._domain.diaries else roles.values()
        rest = tuple(pair for pair in slots.items() if pair[0] not in own)
        key = shape, rest, tuple(tuple(item.items()) for item in booking.items), now.date()
        if (gist := self._alike.get(key)) is None:
            if len(self._alike) >= _MOST_KEPT:
                self._alike.clear()
            gist = self._alike[key] = self._without_guest(booking)

        def written(role: str) -> str | None:
            name = roles.get(role)
            return self._domain.types[name].write(slots[name], now) if name else None

        guest = written("guest")
        phone = written("phone") if with_phone or not guest else None
        return vars(gist) | {"guest": guest, "phone": phone}

    def _without_guest(self, booking: Booking) -> Gist:
        ticket, diary = self._ticket(booking), self._domain.diaries.get(booking.task)
        services = (field.value for field in ticket.fields if diary and field.name == diary.what)
        service = next(services, ticket.summary)
        service = service[:1].upper() + service[1:]
        return Gist(
            guest=None,
            phone=None,
            summary=ticket.summary,
            service=service,
            way=self._way(ticket) if booking.items else None,
            note=ticket.note,
            allergy=ticket.allergy,
            total=ticket.total,
        )

    def _way(self, order: Ticket) -> str | None:
        """An order's summary has only its items, so this is what was chosen for all of it."""
        slots = self._domain.slots
        chosen = ", ".join(
            field.value
            for field in order.fields
            if field.name in slots and isinstance(slots[field.name].type, Listed)
            if not field.sensitive
        )
        return chosen[:1].upper() + chosen[1:] or None

    def _ticket(self, booking: Booking) -> Ticket:
        return ticket_for(self._domain, booking.task, booking.slots, booking.items)
