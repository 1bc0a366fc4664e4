"""Words that name a dish or a choice only beside another dish: "four cokes, two of them diet"."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from offhook.acts import Act
from offhook.domain.menus.columns import MenuColumns
from offhook.languages.language import Language
from offhook.languages.value_type import Words
from offhook.understanding.context import Context
from offhook.understanding.orders.units import (
    ARTICLES,
    CHOICES,
    ENDS,
    QUALITIES,
    REMOVALS,
    Row,
    Unit,
)

# The word after one of these is an ingredient.
_OF_A_PART = ("with", "without", "no", "extra", "light", "strange")


@dataclass(frozen=True)
class Varieties:
    """A `kind_of` is some or all of the dish before it. A `variety` is a dish of its own."""

    head: str
    short_names: Mapping[Words, tuple[str, ...]]
    columns: MenuColumns
    language: Language

    def unit_at(self, row: Row, at: int, said: Words, context: Context) -> Unit | None:
        if not row.units[at].span or row.cues[at] in ("settled", "kind_of", "lacking"):
            return None
        return (
            self._choice(row, at, context)
            or _narrowing(row, at)
            or self._of_this_turn(row, at, said, context)
            or self._of_the_order(row, at, said, context)
        )

    def kinds_of(self, words: Words, noun: Words) -> list[str]:
        """Those that have the word in their own names, where there are any."""
        names = self.short_names.get((*words, *noun), ())
        return [name for name in names if words[0] in name.casefold().split()] or [*names]

    def _choice(self, row: Row, at: int, context: Context) -> Unit | None:
        """Of a kebab, "chilli" is the sauce, though some dishes have that word too."""
        unit = row.units[at]
        choice = next((act for act in unit.informs if act.slot != self.head), None)
        if not (choice and unit.short and unit.doubtful) or row.kind(at + 1) in ("head", "strange"):
            return None
        dishes = (u for u in reversed(row.units[:at]) if u.kind == "head" and u.cue != "deal_of")
        latest = next((u for u in dishes if all(a.slot == self.head for a in u.informs)), None)
        told = [value for slot, value in context.proposed if slot == self.head]
        if row.is_indefinite(at) or not told:
            # "And a garlic" may be a naan, unless the latest dish has such a choice.
            told = [context.held.get(self.head, "")]
        names = [a.value or "" for a in latest.informs] if latest else told
        offered = (self.columns.choices.get((n, choice.slot or ""), ()) for n in names)
        if choice.slot not in context.requested and not any(choice.value in o for o in offered):
            return None
        return Unit("option", unit.start, unit.end, (choice,))

    def _of_this_turn(self, row: Row, at: int, said: Words, context: Context) -> Unit | None:
        unit, lead = row.units[at], row.kind(at - 1)
        words = said[unit.start : unit.end]
        if row.kind(at + 1) not in (*ENDS, "count", "one", "instead", "option", "off"):
            return None
        for place in (n for n in reversed(range(at)) if row.kind(n) == "head"):
            whole = row.units[place]
            is_general = whole.shared or len(whole.informs) > 1
            names = self.kinds_of(words, said[whole.end - 1 : whole.end]) if is_general else []
            if not (names := names or self._siblings(unit, words, whole.informs[0].value, whole)):
                continue
            is_ordered = not names[1:] and (self.head, names[0]) in context.proposed
            if is_ordered and lead == "the" and row.follows(place, "the") in REMOVALS:
                # "Drop the lamb tikka, just the masala"
                return self._named(unit, names, "")
            if cue := _relation(row, place, at, is_general):
                return self._named(unit, names, cue)
            if (
                lead in ("with", "but")
                and _may_be_a_name(unit)
                and row.follows(at, "with", "but", "pause") == "same"
            ):
                return self._named(unit, names, "variety")
            # "A tea, a green one" is one tea, but "a lamb korma, a chicken one" are two.
            says_again = is_general and row.kind(at + 1) == "one"
            if _may_be_a_name(unit) and lead not in _OF_A_PART and not says_again:
                is_governed = lead in (*ARTICLES, "count", "instead_of", "inverting", "head")
                return self._named(unit, names, "variety") if is_governed else None
        return None

    def _of_the_order(self, row: Row, at: int, said: Words, context: Context) -> Unit | None:
        """Of what the line has just named: "a Coke, anything else?" "Make it diet"."""
        unit, lead = row.units[at], row.kind(at - 1)
        is_set_off = row.kind(at + 1) in (*ENDS, "count", "one", "instead", "off")
        is_set_off |= row.precedes(at, "pause") == "instead_of"
        is_asked = self.head in context.asked and any(a.value for a in _questions(context))
        if is_asked or not is_set_off or lead in (*_OF_A_PART, "head", "word"):
            return None
        ordered = {value for slot, value in context.proposed if slot == self.head}
        words = said[unit.start : unit.end]
        known = ordered or {context.held.get(self.head, "")}
        names = {name for dish in known for name in self._siblings(unit, words, dish)}
        return self._named(unit, [*names], "variety") if len(names) == 1 else None

    def _siblings(
        self, unit: Unit, words: Words, dish: str | None, whole: Unit | None = None
    ) -> list[str]:
        """The dish with the word added, or put in the place of its first words."""
        if not (dish and _may_be_a_name(unit)) or (whole and whole.informs[1:]):
            return []
        name = self.language.words(dish)
        found = (self.kinds_of(words, name[start:]) for start in range(len(name)))
        longer = self.short_names.get((*name, *words), ())
        names = next(filter(None, found), [*longer])
        return names if len(names) == 1 else []

    def _named(self, unit: Unit, names: list[str], cue: str) -> Unit:
        informs = tuple(Act("inform", self.head, name) for name in names)
        return Unit("head", unit.start, unit.end, informs, cue=cue)


def with_all_narrowed(row: Row) -> Row:
    """ "A madras and a korma, both chicken" names each of them in full."""
    units = list(row.units)
    for at in range(1, len(units)):
        is_all = row.kind(at - 1) == "all" or row.cues[at - 1] == "every"
        if not (is_all and units[at].short and row.kind(at + 1) in ENDS):
            continue
        unsettled = [n for n in range(at) if row.kind(n) == "head" and units[n].informs[1:]]
        fitting = {n: [a for a in units[n].informs if a in units[at].informs] for n in unsettled}
        if unsettled and all(fitting.values()):
            for n, informs in fitting.items():
                units[n] = replace(units[n], informs=tuple(informs), doubtful=False)
            units[at - 1 : at + 1] = (Unit("word", u.start, u.end) for u in units[at - 1 : at + 1])
    return Row(units)


def with_the_one_discussed(row: Row, discussed: Act | None) -> Row:
    """ "The bhuna" is the one that the line has just told of, unless the order is being changed."""
    heads = [unit for unit in row.units if unit.kind == "head"]
    if not discussed or row.has("change", "make", "instead_of", "take", "remove", "cancel"):
        return row
    units = list(row.units)
    for at, unit in enumerate(row.units):
        if unit.informs[1:] and discussed in unit.informs and row.kind(at - 1) == "the":
            is_alone = all({*u.informs}.isdisjoint(unit.informs) for u in heads if u is not unit)
            if is_alone and not unit.is_category:
                units[at] = replace(unit, informs=(discussed,), doubtful=False)
    return Row(units)


def with_a_dish_named_once(row: Row) -> Row:
    """ "The prawn one, the madras" is one dish."""
    units = list(row.units)
    for at in range(len(units)):
        if row.kinds[at : at + 5] == ("head", "one", "pause", "the", "head"):
            first, second = units[at], units[at + 4]
            if both := tuple(act for act in first.informs if act in second.informs):
                units[at] = replace(first, informs=both, doubtful=False)
                units[at + 4] = Unit("word", second.start, second.end)
    return Row(units)


def _questions(context: Context) -> Iterator[Act]:
    return (act for act in context.acts if act.act in ("request", "select"))


def _may_be_a_name(unit: Unit) -> bool:
    is_part = unit.kind == "head" and unit.short and unit.doubtful and not unit.is_category
    return is_part or unit.kind == "portion"


def _relation(row: Row, whole: int, at: int, is_general: bool) -> str:
    """Empty where the words between them do not say."""
    unit, lead = row.units[at], row.kind(at - 1)
    count = row.before(whole, *QUALITIES)
    link = row.before(at, "inverting", "opener", "word", "to", "correction", "a")
    if (row.kind(link), row.cues[max(link, 0)]) in (("of_them", ""), ("rest", "")):
        return "kind_of" if _may_be_a_name(unit) or is_general else ""
    between = tuple(kind for kind in row.kinds[whole + 1 : at] if kind not in CHOICES)
    # "Two cokes and one diet" are three, and "two cokes, two diet" four.
    is_further = between[-2:-1] == ("and",) and between[:-2] in ((), ("pause",))
    is_further |= between == ("pause", "count") and row.number(at - 1) >= (row.number(count) or 1)
    is_unsettled = len(row.units[whole].informs) > 1
    if is_further and lead in ("count", "a") and _may_be_a_name(unit) and not is_unsettled:
        return "variety"
    if not between and _may_be_a_name(unit) and not is_general:
        # "Make the chips cheesy"; "one korma, lamb"
        return "variety" if row.kind(count) == "the" else "kind_of"
    trails = between == ("pause",) and (unit.short or unit.kind == "portion")
    is_share = lead == "a" and row.number(count) > 1 and row.kind(at + 1) != "one"
    # "Two biryanis, chicken and lamb"
    is_share |= (
        between == ("pause", "head", "and") and row.number(count) == 2 and row.units[at - 2].short
    )
    is_alone = row.kind(at + 1) in (*ENDS, "count", "one") or _may_be_a_name(unit)
    # "Two croissants, one plain one almond"; "a tea, green"
    is_placed = trails or is_share or lead in ("count", "the")
    return "kind_of" if is_general and is_alone and is_placed else ""


def _narrowing(row: Row, at: int) -> Unit | None:
    """The second name in "a madras with prawns" and "make the rice mushroom"."""
    unit, whole = row.units[at], row.before(at, "with")
    if row.kind(at + 1) not in (*ENDS, "instead"):
        return None
    if not (unit.short and row.kind(whole) == "head" and row.units[whole].informs[1:]):
        return None
    both = tuple(act for act in unit.informs if act in row.units[whole].informs)
    narrows = 0 < len(both) < len(row.units[whole].informs)
    return Unit("head", unit.start, unit.end, both, cue="kind_of") if narrows else None
