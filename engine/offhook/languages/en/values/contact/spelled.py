"""Names and codes given letter by letter: "B as in Bravo, double L, seven"."""

import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from random import Random
from string import ascii_uppercase

from offhook.acts import Problem
from offhook.languages.dictation import PLAIN, Attempt, Dictated, Hearing, recombined
from offhook.languages.en import numerals
from offhook.languages.en.common_words import COMMON
from offhook.languages.en.values.contact import letters
from offhook.languages.en.values.contact.answers import answer_in
from offhook.languages.en.values.contact.digits import read_digits
from offhook.languages.en.values.contact.letters import REPEATS
from offhook.languages.en.values.pieces import FILLERS, TWO_DIGIT, UNIT, EnglishGrammar, EnglishType
from offhook.languages.grammar import Found, Meanings, any_of, word_set
from offhook.languages.value_type import Match, SlotLimits, Words

# After a number, `words` takes these letters for a time of day.
_NAMES = letters.LETTER_NAMES | {"am": "am", "pm": "pm"}
_EVERYDAY_NAMES = ("am", "are", "be", "see", "why", "you")
_EXAMPLES = word_set("november love money happy good home night nice time open price")
_LETTER = rf"(?:{any_of(_NAMES)}|[a-z])\b"
# A recogniser may run a code together: "bx7", "kt". `_in_capitals` marks any other letters.
_RUN_TOGETHER = r"(?:[a-z]*\d[a-z\d]*|(?!hmm|mm|mhm)[b-df-hj-np-tv-xz]{2,6}|[A-Z]+)\b"
_MIXED = re.compile(r"[a-z]+\d[a-z\d]*")
# Letters and digits, more than a time or a flat's number has.
_PLAIN_CODE = re.compile(r"(?!\d+[AP]M$)(?=.*\d)(?=.*[A-Z]).{5,}")
# The three letters that follow it in a British registration may spell any word.
_HALF_A_PLATE = re.compile(r"[a-z]{2}\d\d")
_YESES = word_set("yes yep yup")
_KNOWN = _YESES.union(COMMON, FILLERS, letters.SILENT, numerals.CARDINALS, *map(str.split, _NAMES))
_KNOWN_IN_A_PLATE = _YESES | COMMON
_EXAMPLE = r"(?:as in|like in|like|for) (?P<example>(?!and\b)[a-z]{3,})\b"
_ITEM = (
    rf"(?:(?:capital )?(?P<letter>{_LETTER})(?: {_EXAMPLE})?"
    rf"|(?P<number>{TWO_DIGIT}|{UNIT}|zero)\b|(?P<together>{_RUN_TOGETHER})|(?:dash|hyphen|(?P<mark>apostrophe))\b)"
)
_REPEATED = rf"(?:(?P<repeat>{any_of(REPEATS)}) )??{_ITEM}"
_NAMED_FIRST = re.compile(r"(?!double|triple|capital)[a-z]{3,} [a-z] (?!as |for |like )")
_ITEMS = re.compile(rf"\b{_REPEATED}")
_UNNAMED = re.sub(r"\?P<\w+>", "?:", _REPEATED)
_RUN = rf"{_UNNAMED}(?: (?:(?:uh|um|then) )?{_UNNAMED})*"
_AGE = rf"\d\d\d?|{TWO_DIGIT}|(?:{UNIT}|oh|zero) (?:{UNIT}|oh|zero)"
_PLATE = rf"(?P<area>[a-z] ?[a-z]|[a-z](?=\d)) ?(?P<age>{_AGE}) (?P<rest>[a-z]{{3}})"


def _characters(item: re.Match[str]) -> str:
    if item["example"]:
        # The example is there because the letter alone is easily misheard.
        once = item["example"][0]
    elif item["letter"]:
        once = _NAMES.get(item["letter"], item["letter"])
    else:
        once = read_digits(item["number"]) if item["number"] else item["together"]
        once = once or ("'" if item["mark"] else "-")
    return once.upper() * REPEATS.get(item["repeat"], 1)


def _word(found: Found) -> Meanings:
    items = list(_ITEMS.finditer(found.text))
    word = "".join(map(_characters, items)).lower()
    if found.before == "with" and found.text.startswith("a ") and word[1] in word[2:]:
        # "It's with a Z, Z H A N G."
        word = word[2:]
    elif found.words[: found.start][-2:] == ("with", "one") and word[0] in word[1:]:
        word = word[1:]
    # In "Mike, S M I T H", the first word is no letter.
    named_first = _NAMED_FIRST.match(found.text)
    telling = sum(item[0] not in COMMON for item in items)
    return {word: 1.0} if 3 <= len(word) <= 30 and telling >= 2 and not named_first else {}


# "For" brings an example only where no count follows: "L E E for two".
_AS_IN = rf"(?:as in|like in|like|for(?! {any_of(COMMON - _EXAMPLES)}\b)) [a-z]{{3,}}"
_ONE_LETTER = rf"(?:{any_of(REPEATS)} )??(?:capital )?{_LETTER}(?: {_AS_IN})?"
_WORDS = EnglishGrammar(
    (rf"{_ONE_LETTER}(?: (?:(?:apostrophe|hyphen|dash|uh|um) )?{_ONE_LETTER}){{1,30}}", _word)
)


def spelled_words(words: Words, now: datetime) -> list[Match]:
    """Each word of 3 to 30 letters that is given letter by letter, in lower case."""
    return _WORDS.find(words, now)


