"""The plainest moves, and finding one in a reply."""

from dataclasses import replace

from offhook.acts import Act, Move, Purpose, Remark

Moves = tuple[Move, ...]

OPEN = Move("open", (Act("hello"),))
ANYTHING_ELSE = Move("reqmore", (Act("reqmore"),), purpose=Purpose.ANYTHING_ELSE)


def remark(wording: Remark, topic: str | None = None, **facts: str) -> Move:
    """A move that asks and proposes nothing."""
    return Move(wording, (Act(wording, topic),), facts, topic)


def notice(wording: Remark, **facts: str) -> Move:
    """A remark that is owed, such as what has become of a booking."""
    return replace(remark(wording, None, **facts), owed=True)


def last(moves: Moves, *purposes: Purpose) -> Move | None:
    return next((move for move in reversed(moves) if move.purpose in purposes), None)
