"""What each unit may do in an order, and how likely that is before the domain's rules are applied.

The reader's probabilities are multiplied by what the cues beside the unit say. Without a reader,
the cues alone decide.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit

from offhook.acts import Act
from offhook.understanding.odds import normalised
from offhook.understanding.orders.clauses import Clause
from offhook.understanding.orders.cues.odds import count_odds, start_odds
from offhook.understanding.orders.cues.relations import is_for_another, is_taken_up
from offhook.understanding.orders.cues.stances import (
    LIKELY,
    SURE,
    Factors,
    head_stances,
    is_announced,
    is_habit,
    is_said_of_somebody,
    option_stances,
)
from offhook.understanding.orders.hearing import Hearing
from offhook.understanding.orders.menu.plain_dishes import (
    follows_its_like,
    is_listed_bare,
    is_plainly_a_dish,
)
from offhook.understanding.orders.units import (
    ARTICLES,
    CHOICES,
    COPIES,
    ENDS,
    LEADS,
    PLACES,
    QUALITIES,
    REFUSALS,
    REMOVALS,
    VALUES,
)
from offhook.understanding.reader.labels import GROUPINGS, Stance, WordRole

# The weight of the reader's word for a stance that no cue supports.
_UNCUED: dict[str, Factors] = {
    "head": {"wanted": 1, "no": 0.5, "was": 0.2, "ref": 0.1, "off": 0.2},
    "option": {"wanted": 1, "no": 0.5, "was": 0.2, "ref": 0.05},
    "trimming": {"wanted": 1, "no": 0.5, "was": 0.2, "ref": 0.05, "extra": 0.1, "light": 0.1},
    "unknown": {"wanted": 1, "no": 0.5, "was": 0.5, "extra": 0.1, "light": 0.1},
}
# Without one of these, a caller seldom takes anything back.
_REVISING = ("change", "correction", "instead", "instead_of", "filler", *REFUSALS, *REMOVALS)
# The least that a cued stance gets from the reader, and what it gets without one.
_FLOOR, _WITHOUT_READER = 0.005, 0.03
_HEEDED, _SURE_ITEM, _MOST_SURE = 0.7, 0.9, 0.98
_NO_QUESTION = 0.3
_POINTERS = ("it", "one", "of_them", *COPIES, *PLACES)
_BEFORE_OPTIONS = (*CHOICES, *REFUSALS, "extra", "light")
# The most log odds of a number beside another question's answer, unless one of these follows it.
_STRAY_COUNT, _COUNTED = -1.8, ("of_them", "with", *CHOICES)
# The weight, beside its likeness, of a word's being something that the menu lacks.
_UNLISTED = 0.2
# That a short name is meant, where only a dish could stand.
_CUED_NAME, _CUED_DISH = 0.95, 0.99
# Words with these roles are no part of an order, though the menu has them: "Mrs Cherry".
_ELSEWHERE: tuple[WordRole, ...] = ("date", "time", "code", "name", "address")


@dataclass(frozen=True, slots=True)
class Use:
    """One thing that the unit at a place may do."""

    at: int
    # That of a value or `count`; `share`; `unknown`; or `pointer`, such as "the first one".
    kind: str
    stance: Stance
    # Several, for a name that fits several items.
    informs: tuple[Act, ...] = ()


@dataclass(frozen=True, slots=True)
class Step:
    at: int
    # None: the words do nothing.
    uses: Mapping[Use | None, float]


class Evidence:
    def __init__(self, hearing: Hearing, clauses: Sequence[Clause]) -> None:
        self._hearing, self._row = hearing, hearing.row
        self._marks = hearing.marked.marks if hearing.marked else None
        self._clauses = [clause for clause in clauses for _ in clause.places]
        self._starts: dict[tuple[int, int], float] = {}

    def steps(self) -> list[Step]:
        found = (Step(at, dict(self._uses(at))) for at in range(len(self._row.units)))
        return [step for step in found if any(use and p for use, p in step.uses.items())]

    def starts_item(self, previous: int, at: int) -> float:
        """That an item begins after the unit at `previous`, and takes in the one at `at`."""
        if (previous, at) not in self._starts:
            odds = start_odds(self._row, previous, at)
            if self._marks:
                words = slice(self._row.units[previous].end, self._row.units[at].start + 1)
                begins = self._marks.groupings[words, GROUPINGS.index("begins")]
                odds += _log_odds(1 - float(np.prod(1 - begins)))
            self._starts[previous, at] = float(expit(odds))
        return self._starts[previous, at]

    def _uses(self, at: int) -> Iterator[tuple[Use | None, float]]:
        unit = self._row.units[at]
        if is_habit(self._row, at) or self._is_story(at) or self._asks_for_advice(at):
            return
        if is_announced(self._row, at):
            return
        if (unit.doubtful or unit.kind == "strange") and is_said_of_somebody(self._row, at):
            return
        if unit.kind == "count":
            yield from self._as_count(at)
        elif unit.kind in VALUES:
            meant = self._is_meant(at)
            unknown = (1 - meant) * self._is_unknown(at) if unit.doubtful else 0.0
            for informs, share in self._meanings(at).items():
                kind = self._hearing.kinds[informs[0].slot or ""]
                for stance, chance in self._stances(at, kind).items():
                    yield Use(at, kind, stance, informs), meant * share * chance
            yield from self._as_unknown(at, unknown)
            yield None, 1 - meant - unknown
        elif unit.kind == "strange" and (unknown := self._is_unknown(at)):
            yield from self._as_unknown(at, unknown)
            yield None, 1 - unknown
        elif unit.kind in _POINTERS and (pointing := self._pointing(at)):
            yield Use(at, "pointer", pointing), 1.0

    def _asks_for_advice(self, at: int) -> bool:
        """On a long menu, "something not too hot" begins no item."""
        row = self._row
        is_vague = "something" in row.cues[:at] and not row.has("head")
        is_asked = self._hearing.kinds.keys() & {*self._hearing.context.requested} - {
            self._hearing.head
        }
        return is_vague and bool(self._hearing.columns.categories) and not is_asked

    def _is_story(self, at: int) -> bool:
        """An option of a thing that is not sold, on the way to an order: "the short straw"."""
        row, start = self._row, self._row.before(at, *CHOICES)
        thing = row.after(start, *CHOICES)
        if not (self._marks and row.kind(thing) == "strange" and start + 1 < thing >= at):
            return False
        clause = self._clauses[at].places
        wanted = row.kind(start) == "count" or "wanting" in row.cues[clause.start : at]
        told = row.has("opener", within=range(clause.start, at)) and not wanted
        later = range(clause.stop, len(row.units))
        leads_up = row.has("head", within=later) and not row.has("head", within=range(clause.stop))
        return told and leads_up and self._marks.role(row.units[thing].span, "item") < _SURE_ITEM

    def _as_count(self, at: int) -> Iterator[tuple[Use | None, float]]:
        unit, context = self._row.units[at], self._hearing.context
        asked = self._hearing.quantity in context.asked and context.prompt != "read_back"
        of_each = self._row.kinds[at + 1 : at + 3] == ("portion", "all")
        is_bare = not (self._row.has(*VALUES, "change", "correction") or self._row.is_limited(at))
        if of_each and self._row.number(at) == 1 and is_bare:
            # "One of each" of nothing that is known
            return
        # "Three samosas, anything else?" "No, four."
        is_alone = self._row.before(at, *LEADS, "no") < 0 and not self._row.precedes(
            at, "stop", "courtesy"
        )
        asked |= is_alone and context.prompt == "reqmore" and self._hearing.latest_count > 1
        odds = count_odds(self._row, at, asked)
        described = self._row.has(*VALUES, within=range(at, self._clauses[at].places.stop))
        counted = unit.cue or (described and self._row.kind(at + 1) in _COUNTED)
        if self._is_beside_the_point(at) and not counted:
            odds = min(odds, _STRAY_COUNT)
        if unit.doubtful:
            odds = min(odds, _log_odds(self._clauses[at].chance_of_value(unit.informs[0])))
        if self._marks:
            odds += _log_odds(self._marks.role(unit.span, "count", "which")) / 2
            if self._hearing.is_marked(at, "aside") and not self._row.leads_to_head(at):
                # "I've been up since four"
                return
        counts = 0.0 if self._clauses[at].asks else float(expit(odds))
        yield Use(at, "count", "wanted", unit.informs[:1]), counts
        yield None, 1 - counts

    def _as_unknown(self, at: int, chance: float) -> Iterator[tuple[Use, float]]:
        for stance, share in self._stances(at, "unknown").items() if chance else ():
            yield Use(at, "unknown", stance), chance * share

    def _pointing(self, at: int) -> Stance | None:
        row, cued = self._row, head_stances(self._hearing, at)
        if self._clauses[at].asks:
            return None
        if row.kind(at) == "of_them":
            return "off" if cued.get("off") and not row.leads_to_head(at) else None
        if cued.get("off"):
            return "off" if row.kind(at) != "it" or self._takes_it_off(at) else None
        if row.kind(at) == "it" or row.kinds[at - 1 : at + 1] == ("head", "one"):
            return None
        if row.kind(at) in COPIES:
            return None if row.has("change", within=self._clauses[at].places) else "wanted"
        if row.kind(at) == "one" and row.follows(at, *QUALITIES) != "the":
            adds = row.follows(at, *QUALITIES, "a", "count") in ("and", "more", *COPIES)
            return "wanted" if adds or is_for_another(row, at) else None
        return "ref"

    def _takes_it_off(self, at: int) -> bool:
        row = self._row
        if row.kind(at - 1) == "cancel":
            is_asked = any(act.act == "request" and act.item for act in self._hearing.context.acts)
            if is_asked and row.cues[max(at - 2, 0)] == "speaker" and not row.has(*VALUES):
                # "What size for the latte?" "I don't want it."
                return True
            # "Cancel that" may be about the whole order, but not in "and a muffin, no, forget it".
            head = row.before(at - 1, *LEADS, "no", "opener")
            ordered = row.kind(head) == "head" and row.is_indefinite(head)
            return ordered and not row.has(*VALUES, "count", within=range(at, len(row.units)))
        # "He didn't say anything about those" has the verb, but the reader sees through it.
        apart = row.kind(at - 1) == "word" and self._marks
        return not apart or self._hearing.is_marked(at, "off", "no", "was")

    def _in_place(self, at: int) -> bool:
        """It stands where a value would."""
        return self._row.follows(at, *CHOICES, "portion") in (*ARTICLES, "count", "with")

    def _is_beside_the_point(self, at: int) -> bool:
        """The line has asked for something else, and this clause orders and changes nothing."""
        hearing, clause = self._hearing, self._clauses[at]
        slots = {hearing.head, self._row.units[at].informs[0].slot}
        asked = hearing.context.requested
        busy = clause.edits or self._row.has("more", "correction", within=clause.places)
        return bool(asked) and slots.isdisjoint(asked) and not (busy or self._row.leads_to_head(at))

    def _is_whole_request(self, at: int) -> bool:
        """All that the reader takes for a note is an option of the menu: "warm it up"."""
        unit = self._row.units[at]
        notes = self._marks.spans("note") if self._marks else ()
        return any(unit.start <= note.start and note.stop <= unit.end for note in notes)

    def _is_adrift(self, at: int) -> bool:
        """One word, among others that are not an order's, which answers no question."""
        row, unit = self._row, self._row.units[at]
        if unit.span[1:] or unit.informs[0].slot in self._hearing.context.requested:
            return False
        beside = {row.kind(at - 1), row.kind(at + 1)}
        held = beside & {*VALUES, "with", "count", "portion", "measure", *_BEFORE_OPTIONS}
        return not held and bool(beside & {"word", "strange", "opener", "inverting"})

    def _is_meant(self, at: int) -> float:
        """That the words are the value that they are spelled or sound like."""
        unit, clause, marks = self._row.units[at], self._clauses[at], self._marks
        # A short name that is in no doubt picks one of those that the line has named.
        if unit.cue in ("discussed", "variety", "deal_of") or (unit.short and not unit.doubtful):
            return 1.0
        if not unit.doubtful and is_taken_up(self._row, at):
            return 1.0
        if not unit.doubtful:
            counted = unit.kind == "head" and self._row.follows(at, *QUALITIES) == "count"
            orders = clause.orders or clause.edits or counted or self._is_whole_request(at)
            noted = 0.0 if orders else clause.chance("note")
            if marks is None:
                return 1 - noted
            idle = marks.role(unit.span, *_ELSEWHERE) + noted * marks.role(
                unit.span, "note", "none"
            )
            idle += marks.stance(unit.span, "aside")
            # "Long story short"; "I'm double parked"
            if self._is_adrift(at):
                idle = max(idle, marks.role(unit.span, "none"))
            return 1 - min(idle, 1.0) ** 2
        if unit.short and is_plainly_a_dish(self._hearing, at, clause.asks):
            # "Can I add a naan?" gives no name, though one was asked for.
            idle = 0.0
            is_counted = self._row.cues[at + 1 : at + 2] == ("twice",)
            if marks and not (is_counted or (clause.orders and self._row.is_indefinite(at))):
                idle = marks.role(unit.span, *_ELSEWHERE) + marks.stance(unit.span, "aside")
            return _CUED_DISH * (1 - min(idle, 1.0) ** 2)
        if unit.short:
            return self._is_short_name(at)
        if self._hearing.is_chat(at):
            return 0.0
        alike = unit.likeness / (unit.likeness + _UNLISTED) if self._in_place(at) else 0.0
        heard = clause.chance_of_value(unit.informs[0])
        return 1 - (1 - heard) * (
            1 - alike * (marks.role(unit.span, "item", "option") if marks else 1)
        )

    def _is_short_name(self, at: int) -> float:
        row, unit = self._row, self._row.units[at]
        if all(kind in ("courtesy", "stop") for kind in row.kinds[1:]) and unit.kind == "head":
            return 0.9
        before, placed = row.kind(at - 1), self._in_place(at)
        placed = placed or unit.informs[0].slot in self._hearing.context.requested
        if follows_its_like(self._hearing, at):
            return _CUED_NAME
        if unit.kind == "head":
            # "Make it lamb"; "and rice for two"
            ends = row.kind(at + 1) in ("", "to", "courtesy", "instead", *LEADS)
            # "Make that a meal"; "the same, but lamb"; "no naan"
            cued = row.follows(at, "a") == "it" or before == "correction"
            cued |= before == "but" and row.has(*COPIES, within=range(at))
            cued |= before == "no" and unit.is_category
            if ends and (cued or is_listed_bare(self._hearing, at)):
                return _CUED_NAME
            # "A ham sandwich" names one thing.
            if before == "head" or (before == "trimming" and not placed):
                return 0.0
        else:
            placed = placed or row.follows(at, "and", "pause", "the") in _BEFORE_OPTIONS
            # So do "ranch dressing" and "black beans", which hold parts of other names.
            if not placed or (not unit.clipped and {before, row.kind(at + 1)} & {"trimming"}):
                return 0.0
        # In "four naans, two plain", the reader cannot know that the menu has that as a dish.
        is_option = any(act.slot != self._hearing.head for act in unit.informs)
        either = is_option or (before == "count" and row.kind(at + 1) != "head")
        roles: tuple[WordRole, ...] = ("item", "option") if either else ("item",)
        named = self._marks.role(unit.span, *roles) if self._marks else 0.9 * placed
        return float(expit(_log_odds(named) + (2 if placed else -1)))

    def _is_bare(self, at: int) -> bool:
        """On a long menu, dishes are listed with no article: "chicken balti and a pilau"."""
        row = self._row
        opens = row.kind(at - 1) in ("", *LEADS) or row.cues[at - 1] == "wanting"
        goes_on = row.kind(at + 1) in ("and", "pause") and row.has("head")
        is_listed = goes_on or (row.kind(at - 1) == "and" and row.has("head"))
        is_name = bool(row.units[at].span[1:]) and row.kind(at + 1) in ENDS
        return bool(self._hearing.columns.categories) and opens and (is_listed or is_name)

    def _is_unknown(self, at: int) -> float:
        """That the words name a thing, though none that the menu has."""
        row = self._row
        pointed = row.kind(at - 1) == "it" and self._hearing.is_marked(at, "ref")
        # "Fresh basil", "a ham sandwich"
        qualifies = row.kind(at + 1) in CHOICES and not pointed
        if row.kind(at - 1) == "head" or qualifies or self._clauses[at].asks:
            return 0.0
        cued = row.follows(at, "the") in (*REFUSALS, "extra", "light")
        listed = row.follows(at, "and", "pause") in CHOICES
        # "A ham and cheese croissant"
        kind_of = row.kinds[max(at - 2, 0) : at + 2] == ("strange", "and", "strange", "head")
        if not (cued or listed or kind_of or pointed or self._in_place(at) or self._is_bare(at)):
            return 0.0
        if self._marks:
            span = row.units[at].span
            # "A twenty ounce mocha" has a size, though the reader may see only a number.
            measure = self._marks.role(span, "number") if row.kind(at + 1) == "head" else 0.0
            # What is to be left off is a thing, though the reader may see only a request.
            is_forgone = row.cues[max(row.before(at, "the"), 0)] == "forgoing"
            request = self._marks.role(span, "note") if is_forgone else 0.0
            return float(self._marks.role(span, "item", "option") + measure + request > 0.5)
        ends = row.kind(at + 1) not in ("word", "portion", "to", "opener")
        return float(ends and not listed and row.kind(at - 1) != "the")

    def _meanings(self, at: int) -> dict[tuple[Act, ...], float]:
        """ "Pepperoni" is a pizza, but "with pepperoni" is a topping."""
        row, hearing = self._row, self._hearing
        unit = row.units[at]
        own = [act for act in unit.informs if act.slot in hearing.kinds]
        heads = tuple(act for act in own if act.slot == hearing.head)
        options = tuple(act for act in own if act.slot != hearing.head)[:1]
        heads = heads[:1] if unit.doubtful and not unit.short else heads
        answers = options and options[0].slot in hearing.context.requested
        if not (heads and options) or (answers and not row.is_indefinite(at)):
            return {options or heads: 1.0}
        governed = row.follows(at, *VALUES, "and", "pause", "the")
        dish = row.before(at, *CHOICES, "pause")
        dishes = row.units[dish].informs if row.kind(dish) == "head" else ()
        keys = ((each.value or "", options[0].slot or "") for each in dishes)
        offered = (hearing.columns.choices.get(key, ()) for key in keys)
        if follows_its_like(self._hearing, at) or any(options[0].value in each for each in offered):
            # "A doner, mint sauce"
            return {options: 1.0}
        is_choice = any(slot == options[0].slot for _, slot in hearing.columns.choices)
        if is_choice and row.follows(at, *CHOICES, "and", "portion") not in ("with", *REFUSALS):
            return {heads: 1.0}
        odds = -3.0 if governed in ("with", "extra", "light", *REFUSALS) else 0.0
        odds += -2.0 if row.precedes(at, *CHOICES) == "head" else 1.0
        if self._marks:
            item, option = (self._marks.role(unit.span, role) for role in ("item", "option"))
            odds += _log_odds(item / (item + option + 1e-9)) / 2
        return {heads: float(expit(odds)), options: float(expit(-odds))}

    def _stances(self, at: int, kind: str) -> dict[Stance, float]:
        hearing, span = self._hearing, self._row.units[at].span
        cued = head_stances(hearing, at) if kind == "head" else option_stances(hearing, at)
        factors = {stance: cued.get(stance, weight) for stance, weight in _UNCUED[kind].items()}
        factors["ask"] = self._asking(at)
        if cued.get("ref") == SURE and self._is_waved_away(at):
            factors["ref"], factors["off"] = 1.0, SURE
        if not hearing.row.has(*_REVISING):
            factors["was"] *= 0.05
        weights: dict[Stance, float] = {}
        for stance, factor in factors.items():
            if self._marks:
                own = self._marks.stance(span, stance)
                if stance == "wanted":
                    # An amount is wanted too, where the slot has no use for one.
                    own += self._marks.stance(span, "extra", "light") * ("extra" not in factors)
                # Without a cue, only a reader that is sure is heeded.
                own = own + _FLOOR if factor >= 1 or stance == "wanted" else own**2
            else:
                own = 1.0 if stance == "wanted" else _WITHOUT_READER * (factor > 1)
            weights[stance] = own * factor
        return normalised(weights)

    def _is_waved_away(self, at: int) -> bool:
        """ "I won't bother with the tea" points at it, and only the reader knows what for."""
        marks, row = self._marks, self._row
        alone = sum(row.kind(n) in VALUES for n in self._clauses[at].places) == 1
        alone = alone and row.kind(at) == "head"
        return bool(alone and marks and marks.stance(row.units[at].span, "off", "no") > _HEEDED)

    def _is_listed_with_an_order(self, at: int) -> bool:
        """ "Could I trouble you for the pakora, and a korma"."""
        row = self._row
        return row.kind(at) == "head" and row.precedes(at, "pause") == "and"

    def _asking(self, at: int) -> float:
        clause = self._clauses[at]
        if clause.asks or follows_up(self._hearing):
            return SURE * SURE
        if clause.orders or clause.edits:
            return 0.0
        # The line's classifier takes many a bare list of values for a check.
        checks = clause.chance("confirm") * (self._marks.acts["question"] if self._marks else 0.0)
        if (asks := max(clause.chance("request"), checks)) > 0.5:
            return LIKELY * asks / (1.01 - asks)
        if (
            self._marks
            and self._marks.acts["question"] < _NO_QUESTION
            and self._is_listed_with_an_order(at)
        ):
            return 0.01
        # "Do you have cold brew?" orders one.
        verb = self._row.before(at, *QUALITIES, "a")
        return 0.01 if "opener" in (self._row.kind(verb), self._row.kind(verb - 1)) else 1.0


def follows_up(hearing: Hearing) -> list[Act]:
    """The questions that "and the muffin?" asks again."""
    answered = [act.slot for act in hearing.context.acts if act.act == "answer"]
    units = hearing.row.units if answered else ()
    idle = (*CHOICES, "stop", "pause", "filler", "one")
    shape = [unit.cue or unit.kind for unit in units if unit.kind not in idle]
    again = shape in (["and", "the", "head"], ["and", "the"])
    if hearing.discussed:
        # "And a large?"; "what about a croissant?"
        rest = [kind for kind in shape if kind not in ("and", "a", "the", "head")]
        # "Better not, then. What about the doner?"
        asks_last = rest[-1:] == ["about"] and {*rest[:-1]} <= {"word", "without", "no", "then"}
        again = again or shape == ["and", "a"] or (asks_last and shape.count("head") < 2)
    return [Act("request", topic) for topic in dict.fromkeys(answered)] if again else []


def _log_odds(chance: float) -> float:
    return float(logit(min(max(chance, 1 - _MOST_SURE), _MOST_SURE)))
