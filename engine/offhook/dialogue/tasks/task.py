"""A task of the domain, as the dialogue manager needs it."""

from datetime import datetime

from offhook.acts import DONTCARE, Facts, Problem, Verb
from offhook.dialogue.belief.frame import Frame
from offhook.dialogue.state import DialogueState
from offhook.dialogue.tasks.filling import applies, heard_values, with_defaults
from offhook.dialogue.tasks.finder import Search
from offhook.dialogue.tasks.menu import Menu
from offhook.domain.model import Domain
from offhook.domain.values.listed import Listed
from offhook.turn import Claim


class Task:
    def __init__(self, domain: Domain, name: str) -> None:
        self.domain = domain
        self.name = name
        self.spec = domain.tasks[name]
        self.required = self.spec.slots
        self.slots = (*self.spec.slots, *self.spec.optional)
        self.search = Search(domain, self.spec.search, self.slots) if self.spec.search else None
        self.menu = Menu(domain, self.spec.items) if self.spec.items else None
        # An enquiry fills the frame of the task that it leads to.
        self.frame_name = self.spec.leads_to or name
        self.books = not (self.spec.is_enquiry or self.spec.manages)
        self.verb: Verb | None = (
            "cancel" if self.spec.cancels else "change" if self.spec.changes else None
        )
        # The slots by which a caller finds such a booking again, other than its reference.
        proofs = (task.slots for task in domain.tasks.values() if task.manages == name)
        self.proof = next((slots for slots in proofs if "reference" not in slots), ())

    def heard(self, frame: Frame) -> dict[str, str]:
        return heard_values(self.domain, frame, self.slots, self.required)

    def values(self, frame: Frame) -> dict[str, str]:
        """The best value or else the default of each slot that applies."""
        values = with_defaults(self.domain, frame, self.slots, self.heard(frame))
        return {slot: v for slot, v in values.items() if applies(self.domain, slot, values)}

    def needed(self, values: Facts) -> tuple[str, ...]:
        return tuple(slot for slot in self.required if applies(self.domain, slot, values))

    def items(self, state: DialogueState) -> dict[int, Facts]:
        menu = self.menu
        return {n: menu.values(f) for n, f in state.items.items()} if menu else {}

    def is_begun(self, state: DialogueState) -> bool:
        return bool(self.heard(state.frame) or state.items or state.notes)

    def is_amending(self, state: DialogueState) -> bool:
        """The caller has asked to cancel or change a booking, and that has not been done."""
        return bool(state.bookings or (self.verb and state.task_named))

    def problem(self, slot: str, value: str, now: datetime) -> Problem | None:
        spec, value_type = self.domain.slots[slot].spec, self.domain.slots[slot].type
        searched = self.search is not None and slot == self.search.slot
        if value == DONTCARE:
            # A domain that names no tasks does not say which of its slots must have a value.
            unstated = not self.domain.spec.tasks and isinstance(value_type, Listed)
            filters = self.search and not self.search.ordered and slot in self.search.spec.match
            required = slot in self.required or (
                self.menu and slot not in (*self.spec.optional, *self.menu.spec.optional)
            )
            return (
                "needed"
                if required and not (searched or unstated or filters or spec.default)
                else None
            )
        if value in spec.sold_out:
            return "sold_out"
        problem = value_type.problem(value, now)
        return None if searched and problem == "vague" else problem

    def claim(self, facts: Facts) -> Claim | None:
        """What a booking with these facts would use up; None until they say which."""
        capacity = self.domain.tasks[self.frame_name].capacity
        if capacity is None or not all(facts.get(n, DONTCARE) != DONTCARE for n in capacity.per):
            return None
        limit, count = (
            facts.get(capacity.limit, capacity.limit),
            facts.get(capacity.uses or "", "1"),
        )
        if not (limit.isdecimal() and count.isdecimal()):
            return None
        per = tuple((name, facts[name]) for name in capacity.per)
        return Claim(self.frame_name, per, int(count), int(limit))
