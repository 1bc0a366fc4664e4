"""Does ahead of time the slow first readings of the console's views."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress

from offhook.conversation.conversation import Conversation
from offhook.dialogue.tasks.stored import Stored
from offhook_server.store.database import StoreError
from offhook_server.store.records import Records
from offhook_server.web.console.grouping import grouped

_EVERY_S = 30


async def keep_warm(records: Records, served: Mapping[str, Conversation]) -> None:
    """After a start, and after a line is reloaded or is asked something new.

    One step runs at a time, so calls lose one thread at most.
    """
    read: dict[str, int] = {}
    embedded: dict[str, tuple[int, int | None]] = {}

    def read_diary(name: str, line: Conversation) -> None:
        # By identity, so that no line is kept alive after its reload.
        if line.domain.diaries and read.get(name) != id(line.domain):
            records.diaries.busy(name, Stored(line.domain))
            read[name] = id(line.domain)

    def embed_questions(name: str, line: Conversation) -> None:
        if embedded.get(name) != (latest := (id(line.reader), records.answers.last_asked(name))):
            grouped(records.answers.waiting(name), line)
            embedded[name] = latest

    while True:
        # Diaries first, since callers need them too.
        for step in (read_diary, embed_questions):
            for name in list(served):
                # The scribe reports a database that is away.
                with suppress(StoreError):
                    await asyncio.to_thread(step, name, served[name])
        await asyncio.sleep(_EVERY_S)
