"""A search that also books the way back, for a caller who asks.

Both legs go through one plain search. It sees the way back in a `Mirror`, and at the moment when
the way out arrives, so that it offers nothing which leaves before then.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from decimal import Decimal
from typing import NamedTuple

from offhook.acts import Act, Acts, Facts, Move, Place, Problem, Purpose
from offhook.dialogue.belief.frame import Frame, SlotBelief
from offhook.dialogue.echo import echo
from offhook.dialogue.moves import Moves, remark
from offhook.dialogue.policy.thresholds import VOLUNTEERED
from offhook.dialogue.state import Decision, DialogueState
from offhook.dialogue.tasks.search.finder import amount
from offhook.dialogue.tasks.search.mirror import Mirror
from offhook.dialogue.tasks.search.searching import Searching
from offhook.dialogue.tasks.task import Form, Task
from offhook.dialogue.tasks.vetting import Vetting
from offhook.domain.legs import DAY_RETURN, ONE_WAY, TRIPS
from offhook.domain.model import ARRIVAL, FARE_CURRENCY, Domain
from offhook.domain.spec import TaskSpec
from offhook.turn import Commit

_WAY_OUT, _WAY_BACK = Move("way_out"), Move("way_back")
# Flying west, a clock may go back some hours, but not this many.
_MOST_GAINED = timedelta(hours=6)


class _View(NamedTuple):
    """What the plain search is shown of one leg."""

    state: DialogueState
    now: datetime


class _Leg(NamedTuple):
    form: Form
    # What it would store, once its day and its row are settled.
    facts: Facts | None


@dataclass(frozen=True, slots=True)
class Journey(Form):
    # The way out and, once that is settled, any way back.
    legs: tuple[_Leg, ...] = ()


class Returning(Searching):
    def __init__(self, domain: Domain, name: str, siblings: Mapping[str, Task]) -> None:
        super().__init__(domain, name, siblings)
        self.legs = domain.legs[name]
        self.one_way = Searching(domain, name, siblings)
        self.one_way.slots = self.legs.one_way
        self._mirror = Mirror(self.legs, name)

    @staticmethod
    def describes(spec: TaskSpec) -> bool:
        return spec.returns is not None

    def is_return(self, frame: Frame) -> bool:
        if trip := self._trip(frame):
            return trip != ONE_WAY
        return any(_is_mentioned(frame[slot]) for slot in self.legs.when_back)

    def asks_of_way_back(self, state: DialogueState) -> bool:
        asked = (act for move in state.question for act in move.acts)
        slots = {act.slot for act in asked if act.act in ("request", "select", "confirm", "offer")}
        return bool(slots - {None}) and slots <= {None, *self.legs.when_back}

    def arrives(self, leg: Facts) -> datetime:
        """By the clock at its destination."""
        leaves = self._leaves(leg)
        arrives = self._leaves({**leg, self.legs.time: leg.get(ARRIVAL, leg[self.legs.time])})
        return arrives + timedelta(days=arrives < leaves - _MOST_GAINED)

    def needed(self, values: Facts) -> tuple[str, ...]:
        return (*super().needed(values), *(s for s in self.legs.when_back if s in values))

    def problem(self, slot: str, value: str, now: datetime) -> Problem | None:
        slot = self.legs.opposite(slot) if slot in self.legs.when_back else slot
        return self.one_way.problem(slot, value, now)

    def resolve(self, act: Act, turn: Acts, state: DialogueState, now: datetime) -> Act:
        rest = tuple(each for each in turn if each.slot != self.legs.trip)
        if not self._is_about_way_back(state, turn):
            return self.one_way.resolve(act, rest, state, now)
        mirror, back = self._mirror, self._view(state, now)
        return mirror.act(self.one_way.resolve(mirror.act(act), mirror.acts(rest), *back))

    def make_way(self, state: DialogueState, acts: Acts, now: datetime) -> DialogueState:
        legs, trip = self.legs, self._trip(state.frame)
        given = {act.slot: act.value for act in acts if act.act == "inform"}
        if given.get(legs.trip) == DAY_RETURN and legs.back_day not in given:
            state = state.with_slot(legs.back_day, SlotBelief.empty())
        outdated = trip == ONE_WAY and not given.keys().isdisjoint(legs.when_back)
        if outdated or legs.trip in given:
            state = state.with_slot(legs.trip, SlotBelief.empty())
        # The rows that were just offered are those of one leg alone.
        question, of_back = state.question, self.asks_of_way_back(state)
        state = self.one_way.make_way(
            replace(state, question=() if of_back else question), acts, now
        )
        state = replace(state, question=question if of_back else ())
        if self.is_return(state.frame):
            back = self._view(state, now)
            made = self.one_way.make_way(back.state, self._mirror.acts(acts), back.now)
            state = self._restored(made, back, state)
        return replace(state, question=question)

    def vet(self, vetting: Vetting, acts: Acts) -> None:
        legs, of_back = self.legs, self._is_about_way_back(vetting.state, acts)
        for slot in legs.when_back:
            # A faint one is only a lesser reading of what was said for the way out.
            heard = _is_mentioned(vetting.state.frame[slot]) or Place(slot) in vetting.state.asked
            if not heard or self._trip(vetting.state.frame) == ONE_WAY:
                vetting.state = vetting.state.with_slot(slot, SlotBelief.empty())
        acts = tuple(act for act in acts if act.slot != legs.trip)
        named = tuple(act for act in acts if act.slot)
        if gone := self._gone(vetting.state, vetting.now):
            self._keep(vetting, gone)
        else:
            out = Vetting(vetting.state, self.one_way, vetting.now)
            self.one_way.vet(out, named if of_back else acts)
            vetting.state = out.state
            of_a_leg = self.is_return(out.state.frame) and any(
                move.topic in (legs.day, legs.time) for move in out.objections
            )
            vetting.objections += [_WAY_OUT] * of_a_leg + out.objections
        if self.is_return(vetting.state.frame):
            vetting.each_value(legs.when_back)
            if settled := self._way_out(vetting.state, vetting.now).facts:
                self._vet_way_back(vetting, settled, acts if of_back else named)
        if (
            self._trip(vetting.state.frame) == ONE_WAY
            and vetting.values.keys() >= {*self.needed({})}
            and self._way_out(vetting.state, vetting.now).facts
        ):
            # The read-back would show it only by what it leaves out.
            vetting.objections += echo({legs.trip: ONE_WAY}, vetting.state)
            vetting.state = vetting.state.with_told(legs.trip, ONE_WAY)

    def form(self, state: DialogueState, now: datetime) -> Form:
        legs, out = self.legs, self._way_out(state, now)
        trip = {legs.trip: kind} if (kind := self._trip(state.frame)) else {}
        values, slots, found = {**trip, **out.form.values}, list(out.form.slots), [out]
        if self.is_return(state.frame) and out.facts:
            found.append(back := self._leg(*self._view(state, now, out.facts)))
            values |= {
                s: v for s, v in self._mirror.facts(back.form.values).items() if s in legs.when_back
            }
            # It is settled next, before a name or the number of seats.
            at = slots.index(legs.time) + 1 if legs.time in slots else 0
            end = None if back.form.stage == "pick" else at
            slots[at:end] = (s for s in map(legs.opposite, back.form.slots) if s in legs.when_back)
        elif self.is_return(state.frame):
            values |= {s: v for s, v in self.heard(state.frame).items() if s in legs.when_back}
        unsettled, last = Form.of(state.frame, (*slots, *trip), values).slots, found[-1].form
        return Journey(last.stage, unsettled, values, None, last.options, tuple(found))

    def in_question(self, state: DialogueState, named: Acts, now: datetime) -> list[Facts]:
        out = self._way_out(state, now).facts
        if not (out and self.is_return(state.frame)):
            return [out] if out else self.one_way.in_question(state, named, now)
        view = self._view(state, now, out)
        if back := self._leg(*view).facts:
            of_back = any(act.slot in (self.legs.trip, *self.legs.when_back) for act in named)
            return [back] if of_back else [out, back]
        if state.asks(Purpose.ROWS, Purpose.ONE_ROW) and self.asks_of_way_back(state):
            return self.one_way.in_question(view.state, self._mirror.acts(named), view.now)
        return [out]

    def offer(
        self, state: DialogueState, form: Form, remarks: Moves, now: datetime
    ) -> Decision | None:
        assert isinstance(form, Journey)
        if len(form.legs) == 1:
            decision = self.one_way.offer(state, form, remarks, now)
            return _headed(decision, _WAY_OUT) if self.is_return(state.frame) else decision
        if form.stage != "pick":
            return None
        # The search would repeat the journey backwards, and without its way out.
        offered = form.options[0][self.legs.time] if form.options else None
        fresh = {n: v for n, v in form.values.items() if (n, v) != (self.legs.back_time, offered)}
        remarks = self._mirror.moves((*remarks, *echo(fresh, state)))
        back, own = self._view(state, now, form.legs[0].facts), form.legs[1].form
        told = frozenset((Place(slot), value) for slot, value in own.values.items())
        decision = self.one_way.offer(replace(back.state, echoed=told), own, remarks, back.now)
        assert decision, "rows are always offered"
        made = replace(self._restored(decision.state, back, state), echoed=state.echoed)
        return _headed(replace(decision, state=made), _WAY_BACK)

    def proposal(self, state: DialogueState, form: Form) -> Commit | None:
        assert isinstance(form, Journey)
        return super().proposal(state, form) if all(leg.facts for leg in form.legs) else None

    def chosen(self, state: DialogueState, form: Form) -> tuple[dict[str, str], tuple[Facts, ...]]:
        assert isinstance(form, Journey)
        each = [leg.facts or {} for leg in form.legs]
        facts = self.legs.joined(*each) if each[1:] else dict(each[0])
        if all("total" in leg for leg in each) and len({x.get(FARE_CURRENCY) for x in each}) == 1:
            facts["total"] = amount(sum((Decimal(leg["total"]) for leg in each), Decimal()))
        return facts, ()

    def _leaves(self, leg: Facts) -> datetime:
        return datetime.fromisoformat(f"{leg[self.legs.day]} {leg[self.legs.time]}")

    def _trip(self, frame: Frame) -> str | None:
        trip, probability = frame[self.legs.trip].best
        return trip if probability >= VOLUNTEERED and trip in TRIPS else None

    def _is_about_way_back(self, state: DialogueState, turn: Acts) -> bool:
        """ "A later one" is for the leg that the turn names, or else the one last spoken of."""
        slots = {act.slot for act in turn}
        if not self.is_return(state.frame) or slots & {self.legs.day, self.legs.time}:
            return False
        if slots & {self.legs.trip, *self.legs.when_back} or self.asks_of_way_back(state):
            return True
        return state.asks(Purpose.READ_BACK) is not None

    def _leg(self, state: DialogueState, now: datetime) -> _Leg:
        form = self.one_way.form(state, now)
        settled = form.stage == "whole" and form.values.keys() >= {self.legs.day, self.legs.time}
        return _Leg(form, self.one_way.chosen(state, form)[0] if settled else None)

    def _way_out(self, state: DialogueState, now: datetime) -> _Leg:
        if gone := self._gone(state, now):
            return _Leg(Form("whole", (), self.one_way.values(state.frame), options=(gone,)), gone)
        return self._leg(state, now)

    def _gone(self, state: DialogueState, now: datetime) -> Facts | None:
        """The way out of the return that is being changed, if it has already left."""
        if not (state.bookings and self.legs.is_return(booked := state.bookings[0].slots)):
            return None
        out = {n: v for n, v in self.legs.split(booked)[0].items() if n != "note"}
        left = self._on_our_clock(self._leaves(out), out[self.legs.origin]) <= now
        return self.search.facts(out, out) if left else None

    def _keep(self, vetting: Vetting, gone: Facts) -> None:
        values = self.one_way.values(vetting.state.frame)
        changed = [s for s in self.legs.one_way if s in gone and values.get(s) != gone[s]]
        for slot in changed:
            vetting.state = vetting.state.with_slot(slot, SlotBelief.certain(gone[slot]))
        vetting.objections += [remark("way_out_gone")] if changed else []

    def _view(self, state: DialogueState, now: datetime, out: Facts | None = None) -> _View:
        legs, view = self.legs, self._mirror.state(state)
        if not (out := out or self._way_out(state, now).facts):
            return _View(view, now)
        if self._is_same_day(state, out):
            view = view.with_slot(legs.day, SlotBelief.certain(out[legs.day]))
            view = replace(view, echoed=view.echoed | {(Place(legs.day), out[legs.day])})
        return _View(view, max(now, self._on_our_clock(self.arrives(out), out[legs.destination])))

    def _is_same_day(self, state: DialogueState, out: Facts) -> bool:
        """A time without a day is on the day of the way out, unless it is too early for that."""
        legs, position = self.legs, self.domain.types[self.legs.time].position
        time, is_day_return = state.frame[legs.back_time], self._trip(state.frame) == DAY_RETURN
        if _is_mentioned(state.frame[legs.back_day]):
            return False
        if is_day_return or not (_is_mentioned(time) and time.goal):
            return is_day_return
        if Place(legs.back_day) in state.asked:
            # The caller has yet to answer that.
            return False
        wish = position(time.best[0] or "")
        return wish is None or wish > (position(out[legs.time]) or 0)

    def _on_our_clock(self, moment: datetime, station: str) -> datetime:
        timetable = self.domain.timetables.get(self.search.spec.table or "")
        zone = timetable.station_zones.get(station) if timetable else None
        return self.domain.local(moment.replace(tzinfo=zone)) if zone else moment

    def _restored(self, made: DialogueState, back: _View, before: DialogueState) -> DialogueState:
        """Out of the mirror. Of the belief, the search may alter the way back's day and time."""
        frame = dict(before.frame)
        for slot in (self.legs.day, self.legs.time):
            if made.frame[slot] != back.state.frame[slot]:
                frame[self.legs.opposite(slot)] = made.frame[slot]
        return replace(self._mirror.state(made), frame=frame)

    def _vet_way_back(self, vetting: Vetting, out: Facts, acts: Acts) -> None:
        legs = self.legs
        self._put_in_evening(vetting, out)
        back = self._view(vetting.state, vetting.now, out)
        seen = Vetting(back.state, self.one_way, back.now)
        self.one_way.vet(seen, self._mirror.acts(acts))
        objections = self._mirror.moves(tuple(seen.objections))
        is_too_soon = any(move.wording == "past" for move in objections)
        if is_too_soon and vetting.blames_earlier(legs.day, legs.back_day, acts):
            return
        counted = replace(seen.state, clashes=vetting.state.clashes)
        vetting.state = self._restored(counted, back, vetting.state)
        if is_too_soon:
            # It is the arrival that it has passed, since the clock was checked before.
            acts = (Act("invalid", legs.back_day),)
            vetting.objections.append(Move("back_too_soon", acts, topic=legs.back_day))
        elif objections:
            vetting.objections += (_WAY_BACK, *objections)
        if not seen.values.keys() >= {legs.origin, legs.destination}:
            # Nothing runs in that direction at all.
            vetting.state = vetting.state.with_slot(legs.trip, SlotBelief.certain(ONE_WAY))
        elif self.spec.capacity and (settled := self._leg(seen.state, seen.now).facts):
            claims = self.stored.claims(self.name, legs.joined(out, settled))
            # Each leg has room, but the two may draw on one and the same capacity.
            if len(claims) == 1 and not self.can_claim(vetting.state, claims)[0]:
                vetting.reject("full", legs.back_day)

    def _put_in_evening(self, vetting: Vetting, out: Facts) -> None:
        """ "Out at nine and back at eight" is not back at eight in the morning."""
        day, arrives = vetting.state.frame[self.legs.back_day], self.arrives(out)
        if not _is_mentioned(day) or day.best[0] == out[self.legs.day]:
            earliest = 60 * arrives.hour + arrives.minute
            vetting.half_of_day(self.legs.back_time, lambda minute: minute > earliest)


def _is_mentioned(belief: SlotBelief) -> bool:
    """It stays so when its value is refused, for the caller still wants to come back."""
    return belief.unsaid <= 1 - VOLUNTEERED


def _headed(decision: Decision | None, heading: Move) -> Decision | None:
    """Says which leg the rows are for."""

    def headed(moves: Moves) -> Moves:
        rows = (Purpose.ROWS, Purpose.ONE_ROW)
        at = next((at for at, move in enumerate(moves) if move.purpose in rows), None)
        return moves if at is None or heading in moves[:at] else (*moves[:at], heading, *moves[at:])

    if decision is None:
        return None
    state = decision.state
    state = replace(state, said=headed(state.said), question=headed(state.question))
    return replace(decision, state=state)
