"""What goes into one turn of a conversation, and what comes out."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Generic, Literal, TypeVar

from offhook.acts import Acts, Expectation, Facts, NBest, Readings
from offhook.tone import Certainty, Features, Prosody

State = TypeVar("State")

# What a call-back request is stored under.
CALLBACK_TASK = "callback"
# That one turn may ask, before whoever runs it gives up.
MOST_QUERIES = 20
# Stands for a value that is yet to come, in a predicted reply. It ends as a word does, so that
# the sentence after it is still told apart.
UNSAID = "\ue000value"


@dataclass(frozen=True, slots=True)
class Said:
    """Speech, or typed text as a list of one."""

    nbest: NBest
    # How many parts of the last reply reached the caller whole; None: all of them.
    parts_played: int | None = None
    prosody: Prosody | None = None


@dataclass(frozen=True, slots=True)
class Keyed:
    """A finished entry on the keypad, without its closing #."""

    keys: str
    parts_played: int | None = None


@dataclass(frozen=True, slots=True)
class Silence:
    """The caller let the no-input time pass."""

    # Or it has not passed, but there was a voice in which no word was made out.
    after_a_voice: bool = False


@dataclass(frozen=True, slots=True)
class Committed:
    """The last turn's commit is stored."""

    reference: str


@dataclass(frozen=True, slots=True)
class CommitFailed:
    """The last turn's commit could not be stored."""


@dataclass(frozen=True, slots=True)
class CommitUnknown:
    """The last turn's commit is recorded, but the domain's own system has not said yes or no."""

    reference: str


@dataclass(frozen=True, slots=True)
class Booking:
    reference: str
    slots: Facts
    items: tuple[Facts, ...] = ()
    task: str = field(default="", compare=False)
    # No later than the day on which it was stored, if that is known.
    made: date | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class Claim:
    """`count` of something of which there are only `limit`, such as the seats on one flight."""

    task: str
    # The slots and columns that say which one, with their values.
    per: tuple[tuple[str, str], ...]
    count: int
    limit: int
    # From when until when, in minutes since the epoch, if it is not for good.
    span: tuple[int, int] | None = None


@dataclass(frozen=True, eq=False)
class Busy:
    """When each of a diary's staff is taken: in order, apart, and in minutes since the epoch."""

    spans: Mapping[str, Sequence[tuple[int, int]]] = field(default_factory=dict)
    # Nobody knows when these are free, since their calendars could not be read.
    unknown: frozenset[str] = frozenset()


NOBODY_BUSY = Busy()


@dataclass(frozen=True, slots=True)
class Refusal:
    """Why a commit was not stored, or would not be."""

    # full: its claim cannot be met. duplicate: this caller has just made the same one.
    # gone: what it replaces is no longer there. outdated: that has been changed, to `booking`.
    # hook: the domain's own system said no. sold_out: one of its items has been marked so.
    reason: Literal["full", "duplicate", "gone", "outdated", "hook", "sold_out"]
    # From a hook: the slot to ask for again, and a sentence for the caller.
    slot: str | None = None
    message: str | None = None
    booking: Booking | None = None


@dataclass(frozen=True, slots=True)
class Answer:
    """To the last turn's query: the field for its kind, or `failed`."""

    taken: Mapping[Claim, int] = field(default_factory=dict)
    bookings: tuple[Booking, ...] = ()
    rows: tuple[Facts, ...] = ()
    busy: Busy = NOBODY_BUSY
    refusal: Refusal | None = None
    failed: bool = False


@dataclass(frozen=True, slots=True)
class TransferFailed:
    """Nobody took the last turn's hand-over, or this kind of call cannot be transferred."""


Outcome = Committed | Refusal | CommitUnknown | CommitFailed
Input = Said | Keyed | Silence | Answer | Outcome | TransferFailed


@dataclass(frozen=True, slots=True)
class Part:
    """A sentence or so of a reply, and the acts that it carries."""

    text: str
    spoken: str
    acts: Acts = ()
    # It holds a reference, a sensitive value or the caller's own words, so no cache may keep it.
    private: bool = False
    # How it begins whoever is calling, which is never private.
    opening: str = ""


@dataclass(frozen=True, slots=True)
class Prediction:
    """A reply that may come next. It has `UNSAID` for each value that is not known yet."""

    probability: float
    parts: tuple[Part, ...]


@dataclass(frozen=True, slots=True)
class Reply:
    parts: tuple[Part, ...]
    expectation: Expectation
    # The most keys that can answer it: 1 for yes or no. An entry also ends at # or a time-out.
    max_keys: int = 1
    # The caller asked for time, so the no-input timer should be long.
    holding: bool = False
    # It asks for a sensitive value, or repeats one.
    sensitive: bool = False
    # That value is only the reference of what was just stored, so the answer need not be masked.
    only_reference: bool = False
    # Works out the likeliest next replies, so that no turn has to wait for that.
    predict: Callable[[], Sequence[Prediction]] = field(default=tuple, compare=False, repr=False)

    @property
    def text(self) -> str:
        return " ".join(part.text for part in self.parts)

    @property
    def acts(self) -> Acts:
        return tuple(act for part in self.parts for act in part.acts)


