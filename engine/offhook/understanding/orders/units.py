"""A turn as a row of units: the values of items, the cues between them, and other words."""

from collections.abc import Collection
from dataclasses import dataclass

from offhook.acts import Act

# An `option` fills a slot that holds one value, and a `trimming` one that holds many.
CHOICES = ("option", "trimming")
# The `head` names an item.
VALUES = ("head", *CHOICES)
# What may stand between an article and its head. `strange` is an unknown word.
QUALITIES = (*CHOICES, "strange", "portion", "extra", "light")
ARTICLES = ("a", "the", "of_them")
BREAKS = ("and", "but", "pause", "stop")
LEADS = (*BREAKS, "filler")
# What may follow the last word of a phrase. The end of the turn has no kind.
ENDS = ("", *LEADS, "courtesy")
REMOVALS = ("remove", "cancel")
REFUSALS = ("no", "without")
PLACES = {"first": "1", "second": "2", "third": "3", "last": "last", "all": "all", "rest": None}
COPIES = {"again": "another", "same": "same"}
# Cues that are units of another kind, which keep the cue's name.
SHADES = {
    "wanting": "opener", "about": "opener", "only": "filler", "please": "courtesy",
    "afresh": "correction", "usually": "word", "speaker": "opener", "being": "opener",
    "both": "all", "namely": "filler", "like": "word", "compound": "word",
    "actually": "filler", "enough": "word", "too": "more", "not_too": "word", "dislike": "word",
    "of": "portion", "keeping": "word", "forgoing": "cancel", "each": "all", "everyone": "word",
    "caller": "word", "company": "word", "mine": "word", "his": "the", "caller_will": "opener",
    "anew": "word", "every": "word", "as": "word", "some": "a", "then": "and", "had": "word",
    "ago": "word", "leaving": "take", "adding_it": "it", "naming": "word",
    "of_the": "of_them", "one_fewer": "word", "reporting": "word", "overall": "filler",
    "too_many": "word", "wrong": "word", "take_a": "word", "something": "word",
    "everything": "word", "doubled": "same", "remark": "word", "money": "word",
}  # fmt: skip
# Cues that are counts.
FIGURES = {"just_one": 1, "twice": 2}
# `other` is a value of a slot that is no item's.
KINDS = (
    *VALUES, "count", "other", "strange", "word", "pause", "stop",
    # The cues of models/shared/en/items.yaml.
    *ARTICLES, *PLACES, *REMOVALS, *REFUSALS, "it", "one", "portion", "and", "but", "with", "to",
    "more", *COPIES, "further", "extra", "light", "times", "take", "off", "make", "change",
    "correction", "instead", "instead_of", "asking", "inverting", "opener", "filler", "measure",
    "courtesy", "finished", "card", *SHADES, *FIGURES,
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Diners:
    """The people for each of whom an item is ordered."""

    size: int | None
    # They were not named, so they may be as many as the things that were ordered before.
    as_ordered: bool = False


@dataclass(frozen=True, slots=True)
class Unit:
    kind: str
    # Its words' places. Punctuation has none.
    start: int
    end: int
    # What it may inform, the likeliest first.
    informs: tuple[Act, ...] = ()
    # It only sounds like a value, or is a part of one.
    doubtful: bool = False
    # How much it sounds like one; 0 for words that are spelled as a value.
    likeness: float = 0.0
    # It is only a part of the name of each value that it informs.
    short: bool = False
    # Its last word is a part of one too: "mayo".
    clipped: bool = False
    # It is one head's own name, and a part of others': "tea" beside "mint tea".
    shared: bool = False
    # The heads of which it is also the general name: "coffee" for a latte.
    covers: frozenset[Act] = frozenset()
    # One of `SHADES` or `FIGURES`. A head is `discussed`, a `kind_of`, a `variety` or a `deal_of`
    # where its name is left out, an address or a postcode is a `place`, and
    # the caller's name is `named`. A `lacking` head is a kind that the menu does not have, and
    # `settled` words have been taken into a head. An `undecided` option names several.
    cue: str = ""
    diners: Diners | None = None
    is_plural: bool = False
    is_category: bool = False
    # A head's place among its like in the order.
    rank: str = ""

    @property
    def span(self) -> range:
        return range(self.start, self.end)


class Row:
    def __init__(self, units: Collection[Unit]) -> None:
        self.units = tuple(units)
        self.kinds = tuple(unit.kind for unit in units)
        self.cues = tuple(unit.cue for unit in units)

    def kind(self, at: int) -> str:
        """Empty beyond either end."""
        return self.kinds[at] if 0 <= at < len(self.kinds) else ""

    def number(self, at: int) -> int:
        """0 for what is no whole count."""
        value = (self.units[at].informs[0].value or "") if self.kind(at) == "count" else ""
        return int(value) if value.isdecimal() else 0

    def before(self, at: int, *over: str) -> int:
        """The nearest place whose kind is none of `over`."""
        at -= 1
        while self.kind(at) in over:
            at -= 1
        return at

    def after(self, at: int, *over: str) -> int:
        at += 1
        while self.kind(at) in over:
            at += 1
        return at

    def follows(self, at: int, *over: str) -> str:
        return self.kind(self.before(at, *over))

    def precedes(self, at: int, *over: str) -> str:
        return self.kind(self.after(at, *over))

    def has(self, *kinds: str, within: range | None = None) -> bool:
        part = self.kinds if within is None else self.kinds[within.start : within.stop]
        return any(kind in kinds for kind in part)

    def is_limited(self, at: int) -> bool:
        """ "Only two", "just the latte"."""
        start = self.before(at, *QUALITIES, *ARTICLES, "count")
        return not {"only", "just_one"}.isdisjoint(self.cues[max(start, 0) : at + 1])

    def is_enough(self, at: int) -> bool:
        """ "One is plenty", "two small lattes will do", but not "for my wife"."""
        end = self.after(at, *QUALITIES, "head", "of_them")
        return self.cues[end : end + 1] == ("enough",) and self.kind(end + 1) != "to"

    def is_indefinite(self, at: int) -> bool:
        """ "A latte" and "two small lattes", unlike "the latte"."""
        return self.follows(at, *QUALITIES) in ("a", "count")

    def opening_no(self) -> int | None:
        at = self.after(-1, *LEADS)
        return at if self.kind(at) == "no" else None

    def leads_to_head(self, at: int) -> bool:
        return self.kind(at) == "head" or self.precedes(at, *QUALITIES) in ("head", "one")
