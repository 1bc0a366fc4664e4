"""What the English value types share."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from datetime import datetime

from offhook.languages.composition import VALUE, Composition, Span, by_span, cuts, marked
from offhook.languages.en import numerals
from offhook.languages.en.common_words import FUNCTION
from offhook.languages.en.fluency import (
    HESITATIONS,
    Fluent,
    is_figure,
    restarts,
    unbroken,
    unhesitating,
)
from offhook.languages.en.words import words
from offhook.languages.grammar import Found, Grammar, Meanings, Rule, any_of, outermost, word_set
from offhook.languages.value_type import Match, ValueType, Words

FILLERS = HESITATIONS | word_set("well please thanks okay so its just")
# What recognisers write for a number said on its own.
HOMOPHONES = {"won": 1, "to": 2, "too": 2, "tree": 3, "for": 4, "fore": 4, "ate": 8}
# After a number, these show that it counts something, and so is no hour or year.
COUNTED = word_set(
    """people person persons passenger passengers adult adults child children kid kids guest guests
    traveler travelers ticket tickets seat seats bag bags room rooms minute minutes day days week
    weeks nights month months year years dollar dollars pounds euros ounce ounces percent way"""
)
# After a number, these show that it counts nothing that is yet to be named.
AFTER_A_NUMBER = (FUNCTION | FILLERS | {"", *numerals.WEEKDAYS}) - {"of", "more", "other"}
AFTER_A_NUMBER |= word_set("today tonight tomorrow next instead")

UNIT = any_of(numerals.UNITS)
_UNIT_ORDINAL = any_of(word for word, n in numerals.ORDINALS.items() if n < 10)
_TENS = any_of(numerals.TENS)
TWO_DIGIT = rf"(?:{_TENS}(?: {UNIT}\b|\b(?! {_UNIT_ORDINAL}\b))|{any_of(numerals.TEENS)})"
SMALL = rf"(?:{TWO_DIGIT}|{UNIT}|\d\d?)"
ORDINAL = rf"(?:{_TENS} {_UNIT_ORDINAL}|{any_of(numerals.ORDINALS)})"
_HUNDREDS = rf"(?:(?:a|{SMALL}) hundred(?: (?:and )?{SMALL})?|\d{{3}}|{SMALL})"
CARDINAL = (
    rf"(?:(?:(?:a|{_HUNDREDS}) (?:million|thousand)(?: and)? ){{0,2}}"
    rf"(?:(?:a|{_HUNDREDS}) (?:million|thousand)|{_HUNDREDS})|\d{{1,{numerals.MAX_DIGITS}}}|zero)"
)


# Between a value and the part of it that the caller takes back.
_SLIP = (
    "(?:no|sorry|i mean|i meant|actually|or rather|rather|make that|make it|wait|oops|correction"
    "|scratch that|that should be|i meant to say|i should say)"
)
_PAUSE = "(?:(?:oh|well|im) )"
CORRECTED = rf"{VALUE} (?:{_PAUSE}{{0,2}}{_SLIP} ){{1,4}}{_PAUSE}?"
AROUND_A_PART = FILLERS | word_set(
    """no nope not quite wrong sorry oh oops wait actually rather i im mean meant said make that
    thats it is was should be instead"""
)


# In any other, a repeat or a sound may be part of the value: "five five five", "a, eh, b".
_OF_SCALES = ("date", "time", "number", "money")
_OF_A_CLOCK = word_set("am pm oclock ish sharp in")


class EnglishGrammar(Grammar):
    fillers = FILLERS


class EnglishComposition(Composition):
    fillers = FILLERS


def corrections(parts: Iterable[Rule]) -> list[Rule]:
    """A part that is put right in the same breath: "April 12th, I mean the 13th"."""
    return [(f"{CORRECTED}(?:{pattern})", read) for pattern, read in parts]


def recount(units: str, find: Callable[[Words, datetime], Iterable[Match]]) -> Rule:
    """ "In two weeks, I mean three" is read again with the other count."""
    counted = re.compile(rf"\b(?:an?|{SMALL}) ({units})\b")

    def read(found: Found) -> Meanings:
        if not found["unit"] and found.after not in AFTER_A_NUMBER:
            return {}
        said, changes = counted.subn(
            lambda old: f"{found['count']} {found['unit'] or old[1]}", " ".join(found.inner)
        )
        meant = tuple(said.split())
        return by_span(find(meant, found.now)).get((0, len(meant)), {}) if changes == 1 else {}

    return rf"{CORRECTED}(?P<count>{SMALL})(?: (?P<unit>{units}))?", read


def _as_said(matches: list[Match], fluent: Fluent, said: Words) -> list[Match]:
    if len(fluent.words) == len(said):
        return matches
    spans = (fluent.as_said(match.start, match.end) for match in matches)
    return [
        replace(m, start=start, end=end) for m, (start, end) in zip(matches, spans, strict=True)
    ]


def _false_starts(said: Words, spans: Mapping[Span, Meanings]) -> set[Span]:
    """ "Four, yeah, four cookies" has one count, unlike "six six inch subs"."""

    def weight(words: range) -> float:
        return max(spans.get((words.start, words.stop), {}).values(), default=0.0)

    return {
        (first.start, first.stop)
        for first, again in restarts(said)
        if first.stop < again.start
        and weight(again) >= weight(first)
        and not any(map(is_figure, said[: first.start][-1:]))
        # In "for two, uh, two thirty" the second begins a time.
        and not any(is_figure(word) or word in _OF_A_CLOCK for word in said[again.stop :][:1])
    }


class EnglishType(ValueType):
    words = staticmethod(words)
    _grammar: Grammar
    _composition: Composition = Composition()
    # What each part of a value, said by itself, makes of the value that is held.
    _parts: Grammar = Grammar()

    def find(self, words: Words, now: datetime) -> Iterable[Match]:
        """Restarts are passed over only where that makes more of the words one value.

        So "November third, nineteen, nineteen forty-one" has one, and "March nineteen, nineteen
        forty-one" has none.
        """
        if self.name not in _OF_SCALES:
            return self._find(words, now)
        plain, bold = unhesitating(words), unbroken(words)
        found = _as_said(self._find(plain.words, now), plain, words)
        if bold == plain:
            return found
        spans = by_span(found)
        wider = [
            match
            for match in _as_said(self._find(bold.words, now), bold, words)
            if (match.start, match.end) not in spans and not cuts((match.start, match.end), spans)
        ]
        dropped = _false_starts(words, spans)
        return [m for m in outermost((*found, *wider)) if (m.start, m.end) not in dropped]

    def _find(self, words: Words, now: datetime) -> list[Match]:
        plain = self._grammar.find(words, now)
        return marked(self._composed(plain, words, now), plain) if plain else plain

    def _composed(self, plain: list[Match], words: Words, now: datetime) -> list[Match]:
        return self._composition.built_on(plain, words, now)

    def amended(self, held: str, words: Words, now: datetime) -> Iterable[Match]:
        fluent = unhesitating(words)
        parts = _as_said(self._parts.find(fluent.words, now, held), fluent, words)
        wholes = by_span(self.find(words, now)) if parts else {}
        return [
            replace(part, start=0, end=len(words))
            if AROUND_A_PART.issuperset(words[: part.start] + words[part.end :])
            else part
            for part in parts
            if not cuts((part.start, part.end), wholes)
        ]

    def vocabulary(self) -> frozenset[str]:
        return self._grammar.vocabulary | self._composition.vocabulary
