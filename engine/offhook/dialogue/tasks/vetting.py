"""Takes out of the belief what the task cannot use, and says what was wrong with it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from typing import TYPE_CHECKING

from offhook.acts import (
    DONTCARE,
    Act,
    Acts,
    Facts,
    Move,
    Place,
    Problem,
)
from offhook.dialogue.belief.frame import SlotBelief
from offhook.dialogue.moves import remark
from offhook.dialogue.policy.thresholds import KNOWN, PROPOSABLE, SURE, WORTH_MENTION
from offhook.dialogue.state import DialogueState, counted
from offhook.dialogue.tasks.wishes import loosened, without_exclusions
from offhook.domain.hours import DAY_MINUTES
from offhook.languages.days import is_skipped
from offhook.languages.wish import Wish, is_indifferent, is_wish

if TYPE_CHECKING:
    from offhook.dialogue.tasks.task import Task


class Vetting:
    """One turn's checks. Each kind of task runs those that it needs, and adds its own."""

    def __init__(self, state: DialogueState, task: "Task", now: datetime) -> None:
        self.state = state
        self.objections: list[Move] = []
        self._task = task
        self.now = now

    @property
    def values(self) -> Facts:
        return self._task.values(self.state.frame)

    def each_value(self, slots: Iterable[str], item: int | None = None) -> None:
        for slot in slots:
            belief = self.state.frame_of(item)[slot]
            faults = {
                value: fault
                for value in belief.goal
                if (fault := self._task.problem(slot, value, self.now))
            }
            # The validity node: whether the caller's value, if it was heard, can be used.
            invalid = sum(belief.goal[value] for value in faults)
            if invalid >= max(WORTH_MENTION, belief.heard - invalid):
                value, problem = next(iter(faults.items()))
                self._object(problem, slot, value, item)
                # What it replaced is no longer wanted either.
                self.clear([slot], item)
            else:
                for value in faults:
                    self.forget(slot, value, item)

    def pairs(self, acts: Acts) -> None:
        for name in self._task.slots:
            slot = self._task.domain.slots[name]
            while (other := slot.spec.differs_from) and name in (values := self.values):
                if values[name] != values.get(other) or values[name] == DONTCARE:
                    break
                self._separate(name, other, values[name], acts)
            if slot.spec.after and (values := self.values).keys() >= {name, slot.spec.after}:
                first, then = (slot.type.position(values[n]) for n in (slot.spec.after, name))
                is_early = first is not None and then is not None and then <= first
                if is_early and not self.blames_earlier(slot.spec.after, name, acts):
                    self.reject("too_early", name)
        self._clock_change()

    def blames_earlier(self, earlier: str, later: str, acts: Acts) -> bool:
        """Given a second value that is too early, it asks for what that has to follow instead."""
        state, given = self.state, {act.slot for act in acts if act.act == "inform"}
        if not state.by_ear or state.bookings or earlier in given:
            return False
        clash = later, earlier, state.frame[earlier].best[0] or ""
        self.state = replace(state, clashes=counted(state.clashes, clash))
        if later not in given or self.state.clashes[clash] % 2:
            return False
        self.clear([earlier])
        self.objections.append(remark("unsure", earlier))
        return True

    def _clock_change(self) -> None:
        """A time that is searched for is met by the nearest row, whether it exists or not."""
        task, values, types = self._task, self.values, self._task.domain.types
        days, times = ([s for s in values if types[s].name == kind] for kind in ("date", "time"))
        if len(days) != 1 or not task.domain.zone:
            return
        day = types[days[0]].position(values[days[0]])
        for slot in (slot for slot in times if slot != task.searched_slot):
            minute = types[slot].position(values[slot])
            if day and minute is not None and is_skipped(int(day), minute, task.domain.zone):
                self.reject("no_such_time", slot)

    def half_of_day(self, slot: str, makes_sense: Callable[[float], bool]) -> None:
        """ "At ten" is in the morning where ten at night makes no sense."""
        kind, belief = self._task.domain.types[slot], self.state.frame[slot]
        times = belief.goal.items() if kind.name == "time" else ()
        minutes = {kind.position(value): value for value, p in times if p >= PROPOSABLE}
        for minute, value in minutes.items():
            twin = None if minute is None else (minute + DAY_MINUTES / 2) % DAY_MINUTES
            if minute is None or twin is None or twin not in minutes:
                continue
            if makes_sense(twin) and not makes_sense(minute):
                self.state = self.state.with_slot(slot, belief.merged(value, minutes[twin]))

    def hours(self) -> None:
        task, values = self._task, self.values
        closed = task.closed_slot(values, self.now) if task.spec.in_hours else None
        # A wish outside the hours is met by the nearest row within them.
        if closed and closed[1] != task.searched_slot:
            self.reject(*closed)

    def let_go(self, slot: str, is_met: Callable[[DialogueState], bool]) -> None:
        """Says that nothing fits the wish. What comes closest, if anything, takes its place."""
        values, kind = self.values, self._task.domain.types[slot]
        wishes = self._task.wishes(values)
        if kind.name == "number":
            self.objections.append(Move("vague", (Act("invalid", slot),), topic=slot))
        elif wishes[slot].has("passed") or not wishes[slot].named:
            self.objections.append(remark("no_more"))
        elif self.loosen([slot], is_met):
            return
        else:
            self.objections.append(self._nothing_fits(values, [slot]))
        self.clear([slot])

    def loosen(self, slots: Sequence[str], is_met: Callable[[DialogueState], bool]) -> bool:
        """Lets go of the fewest of these wishes that is enough, the first named first."""
        values, types = self.values, self._task.domain.types
        wishes = self._task.wishes(values)
        looser = {s: w for s in slots if s in wishes and (w := loosened(wishes[s], types[s]))}
        for dropped in (*([slot] for slot in looser), [*looser]):
            state = self.state
            for slot in dropped:
                state = state.with_told(slot, str(looser[slot]))
            if dropped and is_met(state):
                told = {(Place(slot), value) for slot, value in self._timed(values).items()}
                self.state = replace(state, echoed=state.echoed | told)
                topic = "price" if wishes[dropped[-1]].has("costing") else dropped[-1]
                self.objections += (
                    self._nothing_fits(values, dropped),
                    remark("let_go", topic),
                )
                return True
        return False

    def _timed(self, values: Facts) -> Facts:
        types, wishful = self._task.domain.types, self._task.wishful
        timed = (
            slot for slot in values if slot in wishful and types[slot].name in ("date", "time")
        )
        return {
            slot: values[slot]
            for slot in timed
            if not is_indifferent(values[slot]) and values[slot] != DONTCARE
        }

    def _nothing_fits(self, values: Facts, dropped: Sequence[str]) -> Move:
        """What was ruled out is told only where that is the whole of a wish that is let go."""
        timed = {slot: without_exclusions(value) for slot, value in self._timed(values).items()}
        timed |= {slot: values[slot] for slot in dropped if is_indifferent(timed.get(slot, ""))}
        timed = {slot: value for slot, value in timed.items() if not is_indifferent(value)}
        timed = {s: v if is_wish(v) else str(Wish.of("is", v)) for s, v in timed.items()}
        return Move("nothing_fits", tuple(Act("invalid", slot) for slot in timed), timed)

    def _separate(self, slot: str, other: str, value: str, acts: Acts) -> None:
        """The less firm slot gives the value up. If it comes back, it was the other's error."""
        given = [name for name in (slot, other) if Act("inform", name, value) in acts]
        if len(given) == 1 and self.state.frame[given[0]].best[1] >= SURE:
            # What is clearly said now outweighs what was gathered from a story.
            loser = other if given == [slot] else slot
            if self.state.frame[loser].grounded < KNOWN and value in self.state.frame[loser].goal:
                self.forget(loser, value)
                return
        if self.is_likely(slot) and self.is_likely(other):
            self.objections.append(Move("same", (Act("invalid", slot),), {slot: value}, slot))
        weaker, firmer = sorted((slot, other), key=self.firmness)
        clash = slot, other, value
        losers = [firmer, weaker] if self.state.clashes.get(clash, 0) % 2 else [weaker, firmer]
        self.forget(next(s for s in losers if value in self.state.frame[s].goal), value)
        self.state = replace(self.state, clashes=counted(self.state.clashes, clash))

    def reject(self, problem: Problem, slot: str, item: int | None = None, **more: str) -> None:
        value = self.state.frame_of(item)[slot].best[0] or self.values.get(slot, "")
        if self.is_likely(slot, item) or problem == "full":
            self._object(problem, slot, value, item, **more)
        self.clear([slot], item)

    def _object(
        self, problem: Problem, slot: str, value: str, item: int | None, **more: str
    ) -> None:
        acts = (Act("invalid", slot, value, item),)
        self.objections.append(Move(problem, acts, {slot: value, **more}, slot))

    def clear(self, slots: Iterable[str], item: int | None = None) -> None:
        """Not merely empty: the slot's default must not step in for what was just refused."""
        for slot in slots:
            self.state = self.state.with_slot(slot, SlotBelief({}, other=1.0, unsaid=0.0), item)

    def forget(self, slot: str, value: str, item: int | None = None) -> None:
        self.state = self.state.with_slot(
            slot, self.state.frame_of(item)[slot].without(value), item
        )

    def is_likely(self, slot: str, item: int | None = None) -> bool:
        return self.state.frame_of(item)[slot].best[1] >= WORTH_MENTION

    def firmness(self, slot: str) -> float:
        return round(self.state.frame[slot].best[1] + self.state.frame[slot].grounded, 1)
