"""A call's results as its record may show them: with only the values that its turns show.

The domain is not asked, since it may have been edited since the call, or be served no longer.
"""

from collections.abc import Iterable

from offhook.acts import Facts
from offhook.records.turn_record import TurnRecord
from offhook_server.store.inbox import Item


class CallResult(Item):
    # The names of the values that are left out. The inbox has them.
    withheld: list[str]


def as_recorded(results: Iterable[Item], turns: Iterable[TurnRecord]) -> list[CallResult]:
    shown = {
        (act.slot, act.value)
        for turn in turns
        if not turn.masked
        for act in (*turn.prompt_acts, *turn.acts)
    }

    def public(facts: Facts) -> dict[str, str]:
        return dict(pair for pair in facts.items() if pair in shown)

    def recorded(result: Item) -> CallResult:
        pairs = (pair for facts in (*result.items, result.slots) for pair in facts.items())
        return CallResult(
            # A hook's reason may quote any value.
            **result.model_dump(exclude={"slots", "items", "problem"}),
            slots=public(result.slots),
            items=list(map(public, result.items)),
            withheld=list(dict.fromkeys(pair[0] for pair in pairs if pair not in shown)),
        )

    return list(map(recorded, results))
