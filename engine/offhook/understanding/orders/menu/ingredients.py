"""A word of a dish's name that is swapped, left off or ruled out: "swap the chicken for lamb"."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from offhook.acts import Act
from offhook.domain.item_phrases import item_phrases
from offhook.domain.menus.columns import MenuColumns
from offhook.languages.language import Language
from offhook.languages.value_type import Words
from offhook.understanding.orders.units import ENDS, REFUSALS, Row, Unit


@dataclass(frozen=True)
class Ingredients:
    head: str
    short_names: Mapping[Words, tuple[str, ...]]
    columns: MenuColumns
    language: Language

    def settled(self, row: Row, said: Words, ordered: Collection[Act]) -> Row:
        for at in range(len(row.units)):
            changed = (
                self._swapped(row, at, said, ordered)
                or self._made_of(row, at, said, ordered)
                or self._ruled_out(row, at, said, ordered)
                or self._shared_out(row, at, said)
                or self._left_off(row, at)
                or self._of_a_category(row, at, said)
            )
            row = Row([changed.get(n, u) for n, u in enumerate(row.units)]) if changed else row
        return row

    def _swapped(self, row: Row, at: int, said: Words, ordered: Collection[Act]) -> dict[int, Unit]:
        """ "Swap the chicken for lamb", "with lamb instead of chicken"."""
        if row.kind(at) == "change" and row.kind((old := row.after(at, "the")) + 1) == "to":
            new, places = old + 2, range(at, old + 3)
        elif row.kind(at) == "instead_of" and row.kind(at - 2) in ("with", "but", "pause"):
            new, old = at - 1, row.after(at, "the")
            places = range(at - 1 - (row.kind(at - 2) == "with"), old + 1)
        else:
            return {}
        if places.stop > len(row.units) or row.kind(places.stop) not in ENDS:
            return {}
        if not (row.units[new].short or row.kind(new) == "strange"):
            return {}
        was, wanted = (said[row.units[n].start : row.units[n].end] for n in (old, new))
        own = [n for n in range(places.start) if _is_one_dish(row.units[n])]
        dishes = [*((n, row.units[n].informs[0]) for n in reversed(own))]
        for place, dish in (*dishes, *((None, each) for each in sorted(ordered, key=str))):
            name = self.language.words(dish.value or "")
            if not (was and name[: len(was)] == was and name[len(was) :]):
                continue
            unit = self._of_kind(row.units[new if place is None else place], wanted, name, was)
            if unit.cue and any(act.slot != self.head for act in row.units[new].informs):
                # "Ham instead of pepperoni" is about toppings.
                return {}
            if place is None:
                return {old: Unit("head", *_edges(row.units[old]), (dish,)), new: unit}
            return {place: unit, **_idle(row, places)}
        return {}

    def _made_of(self, row: Row, at: int, said: Words, ordered: Collection[Act]) -> dict[int, Unit]:
        """ "Make it prawn", of a korma, does not ask for the one dish that has prawns."""
        unit = row.units[at]
        is_placed = row.kinds[max(at - 2, 0) : at] == ("change", "it") and row.kind(at + 1) in ENDS
        if not (is_placed and unit.short and _is_one_dish(unit) and len(ordered) == 1):
            return {}
        wanted, (dish,) = said[unit.start : unit.end], ordered
        name, other = (self.language.words(act.value or "") for act in (dish, *unit.informs))
        has_kinds = name[1:] and self.short_names.get(name[1:], ())[1:]
        is_inner = wanted[-1].startswith(other[1:-1]) and not wanted[1:]
        is_inner |= wanted == other[:-1] and bool(wanted[1:])
        return {at: self._of_kind(unit, wanted, name, name[:1])} if has_kinds and is_inner else {}

    def _of_kind(self, unit: Unit, wanted: Words, name: Words, was: Words) -> Unit:
        forms = [(*wanted[:-1], last) for last in self.language.inflections(wanted[-1])]
        first = min((f for f in forms if f in self.short_names), key=str, default=wanted)
        first = min(first, wanted, key=lambda words: len(words[-1]))
        kind = (*first, *name[len(was) :])
        names = self.short_names.get(kind, ())
        whole = [each for each in names if self.language.words(each) == kind]
        informs = tuple(Act("inform", self.head, n) for n in whole or names or [" ".join(kind)])
        return Unit("head", *_edges(unit), informs, cue="" if names else "lacking")

    def _ruled_out(
        self, row: Row, at: int, said: Words, ordered: Collection[Act]
    ) -> dict[int, Unit]:
        """ "A coke, not diet" says only what it is not."""
        unit, kind = row.units[at], row.after(at, "the")
        end = row.after(kind, "one")
        is_contrast = said[unit.start : unit.end] == (item_phrases(self.language).contrast,)
        if not (is_contrast and row.kind(kind) and row.kind(end) in ENDS):
            return {}
        word = said[row.units[kind].start : row.units[kind].end]
        for dish in (each for each in row.units[:at] if each.kind == "head"):
            names = {*self.short_names.get((*word, said[dish.end - 1]), ())}
            known = {act.value for act in (*ordered, *(() if dish.informs[1:] else dish.informs))}
            if word and names and names.isdisjoint(known):
                return _idle(row, range(at, end))
        return {}

    def _shared_out(self, row: Row, at: int, said: Words) -> dict[int, Unit]:
        """ "Two naans, one with garlic and one without" are a garlic one and a plain one."""
        wholes = [n for n in range(at) if row.kind(n) == "head" and not row.cues[n]]
        if not wholes or row.kind(at - 1) != "count" or row.kind(at) not in ("with", *REFUSALS):
            return {}
        dish, word = row.units[wholes[-1]], row.after(at, *REFUSALS, "the")
        noun, is_refused = said[dish.end - 1 : dish.end], row.has(*REFUSALS, within=range(at, word))
        if row.kind(word) in ENDS:
            word -= 1
            kinds = [
                act for unit in row.units[:at] if unit.cue == "kind_of" for act in unit.informs
            ]
        elif row.units[word].short and row.kind(word + 1) in ENDS:
            named = self.short_names.get((*said[slice(*_edges(row.units[word]))], *noun), ())
            kinds = [act for act in dish.informs if act.value in named]
        else:
            return {}
        if kinds and is_refused:
            plain = self.short_names.get((item_phrases(self.language).plain, *noun), ())
            kinds = [Act("inform", self.head, name) for name in plain]
        if len(kinds) != 1:
            return {}
        kind = Unit("head", *_edges(row.units[word]), tuple(kinds), cue="kind_of")
        return {**_idle(row, range(at, word), "portion"), word: kind}

    def _of_a_category(self, row: Row, at: int, said: Words) -> dict[int, Unit]:
        """ "Curry sauce" is neither a curry nor one of the sauces."""
        unit, slots = row.units[at], {slot for _, slot in self.columns.choices}
        if not (unit.is_category and row.kind(at + 1) and row.units[at + 1].short):
            return {}
        words = said[unit.start : row.units[at + 1].end]
        if words[-1] not in slots:
            return {}
        lacking = Act("inform", self.head, " ".join(words))
        head = Unit("head", *_edges(unit), (lacking,), cue="lacking")
        return {at: head, **_idle(row, range(at + 1, at + 2))}

    def _left_off(self, row: Row, at: int) -> dict[int, Unit]:
        """A curry has no choice of sauce, so its "no garlic" is not about the garlic mayo."""
        unit = row.units[at]
        slots = {act.slot for act in unit.informs} & {slot for _, slot in self.columns.choices}
        if not (slots and unit.short and row.follows(at, "the") in REFUSALS):
            return {}
        heads = (each for each in row.units if each.kind == "head" and each is not unit)
        keys = [(a.value or "", s or "") for each in heads for a in each.informs for s in slots]
        if not keys or row.kind(at + 1) == "head" or any(k in self.columns.choices for k in keys):
            return {}
        return {at: Unit("strange", *_edges(unit))}


def _is_one_dish(unit: Unit) -> bool:
    return unit.kind == "head" and len(unit.informs) == 1


def _edges(unit: Unit) -> tuple[int, int]:
    return unit.start, unit.end


def _idle(row: Row, places: range, kind: str = "filler") -> dict[int, Unit]:
    return {at: Unit(kind, *_edges(row.units[at]), cue="settled") for at in places}
