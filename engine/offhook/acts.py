"""Dialogue acts, hypotheses and the expectation: the vocabulary that all stages share."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Literal

DONTCARE = "dontcare"


@dataclass(frozen=True, slots=True)
class Act:
    """One move by either side. docs/protocol.md lists the names."""

    act: str
    slot: str | None = None
    value: str | None = None
    item: int | None = None

    def to_json(self) -> dict[str, str | int]:
        return {name: part for name, part in asdict(self).items() if part is not None}


Acts = tuple[Act, ...]


def has(acts: Acts, *names: str) -> bool:
    return any(act.act in names for act in acts)


def asked_slot(system_acts: Acts) -> str | None:
    """The slot that a bare answer, such as "two" or "I don't mind", is about."""
    asking = ("request", "confirm", "select")
    return next((act.slot for act in system_acts if act.act in asking and act.slot), None)


@dataclass(frozen=True, slots=True)
class Hypothesis:
    """One hearing. The score is a log probability, up to a constant shared by its list."""

    text: str
    score: float = 0.0


# Best first. Empty, or a hypothesis without text, means that no speech was heard.
NBest = tuple[Hypothesis, ...]


@dataclass(frozen=True, slots=True)
class Reading:
    """One thing that the whole turn may have meant. No acts: nothing that the domain knows."""

    acts: Acts
    probability: float
    intent: str | None = None


# Most probable first; the probabilities sum to at most 1.
Readings = tuple[Reading, ...]

Verb = Literal["cancel", "change"]


@dataclass(frozen=True, slots=True)
class Amendment:
    """A request to cancel or change something."""

    verb: Verb
    # "My table", where "that" might be only the last thing said.
    names_booking: bool = False
    # "Don't cancel it", or "leave it as it is".
    withdrawn: bool = False


@dataclass(frozen=True, slots=True)
class Expectation:
    """What was just asked, and so what the caller is likely to say next."""

    acts: Acts = ()
    # Likely sentences, the most telling first. Together they hold every word worth hearing.
    phrases: tuple[str, ...] = ()
    # A yes would book something, so it must also be heard without any bias.
    commits: bool = False
    # Many callers are being heard, so work counts for more than the speed of one turn.
    crowded: bool = False
    # The answer is a string of digits or letters, which people say in groups with gaps.
    dictation: bool = False


# Values by the name of their slot or table column.
Facts = Mapping[str, str]


@dataclass(frozen=True, slots=True)
class Move:
    """One thing for the line to say, not yet in words. `kind` is its key in the wording."""

    kind: str
    acts: Acts = ()
    facts: Facts = field(default_factory=dict)
    # The slot, task or requestable that it is about.
    topic: str | None = None
    options: tuple[Facts, ...] = ()
    # The items of an order.
    items: tuple[Facts, ...] = ()
    # How often it has been asked in vain; the wording gets more explicit.
    attempt: int = 0
