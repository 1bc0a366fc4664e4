"""Tidying and joining n-best lists."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np

from offhook.acts import Hypothesis, NBest
from offhook.domain.words import Words, words
from offhook.recognition.grammar import UNKNOWN

MAX_HYPOTHESES = 10
# A hearing is plausible down to about a seventh of the probability of the best.
_DOUBT = 2.0
_NOES = frozenset({"no", "nope", "nah"})
_LIKE_NO = (("now",), ("know",))


def merged(hypotheses: Iterable[Hypothesis]) -> NBest:
    """Best first. Spellings of the same words become one, with their probabilities added."""
    by_words: dict[Words, Hypothesis] = {}
    for hypothesis in sorted(hypotheses, key=lambda h: -h.score):
        key = words(hypothesis.text)
        if first := by_words.get(key):
            by_words[key] = Hypothesis(
                first.text, float(np.logaddexp(first.score, hypothesis.score))
            )
        else:
            by_words[key] = Hypothesis(hypothesis.text if key else "", hypothesis.score)
    return tuple(sorted(by_words.values(), key=lambda h: -h.score)[:MAX_HYPOTHESES])


def joined(stretches: Sequence[NBest]) -> NBest:
    """The best ways to read stretches of audio that were decoded one after another."""
    whole: NBest = (Hypothesis(""),)
    for stretch in filter(None, stretches):
        whole = merged(
            Hypothesis(f"{before.text} {after.text}".strip(), before.score + after.score)
            for before in whole
            for after in stretch
        )
    return whole if any(hypothesis.text for hypothesis in whole) else ()


def verified(biased: NBest, free: NBest) -> NBest:
    """What may be acted on: the best free hearing, and biased ones that were also heard freely.

    Near is not enough, since "correct" is near "incorrect". The other free hearings go, or a
    later stage that expects a yes would raise one from the foot of the list. What may as well
    have been a no is passed on as speech that was not made out.
    """
    if not (biased and free and biased[0].text and free[0].text):
        return ()
    free = normalised(free)
    plausible = _plausible(free)
    kept = merged([free[0], *(h for h in normalised(biased) if words(h.text) in plausible)])
    may_be_no = any(map(_is_no, plausible | _plausible(biased)))
    return (Hypothesis(UNKNOWN),) if may_be_no and not _is_no(words(kept[0].text)[:1]) else kept


def no_for_its_likenesses(nbest: NBest) -> NBest:
    """For the answer to a yes/no question: a lone "now" that may be "no" is taken to be."""
    if not any(map(_is_no, _plausible(nbest))):
        return nbest
    return merged(Hypothesis("No.", h.score) if words(h.text) in _LIKE_NO else h for h in nbest)


def _plausible(nbest: NBest) -> set[Words]:
    return {words(h.text) for h in nbest if h.score >= nbest[0].score - _DOUBT}


def _is_no(said: Words) -> bool:
    return bool(said) and _NOES.issuperset(said)


def continuing(short: Hypothesis, longer: NBest) -> NBest:
    """The hearings that say more than `short`, and not by saying it, or its last words, again."""
    known = words(short.text)

    def is_news(said: Words) -> bool:
        pairs = Counter[Words](pairwise(said))
        again = pairs[known[:2]] > 1 or pairs[known[-2:]] > 1
        return len(said) > len(known) and len(set(said)) > len(set(known)) and not again

    return tuple(hypothesis for hypothesis in longer if is_news(words(hypothesis.text)))


def normalised(nbest: NBest) -> NBest:
    total = float(np.logaddexp.reduce([h.score for h in nbest]))
    return tuple(Hypothesis(h.text, h.score - total) for h in nbest)
