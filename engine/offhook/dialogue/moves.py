"""The plainest moves, and finding one in a reply."""

from offhook.acts import Act, Move, Remark, WordingKey

Moves = tuple[Move, ...]

OPEN = Move("open", (Act("hello"),))
ANYTHING_ELSE = Move("reqmore", (Act("reqmore"),))


def remark(kind: Remark, topic: str | None = None, **facts: str) -> Move:
    """A move that asks and proposes nothing."""
    return Move(kind, (Act(kind, topic),), facts, topic)


def last(moves: Moves, *kinds: WordingKey) -> Move | None:
    return next((move for move in reversed(moves) if move.wording in kinds), None)
