"""The network's parameters: what callers do about a slot, given their goal and the prompt."""

from collections.abc import Mapping
from typing import NamedTuple

# A caller's moves: say nothing of the slot, say the goal, say a new goal, agree, object.
SILENT, SAME, NEW, YES, NO = MOVES = range(5)
# How the goal stands to the prompt: none yet, the value that the prompt named, any other.
NO_GOAL, NAMED, HELD = STANCES = range(3)

Row = tuple[float, ...]


class Habit(NamedTuple):
    """One context's table."""

    # P(move | stance), a row for each stance.
    moves: tuple[Row, ...]
    # P(move) as understanding expects it, not knowing the goal; SAME and NEW look alike to it,
    # so both hold their sum. A reading's probability over this is its likelihood.
    expected: Row

    def likelihoods(self) -> tuple[Row, ...]:
        return tuple(
            tuple(p / prior for p, prior in zip(row, self.expected, strict=True))
            for row in self.moves
        )


# A context is the name of the line's act about the slot, or one of these.
OPEN = "open"
ELSEWHERE = "elsewhere"
READ_BACK = "read_back"
# A value of the line's own finding is put to the caller, who may have had none in mind.
SUGGESTED = "suggested"
PROPOSALS = frozenset({"confirm", "implicit_confirm", READ_BACK, SUGGESTED})

Habits = Mapping[str, Habit]


def _habit(no_goal: Row, named: Row, held: Row, expected: tuple[float, ...]) -> Habit:
    silent, inform, yes, no = expected
    return Habit((no_goal, named, held), (silent, inform, inform, yes, no))


def _unnamed(no_goal: Row, held: Row, expected: tuple[float, ...]) -> Habit:
    return _habit(no_goal, held, held, expected)


_ASKED = _unnamed(
    no_goal=(0.13, 0.0, 0.85, 0.0, 0.02),
    held=(0.13, 0.50, 0.35, 0.0, 0.02),
    expected=(0.13, 0.85, 1.0, 0.02),
)

# Columns: silent, same, new, yes, no. In `expected`: silent, inform, yes, no.
DEFAULT_HABITS: Habits = {
    OPEN: _unnamed(
        no_goal=(0.72, 0.0, 0.27, 0.0, 0.01),
        held=(0.79, 0.07, 0.13, 0.0, 0.01),
        expected=(0.79, 0.20, 1.0, 0.01),
    ),
    # Another slot is being asked about.
    ELSEWHERE: _unnamed(
        no_goal=(0.89, 0.0, 0.10, 0.0, 0.01),
        held=(0.90, 0.04, 0.05, 0.0, 0.01),
        expected=(0.89, 0.10, 1.0, 0.01),
    ),
    "request": _ASKED,
    "select": _ASKED,
    "confirm": _habit(
        no_goal=(0.08, 0.0, 0.40, 0.12, 0.40),
        named=(0.08, 0.05, 0.11, 0.68, 0.08),
        held=(0.08, 0.35, 0.12, 0.05, 0.40),
        expected=(0.08, 0.25, 0.49, 0.18),
    ),
    SUGGESTED: _habit(
        no_goal=(0.08, 0.0, 0.15, 0.59, 0.18),
        named=(0.08, 0.05, 0.08, 0.71, 0.08),
        held=(0.08, 0.15, 0.12, 0.45, 0.20),
        expected=(0.08, 0.15, 0.59, 0.18),
    ),
    "implicit_confirm": _habit(
        no_goal=(0.40, 0.0, 0.30, 0.01, 0.29),
        named=(0.85, 0.02, 0.06, 0.04, 0.03),
        held=(0.30, 0.33, 0.07, 0.01, 0.29),
        expected=(0.80, 0.11, 0.035, 0.055),
    ),
    # Each of several slots at once. A yes counts once for each, so it gets no lift from the
    # belief: P(yes | named) is just what was expected.
    READ_BACK: _habit(
        no_goal=(0.10, 0.0, 0.35, 0.10, 0.45),
        named=(0.20, 0.02, 0.07, 0.64, 0.07),
        held=(0.10, 0.33, 0.09, 0.03, 0.45),
        expected=(0.20, 0.10, 0.64, 0.10),
    ),
}
