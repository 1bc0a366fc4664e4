"""The turns that a line was least sure of, and their corrections."""

from collections.abc import Mapping
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query
from pydantic import BaseModel, Field

from offhook.acts import Act
from offhook.conversation.conversation import Conversation
from offhook.domain.values.listed import Listed
from offhook.errors import OffhookError
from offhook.records.corpus import Label
from offhook.records.corrections import CALLER_ACTS, checked_acts
from offhook.tone import Level
from offhook_server.calls.protocol import MAX_TEXT_CHARS
from offhook_server.store.archive import StoredTurn
from offhook_server.store.records import Records
from offhook_server.web.console.requests import CallId, Number, served_line, stored_call
from offhook_server.web.paging import TEXT, Limit, Name, Page, page_of

_MOST_VALUES = 300


class Correction(BaseModel, extra="forbid"):
    """What is left out is not labelled. Empty `acts` say that the turn meant nothing."""

    text: Annotated[str, Field(max_length=MAX_TEXT_CHARS, pattern=TEXT)] | None = None
    acts: Annotated[tuple[Act, ...], Field(max_length=500)] | None = None
    intent: Annotated[str, Field(max_length=200)] | None = None
    certainty: Level | None = None


class Vocabulary(BaseModel):
    acts: list[str]
    slots: list[str]
    requestable: list[str]
    tasks: list[str]
    # What the line calls each slot and question.
    labels: dict[str, str]
    # The first of those that a slot lists.
    values: dict[str, list[str]]
    # The slots of an order's items.
    of_items: list[str]


def add_review(api: APIRouter, records: Records, served: Mapping[str, Conversation]) -> None:
    @api.get("/review")
    def review_queue(
        domain: Name = None,
        limit: Limit = 50,
        cursor: Annotated[str | None, Query(pattern=r"^[01]\.[0-9]{1,9}_[0-9]{1,9}$")] = None,
    ) -> Page[StoredTurn]:
        """Turns that nobody has corrected, the least certain first."""
        doubt, _, last_id = (cursor or "").partition("_")
        before = (float(doubt), int(last_id)) if cursor else None
        found = records.archive.queue(domain, limit + 1, before)
        return page_of(found, limit, lambda turn: f"{turn.doubt:.4f}_{turn.id}")

    @api.get("/domains/{name}/vocabulary")
    def read_vocabulary(name: str) -> Vocabulary:
        """What a correction may name."""
        domain = served_line(served, name).domain
        called = {
            name: each.called for name, each in domain.spec.requestable.items() if each.called
        }
        items = (task.items for task in domain.tasks.values() if task.items)
        return Vocabulary(
            acts=list(CALLER_ACTS),
            slots=list(domain.slots),
            requestable=list(domain.spec.requestable),
            tasks=list(domain.tasks),
            labels=called | {name: slot.label for name, slot in domain.slots.items()},
            values={
                name: list(slot.type.values)[:_MOST_VALUES]
                for name, slot in domain.slots.items()
                if isinstance(slot.type, Listed)
            },
            of_items=[slot for each in items for slot in each.slots],
        )

    def stored_turn(call_id: str, number: int) -> StoredTurn:
        for turn in records.archive.turns(call_id):
            if turn.record.number == number:
                return turn
        raise HTTPException(404, "that call has no such turn")

    @api.put("/calls/{call_id}/turns/{number}/label")
    def correct_turn(call_id: CallId, number: Number, body: Correction) -> Label:
        """Answers with each value as the domain spells it."""
        call, turn = stored_call(records, call_id), stored_turn(call_id, number)
        if turn.record.masked or turn.record.medium not in ("speech", "text"):
            raise HTTPException(409, "that turn's record holds no words to correct")
        if call.domain not in served:
            raise HTTPException(409, f"this server does not serve {call.domain}")
        domain, earlier = served[call.domain].domain, turn.label or Label()
        # What the turn already has needs no check, even if the domain has been edited since.
        if body.intent not in (None, turn.record.intent, earlier.intent, *domain.tasks):
            raise HTTPException(409, f"the tasks are {', '.join(domain.tasks)}")
        known = (*turn.record.acts, *(earlier.acts or ()))
        try:
            acts = body.acts and checked_acts(body.acts, domain, domain.local(call.time), known)
        except OffhookError as error:
            raise HTTPException(409, str(error)) from None
        label = Label(text=body.text, acts=acts, intent=body.intent, certainty=body.certainty)
        records.archive.correct(turn, label)
        return label

    @api.delete("/calls/{call_id}/turns/{number}/label", status_code=204)
    def withdraw_correction(call_id: CallId, number: Number) -> None:
        """The turn goes back into the queue."""
        records.corrections.withdraw(stored_turn(call_id, number).id)
