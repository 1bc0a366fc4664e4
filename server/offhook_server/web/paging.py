"""What every list of the API takes and gives."""

from collections.abc import Callable
from typing import Annotated, Generic, TypeVar

from fastapi import Query
from pydantic import BaseModel

_Row = TypeVar("_Row")

TEXT = r"^[^\x00-\x1f]*$"
ID = r"^[0-9]{1,9}$"

Limit = Annotated[int, Query(ge=1, le=200)]
Cursor = Annotated[str | None, Query(pattern=ID, description="`next` of a page.")]
Name = Annotated[str | None, Query(max_length=200, pattern=TEXT)]


class Page(BaseModel, Generic[_Row]):
    items: list[_Row]
    # Pass it as `cursor`. Null on the last page.
    next: str | None


def page_of(found: list[_Row], limit: int, cursor: Callable[[_Row], str]) -> Page[_Row]:
    """`found` has one more than the limit if there is another page."""
    return Page(items=found[:limit], next=cursor(found[limit - 1]) if len(found) > limit else None)
