"""Settles a turn that leaves an option to only some of an item: "only one is decaf"."""

from collections.abc import Container

from offhook.acts import Act
from offhook.languages.value_type import Words
from offhook.understanding.context import Context
from offhook.understanding.orders.scanning.making import UnitMaker
from offhook.understanding.orders.units import ENDS, LEADS, Row, Unit


def with_an_option_limited(
    row: Row, said: Words, context: Context, maker: UnitMaker, ordinary: Container[str]
) -> Row:
    """Of three decaf lattes, "only one is decaf" is read as "two of them not decaf"."""
    at = row.after(-1, *LEADS, "no")
    kept = row.after(at, "of_them", "inverting")
    if not row.number(at) or row.kind(kept) != "option" or row.kind(kept - 1) != "inverting":
        return row
    option = row.units[kept]
    left = _count_with(option.informs[0], context, maker, row.number(at)) - row.number(at)
    rest = row.after(kept, *LEADS)
    has_rest = row.kind(rest) == "rest"
    other = row.after(rest, "inverting") if has_rest else kept
    is_refused = row.kind(other) == "without"
    other += is_refused and row.kind(other + 1) == "option"
    if left < 1 or not row.kind(other) or row.precedes(other, *ENDS[1:]):
        return row
    last = row.units[other]
    is_rival = last.kind == "option" and last.informs[0].slot == option.informs[0].slot
    share = [maker.count(row.units[at], left), Unit("of_them", option.start, option.start)]
    if is_rival and last.informs[0] != option.informs[0] and not is_refused:
        return Row([*row.units[:at], *share, *row.units[other:]])
    if not has_rest:
        lacks = row.is_limited(at)
    elif is_refused:
        lacks = last.informs in ((), option.informs)
    else:
        # Set against "decaf", "regular" is no size.
        lacks = " ".join(said[last.start : last.end]) in ordinary
    without = Unit("without", option.start, option.start)
    return (
        Row([*row.units[:at], *share, without, option, *row.units[other + 1 :]]) if lacks else row
    )


def _count_with(option: Act, context: Context, maker: UnitMaker, keeping: int) -> int:
    """How many the one item with this option counts; 0 if that is not known."""
    named = [act for act in context.acts if act.item and act.value]
    items = {act.item for act in named if (act.slot, act.value) == (option.slot, option.value)}
    if len(items) == 1:
        counts = (a.value or "" for a in named if a.item in items and a.slot == maker.quantity)
        return max((int(count) for count in counts if count.isdecimal()), default=0)
    # The latest count may be another item's, so it is trusted for no more than one left over.
    is_told = any(act.slot in (option.slot, maker.quantity) for act in named)
    is_held = not is_told and context.held.get(option.slot or "") == option.value
    return (
        keeping + 1 if is_held and context.held.get(maker.quantity or "") == str(keeping + 1) else 0
    )
