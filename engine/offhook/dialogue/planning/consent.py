"""The one gate before anything is stored: a plain yes to a read-back of exactly those values."""

from offhook.acts import COURTESIES, Acts, has
from offhook.dialogue.tracking.update import Tracked


def consent(turn: Tracked) -> float:
    """The probability of a yes with nothing added; 0 unless that is the best reading."""
    # In an order, a value said again may be one more of it.
    read = {(a.slot, a.value) for a in turn.proposed if a.act == "confirm" and a.item is None}

    def is_plain_yes(acts: Acts) -> bool:
        added = (act for act in acts if act.act not in COURTESIES)
        return has(acts, "affirm") and all(
            a.act == "inform" and (a.slot, a.value) in read for a in added
        )

    if turn.unserved:
        return 0.0
    if not (turn.heard_read_back and turn.readings and is_plain_yes(turn.readings[0].acts)):
        return 0.0
    return sum(reading.probability for reading in turn.readings if is_plain_yes(reading.acts))
