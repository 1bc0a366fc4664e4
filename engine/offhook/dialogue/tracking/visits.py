"""Makes values of changes to a visit: one of all its services, and a wish of "someone else"."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from offhook.acts import DONTCARE, Act, Acts, Facts, has
from offhook.dialogue.moves import Moves
from offhook.domain.diary.model import Diary
from offhook.domain.many import Part, whole_of
from offhook.domain.model import Domain
from offhook.languages.wish import Wish
from offhook.languages.wishing import ALSO, THAT


def with_visits(acts: Acts, held: Facts | None, domain: Domain) -> Acts:
    """`held` is what a change counts from; None if that is a booking which is yet to be found."""
    for diary in domain.diaries.values():
        if (other := Act("deny", diary.who, THAT)) in acts:
            named = held and held.get(diary.who)
            instead = Act("wish", diary.who, str(Wish.of("not", named or "")))
            instead = instead if named in diary.staff else Act("change", diary.who)
            acts = (*(act for act in acts if act != other and act.act != "reqalts"), instead)
        acts = _with_ruled_out(acts, diary)
        if diary.what in domain.visits:
            before = None if held is None else diary.services_in(held)
            acts = _with_visit(diary.what, acts, before, list(diary.services))
    return acts


def _with_ruled_out(acts: Acts, diary: Diary) -> Acts:
    """Whoever is refused by name stays so, though "anyone" is said later."""
    own = [act for act in acts if act.slot == diary.who and act.value in diary.staff]
    if not own or any(act.act != "deny" for act in own):
        return acts
    return (*acts, Act("wish", diary.who, str(Wish.of("not", *(a.value or "" for a in own)))))


def with_refused_day(acts: Acts, said: Moves, domain: Domain) -> Acts:
    """After "Jo isn't in on Saturday", "anyone, then" is still about Saturday."""
    slots = {act.slot for act in acts}
    for move, diary in product(said, domain.diaries.values()):
        is_refusal = move.wording in ("not_in", "booked_up") and diary.day in move.facts
        if is_refusal and diary.who in slots and diary.day not in slots and not has(acts, "affirm"):
            other = (a for a in acts if a.slot == diary.who and a.value != move.facts["person"])
            return (*acts, Act("inform", diary.day, move.facts[diary.day])) if any(other) else acts
    return acts


def _with_visit(slot: str, acts: Acts, held: Sequence[str] | None, order: Sequence[str]) -> Acts:
    own = [act for act in acts if act.slot == slot and act.value not in (None, DONTCARE)]
    own = [act for act in own if act.act not in ("describe", "offered", "not_offered")]
    named, denied, added = (
        {(act.value or "").removeprefix(ALSO) for act in own if act.act == name} & {*order}
        for name in ("inform", "deny", "shift")
    )
    if held is None and added:
        return tuple(act for act in acts if act not in own or act.act == "shift")
    if held and not denied and has(acts, "request", "offered"):
        # "How much is a perm?" books none.
        return tuple(replace(a, act="refer") if a in own else a for a in acts)
    if held and (added or denied.intersection(held)):
        wanted = {*held} - denied | named | added
    elif held and named and named < {*held} and any(a.slot not in (None, slot) for a in acts):
        # "Could the color be at three?" drops nothing.
        wanted = {*held}
    else:
        wanted = named | added
    if not wanted:
        return acts
    rest = (act for act in acts if act not in own or act.act == "confirm")
    return (*rest, Act("inform", slot, whole_of(Part(name) for name in order if name in wanted)))
