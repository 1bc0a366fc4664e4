"""Spots whether a caller wants a return, and which leg of a journey they speak of.

The words for it are cues rather than values, and the tagger and the reader pass them over.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from typing import Literal, get_args

from offhook.acts import NBest
from offhook.domain.legs import DAY_RETURN, ONE_WAY, ROUND_TRIP, Legs
from offhook.domain.lexicon import Mention
from offhook.domain.model import Domain
from offhook.languages.grammar import SURE
from offhook.languages.value_type import Words
from offhook.nbest import shares
from offhook.understanding.spotting.pattern_file import load_patterns

# returns.yaml explains them.
Hint = Literal["way_back", "way_out", "leaving", "homeward", "same_day", "moving", "moving_a_ride"]

_FILE = "returns.yaml"
_LIKELY = 0.5
_REACH = 8


class Trips:
    def __init__(self, domain: Domain) -> None:
        self._domain = domain
        self._patterns = load_patterns(domain.language, _FILE)
        self._refusal, self._dropping, self._asked_about = (
            re.compile(f"{self._patterns[name].pattern}$")
            for name in ("refusal", "dropping", "asked_about")
        )

    def cues(self, legs: Legs, nbest: NBest, asked: str | None, now: datetime) -> set[str]:
        """The hints, and the kind of trip, that most of the hearings hold."""
        found: dict[str, float] = defaultdict(float)
        for hearing, share in zip(nbest, shares([each.score for each in nbest]), strict=True):
            for cue in {*self._cues(legs, self._domain.language.words(hearing.text), asked, now)}:
                found[cue] += share
        return {cue for cue, share in found.items() if share > _LIKELY}

    def _cues(self, legs: Legs, said: Words, asked: str | None, now: datetime) -> Iterator[str]:
        text, patterns = " ".join(said), self._patterns
        if patterns["unrelated"].search(text):
            return
        sure = [m for m in self._domain.lexicon.mentions(said, now) if not m.sounds_like]
        hints = {hint for hint in get_args(Hint) if patterns[hint].search(text)}
        # "Back to Boston" heads for a place, and "back to Friday" moves a day.
        names_place = any(legs.origin in m.slots for m in sure)
        yield from hints - ({"moving", "moving_a_ride"} if names_place else {"homeward"})
        if not hints & {"same_day", "way_out"} and self._starts_for_home(legs, said, sure):
            yield "homeward"
        dated = [m.start for m in sure if m.weight >= SURE and m.type in ("date", "time")]
        days = [m for m in sure if m.type == "date"]
        links = (" ".join(said[a.end : b.start]) for a in days for b in days if a.end < b.start)
        if any(map(patterns["until"].fullmatch, links)):
            yield "until"
        wanted, unwanted = [], set()
        for start, end, trip in sorted(self._spans(legs, said, sure, asked), key=lambda s: s[:2]):
            before = " ".join(said[max(0, start - _REACH) : start])
            refused = (
                self._refusal.search(before)
                or (trip != ONE_WAY and self._dropping.search(before))
                or patterns["refusal_after"].match(" ".join(said[end:]))
                or patterns["no_return"].match(" ".join(said[max(0, start - 1) : end]))
            )
            # "I'm not coming back on Sunday" refuses only the day.
            if (
                refused
                and max(dated, default=-1) < end
                and not patterns["whole_ticket"].search(text)
            ):
                unwanted.add(trip or ROUND_TRIP)
            elif trip and not self._asked_about.search(before):
                wanted.append(trip)
        if wanted:
            yield DAY_RETURN if DAY_RETURN in wanted and wanted[-1] != ONE_WAY else wanted[-1]
        elif unwanted:
            yield ONE_WAY if ROUND_TRIP in unwanted else ROUND_TRIP

    def _starts_for_home(self, legs: Legs, said: Words, sure: list[Mention]) -> bool:
        """A way back that is spoken of before any place or day has no way out."""
        text = " ".join(said)
        back = self._patterns["way_back"].search(text)
        told = [
            m for m in sure if m.weight >= SURE and (legs.origin in m.slots or m.type == "date")
        ]
        if not back or len({m.start for m in told if m.type == "date"}) > 1:
            return False
        if self._patterns["a_ride_home"].search(text):
            told = [m for m in told if m.type != "date"]
            if not told:
                return True
        return bool(told) and text.count(" ", 0, back.start()) < min(m.start for m in told)

    def _spans(
        self, legs: Legs, said: Words, sure: list[Mention], asked: str | None
    ) -> Iterator[tuple[int, int, str | None]]:
        """Each kind of trip that is named and, with none, each mention of the way back."""
        words = self._domain.language.words
        called = (name for s in legs.when_back for name in self._domain.slots[s].spec.called)
        names = [words(name) for name in called]
        # "A single ticket" may say how many.
        counts = [m for m in sure if asked in m.slots and m.type == "number" and m.weight >= SURE]
        for m in (m for m in sure if legs.trip in m.slots and m.weight >= SURE):
            is_count = any(c.start <= m.start and m.end <= c.end for c in counts)
            if not (is_count or any(said[m.start : m.start + len(n)] == n for n in names)):
                yield m.start, m.end, m.value
        text = " ".join(said)
        for name, trip in (("both_ways", ROUND_TRIP), ("way_back", None)):
            for found in self._patterns[name].finditer(text):
                start = text.count(" ", 0, found.start())
                yield start, start + len(found[0].split()), trip
