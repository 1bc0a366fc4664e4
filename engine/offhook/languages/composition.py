"""Values that are built on other values: "two days after" any date, any time "I mean fifty"."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from datetime import datetime

from offhook.languages.grammar import SURE, Found, Meanings, Rule, outermost, words_of
from offhook.languages.value_type import UNFINISHED, Match, Words

# In a pattern, any value that has been found. No word has this sign.
VALUE = "§"
Span = tuple[int, int]

# Nothing is built on a fainter match, such as the hour in "for two".
_FAINTEST = 0.4
_MOST_LAYERS, _REACH = 4, 24


def by_span(matches: Iterable[Match]) -> dict[Span, Meanings]:
    spans: dict[Span, Meanings] = defaultdict(dict)
    for match in matches:
        spans[match.start, match.end][match.value] = match.weight
    return dict(spans)


def as_matches(spans: Mapping[Span, Meanings]) -> list[Match]:
    every = (Match(*span, *pair) for span, meanings in spans.items() for pair in meanings.items())
    return list(outermost(every))


def marked(matches: Iterable[Match], plain: Iterable[Match]) -> list[Match]:
    """Those that are none of the plain matches are composed."""
    spans = by_span(plain)
    return [m if (m.start, m.end) in spans else replace(m, composed=True) for m in matches]


def cuts(span: Span, others: Mapping[Span, Meanings]) -> bool:
    """Whether it begins or ends in the middle of a sure match."""
    sure = (other for other, meanings in others.items() if max(meanings.values()) >= SURE)
    return any(start < edge < end for start, end in sure for edge in span)


class Composition:
    """Patterns around a `VALUE`. The first that fits is used, and its result is a value in turn."""

    fillers: frozenset[str] = frozenset()

    def __init__(self, *rules: Rule) -> None:
        self._rules = [(re.compile(f" (?:{pattern})(?= )"), read) for pattern, read in rules]
        self.vocabulary = words_of(pattern for pattern, _ in rules)

    def built_on(self, matches: list[Match], words: Words, now: datetime) -> list[Match]:
        tried: set[Span] = set()
        for _ in range(_MOST_LAYERS if self._rules else 0):
            spans = by_span(matches)
            fresh = [span for span in spans if span not in tried]
            wider = dict(filter(None, (self._widened(span, spans, words, now) for span in fresh)))
            if not wider:
                break
            tried.update(fresh)
            matches = as_matches(spans | wider)
        return matches

    def _widened(
        self, inner: Span, spans: Mapping[Span, Meanings], words: Words, now: datetime
    ) -> tuple[Span, Meanings] | None:
        top = max(spans[inner].values())
        if top < _FAINTEST or UNFINISHED in spans[inner] or inner == (0, len(words)):
            return None
        start, end = inner
        around = (*words[max(0, start - _REACH) : start], VALUE, *words[end : end + _REACH])
        text = f" {' '.join(around)} "
        for pattern, read in self._rules:
            for groups in _every_match(pattern, text):
                before, _, after = groups[0].partition(VALUE)
                span = start - len(before.split()), end + len(after.split())
                if cuts(span, spans):
                    continue
                meanings: Meanings = {}
                for held, weight in spans[inner].items():
                    found = Found(groups, words, *span, now, self.fillers, held, words[start:end])
                    for value, share in read(found).items():
                        meanings[value] = max(meanings.get(value, 0.0), share * weight / top)
                if meanings:
                    return span, meanings
        return None


def _every_match(pattern: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    """Overlapping ones too."""
    offset = 0
    while groups := pattern.search(text, offset):
        yield groups
        offset = groups.start() + 1
