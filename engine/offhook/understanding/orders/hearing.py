"""One hearing of a turn, with all that is known of it before it is decoded."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from offhook.acts import Act
from offhook.domain.menus.columns import MenuColumns
from offhook.domain.verbatim.written import Passage
from offhook.understanding.context import Context
from offhook.understanding.orders.party.people import Headcount
from offhook.understanding.orders.units import Row
from offhook.understanding.reader.labels import Stance
from offhook.understanding.reader.marking import Marked

_SURELY_NO_VALUE = 0.9


@dataclass(frozen=True)
class Hearing:
    passage: Passage
    row: Row
    context: Context
    marked: Marked | None
    # The kind of unit of each slot of an item, and the slots that name and count one.
    kinds: Mapping[str, str]
    head: str
    quantity: str | None
    # The item about which the line has just answered a question.
    discussed: Act | None
    headcount: Headcount
    columns: MenuColumns

    @cached_property
    def may_have_order(self) -> bool:
        return self.context.prompt != "hello"

    @cached_property
    def latest_count(self) -> int:
        """That of the item which the line has just named or asked about; 0 if it is not known."""
        context = self.context
        counts = {value for slot, value in context.proposed if slot == self.quantity}
        if not any(slot == self.head for slot, _ in context.proposed) or context.requested:
            counts = {context.held.get(self.quantity or "", "")}
        return max((int(count) for count in counts if count.isdecimal()), default=0)

    def is_marked(self, at: int, *stances: Stance) -> bool:
        """The reader finds it likelier than not that the unit has one of these stances."""
        span = self.row.units[at].span
        return bool(self.marked and self.marked.marks.stance(span, *stances) > 0.5)

    def is_chat(self, at: int) -> bool:
        """It only sounds like a value that nobody asked for, and is none: "you're grand"."""
        row, unit = self.row, self.row.units[at]
        asked = unit.informs[0].slot in self.context.requested
        if asked or not (self.marked and unit.likeness) or row.leads_to_head(at):
            return False
        return self.marked.marks.role(unit.span, "none") > _SURELY_NO_VALUE

    def words(self, at: int) -> str:
        unit = self.row.units[at]
        return " ".join(self.passage.words[unit.start : unit.end])

    def quote(self, places: range) -> str:
        """The words of these units, as they were written."""
        first, last = self.row.units[places[0]], self.row.units[places[-1]]
        return self.passage.quote(range(first.start, last.end)).strip(",.?!;:")

    def part(self, words: Sequence[int]) -> tuple[str, Marked | None]:
        """The text and the marks of some of its words."""
        # The words that stand for a card's number are not the caller's, and are no note.
        has_card = any(unit.kind == "card" and unit.start in words for unit in self.row.units)
        if len(words) == len(self.passage.words):
            return self.passage.text, None if has_card else self.marked
        left_out = set(range(len(self.passage.words))).difference(words)
        text = " ".join(self.passage.masked(left_out, "").split())
        passage, said = Passage(text, self.passage.language), self.passage.words
        same = passage.words == tuple(said[at] for at in words) == passage.language.words(text)
        if has_card or not (self.marked and words and same):
            return text, None
        marks, rows = self.marked.marks, list(words)
        marks = replace(
            marks,
            roles=marks.roles[rows],
            stances=marks.stances[rows],
            groupings=marks.groupings[rows],
        )
        return text, replace(self.marked, words=passage.words, marks=marks, passage=passage)
