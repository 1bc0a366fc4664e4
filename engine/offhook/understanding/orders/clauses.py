"""What a turn does beside ordering. The sentence reader reads each of its clauses for that."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from offhook.acts import DONTCARE, Act, Acts, has
from offhook.understanding.consistency import ActSet
from offhook.understanding.meaning import Meaning
from offhook.understanding.odds import normalised
from offhook.understanding.orders.hearing import Hearing
from offhook.understanding.orders.units import BREAKS, LEADS, QUALITIES, REMOVALS, VALUES, Row
from offhook.understanding.reader.labels import WordRole
from offhook.understanding.reader.marking import Marked

_VERBS = ("opener", "asking", "change", "correction", "card", *REMOVALS)
_EDITS = ("change", "instead_of", "take", *REMOVALS)
# In a turn about items these are figures of speech, and a yes is not a plain one.
_IDLE = (
    "affirm", "ack", "hello", "repeat", "back", "wait", "help", "reqalts", "reqmore", "choose",
    "unlisted", "negate",
)  # fmt: skip
# All that stands in the same clause as an item: "cancel the muffin" does not start over.
_BESIDE_ITEM = ("inform", "note", "operator", "emergency")
# A question that names something on the menu is seldom off the subject.
_NO_TOPIC = 0.1
# By the reader's word, a clause is a note from the first of these, and none below the second.
_NOTEWORTHY, _STORY = 0.35, 0.1
# After an item, words that end in "please" are mostly a request.
_NOTEWORTHY_IF_ASKED = 0.05
_SURE_NAME = 0.8


def clause_places(row: Row) -> list[range]:
    edges = [0]
    for at in range(1, len(row.units)):
        begun = any(kind not in LEADS for kind in row.kinds[edges[-1] : at])
        if begun and _starts_clause(row, at, range(edges[-1], at)):
            edges.append(at)
    return [range(*edge) for edge in pairwise((*edges, len(row.units)))]


def _starts_clause(row: Row, at: int, so_far: range) -> bool:
    kind, before = row.kind(at), row.follows(at, "filler")
    if kind in LEADS:
        return False
    if row.has("stop", within=range(row.before(at, *LEADS) + 1, at)):
        return True
    if is_finish(row, at) or is_finish(row, row.before(at, *LEADS)):
        return True
    if kind in _VERBS and before in (*BREAKS, *VALUES, "other", "one", "courtesy"):
        # "What kind of tea do you have?"
        return before in BREAKS or not (kind == "opener" and is_question(row, so_far))
    if before == "card" and row.leads_to_head(at):
        return True
    if before not in BREAKS:
        return False
    if kind in ("a", "count"):
        # "How much are a latte and a mocha?"
        return not (is_question(row, so_far) and row.follows(at, *BREAKS) == "head")
    last = not row.has(*VALUES, within=range(at, len(row.units)))
    return kind == "inverting" or (last and row.has(*VALUES, within=so_far))


def is_finish(row: Row, at: int) -> bool:
    # "That's all for collection", but not "that's all for my wife".
    goes_on = row.precedes(at, "to") == "other"
    return row.kind(at) == "finished" and (goes_on or row.kind(at + 1) in ("", "courtesy", *BREAKS))


def is_question(row: Row, places: range) -> bool:
    opens = row.precedes(places.start - 1, *LEADS) == "inverting"
    return opens or row.has("asking", within=places)


@dataclass(frozen=True)
class Clause:
    hearing: Hearing
    places: range
    meaning: Meaning

    @cached_property
    def asks(self) -> bool:
        return is_question(self.hearing.row, self.places)

    @cached_property
    def edits(self) -> bool:
        return self.hearing.row.has(*_EDITS, within=self.places)

    @cached_property
    def orders(self) -> bool:
        """It has the form of an order: "can I get a latte"."""
        row = self.hearing.row
        articles = [at for at in self.places if row.kind(at) in ("a", "count", "more")]
        # "I'll have the korma"
        articles += (
            n for n in self.places[1:] if (row.cues[n - 1], row.kind(n)) == ("wanting", "the")
        )
        return not self.asks and any(
            row.precedes(at, *QUALITIES) == "head"
            and (at == self.places.start or row.follows(at, "word", "more", "to") == "opener")
            for at in articles
        )

    def chance(self, *names: str) -> float:
        """That the sentence reader finds an act of one of these names."""
        sets = self.meaning.act_sets.items()
        return sum(p for acts, p in sets if any(act.act in names for act in acts))

    def chance_of_value(self, value: Act) -> float:
        sets = self.meaning.act_sets.items()
        return sum(p for acts, p in sets if any(replace(a, act="inform") == value for a in acts))

    def beside(self, ordering: bool) -> dict[Acts, float]:
        """Its acts that are about no item. `ordering`: the decoder has found some that are."""
        row, found = self.hearing.row, defaultdict[Acts, float](float)
        if is_finish(row, self.places.start):
            return {(Act("that_is_all"),): 1.0}
        on_topic = self.asks and row.has(*VALUES, within=self.places)
        for acts, share in self.meaning.act_sets.items():
            kept = tuple(
                a for a in self._own(acts, ordering) if not ordering or a.act in _BESIDE_ITEM
            )
            kept += tuple(a for a in self._details if all(a.slot != own.slot for own in kept))
            kept = kept or (() if ordering or self.asks else self._request())
            found[kept] += share * (_NO_TOPIC if on_topic and not has(kept, "request") else 1)
        return normalised(found)

    @cached_property
    def _details(self) -> Acts:
        units = self.hearing.row.units[self.places.start : self.places.stop]
        plain = (unit.informs[0] for unit in units if unit.cue in ("place", "named"))
        return () if self.asks else tuple(plain)

    @cached_property
    def _idle_words(self) -> set[str]:
        """Those of a remark, and those that have been taken into a dish's name."""
        idle = (at for at in self.places if self.hearing.row.cues[at] in ("remark", "settled"))
        return {word for at in idle for word in self.hearing.words(at).split()}

    def _likeliest_word(self, marked: Marked, *roles: WordRole) -> float:
        units = self.hearing.row.units[self.places.start : self.places.stop]
        words = (range(at, at + 1) for unit in units for at in unit.span)
        return max((marked.marks.role(word, *roles) for word in words), default=0.0)

    def _request(self) -> Acts:
        """One that only the reader finds: "a muffin, cut in half"."""
        row, marked = self.hearing.row, self.hearing.marked
        if not marked or row.has(*VALUES, "other", within=self.places) or self._idle_words:
            return ()
        # What a caller must not be given, or that there is nothing, has been screened already.
        restricts = self._likeliest_word(marked, "allergy") > _STORY
        asks_nicely = row.kind(self.places.stop - 1) == "courtesy" and row.has("head")
        least = _NOTEWORTHY_IF_ASKED if asks_nicely else _NOTEWORTHY
        if restricts or self._likeliest_word(marked, "note") < least:
            return ()
        start = row.after(self.places.start - 1, *LEADS)
        end = row.before(self.places.stop, *LEADS, "courtesy") + 1
        return (Act("note", value=self.hearing.quote(range(start, end))),) if start < end else ()

    def _own(self, acts: ActSet, ordering: bool) -> Iterator[Act]:
        row = self.hearing.row
        units = row.units[self.places.start : self.places.stop]
        others = {act for unit in units if unit.kind == "other" for act in unit.informs}
        for act in sorted(acts, key=str):
            if act.act == "note":
                yield from self._note(act, ordering)
            elif act.act in ("inform", "deny") and act.value != DONTCARE:
                is_said = replace(act, act="inform") in others or self._is_a_name(act)
                if is_said and not self.asks:
                    yield act
            elif act.act not in _IDLE and not (act.act == "restart" and self.edits):
                yield act

    def _is_a_name(self, act: Act) -> bool:
        """One that only the reader finds."""
        hearing, marked = self.hearing, self.hearing.marked
        spans = marked.marks.spans("name", _SURE_NAME) if marked else ()
        said = hearing.passage.language.words(act.value or "")
        return act.slot not in hearing.kinds and any(
            hearing.passage.words[span.start : span.stop] == said for span in spans
        )

    def _note(self, note: Act, ordering: bool) -> Iterator[Act]:
        """Words that order something are no note as well, and nor is a story."""
        marked = self.hearing.marked
        if marked and self._likeliest_word(marked, "note", "allergy") < _STORY:
            return
        hearing, words = self.hearing, self.hearing.passage.language.words(note.value or "")
        if words and self._idle_words.issuperset(words):
            return
        units = hearing.row.units[self.places.start : self.places.stop]
        said = hearing.passage.words
        values = (unit for unit in units if unit.kind in VALUES)
        named = (said[u.start] for u in values if not u.doubtful or (u.short and u.span[1:]))
        if not words[1:] and units[2:] and (whole := self._request()):
            # One word out of a longer request says nothing.
            yield from whole
        elif not (ordering and any(word in words for word in named)):
            yield replace(note, value=(note.value or "").rstrip(",.!"))
