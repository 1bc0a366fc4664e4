"""The hand-written policy: it answers until a learned one is ready, and is the one to beat."""

from collections.abc import Iterator
from dataclasses import dataclass

from offhook.dialogue.policy.summary import Action, Kind, Summary


@dataclass(frozen=True, slots=True)
class Rules:
    """The defaults won the search in benchmarks/rule_search.py, on simulated callers."""

    ask_below: float = 0.15
    confirm_below: float = 0.15
    # Choose between two values where the second has at least this probability.
    select_above: float = 1.0
    commit_above: float = 0.8
    # Settle a doubt at once, or leave it until every slot has a value.
    doubts_first: bool = False

    def choose(self, summary: Summary) -> Action:
        wanted = (action for action in self._wishes(summary) if action in summary.actions)
        return next(wanted, summary.actions[0])

    def _wishes(self, summary: Summary) -> Iterator[Action]:
        if summary.cues.yes >= self.commit_above:
            yield Action(Kind.COMMIT)
        gaps, doubts = [], []
        for name, slot in summary.slots.items():
            if slot.missing or slot.first < self.ask_below:
                gaps += [Action(Kind.IMPLICIT, name), Action(Kind.ASK, name)]
            elif slot.second >= self.select_above:
                doubts.append(Action(Kind.SELECT, name))
            elif slot.first < self.confirm_below:
                doubts.append(Action(Kind.CONFIRM, name))
        yield from doubts + gaps if self.doubts_first else gaps + doubts
        yield Action(Kind.WHICH)
        yield Action(Kind.OFFER)
