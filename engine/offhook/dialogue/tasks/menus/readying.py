"""An order that takes a while to get ready, and is wanted at a time or as soon as it can be."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date, datetime, time, timedelta

from offhook.acts import (
    COURTESIES,
    DONTCARE,
    Act,
    Acts,
    Facts,
    Move,
    Problem,
    Reading,
    Readings,
    has,
)
from offhook.dialogue.belief.frame import SlotBelief
from offhook.dialogue.moves import Moves, notice, remark
from offhook.dialogue.replies import close_task, say
from offhook.dialogue.state import Decision, DialogueState
from offhook.dialogue.tasks.ordering import Ordering
from offhook.dialogue.tasks.task import Form, Task, Update
from offhook.dialogue.tasks.vetting import Vetting
from offhook.dialogue.tasks.wishes import wish_in
from offhook.domain.hours import DAY_MINUTES, clock
from offhook.domain.item_phrases import item_phrases
from offhook.domain.model import Domain
from offhook.domain.spec import TaskSpec
from offhook.languages.wish import LOWER, UPPER

# Times are promised to the next of so many minutes.
_ROUNDED_TO = 5
# A time that the caller has been given holds while the call goes on for this long.
_HELD_FOR = timedelta(minutes=10)


class Readying(Ordering):
    def __init__(self, domain: Domain, name: str, siblings: Mapping[str, Task]) -> None:
        super().__init__(domain, name, siblings)
        assert self.spec.ready
        self._time, self._minutes = self.spec.ready.time, self.spec.ready.minutes
        days = (slot for slot in self.slots if domain.types[slot].name == "date")
        self._day = next((slot for slot in days if domain.slots[slot].spec.when != "past"), "")

    @staticmethod
    def describes(spec: TaskSpec) -> bool:
        return spec.ready is not None

    def _takes(self, values: Facts) -> timedelta:
        terms = self.spec.delivery
        own = terms.minutes if terms and terms.is_chosen(values) else None
        return timedelta(minutes=self._minutes if own is None else own)

    def _day_of(self, values: Facts, now: datetime) -> date | None:
        """None while it is only wished for."""
        try:
            return date.fromisoformat(values[self._day]) if self._day in values else now.date()
        except ValueError:
            return None

    def _moment(self, values: Facts, now: datetime) -> datetime | None:
        kind, value, day = (
            self.domain.types[self._time],
            values.get(self._time),
            self._day_of(values, now),
        )
        if not (day and value) or wish_in(value, kind) or (minute := kind.position(value)) is None:
            return None
        day = self.domain.hours.day_of(minute, now) if day == now.date() else day
        return datetime.combine(day, time()) + timedelta(minutes=minute)

    def _ready_at(self, values: Facts, now: datetime) -> datetime | None:
        """On the order's day. None: that day has no time left."""
        day, hours = self._day_of(values, now) or now.date(), self.domain.hours
        midnight, spans = datetime.combine(day, time()), hours.on(day)
        # On another day, the small hours belong to the night before.
        for start, end in spans[day != now.date() and len(spans) > 1 and not spans[0][0] :]:
            begun = max(midnight + timedelta(minutes=start), _to_the_minute(now))
            ready = begun + self._takes(values)
            if _rounded(ready) < midnight + timedelta(minutes=end) or not self.domain.spec.hours:
                return ready
        return None

    def closed_slot(self, values: Facts, now: datetime) -> tuple[Problem, str] | None:
        day, moment, hours = self._day_of(values, now), self._moment(values, now), self.domain.hours
        if day and self._day in values and not hours.on(day):
            return "closed_day", self._day
        if moment is None:
            return None
        if moment < _to_the_minute(now):
            return "past", self._time
        is_open = hours.is_open(moment.date(), 60 * moment.hour + moment.minute)
        return None if is_open else ("closed_time", self._time)

    def is_usable(self, values: Facts, slot: str, now: datetime) -> bool:
        return not (self.closed_slot(values, now) or self._is_too_soon(values, now))

    def takes(self, values: Facts, items: Sequence[Facts], now: datetime) -> bool:
        is_idle = values.get(self._day) == now.date().isoformat()
        return not (is_idle or self._is_too_soon(values, now)) and super().takes(values, items, now)

    def _is_too_soon(self, values: Facts, now: datetime, grace: timedelta = timedelta()) -> bool:
        moment, ready = self._moment(values, now), self._ready_at(values, now - grace)
        return bool(moment and (ready is None or moment < ready))

    def believe(
        self, state: DialogueState, proposed: Acts, readings: Readings, acts: Acts, update: Update
    ) -> tuple[DialogueState, Acts]:
        """ "It takes twenty minutes. What time would you like it for?" "That's fine." """
        agrees = has(acts, "affirm", "ack") and all(act.act in COURTESIES for act in acts)
        if agrees and Act("request", self._time) in proposed and self._told_the_wait(proposed):
            acts = (Act("inform", self._time, DONTCARE),)
            readings = (Reading(acts, 1.0),)
        return super().believe(state, proposed, readings, acts, update)

    def _told_the_wait(self, said: Acts) -> bool:
        language, questions = self.domain.language, self.domain.spec.requestable
        answered = (
            questions[a.slot] for a in said if a.act == "answer" and a.slot and a.slot in questions
        )
        words = {word for each in answered for word in language.words(each.answer or "")}
        return not words.isdisjoint(item_phrases(language).durations)

    def vet(self, vetting: Vetting, acts: Acts) -> None:
        told, slot, now = {a.slot for a in acts if a.act == "inform"}, self._time, vetting.now

        self._without_idle_day(vetting)
        self._take_bound(vetting)
        self._settle_half_of_day(vetting)
        if slot in told or not vetting.state.soonest:
            self._take_wish(vetting)
        terms = self.spec.delivery
        is_news = not told.isdisjoint((slot, self._day, terms and terms.slot))
        self._keep_in_reach(vetting, is_news)
        if terms and self._is_too_late(vetting.values, now):
            collected = {n: v for n, v in vetting.values.items() if n != terms.slot}
            if not self._is_too_late(collected, now):
                vetting.objections.append(remark("too_late_to_deliver"))
                vetting.clear([terms.slot])
        if closed := self.closed_slot(vetting.values, now):
            vetting.reject(*closed)
        super().vet(vetting, acts)

    def _take_bound(self, vetting: Vetting) -> None:
        """No time is ever full, so "by seven" and "not before seven" are seven."""
        wish = wish_in(vetting.values.get(self._time, ""), self.domain.types[self._time])
        if wish and len(wish.clauses) == 1 and wish.has("by", "from"):
            bound = SlotBelief.certain(wish.clauses[0].terms[0])
            vetting.state = vetting.state.with_slot(self._time, bound)

    def _settle_half_of_day(self, vetting: Vetting) -> None:
        """ "Half ten" is the one that is still to come and, of two such, within the hours."""
        slot, belief = self._time, vetting.state.frame[self._time]
        best, kind = belief.best[0], self.domain.types[slot]
        minute = kind.position(best) if best and not wish_in(best, kind) else None
        twin = "" if minute is None else clock(int(minute) + DAY_MINUTES // 2)
        if not best or twin not in belief.goal:
            return

        def sense(value: str) -> tuple[bool, bool]:
            closed = self.closed_slot({**vetting.values, slot: value}, vetting.now)
            return not closed, not closed or closed[0] != "past"

        if sense(best) != sense(twin):
            worse, better = sorted((best, twin), key=sense)
            vetting.state = vetting.state.with_slot(slot, belief.merged(worse, better))

    def _without_idle_day(self, vetting: Vetting) -> None:
        """An order is for today unless it says otherwise, and "the soonest" says nothing else."""
        value = vetting.values.get(self._day)
        if value and (value == vetting.now.date().isoformat() or self._is_any(self._day, value)):
            vetting.state = vetting.state.with_slot(self._day, SlotBelief.empty())

    def _is_any(self, slot: str, value: str) -> bool:
        wish = wish_in(value, self.domain.types[slot])
        bounded = wish and wish.has("is", "not", "near", "passed", "latest", *LOWER, *UPPER)
        return value == DONTCARE or bool(wish and not bounded)

    def _take_wish(self, vetting: Vetting) -> None:
        """The soonest time depends on the rest, so the wish is kept apart from the slot."""
        slot, values = self._time, vetting.values
        is_now = self._moment(values, vetting.now) == _to_the_minute(vetting.now)
        soonest = (
            is_now or self._is_any(slot, values[slot])
            if slot in values
            else slot not in self.required
        )
        state = replace(vetting.state, soonest=soonest)
        vetting.state = state.with_slot(slot, SlotBelief.empty()) if soonest else state

    def _keep_in_reach(self, vetting: Vetting, is_news: bool) -> None:
        state, values, now = vetting.state, vetting.values, vetting.now
        ready, terms = self._ready_at(values, now), self.spec.delivery
        if ready is None or self._day_of(values, now) is None:
            if is_news and ready is None:
                vetting.state = state.with_slot(self._time, SlotBelief.empty())
            return
        soonest = {self._time: f"{_rounded(ready):%H:%M}"}
        too_soon = self._is_too_soon(values, now, timedelta() if is_news else _HELD_FOR)
        if state.soonest:
            is_known = state.ordered_all and not (terms and terms.slot not in values)
            if is_known and (is_news or too_soon or self._time not in values):
                vetting.state = state.with_slot(self._time, SlotBelief.certain(soonest[self._time]))
        elif too_soon and not (is_news and self.closed_slot(values, now)):
            acts = (Act("implicit_confirm", self._time, soonest[self._time]),)
            vetting.objections.append(Move("too_soon", acts, soonest, self._time))
            vetting.state = replace(state.with_told(self._time, soonest[self._time]), soonest=True)

    def _is_too_late(self, values: Facts, now: datetime) -> bool:
        is_held = self._moment(values, now) and not self._is_too_soon(values, now, _HELD_FOR)
        return not (is_held or self._ready_at(values, now))

    def form(self, state: DialogueState, now: datetime) -> Form:
        is_too_late = self._is_too_late(self.values(state.frame), now)
        return Form("more", (), {}) if is_too_late else super().form(state, now)

    def offer(
        self, state: DialogueState, form: Form, remarks: Moves, now: datetime
    ) -> Decision | None:
        if not self._is_too_late(self.values(state.frame), now):
            return super().offer(state, form, remarks, now)
        remarks += (remark("too_late"),)
        if self._day and not state.bookings and not has(state.acts, "too_late"):
            return say(state, remarks, (Move("another_day", (Act("request", self._day),)),))
        return close_task(
            state, (*remarks, notice("still_stands" if state.bookings else "unfinished"))
        )


def _rounded(moment: datetime) -> datetime:
    return moment + timedelta(minutes=-moment.minute % _ROUNDED_TO)


def _to_the_minute(moment: datetime) -> datetime:
    return moment.replace(second=0, microsecond=0)