class Spelled(EnglishType, Dictated):
    name = "spelled"

    def __init__(self, limits: SlotLimits) -> None:
        self._length = limits.length
        self._grammar = EnglishGrammar(
            (_RUN, self._run),
            (_RUN + "".join(f"(?<! {name})" for name in _EVERYDAY_NAMES), self._run),
            (r"[a-z]{2,30}", self._whole_word),
            (_PLATE, self._plate),
        )

    def find(self, words: Words, now: datetime) -> Iterable[Match]:
        """In "B33 8TH" the ordinal is three characters of the code."""
        said = list(words)
        for at, word in enumerate(words[1:], 1):
            in_a_code = _MIXED.fullmatch(words[at - 1]) or (
                at > 1 and len(words[at - 2]) == 1 and words[at - 1] in numerals.CARDINALS
            )
            said[at] = letters.UNSPELLED.get(word, word) if in_a_code else word
            said[at] = _in_capitals(said[at]) if _MIXED.fullmatch(words[at - 1]) else said[at]
        return super().find(tuple(said), now)

    def as_answer(self, text: str, now: datetime) -> float:
        return PLAIN if self._whole_code(text, now) else 0.0

    def candidates(self, attempts: Sequence[Attempt], now: datetime) -> Mapping[str, float]:
        codes = (
            tuple(Hearing(code, share) for text, share in each if (code := self._code(text, now)))
            for each in attempts
        )
        return dict.fromkeys(recombined(list(filter(None, codes))), 1.0)

    def likelihood(self, text: str, value: str, now: datetime) -> float:
        heard = self._code(text, now).lower()
        return letters.likelihood([*map(letters.mark_for, heard)], [value.lower()])

    def _code(self, text: str, now: datetime) -> str:
        """An attempt is a value that was found, or the words of a whole answer."""
        return text if _is_code(text) else self._whole_code(text, now)

    def _whole_code(self, text: str, now: datetime) -> str:
        """Where a code was asked for, "AB 12 CDE" is one."""
        said = list(map(_in_capitals, answer_in(text)))
        if len(said) == 2 and _HALF_A_PLATE.fullmatch(said[0]) and len(said[1]) == 3:
            said[1] = said[1] if said[1] in _YESES else said[1].upper()
        whole = (m for m in self.find(tuple(said), now) if m.end - m.start == len(said))
        best = max(whole, key=lambda match: match.weight, default=None)
        return best.value if best and _PLAIN_CODE.fullmatch(best.value) else ""

    def _run(self, found: Found) -> Meanings:
        items = list(_ITEMS.finditer(found.text))
        code = "".join(map(_characters, items)).replace("'", "")
        if not code:
            return {}
        # "Are you", "a hotel" and "two" are everyday words.
        telling = sum(len(_characters(i)) for i in items if i[0] not in COMMON and not i["number"])
        first, last = items[0][0] in _EVERYDAY_NAMES, items[-1][0] in _EVERYDAY_NAMES
        if all(item[0] in _EVERYDAY_NAMES for item in items) or found.text == "oh":
            return {}
        if not found.alone and (first or not telling or telling + len(code) < 4):
            return {}
        weight = 0.4 if last or not telling else 1.0
        meanings = {code: weight}
        if "oh" in found.text.split() and any(map(str.isdigit, code)):
            with_zero = ("0" if item["letter"] == "oh" else _characters(item) for item in items)
            meanings = {"".join(with_zero): weight, code: 0.5 * weight}
        return {c: 0.4 * w if self.problem(c, found.now) else w for c, w in meanings.items()}

    def _plate(self, found: Found) -> Meanings:
        """The last letters of "AB12 CDE" may well look like a word."""
        is_half = _HALF_A_PLATE.fullmatch(found.text.split()[0]) and found["rest"] not in _YESES
        if not is_half and not _KNOWN_IN_A_PLATE.isdisjoint((found["area"], found["rest"])):
            return {}
        code = f"{found['area']}{read_digits(found['age'])}{found['rest']}".replace(" ", "").upper()
        return {code: 0.4 if self.problem(code, found.now) else 1.0}

    def _whole_word(self, found: Found) -> Meanings:
        """A recogniser may write "S, M, I, T, H" as "Smith"."""
        return {found.text.upper(): 0.4} if found.alone and found.text not in COMMON else {}

    def sample(self, random: Random, now: datetime) -> tuple[str, str]:
        code = "".join(random.choices(ascii_uppercase, k=self._length or random.randint(3, 7)))
        style = random.choice(("{0}", "{0}", "{1}", "{0} as in {1}"))
        said = (style.format(letter, letters.ALPHABET[ord(letter) - ord("A")]) for letter in code)
        return " ".join(said), code

    def vocabulary(self) -> frozenset[str]:
        return self._grammar.vocabulary | set(ascii_uppercase.lower())

    def problem(self, value: str, now: datetime) -> Problem | None:
        return "length" if _is_code(value) and self._length not in (None, len(value)) else None

    def say(self, value: str, now: datetime) -> str:
        if not _is_code(value):
            return value
        # Without its comma, a voice reads "A" as the article.
        return ", ".join(numerals.BELOW_100.get(c, c).replace("-", "dash") for c in value)


def _in_capitals(word: str) -> str:
    """If it is two or three letters that are no word: the "cde" of "ab12 cde"."""
    return word.upper() if word.isalpha() and 1 < len(word) < 4 and word not in _KNOWN else word


def _is_code(value: str) -> bool:
    return re.fullmatch("[A-Z0-9-]+", value) is not None
