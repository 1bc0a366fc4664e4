"""What each choice in a simulated call was worth, judged with the caller's goal in view.

Most of a call's reward is luck: one misheard value costs more than any choice gains. A critic that
is told which values were wrong takes that luck out. The policy itself never sees them.
The greatest luck left is whether the caller notices a wrong value in the read-back, so a read-back
is judged by what others like it have earned.
"""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

import numpy as np

from offhook.acts import has
from offhook.dialogue.policy.learned import Vector
from offhook.dialogue.policy.summary import Choice
from offhook.dialogue.policy.thresholds import KNOWN, SURE
from offhook.learning.simulation.simulator import Episode, Exchange, Reward

# How far a choice is judged by what followed, and not by the critic's view of the next turn.
_FORESIGHT = 0.75
_MEMORY, _RIDGE = 0.8, 1.0


class _Regression:
    """Least squares, in which earlier batches fade."""

    def __init__(self) -> None:
        self._gram: Vector | float = 0.0
        self._moment: Vector | float = 0.0

    def fit(self, rows: Vector, targets: Vector) -> Vector:
        self._gram = _MEMORY * self._gram + rows.T @ rows
        self._moment = _MEMORY * self._moment + rows.T @ targets
        ridged = self._gram + _RIDGE * np.eye(rows.shape[1])
        return np.asarray(np.linalg.solve(ridged, self._moment), float)


class Hindsight:
    def __init__(self, reward: Reward) -> None:
        self._reward = reward
        self._of_positions, self._of_read_backs = _Regression(), _Regression()

    def advantages(self, episodes: Sequence[Episode]) -> Iterator[tuple[Choice, float]]:
        """Of each choice that had an alternative. The critic first learns from these calls."""
        calls = [
            (_positions(each), _read_backs(each), self._rewards(each), each)
            for each in episodes
            if each.turns
        ]
        returns = np.concatenate([np.cumsum(call[2][::-1])[::-1] for call in calls])
        weights = self._of_positions.fit(np.vstack([call[0] for call in calls]), returns)
        read_weights = self._of_read_backs.fit(np.vstack([call[1] for call in calls]), returns)
        for rows, read_backs, rewards, episode in calls:
            values = np.append(rows @ weights, 0.0)
            surprises, advantage = rewards + values[1:] - values[:-1], 0.0
            for turn, exchange in reversed(list(enumerate(episode.exchanges))):
                advantage = surprises[turn] + _FORESIGHT * advantage
                if read_backs[turn].any():
                    advantage = read_backs[turn] @ read_weights - values[turn]
                yield from ((c, advantage) for c in exchange.choices if c.summary.actions[1:])

    def _rewards(self, episode: Episode) -> Vector:
        rewards = np.full(episode.turns, self._reward.turn)
        rewards[-1] += self._reward.of(episode.ending, 0, episode.mishaps)
        return rewards


def _positions(episode: Episode) -> Vector:
    return np.hstack([_wear(episode), list(map(_position, episode.exchanges))])


def _wear(episode: Episode) -> Vector:
    """How long and how hard the call has been, at each turn."""
    rows, troubles = [], 0
    for turn, exchange in enumerate(episode.exchanges):
        heard = exchange.readings[0].acts if exchange.readings else ()
        troubles += {*heard} != {*exchange.true_acts}
        rows.append([1.0, turn / 10, (turn / 10) ** 2, troubles / 3, (troubles / 3) ** 2])
    return np.array(rows, float)


def _read_backs(episode: Episode) -> Vector:
    """A row for each turn, which is all zeros unless the line's reply was a read-back."""
    rows = []
    turns = zip_longest(_wear(episode), episode.exchanges, episode.exchanges[1:])
    for wear, exchange, following in turns:
        summary = exchange.choices[-1].summary if exchange.choices else None
        slots = summary.slots if summary else {}
        denials = max((slot.denials for slot in slots.values()), default=0)
        dictated = any(slots[name].dictated for name in exchange.mistaken & slots.keys())
        row = [*wear, summary.misses if summary else 0, len(exchange.mistaken), dictated]
        row += [bool(exchange.mistaken) * each for each in (1, denials == 1, denials > 1)]
        is_read = following and any(has(move.acts, "read_back") for move in following.said)
        rows.append([each * bool(is_read) for each in row])
    return np.array(rows, float)


def _position(exchange: Exchange) -> list[float]:
    summary = exchange.choices[-1].summary if exchange.choices else None
    slots = summary.slots if summary else {}
    items, is_open = (summary.items, summary.takes_items) if summary else ({}, False)
    misses, yes = (summary.misses, summary.cues.yes) if summary else (0, 0.0)
    missing = [slot for slot in slots.values() if slot.missing]
    wrong = [slot for name, slot in slots.items() if name in exchange.mistaken]
    right = [s for name, s in slots.items() if not (s.missing or name in exchange.mistaken)]
    denials = max((slot.denials for slot in slots.values()), default=0)
    is_mistaken, agreed = (
        bool(exchange.mistaken),
        any(a.act == "affirm" for a in exchange.true_acts),
    )
    return [
        summary is None,
        summary is None and is_mistaken,
        len(slots) / 5,
        len(missing),
        bool(missing),
        sum(slot.dictated for slot in missing),
        sum(bool(slot.asked) for slot in missing),
        *(misses == count for count in (1, 2)),
        *(denials == count for count in (1, 2)),
        summary.stalled / 4 if summary else 0.0,
        bool(summary and summary.cues.disputed),
        *(bool(yes) and is_mistaken == each for each in (False, True)),
        bool(yes) and not agreed,
        is_mistaken,
        len(exchange.mistaken),
        is_mistaken and not missing,
        is_mistaken * denials,
        sum(slot.first for slot in wrong),
        sum(slot.first >= KNOWN for slot in wrong),
        sum(slot.first >= SURE for slot in wrong),
        sum(slot.first >= SURE and not slot.fresh for slot in wrong),
        sum(slot.first >= SURE and not missing for slot in wrong),
        sum(slot.fresh for slot in wrong),
        sum(slot.dictated for slot in wrong),
        *(count * each for count in (len(items), is_open) for each in (1, is_mistaken)),
        is_mistaken * sum(item.fresh for item in items.values()),
        is_mistaken * bool(items),
        min(summary.mishaps, 6) / 3 if summary else 0.0,
        sum(1 - slot.first for slot in right),
        sum(slot.first < SURE for slot in right),
        sum(slot.first < SURE and slot.fresh for slot in right),
    ]
