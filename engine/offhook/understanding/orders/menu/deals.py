"""Settles the words around a deal's name."""

from dataclasses import replace
from itertools import pairwise

from offhook.domain.menus.columns import MenuColumns
from offhook.understanding.context import Context
from offhook.understanding.orders.scanning.making import UnitMaker
from offhook.understanding.orders.units import Row, Unit


def with_deals_named(units: list[Unit], columns: MenuColumns) -> list[Unit]:
    """A "doner meal" is the deal that has such a kebab, and the kebab."""
    found = [*units]
    for at, (dish, deal) in enumerate(pairwise(units)):
        is_pair = dish.kind == deal.kind == "head" and deal.short
        if is_pair and (name := columns.deal_with(_names(dish), _names(deal))):
            informs = (replace(deal.informs[0], value=name),)
            found[at] = replace(dish, doubtful=False)
            found[at + 1] = Unit("head", deal.start, deal.end, informs, cue="deal_of")
    return found


def with_parts_settled(row: Row, columns: MenuColumns, context: Context, maker: UnitMaker) -> Row:
    units = list(row.units)
    for at, unit in enumerate(row.units):
        if _is_included(row, at, columns, context):
            units[at] = Unit("word", unit.start, unit.end)
        elif unit.cue == "both" and row.kind(at + 1) == "head" and _deal_before(row, at, columns):
            # "A meal for two, both pilau"
            units[at] = maker.count(unit, 2)
    return Row(units)


def _deal_before(row: Row, at: int, columns: MenuColumns) -> list[int]:
    """The place of the nearest, if there is one."""
    heads = (n for n in range(at) if row.kind(n) == "head")
    return [n for n in heads if columns.deals.keys() >= {*_names(row.units[n])}][-1:]


def _is_included(row: Row, at: int, columns: MenuColumns, context: Context) -> bool:
    """The chips of "a kebab meal with chips" come with it, and are no second portion."""
    if row.kind(at) != "head" or row.has("more", "extra", "change", "instead_of"):
        return False
    names, told = {*_names(row.units[at])}, {value for _, value in context.proposed}
    deal = next(iter(_deal_before(row, at, columns)), None)
    if deal is None:
        # The answer to "which kebab?" may go through the whole deal.
        is_answer = row.units[at].informs[0].slot in context.asked and row.kinds.count("head") > 1
        deals = told & columns.deals.keys() if is_answer else set()
    elif row.kind(deal + 1) == "and":
        return False
    else:
        deals = {*_names(row.units[deal])}
        if row.kind(deal - 1) == "the" and deals & told and names <= told:
            # "I wanted the meal with the Coke" only says again what the order has.
            return True
    parts = (part for name in deals for part in columns.deals[name] if part.is_fixed)
    is_bare = row.kind(at - 1) in ("with", "pause", "and", "the", "head")
    return is_bare and any(names <= part.dishes.keys() for part in parts)


def _names(unit: Unit) -> list[str]:
    return [act.value or "" for act in unit.informs]
