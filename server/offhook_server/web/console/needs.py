"""The routes of Needs you."""

from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from typing import Annotated

from fastapi import APIRouter, HTTPException, Path, Query
from pydantic import BaseModel, Field

from offhook.conversation.conversation import Conversation
from offhook_server.store.needs import Matter, Needs, Place
from offhook_server.web.console.day.clashes import Clashes
from offhook_server.web.console.need_wording import Need, Part, clash_worded, worded
from offhook_server.web.paging import Limit, Name, Page

_CALL_ID = r"[0-9A-Za-z_-]{1,100}"
_EPOCH, _MICROSECOND = datetime(1970, 1, 1, tzinfo=UTC), timedelta(microseconds=1)
_MOST_ALARMS = 3


class Alarm(BaseModel):
    # Items on the line that was asked for.
    open: int
    # On every line, and the latest few of them.
    emergencies: int
    latest: list[Need]


class Ticking(BaseModel, extra="forbid"):
    done: Annotated[bool, Field(strict=True)]
    # Those that were seen. Without it, all that the item has by now.
    parts: Annotated[list[Part], Field(max_length=500)] | None = None


def add_needs(
    api: APIRouter, needs: Needs, served: Mapping[str, Conversation], clashes: Clashes
) -> None:
    def told(matter: Matter) -> Need:
        talk = served.get(matter.parts[0][1].domain)
        return worded(matter, talk.domain if talk else None)

    @api.get("/needs")
    def list_needs(
        domain: Name = None,
        done: bool = False,
        limit: Limit = 50,
        cursor: Annotated[str | None, Query(pattern=rf"^[01]\.[0-9]{{1,17}}\.{_CALL_ID}$")] = None,
    ) -> Page[Need]:
        """An item for each call that needs a person. Emergencies first, then the latest."""
        found = needs.matters(domain, done, limit + 1, _place(cursor) if cursor else None)
        after = _cursor(found[limit - 1].place) if len(found) > limit else None
        return Page(items=list(map(told, found[:limit])), next=after)

    @api.get("/clashes")
    def list_clashes(domain: Name = None, limit: Limit = 50) -> list[Need]:
        """The soonest bookings that stand under a block. They cannot be ticked off."""
        soonest = [*clashes.of(domain or None).values()][:limit]
        return [clash_worded(clash, served[clash.line].domain) for clash in soonest]

    @api.get("/alarm")
    def read_alarm(domain: Name = None) -> Alarm:
        """How much is open. The emergencies are those of every line."""
        count, latest = needs.emergencies(_MOST_ALARMS)
        waiting = needs.open_count(domain) + len(clashes.of(domain or None))
        return Alarm(open=waiting, emergencies=count, latest=[*map(told, latest)])

    @api.put("/needs/{call_id}", status_code=204)
    def tick_need(call_id: Annotated[str, Path(pattern=f"^{_CALL_ID}$")], body: Ticking) -> None:
        parts = None if body.parts is None else [(part.source, part.id) for part in body.parts]
        if not needs.tick(call_id, parts, body.done):
            raise HTTPException(404, "that is no longer on the list")


def _cursor(place: Place) -> str:
    urgent, time, call_id = place
    return f"{urgent}.{(time - _EPOCH) // _MICROSECOND}.{call_id}"


def _place(cursor: str) -> Place:
    urgent, time, call_id = cursor.split(".")
    return int(urgent), _EPOCH + int(time) * _MICROSECOND, call_id
