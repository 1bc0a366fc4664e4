"""Turns wishes, exclusions and relative changes into values that the belief can weigh."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date, datetime

from offhook.acts import DONTCARE, Act, Acts, Facts, Purpose, Readings, asked_slot, has
from offhook.dialogue.belief.frame import SlotBelief
from offhook.dialogue.policy.thresholds import PROPOSABLE
from offhook.dialogue.state import DialogueState
from offhook.dialogue.tasks.task import Task
from offhook.dialogue.tasks.wishes import allowed, is_possible, wish_in
from offhook.dialogue.tracking.visits import with_refused_day, with_visits
from offhook.domain.model import PREFERENCE
from offhook.languages.value_type import ValueType
from offhook.languages.wish import (
    ANY,
    LOWER,
    PARTS_OF_DAY,
    SCALES,
    UPPER,
    WEEKDAYS,
    Op,
    Wish,
    is_wish,
    read_wish,
    value_at,
)
from offhook.languages.wishing import EARLIER, LATER, SAME, SWAPPED, THAT, moved_day

_PREFERENCES: tuple[Op, ...] = ("earliest", "latest", "cheapest")


def moves_a_booking(readings: Readings, state: DialogueState, task: Task) -> bool:
    """ "Could we go a day later?", with a booking just made and no other begun."""
    if not (readings and state.proven) or task.is_begun(state) or state.task_named:
        return False
    shifts = [act for act in readings[0].acts if act.act == "shift"]
    named = task.siblings.get(readings[0].intent or "")
    anew = (named and named.books and any(a.value == SAME for a in shifts)) or not all(
        a.slot for a in shifts
    )
    return bool(shifts) and not anew


def with_wishes(
    acts: Acts, state: DialogueState, task: Task, now: datetime, amending: bool = False
) -> Acts:
    """`amending`: the turn is about a booking, which a shift counts from once that is found."""
    acts = _with_verdict(_pointed(_restated(acts, state), state), state)
    asked = asked_slot(state.acts) or ""
    narrows = asked in task.wishful and task.domain.types[asked].name not in SCALES
    if narrows and acts and all(act.act == "reqalts" or act.value == str(ANY) for act in acts):
        # "What have you got?" leaves the kind of food open.
        return (Act("reqalts") if has(state.acts, "offer") else Act("inform", asked, DONTCARE),)
    if not has(acts, "wish", "shift", "deny", "inform", "choose"):
        return acts
    held = _held(state, task) if state.proven or state.bookings or not task.verb else {}
    if state.asks(Purpose.BOOK_IT) and has(acts, "request", "offered"):
        # A service that was only asked about gives way to the next.
        held = {}
    acts = with_refused_day(acts, state.said, task.domain)
    acts = with_visits(acts, held if held or not amending else None, task.domain)
    # "One has dropped out, so there are two of us" says it twice.
    given = {act.slot for act in acts if act.act == "inform"}
    acts = tuple(act for act in acts if act.act != "shift" or act.slot not in given)
    if amending:
        # In "I fly next week, and need to go a day later", the week only says which booking.
        moved = {act.slot for act in acts if act.act == "shift"}
        acts = tuple(act for act in acts if act.act != "wish" or act.slot not in moved)
    if held or not amending:
        acts = tuple(each for act in acts for each in _shifted(act, held, state, task, now.date()))
    for slot in dict.fromkeys(act.slot for act in acts if act.slot in task.wishful and act.slot):
        acts = _folded(slot, acts, state, task, now)
    # What was asked for is held already, so the caller wants to hear what else there is.
    return acts or (Act("reqalts"),)


def with_waiting_shifts(state: DialogueState, task: Task, now: datetime) -> DialogueState:
    """Makes the changes that were asked for before the booking in hand was found."""
    for act in with_wishes(state.shifts, state, task, now) if state.shifts else ():
        if act.act == "inform" and act.slot and act.value:
            state = state.with_slot(act.slot, SlotBelief.certain(act.value))
    return replace(state, shifts=())


def _restated(acts: Acts, state: DialogueState) -> Acts:
    """To "the earliest is at ten", both "the first" and "as soon as you can" say yes."""
    offer = state.asks(Purpose.ONE_ROW, Purpose.OPENINGS)
    if not offer or offer.options[1:]:
        return acts
    if offer.purpose == Purpose.OPENINGS and acts == (Act("choose", value="1"),):
        return (Act("affirm"),)
    wishes = [read_wish(act.value or "") for act in acts if act.act == "wish"]
    if not (wishes and has(acts, "ack")):
        return acts
    asked = {op for wish in wishes for op, _ in wish.without("any").clauses}
    is_met = asked == {offer.facts.get(PREFERENCE)} and not has(acts, "inform")
    return (Act("affirm"),) if is_met else tuple(act for act in acts if act.act != "ack")


def _pointed(acts: Acts, state: DialogueState) -> Acts:
    """ "That one" is the one last named. It is no yes to a read-back."""
    if Act("choose", value=THAT) not in acts:
        return acts
    rest = tuple(act for act in acts if act.act not in ("choose", "affirm"))
    offer = state.asks(Purpose.ROWS, Purpose.ONE_ROW, Purpose.OPENINGS)
    if not offer:
        return (*rest, Act("ack"))
    return (*rest, Act("affirm"), *[Act("choose", value="last")] * bool(offer.options[1:]))


def _with_verdict(acts: Acts, state: DialogueState) -> Acts:
    """A yes to what a wish was offered takes the first. A no leaves the wish, less those."""
    offer = state.asks(Purpose.OPENINGS)
    if offer and Act("inform", offer.topic, DONTCARE) in acts:
        acts = (Act("affirm"),)
    if not (offer and has(acts, "affirm", "negate", "reqalts")):
        return acts
    rest = tuple(act for act in acts if act.act not in ("affirm", "negate", "reqalts"))
    if has(acts, "shift", "choose") or any(a.slot == offer.topic and a.value for a in acts):
        return rest
    if not has(acts, "negate", "reqalts"):
        return (*rest, Act("inform", offer.topic, offer.options[0][offer.topic or ""]))
    if has(acts, "inform", "wish", "change"):
        return rest
    passed = Wish.of("passed", *(row[offer.topic or ""] for row in offer.options))
    return (*rest, Act("wish", offer.topic, str(passed)))


def _held(state: DialogueState, task: Task) -> Facts:
    """What a change counts from: what was last said of each slot, or else just booked."""
    booked = state.bookings or (state.proven[1] if state.proven else ())
    held = {**(booked[0].slots if booked else {}), **task.values(state.frame)}
    if state.asks(Purpose.READ_BACK) and state.proposal:
        held |= state.proposal.slots
    elif offer := state.asks(Purpose.ROWS, Purpose.ONE_ROW, Purpose.OPENINGS):
        first = offer.options[0]
        held |= {n: v for n, v in first.items() if all(row.get(n) == v for row in offer.options)}
    return {name: value for name, value in held.items() if name in task.domain.slots}


def _shifted(act: Act, held: Facts, state: DialogueState, task: Task, today: date) -> Iterator[Act]:
    """One that has nothing to count from stays as it is."""
    slots = task.domain.slots
    if act.act == "choose" and act.value in (LATER, EARLIER) and not task.spec.picks_nearest:
        times = (name for name in task.wishful if slots[name].type.name == "time" and name in held)
        if slot := None if state.asks(Purpose.SELECT) else next(times, None):
            act = Act("shift", slot, act.value)
    if act.act != "shift" or not act.value:
        yield act
    elif act.slot is None:
        # Nobody books the very same day twice.
        again = (n for n in held if slots[n].spec.when != "future" and n in task.booked_slots)
        yield from [Act("inform", name, held[name]) for name in again] or [act]
    elif act.slot not in slots:
        yield act
    elif act.value in (LATER, EARLIER) and task.spec.picks_nearest and _steps(act, state):
        yield Act("choose", value=act.value)
    elif act.value == SWAPPED:
        other = slots[act.slot].spec.differs_from or ""
        for slot, source in ((act.slot, other), (other, act.slot)):
            if source in held or slot in held:
                yield Act("inform", slot, held[source]) if source in held else Act("change", slot)
    else:
        yield _moved(act, held.get(act.slot), slots[act.slot].type, state, today) or act


def _steps(shift: Act, state: DialogueState) -> bool:
    """From a row that is settled, "later" is the next one. Nor is any earlier than the earliest."""
    offer = state.asks(Purpose.ONE_ROW)
    if offer and offer.facts.get(PREFERENCE) == "earliest" and shift.value == EARLIER:
        return True
    return not (state.shifts or state.asks(Purpose.ROWS, Purpose.TAKE_THE_ROW))


def _moved(
    act: Act, held: str | None, kind: ValueType, state: DialogueState, today: date
) -> Act | None:
    slot, by = act.slot or "", act.value or ""
    if by in (LATER, EARLIER):
        offer = state.asks(Purpose.ROWS, Purpose.ONE_ROW, Purpose.OPENINGS)
        named = [row[slot] for row in offer.options if slot in row] if offer else []
        exact = sorted(v for v in named or [held or ""] if v and not wish_in(v, kind))
        if not exact:
            return None
        beyond = Wish.of("after", exact[-1]) if by == LATER else Wish.of("before", exact[0])
        return Act("wish", slot, str(beyond))
    if by[1:] in WEEKDAYS and kind.name == "date":
        at = kind.position(held or "")
        day = None if at is None else moved_day(date.fromordinal(int(at)), by)
        if by.startswith("=") and (day is None or day < today):
            day = moved_day(today, f"+{by[1:]}")
        return Act("inform", slot, day.isoformat()) if day else None
    if not by.lstrip("+-").isdecimal():
        return None
    if held and by == SAME:
        return Act("inform", slot, held)
    at = kind.position(held) if held and not wish_in(held, kind) else None
    if at is None:
        # With nobody counted yet, "two more" are two.
        counts = kind.name == "number" and held is None and int(by) > 0
        return Act("inform", slot, str(int(by))) if counts else None
    past_midnight = kind.name == "time" and not 0 <= at + int(by) < 24 * 60
    return None if past_midnight else Act("inform", slot, value_at(kind, at + int(by)))


def _folded(slot: str, acts: Acts, state: DialogueState, task: Task, now: datetime) -> Acts:
    """With at most one `inform` of the slot, in place of its wishes."""
    kind, own = task.domain.types[slot], tuple(a for a in acts if a.slot == slot and a.value)
    best, probability = state.frame[slot].best
    best = best if probability >= PROPOSABLE else None
    held = wish_in(best, kind) if best else None
    wish, exact = Wish(), []
    for act in own:
        value = act.value or ""
        if act.act == "wish" or (act.act == "inform" and is_wish(value)):
            wish &= read_wish(value)
        elif act.act == "inform" and value == DONTCARE and (held or has(own, "wish", "deny")):
            wish &= ANY
        elif act.act == "inform" and value != DONTCARE:
            exact.append(value)
    if not wish.has("not"):
        denied = [act.value or "" for act in own if act.act == "deny"]
        # Beside "between ten and noon", a part of the day can only have been meant to describe it.
        denied = [value for value in denied if not (wish.has("is") and value in PARTS_OF_DAY)]
        # To deny a value that is held says only that it is the wrong one.
        if denied and (held or not best or best == DONTCARE):
            wish &= Wish.of("not", *denied)
    rest = tuple(act for act in acts if act.act != "wish" or act.slot != slot)
    for value in (each for each in exact if each not in wish.named):
        if part := wish_in(value, kind):
            wish &= part if wish.clauses or held else Wish()
        elif wish.fits(value, kind) or not wish.has("not", *LOWER, *UPPER):
            return rest
        elif kind.name == "time" and wish.only_rules_out:
            # "Noon, she naps in the afternoon."
            return rest
    if not wish.clauses:
        return rest
    if wish.only("not", "any") == wish and _stays(best, held, wish, kind):
        return (*rest, Act("inform", slot, best)) if wish.has("not") and not exact else rest
    if wish.only_rules_out and held and slot == asked_slot(state.acts):
        # Whoever rules out a second time would sooner hear what there is.
        wish &= ANY
    if not is_possible(wish, kind, now) and is_possible(wish.without(*LOWER, *UPPER), kind, now):
        # Bounds that contradict the rest of the turn were part of a story.
        wish = wish.without(*LOWER, *UPPER) if wish.has("is") else wish
    wish = wish.tightened(kind) if kind.name == "time" else wish
    wish = _narrowed(held, wish, kind, now) if held else wish
    return (
        *(a for a in rest if (a.act, a.slot) != ("inform", slot)),
        Act("inform", slot, str(wish)),
    )


def _stays(best: str | None, held: Wish | None, wish: Wish, kind: ValueType) -> bool:
    """ "What have you got?" and "not Friday" leave the Thursday that was given."""
    return best is not None and held is None and best != DONTCARE and wish.fits(best, kind)


def _narrowed(held: Wish, new: Wish, kind: ValueType, now: datetime) -> Wish:
    """Both, where anything can fit both. A bound or a preference replaces one of its kind."""
    held = held.without("near")
    for ops in (LOWER, UPPER, _PREFERENCES, ("costing",)):
        held = held.without(*ops) if new.has(*ops) else held
    if new.has("is", *LOWER, *UPPER):
        held = held.without("passed", "arriving", "ending", "earliest", "latest")
    if new.has("is") and kind.name not in SCALES:
        return new
    if new.has("is") and allowed(held & new, kind, now) == allowed(new, kind, now):
        return held.only(*_PREFERENCES) & new
    tries = (held & new, held.only("not", "any") & new)
    return next((both for both in tries if is_possible(both, kind, now)), new)
