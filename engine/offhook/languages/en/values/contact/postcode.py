"""British postcodes ("SW1A 1AA", "B for Bravo, thirty three, eight T H") and ZIP codes."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from functools import lru_cache
from itertools import product
from random import Random
from string import ascii_lowercase

from offhook.acts import Problem
from offhook.languages.dictation import PLAIN, POSSIBLE, Attempt, Dictated, by_weight
from offhook.languages.en import numerals
from offhook.languages.en.common_words import COMMON, NUMBERS
from offhook.languages.en.values.contact import letters
from offhook.languages.en.values.contact.answers import answer_in, answer_span, at_correction
from offhook.languages.en.values.contact.digits import Digits
from offhook.languages.en.values.contact.letters import Mark, Piece
from offhook.languages.en.values.pieces import EnglishType
from offhook.languages.en.words import words as words_of
from offhook.languages.grammar import outermost, word_set
from offhook.languages.value_type import Match, SlotLimits, Words

# Royal Mail's areas, with the Crown dependencies and the forces' post office.
_AREAS = word_set(
    """ab al b ba bb bd bf bh bl bn br bs bt ca cb cf ch cm co cr ct cv cw da dd de dg dh dl dn dt
    dy e ec eh en ex fk fy g gl gu gy ha hd hg hp hr hs hu hx ig im ip iv je ka kt kw ky l la ld le
    ll ln ls lu m me mk ml n ne ng nn np nr nw ol ox pa pe ph pl po pr rg rh rm s sa se sg sk sl sm
    sn so sp sr ss st sw sy ta td tf tn tq tr ts tw ub w wa wc wd wf wn wr ws wv yo ze"""
)
# The last two letters are never C, I, K, M, O or V, which handwriting confuses with others.
_LAST_LETTERS = "abdefghjlnpqrstuwxyz"
_OUTWARD = re.compile(r"([a-z]{1,2})\d[a-z\d]?")
_INWARD = re.compile(rf"\d[{_LAST_LETTERS}]{{2}}")
_WHOLE = re.compile(_OUTWARD.pattern + _INWARD.pattern)
_BEGUN = re.compile(rf"[a-z]{{0,2}}|{_OUTWARD.pattern}(?:\d[{_LAST_LETTERS}]{{0,2}})?")
_UNKNOWN_AREA, _LETTERED_DISTRICT = 0.01, 0.5
_BEAM, _MOST_MARKS, _MOST_PIECES, _HALVES = 16, 16, 8, 4
# Only characters that were said outright weigh this much.
_OUTRIGHT = 0.25
_FRAGMENT = 0.4


class BritishPostcode(EnglishType, Dictated):
    name = "postcode"

    def find(self, words: Words, now: datetime) -> Iterable[Match]:
        found = list(outermost((*_whole_codes(words), *_corrected(words))))
        span = answer_span(words)
        if found or len(span) > _MOST_PIECES:
            return found
        # Half a postcode is heard, so that the line can ask for all of it.
        begun = _decoded(letters.marks_of(words[span.start : span.stop]), _OUTRIGHT)
        halves = (code for code in begun if _OUTWARD.fullmatch(code) and _prior(code) > _OUTRIGHT)
        return [Match(span.start, span.stop, code.upper(), _FRAGMENT) for code in halves][:1]

    def fits_unasked(self, value: str, weight: float, now: datetime) -> bool:
        return weight > POSSIBLE

    def as_answer(self, text: str, now: datetime) -> float:
        said = _answer(text)
        pieces = [piece for piece in letters.pieces(said) if piece.marks]
        plain = [piece for piece in pieces if _is_telling(piece, said)]
        characters = "".join(letters.likeliest(mark) for piece in plain for mark in piece.marks)
        if len(characters) < 2 or 2 * len(plain) < len(pieces) or len(characters) > _MOST_MARKS:
            return 0.0
        return PLAIN if len(characters) >= 4 and len(plain) >= len(pieces) - 1 else POSSIBLE

    def candidates(self, attempts: Sequence[Attempt], now: datetime) -> Mapping[str, float]:
        """Those of each hearing, and the first half of one with the second half of another."""
        whole: dict[str, float] = defaultdict(float)
        outward: dict[str, float] = defaultdict(float)
        inward: dict[str, float] = defaultdict(float)
        for text, share in (hearing for attempt in attempts for hearing in attempt):
            marks = letters.marks_of(_answer(text))[:_MOST_MARKS]
            for code, weight in _heard(text).items():
                if _WHOLE.fullmatch(code):
                    whole[code] += share * weight
                    inward[code[-3:]] += share * weight
                for half in (
                    (code[:-3],) if _WHOLE.fullmatch(code) else (code, code[:-1], code[:-2])
                ):
                    if _OUTWARD.fullmatch(half):
                        outward[half] += share * weight
            ending = "".join(map(letters.likeliest, marks[-3:]))
            if _INWARD.fullmatch(ending):
                inward[ending] += share
        joined = map("".join, product(by_weight(outward, _HALVES), by_weight(inward, _HALVES)))
        return {_written(code): _prior(code) for code in (*by_weight(whole, _BEAM), *joined)}

    def likelihood(self, text: str, value: str, now: datetime) -> float:
        return _likelihood(text, value)

    def sample(self, random: Random, now: datetime) -> tuple[str, str]:
        area, ending = random.choice(sorted(_AREAS)), "".join(random.choices(_LAST_LETTERS, k=2))
        value = _written(f"{area}{random.randint(1, 29)}{random.randint(0, 9)}{ending}")
        by_word = (
            letters.ALPHABET[ord(c) - ord("A")] if c.isalpha() else numerals.BELOW_100[c]
            for c in value.replace(" ", "")
        )
        return random.choice((value, self.say(value, now), " ".join(by_word))), value

    def vocabulary(self) -> frozenset[str]:
        names = " ".join((*letters.LETTER_NAMES, *letters.REPEATS, *numerals.CARDINALS))
        return word_set(f"{names} as in for") | set(ascii_lowercase)

    def problem(self, value: str, now: datetime) -> Problem | None:
        return "vague" if value.isupper() and _OUTWARD.fullmatch(value.lower()) else None

    def say(self, value: str, now: datetime) -> str:
        if not re.fullmatch("[A-Z0-9]{2,4}(?: [A-Z0-9]{3})?", value):
            return value
        # Without its comma, a voice reads "A" as the article.
        return ". ".join(", ".join(numerals.BELOW_100.get(c, c) for c in p) for p in value.split())


def _is_telling(piece: Piece, said: Words) -> bool:
    word = said[piece.start]
    everyday = piece.end - piece.start == 1 and word in COMMON - NUMBERS and len(word) > 1
    return piece.plain and not everyday


def _whole_codes(words: Words) -> Iterator[Match]:
    pieces = [piece for piece in letters.pieces(words) if piece.marks]
    for first in range(len(pieces)):
        marks: tuple[Mark, ...] = ()
        for last, piece in enumerate(pieces[first : first + _MOST_PIECES], first):
            marks += piece.marks
            if not piece.plain or len(marks) > _MOST_PIECES + 1:
                break
            if len(marks) < 5:
                continue
            codes = [code for code in _decoded(marks, _OUTRIGHT) if _WHOLE.fullmatch(code)]
            # "So two for us" is no postcode, unless one was asked for.
            chatty = sum(not _is_telling(each, words) for each in pieces[first : last + 1]) > 1
            for code in codes[:1]:
                weight = POSSIBLE if chatty or _prior(code) < _OUTRIGHT else 1.0
                yield Match(pieces[first].start, piece.end, _written(code), weight)


def _corrected(words: Words) -> Iterator[Match]:
    """ "B33 8TH, no, 8TJ" and "B33 8TH, sorry, B32" keep the half that was right."""
    at, after = at_correction(words) or (0, 0)
    for wrong in (match for match in outermost(_whole_codes(words[:at])) if match.end == at):
        outward, inward = wrong.value.lower().split()
        end = max(after, answer_span(words).stop)
        marks = letters.marks_of(words[after:end])
        right = "".join(map(letters.likeliest, marks))
        ways = [right, right + inward] if len(right) > 1 and not _INWARD.fullmatch(right) else []
        ways += [outward + inward[: -len(right)] + right] if 0 < len(right) <= 3 else []
        for code in [way for way in ways if _WHOLE.fullmatch(way)][:1]:
            yield Match(wrong.start, end, _written(code))


@lru_cache(maxsize=256)
def _answer(text: str) -> Words:
    """With any correction made."""
    said = answer_in(text)
    return next((words_of(" ".join(match.value)) for match in _corrected(said)), said)


@lru_cache(maxsize=256)
def _heard(text: str) -> Mapping[str, float]:
    return _decoded(letters.marks_of(_answer(text))[:_MOST_MARKS], 0.02)


def _decoded(marks: Sequence[Mark], least: float) -> dict[str, float]:
    """The likeliest beginnings of a postcode that use all the marks, by a beam search."""
    beam = {"": 1.0}
    for mark in marks:
        longer: dict[str, float] = {}
        options = [pair for pair in mark.items() if pair[1] >= least]
        for (begun, before), (character, weight) in product(beam.items(), options):
            code = begun + character
            if _BEGUN.fullmatch(code):
                weight *= before * _prior(code) / _prior(begun)
                longer[code] = max(weight, longer.get(code, 0.0))
        beam = by_weight(longer, _BEAM)
    return beam


@lru_cache(maxsize=8192)
def _prior(code: str) -> float:
    outward = _OUTWARD.match(code)
    if outward is None:
        return 1.0 if len(code) < 2 or code in _AREAS else _UNKNOWN_AREA
    lettered = outward[0][-1].isalpha()
    return math.prod((_UNKNOWN_AREA ** (outward[1] not in _AREAS), _LETTERED_DISTRICT**lettered))


@lru_cache(maxsize=4096)
def _likelihood(text: str, value: str) -> float:
    return letters.likelihood(letters.marks_of(_answer(text)), value.lower().split())


def _written(code: str) -> str:
    return f"{code[:-3]} {code[-3:]}".upper()


class ZipCode(Digits):
    """Five digits, or nine as in 15213-2612."""

    name = "postcode"
    _usual_lengths = (5,)

    def __init__(self) -> None:
        super().__init__(SlotLimits())
        self.max_keys = 5

    def find(self, words: Words, now: datetime) -> Iterable[Match]:
        found = (match for match in super().find(words, now) if len(match.value) >= 3)
        return [replace(match, value=self._spelled(match.value)) for match in found]

    def fits_unasked(self, value: str, weight: float, now: datetime) -> bool:
        return not self.problem(value, now)

    def _fits(self, code: str) -> bool:
        return len(code) in (5, 9)

    def _spelled(self, code: str) -> str:
        return f"{code[:5]}-{code[5:]}" if len(code) == 9 else code

    def say(self, value: str, now: datetime) -> str:
        if not re.fullmatch("[0-9]{5}(?:-[0-9]{4})?", value):
            return super().say(value, now)
        return ", dash, ".join(map(numerals.one_by_one, value.split("-")))
