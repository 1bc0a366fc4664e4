"""The café paper's HMM (§3.1, §3.2): which intention the line's next reply will have.

An intention is a reply's moves without their values. What can be seen of it, in a call's record
as in a live call, is its utterance features.
"""

from collections import defaultdict
from collections.abc import Mapping, Set
from math import prod
from pathlib import Path
from typing import NamedTuple, Self

from pydantic import BaseModel

from offhook.acts import Acts, Facts, Move, WordingKey
from offhook.turn import UNSAID

_FILE = "intentions-of-replies.json"
# The acts that may leave the caller something to answer, the most telling first.
_ASKING = ("request", "read_back", "select", "confirm", "which_slot", "reqmore", "hello")
# How many observations the shared estimate is worth beside an intention's own.
_BACK_OFF = 0.5


class Features(NamedTuple):
    """The paper's table 2, by acts instead of words."""

    asks: str
    about: str

    @classmethod
    def of(cls, acts: Acts) -> Self:
        act = next((act for name in _ASKING for act in acts if act.act == name), None)
        asks = "" if act is None else f"{act.act} {act.slot or ''}".strip()
        about = {act.act if act.item is None else f"{act.act}-item" for act in acts}
        return cls(asks, " ".join(sorted(about)))


class Outline(BaseModel):
    """A move with only the names of its facts, as in the paper's table 4."""

    wording: WordingKey
    topic: str | None = None
    attempt: int = 0
    facts: tuple[str, ...] = ()
    options: tuple[tuple[str, ...], ...] = ()
    items: tuple[tuple[str, ...], ...] = ()

    @classmethod
    def of(cls, move: Move) -> Self:
        return cls(
            wording=move.wording,
            topic=move.topic,
            attempt=move.attempt,
            facts=tuple(move.facts),
            options=tuple(map(tuple, move.options)),
            items=tuple(map(tuple, move.items)),
        )

    def move(self, values: Facts, items: tuple[Facts, ...]) -> Move:
        """Only a read-back tells what is known already. Any other move's values are news."""
        if self.wording != "read_back":
            values, items = {}, ()
        return Move(
            self.wording,
            facts={name: values.get(name, UNSAID) for name in self.facts},
            topic=self.topic,
            options=tuple(dict.fromkeys(row, UNSAID) for row in self.options),
            items=items or tuple(dict.fromkeys(item, UNSAID) for item in self.items),
            attempt=self.attempt,
        )


class Intention(BaseModel):
    """One hidden state, with its counts. Those from logged calls are fractions."""

    # Empty: a logged reply that cannot be put into words again.
    moves: tuple[Outline, ...]
    asks: str
    count: float = 0.0
    about: dict[str, float] = {}
    # By the number of the intention that came next.
    followers: dict[int, float] = {}
    # How often it followed a reply, and how often each slot had its value by then.
    followed: float = 0.0
    held: dict[str, float] = {}


class ReplyIntentions(BaseModel):
    intentions: list[Intention] = []

    def infer(self, seen: Features, prior: Mapping[int, float] | None = None) -> dict[int, float]:
        """Equation 1. Without a prior, each intention is as likely as it was common."""
        weights = {
            number: (prior.get(number, 0.0) if prior else each.count)
            * (each.about.get(seen.about, 0.0) + _BACK_OFF)
            / (each.count + 2 * _BACK_OFF)
            for number, each in enumerate(self.intentions)
            if each.asks == seen.asks
        }
        return normalised(weights)

    def following(self, belief: Mapping[int, float]) -> dict[int, float]:
        """Equation 3's step from one intention to the next."""
        counts: dict[int, float] = defaultdict(float)
        seen = 0.0
        for number, probability in belief.items():
            followers = self.intentions[number].followers
            total = sum(followers.values())
            seen += probability * total
            for follower, count in followers.items():
                counts[follower] += probability * count / total
        common = normalised({n: each.followed for n, each in enumerate(self.intentions)})
        return normalised({n: seen * counts[n] + _BACK_OFF * p for n, p in common.items()})

    def predict(self, acts: Acts, held: Set[str]) -> list[tuple[float, Intention]]:
        """After a reply with these acts, when all slots but `held` lack a value. Best first."""
        slots = sorted({slot for each in self.intentions for slot in each.held})

        def fit(intention: Intention) -> float:
            total = intention.followed + 2 * _BACK_OFF
            shares = {slot: (intention.held.get(slot, 0.0) + _BACK_OFF) / total for slot in slots}
            # Slots are filled together, so as independent evidence they would count too much.
            return float(prod(p if slot in held else 1 - p for slot, p in shares.items()) ** 0.5)

        ahead = self.following(self.infer(Features.of(acts)))
        weights = normalised({n: p * fit(self.intentions[n]) for n, p in ahead.items()})
        ranked = sorted(weights, key=lambda number: -weights[number])
        return [(weights[number], self.intentions[number]) for number in ranked]

    def save(self, folder: Path) -> None:
        (folder / _FILE).write_text(self.model_dump_json(exclude_defaults=True), encoding="utf-8")

    @classmethod
    def load(cls, folder: Path) -> Self | None:
        path = folder / _FILE
        return cls.model_validate_json(path.read_bytes()) if path.exists() else None


def normalised(weights: Mapping[int, float]) -> dict[int, float]:
    total = sum(weights.values())
    return {number: weight / total for number, weight in weights.items() if weight}
