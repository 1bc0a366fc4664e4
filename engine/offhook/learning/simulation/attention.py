"""How closely a simulated caller listens. benchmarks/caller_habits.py measures it on real calls."""

from offhook.acts import Acts

# Of one wrong value, when it is the question and when it is repeated in passing.
_NOTICED_WHEN_ASKED, _NOTICED_IN_PASSING = 0.932, 0.814
# Fitted to echoes of one, two and three values. A value's place among them made no difference.
_FADING = 0.27


def chance_to_notice(system_acts: Acts, in_passing: bool) -> float:
    """That the caller objects to one wrong value among those that a reply repeats."""
    kind = "implicit_confirm" if in_passing else "confirm"
    repeated = sum(act.act == kind and act.slot is not None for act in system_acts)
    alone = _NOTICED_IN_PASSING if in_passing else _NOTICED_WHEN_ASKED
    return float(alone / max(1, repeated) ** _FADING)
