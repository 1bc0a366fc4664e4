"""What characters a dictation may hold, whatever a recogniser made of them.

A recogniser writes letters singly, runs them together ("wi LL iams"), or writes the word that they
sound like ("tea", "any"). Each becomes a mark: the characters that it may stand for, with weights.
"""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import permutations, product
from string import ascii_lowercase
from typing import NamedTuple

from offhook.languages.en import numerals, phonetics
from offhook.languages.en.common_words import COMMON
from offhook.languages.en.values.pieces import FILLERS, HOMOPHONES
from offhook.languages.grammar import word_set
from offhook.languages.value_type import Words

# Under "" is the weight of its standing for nothing.
Mark = Mapping[str, float]

REPEATS = {"double": 2, "triple": 3, "treble": 3}
ALPHABET = re.findall(
    r"\w+",
    """alpha bravo charlie delta echo foxtrot golf hotel india juliet kilo lima mike november oscar
    papa quebec romeo sierra tango uniform victor whiskey xray yankee zulu""",
)
LETTER_NAMES = {word: word[0] for word in (*ALPHABET, "alfa", "juliett", "whisky", "x ray")} | {
    **{"ay": "a", "bee": "b", "be": "b", "see": "c", "sea": "c", "dee": "d", "gee": "g"},
    **{"aitch": "h", "eye": "i", "jay": "j", "kay": "k", "el": "l", "em": "m", "en": "n"},
    **{"oh": "o", "pee": "p", "pea": "p", "cue": "q", "queue": "q", "are": "r", "tea": "t"},
    **{"tee": "t", "you": "u", "vee": "v", "double you": "w", "ex": "x", "why": "y"},
    **{"zee": "z", "zed": "z", "haitch": "h"},
}
# What `words` makes of some pairs of letters, and of "8TH".
UNSPELLED = {"mister": "mr", "ounce": "oz"} | {
    numerals.ordinal(n): f"{n}{({1: 'st', 2: 'nd', 3: 'rd'}).get(n, 'th')}" for n in range(1, 10)
}
SILENT = (FILLERS - {"so", "okay", "er"}) | word_set("space then capital dash hyphen apostrophe")

_DIGIT_NAMES = {"zero": 0, "nought": 0, "naught": 0, **numerals.UNITS}
_SOUNDS = dict(
    zip(
        ascii_lowercase,
        "e bi si di i ef ji eC ai je ke el em en o pi ku ar es ti yu vi dublu eks wai sed".split(),  # noqa: SIM905
        strict=True,
    )
)
_SOUNDED = (
    *((sound, letter) for letter, sound in _SOUNDS.items()),
    *((phonetics.sounds(word), word[0]) for word in ALPHABET),
    *((phonetics.sounds(word), str(digit)) for word, digit in _DIGIT_NAMES.items()),
)
# "Any" is N, E.
_PAIRS = {_SOUNDS[a] + _SOUNDS[b]: a + b for a, b in product("flmnsx", ascii_lowercase)}

# Names that rhyme, and pairs that differ in one feature which a narrow band loses.
_RHYMING = ("bcdegptvz3", "ajkh8", "iyr59", "qu2w", "lmno", "fsx6")
_CLOSE = word_set("bp bd bv dt pt mn fs sx gj dg cz vz ae ai ir a8 h8 q2 lo ro")
_CONFUSION = {
    **{pair: 0.02 for group in _RHYMING for pair in permutations(group, 2)},
    **{pair: 0.08 for group in _CLOSE for pair in permutations(group, 2)},
    # The same word, and the Roman numeral that some recognisers write.
    **{("o", "0"): 0.9, ("0", "o"): 0.5, ("v", "5"): 0.5},
}
_ANY, _STRAY, _STUTTER, _MISSED, _CUT_OFF = 0.002, 0.02, 0.2, 0.02, 0.03
_LONGEST_RUN_TOGETHER = 3


class Piece(NamedTuple):
    """`words[start:end]` as characters. Unless it is `plain`, they are a guess from its sound."""

    start: int
    end: int
    marks: tuple[Mark, ...]
    plain: bool


def pieces(words: Words, longest: int = _LONGEST_RUN_TOGETHER) -> Iterator[Piece]:
    """An unknown word of up to `longest` letters is taken for those letters."""
    at = 0
    while at < len(words):
        start, times = at, 1
        if words[at] in REPEATS and words[at + 1 : at + 2] not in ((), ("you",)):
            times, at = REPEATS[words[at]], at + 1
        marks, plain, at = _read(words, at, longest)
        if len(marks) == 1 and (example := _example(words, at, marks[0])):
            # The example is there because the letter alone is easily misheard.
            at = example
            marks, plain = ({likeliest(marks[0]): 0.2, words[at - 1][0]: 1.0, "": _ANY},), True
        yield Piece(start, at, marks * times, plain)


@lru_cache(maxsize=512)
def marks_of(words: Words, longest: int = _LONGEST_RUN_TOGETHER) -> tuple[Mark, ...]:
    marks: list[Mark] = []
    for piece in pieces(words, longest):
        for place, mark in enumerate(piece.marks):
            # A long letter is often written twice.
            again = not place and marks and likeliest(marks[-1]) == likeliest(mark)
            marks.append({**mark, "": max(_STUTTER, mark[""])} if again else mark)
    return tuple(marks)


