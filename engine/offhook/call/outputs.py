"""What a call gives: work to do, audio to play, and events to report."""

from dataclasses import dataclass
from typing import Any, Literal

from offhook.acts import Expectation
from offhook.records.turn_record import Medium
from offhook.sound.samples import Samples
from offhook.turn import Commit, HandOver, Heard, Input, Reply, Turn


@dataclass(frozen=True, slots=True, eq=False)
class Utterance:
    """Names one stretch of speech. Its feeds and recognitions must be done in order."""

    expectation: Expectation


@dataclass(frozen=True, slots=True, eq=False)
class Feed:
    """Result: the words so far, or None."""

    utterance: Utterance
    samples: Samples


@dataclass(frozen=True, slots=True, eq=False)
class Recognise:
    """Result: the n-best list for all that was fed."""

    utterance: Utterance


@dataclass(frozen=True, slots=True, eq=False)
class Measure:
    """Result: the `Prosody`, or None. Nothing waits for it."""

    samples: Samples


@dataclass(frozen=True, slots=True, eq=False)
class Greet:
    """Result: the conversation's first turn."""


@dataclass(frozen=True, slots=True, eq=False)
class Respond:
    """Result: the conversation's next turn, with its queries answered."""

    state: Any
    given: Input


# When audio is needed. now: a caller is waiting in silence.
Due = Literal["now", "soon", "later"]


@dataclass(frozen=True, slots=True, eq=False)
class Synthesise:
    """Result: samples at the call's rate, or a `Head`. No cache may keep what is private."""

    text: str
    private: bool
    due: Due = "now"
    # The first words, if they are the same for every caller and can be said by themselves.
    opening: str = ""


@dataclass(frozen=True, slots=True, eq=False)
class Head:
    """Only this beginning of a piece, since it was to be had sooner. The rest is asked for next."""

    text: str
    samples: Samples


@dataclass(frozen=True, slots=True, eq=False)
class Store:
    """Result: an `Outcome`. `serial` moves on only with a yes or no, so a second try repeats it."""

    commit: Commit
    serial: int


@dataclass(frozen=True, slots=True, eq=False)
class Summarise:
    """Keep what is known for whoever takes over. No result."""

    hand_over: HandOver


@dataclass(frozen=True, slots=True, eq=False)
class Unstored:
    """Tell whoever runs the line that the caller confirmed this in vain. No result."""

    commit: Commit
    reason: Literal["commit_failed", "commit_refused"]
    withheld: frozenset[str]


@dataclass(frozen=True, slots=True, eq=False)
class Flag:
    """Bring the call to the notice of whoever runs the line. No result."""

    reason: str


@dataclass(frozen=True, slots=True, eq=False)
class Unanswered:
    """Keep a question that the line could not answer, for whoever runs it. No result."""

    # Empty where no record may hold them.
    words: str


@dataclass(frozen=True, slots=True, eq=False)
class Transfer:
    """Result: whether somebody took the call."""


# What is finished even if the call is over.
Writing = Store | Summarise | Unstored | Flag | Unanswered
Work = Feed | Recognise | Measure | Greet | Respond | Synthesise | Transfer | Writing


@dataclass(frozen=True, slots=True)
class Play:
    """Queue this behind whatever is playing."""

    samples: Samples


@dataclass(frozen=True, slots=True)
class Flush:
    """Drop all queued audio."""


@dataclass(frozen=True, slots=True)
class Replying:
    id: int
    reply: Reply


@dataclass(frozen=True, slots=True)
class Resuming:
    id: int


@dataclass(frozen=True, slots=True)
class Sent:
    id: int
    ms: int


Floor = Literal["listening", "thinking", "speaking"]


@dataclass(frozen=True, slots=True)
class Now:
    floor: Floor


@dataclass(frozen=True, slots=True)
class Partial:
    text: str


@dataclass(frozen=True, slots=True)
class Retracted:
    """The last `Heard` and what was said since are taken back. The whole turn follows."""


@dataclass(frozen=True, slots=True)
class Result:
    commit: Commit
    reference: str


@dataclass(frozen=True, slots=True)
class Trouble:
    message: str


@dataclass(frozen=True, slots=True)
class Ended:
    reason: str


@dataclass(frozen=True, slots=True, eq=False)
class Adopted:
    """For the call's record alone. The fields are those of `Draft`."""

    turn: Turn[Any]
    medium: Medium | None
    audio: tuple[Samples, ...]
    began_ms: float
    times_ms: dict[str, float]
    # If not, `Stands` or `Retracted` comes before the next turn, and before the call ends.
    stands: bool = True


@dataclass(frozen=True, slots=True)
class Stands:
    """For the call's record alone: the last turn can no longer be taken back."""


Event = Replying | Resuming | Sent | Now | Partial | Heard | Retracted | Result | Trouble | Ended
Output = Work | Play | Flush | Adopted | Stands | Event
