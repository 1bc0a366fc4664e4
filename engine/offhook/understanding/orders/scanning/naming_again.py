"""With an almond croissant on the order, "heat up the croissant" brings in no plain one."""

from collections.abc import Set
from dataclasses import replace

from offhook.acts import Act
from offhook.languages.language import Language
from offhook.languages.value_type import Words
from offhook.understanding.orders.units import Row, Unit


def with_fuller_names(row: Row, said: Words, ordered: Set[Act], language: Language) -> Row:
    def meant(at: int, unit: Unit) -> Unit:
        is_acted_on = row.kind(at - 1) == "the" and row.kind(at - 2) == "option"
        if unit.kind != "head" or not is_acted_on:
            return unit
        earlier = (
            each.informs[0] for each in row.units[:at] if each.kind == "head" and each.informs
        )
        known, name = {*ordered, *earlier}, {*said[unit.start : unit.end]}
        fuller = [act for act in known if name < {*language.words(act.value or "")}]
        is_one = len(fuller) == 1 and known.isdisjoint(unit.informs)
        return replace(unit, informs=tuple(fuller), short=False) if is_one else unit

    return Row([meant(at, unit) for at, unit in enumerate(row.units)])
