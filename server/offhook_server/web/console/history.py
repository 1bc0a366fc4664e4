"""A booking as the console shows it: its ticket, and what each commit changed."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import chain

from pydantic import BaseModel

from offhook.domain.model import Domain
from offhook.turn import Booking
from offhook_server.calls.tickets import Item, Ticket, respelled, ticket_for
from offhook_server.store.bookings.book import Entry, State
from offhook_server.store.origin import OWNER
from offhook_server.web.console.day.orders import wanted_at


class Difference(BaseModel):
    """What was added has no `before`, and what was taken away no `after`."""

    # An order's item has none.
    label: str | None
    before: str | None
    after: str | None


class Step(BaseModel):
    time: datetime
    # new, changed or cancelled.
    action: str
    # pending, confirmed, replaced or refused.
    status: str
    # Null if the owner did it in the console.
    call_id: str | None
    caller: str | None
    # Why its hook has not answered, or the hook's reason for a no.
    problem: str | None
    done_at: datetime | None
    differences: list[Difference]


class ShownBooking(BaseModel):
    reference: str
    domain: str
    state: State
    # It is neither cancelled nor refused.
    stands: bool
    # Of the commit that holds. The tray `results` ticks it off by this.
    id: int
    done_at: datetime | None
    ticket: Ticket
    # When an order is wanted. Null for as soon as possible, and for a booking.
    due: datetime | None
    # It is under a block, or holds what has sold out.
    warnings: list[str]
    # Oldest first.
    history: list[Step]


def shown(entry: Entry, domain: Domain | None, warnings: Sequence[str] = ()) -> ShownBooking:
    present, history = entry.present, []
    standing: Ticket | None = None
    for commit in entry.commits:
        ticket = ticket_for(domain, commit.task or "", commit.slots, commit.items)
        is_change = commit.action == "changed"
        history.append(
            Step(
                **commit.model_dump(include=set(Step.model_fields) - {"call_id"}),
                call_id=None if commit.call_id.startswith(OWNER) else commit.call_id,
                differences=list(differences(standing, ticket)) if standing and is_change else [],
            )
        )
        if commit is present or commit.status == "replaced":
            standing = ticket
    assert standing, "the present commit is one of them"
    asked = Booking("", present.slots, (), present.task or "")
    return ShownBooking(
        **present.model_dump(include={"reference", "domain", "id", "done_at"}),
        state=entry.state,
        stands=entry.stands,
        ticket=standing,
        due=wanted_at(present.time, respelled(domain, asked), domain) if domain else None,
        warnings=list(warnings),
        history=history,
    )


def differences(before: Ticket, after: Ticket) -> Iterator[Difference]:
    had, has = _counted(before), _counted(after)
    for item in dict.fromkeys(chain(had, has)):
        if had[item] != has[item]:
            old, new = (f"{n} \u00d7 {item}" if n else None for n in (had[item], has[item]))
            yield Difference(label=None, before=old, after=new)
    was, now = _labelled(before), _labelled(after)
    for label in dict.fromkeys(chain(was, now)):
        if was.get(label) != now.get(label):
            yield Difference(label=label, before=was.get(label), after=now.get(label))


def _counted(ticket: Ticket) -> Counter[str]:
    counts: Counter[str] = Counter()
    for item in (each for whole in ticket.items for each in (whole, *whole.parts)):
        counts[_named(item)] += item.quantity
    return counts


def _named(item: Item) -> str:
    return f"{item.name} ({', '.join(item.options)})" if item.options else item.name


def _labelled(ticket: Ticket) -> dict[str, str | None]:
    fields = {field.label: field.value for field in ticket.fields}
    return {**fields, "Note": ticket.note, "Total": ticket.total}
