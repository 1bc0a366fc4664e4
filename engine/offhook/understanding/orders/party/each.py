"""An item that is ordered for each of several people: "my friend and I would like a tea each"."""

from collections.abc import Iterator
from dataclasses import replace

from offhook.languages.value_type import Words
from offhook.understanding.orders.party.people import Headcount, People
from offhook.understanding.orders.units import (
    ARTICLES,
    BREAKS,
    CHOICES,
    QUALITIES,
    REFUSALS,
    Diners,
    Row,
    Unit,
)

_AFTER_A_HEAD = (*QUALITIES, "with", "without", "measure")


def with_diners(row: Row, said: Words, headcount: Headcount) -> Row:
    """Such an item's head has its `diners`, and the words that told of them order nothing."""
    row = _with_plurals_counted(row, said, headcount)
    units = list(row.units)
    for at in range(len(units)):
        if not (heads := _heads_for_each(row, at)):
            continue
        named = [*_groups_named(row, said, headcount)]
        diners, people = _diners(row, at, said, headcount, named)
        if people and people.span.stop <= row.units[heads[0]].start:
            heads += _listed_before(row, heads[0], people)
        spent = {word for each in (*named, people) if each for word in each.span}
        for n, unit in enumerate(row.units):
            if n in heads:
                units[n] = replace(unit, diners=diners)
            elif unit.span and (unit.start in spent or n in _saying_each(row, at)):
                units[n] = Unit("word", unit.start, unit.end)
    return Row(units)


def _with_plurals_counted(row: Row, said: Words, headcount: Headcount) -> Row:
    """ "Lattes for me and my wife" are two. Of "some lattes", the line asks how many."""
    units = list(row.units)
    for at in (at for at, unit in enumerate(units) if unit.is_plural):
        lead, to = row.before(at, *QUALITIES), row.after(at, *_AFTER_A_HEAD)
        is_some = lead >= 0 and row.cues[lead] == "some"
        if row.kind(lead) in (*ARTICLES, "count", "it", *REFUSALS) and not is_some:
            continue
        people = (
            headcount.at(said, units[to].start + 1) if row.kind(to) in ("to", "courtesy") else None
        )
        if people and people.size != 1 and not row.has("all"):
            units[at] = replace(units[at], diners=Diners(people.size))
            spent = (n for n, unit in enumerate(units) if unit.span and unit.start in people.span)
            for n in list(spent):
                units[n] = Unit("word", units[n].start, units[n].end)
        elif is_some and not row.has("all", "count", within=range(at, row.after(to, "filler") + 1)):
            units[at] = replace(units[at], diners=Diners(None))
    return Row(units)


def _saying_each(row: Row, at: int) -> range:
    """With the "one" of "one each", and the "of the" in "each of the twins"."""
    return range(at - (row.kind(at - 1) == "count"), at + 1 + (row.kind(at + 1) == "of_them"))


def _heads_for_each(row: Row, at: int) -> list[int]:
    """The head that an "each" or the like at this place is said of."""
    cue, before = row.cues[at], row.kind(at - 1)
    if row.kind(at) != "all" and cue != "everyone":
        return []
    # "We'd each like a latte"; "two lattes, each with a muffin"
    wants = row.after(at, "word", "strange", "opener") - 1
    wants = wants if wants > at and before in ("opener", "word", "strange", "filler") else at
    wants += wants == at and row.kind(at + 1) == "with" and row.has("head", within=range(at))
    later = row.after(wants, *ARTICLES, "count", *QUALITIES)
    if wants > at and cue != "everyone" and row.kind(later) == "head":
        return [later]
    if before == "count" and cue == "each":
        # "Cookies for the twins, one each"
        heads = [n for n in range(at) if row.kind(n) == "head"][-1:]
        fits = row.number(at - 1) == 1 and not row.has(*CHOICES, within=range(at, len(row.units)))
        return [n for n in heads if fits and not row.is_indefinite(n)]
    head = row.before(at - (before == "to"), *_AFTER_A_HEAD)
    if row.kind(head) != "head" or row.follows(head, *QUALITIES, "count") in ("the", "of_them"):
        return []
    # "Two lattes each with oat milk", "two lattes with sugar each" and "two lattes for us both"
    if row.number(row.before(head, *QUALITIES)) > 1:
        described = row.precedes(at) in (*CHOICES, "with", "without")
        is_per_person = cue == "each" and head == at - 1 - (before == "to") and not described
        return [head] if is_per_person else []
    return [head] if cue in ("each", "everyone") or before == "to" else []


def _groups_named(row: Row, said: Words, headcount: Headcount) -> Iterator[People]:
    reached = 0
    for at, unit in enumerate(row.units):
        if unit.span and unit.start >= reached and unit.kind not in ("head", *CHOICES, *BREAKS):
            # The "of" in "each of the twins" is a part of the same unit as their "the".
            people = headcount.at(said, unit.end - 1 if unit.kind == "of_them" else unit.start)
            people = people or _with_a_stranger(row, at)
            if people and people.size != 1:
                reached = people.span.stop
                yield people


def _with_a_stranger(row: Row, at: int) -> People | None:
    """ "Mr Petrakis and I", whose name the grammar does not know."""
    is_name = row.kinds[at : at + 2] == ("strange", "and") and row.kind(at - 1) not in ARTICLES
    if not (is_name and row.cues[at + 2 : at + 3] == ("speaker",)):
        return None
    return People(range(row.units[at].start, row.units[at + 2].end), 2, True)


def _diners(
    row: Row, at: int, said: Words, headcount: Headcount, named: list[People]
) -> tuple[Diners, People | None]:
    marker = row.units[at]
    follows = row.kind(at + 1) in ("of_them", "portion", "to", "courtesy") or marker.cue == "each"
    # "Each of the twins", "each for me and my dad", "for each child"
    whom = headcount.at(said, marker.end + 1) if follows and row.kind(at + 1) != "and" else None
    whom = whom if row.kind(at + 1) not in BREAKS and whom and whom.size != 1 else None
    if whom and whom.size:
        return Diners(whom.size), whom
    if marker.cue == "both":
        return Diners(2), named[0] if named else None
    # "The kids" are not "my wife and I", nor as many as the coffees. "Us" may be both.
    are_others = bool(whom and len(whom.span) > 1)
    if row.kind(at - 1) == "to" and (one := headcount.at(said, marker.end)):
        are_others |= not one.has_caller
    counted = [each for each in named if each.size and not (are_others and each.has_caller)]
    earlier = [each for each in counted if each.span.start < marker.start]
    if people := next(iter(earlier[-1:] or counted), None):
        return Diners(people.size), people
    are_others |= any(len(each.span) > 1 for each in named)
    return Diners(None, as_ordered=not are_others), whom


def _listed_before(row: Row, head: int, people: People) -> Iterator[int]:
    """In "my wife and I want a tea and a scone each", the tea is for each too."""
    link = row.before(head, *QUALITIES, "a")
    earlier = row.before(link, *_AFTER_A_HEAD)
    listed = row.kind(link) in ("and", "pause") and row.kind(earlier) == "head"
    single = listed and row.follows(earlier, *QUALITIES) == "a"
    if single and row.units[earlier].start >= people.span.stop:
        yield earlier
        yield from _listed_before(row, earlier, people)
