"""One slot's goal across one turn: where each thing that the caller may have done takes it."""

from offhook.dialogue.belief.evidence import Event
from offhook.dialogue.belief.frame import SlotBelief
from offhook.dialogue.belief.habits import HELD, NAMED, NEW, NO, NO_GOAL, SAME, SILENT, YES, Row
from offhook.dialogue.belief.propagation import SlotFactor, Weights

UNSAID = "<unsaid>"
OTHER = "<other>"

MOVE_OF = {"silent": SILENT, "inform": NEW, "yes": YES, "deny": NO, "change": NO}
# Each is a stance, a move, and a weight that the likelihood of the two multiplies.
Ways = tuple[tuple[int, int, float], ...]


class GoalNode:
    """Each outcome is the sum over old goals of belief x likelihood x transition."""

    __slots__ = ("_belief", "_choices", "_named", "_outcomes", "_rows", "prior")

    def __init__(
        self, belief: SlotBelief, named: str | None, likelihoods: tuple[Row, ...], choices: float
    ) -> None:
        """`choices` is how many values a wrong hearing is drawn from."""
        self._belief = belief
        self._named = named
        self._rows = likelihoods
        self._choices = choices
        self._outcomes: dict[Event, SlotFactor] = {}
        self.prior = SlotFactor({**belief.goal, OTHER: belief.other, UNSAID: belief.unsaid})

    def after(self, event: Event) -> SlotFactor:
        outcome = self._outcomes.get(event)
        if outcome is None:
            outcome = self._outcomes[event] = SlotFactor(self._weights(*event))
        return outcome

    def as_named(self, withdrawn: float = 0.0) -> SlotFactor:
        """The goal was the value named, though the caller may now have withdrawn it."""
        named = self._named or ""
        p = self._belief.goal.get(named, 0.0)
        return SlotFactor({named: p * (1 - withdrawn), OTHER: p * withdrawn})

    def ways(self, event: Event) -> Ways:
        """The total of `after(event)` as a linear function of the likelihoods, for learning."""
        kind, value = event
        if kind == "inform":
            return self._ways_to_inform(value)
        move, unsaid = MOVE_OF[kind], self._belief.unsaid
        named = self._belief.goal.get(self._named or "", 0.0)
        held = max(0.0, 1 - unsaid - named)
        return (NO_GOAL, move, unsaid), (NAMED, move, named), (HELD, move, held)

    def _weights(self, kind: str, value: str) -> Weights:
        if kind == "inform":
            rows, ways = self._rows, self._ways_to_inform(value)
            return {value: sum([mass * rows[stance][move] for stance, move, mass in ways])}
        if kind == "silent":
            return self._scaled(SILENT)
        if kind == "yes":
            # Whoever agrees to a value has it as their goal from then on.
            return {value: sum(self._scaled(YES).values())}
        weights = self._scaled(NO)
        if kind == "change":
            return {OTHER: sum(weights.values())}
        weights[OTHER] += weights.pop(value, 0.0)
        return weights

    def _scaled(self, move: int) -> Weights:
        belief, rows = self._belief, self._rows
        held = rows[HELD][move]
        weights = {value: p * held for value, p in belief.goal.items()}
        if self._named in weights:
            weights[self._named] = belief.goal[self._named] * rows[NAMED][move]
        weights[OTHER] = belief.other * held
        weights[UNSAID] = belief.unsaid * rows[NO_GOAL][move]
        return weights

    def _ways_to_inform(self, value: str) -> Ways:
        """A new goal is one value among `choices`, while the old goal is said for sure. That is
        why a value gains so much from being heard again.
        """
        belief, named = self._belief, self._named
        same = belief.goal.get(value, 0.0)
        rival = 0.0 if named is None or named == value else belief.goal.get(named, 0.0)
        grouped = 0.0 if value in belief.dropped else belief.other / self._choices
        return (
            (NO_GOAL, NEW, belief.unsaid),
            (NAMED if value == named else HELD, SAME, same * self._choices),
            (HELD, SAME, grouped * self._choices),
            (NAMED, NEW, rival),
            (HELD, NEW, max(0.0, 1 - belief.unsaid - same - rival - grouped)),
        )
