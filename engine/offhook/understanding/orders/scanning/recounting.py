"""Settles the words that lower a count, and the counts that only say what is wrong."""

from dataclasses import replace

from offhook.understanding.orders.scanning.making import UnitMaker
from offhook.understanding.orders.units import ENDS, LEADS, QUALITIES, REMOVALS, VALUES, Row, Unit


def with_recounts(row: Row, maker: UnitMaker) -> Row:
    units: list[Unit] = []
    for at, unit in enumerate(row.units):
        of_them = Unit("of_them", unit.end, unit.end)
        if unit.cue == "one_fewer" and row.precedes(at, *QUALITIES) in (*ENDS, "head", "of_them"):
            # It is read as "remove one of the ...".
            units += [Unit("remove", unit.start, unit.start), maker.count(unit, 1), of_them]
        elif unit.cue == "take_a" and row.kind(row.after(at, *QUALITIES) + 1) == "off":
            units += [Unit("take", unit.start, unit.start), maker.count(unit, 1), of_them]
        elif _takes_some_off(row, at):
            units += [maker.count(unit, row.number(at) or 1), of_them]
        elif unit.kind == "more" and _counts_further_ones(row, at):
            units.append(replace(unit, kind="again", cue=""))
        elif _is_taken_back(row, at):
            units.append(Unit("filler", unit.start, unit.end))
        elif _is_disowned(row, at):
            units.append(Unit("the", unit.start, unit.end))
        elif _is_disowned(row, at + 1):
            units.append(replace(unit, kind="word", cue=""))
        else:
            units.append(unit)
    return Row(units)


def _takes_some_off(row: Row, at: int) -> bool:
    """ "Take one off" and "take a coke off" leave the others."""
    verb, then = row.kind(at - 1), row.kind(at + 1)
    if row.kind(at) == "count":
        return (verb == "take" and then == "off") or (verb in REMOVALS and then in ENDS)
    head = row.after(at, *QUALITIES)
    is_off = verb == "remove" or (verb == "take" and row.kind(head + 1) == "off")
    return row.kind(at) == "a" and row.kind(head) == "head" and is_off


def _is_taken_back(row: Row, at: int) -> bool:
    """A count that another replaces, or the word that says so."""
    is_no = row.kind(at) == "no" and _is_a_slip(row, row.before(at, *LEADS))
    return is_no or _is_a_slip(row, at) or _is_denied(row, at) or _is_denied(row, at + 1)


def _counts_further_ones(row: Row, at: int) -> bool:
    """ "Two more" and "another two of those" add to the count."""
    end = row.after(at, "count", "of_them")
    is_counted = "count" in (row.kind(at - 1), row.kind(at + 1)) and not row.cues[at]
    return is_counted and row.kind(end) in ENDS and not row.has(*VALUES, "other")


def _is_denied(row: Row, at: int) -> bool:
    """The two of "one rice, not two"."""
    is_last = (
        row.kinds[max(at - 1, 0) : at + 1] == ("without", "count") and row.kind(at + 1) in ENDS
    )
    return is_last and row.has("count", within=range(at))


def _is_a_slip(row: Row, at: int) -> bool:
    """The "no" of "a korma and two, no, three naans" takes back nothing but the two."""
    no = row.after(at, "pause", "filler")
    again = row.after(no, "pause", "filler")
    is_recount = (row.kind(at), row.kind(no), row.kind(again)) == ("count", "no", "count")
    return is_recount and row.leads_to_head(again) and row.follows(at, "filler", "pause") == "and"


def _is_disowned(row: Row, at: int) -> bool:
    """The first count of "I don't need two rice, one's enough" and "you've put two cokes, ..."."""
    head = row.after(at, *QUALITIES)
    if row.number(at) < 2 or not at or row.kind(head) != "head":
        return False
    later = [n for n in range(head, len(row.units)) if row.kind(n) == "count"]
    if row.cues[at - 1] == "reporting":
        return bool(later) or row.has(*REMOVALS, "take", within=range(head, len(row.units)))
    is_lone = later and not row.leads_to_head(later[0]) and row.number(later[0]) < row.number(at)
    return row.kind(at - 1) == "cancel" and bool(is_lone)
