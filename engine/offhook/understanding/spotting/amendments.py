"""Spots a request to cancel or change a booking, and a yes or no that repeats the line's own verb.

It uses patterns and no trained model: a caller who asked must hear what stands, on any line, and
at "Shall I cancel it?" the word that elsewhere means stop means yes.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from datetime import datetime
from itertools import filterfalse
from typing import get_args

from offhook.acts import Act, Amendment, Facts, NBest, Reading, Readings, Verb, has
from offhook.domain.lexicon import Mention
from offhook.domain.model import Domain
from offhook.languages.grammar import SURE
from offhook.languages.language import Language
from offhook.languages.value_type import Words
from offhook.nbest import shares
from offhook.understanding.reader.labels import TurnAct
from offhook.understanding.spotting.pattern_file import load_patterns, pattern_texts

_FILE = "amendments.yaml"
_LIKELY, _MEANT = 0.5, 0.85
_MOST_WORDS_OF_A_YES = 40
_SAME_VALUE = "_"
# A longer name or address could be nearly any words.
_CLOSED_TYPES = ("date", "time", "number", "digits", "phone", "postcode", "email")


class Amendments:
    def __init__(self, domain: Domain) -> None:
        self._domain = domain
        self._patterns = load_patterns(domain.language, _FILE)
        self._yeses = {verb: _whole_yes(verb, domain.language) for verb in get_args(Verb)}
        own = map(self._asked_in, map(domain.language.words, _own_phrases(domain)))
        self._proofs = {slot for t in domain.tasks.values() if t.manages for slot in t.slots}
        self._taught = {asked.verb for asked in own if asked and not asked.withdrawn}

    def read(
        self, asking: tuple[Verb, Facts] | None, nbest: NBest, readings: Readings, now: datetime
    ) -> tuple[Readings, Amendment | None]:
        """`asking` is what the line has asked leave to do, with the values that it read out."""
        if asking:
            readings, is_yes = self._answering(*asking, nbest, readings, now)
            if is_yes:
                return readings, None
        asked = self._asked(nbest, readings) or self._addition(nbest, readings)
        task = self._domain.tasks.get(readings[0].intent or "")
        said = " ".join(self._domain.language.words(nbest[0].text)) if nbest else ""
        if not asked and (not task or task.manages) and self._patterns["anew"].search(said):
            managed = (each.manages for each in (task, *self._domain.tasks.values()) if each)
            if booked := next(filter(None, managed), None):
                return tuple(replace(each, intent=booked) for each in readings), None
        if (asked and asked.verb == "change") or (task and task.changes):
            readings = self._without_old_values(nbest, readings, now)
        return readings, asked

    def meant(
        self, found: Amendment | None, sensed: Mapping[TurnAct, float], nbest: NBest, is_other: bool
    ) -> Amendment | None:
        """With the reader's word. `is_other`: the line takes it for a new booking or a question."""
        verb = next((verb for verb in self._yeses if sensed.get(verb, 0.0) >= _MEANT), None)
        if verb == "cancel" and sensed["book"] > _LIKELY:
            return found
        if verb is None or not nbest:
            return found
        said = " ".join(self._domain.language.words(nbest[0].text))
        if found is None:
            # Only its own words could show that it names a booking.
            stands = bool(self._patterns["standing"].search(said))
            return Amendment(verb, names_booking=stands) if stands or not is_other else None
        # "We have a table, but" may lead up to either.
        is_open = not (found.withdrawn or self._patterns["moving"].search(said))
        cancels = is_open and verb == "cancel" and sensed["change"] < _LIKELY
        return replace(found, verb=verb) if cancels else found

    def _addition(self, nbest: NBest, readings: Readings) -> Amendment | None:
        """An item that is worded as one more: "and a muffin", "throw in a cookie"."""
        if not any(act.item for act in readings[0].acts):
            return None
        adds, apart = self._patterns["addition"], self._patterns["separate"]
        heard = ((" ".join(said), share) for said, share in self._hearings(nbest))
        chance = sum(share for text, share in heard if adds.search(text) and not apart.search(text))
        return Amendment("change") if chance >= _LIKELY else None

    def _without_old_values(self, nbest: NBest, readings: Readings, now: datetime) -> Readings:
        """In "move my Friday table", Friday only says which. A proof does too, and is kept."""
        said = self._domain.language.words(nbest[0].text) if nbest else ()
        mentions = [m for m in self._domain.lexicon.mentions(said, now) if not m.sounds_like]
        valued = {at for m in mentions if m.weight >= SURE for at in range(m.start, m.end)}
        text = " ".join(_SAME_VALUE if at in valued else word for at, word in enumerate(said))
        if self._patterns["rebooking"].search(text):
            return readings
        values = _only_within(self._patterns["identifying"], text, mentions)
        items = _only_within(self._patterns["ordered_before"], text, mentions)

        def is_old(act: Act) -> bool:
            told = act.act in ("inform", "wish") and act.slot not in self._proofs
            return told and act.value in (items if act.item else values)

        return tuple(replace(r, acts=tuple(filterfalse(is_old, r.acts))) for r in readings)

    def _asked(self, nbest: NBest, readings: Readings) -> Amendment | None:
        """What most of the hearings ask for."""
        heard = [(self._asked_in(said), share) for said, share in self._hearings(nbest)]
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
        yes = no = 0.0
        for said, share in self._hearings(nbest):
            if self._is_withdrawn(verb, said):
                no += share
            elif self._is_yes(self._yeses[verb], said, read_out, now):
                yes += share
        if no >= _LIKELY and has(readings[0].acts, "inform", "change", "deny"):
            # "Keep the day, but make it eight" says more than no.
            return tuple(map(_without_yes, readings)), False
        answers = [Reading((Act("affirm"),), yes), Reading((Act("negate"),), no)]
        answers += _of_the_rest(readings, yes, 1 - yes - no)
        likely = (reading for reading in answers if reading.probability > 1e-9)
        return tuple(sorted(likely, key=lambda reading: -reading.probability)), yes >= _LIKELY

    def _asked_in(self, said: Words) -> Amendment | None:
        patterns = self._patterns
        # "We can't make it, so could we move it?" is no cancellation.
        moves = patterns["moving"].search(" ".join(said)) and "cancel" not in said
        for verb in reversed(self._yeses) if moves else self._yeses:
            text = patterns[f"{verb}_refused"].sub("-", " ".join(said))
            named, bare = (patterns[f"{verb}_{way}"].search(text) for way in ("named", "bare"))
            if (named or bare) and not patterns["not_now"].search(text):
                return Amendment(
                    verb, names_booking=bool(named or patterns["standing"].search(text))
                )
        withdrawn = (verb for verb in self._yeses if self._is_withdrawn(verb, said))
        return next((Amendment(verb, withdrawn=True) for verb in withdrawn), None)

    def _is_withdrawn(self, verb: Verb, said: Words) -> bool:
        return any(self._patterns[n].search(" ".join(said)) for n in ("keep", f"{verb}_refused"))

    def _is_yes(self, yes: re.Pattern[str], said: Words, read_out: Facts, now: datetime) -> bool:
        if len(said) > _MOST_WORDS_OF_A_YES:
            return False
        mentions = [m for m in self._domain.lexicon.mentions(said, now) if not m.sounds_like]
        masked = list(said)
        for mention in mentions:
            if any(read_out.get(slot) == mention.value for slot in mention.slots):
                masked[mention.start : mention.end] = [_SAME_VALUE] * (mention.end - mention.start)
        found = yes.fullmatch(" ".join(said)) or yes.fullmatch(" ".join(masked))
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
        return not (self._patterns["doubt"].search(reason) or any(others))

    def _is_listed(self, slot: str) -> bool:
        return bool(self._domain.spec.listed(self._domain.slots[slot].spec))

    def _hearings(self, nbest: NBest) -> Iterable[tuple[Words, float]]:
        said = (self._domain.language.words(hearing.text) for hearing in nbest)
        return zip(said, shares([hearing.score for hearing in nbest]), strict=True)


