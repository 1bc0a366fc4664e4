"""Chooses what each site means: a semi-Markov log-linear model, so chosen sites never overlap."""

import math
from collections.abc import Callable, Mapping, Sequence
from heapq import nlargest
from operator import itemgetter
from typing import NamedTuple

from offhook.acts import Act
from offhook.languages.value_type import Words
from offhook.understanding.context import Context
from offhook.understanding.site_features import describe
from offhook.understanding.sites import NAME, Sentence, Site
from offhook.understanding.weights import Weights

_KEPT = 8
# Leaving a site alone scores 0, so a tag below this is one in a thousand at most.
_LOWEST_SCORE = -7.0


class Tag(NamedTuple):
    site: Site
    act: Act


Tagging = tuple[Tag, ...]


def tag(
    weights: Weights,
    sentence: Sentence,
    context: Context,
    parses: Sequence[Mapping[tuple[str, str], float]],
    revised: Callable[[Site, Sequence[float]], Sequence[float]] = lambda site, scores: scores,
) -> list[tuple[Tagging, float]]:
    """The likeliest taggings, best first, with their probabilities."""
    scored = []
    for site, described in zip(sentence.sites, describe(sentence, context, parses), strict=True):
        totals = weights.column_scores(described.features)
        scores = revised(site, [weights.score(totals, *option) for option in described.options])
        for option, score in zip(site.options, scores, strict=True):
            if score > _LOWEST_SCORE:
                scored.append((Tag(site, option.act), score))
    return best_taggings(scored, len(sentence.words), _KEPT)


def best_taggings(
    scored: Sequence[tuple[Tag, float]], length: int, count: int
) -> list[tuple[Tagging, float]]:
    """The exact `count` best, by dynamic programming over the words."""
    ending: dict[int, list[tuple[Tag, float]]] = {}
    for one, score in scored:
        ending.setdefault(one.site.end, []).append((one, score))
    best: list[list[tuple[Tagging, float]]] = [[((), 0.0)]]
    log_totals = [0.0]
    for at in range(1, length + 1):
        paths, log_total = best[-1], log_totals[-1]
        if tags := ending.get(at):
            longer = [
                ((*path, one), before + score)
                for one, score in tags
                for path, before in best[one.site.start]
            ]
            paths = nlargest(count, paths + longer, key=itemgetter(1))
            terms = [log_total, *(log_totals[one.site.start] + score for one, score in tags)]
            top = max(terms)
            log_total = top + math.log(sum(math.exp(term - top) for term in terms))
        best.append(paths)
        log_totals.append(log_total)
    return [(path, math.exp(score - log_totals[-1])) for path, score in best[-1]]


def tagged_tokens(plain: Words, tagging: Tagging) -> Words:
    """The sentence with one token for each tagged site, so that any value reads alike."""
    tokens: list[str] = []
    done = 0
    for site, act in tagging:
        role = f"<{act.act} name>" if site.kind == NAME else f"<{act.act} {site.kind}>"
        tokens += [*plain[done : site.start], role]
        done = site.end
    return (*tokens, *plain[done:])
