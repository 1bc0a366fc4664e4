"""The owner adds, changes and cancels bookings."""

from collections.abc import Mapping
from typing import Annotated

from fastapi import APIRouter, Path
from pydantic import BaseModel, Field

from offhook.conversation.conversation import Conversation
from offhook_server.calls.backend import Backend
from offhook_server.calls.desk import Desk, Done
from offhook_server.calls.tickets import Ticket, ticket_for
from offhook_server.web.console.day.booking_form import BookingForm, form_of
from offhook_server.web.console.requests import WHOLE, served_line

KEY = r"^[0-9a-zA-Z-]{8,64}$"


Key = Annotated[str, Field(pattern=KEY, description="Random, and the same at each retry.")]
Reference = Annotated[str, Path(pattern=r"^[0-9]{1,20}$")]
Values = Annotated[dict[str, Annotated[str, Field(max_length=300)]], Field(max_length=60)]
Version = Annotated[int, Field(strict=True, description="As it was read."), WHOLE]
Count = Annotated[int, Field(strict=True, ge=0), WHOLE]


class Wanted(BaseModel, extra="forbid"):
    task: Annotated[str, Field(max_length=200)]
    values: Values


class NewBooking(Wanted):
    key: Key


class TimesWanted(Wanted):
    # The reference of a booking whose own time counts as free.
    moving: Annotated[str, Field(pattern=r"^[0-9]{1,20}$")] | None = None


class Cancellation(BaseModel, extra="forbid"):
    key: Key
    version: Version


class Change(Cancellation):
    """What is left out stays as it is."""

    values: Values


class Reduction(Cancellation):
    # How many are left of each item, in the ticket's order and with a deal's parts after it.
    quantities: Annotated[list[Count], Field(max_length=500)]


class FreeTime(BaseModel):
    time: str
    whose: str | None


class Standing(BaseModel):
    version: int
    task: str
    # Without those that are sensitive.
    values: dict[str, str]
    ticket: Ticket


class Receipt(BaseModel):
    reference: str
    day: str | None
    ticket: Ticket
    # It holds its place, but the line's commit hook has yet to say yes or no.
    unknown: bool


def add_desk(api: APIRouter, backend: Backend, served: Mapping[str, Conversation]) -> None:
    desks: dict[str, Desk] = {}

    def desk_of(line: str) -> Desk:
        domain = served_line(served, line).domain
        if line not in desks or desks[line].domain is not domain:
            desks[line] = Desk(backend, line, domain)
        return desks[line]

    def receipt(line: str, done: Done) -> Receipt:
        domain, booking = served_line(served, line).domain, done.booking
        task = domain.tasks.get(booking.task)
        return Receipt(
            reference=booking.reference,
            day=booking.slots.get(task.when(domain.spec)[0]) if task else None,
            ticket=ticket_for(domain, booking.task, booking.slots, booking.items),
            unknown=done.is_unknown,
        )

    @api.get("/lines/{line}/forms")
    def list_forms(line: str) -> list[BookingForm]:
        """What has to be given for each kind of booking. Orders have none."""
        desk = desk_of(line)
        return [form_of(name, desk.domain) for name in desk.entry.tasks]

    @api.post("/lines/{line}/free-times")
    async def list_free_times(line: str, body: TimesWanted) -> list[FreeTime]:
        """On the day that the values name. If there is none, a 409 says why."""
        desk = desk_of(line)
        rows = await desk.free_times(body.task, body.values, body.moving)
        form = form_of(body.task, desk.domain)
        return [FreeTime(time=row[form.time or ""], whose=row.get(form.who or "")) for row in rows]

    @api.post("/lines/{line}/bookings")
    async def add_booking(line: str, body: NewBooking) -> Receipt:
        return receipt(line, await desk_of(line).book(body.key, body.task, body.values))

    @api.get("/lines/{line}/bookings/{reference}")
    async def read_standing_booking(line: str, reference: Reference) -> Standing:
        desk = desk_of(line)
        version, booking = await desk.standing(reference)
        secret = {name for name, slot in desk.domain.slots.items() if slot.spec.sensitive}
        return Standing(
            version=version,
            task=booking.task,
            values={name: value for name, value in booking.slots.items() if name not in secret},
            ticket=ticket_for(desk.domain, booking.task, booking.slots, booking.items),
        )

    @api.post("/lines/{line}/bookings/{reference}/change")
    async def change_booking(line: str, reference: Reference, body: Change) -> Receipt:
        done = await desk_of(line).change(body.key, reference, body.version, body.values)
        return receipt(line, done)

    @api.post("/lines/{line}/bookings/{reference}/reduce")
    async def reduce_order(line: str, reference: Reference, body: Reduction) -> Receipt:
        done = await desk_of(line).reduce(body.key, reference, body.version, body.quantities)
        return receipt(line, done)

    @api.post("/lines/{line}/bookings/{reference}/cancel")
    async def cancel_booking(line: str, reference: Reference, body: Cancellation) -> Receipt:
        return receipt(line, await desk_of(line).cancel(body.key, reference, body.version))
