"""The error model: what a simulated caller did, as the n-best readings that the line would get.

The constants are measured on recorded telephone calls. benchmarks/belief.py shows the
measurements beside the same ones taken from this model.
"""

from datetime import date, datetime
from itertools import accumulate
from random import Random
from zlib import crc32

from offhook.acts import DONTCARE, Act, Acts, Reading, Readings, asked_slot
from offhook.domain.model import Domain
from offhook.domain.values.listed import Listed

# How likely each kind of error is, among the kinds that the turn allows: only a turn of several
# acts can lose one.
_KINDS = {
    "substituted": 0.135,
    "dropped": 0.516,
    "inserted": 0.034,
    "slot": 0.012,
    "yes_no": 0.016,
    "rejected": 0.25,
    "replaced": 0.053,
}
# Beta distributions: the top reading's confidence, and each later one's share of what is left.
_TOP_WHEN_RIGHT = (3.49, 0.34)
_TOP_WHEN_WRONG = (3.13, 1.57)
_NEXT_SHARE = (1.86, 1.99)
# Where the top reading is wrong, how often the right one comes second, third and so on. Real lists
# are longer, so the last places stand for their tails.
_RIGHT_AT = (0.30, 0.14, 0.11, 0.13)
_MAX_READINGS = 5
_LEAST_CONFIDENCE = 0.002
# How often a value is misheard as the one it is most like; else as any other.
_USUAL_CONFUSION = 0.3

_POOL_SIZE = 40
_STRAYS = tuple(Act(name) for name in ("affirm", "negate", "ack", "reqalts", "thankyou", "bye"))
_OPPOSITE = {"affirm": Act("negate"), "negate": Act("affirm")}


class Mishearing:
    """`error_rate` is the share of turns whose top reading has the wrong acts."""

    def __init__(self, domain: Domain, error_rate: float) -> None:
        self.error_rate = error_rate
        self._slots = domain.slots
        self._slot_names = tuple(domain.slots)
        self._strays = (*_STRAYS, *(Act("request", name) for name in domain.spec.requestable))
        self._alike = {
            name: [n for n, s in domain.slots.items() if n != name and s.type is slot.type]
            for name, slot in domain.slots.items()
        }
        self._pools: dict[tuple[str, date], tuple[str, ...]] = {}

    def readings(
        self, true_acts: Acts, intent: str | None, system_acts: Acts, random: Random, now: datetime
    ) -> Readings:
        wrong = random.random() < self.error_rate
        confidences = _confidences(_TOP_WHEN_WRONG if wrong else _TOP_WHEN_RIGHT, random)
        right_at = _rank_of_right(random) if wrong else 0
        asked = asked_slot(system_acts)
        seen = {frozenset(true_acts)}
        readings: list[Reading] = []
        while len(readings) < len(confidences):
            acts = true_acts
            if len(readings) != right_at:
                acts = self._garble(true_acts, asked, random, now)
                if (key := frozenset(acts)) in seen:
                    continue
                seen.add(key)
            heard_intent = intent if acts or not true_acts else None
            readings.append(Reading(acts, confidences[len(readings)], heard_intent))
        return tuple(readings)

    def _garble(self, acts: Acts, asked: str | None, random: Random, now: datetime) -> Acts:
        """One error. A kind that these acts do not allow leaves them as they are."""
        (kind,) = random.choices(_KIND_NAMES, cum_weights=_KIND_SUMS)
        if kind == "inserted":
            return self._with_stray(acts, asked, random, now)
        if kind == "replaced":
            return self._with_stray((), asked, random, now)
        if kind == "rejected" or not acts:
            return ()
        at = int(random.random() * len(acts))
        act = acts[at]
        changed: Acts = (act,)
        if kind == "dropped" and len(acts) > 1:
            changed = ()
        elif kind == "yes_no":
            changed = (_OPPOSITE.get(act.act, act),)
        elif kind == "substituted" and act.value and act.slot and act.slot in self._slots:
            value = self._confused(act.slot, act.value, random, now)
            changed = (Act(act.act, act.slot, value, act.item),)
        elif kind == "slot" and act.slot and act.slot in self._slots:
            alike = self._slot_names if act.value in (None, DONTCARE) else self._alike[act.slot]
            changed = (Act(act.act, random.choice(alike or [act.slot]), act.value, act.item),)
        return acts[:at] + changed + acts[at + 1 :]

    def _with_stray(self, acts: Acts, asked: str | None, random: Random, now: datetime) -> Acts:
        """A stray value is most often for the slot just asked, since that biases the hearing."""
        if random.random() < 0.5:
            stray = random.choice(self._strays)
            clashes = stray.act in _OPPOSITE and _OPPOSITE[stray.act] in acts
            return acts if clashes or stray in acts else (*acts, stray)
        if asked is None or asked not in self._slots or random.random() < 0.3:
            asked = random.choice(self._slot_names)
        if any(act.slot == asked for act in acts):
            return acts
        return (*acts, Act("inform", asked, random.choice(self._pool(asked, now))))

    def _confused(self, slot: str, value: str, random: Random, now: datetime) -> str:
        """A recogniser repeats its mistakes, so saying a value again is no fresh chance."""
        pool = self._pool(slot, now)
        if random.random() < _USUAL_CONFUSION:
            return pool[crc32(value.encode()) % len(pool)]
        return random.choice(pool)

    def _pool(self, slot: str, now: datetime) -> tuple[str, ...]:
        kind = self._slots[slot].type
        if isinstance(kind, Listed):
            return kind.values
        key = (slot, now.date())
        if key not in self._pools:
            random = Random(0)
            self._pools[key] = tuple(kind.sample(random, now)[1] for _ in range(_POOL_SIZE))
        return self._pools[key]


_KIND_NAMES = tuple(_KINDS)
_KIND_SUMS = tuple(accumulate(_KINDS.values()))


def _confidences(top: tuple[float, float], random: Random) -> list[float]:
    """Falling, and summing to at most 1."""
    confidences = [random.betavariate(*top)]
    left = 1 - confidences[0]
    while len(confidences) < _MAX_READINGS:
        confidence = min(confidences[-1], left * random.betavariate(*_NEXT_SHARE))
        if confidence < _LEAST_CONFIDENCE:
            break
        confidences.append(confidence)
        left -= confidence
    return confidences


def _rank_of_right(random: Random) -> int | None:
    draw = random.random()
    return next((rank for rank, p in enumerate(accumulate(_RIGHT_AT), 1) if draw < p), None)
