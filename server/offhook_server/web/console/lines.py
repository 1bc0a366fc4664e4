"""What the console needs to know of each line before it shows anything."""

from collections.abc import Mapping
from datetime import date
from typing import Literal

from fastapi import APIRouter
from pydantic import BaseModel
from tzlocal import get_localzone_name

from offhook.conversation.conversation import Conversation
from offhook.domain.model import Domain
from offhook_server.store import tables


class ServedLine(BaseModel):
    name: str
    title: str
    zone: str
    language: str
    today: date
    kind: Literal["diary", "orders", "list"]
    # Its calls' records hold what was said.
    keeps_words: bool


def add_lines(api: APIRouter, served: Mapping[str, Conversation]) -> None:
    @api.get("/lines")
    def list_lines() -> list[ServedLine]:
        """A line that names no time zone has the server's."""
        return [_described(name, talk.domain) for name, talk in list(served.items())]


def _described(name: str, domain: Domain) -> ServedLine:
    takes_orders = any(task.items for task in domain.tasks.values())
    return ServedLine(
        name=name,
        title=domain.spec.title or name,
        zone=domain.spec.timezone or get_localzone_name() or "UTC",
        language=domain.spec.language,
        today=domain.local(tables.now()).date(),
        kind="diary" if domain.diaries else "orders" if takes_orders else "list",
        keeps_words=domain.spec.transcripts,
    )
