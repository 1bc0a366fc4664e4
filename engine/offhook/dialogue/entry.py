"""A booking whose values are entered in a form. It is vetted and proposed as a caller's is.

Any method here may raise `Unknown`, or `Unavailable` once the state holds a failed answer.
"""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date, datetime, timedelta

from offhook.acts import DONTCARE, Facts, Move
from offhook.dialogue.belief.frame import SlotBelief
from offhook.dialogue.moves import remark
from offhook.dialogue.state import DialogueState
from offhook.dialogue.tasks.catalogue import Tasks
from offhook.dialogue.tasks.search.searching import Searching
from offhook.dialogue.tasks.task import Task
from offhook.dialogue.tasks.vetting import Vetting
from offhook.dialogue.tasks.wishes import allowed
from offhook.domain.model import Domain, Row
from offhook.languages.wish import Wish
from offhook.turn import Booking, Busy, Commit

_MINUTES_APART = 15
_FOR_EVER = ((0, 2**31),)
# The types of what somebody at the counter need not give.
CONTACT_TYPES = ("phone", "email")


class Entry:
    def __init__(self, domain: Domain) -> None:
        self.domain = domain
        # Notice is for callers. Somebody at the counter can be seen at once.
        at_once = {name: replace(d, notice_minutes=0) for name, d in domain.diaries.items()}
        self._tasks = Tasks(replace(domain, diaries=at_once))
        contacts = {name for name, slot in domain.slots.items() if slot.type.name in CONTACT_TYPES}
        for task in self.tasks.values():
            task.required = tuple(slot for slot in task.required if slot not in contacts)

    @property
    def tasks(self) -> Mapping[str, Task]:
        """Those that book, without a list of items."""
        every = self._tasks.by_name.items()
        return {name: task for name, task in every if task.books and not task.spec.items}

    def begin(self, task: str, values: Facts, before: Booking | None = None) -> DialogueState:
        """`values` are in their types' spelling, and may have a `note`."""
        state = replace(self._tasks.start(), task=task, task_named=True)
        for slot in filter(values.get, self._tasks[task].slots):
            state = state.with_slot(slot, SlotBelief.certain(values[slot]))
        notes = (values["note"],) if values.get("note") else ()
        return replace(state, notes=notes, bookings=(before,) if before else ())

    def narrowed(self, busy: Busy, task: str, values: Facts) -> Busy:
        """The owner may say whose it is even in a diary where callers have no say."""
        diary = self.domain.diaries.get(task)
        if not diary or diary.who in self._tasks[task].slots or not (who := values.get(diary.who)):
            return busy
        others = {name: _FOR_EVER for name in diary.staff if name != who}
        return Busy({**busy.spans, **others}, busy.unknown & {who})

    def against_person(self, task: str, values: Facts) -> Move | None:
        """Vetting sees whose it is only where callers have a say."""
        diary = self.domain.diaries.get(task)
        if not diary or diary.who in self._tasks[task].slots:
            return None
        if (worker := diary.staff.get(values.get(diary.who, ""))) is None:
            return None
        services, day = diary.services_in(values), values.get(diary.day)
        if services and worker not in diary.able(services):
            return Move("not_theirs", (), {"person": worker.name})
        if day and not diary.works_on(worker, date.fromisoformat(day)):
            return Move("not_in", (), {"person": worker.name})
        return None

    def times(self, state: DialogueState, now: datetime) -> list[Row] | Move:
        """What is free on its day, or else why nothing is, where the line can tell."""
        task, now = self._tasks[state.task], self._slot_began(state, now)
        if rows := self._free(state, now):
            return rows
        # The time that a booking has so far is no reason.
        time = task.spec.when(self.domain.spec)[1]
        untimed = state.with_slot(time, SlotBelief.empty()) if time else state
        task.vet(vetting := Vetting(untimed, task, now), ())
        return vetting.objections[0] if vetting.objections else []

    def _slot_began(self, state: DialogueState, now: datetime) -> datetime:
        """Whoever walks in at three minutes past can have the hour, but not a train that left."""
        task, step = self._tasks[state.task], _MINUTES_APART
        if diary := self.domain.diaries.get(task.name):
            names = [n for n in diary.services_in(task.values(state.frame)) if n in diary.services]
            step = diary.visit(names).every if names else step
        elif isinstance(task, Searching):
            return now
        return max(now - timedelta(minutes=step - 1), now.replace(hour=0, minute=0))

    def _free(self, state: DialogueState, now: datetime) -> list[Row]:
        """In a diary each says whose it is, and when it would end."""
        task = self._tasks[state.task]
        day, time = task.spec.when(self.domain.spec)
        values = {slot: v for slot, v in task.values(state.frame).items() if slot != time}
        if not time or (day and day not in values):
            return []
        if isinstance(task, Searching) and task.searched_slot == time:
            return task.available(state, values, now)
        every = allowed(Wish(), self.domain.types[time], now, _MINUTES_APART)
        usable = [at for at in every if task.is_usable({**values, time: at}, time, now)]
        room = task.have_room(state, [{**values, time: at} for at in usable])
        return [{time: at} for at, has_room in zip(usable, room, strict=True) if has_room]

    def proposal(self, state: DialogueState, now: datetime, entered: Facts) -> Commit | Move:
        """Or else the first thing against it. `entered` lacks the values that a change keeps."""
        vetted = self._vetted(state, now)
        if isinstance(vetted, Commit) or not state.bookings:
            return vetted
        return self._with_details(state.bookings[0], entered) or vetted

    def _with_details(self, before: Booking, entered: Facts) -> Commit | None:
        """Whom a booking is for takes no other place, so it can be put right once it has begun."""
        kinds = {name: slot.type.name for name, slot in self.domain.slots.items()}
        for name, value in entered.items():
            is_name = kinds.get(name) == "name" and value
            if not (is_name or name == "note" or kinds.get(name) in CONTACT_TYPES):
                return None
        slots = {name: value for name, value in {**before.slots, **entered}.items() if value}
        return Commit(before.task, slots, replaces=before.reference, before=before)

    def _vetted(self, state: DialogueState, now: datetime) -> Commit | Move:
        """Nothing near is taken in place of what was given."""
        task, now = self._tasks[state.task], self._slot_began(state, now)
        given = task.values(state.frame)
        if lacking := [slot for slot in task.needed(given) if slot not in given]:
            return Move("needed", topic=lacking[0])
        task.vet(vetting := Vetting(state, task, now), ())
        if vetting.objections:
            return vetting.objections[0]
        commit = task.proposal(vetting.state, task.form(vetting.state, now))
        if commit is None:
            return remark("not_free", task.searched_slot)
        for slot, value in given.items():
            if value != DONTCARE and commit.slots.get(slot, value) != value:
                return remark("not_free", slot)
        return commit
