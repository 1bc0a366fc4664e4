"""The JSON that a hook is given and gives back, whether it is a function or a URL."""

from collections.abc import Sequence
from typing import Any, Literal

from pydantic import BaseModel, StrictBool, ValidationError

from offhook.acts import DONTCARE, Facts
from offhook.errors import OffhookError
from offhook.turn import Query, Refusal
from offhook_server.store.bookings.ledger import Pending
from offhook_server.store.origin import Origin

Kind = Literal["lookup", "check", "commit"]
Request = dict[str, Any]

MAX_MESSAGE_CHARS = 300


class HookError(OffhookError):
    """A hook cannot be used, or has not given an answer."""


class _Verdict(BaseModel):
    ok: StrictBool
    slot: str | None = None
    message: str | None = None


def query_request(query: Query, origin: Origin) -> Request:
    request = _request(query.kind, origin, query.task)
    if query.kind == "lookup":
        request |= {"reference": query.replaces} if query.replaces else {}
        return request | {"slots": {n: v for n, v in query.slots.items() if v != DONTCARE}}
    action = "changed" if query.replaces else "new"
    return request | _booking(action, query.replaces, query.slots, query.items)


def commit_request(pending: Pending) -> Request:
    """The same at every attempt."""
    booking = _booking(pending.action, pending.reference, pending.slots, pending.items)
    key = {"idempotency_key": pending.idempotency_key}
    return _request("commit", pending.origin, pending.task) | booking | key


def refusal_in(answer: object) -> Refusal | None:
    """An answer that is not clearly a yes or a no is neither."""
    if answer is None:
        return None
    try:
        verdict = _Verdict.model_validate(answer)
    except ValidationError:
        raise HookError('its answer is not like {"ok": true} or {"ok": false}') from None
    message = one_line(verdict.message or "")[:MAX_MESSAGE_CHARS]
    return None if verdict.ok else Refusal("hook", verdict.slot, message or None)


def one_line(text: str) -> str:
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())


def _request(kind: str, origin: Origin, task: str) -> Request:
    return {"hook": kind, **origin.columns(), "task": task}


def _booking(action: str, reference: str | None, slots: Facts, items: Sequence[Facts]) -> Request:
    """Copies, since a function may change what it is given."""
    return {
        "action": action,
        "reference": reference,
        "slots": dict(slots),
        "items": [dict(item) for item in items],
    }