def _only_within(pattern: re.Pattern[str], text: str, mentions: list[Mention]) -> set[str]:
    """The values that are named in the pattern's matches, and nowhere else."""
    places = {
        at
        for found in pattern.finditer(text)
        for at in range(text.count(" ", 0, found.start()), text.count(" ", 0, found.end()) + 1)
    }
    outside = {m.value for m in mentions if places.isdisjoint((m.start, m.end - 1))}
    return {m.value for m in mentions if m.end - 1 in places} - outside


def _of_the_rest(readings: Readings, yes: float, rest: float) -> list[Reading]:
    """Those of the other hearings. The share that is already a `yes` must not count twice."""
    agreed = sum(each.probability for each in readings if has(each.acts, "affirm"))
    left = 1 - yes / agreed if agreed > yes else 0.0
    chances = [each.probability * (left if has(each.acts, "affirm") else 1) for each in readings]
    scale = rest / max(sum(chances), rest, 1e-9)
    return [replace(r, probability=p * scale) for r, p in zip(readings, chances, strict=True)]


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


def _whole_yes(verb: Verb, language: Language) -> re.Pattern[str]:
    """A whole turn, whose group `reason` is what follows the yes."""
    names = ("before", f"{verb}_echo", "after", "reason")
    before, echo, after, reason = (
        "|".join(pattern_texts(language, _FILE)[n]) or "(?!)" for n in names
    )
    # Bounded, since the ways to cut a long run of such words multiply.
    return re.compile(
        rf"(?:(?:{before}) ){{0,8}}(?:{echo})(?: (?:{after})){{0,5}}"
        rf"(?P<reason> (?:{reason})(?: .*)?)?"
    )
