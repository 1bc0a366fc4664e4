"""The summary space in which a policy decides (Ahmad §3.8), and the actions that it may take.

Whatever must hold under every policy is kept by leaving actions out of `Summary.actions`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from math import prod
from typing import Protocol

from offhook.acts import Acts, Facts, Place, Purpose, asked_slot, has
from offhook.dialogue.belief.frame import SlotBelief
from offhook.dialogue.policy.thresholds import (
    BEYOND_DOUBT,
    HESITANT,
    KNOWN,
    PROPOSABLE,
    QUESTION_BOUNDS,
    SURE,
    YES_BOUNDS,
)
from offhook.dialogue.state import DialogueState
from offhook.dialogue.tasks.task import Form, Task
from offhook.domain.model import Slot
from offhook.languages.value_type import BirthDateType
from offhook.languages.wish import is_wish

_PAST = "past date"
_DICTATED = ("name", "address", "digits", "phone", "postcode", "email", "spelled", _PAST)
_SPELLED = ("name", "address")
_SPELLED_OR_KEYED = (*_SPELLED, "digits", "phone", "date", "time", "number", _PAST)
# A name and a size.
_SHORT_ITEM = 2


class Kind(StrEnum):
    ASK = "ask"
    IMPLICIT = "implicit"  # ask, and repeat what was just heard
    POINTED = "pointed"  # ask, and repeat only the least sure of what was just heard
    EXACT = "exact"  # ask again, for letters or keys
    CONFIRM = "confirm"
    SELECT = "select"
    ITEM = "item"  # confirm one item of an order, whole
    OFFER = "offer"  # the options, or the read-back
    WHICH = "which"  # "what should I change?"
    ANSWER = "answer"
    COMMIT = "commit"
    HAND_OVER = "hand_over"


@dataclass(frozen=True, slots=True)
class Action:
    kind: Kind
    slot: str | None = None
    item: int | None = None


@dataclass(frozen=True, slots=True)
class SlotSummary:
    first: float
    second: float
    grounded: float
    # It has a value that the caller has not heard repeated.
    fresh: bool
    asked: int
    denials: int
    missing: bool
    hesitant: float = 0.0
    # That the caller wants one of the values heard. Vetting has left only those that can be used.
    heard: float = 1.0
    # It can be spelled or keyed.
    has_exact_way: bool = False
    # Its value has taken the place of another.
    changed: bool = False
    # The name of its type.
    kind: str = ""
    # It came in a turn that did not answer the line's question.
    unexpected: bool = False
    # It was given in answer to a choice, and is none of the options.
    unoffered: bool = False
    # How many values the caller gave for it, where it stands for a whole item.
    size: int = 1
    # The caller may have objected to it, in words that were lost.
    unsettled: bool = False
    # The probability of the best reading, in the least clear turn that gave a value for an item.
    clarity: float = 1.0

    @property
    def dictated(self) -> bool:
        """It is said letter by letter or digit by digit, or may be any word."""
        return self.kind in _DICTATED

    @property
    def can_be_keyed(self) -> bool:
        return self.has_exact_way and self.kind not in _SPELLED

    @property
    def best_keyed(self) -> bool:
        """It has so many digits that keys are worth suggesting from the start."""
        return self.kind == "phone"

    @property
    def rival(self) -> float:
        """Two hearings of a name or a number sound too alike for a caller to choose between."""
        return 0.0 if self.dictated else self.second


@dataclass(frozen=True, slots=True)
class LastTurn:
    """What the last turn showed, beside what went into the belief."""

    yes: float = 0.0
    question: float = 0.0
    # The caller said no to a read-back, and not why.
    disputed: bool = False
    proposed: Acts = ()
    heard: Acts = ()
    # The yes sounded uncertain, and the line has not yet asked a second time.
    hesitant_yes: bool = False
    # The slots with a value that no earlier reply has told of.
    news: frozenset[str] = frozenset()
    # The slots whose check got no answer, or whose echo got a bare no.
    unsettled: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True)
class Summary:
    slots: Mapping[str, SlotSummary]
    cues: LastTurn
    misses: int
    stalled: int
    actions: tuple[Action, ...]
    turns: int = 0
    mishaps: int = 0
    # The items of an order that could be checked, each as if it were one slot.
    items: Mapping[int, SlotSummary] = field(default_factory=dict)
    # The caller has yet to say that the order is complete.
    takes_items: bool = False


@dataclass(frozen=True, slots=True)
class Choice:
    summary: Summary
    # An index into `summary.actions`.
    taken: int


class Policy(Protocol):
    def choose(self, summary: Summary) -> Action:
        """One of `summary.actions`."""


def is_dictated(slot: Slot) -> bool:
    return _kind(slot) in _DICTATED


def _kind(slot: Slot) -> str:
    """A date of birth is no choice among a few days: any figure of it may be misheard."""
    is_past = slot.type.name == "date" and slot.spec.when == "past"
    return _PAST if is_past or isinstance(slot.type, BirthDateType) else slot.type.name


def summarise(state: DialogueState, task: Task, form: Form, cues: LastTurn) -> Summary:
    frame = state.frame_of(form.item)
    # A name that came before its turn may have been misheard like any other value.
    heard = form.values if state.by_ear and form.item is None else {}
    early = (slot for slot, value in heard.items() if value == frame[slot].best[0])
    kinds = {slot: _kind(task.domain.slots[slot]) for slot in (*form.slots, *early)}
    slots = {
        slot: SlotSummary(
            first=frame[slot].best[1],
            second=_second(frame[slot]),
            grounded=frame[slot].grounded,
            fresh=state.is_fresh(slot, form.item),
            asked=state.asked.get(Place(slot, form.item), 0),
            denials=state.denials.get(Place(slot, form.item), 0),
            missing=slot not in form.values,
            hesitant=frame[slot].hesitant,
            heard=frame[slot].heard,
            kind=kinds[slot],
            changed=bool(frame[slot].dropped),
            unexpected=_is_unexpected(slot, cues),
            unoffered=_is_unexpected(slot, cues) and bool(_offered(slot, cues)),
            has_exact_way=form.item is None and kinds[slot] in _SPELLED_OR_KEYED,
            unsettled=slot in cues.unsettled and slot in form.values,
        )
        for slot in kinds
    }
    # An item that is being asked about is settled first.
    unchecked = task.unchecked_items(state) if form.item is None else {}
    items = {n: _item_summary(n, values, state, cues) for n, values in unchecked.items()}
    actions = _allowed(slots, items, cues, state)
    counts = state.misses, state.stalled, actions, state.turns, state.mishaps
    return Summary(slots, cues, *counts, items, takes_items=form.stage == "more")


def _second(belief: SlotBelief) -> float:
    """Two wishes may sound the same, or one hold the other. What is then offered settles it."""
    (best, _), (rival, probability) = belief.best, belief.runner_up
    return 0.0 if is_wish(rival) or is_wish(best) else probability


def _item_summary(item: int, values: Facts, state: DialogueState, cues: LastTurn) -> SlotSummary:
    frame = state.items[item]
    given = [frame[slot] for slot in values if frame[slot].best[0] == values[slot]]
    # Of an option that it lacks, the item is right if none was wanted.
    right = prod(max(belief.best[1], belief.unsaid) for belief in frame.values())
    fresh = state.is_new(item, values)
    # The caller spoke of it and nothing changed, so what they said of it was lost.
    in_vain = not (fresh or has(cues.heard, "request", "confirm")) and any(
        (act.act, act.item) == ("refer", item) for act in cues.heard
    )
    check = state.asks(Purpose.CHECK_ITEM)
    unanswered = bool(state.misses and check and check.acts[0].item == item)
    return SlotSummary(
        first=right,
        second=max((belief.runner_up[1] for belief in given), default=0.0),
        grounded=min((belief.grounded for belief in given), default=0.0),
        fresh=fresh,
        asked=sum(number == item for number, _ in state.checked),
        denials=max(state.retractions.values(), default=0),
        missing=False,
        hesitant=max((belief.hesitant for belief in given), default=0.0),
        changed=any(place.item == item for place, _ in state.echoed) and fresh,
        # The order was thought to be complete.
        unexpected=fresh and state.ordered_all and not has(cues.heard, "that_is_all"),
        size=len(given),
        unsettled=state.by_ear and (in_vain or unanswered),
        clarity=state.clarity.get(item, 1.0),
    )


def _is_unexpected(slot: str, cues: LastTurn) -> bool:
    given = {act.slot: act.value for act in cues.heard if act.act == "inform"}
    if slot not in given.keys() & cues.news or has(cues.heard, "negate", "affirm", "choose"):
        return False
    if offered := _offered(slot, cues):
        return given[slot] not in offered
    return has(cues.proposed, "read_back") or asked_slot(cues.proposed) not in (None, *given)


def _offered(slot: str, cues: LastTurn) -> list[str | None]:
    return [act.value for act in cues.proposed if (act.act, act.slot) == ("select", slot)]


def _allowed(
    slots: Mapping[str, SlotSummary],
    items: Mapping[int, SlotSummary],
    cues: LastTurn,
    state: DialogueState,
) -> tuple[Action, ...]:
    if cues.hesitant_yes:
        return (Action(Kind.OFFER),)
    if cues.yes >= YES_BOUNDS[0]:
        again = () if cues.yes >= YES_BOUNDS[1] else (Action(Kind.OFFER),)
        return (Action(Kind.COMMIT), *again)
    if cues.question >= QUESTION_BOUNDS[1]:
        return (Action(Kind.ANSWER),)
    actions = [Action(Kind.ANSWER)] if cues.question >= QUESTION_BOUNDS[0] else []
    if cues.disputed and state.items:
        return (*actions, Action(Kind.WHICH))
    # A lone slot is confirmed by its read-back.
    can_check = len(slots) > 1 or bool(state.items)
    if can_check and (checks := _checks_owed(slots, items)):
        return (*actions, *checks)
    if can_check and state.by_ear and not cues.disputed and (ways := _ways_to_settle(slots, cues)):
        return (*actions, *ways)
    # Slots are first asked for in the domain's order, which is the order that callers expect.
    missing = next((name for name, slot in slots.items() if slot.missing), None)
    # Typed words cannot be misheard, so repeating them is check enough.
    known = KNOWN if state.by_ear else 0.0
    for name, slot in slots.items():
        if name == missing or (PROPOSABLE <= slot.first < known and not cues.disputed):
            actions += (Action(kind, name) for kind in _ways_to_ask(name, slots, cues, state))
        if can_check and state.by_ear and _is_worth_confirming(slot):
            actions.append(Action(Kind.CONFIRM, name))
        if slot.rival >= PROPOSABLE and slot.first < known:
            actions.append(Action(Kind.SELECT, name))
    if state.by_ear:
        actions += (Action(Kind.ITEM, item=n) for n in items if _is_worth_checking(items[n]))
    if missing is None:
        actions.append(Action(Kind.WHICH if cues.disputed else Kind.OFFER))
    if state.misses >= 2 and any(slot.denials >= 2 for slot in slots.values()):
        actions.append(Action(Kind.HAND_OVER))
    return tuple(actions)


def _ways_to_ask(
    name: str, slots: Mapping[str, SlotSummary], cues: LastTurn, state: DialogueState
) -> list[Kind]:
    slot = slots[name]
    fresh = 0 if state.misses else sum(each.fresh for n, each in slots.items() if n != name)
    ways = [Kind.ASK] + [Kind.IMPLICIT] * (fresh > 0)
    if state.by_ear:
        # A caller who asks or corrects something else in between has not failed to answer.
        given = {act.slot for act in cues.heard if act.act == "inform"}
        corrects = has(cues.heard, "negate") and given and name not in given
        is_aside = has(cues.heard, "request") or (corrects and not slot.denials)
        is_again = bool(slot.asked or slot.denials) and not is_aside
        is_exact = slot.has_exact_way and (is_again or slot.best_keyed)
        ways += [Kind.POINTED] * (fresh > 1) + [Kind.EXACT] * is_exact
    return ways


def _is_worth_confirming(slot: SlotSummary) -> bool:
    """A recogniser can be sure of a name or a number that is wrong, so one check is allowed."""
    return PROPOSABLE <= slot.first < SURE or (
        ((slot.dictated and slot.fresh) or slot.unexpected) and slot.grounded < SURE
    )


def _is_worth_checking(item: SlotSummary) -> bool:
    """The longer an item, the likelier it is that a part was lost without a trace."""
    return min(item.first, item.clarity) < SURE or item.size > _SHORT_ITEM or item.unexpected


def _ways_to_settle(slots: Mapping[str, SlotSummary], cues: LastTurn) -> list[Action]:
    """A name or a number that was wrong once, or any value twice, is got right before going on."""
    for name, slot in slots.items():
        is_open = slot.fresh and slot.grounded < SURE and slot.first < BEYOND_DOUBT
        if slot.missing or not is_open or slot.denials < (1 if slot.dictated else 2):
            continue
        # Whoever has just spelled it hears what was made of that, and is not asked for it again.
        is_answer = asked_slot(cues.proposed) == name
        is_doubtful = slot.first < KNOWN or (slot.denials > 1 and slot.can_be_keyed)
        again = Kind.EXACT if slot.has_exact_way else Kind.ASK
        return [Action(Kind.CONFIRM, name), *[Action(again, name)] * (is_doubtful > is_answer)]
    return []


def _checks_owed(
    slots: Mapping[str, SlotSummary], items: Mapping[int, SlotSummary]
) -> list[Action]:
    def is_owed(each: SlotSummary) -> bool:
        return each.unsettled or (each.hesitant >= HESITANT and each.fresh)

    return [
        Action(Kind.SELECT if slot.rival >= PROPOSABLE else Kind.CONFIRM, name)
        for name, slot in slots.items()
        if is_owed(slot)
    ] or [Action(Kind.ITEM, item=number) for number, item in items.items() if is_owed(item)]
