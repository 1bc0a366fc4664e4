"""A person's name: "my name is Dana Whitlock", "under Okafor", "O, K, A, F, O, R"."""

import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import dropwhile
from random import Random
from string import ascii_lowercase

from offhook.languages.dictation import FAINT, PLAIN, POSSIBLE, Attempt, Dictated
from offhook.languages.en import phonetics
from offhook.languages.en.common_words import COMMON, FUNCTION, NUMBERS
from offhook.languages.en.values.contact import name_attempts
from offhook.languages.en.values.contact.answers import (
    answer_in,
    answer_span,
    as_in_text,
    capitalised,
    written_words,
)
from offhook.languages.en.values.contact.name_attempts import HeardName
from offhook.languages.en.values.contact.spelled import spelled_words
from offhook.languages.en.values.pieces import FILLERS, EnglishType
from offhook.languages.en.words import words as words_of
from offhook.languages.grammar import any_of, word_set
from offhook.languages.value_type import ANY_DAY, Match, Words

# The weight of words that nothing marks as a name. They count only as the answer to the question.
BARE = 0.5

_MOST_PARTS = 4
_LONGEST_CUE = 6
_TITLES = word_set("mister mrs missus ms mx miss doctor dr professor")
_NOT_NAMES = (
    COMMON
    | _TITLES
    | word_set(
        """human representative receptionist manager supervisor staff assistant assistance customer
        service support menu undo previous reset quit exit pause huh excuse louder slower cheers
        absolutely definitely certainly awesome excellent wonderful cool incorrect nevermind
        whichever spell spelled spelt spelling misspelled written space surname party table
        reservation appointment ticket tickets guests noon midnight oclock music silence noise
        laughter lunch lunchtime brunch dinner breakfast weekend apostrophe hyphen dash double
        capital"""
    )
    # What callers say of the line, or of a question: "that's silly".
    | word_set(
        """silly crazy stupid ridiculous rubbish awful terrible useless daft annoying nonsense
        weird absurd hopeless pointless confusing frustrating unbelievable outrageous"""
    )
)
# Everyday words that are names too, beside another or after a cue.
_MONTHS = word_set("april may june august")
_ALSO_NAMES = _MONTHS | word_set("will hope long day price best love little")
# These are a name only as the first of several words, and those only as a later one.
_FIRST_ONLY = word_set("sunday monday tuesday wednesday thursday friday saturday january")
_LATER_ONLY = word_set("good early march weeks money call low person")
_PREFIXES = {"o": "o'", "d": "d'", "mc": "mc"}
_JOINS = {"hyphen": "-", "dash": "-", "apostrophe": "'"}
_CUE = re.compile(
    r"\b(?:(?:sur)?names?(?: is| to| should be| will be| would be)?|(?:in|under|by) the name of"
    rf"|under|call me)(?: (?:uh|um|actually|spelled|{any_of(_TITLES)}))*$"
)
_SURNAME = re.compile(
    r"(?:and )?(?:my |the )?(?:(?:last|family|second) |sur)names?(?: is)?(?: spelled| spelt)? "
)
# Two words that are each written letter by letter: "D-A-N-A, W-A-L-K-E-R".
_LETTERS = r"(?<![\w-])[A-Za-z](?:-[A-Za-z]){2,}(?![\w-])"
_TWO_SPELLED = re.compile(rf"({_LETTERS})[,.;]? +({_LETTERS})")
# "Jo. Jo Summer"
_BEGUN_AGAIN = re.compile(r"(?i)\b([a-z]{2,})[.,]+ (?=\1 [a-z])")
_BOTH_WORDS, _SOUND_MARGIN = 0.7, 0.08
_OFFER_TO_SPELL = re.compile(
    r"(?i)\b(?:i(?:'ll| will| can)?|let me) spell(?: (?:it|that|out|for|to|you))*\b:?"
)
_OBJECTING = word_set("no sorry actually")
_BEFORE_SPELLING = word_set("thats that is its it which and spelled spelt written as like so space")
_AROUND_AN_ANSWER = (
    FILLERS
    | _TITLES
    | word_set("yes yeah sure oh it is im i am this thats that would be put for make use thank you")
)
_FIRST_NAMES = ("Dana", "Maria", "James", "Sarah", "David", "Anna", "Robert", "Linda")
_LAST_NAMES = (
    "Smith", "Garcia", "Miller", "Johnson", "Patel", "Wilson", "Chen", "Martinez", "Taylor",
    "Robinson", "Murphy", "Walker",
)  # fmt: skip

