"""Brings the state up to date with one turn of the caller."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Final

from offhook.acts import (
    DONTCARE,
    Act,
    ActName,
    Acts,
    Amendment,
    Move,
    Place,
    Purpose,
    Reading,
    Readings,
    Unserved,
    has,
)
from offhook.dialogue.belief.frame import Frame
from offhook.dialogue.belief.tracker import Tracker
from offhook.dialogue.moves import last
from offhook.dialogue.policy.thresholds import CLEAR_CHANGE, DRASTIC, PROPOSABLE, VOLUNTEERED
from offhook.dialogue.state import DialogueState
from offhook.dialogue.tasks.catalogue import Tasks
from offhook.dialogue.tasks.items import with_many
from offhook.dialogue.tasks.task import Task, keeping
from offhook.dialogue.tracking.amending import route_amendment
from offhook.dialogue.tracking.echoes import with_echoed
from offhook.dialogue.tracking.hesitation import with_hesitation
from offhook.dialogue.tracking.refusals import without_refused
from offhook.dialogue.tracking.way_back import route_way_back
from offhook.dialogue.tracking.which_question import question_meant
from offhook.dialogue.tracking.wishes import moves_a_booking, with_wishes
from offhook.domain.model import Domain

_REASONS: Final = ("inform", "deny", "change", "unlisted")


@dataclass(frozen=True, slots=True)
class Tracked:
    state: DialogueState
    readings: Readings = ()
    # The acts of the best reading that can be relied on, with `intent` if it names a task.
    acts: Acts = ()
    # The line's acts that the caller heard, and was answering.
    proposed: Acts = ()
    # The caller heard a read-back to its last value.
    heard_read_back: bool = False
    # The moves of the last reply that the caller talked over.
    cut_short: tuple[Move, ...] = ()
    # The probability, by their voice, that the caller was uncertain.
    uncertain: float = 0.0
    unserved: Unserved | None = None
    # The probability that the caller asked about each slot or requestable.
    requested: Mapping[str, float] = field(default_factory=dict)

    def probability(self, name: ActName) -> float:
        return sum(reading.probability for reading in self.readings if has(reading.acts, name))


def context(state: DialogueState, moves_played: int | None) -> Acts:
    """The acts of the last reply, as far as it had begun when the caller spoke."""
    begun = state.said if moves_played is None else state.said[: moves_played + 1]
    return tuple(act for move in begun for act in move.acts)


class Tracking:
    def __init__(self, domain: Domain, tracker: Tracker) -> None:
        self.tasks = Tasks(domain)
        self._domain = domain
        self._tracker = tracker
        self._lists = {
            name for name, slot in domain.slots.items() if slot.spec.many
        } - domain.visits

    def update(
        self,
        state: DialogueState,
        readings: Readings,
        moves_played: int | None,
        now: datetime,
        uncertain: float = 0.0,
        amendment: Amendment | None = None,
        unserved: Unserved | None = None,
    ) -> Tracked:
        whole = state.said[:moves_played]
        cut_short = state.said[len(whole) :]
        proposed = context(state, moves_played)
        if any(has(move.acts, "confirm") for move in cut_short):
            # What was not played was not said, so nobody can agree to it.
            readings = tuple(replace(r, acts=tuple(map(_unagreed, r.acts))) for r in readings)
        if cut_short:
            unheard = [act for act in cut_short[0].acts if act.act == "implicit_confirm"]
            proposed = tuple(act for act in proposed if act not in unheard)

        if not cut_short and any(move.wording == "take_it" for move in state.said):
            # "Okay" takes an offer, which is read back before anything is stored.
            readings = _merged(readings, lambda a: (Act("affirm"),) if a == (Act("ack"),) else a)
        if which := last(state.said, Purpose.WHICH_QUESTION):
            readings, unserved = question_meant(which, readings, unserved)
        state, readings, amendment = route_way_back(state, readings, amendment, self.tasks)
        task = self.tasks[state.task]
        if amendment is None and moves_a_booking(readings, state, task):
            amendment = Amendment("change")
        named = self.tasks.by_name.get(readings[0].intent or "", task) if readings else task
        amending = bool(amendment or named.verb)
        readings = _merged(readings, lambda acts: with_wishes(acts, state, task, now, amending))
        state, readings = route_amendment(state, readings, amendment, self.tasks)
        readings = _resolved(readings, state, task, now)
        acts = _reliable(readings, at_stake=task.is_begun(state) or not state.outcome)
        if has(acts, "restart"):
            state, proposed, whole = replace(state.cleared(), shelved=(), proven=None), (), ()
        state, turning = self.tasks.switch_to_named(state, readings, acts)
        if self.tasks[state.task].frame_name != task.frame_name:
            proposed, whole = (), ()
        state = self.tasks[state.task].make_way(_with_news(state, acts), acts, now)
        wished = _as_wished(proposed, state, self.tasks[state.task])
        before = state.frame
        state, acts, requested = self._believed(state, wished, readings, acts)
        several = sum(act.act == "confirm" for act in proposed) > 1
        if several and has(acts, "negate") and not has(acts, *_REASONS):
            state = _with_same_values(state, before)
        state = _without_disowned(state, before, readings, acts)
        state = without_refused(state, before, proposed, acts, self._domain)
        state = _without_stray(state, before, wished, readings)
        state = with_hesitation(state, acts, uncertain)
        if not acts and task.heard(state.frame).items() - task.heard(before).items():
            # The best reading has nothing, but a lesser one gave a value worth repeating.
            acts = (Act("guess"),)
        state = with_echoed(state, wished, acts)
        heard = any(has(move.acts, "read_back") for move in whole)
        acts += turning
        return Tracked(
            state, readings, acts, proposed, heard, cut_short, uncertain, unserved, requested
        )

    def _believed(
        self, state: DialogueState, proposed: Acts, readings: Readings, acts: Acts
    ) -> tuple[DialogueState, Acts, Mapping[str, float]]:
        def update(frame: Frame, asked: Acts, heard: Readings) -> Frame:
            if not self._lists:
                return self._tracker.update(frame, asked, heard)
            plain = keeping(heard, lambda act: act.slot not in self._lists)
            asked = tuple(act for act in asked if act.slot not in self._lists)
            after = self._tracker.update(frame, asked, plain)
            return with_many(self._domain, frame, after, heard[0].acts if heard else ())

        # What the line said of an item is no evidence about the task's own frame.
        own = tuple(act for act in proposed if not act.item)
        requested = self._tracker.requests(state.frame, own, readings)
        state, acts = self.tasks[state.task].believe(state, proposed, readings, acts, update)
        return state, acts, requested


def _resolved(readings: Readings, state: DialogueState, task: Task, now: datetime) -> Readings:
    """With values for "the second one" and "anything later?"."""
    offered = state.asks(Purpose.SELECT, Purpose.ROWS, Purpose.TAKE_THE_ROW)
    if not (offered or any(has(each.acts, "choose", "reqalts", "reqmore") for each in readings)):
        return readings
    return _merged(readings, lambda acts: tuple(task.resolve(a, acts, state, now) for a in acts))


def _merged(readings: Readings, changed: Callable[[Acts], Acts]) -> Readings:
    """With the acts of each changed, and those that are then equal as one."""
    anew = [changed(reading.acts) for reading in readings]
    if [*dict.fromkeys(anew)] == [reading.acts for reading in readings]:
        return readings
    merged: dict[Acts, Reading] = {}
    for reading, acts in zip(readings, anew, strict=True):
        before = merged.get(acts, replace(reading, acts=acts, probability=0.0))
        merged[acts] = replace(before, probability=before.probability + reading.probability)
    return tuple(sorted(merged.values(), key=lambda reading: -reading.probability))


def _with_news(state: DialogueState, acts: Acts) -> DialogueState:
    """A value that the caller comes back to is repeated again."""
    given = ((a.slot, a.value) for a in acts if a.act == "inform" and a.slot and not a.item)
    held = {slot: belief.best[0] for slot, belief in state.frame.items()}
    back = {(Place(slot), value) for slot, value in given if held.get(slot) not in (None, value)}
    return replace(state, echoed=state.echoed - back)


def _with_same_values(state: DialogueState, before: Frame) -> DialogueState:
    """A bare no casts doubt on every value, but puts no rival in the place of any."""
    for slot, was in before.items():
        value, probability = state.frame[slot].best
        if value != was.best[0] or probability < min(was.best[1], VOLUNTEERED):
            state = state.with_slot(slot, was)
    return state


def _without_disowned(
    state: DialogueState, before: Frame, readings: Readings, acts: Acts
) -> DialogueState:
    """After "the name is wrong", what doubt is left must not bring the same name back.

    Nor may a lesser reading bring in the very day that the best one refuses.
    """
    given = {act.slot for act in acts if act.act == "inform"}
    for act in acts:
        if (
            act.act == "deny"
            and not act.item
            and act.slot
            and act.value
            and act.slot in state.frame
        ):
            belief = state.frame[act.slot]
            if belief.goal.get(act.value, 0.0) > before[act.slot].goal.get(act.value, 0.0):
                state = state.with_slot(act.slot, belief.without(act.value))
        if act.act != "change" or act.item or not act.slot or act.slot in given:
            continue
        sure = sum(r.probability for r in readings if act in r.acts) >= CLEAR_CHANGE
        if sure and state.proposal and (value := state.proposal.slots.get(act.slot)):
            state = state.with_slot(act.slot, state.frame[act.slot].without(value))
    return state


def _without_stray(
    state: DialogueState, before: Frame, proposed: Acts, readings: Readings
) -> DialogueState:
    """Words are one value or another: "for three" is no time as well as a party.

    Each slot has a belief of its own, so the best reading and its rival would both count.
    """
    given = {act for act in readings[0].acts if act.act == "inform"} if readings else set()
    likely = (each.acts for each in readings if each.probability >= PROPOSABLE)
    beside = (act for acts in likely if given.issubset(acts) for act in acts)
    in_question = {act.slot for act in (*given, *beside, *proposed)}
    for slot, was in before.items() if given else ():
        if slot not in in_question and was.unsaid > state.frame[slot].unsaid >= VOLUNTEERED:
            state = state.with_slot(slot, was)
    return state


def _as_wished(proposed: Acts, state: DialogueState, task: Task) -> Acts:
    """The belief is about the time that was wished for, not the nearest one that was read out."""
    slot = task.searched_slot
    if not (slot and task.spec.picks_nearest and has(proposed, "read_back")):
        return proposed
    # Nor has a caller who will have anyone asked for the one that was named.
    asked_for = task.values(state.frame).get(task.assigned_slot or "")
    proposed = tuple(
        act
        for act in proposed
        if not act.slot or act.slot != task.assigned_slot or act.value == asked_for
    )
    times = (slot, task.spec.returns and task.spec.returns.time)
    wishes = {n: v for n, v in task.values(state.frame).items() if n in times and v != DONTCARE}
    return tuple(
        replace(act, value=wishes[act.slot])
        if act.act == "confirm" and act.slot in wishes and act.slot
        else act
        for act in proposed
    )


def _reliable(readings: Readings, at_stake: bool) -> Acts:
    return tuple(
        act
        for act in (readings[0].acts if readings else ())
        if not (at_stake and act.act in DRASTIC)
        or sum(r.probability for r in readings if act in r.acts) >= DRASTIC[act.act]
    )


def _unagreed(act: Act) -> Act:
    return Act("ack") if act.act == "affirm" else act
