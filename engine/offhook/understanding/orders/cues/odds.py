"""What the cues say of whether a number counts items, and of where an item begins."""

from offhook.understanding.orders.cues.relations import (
    amends,
    is_a_share_of_them,
    is_for_another,
)
from offhook.understanding.orders.units import (
    BREAKS,
    CHOICES,
    COPIES,
    ENDS,
    PLACES,
    QUALITIES,
    REFUSALS,
    VALUES,
    Row,
)


def count_odds(row: Row, at: int, asked: bool) -> float:
    """The log odds that a number counts items. "Two pumps" and "at table two" count none."""
    before, after = row.kind(at - 1), row.precedes(at, "extra", "more", "portion")
    # "Two brown sugars"
    after = "trimming" if row.kinds[at + 1 : at + 3] == ("strange", "trimming") else after
    is_age = row.cues[max(row.before(at, "filler"), 0)] == "being" and not row.leads_to_head(at)
    # "Ring the bell twice"
    is_adverb = row.cues[at] == "twice" and before in ("word", "strange")
    if row.cues[max(at - 1, 0)] == "namely" and after in ENDS:
        # "Some poppadoms, say four"
        return 6.0
    if after == "measure" or is_age or (is_adverb and not row.leads_to_head(at)):
        return -6.0
    if (
        row.cues[at]
        or _is_share(row, at)
        or (row.kind(at + 1) == "again" and row.kind(at + 2) in (*ENDS, "of_them"))
        or row.is_enough(at)
        or (row.is_limited(at) and after in ENDS)
    ):
        return 6.0
    if row.kind(row.after(at, *QUALITIES, "more", "of_them", "pause", "and")) in ("head", "one"):
        return 1.0 if after == "strange" or before in CHOICES else 4.0
    # "Two lattes, and I'd like one to be decaf"
    earlier = [n for n in range(at) if row.kind(n) == "count" and row.leads_to_head(n)]
    if (
        earlier
        and before in (*BREAKS, "opener", "word", "cancel", "make")
        and row.number(at) < row.number(earlier[-1])
    ):
        return 3.0
    ends = after in (*ENDS, "instead", "one")
    changes = row.has("change", "correction", within=range(at)) or amends(row, range(at))
    if "times" in (before, after) or after == "of_them" or (asked and not row.has("other")):
        return 4.0
    # "A latte for me and one for my wife"
    if (before, after) == ("and", "to") and row.has("head", within=range(at)):
        return 4.0
    if changes and (ends or after == "option"):
        return 4.0
    if before in ("with", "to", "word", "strange") and not (ends or after in ("with", "option")):
        return -4.0
    if after in ("with", "without", "option") and before != "with":
        return 4.0
    if after in ("trimming", "strange", "word"):
        # "Two sugars", but "two vanilla and one caramel".
        several = any(row.number(n) > 1 for n in earlier)
        lone = after == "trimming" and not several and row.has("head", within=range(at))
        return -6.0 if lone else -1.0 if before in BREAKS else -3.0
    return -4.0 if before in ("with", "to", "word", "strange") else 1.0 if ends else -1.0


def _is_share(row: Row, at: int) -> bool:
    """The count of some of the items before it: "two lattes, one's decaf", "one of each"."""
    if row.kinds[at + 1 : at + 3] == ("portion", "all"):
        return True
    described = row.kind(at - 1) in BREAKS and row.kind(at + 1) == "option"
    return described and _is_fewer(row, at) and not row.leads_to_head(at)


def _is_fewer(row: Row, at: int) -> bool:
    """Than some items before it."""
    wholes = (n for n in range(at) if row.kind(n) == "count" and row.leads_to_head(n))
    return any(row.number(at) < row.number(n) for n in wholes)


def _is_put_on_an_item(row: Row, at: int) -> bool:
    """ "A doner and chips, garlic sauce on the doner"."""
    if row.kind(at) not in CHOICES or row.kind(at - 1) != "pause":
        return False
    is_named = row.kind(at + 3) == "head" or row.kinds[at + 3 : at + 5] == ("option", "one")
    if not is_named or row.kinds[at + 1 : at + 3] not in (("word", "the"), ("to", "the")):
        return False
    earlier = (unit for unit in row.units[:at] if unit.kind == row.kind(at + 3))
    return any({*unit.informs} & {*row.units[at + 3].informs} for unit in earlier)


