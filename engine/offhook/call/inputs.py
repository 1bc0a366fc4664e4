"""What a call takes."""

from dataclasses import dataclass
from typing import Any

from offhook.call.outputs import Work
from offhook.sound.samples import Samples


@dataclass(frozen=True, slots=True)
class Audio:
    """The caller's audio, in pieces of any size. Silence need not be sent."""

    samples: Samples


@dataclass(frozen=True, slots=True)
class Text:
    text: str


@dataclass(frozen=True, slots=True)
class Typing:
    """The caller is writing an answer."""


@dataclass(frozen=True, slots=True)
class Key:
    key: str


@dataclass(frozen=True, slots=True)
class Erase:
    """Takes back the last key of an entry that is still open."""


@dataclass(frozen=True, slots=True)
class Played:
    """How much of a reply has reached the caller. Without an id, of the latest."""

    ms: float
    id: int | None = None


@dataclass(frozen=True, slots=True)
class Hold:
    held: bool


@dataclass(frozen=True, slots=True)
class HangUp:
    reason: str = "hangup"


@dataclass(frozen=True, slots=True)
class Tick:
    """Only the time has changed."""


@dataclass(frozen=True, slots=True)
class Done:
    """Each kind of work says what its result is."""

    work: Work
    result: Any


@dataclass(frozen=True, slots=True)
class Failed:
    work: Work


CallInput = Audio | Text | Typing | Key | Erase | Played | Hold | HangUp | Tick | Done | Failed
