"""The hand-written policy: it answers until a learned one is ready, and is the one to beat."""

from collections.abc import Iterator
from dataclasses import dataclass

from offhook.dialogue.policy.summary import Action, Kind, Summary

# The chance that a value of an item is right, beyond what the belief shows.
_EACH_VALUE = 0.9


@dataclass(frozen=True, slots=True)
class Rules:
    """The defaults won the search in benchmarks/rule_search.py, on simulated callers."""

    # Ask again where no usable value that was heard is likely enough to be the one.
    ask_below: float = 0.15
    confirm_below: float = 0.15
    # The same, once no question is left with which a value could be repeated.
    confirm_last_below: float = 0.75
    # The same, for a name, a number or an address.
    confirm_dictated_below: float = 0.9
    # Choose between two values where the second has at least this probability.
    select_above: float = 0.25
    commit_above: float = 0.7
    # Settle a doubt at once, or leave it until every slot has a value.
    doubts_first: bool = False
    # Repeat only the least sure value, where it is below this.
    point_below: float = 0.8
    # Ask for letters or keys once a slot has been asked for this often.
    exact_after: int = 1
    # Suggest keys for a phone number the first time that it is asked for.
    keys_at_once: bool = True
    # Check an item of an order whole where it is below this, less a share for each of its values.
    check_item_below: float = 0.65
    # Do so as it is heard, or leave it until the order is complete and has been repeated.
    items_at_once: bool = False

    def choose(self, summary: Summary) -> Action:
        wanted = (action for action in self._wishes(summary) if action in summary.actions)
        return next(wanted, summary.actions[0])

    def _wishes(self, summary: Summary) -> Iterator[Action]:
        if summary.cues.yes >= self.commit_above:
            yield Action(Kind.COMMIT)
        gaps, doubts = [], []
        slots = summary.slots.values()
        is_complete = not any(slot.missing for slot in slots)
        confirm_below = max(self.confirm_below, self.confirm_last_below * is_complete)
        points = any(slot.fresh and slot.first < self.point_below for slot in slots)
        for name, slot in summary.slots.items():
            # A third try by ear would be the last.
            is_hopeless = slot.has_exact_way and slot.fresh and slot.denials > 1
            if slot.missing or slot.heard < self.ask_below or is_hopeless:
                exact = slot.asked >= self.exact_after or (self.keys_at_once and slot.best_keyed)
                exact = exact or is_hopeless
                ways = [Kind.EXACT] * exact + [Kind.POINTED] * points
                gaps += [Action(kind, name) for kind in (*ways, Kind.IMPLICIT, Kind.ASK)]
            elif slot.rival >= self.select_above:
                doubts.append(Action(Kind.SELECT, name))
            elif slot.fresh and slot.first < max(
                confirm_below, self.confirm_dictated_below * slot.dictated
            ):
                doubts.append(Action(Kind.CONFIRM, name))
        yield from (
            Action(Kind.ITEM, item=number)
            for number, item in summary.items.items()
            if item.first * _EACH_VALUE**item.size * (not item.unexpected) < self.check_item_below
            and (self.items_at_once or not summary.takes_items)
        )
        yield from doubts + gaps if self.doubts_first else gaps + doubts
        yield Action(Kind.WHICH)
        yield Action(Kind.OFFER)
