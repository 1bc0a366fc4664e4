"""An answer with none of the words of the few values that were asked for: "I'll sit a while"."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import cache, cached_property

import numpy as np
from scipy.special import softmax

from offhook.acts import COURTESIES, Act, has
from offhook.domain.model import Domain
from offhook.domain.values.listed import Listed
from offhook.domain.values.name_parts import is_little
from offhook.understanding.consistency import ActSet
from offhook.understanding.meaning import Meaning
from offhook.understanding.orders.hearing import Hearing
from offhook.understanding.orders.units import REFUSALS
from offhook.understanding.reader.model import Reader
from offhook.understanding.weights import Floats

_MOST_VALUES, _NEAREST = 4, 2
# Remarks that answer nothing are seldom as near as this to a value's names.
_LEAST_FIT, _SHARPNESS = 0.38, 30.0
# What seems to name a value that the line lacks has to be nearer.
_CLOSE_FIT = 0.55
# Words that are less near than this are not even of the kind that was asked for.
_OF_ITS_KIND = 0.34
# It is a guess, which is too unsure to pass without being repeated back.
_TRUST = 0.85
_OTHERWISE = 0.5
# What the classifier makes of words that it does not know.
_GUESSES = ("note", "unlisted")
# The reader's acts that an answer may have. An "any" that counts is among the meaning's own acts.
_ANSWERING = ("yes", "book", "done", "any")


class Paraphrases:
    def __init__(self, domain: Domain, reader: Reader) -> None:
        self._domain, self._reader = domain, reader

    @cached_property
    def _names(self) -> dict[str, dict[str, Floats]]:
        """The vectors of each value's names, for each slot with few values."""
        return {
            slot: {v: self._reader.vectors([v, *names]) for v, names in kind.synonyms.items()}
            for slot in self._domain.slots
            if isinstance(kind := self._domain.types[slot], Listed)
            and 1 < len(kind.synonyms) <= _MOST_VALUES
        }

    def revised(self, meaning: Meaning, hearing: Hearing) -> Meaning:
        slot = next(iter(hearing.context.requested), hearing.head)
        if slot == hearing.head or slot not in self._names:
            return meaning
        # On a line with no emergencies, "we're hitting the road" is none.
        idle = ("wait",) if self._domain.spec.emergency else ("wait", "emergency")
        if not _may_answer(meaning, hearing, idle):
            return self._without_strays(meaning, slot)
        names, fits = self._names[slot], self._fits(hearing.passage.words, slot)
        sets = meaning.act_sets.items()
        otherwise = sum(p for acts, p in sets if has(tuple(acts), "unlisted", "wait"))
        if fits.max() < (_CLOSE_FIT if otherwise > _OTHERWISE else _LEAST_FIT):
            return self._without_strays(meaning, slot)
        act_sets: dict[ActSet, float] = defaultdict(float)
        for acts, share in meaning.act_sets.items():
            act_sets[acts] += (1 - _TRUST) * share
        for value, share in zip(names, softmax(_SHARPNESS * fits).tolist(), strict=True):
            act_sets[frozenset([Act("inform", slot, value)])] += _TRUST * share
        return replace(meaning, act_sets=act_sets)

    def _fits(self, words: Iterable[str], slot: str) -> Floats:
        (said,) = self._reader.vectors([" ".join(words)])
        each = self._names[slot].values()
        return np.array([np.sort(names @ said)[-_NEAREST:].mean() for names in each])

    def _without_strays(self, meaning: Meaning, slot: str) -> Meaning:
        """ "Sam" is nothing like "to go", so it is no way to have an order that the line lacks."""
        language = self._domain.language

        @cache
        def is_stray(act: Act) -> bool:
            telling = [w for w in language.words(act.value or "") if not is_little(w, language)]
            return bool(telling) and self._fits(telling, slot).max() < _OF_ITS_KIND

        act_sets: dict[ActSet, float] = defaultdict(float)
        for acts, share in meaning.act_sets.items():
            lacking = (act for act in acts if (act.act, act.slot) == ("unlisted", slot))
            act_sets[acts.difference(filter(is_stray, lacking))] += share
        return replace(meaning, act_sets=act_sets)


def _may_answer(meaning: Meaning, hearing: Hearing, idle: tuple[str, ...]) -> bool:
    """The turn does nothing else. Vectors are deaf to a "not", so it has none."""
    best = meaning.best
    if not hearing.marked or any(act.act not in (*COURTESIES, *_GUESSES, *idle) for act in best):
        return False
    if any(next(hearing.marked.marks.spans(role), None) for role in ("time", "date", "name")):
        return False
    acts = (p for act, p in hearing.marked.marks.acts.items() if act not in (*_ANSWERING, *idle))
    return max(acts) < _OTHERWISE and not hearing.row.has(*REFUSALS)
