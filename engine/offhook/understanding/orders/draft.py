"""An item, while the words of a turn are gathered into it."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from offhook.acts import Act, Acts
from offhook.understanding.orders.hearing import Hearing


@dataclass
class Draft:
    """What the turn says of one item."""

    # The heads that the new or replacing item may have; several, for a short name.
    names: Acts = ()
    short_name: str = ""
    count: int | None = None
    # By what each is about, so that of "small, I mean large" only the second stands.
    options: dict[object, Act] = field(default_factory=dict)
    # Which item of the order it is.
    pointers: list[Act] = field(default_factory=list)
    # Each one of them has become an item of its own.
    is_shared_out: bool = False
    # The place of its head, where the turn has named it.
    at: int | None = None
    # It is one for each of some people, and the line has to ask how many they are.
    is_uncounted: bool = False

    def acts(self, hearing: Hearing) -> Iterator[Act]:
        yield from self.pointers
        if self.count is not None:
            yield Act("inform", hearing.quantity, str(self.count))
        elif self.is_uncounted and hearing.quantity:
            yield Act("change", hearing.quantity)
        if self.names[1:]:
            yield Act("unclear", hearing.head, self.short_name)
        else:
            yield from self.names
        yield from self.options.values()
