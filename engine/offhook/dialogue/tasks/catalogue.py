"""The domain's tasks, and moving between them."""

from dataclasses import replace

from offhook.acts import Act, Acts, Readings, has
from offhook.dialogue.belief.frame import Frame
from offhook.dialogue.moves import last
from offhook.dialogue.state import DialogueState
from offhook.dialogue.tasks.stored import Stored
from offhook.dialogue.tasks.task import Task
from offhook.domain.model import Domain

_LIKELY = 0.5
# Turning away from half-done work takes more.
_CLEAR = 0.75


class Tasks:
    def __init__(self, domain: Domain, blank: Frame) -> None:
        self.by_name = {name: Task(domain, name) for name in domain.tasks}
        self.blank = blank
        self.stored = Stored(domain)

    def __getitem__(self, name: str) -> Task:
        return self.by_name[name]

    def start(self) -> DialogueState:
        return DialogueState(next(iter(self.by_name)), self.blank)

    def cleared(self, state: DialogueState) -> DialogueState:
        """The present task forgotten, and what belongs to the whole call kept.

        So are the store's answers, or a turn that starts over and then asks would ask for ever.
        """
        return replace(_with_work(state, self.start()), earlier=(), misses=0)

    def resumed(self, state: DialogueState) -> DialogueState:
        """Back at the task that was last set aside."""
        return replace(_with_work(state, state.shelved[-1]), shelved=state.shelved[:-1])

    def turned(
        self, state: DialogueState, readings: Readings, acts: Acts
    ) -> tuple[DialogueState, Acts]:
        """In the task that the turn names, with an act that says so."""
        task = self[state.task]
        name = self._named(state, readings, acts)
        if name is None:
            return state, ()
        target = self[name]
        named = (Act("intent", value=name),)
        if target.frame_name == task.frame_name:
            return replace(state, task=name, task_named=True), named
        if not state.task_named and not state.items:
            return replace(state, task=name, task_named=True), named
        others = [s for s in state.shelved if self[s.task].frame_name != target.frame_name]
        work = next((s for s in state.shelved if s not in others), self.start())
        if task.books and task.is_begun(state) and not state.bookings:
            others.append(replace(state, shelved=(), earlier=()))
        state = replace(_with_work(state, work), shelved=tuple(others))
        return replace(state, task=name, task_named=True), named

    def _named(self, state: DialogueState, readings: Readings, acts: Acts) -> str | None:
        task = self[state.task]
        if task.spec.leads_to and last(state.question, "question") and has(acts, "affirm"):
            return task.spec.leads_to
        name = readings[0].intent if readings else None
        if name in self.by_name and name:
            leaves_work = self[name].frame_name != task.frame_name and task.is_begun(state)
            needed = _CLEAR if leaves_work else _LIKELY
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


def _with_work(state: DialogueState, work: DialogueState) -> DialogueState:
    """`work`'s task and all that belongs to it, in `state`'s call."""
    return replace(
        work,
        shelved=state.shelved,
        outcome=state.outcome,
        proven=state.proven,
        committed=state.committed,
        failed_proofs=state.failed_proofs,
        answers=state.answers,
        said=state.said,
        question=(),
        misses=state.misses,
        positions=state.positions,
        stalled=state.stalled,
        turns=state.turns,
        earlier=state.earlier,
    )
