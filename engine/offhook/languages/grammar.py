"""Regular expressions over words, from which a language builds its value types."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import accumulate

from offhook.languages.value_type import Match, Words

# Each value that some words may mean, with its weight.
Meanings = dict[str, float]
# A match at least this likely hides the shorter ones inside it.
SURE = 0.6
GAP = " ... "


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def any_of(phrases: Iterable[str]) -> str:
    return f"(?:{'|'.join(sorted(phrases, key=lambda phrase: (-len(phrase), phrase)))})"


def phrase_pattern(patterns: Iterable[str]) -> re.Pattern[str]:
    """Matches any of them in whole words. A `GAP` is up to six other words."""
    either = "|".join(patterns).replace(GAP, r" (?:\S+ ){0,6}?")
    return re.compile(rf"(?<!\S)(?:{either or '(?!)'})(?!\S)")


@dataclass(frozen=True, slots=True)
class Found:
    """A pattern's match, in its sentence."""

    groups: re.Match[str]
    words: Words
    start: int
    end: int
    now: datetime
    fillers: frozenset[str]
    # The value that the match builds on, and the words that gave it, if they are in this sentence.
    held: str = ""
    inner: Words = ()

    def __getitem__(self, group: str) -> str:
        """What the group matched; empty if it did not, or if this pattern lacks it."""
        return (group in self.groups.re.groupindex and self.groups[group]) or ""

    @property
    def text(self) -> str:
        return self.groups[0][1:]

    @property
    def before(self) -> str:
        return self.words[self.start - 1] if self.start else ""

    @property
    def after(self) -> str:
        return self.words[self.end] if self.end < len(self.words) else ""

    @property
    def alone(self) -> bool:
        """The match is all that was said, but for a few fillers."""
        rest = self.words[: self.start] + self.words[self.end :]
        return len(rest) <= 4 and self.fillers.issuperset(rest)


Rule = tuple[str, Callable[[Found], Meanings]]


def words_of(patterns: Iterable[str]) -> frozenset[str]:
    """Patterns spell each word in full, so that this is every word that they use."""
    literals = (re.sub(r"\\.|\?P<\w+>|\[.*?]", " ", pattern) for pattern in patterns)
    return frozenset(re.findall("[a-z]+", " ".join(literals)))


class Grammar:
    """Patterns over whole words, each with a function that says what a match means."""

    # The words of a language that say nothing.
    fillers: frozenset[str] = frozenset()

    def __init__(self, *rules: Rule) -> None:
        self._rules = [(re.compile(f" (?:{pattern})(?= )"), read) for pattern, read in rules]
        self.vocabulary = words_of(pattern for pattern, _ in rules)

    def find(self, words: Words, now: datetime, held: str = "") -> list[Match]:
        text = f" {' '.join(words)} "
        offsets = accumulate((len(word) + 1 for word in words), initial=0)
        index = {offset: position for position, offset in enumerate(offsets)}
        matches = []
        for pattern, read in self._rules:
            offset = 0
            while groups := pattern.search(text, offset):
                start, end = index[groups.start()], index[groups.end()]
                found = Found(groups, words, start, end, now, self.fillers, held)
                meanings = read(found)
                matches += [Match(start, end, *pair) for pair in meanings.items()]
                offset = groups.end() if meanings else groups.start() + 1
        return list(outermost(matches))


def outermost(matches: Iterable[Match]) -> Iterator[Match]:
    """Without repeats, or the matches that lie inside a sure or likelier one."""
    around: list[Match] = []
    for match in sorted(matches, key=lambda m: (m.start, -m.end, -m.weight)):
        around = [other for other in around if other.end > match.start]
        if not any(_hides(other, match) for other in around):
            around.append(match)
            yield match


def _hides(outer: Match, inner: Match) -> bool:
    if (outer.start, outer.end) == (inner.start, inner.end):
        return outer.value == inner.value
    return outer.end >= inner.end and outer.weight >= min(SURE, inner.weight)
