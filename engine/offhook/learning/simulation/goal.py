"""What a simulated caller wants, and whether an outcome gives it to them."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from functools import cached_property
from random import Random
from typing import Self

from offhook.acts import DONTCARE, Facts
from offhook.dialogue.state import DialogueState
from offhook.dialogue.tasks.filling import applies
from offhook.dialogue.tasks.menu import Menu
from offhook.dialogue.tasks.menus.delivering import Delivering
from offhook.dialogue.tasks.ordering import Ordering
from offhook.dialogue.tasks.search.finder import Search
from offhook.dialogue.tasks.search.returning import Returning
from offhook.dialogue.tasks.search.searching import Searching
from offhook.dialogue.tasks.task import Task
from offhook.domain.legs import ONE_WAY, ROUND_TRIP, Legs
from offhook.domain.menus.area import moved_into
from offhook.domain.model import Domain, Row
from offhook.errors import OffhookError
from offhook.languages.wish import Wish, is_wish, read_wish
from offhook.turn import Commit

_OPTIONAL_WANTED = 0.5
_ITEM_OPTION_WANTED = 0.25
_ITEM_COUNTS = (1, 1, 2, 2, 3)
_QUANTITIES = ("1", "1", "1", "2")
_RETURN_WANTED = 0.25
_NIGHTS_AWAY = (0, 1, 2, 3, 7)
_TRIES = 500


@dataclass(frozen=True)
class Goal:
    domain: Domain
    task: Task
    values: Facts
    now: datetime
    items: tuple[Facts, ...] = ()
    # What it asks for in place of these slots' values, each of which is one that would do.
    loose: Mapping[str, Wish] = field(default_factory=dict)

    @classmethod
    def sample(cls, domain: Domain, task: Task, random: Random, now: datetime) -> Self:
        items = _items(task, task.menu, random, now) if isinstance(task, Ordering) else ()
        search = task.search if isinstance(task, Searching) else None
        legs = domain.legs.get(task.name)
        slots = legs.one_way if legs else task.slots
        returns = legs and random.random() < _RETURN_WANTED
        for _ in range(_TRIES):
            wanted = (s for s in slots if s in task.required or random.random() < _OPTIONAL_WANTED)
            values = {slot: domain.slots[slot].type.sample(random, now)[1] for slot in wanted}
            if search and (table := domain.tables.get(search.spec.table or "")):
                row = random.choice(table)
                values |= {slot: row[slot] for slot in search.spec.match if slot in values}
            if search and not search.ordered:
                # It describes what it wants, and any row that fits will do.
                values.pop(search.slot, None)
            values = {slot: v for slot, v in values.items() if applies(domain, slot, values)}
            if isinstance(task, Delivering) and task.postcode in values and task.terms.area:
                entry = random.choice([*task.terms.area])
                values[task.postcode] = moved_into(entry, values[task.postcode])
            if legs and returns:
                values |= _way_back(legs, values, domain, random, now)
            if (goal := cls(domain, task, values, now, items)).is_possible():
                return goal
        raise OffhookError(f"{domain.name}: found no values that the task {task.name} accepts")

    @property
    def search(self) -> Search | None:
        return self.task.search if isinstance(self.task, Searching) else None

    @property
    def legs(self) -> Legs | None:
        return self.domain.legs.get(self.task.name)

    @cached_property
    def way_back(self) -> Self | None:
        """As a goal of its own, from the moment when the way out arrives."""
        legs, search = self.legs, self.search
        if not (
            isinstance(self.task, Returning) and legs and search and legs.is_return(self.values)
        ):
            return None
        out, back = legs.split(self.values)
        row = search.by_distance(self.rows, self.wish(legs.time))[0]
        return replace(self, values=back, now=self.task.arrives({**out, **row}))

    def changed(self, slot: str, random: Random) -> Self:
        """The same goal where no other value for the slot can be had."""
        for _ in range(0 if self.loose or (self.legs and slot == self.legs.trip) else _TRIES):
            value = self.domain.slots[slot].type.sample(random, self.now)[1]
            goal = replace(self, values={**self.values, slot: value})
            same_slots = self.task.needed(goal.values) == self.task.needed(self.values)
            if value != self.values[slot] and same_slots and goal.is_possible():
                return goal
        return self

    def is_possible(self) -> bool:
        for name, value in self.values.items():
            slot = self.domain.slots[name]
            if (
                self.task.problem(name, value, self.now)
                or self.values.get(slot.spec.differs_from or "") == value
            ):
                return False
            if (earlier := self.values.get(slot.spec.after or "")) and value <= earlier:
                return False
        if self.task.closed_slot(self.values, self.now):
            return False
        if isinstance(self.task, Ordering) and not self.task.takes(
            self.values, self.items, self.now
        ):
            return False
        if self.search and not self.rows:
            return False
        return not self.way_back or self.way_back.is_possible()

    def wish(self, slot: str) -> str:
        return self.values.get(slot, DONTCARE)

    def booked(self, slot: str) -> str:
        """What the slot holds in the right outcome: a wished time gets the nearest row's."""
        search, legs = self.search, self.legs
        if legs and slot == legs.back_time and self.way_back:
            return self.way_back.booked(legs.time)
        if search and slot == search.slot:
            return search.by_distance(self.rows, self.wish(slot))[0][slot]
        default = self.domain.slots[slot].spec.default
        return (
            self.values.get(slot)
            or (applies(self.domain, slot, self.values) and default)
            or DONTCARE
        )

    def accepts(self, slot: str, value: str) -> bool:
        """Whether the right outcome can hold this value."""
        if (kind := self.domain.types.get(slot)) is None:
            # Such as a note that the line made of misheard words.
            return False
        search, ready = self.search, self.task.spec.ready
        if ready and kind.name == "date" and slot in self.values and value == DONTCARE:
            # An order that names no day is for today.
            value = self.now.date().isoformat()
        if is_wish(value):
            return slot in self.loose and read_wish(value).fits(self.values[slot], kind)
        if (wish := self.loose.get(slot)) and not wish.preference:
            return value != DONTCARE and wish.fits(value, kind)
        if ready and slot == ready.time and slot not in self.values:
            # It is wanted as soon as it can be.
            return True
        if self.legs and slot == self.legs.trip:
            # A booking shows which it is by its other slots.
            return value in (DONTCARE, self.values.get(slot, ONE_WAY))
        if search and not search.ordered:
            if slot == search.slot:
                return any(row[slot] == value for row in self.rows)
            if slot in search.spec.match and value == DONTCARE:
                return True
        return value == self.booked(slot)

    def is_met_by(self, commit: Commit) -> bool:
        slots = all(self.accepts(s, commit.slots.get(s, DONTCARE)) for s in self.task.slots)
        return (
            commit.task == self.task.name
            and slots
            and self._tally(commit.items) == self._tally(self.items)
        )

    def mistaken_in(self, state: DialogueState) -> frozenset[str]:
        """The slots for which the line holds a value that will not do."""
        held = self.task.heard(state.frame).items()
        wrong = {s for s, v in held if v != self.wish(s) and not self.accepts(s, v)}
        if isinstance(self.task, Ordering):
            head = self.task.menu.head
            wanted = {item[head]: item for item in self.items}
            for item in self.task.items(state).values():
                own = wanted.get(item.get(head, ""))
                slots = {*item, *(own or ())} if self.task.menu.is_complete(item) else item.keys()
                wrong |= {s for s in slots if item.get(s) != own.get(s)} if own else {head}
        return frozenset(wrong)

    def _tally(self, items: tuple[Facts, ...]) -> Counter[frozenset[tuple[str, str]]]:
        slots = self.domain.slots
        return Counter(
            frozenset(pair for pair in item.items() if pair[0] in slots) for item in items
        )

    @cached_property
    def rows(self) -> list[Row]:
        rows = self.search.rows(self.values, self.now) if self.search else []
        return [row for row in rows if not self.task.closed_slot({**self.values, **row}, self.now)]


