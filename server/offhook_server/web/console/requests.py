"""The ids and numbers that the API's requests hold, and finding what they name."""

from collections.abc import Mapping
from typing import Annotated

from fastapi import HTTPException, Path
from pydantic import BeforeValidator

from offhook.conversation.conversation import Conversation
from offhook_server.store.archive import CallSummary, Which
from offhook_server.store.records import Records

LARGEST_ID = 2**31 - 1

CallId = Annotated[str, Path(pattern=r"^[0-9a-f]{1,32}$")]
Number = Annotated[int, Path(ge=0, le=LARGEST_ID)]


def _without_a_point(number: object) -> object:
    """JSON does not tell 5 from 5.0."""
    return int(number) if isinstance(number, float) and number.is_integer() else number


# It goes after the `Field` of a strict `int`.
WHOLE = BeforeValidator(_without_a_point)


def served_line(served: Mapping[str, Conversation], name: str) -> Conversation:
    if name not in served:
        raise HTTPException(404, "this server does not serve that domain")
    return served[name]


def stored_call(records: Records, call_id: str) -> CallSummary:
    for call in records.archive.calls(Which(call_ids=[call_id]), 1):
        return call
    raise HTTPException(404, "there is no such call; it may have expired")