_OF_A_SURNAME = re.compile(r"\b(?:sur|last |family )names?\b")


class Name(EnglishType, Dictated):
    name = "name"

    def find(self, words: Words, now: datetime) -> Iterator[Match]:
        spellings = {match.start: match for match in spelled_words(words, now)}
        start = 0
        while start < len(words):
            parts, end = _parts(words, start, spellings)
            if 0 < len(parts) <= _MOST_PARTS:
                value = capitalised(" ".join(parts))
                spelled = any(at in spellings for at in range(start, end))
                if spelled or _CUE.search(" ".join(words[max(0, start - _LONGEST_CUE) : start])):
                    yield Match(start, end, value)
                elif _is_whole_answer(words, start, end):
                    yield Match(start, end, value, BARE)
            start = max(end, start + 1)

    def amended(self, held: str, words: Words, now: datetime) -> Iterator[Match]:
        """A surname that is given as such leaves the first name as it is."""
        *given, _ = held.split() or [""]
        if not (given and _OF_A_SURNAME.search(" ".join(words))):
            return
        found = list(self.find(words, now))
        if all(" " not in each.value for each in found):
            for match in found:
                # Letters that end the turn are all that it says.
                is_all = len(words[match.start]) == 1 and not words[match.end + 1 :]
                span = (0, len(words)) if is_all else (match.start, match.end)
                yield Match(*span, " ".join((*given, match.value)), match.weight, composed=True)

    def as_answer(self, text: str, now: datetime) -> float:
        return _heard(text).plainness

    def candidates(self, attempts: Sequence[Attempt], now: datetime) -> Mapping[str, float]:
        heard = [[(_heard(text), share) for text, share in attempt] for attempt in attempts]
        return name_attempts.candidates(heard)

    def likelihood(self, text: str, value: str, now: datetime) -> float:
        return name_attempts.likelihood(_heard(text), value)

    def as_written(self, value: str, text: str) -> str:
        again = _BEGUN_AGAIN.search(text)
        if again and value.lower().split()[:2] == [again[1].lower()] * 2:
            value = value.partition(" ")[2]
        if two := _TWO_SPELLED.search(text):
            first, last = (letters.replace("-", "").lower() for letters in two.groups())
            if first != last and value.lower() == first + last:
                return capitalised(f"{first} {last}")
        # "This is Ms. Lindqvist's office."
        return as_in_text(value, text).removesuffix("'s")

    def identity(self, value: str) -> str:
        return "".join(words_of(value))

    def fragment(self, value: str) -> str:
        return ""

    def sample(self, random: Random, now: datetime) -> tuple[str, str]:
        last, style = random.choice(_LAST_NAMES), random.random()
        if style < 0.15:
            return " ".join(last.upper()), last
        name = f"{random.choice(_FIRST_NAMES)} {last}" if style < 0.4 else last
        return name, name

    def fits_unasked(self, value: str, weight: float, now: datetime) -> bool:
        return weight > BARE

    def vocabulary(self) -> frozenset[str]:
        """Names are an open class, so this has only the letters and a few common ones."""
        return frozenset((*ascii_lowercase, *map(str.lower, (*_FIRST_NAMES, *_LAST_NAMES))))


