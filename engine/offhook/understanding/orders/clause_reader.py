"""What one clause does, given one of the trained reader's sets of acts for it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import datetime

from offhook.acts import DONTCARE, Act, Acts, has
from offhook.understanding.consistency import ActSet
from offhook.understanding.context import Context
from offhook.understanding.odds import normalised
from offhook.understanding.orders.acts import EDITS, is_amendment, item_acts
from offhook.understanding.orders.clauses import ASKS
from offhook.understanding.orders.groups import ClauseActs
from offhook.understanding.orders.units import Units

_ORDERS = "(?:a|count|more) quality* head"
# A question that names something on the menu is seldom off the subject.
_NO_TOPIC = 0.1
# "A capuchino", "with hazlenut": here a word that sounds like a value most likely is it.
_WHERE_VALUES_STAND = "(?:a|the|count|with) (value+)"
# The weight, beside its likeness, of its being something that the menu lacks.
_UNLISTED = 0.2
_MOST_DOUBTS = 4
# Words that stand where a value would.
_UNKNOWN = (
    "(?:a|count) choice* (strange{1,3}) (?:choice* head|lead|with|courtesy|other|$)"
    " | with (?:a|choice and)? (strange{1,3}) (?:lead|courtesy|other|$)"
)
# In a turn about items these are figures of speech, and a yes is not a plain one.
_IDLE = ("affirm", "ack", "hello", "repeat", "back", "wait", "help", "reqalts", "reqmore", "choose")
# All that stands in the same clause as an item: "cancel the muffin" does not start over.
_BESIDE_ITEM = ("inform", "note", "that_is_all", "operator", "emergency")


@dataclass(frozen=True, slots=True)
class ClauseReader:
    # The kind of unit of each slot of an item, and the slot that names one.
    kinds: Mapping[str, str]
    head: str
    # The whole turn.
    text: str
    context: Context
    now: datetime

    def ways(
        self, clause: Units, act_sets: Mapping[ActSet, float], opens_turn: bool
    ) -> dict[ClauseActs, float]:
        ways: dict[ClauseActs, float] = defaultdict(float)
        for acts, share in _in_place(clause, act_sets):
            ways[self._said(clause, acts, opens_turn)] += share
        return normalised(ways)

    def _said(self, clause: Units, read: ActSet, opens_turn: bool) -> ClauseActs:
        clause = _without_unheard(clause, read)
        beside = tuple(self._beside(clause, read))
        asks, edits = clause.has(ASKS), clause.has(EDITS)
        if clause.has(f"opener word* {_ORDERS}") and not asks:
            beside = tuple(act for act in beside if act.act not in ("request", "confirm"))
        if asks or (has(beside, "request", "confirm") and not edits):
            subject = (clause.all[at].informs[0] for at in clause.places("value"))
            asked = (act for act in beside if act.act != "inform")
            return ClauseActs(aside=(*asked, *(subject if has(beside, "request") else ())))
        if has(beside, "note") and not clause.has(_ORDERS):
            return ClauseActs(aside=tuple(act for act in beside if act.slot not in self.kinds))

        unknown = self._unknown(clause)
        if unknown and clause.has("(?:a|count) choice* strange") and not clause.has("head|one"):
            # The size in "and a large bagel" is not that of the item before it.
            return ClauseActs(aside=(*beside, *unknown))
        meant = edits or clause.has(_ORDERS) or any(map(self.is_item_value, read))
        acts = tuple(item_acts(clause, self.context, opens_turn)) if meant else ()
        # "Any size", "change the milk" and "make it two" are left to the reader.
        own = tuple(act for act in beside if act.slot in self.kinds)
        rest = tuple(act for act in beside if act not in own)
        if not acts:
            return ClauseActs(own, rest + unknown, is_amendment(clause))
        rest = tuple(act for act in rest if act.act in _BESIDE_ITEM)
        if opens_turn and clause.has("^ lead* no") and not has(acts, "deny", "remove"):
            rest += (Act("negate"),)
        given = {act.slot for act in acts}
        acts += tuple(act for act in own if act.slot not in given and act.act == "inform")
        return ClauseActs(acts, rest + unknown, is_amendment(clause))

    def is_item_value(self, act: Act) -> bool:
        return act.slot in self.kinds and act.act in ("inform", "deny", "confirm")

    def is_stray_count(self, act: Act, units: Units) -> bool:
        """ "Two pumps" and "at table two" count no items."""
        counts = units.has("(?<!word|strange|with|to) count (?:lead|courtesy|instead|one|$)")
        asked = act.slot in self.context.asked and self.context.prompt != "read_back"
        return (
            self.kinds.get(act.slot or "") == "count" and bool(act.value) and not (counts or asked)
        )

    def _beside(self, clause: Units, read: ActSet) -> Iterator[Act]:
        """The reader's acts, but for those that the cues have decided."""
        others = {act for unit in clause.all if unit.kind == "other" for act in unit.informs}
        for act in sorted(read, key=str):
            kind = self.kinds.get(act.slot or "")
            if act.act == "note":
                yield self._note(clause)
            elif act.act in ("inform", "deny") and act.value != DONTCARE:
                bare_count = kind == "count" and not self.is_stray_count(act, clause)
                if bare_count or (kind is None and replace(act, act="inform") in others):
                    yield act
            elif act.act not in (*_IDLE, "unlisted", *["restart"] * clause.has("cancel")):
                yield act

    def _note(self, clause: Units) -> Act:
        text = clause[len(clause.places("^ lead*")) :].text(self.text)
        return Act("note", value=text.rstrip(",.!"))

    def _unknown(self, clause: Units) -> Acts:
        heard = (clause[span.start : span.stop].text(self.text) for span in clause.spans(_UNKNOWN))
        return tuple(Act("unlisted", self.head, words.strip(",.?!")) for words in heard)


def _in_place(clause: Units, act_sets: Mapping[ActSet, float]) -> list[tuple[ActSet, float]]:
    """The reader's odds, with what the cues add to them."""
    sets = list(act_sets.items())
    if clause.has(ASKS) and clause.has("value"):
        sets = [(acts, p * (1 if has(tuple(acts), "request") else _NO_TOPIC)) for acts, p in sets]
    for at in clause.places(_WHERE_VALUES_STAND)[:_MOST_DOUBTS]:
        if likeness := clause.all[at].likeness:
            heard = [(acts | {clause.all[at].informs[0]}, p * likeness) for acts, p in sets]
            sets = heard + [(acts, p * _UNLISTED) for acts, p in sets]
    return sets


def _without_unheard(clause: Units, read: ActSet) -> Units:
    """A doubtful value stands only if the reader heard it."""
    heard = {(act.slot, act.value) for act in read}
    units = []
    for unit in clause.all:
        if unit.doubtful and unit.kind not in ("count", "one", "strange"):
            informs = tuple(act for act in unit.informs if (act.slot, act.value) in heard)
            kind = unit.kind if informs else "strange" if unit.likeness else "word"
            unit = replace(unit, kind=kind, informs=informs)
        units.append(unit)
    return Units(tuple(units))
