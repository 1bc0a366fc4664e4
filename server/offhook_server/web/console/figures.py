"""The overview's figures, by each line's own clock and in its own words."""

from collections.abc import Mapping
from datetime import timedelta, tzinfo
from typing import Annotated

from fastapi import APIRouter, Query

from offhook.conversation import callback
from offhook.conversation.conversation import Conversation
from offhook.domain.model import Domain
from offhook.domain.templates import placeholders
from offhook_server.store.trends import Period, Question, Trends, edges
from offhook_server.web.paging import Name

# Of a question about no slot, and of one about a slot.
_PLAIN = {
    "hello": "The greeting, or \u201cHow can I help?\u201d",
    "reqmore": "\u201cAnything else?\u201d",
    "read_back": "Reading it all back for a yes",
    "which_slot": "\u201cWhat should I change?\u201d",
    "select": "Asking which question was meant",
    "confirm": "Asking whether to go ahead",
    "bye": "The goodbye",
}
_ABOUT = {
    "request": "Asking for the {}",
    "confirm": "Asking for a yes to the {}",
    "select": "Offering a choice of {}",
}


class WordedQuestion(Question):
    # As the line asks it, or what the line was doing.
    wording: str


def add_figures(api: APIRouter, trends: Trends, served: Mapping[str, Conversation]) -> None:
    def domain_of(name: str | None) -> Domain | None:
        talk = served.get(name) if name else next(iter(served.values()), None)
        return talk.domain if talk else None

    def zone_of(name: str | None) -> tzinfo | None:
        domain = domain_of(name)
        return domain.zone if domain else None

    @api.get("/trends")
    def read_trends(
        domain: Name = None,
        periods: Annotated[int, Query(ge=1, le=200)] = 24,
        hours: Annotated[int, Query(ge=1, le=744, description="In each period.")] = 1,
    ) -> list[Period]:
        """By the line's clock, or the first line's. A period of 24 hours is a calendar day."""
        return trends.periods(domain, periods, hours, zone_of(domain))

    @api.get("/stuck")
    def list_stuck_questions(
        domain: Name = None,
        hours: Annotated[int, Query(ge=1, le=100_000)] = 24,
        days: Annotated[int | None, Query(ge=1, le=4000, description="In place of hours.")] = None,
    ) -> list[WordedQuestion]:
        """Over the same hours or calendar days as `trends`."""
        zone = zone_of(domain)
        since = edges(1, 1, zone)[1] - timedelta(hours=hours)
        found = trends.stuck(domain, edges(1, 24 * days, zone)[0] if days else since)
        return [
            WordedQuestion(**dict(each), wording=_worded(each.question, domain_of(each.domain)))
            for each in found
        ]


def _worded(question: str, domain: Domain | None) -> str:
    act, _, name = question.partition(" ")
    if not name or act not in _ABOUT:
        return _PLAIN.get(act, "Something else that the line said")
    slot = domain.slots.get(name) if domain else None
    if slot is None and domain and name == callback.SLOT:
        slot = callback.callback_domain(domain.spec.language).slots[name]
    asks = slot.spec.ask if slot and act == "request" else ()
    if own := next((ask for ask in asks if not placeholders(ask)), None):
        return f"\u201c{own}\u201d"
    return _ABOUT[act].format(slot.label if slot else name.replace("_", " ").replace(".", " "))
