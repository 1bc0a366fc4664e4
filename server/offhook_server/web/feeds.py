"""The calendar feeds, and the operator's routes for their addresses."""

from collections.abc import Mapping
from typing import Annotated

from fastapi import APIRouter, HTTPException, Path, Query, Response
from pydantic import BaseModel, Field

from offhook.conversation.conversation import Conversation
from offhook.errors import OffhookError
from offhook_server.calendars.addresses import HasAddressError, new_path
from offhook_server.calendars.feed import feed, path_of, whose
from offhook_server.store.bookings.feeds import Feed, Feeds
from offhook_server.store.database import StoreError
from offhook_server.web.console.requests import served_line

_TEXT = r"^[^\x00-\x1f]*$"


class FeedWanted(BaseModel, extra="forbid"):
    person: Annotated[str, Field(max_length=200, description="Null: the whole line.")] | None = None
    replace: Annotated[bool, Field(strict=True, description="End the address before.")] = False


class FeedAddress(BaseModel):
    # On this server. It is told only once.
    path: str


def feed_routes(feeds: Feeds, served: Mapping[str, Conversation]) -> APIRouter:
    """These need no token: the address is the secret."""
    routes = APIRouter(include_in_schema=False)

    @routes.api_route(path_of("{secret}"), methods=["GET", "HEAD"])
    def read_feed(secret: str) -> Response:
        missing = HTTPException(404, "there is no such calendar")
        if (found := feeds.opened_by(secret)) is None or found.domain not in served:
            raise missing
        domain = served[found.domain].domain
        try:
            person = whose(domain, found.person)
        except OffhookError:
            raise missing from None
        return Response(feed(feeds, found.domain, domain, person), media_type="text/calendar")

    return routes


def add_feed_addresses(api: APIRouter, feeds: Feeds, served: Mapping[str, Conversation]) -> None:
    @api.get("/feeds")
    def list_feeds(
        domain: Annotated[str | None, Query(max_length=200, pattern=_TEXT)] = None,
    ) -> list[Feed]:
        """Without their addresses, which are not stored."""
        return feeds.listed(domain)

    @api.post("/domains/{name}/feeds")
    def make_feed(name: str, body: FeedWanted) -> FeedAddress:
        domain = served_line(served, name).domain
        try:
            path = new_path(feeds, name, domain, body.person, body.replace)
        except StoreError:
            raise
        except HasAddressError as error:
            raise HTTPException(409, f"{error}. To do so, set `replace`") from None
        except OffhookError as error:
            raise HTTPException(409, str(error)) from None
        return FeedAddress(path=path)

    @api.delete("/feeds/{item_id}", status_code=204)
    def withdraw_feed(item_id: Annotated[int, Path(ge=0, le=2**31 - 1)]) -> None:
        if not feeds.withdraw(item_id):
            raise HTTPException(404, "there is no such feed")