def likeliest(mark: Mark) -> str:
    return max(mark, key=mark.__getitem__)


def likelihood(marks: Sequence[Mark], parts: Sequence[str], left_out: float = _CUT_OFF) -> float:
    """Of the best alignment. It may break off, and leave out parts at either end."""
    meant = "".join(parts)
    edges = [sum(map(len, parts[:count])) for count in range(1, len(parts))]
    row = [1.0]
    for at in range(1, len(meant) + 1):
        row.append(max(row[-1] * _MISSED, left_out * (at in edges)))
    for mark in marks:
        stray, above = mark[""], row
        best = above[0] * stray
        row = [best]
        for character, diagonal, same in zip(meant, above, above[1:], strict=False):
            best = max(diagonal * mark.get(character, _ANY), same * stray, best * _MISSED)
            row.append(best)
    return max(row[-1], _CUT_OFF * max(row), *(left_out * row[edge] for edge in edges))


@lru_cache(maxsize=256)
def mark_for(character: str) -> Mark:
    rivals = {meant: weight for (heard, meant), weight in _CONFUSION.items() if heard == character}
    return {**rivals, character: 1.0, "": _STRAY}


def _read(words: Words, at: int, longest: int) -> tuple[tuple[Mark, ...], bool, int]:
    word, following = words[at], words[at + 1] if at + 1 < len(words) else ""
    if letter := LETTER_NAMES.get(f"{word} {following}"):
        return (mark_for(letter),), True, at + 2
    if word in numerals.TENS and following in numerals.UNITS:
        tens, unit = mark_for(str(numerals.TENS[word] // 10)), str(numerals.UNITS[following])
        return (tens, {"": 1.0, "0": 0.3}, mark_for(unit)), True, at + 2
    if (word, following) == ("i", "am"):
        return ({"i": 0.6, "": 0.6}, {"a": 1.0, "s": 0.1, "": 0.4}, mark_for("m")), False, at + 2
    return *_word(word, longest), at + 1


@lru_cache(maxsize=4096)
def _word(word: str, longest: int) -> tuple[tuple[Mark, ...], bool]:
    if word in SILENT:
        return (), False
    if word in ALPHABET:
        return ({word[0]: 1.0, "": _ANY},), True
    if letter := LETTER_NAMES.get(word):
        # "Be" and "el" may also be two letters.
        both = [mark_for(c) if c == letter else {c: 0.6, "": 1.0} for c in word]
        return tuple(both) if len(word) == 2 and letter in word else (mark_for(letter),), True
    if word in HOMOPHONES and not (word == "to" and longest > _LONGEST_RUN_TOGETHER):
        return ({**mark_for(str(HOMOPHONES[word])), "": 0.1},), True
    if word == "hundred":
        return (mark_for("0"), {"0": 1.0, "": 0.5}), True
    number = (numerals.CARDINALS | _DIGIT_NAMES).get(word)
    written = UNSPELLED.get(word, word) if number is None else str(number)
    if not written.isalpha() or len(written) <= 2 or not re.search("[aeiouy]", written):
        return tuple(mark_for(character) for character in written if character.isalnum()), True
    if word == "and":
        return ({"n": 0.7, "m": 0.2, "": 0.5},), False
    if word == "okay":
        return ({"o": 0.5, "": 1.0}, {"k": 1.0, "": 0.5}), False
    if pair := _PAIRS.get(re.sub("^a", "e", phonetics.sounds(word))):
        return tuple(map(mark_for, pair)), False
    alike = _by_sound(word)
    if len(word) <= longest and word not in COMMON and alike[likeliest(alike)] < 0.5:
        return tuple(map(mark_for, word)), False
    return (alike,), False


def _by_sound(word: str) -> Mark:
    heard, mark = phonetics.sounds(word[:20]), {word[0]: 0.1, "": 0.1}
    for sound, character in _SOUNDED:
        if abs(len(sound) - len(heard)) <= 2:
            weight = 0.8 * math.exp(-2 * phonetics.distance(heard, sound))
            if weight > max(mark.get(character, 0.0), _STRAY):
                mark[character] = weight
    return mark


def _example(words: Words, at: int, letter: Mark) -> int | None:
    """Where "as in boy" or "for Tommy" ends, if it starts here."""
    link = 2 if words[at : at + 2] in (("as", "in"), ("like", "in")) else 1
    if at + link >= len(words) or (link == 1 and words[at] not in ("for", "four", "like", "as")):
        return None
    word = words[at + link]
    if len(word) < 3 or not word.isalpha() or word in numerals.CARDINALS or word in UNSPELLED:
        return None
    if words[at] in ("for", "four"):
        # In "echo four foxtrot" and "B four tea", it is a digit.
        spells = word in LETTER_NAMES or word in COMMON or len(word) == 3
        said_bare = words[at - 1] not in ALPHABET and likeliest(letter).isalpha()
        if not said_bare or (spells and (word[0] != likeliest(letter) or words[at] == "four")):
            return None
    return at + link + 1
