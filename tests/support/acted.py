"""A call made in acts, so that the dialogue manager is tested apart from understanding."""

import re
from datetime import datetime
from random import Random

from offhook.acts import Act, Reading
from offhook.dialogue.belief.tracker import Tracker
from offhook.dialogue.manager import Manager
from offhook.dialogue.policy.rules import Rules
from offhook.dialogue.state import Unknown
from offhook.generation.wording import Wording
from offhook.turn import Answer, Committed

# A Monday.
NOW = datetime(2030, 3, 4, 8, 0)
REFERENCE = "20304050"


def acts(written):
    """`negate inform(size=large)#2 choose(=1)`; `(size=large)` alone is an inform."""
    parsed = []
    for name, slot, value, item in re.findall(r"(\w*)(?:\((\w*)=?([^)]*)\))?(?:#(\d+))?", written):
        if name or slot:
            parsed.append(
                Act(name or "inform", slot or None, value or None, int(item) if item else None)
            )
    return tuple(parsed)


class ActedCall:
    def __init__(self, domain, answer=lambda query: Answer(), now=NOW, policy=None):
        self.manager = Manager(domain, Tracker(domain), policy or Rules())
        self.answer, self.now = answer, now
        self.queries = []
        self.decision = self.manager.start(now)

    def say(self, written, intent=None, probability=0.98, played=None, amendment=None):
        readings = (Reading(acts(written), probability, intent),)

        def turn(state):
            tracked = self.manager.tracking.update(
                state, readings, played, self.now, 0.0, amendment
            )
            return self.manager.decide(state, tracked, self.now)

        return self._run(turn)

    def settle(self, outcome=None):
        assert self.decision.commit
        outcome = outcome or Committed(REFERENCE)
        return self._run(lambda state: self.manager.after_commit(state, outcome, self.now))

    def _run(self, step):
        state = self.decision.state
        while True:
            try:
                self.decision = step(state)
                return self
            except Unknown as unknown:
                self.queries.append(unknown.query)
                state = state.with_answer(unknown.query, self.answer(unknown.query))

    @property
    def kinds(self):
        return [move.wording for move in self.decision.state.said]

    @property
    def text(self):
        wording = Wording(self.manager.domain)
        return " ".join(wording.part(m, Random(0), self.now).text for m in self.decision.state.said)

    def values(self, name):
        """The values of the reply's acts of this name."""
        return [act.value for act in self.decision.state.acts if act.act == name]

    @property
    def asked(self):
        return next((act.slot for act in self.decision.state.acts if act.act == "request"), None)

    @property
    def read_back(self):
        assert "read_back" in self.kinds, self.text
        return self.decision.state.proposal


def hear(call, *readings, intent=None):
    """A spoken turn. Each reading is its acts and its probability."""
    found = tuple(Reading(acts(written), p, intent) for written, p in readings)
    return call._run(lambda state: call.manager.respond(state, found, call.now))
