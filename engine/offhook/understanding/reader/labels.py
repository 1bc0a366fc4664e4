"""What the reader says of a turn and of its words. Its sentences' README explains each."""

from enum import IntEnum
from typing import Literal, get_args

TurnAct = Literal[
    "yes", "no", "unsure", "question", "book", "cancel", "change", "lookup", "emergency", "others",
    "details", "done", "restate", "repeat", "restart", "wait", "person", "bye",
    "earliest", "latest", "cheapest", "any",
]  # fmt: skip
WordRole = Literal[
    "none", "date", "time", "back", "born", "count", "number", "code", "from", "to", "name",
    "address", "item", "option", "which", "shift", "note", "allergy",
]  # fmt: skip
Stance = Literal["wanted", "no", "was", "ask", "aside", "extra", "light", "ref", "off"]
# Whether a word is outside the items of an order, begins one, or goes on with it.
Grouping = Literal["outside", "begins", "inside"]

TURN_ACTS: tuple[TurnAct, ...] = get_args(TurnAct)
ROLES: tuple[WordRole, ...] = get_args(WordRole)
STANCES: tuple[Stance, ...] = get_args(Stance)
GROUPINGS: tuple[Grouping, ...] = get_args(Grouping)


class Hint(IntEnum):
    """What the domain's own lists know a word to be. The encoder takes it as the token's type."""

    NONE = 0
    LISTED = 1
    OPTION = 2
