"""Turns wishes into acts, in place of those that they outdate.

A wish keeps the `inform` of a value that it is written with: "after five" informs of 17:00, as a
corpus would label it, and tracking puts the wish in that value's place.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from heapq import nlargest
from itertools import product
from math import inf, prod
from operator import and_

from offhook.acts import DONTCARE, Act
from offhook.languages.value_type import ValueType
from offhook.languages.wish import SCALES, Wish, read_wish
from offhook.languages.wishing import DESTINATION, ORIGIN, Wished
from offhook.understanding.consistency import ActSet
from offhook.understanding.meaning import Meaning
from offhook.understanding.odds import normalised
from offhook.understanding.reader.marking import Marked

# Each wish, with the slot that it is for.
Placed = Sequence[tuple[str, Wished]]

_MEANINGS_KEPT = 2
_EMPTY_SPAN, _LONG_SPAN, _HALF_A_DAY = 0.01, 0.1, 12 * 60
OF_NO_SLOT = ("all", "offer")
# The other acts that the same words may have been taken for.
_OUTDATED = (
    "unlisted",
    "unclear",
    "change",
    "choose",
    "reqalts",
    "reqmore",
    "back",
    "repeat",
    "wait",
    "ack",
)


def with_wishes(
    acts: ActSet,
    placed: Placed,
    meaning: Meaning,
    marked: Marked | None,
    types: Mapping[str, ValueType],
) -> Iterator[tuple[ActSet, float]]:
    """Each way to take the wishes, with those of the acts that still stand, and its chance."""
    for added, chance in _added(placed, types):
        kept = (a for a in acts if _stands(a, meaning.places.get(a), placed, added, marked))
        yield _without_exceptions(added.union(kept), types), chance


def _added(placed: Placed, types: Mapping[str, ValueType]) -> Iterator[tuple[ActSet, float]]:
    """Each way to take them all, with one wish for a slot."""
    options = [_likeliest(each.meanings) for _, each in placed[:4]]
    options += [_likeliest(each.meanings)[:1] for _, each in placed[4:]]
    for chosen in product(*options):
        wishes, acts = defaultdict(list), set()
        for (slot, each), (value, _) in zip(placed, chosen, strict=True):
            if each.act == "wish":
                wishes[slot].append(read_wish(value))
            elif each.act:
                acts.add(Act(each.act, None if each.kind in OF_NO_SLOT else slot, value or None))
        joined = {slot: reduce(and_, each) for slot, each in wishes.items()}
        acts |= {Act("wish", slot, str(wish)) for slot, wish in joined.items()}
        # In "after six, but before eight", each bound says which half of the day the other is in.
        fits = (_span_fit(wish, types[slot]) for slot, wish in joined.items())
        yield frozenset(acts), prod(chance for _, chance in chosen) * prod(fits)


def _without_exceptions(acts: ActSet, types: Mapping[str, ValueType]) -> ActSet:
    """A day that is named outright outranks what the same turn seems to rule out."""
    named = {act.slot: act.value for act in acts if act.act == "inform" and act.value != DONTCARE}

    def rules_out(act: Act) -> bool:
        wish, value = read_wish(act.value or ""), named.get(act.slot)
        kind = types[act.slot or ""]
        return bool(
            value and kind.name == "date" and wish.has("not") and not wish.fits(value, kind)
        )

    return frozenset(act for act in acts if not (act.act == "wish" and rules_out(act)))


def _span_fit(wish: Wish, kind: ValueType) -> float:
    low, high = wish.limits(kind) if kind.name == "time" else (0, 0)
    return _EMPTY_SPAN if low > high else _LONG_SPAN if _HALF_A_DAY < high - low < inf else 1.0


def _likeliest(meanings: Mapping[str, float]) -> list[tuple[str, float]]:
    best = nlargest(_MEANINGS_KEPT, meanings, key=meanings.__getitem__)
    return list(normalised({value: meanings[value] for value in best}).items())


def _stands(
    act: Act,
    place: int | None,
    placed: Placed,
    added: ActSet,
    marked: Marked | None,
) -> bool:
    slots = {slot for slot, each in placed if each.kind not in OF_NO_SLOT}
    wishes = [read_wish(a.value or "") for a in added if a.act == "wish" and a.slot == act.slot]
    asides = (
        each.act in (None, "describe") or each.kind in (ORIGIN, DESTINATION) for _, each in placed
    )
    if all(asides) and place is None:
        return True
    if act.act in _OUTDATED and (act.slot is None or act.slot in slots):
        return False
    if act.act == "negate":
        return not any(
            (each.start, each.act) == (0, "wish") and each.kind not in SCALES for _, each in placed
        )
    if act.act == "note":
        return bool(marked and any(marked.marks.spans("note")))
    if act.value == DONTCARE:
        return bool(wishes) or act.slot not in slots
    around = [each for _, each in placed if place is not None and each.start <= place < each.end]
    if not around:
        return act.act != "request" or act.slot not in slots
    if around[0].act != "wish":
        is_same_words = place == around[0].start and around[0].kind == "time"
        if is_same_words or around[0].kind in (ORIGIN, DESTINATION, "asked"):
            return False
        # The same words may give a time as well as a day.
        return around[0].act == "inform" and act.slot not in slots
    if act.act == "deny":
        return any(wish.has("not") for wish in wishes)
    # The Monday of "next week, but Monday is out" is not the one on which that week begins.
    named = (read_wish(value).without("not").named for value in around[0].meanings)
    is_wished = any(act.value in wish.without("not").named for wish in wishes)
    return act.act == "inform" and is_wished and any(named)