def _parts(words: Words, at: int, spellings: Mapping[int, Match]) -> tuple[list[str], int]:
    """The words of the name that starts here, and where it ends."""
    parts: list[str] = []
    is_cued = False
    while at < len(words) and len(parts) <= _MOST_PARTS:
        following = "".join(words[at + 1 : at + 2])
        if spelling := spellings.get(at):
            parts, at = _with_spelling(parts, spelling.value, is_cued), spelling.end
        elif parts and (surname := _surname_after_its_cue(words, at, spellings)):
            at = surname + (words[surname] == parts[-1])
        elif parts and (letters := _spelling_after_its_cue(words, at, spellings)):
            at, is_cued = letters, "space" not in words[at:letters] and words[at] != "and"
        elif words[at] in _PREFIXES and _is_namelike(following) and at + 1 not in spellings:
            parts.append(_PREFIXES[words[at]] + following)
            at += 2
        elif parts and words[at] in _JOINS and _is_namelike(following):
            parts[-1] += _JOINS[words[at]] + following
            at += 2
        elif _is_namelike(words[at]) or _is_name_here(words, at, bool(parts)):
            # "Tucker, Earl Tucker"
            parts = [*parts[len(parts) > 1 and parts[0] == words[at] :], words[at]]
            at += 1
        else:
            break
    return parts, at


def _with_spelling(parts: list[str], letters: str, is_cued: bool = False) -> list[str]:
    """In "Dana Witlock, W H I T L O C K", the letters stand for what was just said."""
    alike = [_likeness(part, letters) for part in parts]
    if is_cued and max(alike) <= 0.5 and parts[-1].title() not in _FIRST_NAMES:
        # After "that's", they do so however badly it was heard.
        return [*parts[:-1], letters]
    if len(parts) > 1 and _likeness("".join(parts[-2:]), letters) > max(*alike, _BOTH_WORDS):
        first, last = parts[-2:]
        ways = ([letters[:cut], letters[cut:]] for cut in range(1, len(letters)))
        return parts[:-2] + max(ways, key=lambda w: _likeness(first, w[0]) + _likeness(last, w[1]))
    if alike and max(alike) > 0.5:
        at = alike.index(max(alike))
        return [*parts[:at], letters, *parts[at + 1 :]]
    return [*parts, letters]


def _likeness(one: str, other: str) -> float:
    by_sound = SequenceMatcher(None, phonetics.sounds(one), phonetics.sounds(other)).ratio()
    return max(SequenceMatcher(None, one, other).ratio(), by_sound - _SOUND_MARGIN)


def _surname_after_its_cue(words: Words, at: int, spellings: Mapping[int, Match]) -> int | None:
    cue = _SURNAME.match(" ".join(words[at : at + _LONGEST_CUE + 1]))
    start = at + cue[0].count(" ") if cue else at
    return start if cue and (start in spellings or _is_namelike(words[start])) else None


def _spelling_after_its_cue(words: Words, at: int, spellings: Mapping[int, Match]) -> int | None:
    for start in range(at + 1, min(at + _LONGEST_CUE, len(words))):
        if words[start - 1] not in _BEFORE_SPELLING:
            break
        if start in spellings:
            return start
    return None


def _is_namelike(word: str) -> bool:
    sayable = len(word) > 1 and word.isalpha() and re.search("[aeiouy]|^ng$", word) is not None
    return word in _ALSO_NAMES or (sayable and word not in _NOT_NAMES)


def _is_name_here(words: Words, at: int, is_later: bool) -> bool:
    """An everyday word that its neighbours make a name: "Mr. Early", "Sunday Okoro"."""
    word, following = words[at], "".join(words[at + 1 : at + 2])
    if len(word) == 1 and word.isalpha():
        # An initial, before a name or before one more.
        before_a_name = _is_namelike(following) and len(following) > 3 and word not in "ai"
        last = "".join(words[at + 2 : at + 3])
        return before_a_name or (len(following) == 1 and len(last) > 3 and _is_namelike(last))
    if is_later:
        return word in _LATER_ONLY and not following
    if at and words[at - 1] in _TITLES - {"doctor", "miss"}:
        return word.isalpha() and word in COMMON and word not in FUNCTION and word not in NUMBERS
    return word in _FIRST_ONLY and _is_namelike(following) and following not in _ALSO_NAMES


