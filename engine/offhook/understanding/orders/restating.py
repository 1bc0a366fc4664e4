"""A turn that says what the whole order is takes off what it leaves out."""

from dataclasses import replace

from offhook.acts import Act
from offhook.understanding.orders.cues.relations import adds
from offhook.understanding.orders.decoder import Grouped
from offhook.understanding.orders.draft import Draft
from offhook.understanding.orders.hearing import Hearing

_RESTATES = 0.45


def with_the_rest_removed(hearing: Hearing, groups: Grouped, items: list[Draft]) -> list[Draft]:
    if others := _all_but(hearing, groups, items):
        return [*items, *(Draft(pointers=[Act("remove", *other)]) for other in others)]
    if scope := _restated(hearing, items):
        earlier = Draft(pointers=[Act("remove"), Act("refer", value=scope)])
        return [earlier, *(_as_before(hearing, item) for item in items)]
    return items


def _as_before(hearing: Hearing, item: Draft) -> Draft:
    """ "Two bhunas" are of the kind that the order has."""
    known = tuple(a for a in item.names if (a.slot, a.value) in hearing.context.proposed)
    return replace(item, pointers=[], names=known if len(known) == 1 else item.names)


def _all_but(hearing: Hearing, groups: Grouped, items: list[Draft]) -> list[tuple[str, str]]:
    """The other items of a read-back that is answered with "no, just the latte"."""
    row = hearing.row
    uses = [use for group in groups for use in group]
    if hearing.context.prompt != "read_back" or row.kind(0) != "no" or adds(row) or not items:
        return []
    if not (all(use.kind == "head" for use in uses) and row.is_limited(uses[0].at)):
        return []
    kept = {(act.slot, act.value) for use in uses for act in use.informs}
    return sorted(each for each in hearing.context.proposed - kept if each[0] == hearing.head)


def _restated(hearing: Hearing, items: list[Draft]) -> str:
    """What the caller gives again: `all`, what the line has just `named`, or what is `alike`."""
    row = hearing.row
    whole = all(item.names and item.pointers in ([], [Act("refer")]) for item in items)
    if not (items and whole and hearing.may_have_order) or adds(row):
        return ""
    if "afresh" in row.cues:
        return "all"
    is_summed_up = hearing.context.prompt in ("read_back", "which_slot")
    echoed = any(slot == hearing.head for slot, _ in hearing.context.proposed)
    if items[1:] and items[0].pointers and row.has("correction") and echoed and not is_summed_up:
        # "No, I asked for a chicken korma and rice"
        return "named"
    if "overall" in row.cues and all(item.count for item in items):
        return "alike" if hearing.columns.categories and items[1:] else "same_dish"
    if hearing.marked and hearing.marked.marks.acts["restate"] > _RESTATES:
        return _extent(hearing, items)
    known = {*hearing.context.proposed, *hearing.context.held.items()}
    again = any((act.slot, act.value) in known for item in items for act in item.names)
    several = len(items) > 1 or _is_one_of_too_many(hearing, items[0])
    is_final = is_summed_up or row.has("correction") or _ends_in_only(hearing)
    return _extent(hearing, items) if several and again and is_final else ""


def _ends_in_only(hearing: Hearing) -> bool:
    last = hearing.row.before(len(hearing.row.units), "stop", "pause", "courtesy")
    return bool(hearing.columns.categories) and hearing.row.cues[last] == "only"


def _extent(hearing: Hearing, items: list[Draft]) -> str:
    """Whoever gives only the drinks again still wants the food."""
    if not (categories := hearing.columns.categories.values()):
        return "all"
    names = {act.value for item in items for act in item.names}
    is_one_course = any(names <= {*dishes} for dishes in categories)
    is_limited = hearing.row.is_limited(items[0].at or 0) or _ends_in_only(hearing)
    if items[1:]:
        return "all" if is_limited and not is_one_course else "alike"
    if is_limited and not items[0].count:
        return "all"
    return "same_dish" if _is_one_of_too_many(hearing, items[0]) else ""


def _is_one_of_too_many(hearing: Hearing, item: Draft) -> bool:
    """ "No, I said a chai", to a read-back of nothing but two chais."""
    read = [act.value for act in hearing.context.acts if act.slot == hearing.head]
    is_all = {*read} == {act.value for act in item.names}
    row = hearing.row
    says_one = row.kind(0) == "no" and row.has("correction") and row.has("a")
    return is_all and says_one and (len(read) > 1 or hearing.latest_count > 1)
