"""A caller estimated from a corpus: it draws each turn from P(d | d', h) (Torres et al., eq. 10).

The corpus gives the kinds of act and the roles of their slots. The goal gives the values.
"""

from collections import Counter
from collections.abc import Sequence
from random import Random

from offhook.acts import Act, Acts, asked_slot, has
from offhook.errors import OffhookError
from offhook.learning.simulation.goal import Goal
from offhook.learning.simulation.graph import Graph
from offhook.learning.simulation.roles import Pattern, Situation, Viewpoint, caller_steps
from offhook.records.corpus import CorpusCall


def caller_graph(calls: Sequence[CorpusCall]) -> Graph[Pattern]:
    steps = [step for call in calls for step in caller_steps(call)]
    if not any(role for _, pattern in steps for _, role in pattern):
        raise OffhookError(
            "a caller is estimated from turns with label.acts (and no label.only) that give values;"
            " the corpus has too few"
        )
    # The question, whether it is wrong, and whether the caller has been served.
    return Graph(steps, firm_parts=3)


class EstimatedCaller:
    hesitates = uses_keys = False

    def __init__(self, graph: Graph[Pattern], goal: Goal, random: Random) -> None:
        if goal.items:
            raise OffhookError(
                f"the task {goal.task.name} takes a list of items, which an estimated caller"
                " cannot order"
            )
        self.goal = goal
        self._graph = graph
        self._random = random
        self._view = Viewpoint(list(goal.values), self._suits)
        self._questions = list(goal.domain.spec.requestable)
        self._gone = False

    def respond(self, system_acts: Acts) -> tuple[Acts, str | None] | None:
        """Its acts and the task that they name; None when it hangs up."""
        if self._gone:
            return None
        situation = self._view.hear(system_acts)
        counts = self._graph.counts(situation, lambda edge: self._can_say(edge, situation))
        if not counts:
            return None
        (pattern,) = self._random.choices(list(counts), list(counts.values()))
        acts = self._filled_in(pattern)
        self._view.say(acts)
        self._gone = has(acts, "bye")
        astray = asked_slot(system_acts) not in (None, *self.goal.task.slots)
        opens = situation.question == "open" or not situation.told or astray
        return acts, self.goal.task.name if opens and has(acts, "inform") else None

    def _can_say(self, pattern: Pattern, situation: Situation) -> bool:
        """It has the slots that the pattern needs, and a yes or a no would be true."""
        for (name, role), count in Counter(pattern).items():
            if role and count > len(self._view.slots(role)):
                return False
            if name == "request" and count > len(self._questions):
                return False
            if name == "affirm" and situation.wrong:
                return False
            if name == "negate" and not (situation.wrong or situation.mistaken):
                return False
        return True

    def _filled_in(self, pattern: Pattern) -> Acts:
        acts: list[Act] = []
        for (name, role), count in Counter(pattern).items():
            if role:
                slots = self._random.sample(self._view.slots(role), count)
                acts += (Act(name, slot, self.goal.wish(slot)) for slot in slots)
            elif name == "request":
                acts += (Act(name, fact) for fact in self._random.sample(self._questions, count))
            else:
                acts.append(Act(name))
        return tuple(acts)

    def _suits(self, slot: str, value: str) -> bool:
        return value == self.goal.wish(slot) or self.goal.accepts(slot, value)