def _is_done_to_the_next(row: Row, at: int) -> bool:
    """ "And could you heat up a muffin"."""
    if row.kind(at) != "option" or row.kind(at + 1) not in ("a", "count"):
        return False
    return row.leads_to_head(at + 1) and row.follows(at, "word", "courtesy") in ("opener", "and")


def start_odds(row: Row, previous: int, at: int) -> float:
    """The log odds that an item begins between two units."""
    gap, kind = range(previous + 1, at), row.kind(at)
    broken = row.has(*BREAKS, within=gap)
    if "doubled" in (row.cues[previous], row.cues[at]) or _is_done_to_the_next(row, at):
        return 9.0
    if _is_done_to_the_next(row, previous):
        return -9.0
    if row.has("instead_of", "times", within=gap) or (row.kind(previous) == "count" and not broken):
        return -6.0
    is_closed = row.has("and", within=gap) or (broken and row.cues[previous] == "twice")
    is_closed &= row.kind(previous) == "count" and row.has("head", within=range(previous))
    if is_closed and row.leads_to_head(at) and not amends(row, gap):
        # "A korma, make that two, and chips"
        return 7.0
    if row.cues[at] == "twice" and not row.leads_to_head(at):
        return -9.0
    if row.cues[at] in ("kind_of", "variety") and row.follows(at, "a") != "word" and not broken:
        return -9.0
    is_a_side = row.cues[previous] == "discussed" and row.kind(previous + 1) == "with"
    if row.cues[at] == "deal_of" or (is_a_side and kind == "head" and at == previous + 2):
        return 9.0
    if is_a_share_of_them(row, previous) and row.kind(at) == "head" and not broken:
        return -9.0
    if _is_put_on_an_item(row, previous) and not broken:
        return -7.0
    if _is_put_on_an_item(row, at):
        return 7.0
    if kind == "count" and row.cues[at - 1] == "namely" and not row.leads_to_head(at):
        return -7.0
    if kind in PLACES and kind != "all":
        return 3.0 if broken else 0.0
    is_refused = row.kind(previous) == "head" and row.kind(previous - 1) == "no"
    if is_refused and broken and row.leads_to_head(at):
        # "No naan after all, make it two chapatis"
        return 4.0
    is_of_some = kind == "count" and row.kind(at + 1) == "of_them" and broken
    if is_of_some and row.kind(row.after(at + 1, "with")) in CHOICES and _is_fewer(row, at):
        # "Three lattes, and make one of them soy" changes no count.
        return 5.5
    if amends(row, gap) and row.follows(at, *QUALITIES) != "the":
        return -6.0
    if not broken and row.has("change", within=range(previous)) and kind != "count":
        return -5.0
    if broken and (_is_share(row, at) if kind == "count" else is_for_another(row, at)):
        return 7.0
    between = row.kinds[previous + 1 : at]
    first_head = kind == "head" and not row.has("head", within=range(at))
    # "Ice the chai"; "a 12 oz. americano"
    if first_head and row.kind(previous) == "option" and between in (("the",), ("pause",)):
        return -7.0
    opens = kind in ("count", *COPIES, *PLACES) or row.follows(at, "portion") in (
        "a",
        "the",
        "more",
    )
    if opens and (kind in COPIES or row.leads_to_head(at)):
        return 3.0 if broken else 0.0 if row.has("to", "off", "word", within=gap) else 2.0
    # "And one of your almond courses" is an item, though none that the menu has.
    unknown = row.kind(row.after(at, *QUALITIES) - 1) == "strange"
    if opens and broken and unknown and kind in ("count", "option"):
        return 5.5
    # "Two lattes, one decaf", "and one for my wife"
    if kind == "count" and broken and row.kind(at + 1) in (*CHOICES, "with", "to", "of_them"):
        return 5.5
    if opens and kind != "all" and not row.has("with", *REFUSALS, within=gap):
        return 1.0 if broken or kind == "count" else -2.0
    if row.has("with", "extra", "light", *REFUSALS, within=gap) and kind != "head":
        # "A burger with large fries"
        return -2.0 if kind == "option" and row.leads_to_head(at) else -5.0
    if kind == "head":
        qualified = (
            row.kind(previous) in CHOICES and row.before(at, "portion", "strange") == previous
        )
        # "Madras chips" is two dishes, whatever the reader makes of so few words.
        return -5.0 if qualified else 2.0 if row.kind(previous) == "head" else 0.0
    if kind in VALUES and row.leads_to_head(at):
        return (-1.0 if kind == "option" else -3.0) + broken
    return -3.0
