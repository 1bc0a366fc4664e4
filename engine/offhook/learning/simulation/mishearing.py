"""The error model: what a simulated caller did, as the n-best readings that the line would get.

Each kind of answer goes wrong in its own ways, which error_profiles.py gives.
"""

from bisect import bisect
from datetime import date, datetime
from itertools import accumulate
from math import exp
from random import Random
from zlib import crc32

from offhook.acts import DONTCARE, Act, Acts, Reading, Readings, asked_slot
from offhook.domain.model import Domain
from offhook.domain.values.listed import Listed
from offhook.languages.value_type import ANY_DAY
from offhook.learning.simulation.error_profiles import Beta, Kinds, Profile, profiles
from offhook.learning.simulation.typical import noise_for, typical_turns

# A beta distribution: each later reading's share of the confidence that is left.
_NEXT_SHARE = (1.86, 1.99)
_MAX_READINGS = 5
_LEAST_CONFIDENCE = 0.002
# How often a value is misheard as the one it is most like; else as any other.
_USUAL_CONFUSION = 0.3

_POOL_SIZE = 40
_STRAYS = tuple(Act(name) for name in ("affirm", "negate", "ack", "reqalts", "thankyou", "bye"))
_OPPOSITE = {"affirm": Act("negate"), "negate": Act("affirm")}


class Mishearing:
    """`error_rate` is the share of the domain's typical turns whose top reading is wrong."""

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
        self._kinds, self._profiles = Kinds(domain), profiles(domain.language)
        typical = typical_turns(domain, Random(0), ANY_DAY)
        risks = [sum(each.risk for each in self._of(acts, False)) for acts, _ in typical]
        self._noise = noise_for(error_rate, risks)

    def readings(
        self,
        true_acts: Acts,
        intent: str | None,
        system_acts: Acts,
        random: Random,
        now: datetime,
        spelled: bool = False,
    ) -> Readings:
        """`spelled`: a name in the turn is given letter by letter."""
        own = self._of(true_acts, spelled)
        risks = list(accumulate([each.risk for each in own]))
        wrong = random.random() >= exp(-self._noise * risks[-1])
        # The act that is most in doubt decides how sure the whole turn seems.
        weak = bisect(risks, random.random() * risks[-1])
        profile = own[weak]
        confidences = _confidences(profile.when_wrong if wrong else profile.when_right, random)
        right_at = _rank_of_right(profile, random) if wrong else 0
        asked = asked_slot(system_acts)
        seen = {frozenset(true_acts)}
        readings: list[Reading] = []
        while len(readings) < len(confidences):
            acts = true_acts
            if len(readings) != right_at:
                acts = self._garble(true_acts, weak, own[weak], asked, random, now)
                weak = bisect(risks, random.random() * risks[-1])
                if (key := frozenset(acts)) in seen:
                    continue
                seen.add(key)
            heard_intent = intent if acts or not true_acts else None
            readings.append(Reading(acts, confidences[len(readings)], heard_intent))
        return tuple(readings)

    def _of(self, acts: Acts, spelled: bool) -> list[Profile]:
        table = self._profiles
        return [table[self._kinds.of(act, spelled)] for act in acts] or [table["other"]]

    def _garble(
        self, acts: Acts, at: int, own: Profile, asked: str | None, random: Random, now: datetime
    ) -> Acts:
        """One error, in the act at this place. One that the act does not allow changes nothing."""
        (kind,) = random.choices(tuple(own.slips), tuple(own.slips.values()))
        if kind == "inserted":
            return self._with_stray(acts, asked, random, now)
        if kind == "replaced":
            return self._with_stray(acts[:at] + acts[at + 1 :], asked, random, now)
        if kind == "rejected" or not acts:
            return ()
        act = acts[at]
        changed: Acts = (act,)
        if kind == "dropped":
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


def _confidences(top: Beta, random: Random) -> list[float]:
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


def _rank_of_right(profile: Profile, random: Random) -> int | None:
    draw = random.random()
    below = enumerate(accumulate(profile.right_at), 1)
    return next((rank for rank, p in below if draw < p), None)
