"""Spots a request to cancel or change a booking, and a yes or no that repeats the line's own verb.

It uses patterns and no trained model: a caller who asked must hear what stands, on any line, and
at "Shall I cancel it?" the word that elsewhere means stop means yes.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cache
from pathlib import Path

import yaml
from pydantic import BaseModel

from offhook.acts import Act, Amendment, Facts, NBest, Reading, Readings, Verb, has
from offhook.domain.model import Domain
from offhook.domain.shared import SHARED
from offhook.domain.values.grammar import SURE
from offhook.domain.words import Words, words
from offhook.understanding.odds import softmax

_LIKELY = 0.5
_MOST_WORDS_OF_A_YES = 40
_SAME_VALUE = "_"
# A longer name or address could be nearly any words.
_CLOSED_TYPES = ("date", "time", "number", "digits", "phone")


class _VerbSection(BaseModel):
    named: tuple[str, ...]
    bare: tuple[str, ...]
    refused: tuple[str, ...]
    echo: tuple[str, ...]


class _File(BaseModel):
    parts: dict[str, str]
    cancel: _VerbSection
    change: _VerbSection
    not_now: tuple[str, ...]
    before: str
    after: str
    reason: str
    doubt: str
    keep: tuple[str, ...]


@dataclass(frozen=True)
class _Patterns:
    named: re.Pattern[str]
    bare: re.Pattern[str]
    refused: re.Pattern[str]
    not_now: re.Pattern[str]
    # A whole turn, whose group `reason` is what follows the yes.
    yes: re.Pattern[str]
    doubt: re.Pattern[str]
    keep: re.Pattern[str]


class Amendments:
    def __init__(self, domain: Domain) -> None:
        self._domain = domain
        self._patterns = _load(SHARED / "amendments.yaml")
        own = map(self._asked_in, map(words, _own_phrases(domain)))
        self._taught = {asked.verb for asked in own if asked and not asked.withdrawn}

    def read(
        self, asking: tuple[Verb, Facts] | None, nbest: NBest, readings: Readings, now: datetime
    ) -> tuple[Readings, Amendment | None]:
        """`asking` is what the line has asked leave to do, with the values that it read out."""
        if asking:
            readings, is_yes = self._answering(*asking, nbest, readings, now)
            if is_yes:
                return readings, None
        return readings, self._asked(nbest, readings)

    def _asked(self, nbest: NBest, readings: Readings) -> Amendment | None:
        """What most of the hearings ask for."""
        heard = [(self._asked_in(said), share) for said, share in _hearings(nbest)]
        asked = next((each for each, _ in heard if each), None)
        if asked is None:
            return None
        meaning = asked.verb, asked.withdrawn
        if sum(p for each, p in heard if each and (each.verb, each.withdrawn) == meaning) < _LIKELY:
            return None
        # The domain may have a question, a value or a task of its own in these very words.
        meant = readings[0].intent or has(readings[0].acts, "request", "inform")
        return None if meant and asked.verb in self._taught and not asked.withdrawn else asked

    def _answering(
        self, verb: Verb, read_out: Facts, nbest: NBest, readings: Readings, now: datetime
    ) -> tuple[Readings, bool]:
        if not (patterns := self._patterns.get(verb)):
            return readings, False
        yes = no = 0.0
        for said, share in _hearings(nbest):
            if patterns.keep.search(text := " ".join(said)) or patterns.refused.search(text):
                no += share
            elif self._is_yes(patterns, said, read_out, now):
                yes += share
        if no >= _LIKELY and has(readings[0].acts, "inform", "change", "deny"):
            # "Keep the day, but make it eight" says more than no.
            return tuple(map(_without_yes, readings)), False
        answers = [Reading((Act("affirm"),), yes), Reading((Act("negate"),), no)]
        answers += [replace(r, probability=r.probability * (1 - yes - no)) for r in readings]
        likely = (reading for reading in answers if reading.probability > 1e-9)
        return tuple(sorted(likely, key=lambda reading: -reading.probability)), yes >= _LIKELY

    def _asked_in(self, said: Words) -> Amendment | None:
        for verb, patterns in self._patterns.items():
            text = patterns.refused.sub("-", " ".join(said))
            named = patterns.named.search(text)
            if (named or patterns.bare.search(text)) and not patterns.not_now.search(text):
                return Amendment(verb, names_booking=bool(named))
        for verb, patterns in self._patterns.items():
            if patterns.keep.search(text := " ".join(said)) or patterns.refused.search(text):
                return Amendment(verb, withdrawn=True)
        return None

    def _is_yes(self, patterns: _Patterns, said: Words, read_out: Facts, now: datetime) -> bool:
        if len(said) > _MOST_WORDS_OF_A_YES:
            return False
        mentions = [m for m in self._domain.lexicon.mentions(said, now) if not m.sounds_like]
        masked = list(said)
        for mention in mentions:
            if any(read_out.get(slot) == mention.value for slot in mention.slots):
                masked[mention.start : mention.end] = [_SAME_VALUE] * (mention.end - mention.start)
        found = patterns.yes.fullmatch(" ".join(said)) or patterns.yes.fullmatch(" ".join(masked))
        if not found:
            return False
        reason = found["reason"] or ""
        others = (
            mention
            for mention in mentions
            if mention.start >= len(said) - len(reason.split()) and mention.weight >= SURE
            if _SAME_VALUE not in masked[mention.start : mention.end]
            if mention.type in _CLOSED_TYPES or self._is_listed(mention.slots[0])
        )
        return not (patterns.doubt.search(reason) or any(others))

    def _is_listed(self, slot: str) -> bool:
        return bool(self._domain.spec.listed(self._domain.slots[slot].spec))


def _hearings(nbest: NBest) -> list[tuple[Words, float]]:
    shares = softmax({at: hearing.score for at, hearing in enumerate(nbest)}) if nbest else {}
    return [(words(hearing.text), shares[at]) for at, hearing in enumerate(nbest)]


def _without_yes(reading: Reading) -> Reading:
    return replace(reading, acts=tuple(act for act in reading.acts if act.act != "affirm"))


def _own_phrases(domain: Domain) -> Iterator[str]:
    spec = domain.spec
    for slot in spec.slots.values():
        for value, synonyms in spec.listed(slot).items():
            yield from (value, *synonyms)
    for entry in spec.requestable.values():
        yield from entry.examples
    for task in spec.tasks.values():
        yield from () if task.manages else task.examples


@cache
def _load(path: Path) -> dict[Verb, _Patterns]:
    if not path.is_file():
        return {}
    file = _File.model_validate(yaml.load(path.read_bytes(), yaml.CBaseLoader))

    def either(*patterns: str) -> str:
        whole = "|".join(patterns).replace(" |", "|")
        return "(?:" + re.sub(r"\{([a-z]+)\}", lambda m: either(file.parts[m[1]]), whole) + ")"

    def anywhere(patterns: Iterable[str]) -> re.Pattern[str]:
        return re.compile(rf"(?<!\S){either(*patterns)}(?!\S)")

    def of(section: _VerbSection) -> _Patterns:
        # Bounded, since the ways to cut a long run of such words multiply.
        yes = rf"(?:{either(file.before)} ){{0,8}}{either(*section.echo)}"
        yes += rf"(?: {either(file.after)}){{0,5}}(?P<reason> {either(file.reason)}(?: .*)?)?"
        return _Patterns(
            named=anywhere(section.named),
            bare=anywhere(section.bare),
            refused=anywhere(section.refused),
            not_now=anywhere(file.not_now),
            yes=re.compile(yes),
            doubt=anywhere([file.doubt]),
            keep=anywhere(file.keep),
        )

    return {"cancel": of(file.cancel), "change": of(file.change)}