@lru_cache(maxsize=512)
def _heard(text: str) -> HeardName:
    text = _BEGUN_AGAIN.sub("", text)
    text = _TWO_SPELLED.sub(r"\1 space \2", _OFFER_TO_SPELL.sub("that's", text))
    said = tuple(dropwhile(_OBJECTING.__contains__, words_of(text)))
    answer = answer_in(text)
    span = answer_span(said)
    whole = (
        match
        for match in Name().find(said, ANY_DAY)
        if _is_whole_answer(answer, max(0, match.start - span.start), match.end - span.start)
    )
    match = next(whole, None)
    spelled = spelled_words(said, ANY_DAY)
    if match and ("space" in said or (spelled and _SURNAME.search(" ".join(answer)))):
        return HeardName(PLAIN, tuple(match.value.split()), exact=True)
    # Said and then spelled, unlike the run-together letters of "wil l i a m".
    if match and spelled and match.start < spelled[0].start and len(said[match.start]) > 3:
        return _said_and_spelled(as_in_text(match.value, text), said, spelled[0])
    if spelled and not match and (name := _spelled_later(said, spelled[0])):
        return _said_and_spelled(as_in_text(name, text), said, spelled[0])
    initialled = match and not spelled and len(answer) <= 3 and len(answer[-1]) > 4
    if name_attempts.is_spelling(answer) and not initialled:
        clean = match.value if match and spelled else ""
        return HeardName(PLAIN if clean or len(answer) > 4 else POSSIBLE, (), answer, clean)
    written = [re.sub("'s$", "", word) for word in written_words(text)]
    cased = text != text.lower()
    everyday = frozenset(capitalised(w) for w in written if cased and w.islower())
    if match:
        parts = tuple(re.sub("'s$", "", p) for p in as_in_text(match.value, text).split())
        marked = match.weight > BARE or _TITLES.intersection(said)
        plain = marked or (len(answer) > 1 and _MONTHS.issuperset(answer))
        return HeardName(PLAIN if plain else POSSIBLE, parts, doubtful=everyday)
    # No name as it stands, but it may be one misheard: "Julia call".
    parts = tuple(map(capitalised, answer)) if len(answer) <= _MOST_PARTS else ()
    proper = {word for word in written[1:] if word.istitle() and word.lower() not in FUNCTION}
    unlikely = frozenset(p for p in parts if not _is_namelike(p.lower()) and p not in proper)
    return HeardName(
        FAINT * (len(unlikely) < len(parts)), parts, doubtful=everyday, impossible=unlikely
    )


def _spelled_later(said: Words, letters: Match) -> str | None:
    """Whatever stands between them, a name and the letters of one of its words are one name."""
    for start in range(letters.start):
        parts, _ = _parts(said[: letters.start], start, {})
        respelled = _with_spelling(parts, letters.value)
        if 0 < len(respelled) <= min(len(parts), _MOST_PARTS) and len(said[start]) > 2:
            return capitalised(" ".join(respelled))
    return None


def _said_and_spelled(name: str, said: Words, letters: Match) -> HeardName:
    before = said[: letters.start]
    runs = ("".join(before[at : at + count]) for at in range(len(before)) for count in (1, 2))
    sounded = max(runs, key=lambda run: _likeness(run, letters.value))
    return HeardName(PLAIN, tuple(name.split()), exact=True, respelled=(sounded, letters.value))


def _is_whole_answer(words: Words, start: int, end: int) -> bool:
    few = len(words) - (end - start) <= _LONGEST_CUE
    return few and _AROUND_AN_ANSWER.issuperset(words[:start] + words[end:])
