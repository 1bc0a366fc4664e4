"""Everything that the dialogue manager remembers between turns."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from typing import TypeVar

from offhook.acts import Acts, Facts, Move, Place, Purpose
from offhook.dialogue.belief.frame import Frame, SlotBelief
from offhook.dialogue.moves import Moves, last
from offhook.dialogue.policy.thresholds import PROPOSABLE
from offhook.languages.visiting import Timing
from offhook.turn import Answer, Booking, Commit, HandOver, Query

_ANSWERS_KEPT = 60

Key = TypeVar("Key")
# Two slots that must differ, and the value that both had.
Clash = tuple[str, str, str]
# A slot or, where a bare no was said to several values, just those values.
Denied = Place | tuple[tuple[Place, str | None], ...]
# One value of an order: its item's name, its slot, and the value.
Detail = tuple[str, str, str]


class Unknown(Exception):
    """The turn cannot go on without this answer. It is run again once the state has it."""

    def __init__(self, query: Query) -> None:
        self.query = query


class Unavailable(Exception):
    """The store or a hook could not answer."""


@dataclass(frozen=True, slots=True)
class OtherRows:
    """Alternatives that the caller asked for. They hold until a value changes."""

    values: Facts
    rows: tuple[Facts, ...]
    # Every row that has been offered for these values, this page's too.
    offered: tuple[Facts, ...]


@dataclass(frozen=True, slots=True)
class NextVisit:
    """One that is to be booked once the one in hand is."""

    # What the caller has said of it alone, such as its pet's name.
    values: Facts = field(default_factory=dict)
    # Whom it is for, by the language's key.
    visitor: str = ""
    # Another person's has a name of its own, and another pet's has not.
    keeps_name: bool = True
    # It is the rest of the same visit, for the same pet or car.
    keeps_all: bool = False
    # For each that was named, those that it may be. None: those of the one before.
    services: tuple[tuple[str, ...], ...] | None = None
    timing: Timing | None = None
    # Those whom a list may have a service of their own for, and whether it surely is for them.
    audiences: Mapping[str, bool] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class TaskState:
    """What lasts for one task. It is set aside whole when the caller turns to another."""

    task: str
    frame: Frame
    # The caller has named the task; until then it is only the domain's first.
    task_named: bool = False
    notes: tuple[str, ...] = ()
    # Requests that wait for a slot: "how much is it?" before the route is known.
    unanswered: tuple[str, ...] = ()
    # Values that the caller has heard repeated, so that none is repeated twice.
    echoed: frozenset[tuple[Place, str | None]] = frozenset()
    # The end of the last reply, which asks something.
    question: Moves = ()
    # How often each slot was asked for, said to be wrong, or found at odds with another.
    asked: Mapping[Place, int] = field(default_factory=dict)
    denials: Mapping[Denied, int] = field(default_factory=dict)
    clashes: Mapping[Clash, int] = field(default_factory=dict)
    # The slots that have had their one attempt beyond the last denial.
    reprieved: frozenset[Place] = frozenset()

    # A frame for each item of an order, by a number that stays the item's own.
    items: Mapping[int, Frame] = field(default_factory=dict)
    # The short name by which an item was ordered, where that fits several: "a korma".
    short_names: Mapping[int, str] = field(default_factory=dict)
    # Each item, with its values, that the caller has been asked about whole and has answered.
    checked: frozenset[tuple[int, frozenset[tuple[str, str]]]] = frozenset()
    # For each item, the probability of the best reading in the least clear turn that told of it.
    clarity: Mapping[int, float] = field(default_factory=dict)
    # What the order last gained, and how often running each slot's new value was taken back.
    newest: frozenset[Detail] = frozenset()
    retractions: Mapping[str, int] = field(default_factory=dict)
    # The caller has said that the order needs nothing more.
    ordered_all: bool = False
    # The parts that the caller does without, each by its deal's number and what the menu calls it.
    forgone: frozenset[tuple[int, tuple[str, ...]]] = frozenset()
    # It is wanted as soon as it can be, so its time follows the clock and the way that it goes out.
    soonest: bool = False
    # The rows that the caller answered with a time of their own: the nearest of them is meant.
    shortlist: tuple[Facts, ...] = ()
    page: OtherRows | None = None
    # The same two, for the way back of a return.
    other_leg: tuple[tuple[Facts, ...], OtherRows | None] = ((), None)
    # Earlier bookings that the caller has proved to be theirs; the first is the one in hand.
    bookings: tuple[Booking, ...] = ()
    # "A day later", said of a booking that has yet to be found.
    shifts: Acts = ()

    # Whom a visit is for, those that are to follow it, and whether it follows one itself.
    visitor: str = ""
    next_visits: tuple[NextVisit, ...] = ()
    follows_one: bool = False

    # What the last read-back would store.
    proposal: Commit | None = None
    # The caller has been told that the same was booked a moment ago, or of these other bookings.
    warned_of_twin: bool = False
    others: tuple[Booking, ...] = ()


@dataclass(frozen=True, kw_only=True)
class CallState:
    """What lasts for the whole call."""

    # How a task begins.
    fresh: TaskState
    # The tasks that the caller has turned away from, latest last.
    shelved: tuple[TaskState, ...] = ()
    # Where "go back" leads, latest last.
    earlier: tuple["DialogueState", ...] = ()
    said: Moves = ()
    answers: tuple[tuple[Query, Answer], ...] = ()

    # Whether anything has been stored, and what last was or was looked up, for questions about it.
    committed: bool = False
    outcome: Facts = field(default_factory=dict)
    # The task and bookings that were last proved or made.
    proven: tuple[str, tuple[Booking, ...]] | None = None
    failed_proofs: int = 0
    last_visitor: str = ""

    # Some turn has come through a recogniser, so a value may have been misheard.
    by_ear: bool = False
    # Turns running that were not understood, and silences running.
    misses: int = 0
    silences: int = 0
    # A turn gets somewhere if it reaches a position that the call has not been in.
    positions: frozenset[object] = frozenset()
    stalled: int = 0
    # Turns in all that were not understood, or put the line right.
    mishaps: int = 0
    turns: int = 0


_OF_A_TASK = tuple(each.name for each in fields(TaskState))


@dataclass(frozen=True, kw_only=True)
class DialogueState(TaskState, CallState):
    """A call, and the task that it has in hand."""

    def task_state(self) -> TaskState:
        return TaskState(**{name: getattr(self, name) for name in _OF_A_TASK})

    def with_task(self, work: TaskState) -> "DialogueState":
        """The line has yet to ask anything in it."""
        return replace(self, **vars(replace(work, question=())))

    def cleared(self) -> "DialogueState":
        """The store's answers stay, or a turn that starts over and then asks would ask for ever."""
        return replace(self.with_task(self.fresh), earlier=(), misses=0)

    def asks(self, *purposes: Purpose) -> Move | None:
        return last(self.question, *purposes)

    @property
    def acts(self) -> Acts:
        return tuple(act for move in self.said for act in move.acts)

    @property
    def reference_in_hand(self) -> str | None:
        return self.bookings[0].reference if self.bookings else None

    def frame_of(self, item: int | None) -> Frame:
        return self.frame if item is None else self.items[item]

    def is_fresh(self, slot: str, item: int | None = None) -> bool:
        """The slot has a value that the caller has not heard repeated."""
        value, probability = self.frame_of(item)[slot].best
        return probability >= PROPOSABLE and (Place(slot, item), value) not in self.echoed

    def is_new(self, item: int, slots: Iterable[str]) -> bool:
        return any(self.is_fresh(slot, item) for slot in slots)

    def with_slot(self, slot: str, belief: SlotBelief, item: int | None = None) -> "DialogueState":
        frame = {**self.frame_of(item), slot: belief}
        if item is None:
            return replace(self, frame=frame)
        return replace(self, items={**self.items, item: frame})

    def with_told(self, slot: str, value: str) -> "DialogueState":
        """With a value that the line itself has settled on, and need not repeat."""
        told = replace(self, echoed=self.echoed | {(Place(slot), value)})
        return told.with_slot(slot, SlotBelief.certain(value))

    def answer(self, query: Query) -> Answer:
        answer = next((answer for asked, answer in self.answers if asked == query), None)
        if answer is None:
            raise Unknown(query)
        if answer.failed:
            raise Unavailable
        return answer

    def with_answer(self, query: Query, answer: Answer) -> "DialogueState":
        return replace(self, answers=(*self.answers[-_ANSWERS_KEPT:], (query, answer)))


@dataclass(frozen=True, slots=True)
class Decision:
    """The state after a turn, whose `said` is the reply, and what is to be done besides."""

    state: DialogueState
    commit: Commit | None = None
    hand_over: HandOver | None = None
    end: str | None = None
    flag: str | None = None


def counted(counts: Mapping[Key, int], key: Key) -> Mapping[Key, int]:
    return {**counts, key: counts.get(key, 0) + 1}