def _way_back(legs: Legs, out: Facts, domain: Domain, random: Random, now: datetime) -> Facts:
    day = datetime.fromisoformat(out[legs.day]) + timedelta(random.choice(_NIGHTS_AWAY))
    time = domain.slots[legs.back_time].type.sample(random, now)[1]
    return {legs.trip: ROUND_TRIP, legs.back_day: day.date().isoformat(), legs.back_time: time}


def _items(task: Task, menu: Menu, random: Random, now: datetime) -> tuple[Facts, ...]:
    """Items with different names, so that the caller can always say which one it means."""
    items: dict[str, Facts] = {}
    wanted, deals = random.choice(_ITEM_COUNTS), menu.columns.deals
    for _ in range(_TRIES):
        name = task.domain.slots[menu.head].type.sample(random, now)[1]
        parts = [p for p in deals.get(name, ()) if not p.is_fixed for _ in range(p.count)]
        names = [name, *(random.choice([*part.dishes]) for part in parts)]
        more = {each: _item(task, menu, each, random, now) for each in names}
        if not all(more.values()) or (parts and (len(more) < len(names) or items.keys() & more)):
            continue
        if parts:
            # It comes last, so that it takes in nothing but its own parts.
            return (*items.values(), *(menu.counted(item, 1) for item in more.values()))
        items |= more
        if len(items) == wanted:
            break
    return tuple(items.values())


def _item(task: Task, menu: Menu, name: str, random: Random, now: datetime) -> Facts:
    """Empty where it cannot be had."""
    item = {menu.head: name}
    for slot in (*menu.spec.required[1:], *menu.spec.optional):
        default = task.domain.slots[slot].spec.default
        if not menu.applies(slot, item):
            continue
        if slot in menu.by_dish:
            item[slot] = random.choice(menu.choices(slot, item))
        elif slot in menu.spec.slots or random.random() < _ITEM_OPTION_WANTED:
            item[slot] = task.domain.slots[slot].type.sample(random, now)[1]
        elif default:
            item[slot] = default
    if menu.spec.quantity:
        item[menu.spec.quantity] = random.choice(_QUANTITIES)
    is_gone = menu.is_sold_out(item) or any(task.problem(*pair, now) for pair in item.items())
    return {} if is_gone else item
