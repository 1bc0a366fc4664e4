"""Orders phrases so that the first few show as many words as they can: a prompt is short."""

import math
from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from heapq import heappop, heappush
from itertools import chain
from random import Random
from typing import TypeVar

from offhook.domain.values.listed import Listed
from offhook.languages.value_type import ANY_DAY, ValueType

Item = TypeVar("Item", bound=Hashable)

_SAMPLES = 60
_ONE_WORD_VALUES = 12


def greedy_cover(
    parts: Mapping[Item, Sequence[str]], gain: Callable[[Item, Counter[str]], float]
) -> list[Item]:
    """Always the item that gains most after the words shown. Gains only fall, so few are redone."""
    items = list(parts)
    queue = [(-math.inf, place) for place in range(len(items))]
    shown: Counter[str] = Counter()
    chosen = []
    while queue:
        promised, place = heappop(queue)
        item = items[place]
        if (cost := -gain(item, shown)) > promised:
            heappush(queue, (cost, place))
        else:
            chosen.append(item)
            shown.update(parts[item])
    return chosen


def value_phrases(value_type: ValueType, said: Mapping[str, int]) -> list[str]:
    """Ways to say its values, ordered so that the first few hold as many words as they can."""
    if isinstance(value_type, Listed):
        values = sorted(
            value_type.synonyms, key=lambda v: -said.get(" ".join(value_type.words(v)), 0)
        )
        synonyms = chain(*value_type.synonyms.values())
        return [*_by_new_words(value_type, values), *synonyms]
    return _by_new_words(value_type, _samples(value_type))


def one_word_values(value_type: ValueType) -> list[str]:
    """Primed only with strings of digits, Whisper hears a lone "nine" as "nine nine"."""

    def is_value(word: str) -> bool:
        found = value_type.find(value_type.words(word), ANY_DAY)
        return any(m.weight == 1 and not value_type.problem(m.value, ANY_DAY) for m in found)

    used = Counter(word for phrase in _samples(value_type) for word in phrase.split())
    return [word for word, _ in used.most_common() if is_value(word)][:_ONE_WORD_VALUES]


def _samples(value_type: ValueType) -> list[str]:
    random = Random(0)
    return [value_type.sample(random, ANY_DAY)[0] for _ in range(_SAMPLES)]


def _by_new_words(value_type: ValueType, phrases: Sequence[str]) -> list[str]:
    # A word that a phrase repeats is new only once.
    parts = {phrase: tuple(dict.fromkeys(value_type.words(phrase))) for phrase in phrases}
    return greedy_cover(parts, lambda phrase, shown: sum(not shown[w] for w in parts[phrase]))
