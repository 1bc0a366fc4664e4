"""The turns that a line which takes orders was taught by its corrected calls."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from offhook.acts import Act, Acts
from offhook.languages.value_type import Words
from offhook.understanding.context import Context


def key_of(said: Words, context: Context) -> str:
    """ "A large latte" orders one, but puts one right at a read-back, or answers a question."""
    checks = context.prompt in ("read_back", "confirm", "which_slot", "select")
    return " ".join(("check:" if checks else "open:", *said))


@dataclass(frozen=True)
class TaughtOrders:
    # The acts of each, as a corpus writes them.
    turns: Mapping[str, Sequence[Mapping[str, Any]]]

    def acts(self, said: Words, context: Context) -> Acts | None:
        written = self.turns.get(key_of(said, context))
        return None if written is None else tuple(Act(**act) for act in written)
