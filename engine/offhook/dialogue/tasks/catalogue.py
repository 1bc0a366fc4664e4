"""The domain's tasks, and moving between them."""

from dataclasses import replace

from offhook.acts import Act, Acts, Purpose, Readings, Verb, has
from offhook.dialogue.belief.frame import SlotBelief
from offhook.dialogue.policy.thresholds import TASK_LEFT, TASK_NAMED
from offhook.dialogue.state import DialogueState, TaskState
from offhook.dialogue.tasks.managing import Managing
from offhook.dialogue.tasks.menus.dealing import Dealing
from offhook.dialogue.tasks.menus.delivering import Delivering
from offhook.dialogue.tasks.menus.readying import Readying
from offhook.dialogue.tasks.ordering import Ordering
from offhook.dialogue.tasks.search.returning import Returning
from offhook.dialogue.tasks.search.scheduling import Scheduling
from offhook.dialogue.tasks.search.searching import Searching
from offhook.dialogue.tasks.task import Task
from offhook.domain.model import Domain

# A task is of every kind that `describes` it. Each step goes through them in this order.
KINDS = (Managing, Readying, Delivering, Dealing, Ordering, Returning, Scheduling, Searching)


class Tasks:
    def __init__(self, domain: Domain) -> None:
        self.by_name: dict[str, Task] = {}
        for name, spec in domain.tasks.items():
            kinds = [kind for kind in (*KINDS, Task) if kind.describes(spec)]
            self.by_name[name] = type(name, tuple(kinds), {})(domain, name, self.by_name)
        blank = dict.fromkeys(domain.slots, SlotBelief.empty())
        self._fresh = TaskState(task=next(iter(self.by_name)), frame=blank)

    def __getitem__(self, name: str) -> Task:
        return self.by_name[name]

    def start(self) -> DialogueState:
        return DialogueState(task=self._fresh.task, frame=self._fresh.frame, fresh=self._fresh)

    def amending(self, verb: Verb, booked: str | None = None) -> list[Task]:
        """The tasks that do this, to that task's bookings or to any."""
        able = (task for task in self.by_name.values() if task.verb == verb)
        return [task for task in able if booked in (None, task.spec.manages)]

    def switch_to_named(
        self, state: DialogueState, readings: Readings, acts: Acts
    ) -> tuple[DialogueState, Acts]:
        """In the task that the turn names, with an act that says so."""
        task = self[state.task]
        name = self._named(state, readings, acts)
        if name is None:
            return state, ()
        target = self[name]
        named = (Act("intent", value=name),)
        if target.frame_name == task.frame_name or not (state.task_named or state.items):
            return replace(state, task=name, task_named=True), named
        others = [s for s in state.shelved if self[s.task].frame_name != target.frame_name]
        work = next((s for s in state.shelved if s not in others), state.fresh)
        if task.books and task.is_begun(state) and not state.bookings:
            others.append(state.task_state())
        state = replace(state.with_task(work), shelved=tuple(others))
        return replace(state, task=name, task_named=True), named

    def _named(self, state: DialogueState, readings: Readings, acts: Acts) -> str | None:
        task = self[state.task]
        takes = state.asks(Purpose.GO_AHEAD, Purpose.PICK_A_ROW) and has(acts, "affirm")
        if task.spec.leads_to and takes:
            return task.spec.leads_to
        name = readings[0].intent if readings else None
        if name in self.by_name and name:
            leaves_work = self[name].frame_name != task.frame_name and task.is_begun(state)
            needed = TASK_LEFT if leaves_work else TASK_NAMED
            if sum(r.probability for r in readings if r.intent == name) >= needed:
                return name
        given = {act.slot for act in acts if act.act == "inform"}
        # "Two tickets" turns an enquiry into its booking.
        if task.spec.leads_to and (given - {*task.slots}) & {*self[task.spec.leads_to].slots}:
            return task.spec.leads_to
        # Before any task is named, the slots that are given say which is meant.
        if state.task_named or task.is_begun(state) or given <= {*task.spec.all_slots}:
            return None
        return next((n for n, t in self.by_name.items() if given <= {*t.spec.all_slots}), None)