@dataclass(frozen=True, slots=True)
class Heard:
    """How the caller's turn was taken."""

    text: str
    first_pass: NBest
    nbest: NBest
    acts: Acts
    intent: str | None
    # What is missing from 1 in a slot is "not said yet", or a value that was never heard.
    belief: Mapping[str, Mapping[str, float]]
    # The probability that `acts` are what was meant.
    confidence: float = 1.0
    # Neutral, unless the voice was measured.
    certainty: Certainty = field(default_factory=Certainty)
    prosody: Features | None = None
    contour_hz: tuple[int, ...] = ()
    # It may hold a sensitive value.
    sensitive: bool = False
    # It puts right a value that the line had repeated.
    corrects: bool = False
    # All that the turn may have meant, as tracking was given it. No record holds these.
    readings: Readings = field(default=(), repr=False)


@dataclass(frozen=True, slots=True)
class Commit:
    """An outcome that the caller confirmed."""

    task: str
    slots: Facts
    items: tuple[Facts, ...] = ()
    # All are met, or the commit is refused. A return has one for each leg.
    claims: tuple[Claim, ...] = ()
    # The reference of the booking that this takes the place of or, with `cancels`, ends.
    replaces: str | None = None
    cancels: bool = False
    # The caller has said that this is a second one, and no redial.
    second: bool = False
    # The booking `replaces`, as the caller was told of it.
    before: Booking | None = None

    @property
    def action(self) -> Literal["new", "changed", "cancelled"]:
        return "cancelled" if self.cancels else "changed" if self.replaces else "new"


@dataclass(frozen=True, slots=True)
class Query:
    """Something that only the store or a hook knows. Asking changes nothing.

    taken: how much of each of the `claims` is used, leaving out the booking `replaces`.
    busy: when the staff of the task's diary are taken, leaving out the same.
    bookings: the standing bookings of `task` that match all of `slots`, `reference` among them.
    own: the same, for a caller who gave those slots to make a booking, and not as a proof.
    lookup: the rows that the task's hook has for `slots`, where `replaces` may be moving.
    check: whether the task's hook would refuse `slots` and `items`.
    """

    kind: Literal["taken", "busy", "bookings", "own", "lookup", "check"]
    task: str
    slots: Facts = field(default_factory=dict)
    items: tuple[Facts, ...] = ()
    claims: tuple[Claim, ...] = ()
    replaces: str | None = None


@dataclass(frozen=True, slots=True)
class HandOver:
    """Pass the caller to a person, with what is known so far."""

    reason: str
    task: str | None
    slots: Mapping[str, str]


# open: they may well go on. rounded: they are a clear sentence, though more could follow.
# whole: they are all that was asked for. sure: either, and callers mostly stop after such words.
Finish = Literal["open", "rounded", "whole", "sure"]


@dataclass(frozen=True, slots=True)
class Turn(Generic[State]):
    """The outcome of one input. Nothing has happened until the caller of `respond` adopts it."""

    state: State
    # None beside a commit or a query: the reply comes with its `Outcome` or `Answer`.
    reply: Reply | None
    heard: Heard | None = None
    commit: Commit | None = None
    # Carried out after the reply has played. If it fails, `TransferFailed` gives the next turn.
    hand_over: HandOver | None = None
    # Why the call ends once the reply has played.
    end: str | None = None
    # How far the words go to show that the caller has finished.
    finish: Finish = "open"
    # Only a noise or an "mhm": if it interrupted a prompt, drop this turn and resume.
    ignorable: bool = False
    # To be answered at once, even in a turn that may be thrown away. The next turn replaces this.
    query: Query | None = None
    # Something that whoever runs the line must see, such as `emergency`.
    flag: str | None = None
    # A question that the line could not answer. It is empty where no record may hold its words.
    unanswered: str | None = None
    # What to say if this turn's commit, or the next turn, has to wait for a hook.
    meanwhile: Reply | None = None
    # Values that no record may hold.
    withheld: frozenset[str] = frozenset()
    # A booking or order is begun, and not stored.
    unfinished: bool = False
    # For whoever runs the line, if the call ends here: notes that a stored booking lacks.
    late_notes: tuple[HandOver, ...] = ()
    # The same, once this turn's commit is stored.
    late_notes_if_stored: tuple[HandOver, ...] = ()

    @property
    def is_final(self) -> bool:
        """It does more than reply, so once adopted it cannot be taken back."""
        return bool(self.commit or self.end or self.hand_over)
