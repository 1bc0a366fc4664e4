"""Typed calls through the real switchboard, dialogue and store. Turns are written as acts, so
that nothing has to be trained: `reserve: (day=2030-03-05) (guests=4)`."""

import asyncio
from contextlib import asynccontextmanager
from types import SimpleNamespace

from offhook.acts import Reading
from offhook.call import inputs
from offhook.call import outputs as out
from offhook.conversation.conversation import Conversation
from offhook.conversation.interpreter import Interpretation
from offhook.dialogue.belief.tracker import Tracker
from offhook.trained import Trained
from offhook_server.calls import protocol
from offhook_server.switchboard import Switchboard
from tests.support.acted import acts


class ActReader:
    rescorer = SimpleNamespace(chance_of_end=lambda *_: 0.0)

    def start(self):
        return ()

    def phrases(self, system_acts):
        return ()

    def interpret(self, memory, system_acts, nbest, now):
        intent, _, written = nbest[0].text.rpartition(": ")
        readings = (Reading(acts(written), 0.98, intent or None),)
        return Interpretation(memory, nbest, readings, (), {}, None, ())


def switchboard(domain, records):
    conversation = Conversation(Trained(domain, ActReader(), Tracker(domain)))
    return Switchboard({domain.name: conversation}, records)


class ActedLine:
    rate = None

    def __init__(self):
        self.session = None
        self.events = []
        self.callers_turn = asyncio.Event()

    def flush(self):
        pass

    def report(self, event):
        self.events.append(protocol.encode(event, self.session and self.session.domain))
        if event == out.Now("listening") or isinstance(event, out.Ended):
            self.callers_turn.set()

    async def transfer(self, address):
        return False

    async def say(self, *turns):
        """All that the line says after the last of them."""
        for text in turns:
            await self.callers_turn.wait()
            self.callers_turn.clear()
            before = len(self.events)
            self.session.take(inputs.Text(text))
        await self.callers_turn.wait()
        return " ".join(e["text"] for e in self.events[before:] if e["type"] == "reply")

    @property
    def results(self):
        return [event for event in self.events if event["type"] == "result"]


@asynccontextmanager
async def calling(board, caller=None):
    line = ActedLine()
    async with board.connect(next(iter(board.conversations)), line, caller) as line.session:
        line.session.start()
        yield line


def call(board, *turns, caller=None):
    """The line's last words, and its result events."""

    async def run():
        async with calling(board, caller) as line:
            return await line.say(*turns), line.results

    return asyncio.run(run())
