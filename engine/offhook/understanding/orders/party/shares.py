"""Shares like items out by whose each is: "two lattes, mine with oat milk, and soy in the other".

The decoder knows a share only where its count comes first: "one with oat milk". Here the options
after a counted item are grouped anew, each share behind a use that says how many it is.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from offhook.acts import Act
from offhook.understanding.orders.decoder import Group, Grouped
from offhook.understanding.orders.evidence import Use
from offhook.understanding.orders.hearing import Hearing
from offhook.understanding.orders.units import BREAKS, CHOICES, LEADS, PLACES, QUALITIES, Row

_WISHES = (*CHOICES, "unknown")


@dataclass
class _Share:
    at: int
    # None for "the other".
    size: int | None = 1
    # For a person who is only named: "I'd like oat milk" alone is about every one.
    subject: str = ""
    # The decoder knows this way to say it.
    is_plain: bool = False
    # Its options come before it: "oat milk in mine".
    trails: bool = False
    uses: list[Use] = field(default_factory=list)


def shared_out(hearing: Hearing, groups: Grouped) -> Grouped:
    row, uses = hearing.row, [use for group in groups for use in group]
    if any(use.stance == "ask" for use in uses):
        return groups
    heads = [use.at for use in uses if use.kind == "head"]
    for head, following in pairwise((*(heads or [-1]), None)):
        assert head is not None
        breaks = (at for at in range(head, following or 0) if row.kind(at) in BREAKS)
        end = len(row.units) if following is None else max(breaks, default=head)
        if (total := _total(hearing, head)) > 1:
            groups = _regrouped(hearing, groups, range(head + 1, end), total)
    return tuple(part for group in groups for part in _without_what_is_for_all(row, group))


def _total(hearing: Hearing, head: int) -> int:
    """Without a head, the turn is about the item that the line has just named."""
    row = hearing.row
    if head < 0:
        return hearing.latest_count
    diners = row.units[head].diners
    return (row.number(row.before(head, *QUALITIES)) or 1) * ((diners and diners.size) or 1)


def _without_what_is_for_all(row: Row, group: Group) -> Iterator[Group]:
    """In "one with soy, both medium", the size is not only that share's."""
    is_share = group[0].kind in ("count", "share") or row.kind(group[0].at) == "rest"
    is_share = is_share and all(use.kind != "head" for use in group)
    cut = next((n for n, use in enumerate(group) if row.kind(use.at) == "all"), 0)
    yield from (group[:cut], group[cut:]) if is_share and cut > 1 else (group,)


def _regrouped(hearing: Hearing, groups: Grouped, places: range, total: int) -> Grouped:
    inside = [use for group in groups for use in group if use.at in places]
    wishes = [use for use in inside if use.kind in _WISHES]
    shares, common = _divided(hearing, places, wishes) if wishes else ([], [])
    is_meant = len({share.subject for share in shares}) > 1 or not all(s.subject for s in shares)
    if not is_meant or all(share.is_plain for share in shares):
        return groups
    left = total - sum(share.size or 0 for share in shares if share.uses or not share.subject)
    shares = [share for share in shares if share.uses]
    if not shares or left < sum(share.size is None for share in shares):
        return groups
    parts = [(_counting(hearing, share.at, share.size or left), *share.uses) for share in shares]
    before = [kept for g in groups if (kept := tuple(u for u in g if u.at < places.start))]
    after = [kept for g in groups if (kept := tuple(u for u in g if u.at >= places.stop))]
    if common:
        before[-1:] = [(*(before[-1] if before else ()), *common)]
    return (*before, *parts, *after)


def _counting(hearing: Hearing, at: int, size: int) -> Use:
    return Use(at, "share", "wanted", (Act("inform", hearing.quantity, str(size)),))


