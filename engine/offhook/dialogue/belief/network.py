"""One time slice of the dynamic Bayesian network (Ahmad, section 3.1.2)."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from offhook.acts import DONTCARE, Acts, Readings
from offhook.dialogue.belief.evidence import SILENCE, LineTurn, Response, read_prompt, read_response
from offhook.dialogue.belief.frame import Frame
from offhook.dialogue.belief.goal import GoalNode
from offhook.dialogue.belief.habits import HELD, NAMED, NO, Habits
from offhook.dialogue.belief.propagation import Exclusion, SlotFactor, Term, Weights, propagate
from offhook.domain.model import Domain, Slot
from offhook.domain.values.listed import Listed

# A recogniser repeats its mistakes, so a wrong hearing is drawn from a few values however many
# the slot has. More would make a value heard twice look surer than it is.
CONFUSABLE = 5


class Slice(NamedTuple):
    prompt: LineTurn
    # One for each reading.
    responses: list[Response | None]
    # The slots that the turn bears on. The rest cost nothing.
    nodes: dict[str, GoalNode]


class Posterior(NamedTuple):
    goals: dict[str, Weights]
    # One for each reading.
    readings: list[float]


class Network:
    def __init__(self, domain: Domain, habits: Habits) -> None:
        self.habits = habits
        self._likelihoods = {name: habit.likelihoods() for name, habit in habits.items()}
        self._choices = {name: _choices(slot) for name, slot in domain.slots.items()}
        self._pairs = [
            (name, slot.spec.differs_from)
            for name, slot in domain.slots.items()
            if slot.spec.differs_from
        ]

    def slice(self, frame: Frame, system_acts: Acts, readings: Readings) -> Slice:
        prompt = read_prompt(system_acts, frame, self.habits)
        responses = [read_response(reading.acts, prompt, frame) for reading in readings]
        touched = {slot: None for slot, context in prompt.contexts.items() if context.named}
        for response in responses:
            if response:
                touched.update(dict.fromkeys(response.events))
        return Slice(prompt, responses, {s: self.node(frame, prompt, s) for s in touched})

    def infer(self, turn: Slice, frame: Frame, readings: Readings) -> Posterior:
        clashes = list(self._clashes(turn, frame))
        unchanged = [node.prior for node in turn.nodes.values()]
        # What the readings leave over is a turn that was not understood.
        terms = [Term(max(0.0, 1 - sum([r.probability for r in readings])), unchanged)]
        owners = []
        for index, response in enumerate(turn.responses):
            p = readings[index].probability
            added = self._terms(turn, response, p) if response else [Term(p, unchanged)]
            terms += added
            owners += [index] * len(added)
        goals, masses = propagate(terms, clashes)
        posterior = [0.0] * len(readings)
        for index, mass in zip(owners, masses[1:], strict=True):
            posterior[index] += mass
        return Posterior(dict(zip(turn.nodes, goals, strict=True)), posterior)

    def node(self, frame: Frame, prompt: LineTurn, slot: str) -> GoalNode:
        name, named = prompt.context(slot)
        return GoalNode(frame[slot], named, self._likelihoods[name], self._choices[slot])

    def _terms(self, turn: Slice, response: Response, probability: float) -> list[Term]:
        events = response.events
        outcomes = [node.after(events.get(slot, SILENCE)) for slot, node in turn.nodes.items()]
        if not response.blames_any:
            return [Term(probability, outcomes)]
        # P(no | goals) has one value if all are as named and another if not: every case at the
        # second, less the first case at the second, plus the first case at its own. A caller who
        # objects to the right values has withdrawn one of them.
        proposed = turn.prompt.proposed
        rows = self._likelihoods[turn.prompt.contexts[next(iter(proposed))].name]
        wrong, right = probability * rows[HELD][NO], probability * rows[NAMED][NO]
        every: list[SlotFactor] = []
        named: list[SlotFactor] = []
        withdrawn: list[SlotFactor] = []
        for (slot, node), outcome in zip(turn.nodes.items(), outcomes, strict=True):
            blamed = slot in proposed
            every.append(node.prior if blamed else outcome)
            named.append(node.as_named() if blamed else outcome)
            withdrawn.append(node.as_named(1 / len(proposed)) if blamed else outcome)
        return [Term(wrong, every), Term(-wrong, named), Term(right, withdrawn)]

    def _clashes(self, turn: Slice, frame: Frame) -> Iterator[Exclusion]:
        """Only values given in this turn count, so that one clash is not charged every turn."""
        for pair in self._pairs:
            if pair[0] not in turn.nodes and pair[1] not in turn.nodes:
                continue
            first, second = (_given(turn.responses, slot) for slot in pair)
            shared = first & {*second, *frame[pair[1]].goal} | second & {*frame[pair[0]].goal}
            if values := frozenset(shared - {DONTCARE}):
                for slot in pair:
                    if slot not in turn.nodes:
                        turn.nodes[slot] = self.node(frame, turn.prompt, slot)
                order = list(turn.nodes)
                yield Exclusion(order.index(pair[0]), order.index(pair[1]), values)


def _given(responses: Sequence[Response | None], slot: str) -> set[str]:
    events = [response.events.get(slot, SILENCE) for response in responses if response]
    return {value for kind, value in events if kind == "inform"}


def _choices(slot: Slot) -> int:
    """A listed slot can also be `dontcare`."""
    listed = len(slot.type.values) + 1 if isinstance(slot.type, Listed) else CONFUSABLE
    return min(listed, CONFUSABLE)
