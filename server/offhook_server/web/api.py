"""The operator's REST API. `Access` has checked the token before any of this runs."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, HTTPException, Response
from fastapi.routing import APIRoute
from fastapi.security import HTTPBearer
from pydantic import AwareDatetime, BaseModel, BeforeValidator, Field

from offhook.conversation.conversation import Conversation
from offhook.records.turn_record import Outcome
from offhook_server.calls.backend import Backend
from offhook_server.store.archive import StoredTurn, Which
from offhook_server.store.erasure import Erased, NeedsForceError, NotErasedError
from offhook_server.store.inbox import Item, Tray
from offhook_server.store.records import Records
from offhook_server.web.call_results import CallResult, as_recorded
from offhook_server.web.console.bookings import add_bookings, searched_slots
from offhook_server.web.console.day.clashes import Clashes
from offhook_server.web.console.day.closures import add_closures
from offhook_server.web.console.day.days import add_day
from offhook_server.web.console.day.desk import add_desk
from offhook_server.web.console.figures import add_figures
from offhook_server.web.console.learning import add_learning
from offhook_server.web.console.lines import add_lines
from offhook_server.web.console.needs import add_needs
from offhook_server.web.console.questions import add_questions
from offhook_server.web.console.requests import (
    WHOLE,
    CallId,
    Number,
    stored_call,
)
from offhook_server.web.console.review import add_review
from offhook_server.web.console.upshots import ListedCall, with_upshots
from offhook_server.web.feeds import add_feed_addresses
from offhook_server.web.paging import Cursor, Limit, Name, Page, page_of

# Left to itself, pydantic would also take a bare number.
Moment = Annotated[AwareDatetime, BeforeValidator(datetime.fromisoformat)]


class CallDetail(BaseModel):
    call: ListedCall
    turns: list[StoredTurn]
    results: list[CallResult]


class Rating(BaseModel, extra="forbid"):
    rating: Annotated[int, Field(ge=1, le=5, strict=True), WHOLE] | None


class Tick(BaseModel, extra="forbid"):
    done: Annotated[bool, Field(strict=True)]


class _Erasing(BaseModel, extra="forbid"):
    force: Annotated[bool, Field(strict=True, description="Even if standing or unknown.")] = False
    dry_run: Annotated[bool, Field(strict=True)] = False


class ByReference(_Erasing):
    reference: Annotated[str, Field(pattern=r"^[0-9][0-9 -]{0,39}$")]


class ByPhone(_Erasing):
    phone: Annotated[str, Field(max_length=60, pattern=r"^[^\x00-\x1f0-9]*[0-9][^\x00-\x1f]*$")]


class Problem(BaseModel):
    detail: str


_PROBLEMS: dict[int | str, dict[str, Any]] = {
    status: {"model": Problem, "description": meaning}
    for status, meaning in {
        400: "The body is not JSON",
        401: "The token is missing or wrong",
        404: "There is no such thing",
        409: "It does not fit the call or its domain",
        413: "The body is too large",
        503: "The database is away",
    }.items()
}


def operator_api(backend: Backend, conversations: Mapping[str, Conversation]) -> APIRouter:
    records = backend.records
    documented = Depends(HTTPBearer(auto_error=False))
    api = APIRouter(prefix="/v1", dependencies=[documented], responses=_PROBLEMS)
    add_lines(api, conversations)
    clashes = Clashes(records, conversations)
    add_bookings(api, records, conversations, clashes)
    _add_calls(api, records, conversations)
    add_review(api, records, conversations)
    add_questions(api, records, conversations)
    add_learning(api, records, conversations)
    _add_inbox(api, records)
    add_day(api, backend, conversations, clashes)
    add_desk(api, backend, conversations)
    add_closures(api, records.closures, conversations)
    _add_erasure(api, records)
    add_needs(api, records.needs, conversations, clashes)
    add_figures(api, records.trends, conversations)
    add_feed_addresses(api, records.feeds, conversations)
    _add_options(api)
    return api


def _add_options(api: APIRouter) -> None:
    """The router's own answer would name only the first route of a path."""
    methods: dict[str, list[str]] = defaultdict(list)
    for route in api.routes:
        if isinstance(route, APIRoute):
            methods[route.path.removeprefix(api.prefix)] += route.methods or ()

    def allowing(names: list[str]) -> Callable[[], Response]:
        allowed = ", ".join([*names, *["HEAD"] * ("GET" in names), "OPTIONS"])
        return lambda: Response(status_code=204, headers={"Allow": allowed})

    for path, names in methods.items():
        api.options(path, include_in_schema=False)(allowing(names))


