"""The owner blocks out time, and marks what is sold out."""

from collections.abc import Mapping
from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, HTTPException, Path
from pydantic import BaseModel, Field

from offhook.conversation.conversation import Conversation
from offhook.dialogue.tasks.blocks import Block, blockable
from offhook.dialogue.tasks.menus.sold_out import can_run_out, menus_of
from offhook.dialogue.tasks.stored import Stored
from offhook.domain.model import Domain
from offhook.domain.spans import moment
from offhook_server.calls.entries import DeclinedError, without_cards
from offhook_server.hooks.contract import one_line
from offhook_server.store import tables
from offhook_server.store.bookings.closures import Closures
from offhook_server.web.console.day.desk import KEY
from offhook_server.web.console.requests import served_line

MOST_DAYS_BLOCKED = 366

Clock = Annotated[str, Field(pattern=r"^2[0-9]{3}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}$")]
BlockKey = Annotated[str, Path(pattern=KEY)]


class BlockWanted(BaseModel, extra="forbid"):
    """By the line's own clock, such as 2030-04-05T13:00."""

    starts: Clock
    ends: Clock
    # Null for the whole line.
    whose: Annotated[str, Field(max_length=200)] | None = None
    note: Annotated[str, Field(max_length=200)] = ""

    def checked(self, domain: Domain) -> Block:
        if (names := blockable(domain)) is None:
            raise DeclinedError("this line books no time that could be blocked out")
        if self.whose is not None and self.whose not in names:
            raise DeclinedError(f"there is no {one_line(self.whose)} on this line")
        try:
            first, last = map(datetime.fromisoformat, (self.starts, self.ends))
        except ValueError:
            raise DeclinedError("there is no such day or time") from None
        start, end = (moment(t.date(), 60 * t.hour + t.minute, domain.zone) for t in (first, last))
        if end <= start:
            raise DeclinedError("it must end after it begins")
        if 60 * end <= tables.now().timestamp():
            raise DeclinedError("that time has passed")
        if (last - first).days > MOST_DAYS_BLOCKED:
            raise DeclinedError("at most a year can be blocked out at once")
        return Block(self.whose, (start, end))


class Mark(BaseModel, extra="forbid"):
    slot: Annotated[str, Field(max_length=200)]
    value: Annotated[str, Field(max_length=300)]
    sold_out: Annotated[bool, Field(strict=True)]


class MenuEntry(BaseModel):
    slot: str
    value: str
    # The dish's category, or what kind of option it is.
    group: str
    sold_out: bool
    # It is off whatever is marked here: the menu's file says so, or a deal lacks one of its parts.
    off: bool


def add_closures(api: APIRouter, closures: Closures, served: Mapping[str, Conversation]) -> None:
    @api.put("/lines/{line}/blocks/{key}", status_code=204)
    def block_time(line: str, key: BlockKey, body: BlockWanted) -> None:
        """Bookings that it overlaps stand. The key is the client's own, and names the block."""
        domain = served_line(served, line).domain
        closures.block(line, key, body.checked(domain), without_cards(one_line(body.note), domain))

    @api.delete("/lines/{line}/blocks/{key}", status_code=204)
    def remove_block(line: str, key: BlockKey) -> None:
        served_line(served, line)
        closures.unblock(line, key)

    @api.get("/lines/{line}/menu")
    def read_menu(line: str) -> list[MenuEntry]:
        domain = served_line(served, line).domain
        marks = Stored(domain).marks(closures.marks(line))
        menus = {menu.head: menu for menu in menus_of(domain.with_sold_out(marks))}

        def entry(slot: str, value: str) -> MenuEntry:
            is_marked, menu = (slot, value) in marks, menus.get(slot)
            sorts = menu.columns.categories.items() if menu else ()
            plain = "Menu" if menu else domain.slots[slot].label.capitalize()
            is_lacking = bool(menu and not is_marked and not menu.on_offer([value]))
            return MenuEntry(
                slot=slot,
                value=value,
                group=next((name for name, dishes in sorts if value in dishes), plain),
                sold_out=is_marked,
                off=is_lacking or value in domain.slots[slot].spec.sold_out,
            )

        return [entry(slot, v) for slot, values in can_run_out(domain).items() for v in values]

    @api.put("/lines/{line}/menu", status_code=204)
    def mark_sold_out(line: str, body: Mark) -> None:
        domain, mark = served_line(served, line).domain, (body.slot, body.value)
        if body.value not in can_run_out(domain).get(body.slot, ()):
            raise HTTPException(404, "that is not on this line's menu")
        stored = Stored(domain)
        # It may have been marked under a name that it has since lost.
        older = {each for each in closures.marks(line) if mark in stored.marks(frozenset([each]))}
        for each in {mark} if body.sold_out else older:
            closures.mark(line, *each, body.sold_out)
