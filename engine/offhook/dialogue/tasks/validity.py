"""Takes out of the belief what the task cannot use, and says what was wrong with it."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime

from offhook.acts import DONTCARE, Act, Facts, Move, Place, Problem
from offhook.dialogue.belief.frame import SlotBelief
from offhook.dialogue.moves import Moves, remark
from offhook.dialogue.state import DialogueState, counted
from offhook.dialogue.tasks.availability import (
    available,
    closed_slot,
    have_room,
    is_searchable,
)
from offhook.dialogue.tasks.filling import PROPOSABLE
from offhook.dialogue.tasks.finder import Search
from offhook.dialogue.tasks.menu import Menu, as_list
from offhook.dialogue.tasks.task import Task
from offhook.domain.hours import DAY_MINUTES
from offhook.domain.many import parts_of
from offhook.domain.model import TRAVEL_DAY
from offhook.domain.tables.prices import PLAIN_SIZES

# A value less likely than this was probably misheard, so it is dropped without a word.
WORTH_MENTION = 0.4


def vetted(state: DialogueState, task: Task, now: datetime) -> tuple[DialogueState, Moves]:
    vetting = _Vetting(state, task, now)
    vetting.half_of_day()
    vetting.each_value(task.slots)
    vetting.pairs()
    vetting.hours()
    vetting.room()
    if task.search:
        vetting.rows(task.search)
    for item in state.items if task.menu else ():
        vetting.item(item)
    return vetting.state, tuple(vetting.objections)


class _Vetting:
    def __init__(self, state: DialogueState, task: Task, now: datetime) -> None:
        self.state = state
        self.objections: list[Move] = []
        self._task = task
        self._now = now

    @property
    def _values(self) -> Facts:
        return self._task.values(self.state.frame)

    def each_value(self, slots: Iterable[str], item: int | None = None) -> None:
        for slot in slots:
            for rank, value in enumerate(self.state.frame_of(item)[slot].goal):
                if problem := self._task.problem(slot, value, self._now):
                    if rank == 0 and self._is_likely(slot, item):
                        # What it replaced is no longer wanted either.
                        self._reject(problem, slot, item)
                        break
                    self._forget(slot, value, item)

    def pairs(self) -> None:
        for name in self._task.slots:
            slot = self._task.domain.slots[name]
            while (other := slot.spec.differs_from) and name in (values := self._values):
                if values[name] != values.get(other) or values[name] == DONTCARE:
                    break
                self._part(name, other, values[name])
            if slot.spec.after and (values := self._values).keys() >= {name, slot.spec.after}:
                first, then = (slot.type.position(values[n]) for n in (slot.spec.after, name))
                if first is not None and then is not None and then <= first:
                    self._reject("too_early", name)

    def half_of_day(self) -> None:
        """ "At ten" is in the morning where the place is never open at ten at night."""
        task, hours = self._task, self._task.domain.hours
        for slot in task.slots if task.spec.in_hours else ():
            kind, belief = task.domain.slots[slot].type, self.state.frame[slot]
            bound = slot in task.spec.in_hours or (task.search and slot == task.search.slot)
            if kind.name != "time" or not bound:
                continue
            minutes = {kind.position(v): v for v, p in belief.goal.items() if p >= PROPOSABLE}
            for minute, value in minutes.items():
                twin = None if minute is None else (minute + DAY_MINUTES / 2) % DAY_MINUTES
                if minute is None or twin is None or twin not in minutes:
                    continue
                if hours.is_ever_open(twin) and not hours.is_ever_open(minute):
                    self.state = self.state.with_slot(slot, belief.merged(value, minutes[twin]))

    def hours(self) -> None:
        task, values = self._task, self._values
        closed = closed_slot(task, values, self._now) if task.spec.in_hours else None
        # A wish outside the hours is met by the nearest row within them.
        if closed and not (task.search and closed[1] == task.search.slot):
            self._reject(*closed)

    def rows(self, search: Search) -> None:
        task, values = self._task, self._values
        if not is_searchable(task, values) or self._has_rows(values):
            return
        wanted = search.wanted(values)
        day = search.day_slot
        if unknown := search.unknown_day(values, self._now):
            if day and day in values:
                self._reject_day("no_timetable", search, day)
            else:
                told = {TRAVEL_DAY: unknown.isoformat()}
                self.objections.append(remark("no_timetable", TRAVEL_DAY, **told))
            return
        any_day = {name: value for name, value in values.items() if name != day}
        if day and day in values and (search.is_connected(values) or self._has_rows(any_day)):
            self._reject_day("none_left", search, day)
            return
        acts = tuple(Act("invalid", slot) for slot in wanted)
        self.objections.append(Move("nothing", acts, wanted, task.name))
        if search.ordered:
            self._clear([min(reversed(wanted), key=self._firmness)] if wanted else [])
            return
        # The nearest match: let go of one wish if that is enough, the last named first.
        names = [name for name in reversed(wanted) if name != search.slot]
        for dropped in (*([name] for name in names), names):
            if self._has_rows({**values, **dict.fromkeys(dropped, DONTCARE)}):
                for name in dropped:
                    self.state = self.state.with_slot(name, SlotBelief.certain(DONTCARE))
                said = (*wanted.items(), *((name, DONTCARE) for name in dropped))
                echoed = self.state.echoed | {(Place(name), value) for name, value in said}
                self.state = replace(self.state, echoed=echoed)
                self.objections.append(remark("closest"))
                return
        self._clear(wanted)

    def room(self) -> None:
        task, values = self._task, self._values
        searched = task.search and task.search.ordered
        if task.spec.capacity and not searched and not have_room(self.state, task, [values])[0]:
            self._reject("full", task.spec.capacity.per[-1])

    def item(self, item: int) -> None:
        menu = self._task.menu
        if menu is None:
            return
        said = len(self.objections)
        self._without_sold_out_parts(menu, item)
        self.each_value(menu.slots, item)
        heard = menu.heard(self.state.items[item])
        if menu.head in heard:
            self._fit_to_menu(menu, heard, item)
        refused = any(move.topic == menu.head for move in self.objections[said:])
        if refused or not menu.heard(self.state.items[item]):
            items = {number: frame for number, frame in self.state.items.items() if number != item}
            self.state = replace(self.state, items=items)

    def _without_sold_out_parts(self, menu: Menu, item: int) -> None:
        for slot in filter(menu.is_list, menu.slots):
            parts = parts_of(self.state.items[item][slot].best[0])
            if gone := [p for p in parts if str(p) in self._task.domain.slots[slot].spec.sold_out]:
                self.objections += (remark("sold_out", slot, **{slot: str(part)}) for part in gone)
                left = [part for part in parts if part not in gone]
                self.state = self.state.with_slot(slot, as_list(left), item)

    def _fit_to_menu(self, menu: Menu, heard: Facts, item: int) -> None:
        name = heard[menu.head]
        if menu.is_sold_out({menu.head: name}):
            self._reject("sold_out", menu.head, item)
            return
        for slot, value in heard.items():
            listed = slot not in menu.spec.match[1:] or value in menu.listed(slot, heard)
            # What comes in one size only is a regular one.
            is_plain = value.casefold() in PLAIN_SIZES and not (listed or menu.listed(slot, heard))
            if value != DONTCARE and not is_plain and not (listed and menu.applies(slot, heard)):
                self._reject("not_for_item", slot, item, item_name=name)
        heard = menu.heard(self.state.items[item])
        if menu.is_sold_out(heard):
            given = [slot for slot in menu.spec.match if slot in heard]
            self._reject("sold_out", given[-1], item)

    def _part(self, slot: str, other: str, value: str) -> None:
        """The less firm slot gives the value up. If it comes back, it was the other's error."""
        if self._is_likely(slot) and self._is_likely(other):
            self.objections.append(Move("same", (Act("invalid", slot),), {slot: value}, slot))
        weaker, firmer = sorted((slot, other), key=self._firmness)
        clash = slot, other, value
        losers = [firmer, weaker] if self.state.clashes.get(clash, 0) % 2 else [weaker, firmer]
        self._forget(next(s for s in losers if value in self.state.frame[s].goal), value)
        self.state = replace(self.state, clashes=counted(self.state.clashes, clash))

    def _reject(self, problem: Problem, slot: str, item: int | None = None, **more: str) -> None:
        value = self.state.frame_of(item)[slot].best[0] or self._values.get(slot, "")
        if self._is_likely(slot, item) or problem == "full":
            acts = (Act("invalid", slot, value, item),)
            self.objections.append(Move(problem, acts, {slot: value, **more}, slot))
        self._clear([slot], item)

    def _reject_day(self, problem: Problem, search: Search, slot: str) -> None:
        """Where no other day is asked for, today's departures must not pass for that day's."""
        self._reject(problem, slot)
        if search.is_timetable and slot not in self._task.required:
            rows = available(self.state, self._task, self._values, self._now)
            if rows and TRAVEL_DAY not in rows[0]:
                self.objections.append(remark("today_instead"))

    def _clear(self, slots: Iterable[str], item: int | None = None) -> None:
        """Not merely empty: the slot's default must not step in for what was just refused."""
        for slot in slots:
            self.state = self.state.with_slot(slot, SlotBelief({}, other=1.0, unsaid=0.0), item)

    def _forget(self, slot: str, value: str, item: int | None = None) -> None:
        self.state = self.state.with_slot(
            slot, self.state.frame_of(item)[slot].without(value), item
        )

    def _has_rows(self, values: Facts) -> bool:
        return bool(available(self.state, self._task, values, self._now))

    def _is_likely(self, slot: str, item: int | None = None) -> bool:
        return self.state.frame_of(item)[slot].best[1] >= WORTH_MENTION

    def _firmness(self, slot: str) -> float:
        return round(self.state.frame[slot].best[1] + self.state.frame[slot].grounded, 1)
