"""A typed call to a trained line, in which every commit is stored."""

import math
from copy import copy
from functools import cache

from offhook.acts import Hypothesis
from offhook.conversation.conversation import Conversation
from offhook.turn import MOST_QUERIES, Answer, Committed, Keyed, Said
from offhook_server.lines.cache import open_domain
from tests.support.acted import NOW, REFERENCE


@cache
def line(name):
    return Conversation(open_domain(str(name)))


class TypedCall:
    def __init__(self, name, *turns, outcome=None):
        self._line = line(name)
        self._outcome = outcome or Committed(REFERENCE)
        self.turn = self._line.start(NOW, 0)
        self.stored = self.heard = None
        for text in turns:
            vars(self).update(vars(self.say(text)))

    def say(self, *hearings):
        """The call one turn on. Each hearing is a tenth as likely as the one before."""
        scored = (Hypothesis(text, -at * math.log(10)) for at, text in enumerate(hearings))
        return self.give(Said(tuple(scored)))

    def press(self, keys):
        return self.give(Keyed(keys))

    def give(self, given):
        after = copy(self)
        turn = self._respond(self.turn.state, given)
        after.heard, after.stored = turn.heard, turn.commit
        after.turn = self._respond(turn.state, self._outcome) if turn.commit else turn
        return after

    def _respond(self, state, given):
        turn = self._line.respond(state, given, NOW)
        for _ in range(MOST_QUERIES):
            turn = self._line.respond(turn.state, Answer(), NOW) if turn.query else turn
        assert not turn.query
        return turn

    @property
    def text(self):
        return self.turn.reply.text

    @property
    def asked(self):
        return next((act.slot for act in self.turn.reply.acts if act.act == "request"), None)

    @property
    def note(self):
        return "; ".join(self.turn.state.dialogue.notes)

    @property
    def believed(self):
        """The likely value of each slot, then of each item's."""
        dialogue = self.turn.state.dialogue
        return [
            {slot: belief.best[0] for slot, belief in frame.items() if belief.best[1] > 0.15}
            for frame in (dialogue.frame, *dialogue.items.values())
        ]
