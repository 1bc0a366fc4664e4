"""The notation of examples, wordings and shared phrases: `{name}`, and the choice `(a|b|)`."""

import re
from collections.abc import Callable, Iterator
from itertools import product

PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
_CHOICE = re.compile(r"\(([^()]*)\)")


def placeholders(template: str) -> list[str]:
    return PLACEHOLDER.findall(template)


def one_saying(pattern: str, choose: Callable[[str], str]) -> str:
    """`choose` is given each `a|b`, the innermost first."""
    chosen, found = _CHOICE.subn(lambda choice: choose(choice[1]), pattern)
    return one_saying(chosen, choose) if found else chosen


def all_sayings(pattern: str) -> Iterator[str]:
    return map("".join, product(*_ways(pattern)))


def fewest_sayings(pattern: str) -> list[str]:
    """As few as hold each way of every choice."""
    pieces = _ways(pattern)
    turns = range(max(map(len, pieces)))
    return ["".join(ways[turn % len(ways)] for ways in pieces) for turn in turns]


def widest_choice(pattern: str) -> int:
    return max(map(len, _ways(pattern)[1::2]), default=1)


def _ways(pattern: str) -> list[list[str]]:
    return [piece.split("|") for piece in _CHOICE.split(pattern)]
