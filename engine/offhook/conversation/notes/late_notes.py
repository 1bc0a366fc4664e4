"""Keeps track of what was said about a stored booking and is not on it, for when the call ends."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from offhook.conversation.privacy import Privacy, Withheld
from offhook.dialogue.state import DialogueState
from offhook.dialogue.tasks.catalogue import Tasks
from offhook.turn import Booking, Commit, HandOver

REASON = "late_note"


@dataclass(frozen=True, slots=True)
class LateNotes:
    # Those that the call has made or proved, by reference, each with its task.
    bookings: Mapping[str, Booking] = field(default_factory=dict)
    # Each a reference and a note: those that were said of it, and those that a person has.
    said: tuple[tuple[str, str], ...] = ()
    told: frozenset[tuple[str, str]] = frozenset()

    def following(self, dialogue: DialogueState, tasks: Tasks) -> "LateNotes":
        """A note is about the booking in hand, unless another one is being made."""
        name, proven = dialogue.proven or ("", ())
        if not (in_hand := dialogue.bookings or proven):
            return self
        booking, said = in_hand[0], self.said
        if dialogue.bookings or not tasks[dialogue.task].is_begun(replace(dialogue, notes=())):
            held = booking.slots.get("note", "")
            said += tuple((booking.reference, n) for n in dialogue.notes if n not in held)
        bookings = {booking.reference: replace(booking, task=name or dialogue.task)}
        return replace(self, bookings={**bookings, **self.bookings}, said=(*dict.fromkeys(said),))

    def stored(self, commit: Commit, reference: str) -> "LateNotes":
        bookings = {ref: each for ref, each in self.bookings.items() if ref != commit.replaces}
        if not commit.cancels:
            bookings[reference] = Booking(reference, commit.slots, commit.items, commit.task)
        said = tuple(each for each in self.said if each[1] not in commit.slots.get("note", ""))
        return replace(self, bookings=bookings, said=said)

    def handed_over(self, allergies: tuple[str, ...], reference: str) -> "LateNotes":
        told = (each for each in self._missing(allergies) if each[0] == reference)
        return replace(self, told=self.told.union(told))

    def summaries(
        self, allergies: tuple[str, ...], tasks: Tasks, privacy: Privacy, withheld: Withheld
    ) -> tuple[HandOver, ...]:
        """One for each booking that lacks something. Staff need its reference to find it."""
        missing, summaries = list(dict.fromkeys(self._missing(allergies))), []
        for reference in dict.fromkeys(ref for ref, _ in missing):
            booking = self.bookings[reference]
            task = tasks[booking.task]
            known = {name: value for name, value in booking.slots.items() if name in task.slots}
            for number, item in enumerate(booking.items, 1):
                known[f"item {number}"] = ", ".join(item[n] for n in item if n in task.domain.slots)
            known["note"] = "; ".join(note for ref, note in missing if ref == reference)
            slots = {**privacy.public(known, withheld), "reference": reference}
            summaries.append(HandOver(REASON, booking.task, slots))
        return tuple(summaries)

    def _missing(self, allergies: tuple[str, ...]) -> Iterator[tuple[str, str]]:
        """An allergy concerns every booking of the call."""
        for reference, booking in self.bookings.items():
            for note in (*allergies, *(note for ref, note in self.said if ref == reference)):
                if note not in booking.slots.get("note", "") and (reference, note) not in self.told:
                    yield reference, note
