"""The summary space in which a policy decides (Ahmad §3.8), and the actions that it may take.

Whatever must hold under every policy is kept by leaving actions out of `Summary.actions`.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol

from offhook.acts import Acts, Place, has
from offhook.dialogue.policy.thresholds import (
    HESITANT,
    KNOWN,
    PROPOSABLE,
    QUESTION_BOUNDS,
    SURE,
    YES_BOUNDS,
)
from offhook.dialogue.state import DialogueState
from offhook.dialogue.tasks.task import Form, Task

_DICTATED = ("name", "address", "digits", "phone", "postcode", "email", "spelled")
_SPELLED_OR_KEYED = ("name", "address", "digits", "phone", "date", "time", "number")


class Kind(StrEnum):
    ASK = "ask"
    IMPLICIT = "implicit"  # ask, and repeat what was just heard
    POINTED = "pointed"  # ask, and repeat only the least sure of what was just heard
    EXACT = "exact"  # ask again, for letters or keys
    CONFIRM = "confirm"
    SELECT = "select"
    OFFER = "offer"  # the options, or the read-back
    WHICH = "which"  # "what should I change?"
    ANSWER = "answer"
    COMMIT = "commit"
    HAND_OVER = "hand_over"


@dataclass(frozen=True, slots=True)
class Action:
    kind: Kind
    slot: str | None = None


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

    @property
    def dictated(self) -> bool:
        """It is said letter by letter or digit by digit, or may be any word."""
        return self.kind in _DICTATED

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


@dataclass(frozen=True, slots=True)
class Summary:
    slots: Mapping[str, SlotSummary]
    cues: LastTurn
    misses: int
    stalled: int
    actions: tuple[Action, ...]
    turns: int = 0


@dataclass(frozen=True, slots=True)
class Choice:
    summary: Summary
    # An index into `summary.actions`.
    taken: int


class Policy(Protocol):
    def choose(self, summary: Summary) -> Action:
        """One of `summary.actions`."""


def summarise(state: DialogueState, task: Task, form: Form, cues: LastTurn) -> Summary:
    frame, types = state.frame_of(form.item), task.domain.types
    slots = {
        slot: SlotSummary(
            first=frame[slot].best[1],
            second=frame[slot].runner_up[1],
            grounded=frame[slot].grounded,
            fresh=state.is_fresh(slot, form.item),
            asked=state.asked.get(Place(slot, form.item), 0),
            denials=state.denials.get(Place(slot, form.item), 0),
            missing=slot not in form.values,
            hesitant=frame[slot].hesitant,
            heard=frame[slot].heard,
            kind=types[slot].name,
            changed=bool(frame[slot].dropped),
            has_exact_way=form.item is None and types[slot].name in _SPELLED_OR_KEYED,
        )
        for slot in form.slots
    }
    # A lone slot is confirmed by its read-back.
    can_check = len(slots) > 1 or bool(state.items)
    actions = _allowed(slots, cues, state, can_check)
    return Summary(slots, cues, state.misses, state.stalled, actions, state.turns)


def _allowed(
    slots: Mapping[str, SlotSummary], cues: LastTurn, state: DialogueState, can_check: bool
) -> tuple[Action, ...]:
    if cues.hesitant_yes:
        return (Action(Kind.OFFER),)
    if cues.yes >= YES_BOUNDS[0]:
        again = () if cues.yes >= YES_BOUNDS[1] else (Action(Kind.OFFER),)
        return (Action(Kind.COMMIT), *again)
    if cues.question >= QUESTION_BOUNDS[1]:
        return (Action(Kind.ANSWER),)
    actions = [Action(Kind.ANSWER)] if cues.question >= QUESTION_BOUNDS[0] else []
    if can_check and (checks := _checks_of_hesitant(slots)):
        return (*actions, *checks)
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
        # A caller who asks something in between has not failed to answer.
        is_again = bool(slot.asked or slot.denials) and not has(cues.heard, "request")
        ways += [Kind.POINTED] * (fresh > 1) + [Kind.EXACT] * (slot.has_exact_way and is_again)
    return ways


def _is_worth_confirming(slot: SlotSummary) -> bool:
    """A recogniser can be sure of a name or a number that is wrong, so one check is allowed."""
    return PROPOSABLE <= slot.first < SURE or (
        slot.dictated and slot.fresh and slot.grounded < SURE
    )


def _checks_of_hesitant(slots: Mapping[str, SlotSummary]) -> list[Action]:
    return [
        Action(Kind.SELECT if slot.rival >= PROPOSABLE else Kind.CONFIRM, name)
        for name, slot in slots.items()
        if slot.hesitant >= HESITANT and slot.fresh
    ]