def _divided(hearing: Hearing, places: range, wishes: list[Use]) -> tuple[list[_Share], list[Use]]:
    """The shares, and what is wished of them all."""
    row, shares = hearing.row, list[_Share]()
    common: list[Use] = []
    # Wishes that are joined by "and" to what follows, whose owner may yet be named.
    waiting: list[Use] = []
    current: _Share | None = None
    for phrase in _phrases(hearing, places):
        own = [use for use in wishes if use.at in phrase]
        is_attached = phrase.start == places.start > 0
        if share := _share_in(hearing, phrase, is_attached):
            share.trails = bool(own) and own[-1].at < share.at
            share.uses = [*waiting, *own] if share.trails else own
            common += () if share.trails else waiting
            shares.append(share)
            current, waiting = None if share.trails else share, []
        elif current and not row.has("all", "it", within=phrase):
            current.uses += own
        elif row.kind(phrase.stop) == "and" and not is_attached:
            current, waiting = None, [*waiting, *own]
        else:
            current, common, waiting = None, [*common, *waiting, *own], []
        current = None if row.kind(phrase.stop) == "stop" else current
    return shares, [*common, *waiting]


def _phrases(hearing: Hearing, places: range) -> Iterator[range]:
    """A recogniser may leave out the commas, so a "mine" before options starts one too."""
    row, start = hearing.row, places.start
    for at in places:
        leads = row.precedes(at, "word", "opener", "a", "to") in (*CHOICES, "with", "without", "no")
        if row.kind(at) in BREAKS:
            yield range(start, at)
            start = at + 1
        elif leads and row.kind(at - 1) != "word" and (_owns(hearing, at) or row.kind(at) == "all"):
            yield range(start, at)
            start = at
    yield range(start, places.stop)


def _share_in(hearing: Hearing, phrase: range, is_attached: bool) -> _Share | None:
    """`is_attached`: the phrase goes on from the item's name, so "for my wife" is of them all."""
    row = hearing.row
    for at in phrase:
        trails = row.has(*CHOICES, within=range(phrase.start, at))
        ends = row.after(at, "of_them", "it", "courtesy", "filler") >= phrase.stop
        opens = not is_attached and row.before(at, *LEADS, "make") < phrase.start
        closes = ends and (trails or (row.kind(at - 1) == "word" and not is_attached))
        # The decoder does not look for options beyond "one for me, ...".
        is_plain = not trails and row.has(*CHOICES, "strange", within=range(at, phrase.stop))
        if row.number(at) and (closes or opens):
            return _Share(
                at,
                row.number(at),
                is_plain=is_plain or (opens and ends and not _is_for(row, at + 1)),
            )
        if row.kind(at) in PLACES and row.kind(at) != "all":
            return _Share(at, None if row.kind(at) == "rest" else 1, is_plain=is_plain)
    if (owner := next((at for at in phrase if _owns(hearing, at)), None)) is not None:
        return _Share(owner)
    return None if is_attached else _named_in(hearing, phrase)


def _named_in(hearing: Hearing, phrase: range) -> _Share | None:
    """ "Decaf for my wife"; "my wife would like decaf"."""
    row, said = hearing.row, hearing.passage.words
    first = row.after(phrase.start - 1, "filler")
    for at in phrase:
        unit = row.units[at]
        is_for = _is_for(row, at)
        if not (is_for or at == first):
            continue
        people = hearing.headcount.at(said, unit.start + is_for)
        if people and people.size:
            name = "" if is_for else said[people.span[-1]]
            return _Share(at, people.size, "caller" if people.has_caller else name)
        if unit.cue in ("caller_will", "being"):
            return _Share(at, subject="caller" if unit.cue == "caller_will" else said[unit.start])
    return None


def _is_for(row: Row, at: int) -> bool:
    """ "For me" is also a courtesy."""
    return row.kind(at) == "to" or (row.kind(at) == "courtesy" and len(row.units[at].span) > 1)


def _owns(hearing: Hearing, at: int) -> bool:
    """ "Mine", "his", "my wife's", "Tom's"."""
    row, unit, said = hearing.row, hearing.row.units[at], hearing.passage.words
    if unit.cue == "his":
        return not (row.leads_to_head(at) or hearing.headcount.at(said, unit.start))
    if unit.cue or unit.kind not in ("word", "strange"):
        return unit.cue == "mine"
    owner, apostrophe, _ = hearing.quote(range(at, at + 1)).replace("\u2019", "'").partition("'")
    people = apostrophe and hearing.headcount.at(hearing.passage.language.words(owner), 0)
    return bool(people and people.size == 1)
