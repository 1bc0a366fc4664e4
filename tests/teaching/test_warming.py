"""What the console's slow views need is worked out before anybody asks."""

import asyncio
from queue import Queue
from types import SimpleNamespace

import numpy as np

from offhook_server.background import in_background
from offhook_server.store.origin import Origin
from offhook_server.web.console import warming
from offhook_server.web.console.grouping import grouped
from tests.support.bookings import bundled


class NotingReader:
    def __init__(self):
        self.read = Queue()

    def vectors(self, texts):
        for text in texts:
            self.read.put(text)
        return np.eye(8, dtype=np.float32)[[len(text) % 8 for text in texts]]


def test_questions_are_embedded_ahead_and_so_are_later_ones(store, monkeypatch):
    line, diaries = SimpleNamespace(domain=bundled("salon"), reader=NotingReader()), []
    monkeypatch.setattr(warming, "_EVERY_S", 0.01)
    monkeypatch.setattr(store.diaries, "busy", lambda name, _: diaries.append(name))

    def ask(words):
        store.add_question(Origin("call", "salon", None), words)
        store.scribe.flush()

    async def embedded():
        return await asyncio.to_thread(line.reader.read.get, timeout=30)

    async def serve():
        async with in_background(warming.keep_warm(store, {"salon": line})):
            assert {await embedded(), await embedded()} == {"is there parking", "any dogs"}
            ask("is there a lift")
            assert await embedded() == "is there a lift"

    ask("is there parking")
    ask("any dogs")
    asyncio.run(serve())
    assert diaries == ["salon"]
    assert sum(group.count for group in grouped(store.answers.waiting("salon"), line)) == 3
