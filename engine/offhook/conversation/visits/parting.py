"""Parts a turn that asks for several visits into the one in hand and those that follow it."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from offhook.acts import DONTCARE, Act, NBest, Purpose, Reading, Readings, has
from offhook.conversation.visits.audiences import for_audience
from offhook.conversation.visits.editing import edited, values_in
from offhook.conversation.visits.shares import CALLER, Share, shares_in, suited
from offhook.dialogue.belief.frame import SlotBelief
from offhook.dialogue.policy.thresholds import KNOWN
from offhook.dialogue.state import DialogueState, NextVisit
from offhook.dialogue.tasks.search.scheduling import Scheduling
from offhook.dialogue.tasks.task import Task
from offhook.languages.wishing import SAME

_ONE_BY_ONE = Act("one_by_one")


class Parted(NamedTuple):
    dialogue: DialogueState
    readings: Readings
    # The turn asks for a new booking, and so changes none.
    is_new: bool = False


def parted(
    task: Task, state: DialogueState, readings: Readings, nbest: NBest, now: datetime
) -> Parted:
    if not (isinstance(task, Scheduling) and task.diary.what and nbest) or state.bookings:
        return Parted(state, readings)
    return _Parting(task, state, readings, nbest, now).read()


class _Parting:
    def __init__(
        self,
        task: Scheduling,
        state: DialogueState,
        readings: Readings,
        nbest: NBest,
        now: datetime,
    ) -> None:
        self._task, self._state, self._readings, self._now = task, state, readings, now
        self._what, self._pet = task.diary.what, task.domain.name_slots[1]
        self._visiting = task.domain.language.visiting
        self._words, *self._rivals = (task.domain.language.words(each.text) for each in nbest)
        self._acts, self._named = readings[0].acts, task.siblings.get(readings[0].intent or "")
        self._held = task.diary.services_in(task.heard(state.frame))
        given = values_in(self._acts, "inform", self._what)
        is_settled = readings[0].probability >= KNOWN
        self._shares = shares_in(task.domain, self._what, self._words, given, is_settled, now)

    def read(self) -> Parted:
        state, visiting, words = self._state, self._visiting, self._words
        is_idle = not (self._task.is_begun(state) or state.task_named)
        if is_idle and state.proven and state.outcome and self._asks_for_more():
            return self._after_one()
        if state.asks(Purpose.READ_BACK) and visiting.agrees_to_all(words):
            return self._with_all_agreed()
        has_cancelled = is_idle and state.committed and not state.proven
        if (has_cancelled and visiting.rebooks(words)) or self._changes_a_part():
            anew = edited(
                self._readings, (), lambda act: act.act == "shift" and act.slot != self._what
            )
            return Parted(state, self._booking(anew), is_new=True)
        if (state.next_visits or state.follows_one) and (called_off := self._called_off()):
            return called_off
        asks = has(self._acts, "request", "offered") and not self._named
        if asks or (self._named and self._named.spec.manages):
            return Parted(state, self._readings)
        if state.outcome and visiting.says_the_same(words):
            asked = (act.slot for act in state.acts if act.act == "request" and act.slot)
            if told := [Act("inform", s, state.outcome[s]) for s in asked if s in state.outcome]:
                return Parted(state, (Reading(tuple(told), 1.0),))
        first, later = self._parts()
        return self._with_pets(self._several(first, later) if first and later else self._one(first))

    def _with_all_agreed(self) -> Parted:
        """Where the line knows of only one, "yes, both" asks for a second.

        Otherwise it is a yes only as far as understanding found one, and no hearing objects.
        """
        state, assent = self._state, self._task.domain.language.assent
        is_disputed = any(assent.refusing.intersection(assent.telling(w)) for w in self._rivals)
        is_expected = state.next_visits or state.follows_one or self._held[1:]
        if is_disputed or (is_expected and not has(self._acts, "affirm")):
            unsure = edited(self._readings, [Act("ack")], lambda act: act.act != "note")
            return Parted(state, unsure, is_new=True)
        if is_expected:
            return Parted(state, self._readings, is_new=True)
        state = replace(state, next_visits=(NextVisit(keeps_name=bool(self._pet)),))
        return Parted(state, (Reading((_ONE_BY_ONE,), 1.0),), is_new=True)

    def _booking(self, readings: Readings) -> Readings:
        return tuple(replace(each, intent=self._task.name) for each in readings)

    def _changes_a_part(self) -> bool:
        """ "Change my tyres" moves no booking."""
        words, kind = self._words, self._task.services
        return any(
            self._visiting.changes_part(words[: m.start], kind.words(m.value), words[m.end :])
            for m in kind.find(words, self._now)
            if words[m.start : m.end] != kind.words(m.value) and not self._state.proposal
        )

    def _called_off(self) -> Parted | None:
        state, visiting = self._state, self._visiting
        if state.follows_one:
            is_done = has(self._acts, "that_is_all") or visiting.wants_no_more(self._words)
            is_off = is_done and not has(self._acts, "affirm", "inform", "bye")
            return Parted(state, (Reading((Act("leave"),), 1.0),), is_new=True) if is_off else None
        if not visiting.wants_only_one(self._words):
            return None
        readings = edited(self._readings, [Act("ack")], lambda act: act.act != "inform")
        return Parted(replace(state, next_visits=()), readings, is_new=True)

    def _asks_for_more(self) -> bool:
        visiting, words, named = self._visiting, self._words, self._named
        if has(self._acts, "request", "bye", "negate", "offered") or (
            named and named.verb == "cancel"
        ):
            return False
        others = [s for s in self._shares if s.visitor.key not in ("", self._state.last_visitor)]
        is_wanted = visiting.is_shared(words) or visiting.timing(words) or (named and named.books)
        return visiting.wants_another(words) or bool(others and (is_wanted or others[-1].services))

    def _after_one(self) -> Parted:
        """Nothing that the last booking has already told the line is asked for again."""
        task, state = self._task, self._state
        share = self._shares[-1] if self._shares else Share(CALLER)
        visit = self._next(share)
        if not (share.services or (share.visitor.key and self._visiting.is_shared(self._words))):
            visit = replace(visit, services=())
        given = {act.slot for act in self._acts if act.act in ("inform", "wish")} - {self._what}
        is_near = bool(visit.timing or share.visitor.key) and task.diary.day not in given
        state, acts = task.following(state, visit, state.outcome, is_near, given)

        def goes(act: Act) -> bool:
            is_told = act.slot == self._what and bool(share.services)
            return is_told or act.act in ("shift", "note", "affirm", "choose")

        return Parted(state, self._booking(edited(self._readings, acts, goes)), is_new=True)

    def _parts(self) -> tuple[Share | None, list[NextVisit]]:
        """The visit in hand, and all that follow it if the turn says anything of those."""
        visiting, words, state, shares = self._visiting, self._words, self._state, self._shares
        several, first = visiting.several(words), shares[0] if shares else None
        held: list[tuple[str, ...]] = [(name,) for name in self._held]
        in_hand = Share(CALLER._replace(key=state.visitor), (), held)
        if first and held and not (several or shares[1:]) and self._is_added(first):
            waiting = (v for v in state.next_visits if v.visitor not in ("", first.visitor.key))
            return in_hand, [*waiting, self._next(first)]
        served = [each for each in shares if each.services]
        if first and shares[1:] and (served[1:] or several or visiting.are_together(words)):
            shared = served[0].services if served else held
            first, *rest = (replace(each, services=each.services or shared) for each in shares)
            return first, [self._next(each) for each in rest]
        if not several or (len(state.next_visits) >= several.visits - 1 and not held[1:]):
            return first, []
        named = [service for each in shares for service in each.services]
        first = replace(first or in_hand, services=named or held, words=words)
        visit = NextVisit(keeps_name=bool(self._pet) or not several.are_people)
        each = list(dict.fromkeys((*named, *held))) if held[1:] else named
        if len(each) == several.visits and (several.are_people is None or held[1:]):
            # "Two appointments, a trim and a perm" is one of each.
            rest_of_them = [replace(visit, services=(one,)) for one in each[1:]]
            return replace(first, services=each[:1]), rest_of_them
        return first, [visit] * (several.visits - 1)

    def _is_added(self, share: Share) -> bool:
        """ "And a nail clip for my dog" may be for the pet in hand."""
        visiting, words, before = self._visiting, self._words, self._state.visitor
        is_other = before or share.visitor.is_person or visiting.wants_another(words)
        adds = visiting.is_shared(words) or visiting.timing(words) or has(self._acts, "shift")
        return share.visitor.key not in ("", before) and bool(is_other and adds)

    def _next(self, share: Share) -> NextVisit:
        visitor, visiting = share.visitor, self._visiting
        return NextVisit(
            visitor=visitor.key,
            keeps_name=bool(self._pet)
            or not visitor.is_person
            or not (visitor.key or self._is_for_another()),
            services=suited(self._task.services, share) or None,
            timing=visiting.timing(self._words),
            audiences=visiting.audiences(share.words),
        )

    def _is_for_another(self) -> bool:
        """The visit before the caller's own."""
        keys = (self._state.visitor, *(share.visitor.key for share in self._shares))
        return any(keys) or bool(self._state.last_visitor)

    def _several(self, first: Share, later: Sequence[NextVisit]) -> Parted:
        task, state, what = self._task, self._state, self._what
        visits = task.meant(suited(task.services, first), self._visiting.audiences(first.words))
        added = [_ONE_BY_ONE] * (len(later) > len(state.next_visits))
        if visits and visits != [task.heard(state.frame).get(what)]:
            state = state.with_slot(what, SlotBelief.empty())
            added += task.asking(visits)

        def goes(act: Act) -> bool:
            is_service = act.slot == what and bool(visits)
            return is_service or act.act in ("shift", "negate", "note", "unlisted")

        timing = self._visiting.timing(self._words)
        waiting = tuple(replace(each, timing=timing or each.timing) for each in later)
        state = replace(state, visitor=first.visitor.key, next_visits=waiting, task_named=True)
        return Parted(state, edited(self._readings, added, goes), is_new=True)

    def _one(self, share: Share | None) -> Parted:
        task, state, diary = self._task, self._state, self._task.diary
        state = replace(state, visitor=state.visitor or (share.visitor.key if share else ""))
        readings = for_audience(task, state, self._readings, self._words)
        timing, added = self._visiting.timing(self._words), []
        if timing and state.next_visits:
            waiting = tuple(replace(each, timing=timing) for each in state.next_visits)
            state = replace(state, next_visits=waiting)
        elif timing == "together" and state.follows_one and state.outcome:
            state = state.with_told(diary.who, DONTCARE) if diary.who in task.slots else state
            added = [Act("inform", s, state.outcome[s]) for s in (diary.day, diary.time)]
        elif state.proven or task.is_begun(state) or self._named is not task:
            return Parted(state, readings)
        # "An MOT and a service on the same day" counts from nothing.
        readings = edited(readings, added, lambda act: (act.act, act.value) == ("shift", SAME))
        return Parted(state, readings, is_new=bool(added))

    def _with_pets(self, found: Parted) -> Parted:
        """ "Salt and Pepper" have a visit each."""
        state, readings, is_new = found
        slot = self._pet or ""
        first, *others = values_in(readings[0].acts, "inform", slot) or [""]
        if not others:
            return found
        waiting = [*state.next_visits, *[NextVisit()] * (len(others) - len(state.next_visits))]
        for at, name in enumerate(others):
            waiting[at] = replace(waiting[at], values={slot: name})
        told = [] if state.next_visits else [_ONE_BY_ONE]
        readings = edited(readings, told, lambda act: act.slot == slot and act.value != first)
        return Parted(replace(state, next_visits=tuple(waiting)), readings, is_new)
