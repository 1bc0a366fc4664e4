"""Finds what is written one way and said another, by a language's rules."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple


class Saying(NamedTuple):
    """`text[start:end]` is said as these words."""

    start: int
    end: int
    words: str


class Rule(NamedTuple):
    pattern: re.Pattern[str]
    # None leaves the match to later rules.
    say: Callable[[re.Match[str]], str | None]


def sayings(rules: Iterable[Rule], text: str) -> Iterator[Saying]:
    """None overlaps another: the earlier rule has the first pick."""
    taken = bytearray(len(text))
    for pattern, say in rules:
        at = 0
        while found := pattern.search(text, at):
            start, end = found.span()
            words = None if any(taken[start:end]) else say(found)
            at = start + 1 if words is None else end
            if words is not None:
                taken[start:end] = b"\1" * (end - start)
                yield Saying(start, end, words)
