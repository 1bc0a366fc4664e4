"""What every recogniser offers."""

from pathlib import Path
from typing import Protocol

from offhook.acts import Expectation, NBest
from offhook.sound.samples import RATE, Samples

# A turn is heard up to here. Later audio is dropped, so time and memory stay bounded.
MAX_TURN_SAMPLES = 60 * RATE


class Listening(Protocol):
    """One turn of one caller. Only one thread may use it at a time."""

    def feed(self, samples: Samples) -> str | None:
        """Take more audio at `sound.RATE`; return the words so far if they have changed."""

    def hear_ahead(self) -> None:
        """While the caller still speaks: do whatever makes the next `hear` quicker."""

    def hear(self) -> NBest:
        """The n-best list for all audio so far. More may be fed afterwards."""

    def abandon(self) -> None:
        """From any thread: nobody wants the result of the hearing that is in progress."""


class Recogniser(Protocol):
    name: str
    # Whether `feed` decodes. If not, it only stores, and audio may as well come in one piece.
    gives_partials: bool

    def listen(self, expectation: Expectation) -> Listening: ...

    def add_larger(self, folder: Path) -> None:
        """From now on, that model hears names and doubtful turns again."""