def _add_calls(api: APIRouter, records: Records, served: Mapping[str, Conversation]) -> None:
    archive = records.archive

    @api.get("/calls")
    def list_calls(
        domain: Name = None,
        outcome: Outcome | Literal["live"] | None = None,
        search: Name = None,
        since: Moment | None = None,
        until: Moment | None = None,
        limit: Limit = 50,
        cursor: Cursor = None,
    ) -> Page[ListedCall]:
        """Latest first. `search` takes the caller's words, name or number, an id or a reference."""
        slots = searched_slots(served, with_sensitive=False)
        which = Which(domain, outcome, _in_utc(since), _in_utc(until), search, searched=slots)
        found = archive.calls(which, limit + 1, int(cursor) if cursor else None)
        return page_of(with_upshots(records, found), limit, lambda call: str(call.id))

    @api.get("/calls/{call_id}")
    def read_call(call_id: CallId) -> CallDetail:
        """Its results have only the values that its turns show."""
        call, turns = stored_call(records, call_id), archive.turns(call_id)
        results = as_recorded(records.inbox.of_call(call_id), (turn.record for turn in turns))
        return CallDetail(call=with_upshots(records, [call])[0], turns=turns, results=results)

    @api.delete("/calls/{call_id}", status_code=204)
    def delete_call(call_id: CallId) -> None:
        """Its bookings stay, and so does whatever in the inbox is not ticked off."""
        if stored_call(records, call_id).outcome == "live":
            raise HTTPException(409, "that call is still going on")
        archive.delete(Which(call_ids=[call_id]))

    @api.put("/calls/{call_id}/rating", status_code=204)
    def rate_call(call_id: CallId, body: Rating) -> None:
        archive.rate(stored_call(records, call_id).call_id, body.rating)

    flac: dict[int | str, dict[str, Any]] = {200: {"content": {"audio/flac": {}}}}

    @api.get("/calls/{call_id}/turns/{number}/audio", response_class=Response, responses=flac)
    def read_audio(call_id: CallId, number: Number) -> Response:
        if (audio := archive.audio(call_id, number)) is None:
            raise HTTPException(404, "that turn was not recorded")
        return Response(audio, media_type="audio/flac")


def _add_inbox(api: APIRouter, records: Records) -> None:
    @api.get("/inbox")
    def count_open_items(domain: Name = None) -> dict[Tray, int]:
        return records.inbox.open_counts(domain)

    @api.get("/inbox/{tray}")
    def list_items(
        tray: Tray,
        domain: Name = None,
        done: bool | None = None,
        limit: Limit = 50,
        cursor: Cursor = None,
    ) -> Page[Item]:
        """Latest first."""
        found = records.inbox.items(tray, domain, done, limit + 1, int(cursor) if cursor else None)
        return page_of(found, limit, lambda item: str(item.id))

    @api.put("/inbox/{tray}/{item_id}", status_code=204)
    def tick_item(tray: Tray, item_id: Number, body: Tick) -> None:
        if not records.inbox.tick(tray, item_id, body.done):
            raise HTTPException(404, "that tray holds no such item")


def _add_erasure(api: APIRouter, records: Records) -> None:
    @api.post("/erasures")
    def erase(body: ByReference | ByPhone) -> Erased:
        """Erases a booking or a person for good. It is a POST so that no log holds the number."""
        try:
            if isinstance(body, ByPhone):
                erased = records.erasure.by_phone(body.phone, body.force, body.dry_run)
            else:
                erased = records.erasure.by_reference(body.reference, body.force, body.dry_run)
        except NeedsForceError as error:
            raise HTTPException(409, f"{error}. To erase it all the same, set `force`") from None
        except NotErasedError as error:
            raise HTTPException(409, str(error)) from None
        if not erased and erased.overwritten is not False:
            raise HTTPException(404, "nothing is stored under that")
        return erased


def _in_utc(moment: datetime | None) -> datetime | None:
    """SQLite compares times as text. Year 1 and year 9999 may have no such form."""
    return moment and moment.replace(year=min(max(moment.year, 4), 9996)).astimezone(UTC)
