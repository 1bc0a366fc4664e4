"""Bookings and orders: listing, finding and reading them."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from typing import Annotated

from fastapi import APIRouter, HTTPException, Path, Query
from pydantic import BaseModel, Field

from offhook.conversation.conversation import Conversation
from offhook_server.calls.tickets import ticket_for
from offhook_server.store import tables
from offhook_server.store.bookings.book import Entry, Pile, State
from offhook_server.store.bookings.index import Searched, slots_of_a_person
from offhook_server.store.inbox import Item
from offhook_server.store.records import Records
from offhook_server.web.console.day.clashes import Clashes
from offhook_server.web.console.history import ShownBooking, shown
from offhook_server.web.console.order_queue import OrderQueue
from offhook_server.web.console.requests import WHOLE
from offhook_server.web.paging import ID, TEXT, Cursor, Limit, Name, Page, page_of

# After this, a kitchen no longer has to be stopped.
_NEWS_FOR = timedelta(days=1)
_MOST_ANNOUNCED, _MOST_CALLBACKS = 20, 10
_NAMES = ("name", "spelled")


class Search(BaseModel, extra="forbid"):
    text: Annotated[str, Field(max_length=200, pattern=TEXT)]
    domain: Annotated[str, Field(max_length=200, pattern=TEXT)] | None = None
    limit: Annotated[int, Field(ge=1, le=200, strict=True), WHOLE] = 50
    cursor: Annotated[str, Field(pattern=ID)] | None = None


class Callback(BaseModel):
    call_id: str
    domain: str
    time: datetime
    phone: str | None
    done_at: datetime | None


class Found(Page[ShownBooking]):
    # Nothing holds the text, so these are the names that sound like it.
    by_sound: bool
    # On the first page: the latest requests for a call back with that number.
    callbacks: list[Callback]


class OrderNews(BaseModel):
    to_do: int
    # The `id` of each order, change and cancellation of the last day that is not ticked off.
    open: list[int]
    # The latest of those cancellations.
    cancelled: list[ShownBooking]


def searched_slots(served: Mapping[str, Conversation], with_sensitive: bool) -> Searched:
    lines = list(served.items())
    return {name: slots_of_a_person(talk.domain, with_sensitive) for name, talk in lines}


def add_bookings(
    api: APIRouter, records: Records, served: Mapping[str, Conversation], clashes: Clashes
) -> None:
    book, queue = records.book, OrderQueue(records.book, served)

    def as_shown(entries: Sequence[Entry]) -> list[ShownBooking]:
        warnings = clashes.warner()
        talks = ((entry, served.get(entry.present.domain)) for entry in entries)
        return [shown(each, talk.domain if talk else None, warnings(each)) for each, talk in talks]

    def as_callback(item: Item) -> Callback:
        talk = served.get(item.domain)
        ticket = ticket_for(talk.domain if talk else None, item.task or "", item.slots)
        return Callback(**item.model_dump(include=set(Callback.model_fields)), phone=ticket.phone)

    def name_slots(line: str | None) -> Searched:
        return {
            name: [each.name for each in talk.domain.slots.values() if each.type.name in _NAMES]
            for name, talk in list(served.items())
            if name == line or not line
        }

    def page(found: list[tuple[int, Entry]], limit: int) -> Page[ShownBooking]:
        cut = page_of(found, limit, lambda each: str(each[0]))
        return Page(items=as_shown([entry for _, entry in cut.items]), next=cut.next)

    def order_lines(domain: str | None) -> list[str]:
        tasks = {name: talk.domain.tasks.values() for name, talk in list(served.items())}
        return [domain] if domain else [n for n, own in tasks.items() if any(t.items for t in own)]

    @api.get("/bookings")
    def list_bookings(
        domain: Name = None, state: State | None = None, limit: Limit = 50, cursor: Cursor = None
    ) -> Page[ShownBooking]:
        """Each booking or order once. The one that was last made or changed comes first."""
        return page(book.latest(domain, state, limit + 1, int(cursor) if cursor else None), limit)

    @api.post("/booking-searches")
    def find_bookings(body: Search) -> Found:
        """By a part of a name, number or reference. It is a POST so that no log holds that."""
        slots, before = searched_slots(served, True), int(body.cursor) if body.cursor else None
        limit = body.limit
        spelled = book.found(body.domain, body.text, slots, limit + 1, before)
        found = spelled or book.sounding_like(body.text, name_slots(body.domain), limit + 1, before)
        cut = page(found, limit)
        asked = [] if body.cursor else book.callbacks(body.domain, body.text, _MOST_CALLBACKS)
        return Found(
            items=cut.items,
            next=cut.next,
            by_sound=bool(found and not spelled),
            callbacks=list(map(as_callback, asked)),
        )

    @api.get("/bookings/{reference}")
    def read_booking(reference: Annotated[str, Path(pattern=r"^[0-9]{1,20}$")]) -> ShownBooking:
        if (entry := book.entry(reference)) is None:
            raise HTTPException(404, "there is no such booking; it may have been erased")
        return as_shown([entry])[0]

    @api.get("/orders")
    def list_orders(
        domain: Name = None,
        pile: Pile = "to-do",
        limit: Limit = 50,
        cursor: Annotated[str | None, Query(pattern=r"^([0-9]{1,10}\.)?[0-9]{1,9}$")] = None,
    ) -> Page[ShownBooking]:
        """Of `to-do`, the one that is wanted soonest is first. Of the others, the latest."""
        due, _, last = (cursor or "").rpartition(".")
        if pile != "to-do":
            before = int(last) if cursor else None
            return page(book.orders(order_lines(domain), pile, limit + 1, before), limit)
        found = queue.page(order_lines(domain), limit + 1, (int(due or 0), int(last or 0)))
        cut = page_of(found, limit, lambda each: "{}.{}".format(*each[0]))
        return Page(items=as_shown([entry for _, entry in cut.items]), next=cut.next)

    @api.get("/orders/news")
    def read_order_news(domain: Name = None) -> OrderNews:
        lines = order_lines(domain)
        unseen = book.unseen(lines, tables.now() - _NEWS_FOR)
        ended = [row["reference"] for row in unseen if row["action"] == "cancelled"]
        return OrderNews(
            to_do=book.count_to_do(lines),
            open=[row["id"] for row in unseen],
            cancelled=as_shown(book.entries(ended[-_MOST_ANNOUNCED:])),
        )
