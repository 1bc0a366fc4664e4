"""A person's name: "my name is Dana Whitlock", "under Okafor", "O, K, A, F, O, R"."""

import re
from collections.abc import Iterator, Mapping
from datetime import datetime
from difflib import SequenceMatcher
from random import Random
from string import ascii_lowercase

from offhook.languages.en.common_words import COMMON
from offhook.languages.en.values.contact.spelled import spelled_words
from offhook.languages.en.values.pieces import (
    FILLERS,
    EnglishType,
)
from offhook.languages.grammar import any_of, word_set
from offhook.languages.value_type import Match, Words

# The weight of words that nothing marks as a name. They count only as the answer to the question.
BARE = 0.5

_MOST_PARTS = 4
_LONGEST_CUE = 6
_TITLES = word_set("mister mrs ms miss doctor dr")
_NOT_NAMES = (
    COMMON
    | _TITLES
    | word_set(
        """human representative receptionist manager supervisor staff assistant assistance customer
        service support menu undo previous reset quit exit pause huh excuse louder slower cheers
        absolutely definitely certainly awesome excellent wonderful cool incorrect nevermind
        whichever spell spelled spelt spelling misspelled space surname party table reservation
        appointment ticket tickets guests noon midnight oclock music silence noise laughter"""
    )
)
# Everyday words that are names too, beside another or after a cue.
_ALSO_NAMES = word_set("will may april june august hope long day price best love little")
_CUE = re.compile(
    r"\b(?:(?:sur)?names?(?: is| to| should be| will be| would be)?|(?:in|under|by) the name of"
    rf"|under|call me)(?: (?:uh|um|actually|spelled|{any_of(_TITLES)}))*$"
)
_BEFORE_SPELLING = word_set("thats spelled spelt space")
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


class Name(EnglishType):
    name = "name"
    dictated = True

    def find(self, words: Words, now: datetime) -> Iterator[Match]:
        spellings = {match.start: match for match in spelled_words(words, now)}
        start = 0
        while start < len(words):
            parts, end = _parts(words, start, spellings)
            if 0 < len(parts) <= _MOST_PARTS:
                value = " ".join(parts).title()
                spelled = any(at in spellings for at in range(start, end))
                if spelled or _CUE.search(" ".join(words[max(0, start - _LONGEST_CUE) : start])):
                    yield Match(start, end, value)
                elif set(parts) - _ALSO_NAMES and _is_whole_answer(words, start, end):
                    yield Match(start, end, value, BARE)
            start = max(end, start + 1)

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
    while at < len(words) and len(parts) <= _MOST_PARTS:
        if spelling := spellings.get(at):
            # In "Dana Witlock, W H I T L O C K", the letters stand for a word that was just said.
            alike = [SequenceMatcher(None, part, spelling.value).ratio() for part in parts]
            if alike and max(alike) > 0.5:
                parts[alike.index(max(alike))] = spelling.value
            else:
                parts.append(spelling.value)
            at = spelling.end
        elif parts and words[at] in _BEFORE_SPELLING and at + 1 in spellings:
            at += 1
        elif _is_namelike(words[at]):
            parts.append(words[at])
            at += 1
        else:
            break
    return parts, at


def _is_namelike(word: str) -> bool:
    sayable = len(word) > 1 and word.isalpha() and re.search("[aeiouy]|^ng$", word) is not None
    return word in _ALSO_NAMES or (sayable and word not in _NOT_NAMES)


def _is_whole_answer(words: Words, start: int, end: int) -> bool:
    few = len(words) - (end - start) <= _LONGEST_CUE
    return few and _AROUND_AN_ANSWER.issuperset(words[:start] + words[end:])
