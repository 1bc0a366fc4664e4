"""Reorders an n-best list by what callers say in this context."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from sys import intern
from typing import Self

import numpy as np
from pydantic import BaseModel

from offhook.acts import Acts, Hypothesis, NBest
from offhook.domain.model import Domain
from offhook.languages.ngram import EDGE
from offhook.languages.value_type import ANY_DAY, Words
from offhook.nbest import best_first
from offhook.rescoring.classes import Symbols, Token, lattice_of
from offhook.rescoring.contexts import context_of
from offhook.rescoring.features import habits, measures
from offhook.rescoring.model import LanguageModel, Statistics, mixed
from offhook.rescoring.phrasebook import Phrasebook
from offhook.rescoring.plausibility import ScoredHearing
from offhook.rescoring.tags import Floats, TagModel

_CACHE_SYMBOLS = 100
# Some recognisers mark a dead end with a score of minus billions.
_WORST_SCORE = -30.0


@dataclass(frozen=True, eq=False)
class Mixture:
    """Weights [first or later symbol, component] of the language model."""

    in_context: Floats
    context_free: Floats


@dataclass(frozen=True, eq=False, repr=False)
class Rescorer:
    domain: Domain
    model: LanguageModel
    mixture: Mixture
    weights: Mapping[str, float]
    phrasebook: Phrasebook

    def rescore(self, nbest: NBest, system_acts: Acts, cache: Words, now: datetime) -> NBest:
        """Best first. The scores are logs of probabilities that sum to 1."""
        if not nbest:
            return ()
        nbest = best_first(nbest)
        context = context_of(system_acts)
        paths = [self._path(hypothesis.text, context, now) for hypothesis in nbest]
        hearings = hearings_of(self.model, self.mixture, nbest, paths, context, cache)
        scores = [
            self._weigh(measured) + self._weigh(habits(hearing, context))
            for hearing, measured in zip(hearings, measures(hearings), strict=True)
        ]
        scores = _behind_silence(scores, hearings)
        total = float(np.logaddexp.reduce(scores))
        return best_first(
            [Hypothesis(h.text, s - total) for h, s in zip(nbest, scores, strict=True)]
        )

    def remember(self, cache: Words, text: str) -> Words:
        """Values go in as their class: one that was misheard must not be heard again for that."""
        return remembered(cache, tuple(token.symbol for token in self._path(text, "", ANY_DAY)))

    def chance_of_end(self, text: str, system_acts: Acts, now: datetime) -> float:
        """That a caller who has said this much, after those acts, says no more."""
        context = context_of(system_acts)
        path = self._path(text, context, now)
        (hearing,) = hearings_of(self.model, self.mixture, (Hypothesis(text),), [path], context, ())
        return float(hearing.probabilities[-1])

    def phrases(self, system_acts: Acts) -> tuple[str, ...]:
        return self.phrasebook.phrases(context_of(system_acts))

    def save(self, folder: Path) -> None:
        counted = self.model.statistics
        stored = _Stored(
            grams={c: {" ".join(g): n for g, n in own.items()} for c, own in counted.grams.items()},
            values=counted.values,
            groups=counted.groups,
            clusters=counted.clusters,
            weights=self.weights,
            own_phrases=self.phrasebook.own,
            shared_phrases=self.phrasebook.shared,
        )
        (folder / "language.json").write_text(stored.model_dump_json(), encoding="utf-8")
        arrays = vars(self.mixture) | (vars(counted.tags) if counted.tags else {})
        np.savez(folder / "language.npz", allow_pickle=False, **arrays)

    @classmethod
    def load(cls, folder: Path, domain: Domain) -> Self:
        stored = _Stored.model_validate_json((folder / "language.json").read_bytes())
        with np.load(folder / "language.npz") as npz:
            mixture = Mixture(npz["in_context"], npz["context_free"])
            tags = TagModel(npz["transitions"], npz["emissions"]) if "emissions" in npz else None
        # Contexts share most of their trigrams, and those their words.
        gram_of = lru_cache(None)(lambda text: tuple(map(intern, text.split(" "))))
        grams = {
            context: {gram_of(text): count for text, count in own.items()}
            for context, own in stored.grams.items()
        }
        statistics = Statistics(grams, stored.values, stored.groups, stored.clusters, tags)
        phrasebook = Phrasebook(stored.own_phrases, stored.shared_phrases)
        return cls(domain, LanguageModel(domain, statistics), mixture, stored.weights, phrasebook)

    def _path(self, text: str, context: str, now: datetime) -> tuple[Token, ...]:
        return self.model.best_path(
            lattice_of(self.domain, self.domain.language.words(text), now), context
        )

    def _weigh(self, features: Mapping[str, float]) -> float:
        return sum(self.weights.get(name, 0.0) * value for name, value in features.items())


class _Stored(BaseModel):
    grams: Mapping[str, Mapping[str, int]]
    values: Mapping[str, Mapping[str, int]]
    groups: Mapping[str, str]
    clusters: Mapping[str, int]
    weights: Mapping[str, float]
    own_phrases: Mapping[str, Sequence[str]]
    shared_phrases: Sequence[str]


def remembered(cache: Symbols, sentence: Symbols) -> Symbols:
    return (*cache, *sentence, EDGE)[-_CACHE_SYMBOLS:] if sentence else cache


def hearings_of(
    model: LanguageModel,
    mixture: Mixture,
    nbest: NBest,
    paths: Sequence[tuple[Token, ...]],
    context: str,
    cache: Symbols,
) -> list[ScoredHearing]:
    """The list is best first, and `paths` has the tokens of each of its hypotheses."""
    sentences = [model.symbols(path) for path in paths]
    weights = mixture.in_context if context else mixture.context_free
    probabilities = mixed(model.components(sentences, context, cache), sentences, weights)
    return [
        ScoredHearing(
            max(hypothesis.score - nbest[0].score, _WORST_SCORE),
            path,
            symbols,
            chances,
            sum(map(model.log_wording, path)),
        )
        for hypothesis, path, symbols, chances in zip(
            nbest, paths, sentences, probabilities, strict=True
        )
    ]


def _behind_silence(scores: list[float], hearings: Sequence[ScoredHearing]) -> list[float]:
    """Noise is never a yes: no words gain on a silence that the recogniser liked better."""
    silence = next((rank for rank, hearing in enumerate(hearings) if not hearing.words), None)
    if silence is None:
        return scores
    gain = scores[silence] - hearings[silence].score
    return [
        min(score, hearing.score + gain) if rank > silence else score
        for rank, (score, hearing) in enumerate(zip(scores, hearings, strict=True))
    ]
