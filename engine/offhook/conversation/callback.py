"""Taking a call-back request: a one-slot domain that any line can fall back on."""

import math
from collections import defaultdict
from dataclasses import replace
from datetime import datetime
from functools import cache
from random import Random

from offhook.acts import Act, Acts, NBest, Reading, Readings, has
from offhook.domain.loading import load_domain
from offhook.domain.model import Domain
from offhook.domain.shared import own_or_default
from offhook.languages import language_for
from offhook.languages.dictation import PhoneType

SLOT = "phone"
_GENERAL_ACTS = ("affirm", "negate", "ack", "bye", "repeat", "wait", "help", "thankyou")


@cache
def callback_domain(tag: str) -> Domain:
    """In the line's own language, whose region says what a phone number is."""
    domain = load_domain(own_or_default(language_for(tag), "callback"))
    return replace(domain, spec=domain.spec.model_copy(update={"language": tag}))


def number_of(aside: Domain, caller: str | None) -> str | None:
    phone = aside.slots[SLOT].type
    return phone.of_caller(caller) if caller and isinstance(phone, PhoneType) else None


def callback_phrases(aside: Domain, system_acts: Acts, now: datetime) -> tuple[str, ...]:
    """What to prime the recogniser with, ahead of the line's own phrases."""
    if not has(system_acts, "request"):
        return ()
    phone, random = aside.slots[SLOT].type, Random(0)
    return tuple(phone.sample(random, now)[0] for _ in range(10))


def callback_readings(aside: Domain, nbest: NBest, readings: Readings, now: datetime) -> Readings:
    """The line's own understanding knows no such slot, so the number is found here.

    The scores of `nbest` are normalised. Of `readings`, only what holds in any domain is kept.
    """
    numbers: dict[str, float] = defaultdict(float)
    for hypothesis in nbest:
        mentions = aside.lexicon.mentions(aside.language.words(hypothesis.text), now)
        if mentions:
            longest = max(mentions, key=lambda mention: mention.end - mention.start)
            numbers[longest.value] += math.exp(hypothesis.score)
    rest = max(0.0, 1 - sum(numbers.values()))
    found = [Reading((Act("inform", SLOT, number),), p) for number, p in numbers.items()]
    for reading in readings:
        # "Yes, but..." must not become a plain yes by losing its other half.
        general = all(act.act in _GENERAL_ACTS for act in reading.acts)
        acts = reading.acts if general else tuple(a for a in reading.acts if a.act == "negate")
        found.append(Reading(acts, rest * reading.probability))
    return tuple(sorted(found, key=lambda reading: -reading.probability))
