"""Tidying and joining n-best lists."""

from collections.abc import Container, Iterable, Sequence
from math import log

import numpy as np

from offhook.acts import Hypothesis, NBest
from offhook.languages.language import Language
from offhook.nbest import by_words
from offhook.recognition.assent import is_doubtful_yes, may_be_yes
from offhook.recognition.grammar import UNKNOWN

MAX_HYPOTHESES = 10
# A hearing is plausible down to about a seventh of the probability of the best.
_DOUBT = 2.0
# How far a grammar's hearings stay behind the best free one, in log probability. If that has a
# word that the grammar lacks, it is further than the rescorer can lift them.
_BEHIND, _OUT_OF_REACH = 0.5, 5.0
_MISFIT = 6.0
_SECOND_SHARE = 0.6
# Free decoding breaks a rare word into short ones, which are not worth protecting.
_FRAGMENT_LETTERS = 3


def merged(hypotheses: Iterable[Hypothesis], language: Language) -> NBest:
    return tuple(by_words(hypotheses, language).values())[:MAX_HYPOTHESES]


def joined(stretches: Sequence[NBest], language: Language) -> NBest:
    """The best ways to read stretches of audio that were decoded one after another."""
    whole: NBest = (Hypothesis(""),)
    for stretch in filter(None, stretches):
        longer = (
            Hypothesis(f"{before.text} {after.text}".strip(), before.score + after.score)
            for before in whole
            for after in stretch
        )
        whole = merged(longer, language)
    return whole if any(hypothesis.text for hypothesis in whole) else ()


def verified(biased: NBest, free: NBest, language: Language, expected: Sequence[str] = ()) -> NBest:
    """What may be acted on: the best free hearing, and biased ones that were also heard freely.

    Near is not enough, since "correct" is near "incorrect". The other free hearings go, or a
    later stage that expects a yes would raise one from the foot of the list. So does a yes that
    another hearing casts doubt on. If it was the best, the turn is speech that was not made out.
    """
    if not (free and free[0].text):
        return ()
    free = normalised(free)
    if not (biased and biased[0].text):
        return () if may_be_yes(free[0].text, expected, language) else free[:1]
    biased, free = _plausible(normalised(biased)), _plausible(free)
    heard_freely = {language.words(h.text) for h in free}
    kept = merged(
        [free[0], *(h for h in biased if language.words(h.text) in heard_freely)], language
    )
    sure = tuple(h for h in kept if not is_doubtful_yes(h.text, biased, free, expected, language))
    return sure if kept[0] in sure else (Hypothesis(UNKNOWN),)


def widened(free: NBest, bound: NBest, vocabulary: Container[str], language: Language) -> NBest:
    """The free hearings, and behind the best of them those that were bound to a grammar.

    Both must be scored on one scale. A grammar forces any speech into its `vocabulary`, so its
    hearings count only where they fit the sound about as well as the free ones.
    """
    if not (free and free[0].text):
        return free
    best = free[0]
    beyond = any(len(w) > _FRAGMENT_LETTERS and w not in vocabulary for w in best.text.split())
    ceiling = best.score - (_OUT_OF_REACH if beyond else _BEHIND)
    fitting = [h for h in bound if h.score >= best.score - _MISFIT and UNKNOWN not in h.text]
    excess = max([0.0, *(h.score - ceiling for h in fitting)])
    added = [Hypothesis(h.text, h.score - excess) for h in fitting[: MAX_HYPOTHESES // 2]]
    # A hearing of both streams keeps its better score: a sum could pass the best.
    ranked = sorted([*free[: MAX_HYPOTHESES - len(added)], *added], key=lambda h: h.score)
    return merged({language.words(h.text): h for h in ranked}.values(), language)


def no_for_its_likenesses(nbest: NBest, language: Language) -> NBest:
    """For the answer to a yes/no question: a lone "now" that may be "no" is taken to be."""
    noes, alike = language.assent.noes, {(word,) for word in language.assent.like_no}
    heard = (language.words(h.text) for h in _plausible(nbest))
    if not any(said and set(said).issubset(noes) for said in heard):
        return nbest
    no = f"{noes[0].capitalize()}."
    meant = (Hypothesis(no, h.score) if language.words(h.text) in alike else h for h in nbest)
    return merged(meant, language)


def _plausible(nbest: NBest) -> NBest:
    return tuple(h for h in nbest if h.score >= nbest[0].score - _DOUBT)


def pooled(first: NBest, second: NBest, language: Language) -> NBest:
    """Two recognisers' lists as one. The second is the better, and counts for more."""
    if not second:
        return first
    weighed = (
        Hypothesis(h.text, h.score + log(share))
        for nbest, share in ((first, 1 - _SECOND_SHARE), (second, _SECOND_SHARE))
        for h in normalised(nbest)
    )
    return merged(weighed, language)


def normalised(nbest: NBest) -> NBest:
    total = float(np.logaddexp.reduce([h.score for h in nbest]))
    return tuple(Hypothesis(h.text, h.score - total) for h in nbest)
