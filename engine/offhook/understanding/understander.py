"""An n-best list in, readings out."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np

from offhook import nbest
from offhook.acts import Act, Acts, Hypothesis, NBest, Readings, Unserved
from offhook.domain.item_phrases import item_specs
from offhook.domain.model import Domain
from offhook.understanding import readings
from offhook.understanding.assent import KnownWords
from offhook.understanding.classifier import intention_features
from offhook.understanding.context import Context
from offhook.understanding.diaries.advice import DiaryAdvice
from offhook.understanding.intentions import Intending, Intentions, posterior
from offhook.understanding.meaning import AFFIRM, Meaning, Models, SentenceReader
from offhook.understanding.orders.menu.browsing import Browsing
from offhook.understanding.orders.menu.numbers import DishNumbers
from offhook.understanding.orders.reader import ItemReader
from offhook.understanding.orders.taught import TaughtOrders
from offhook.understanding.parser import Parser
from offhook.understanding.reader.gist import GistHead
from offhook.understanding.reader.heed import Heed
from offhook.understanding.reader.labels import TurnAct
from offhook.understanding.reader.leftovers import Leftovers
from offhook.understanding.reader.marking import Marked
from offhook.understanding.reader.model import Reader
from offhook.understanding.reader.subjects import SubjectAdvice
from offhook.understanding.revising.agreement import Agreement
from offhook.understanding.revising.namesakes import with_namesake_picked
from offhook.understanding.revising.offers import with_offer_taken
from offhook.understanding.revising.preferences import with_no_preference
from offhook.understanding.revising.transfers import with_transfer_settled
from offhook.understanding.revising.visits import with_visit_changes
from offhook.understanding.revising.wishes import WishReader
from offhook.understanding.spotting.restrictions import Restricted
from offhook.understanding.spotting.screening import Screen
from offhook.understanding.storage import load_optional, load_part, save_parts
from offhook.understanding.weigher import Evidence, ReadHearing, gather, usual_acts, weigh
from offhook.understanding.weights import Features, Weights

MOST_HEARINGS = 10


@dataclass(frozen=True, slots=True)
class History:
    """What understanding keeps from turn to turn."""

    held: Mapping[str, str] = field(default_factory=dict)
    intending: Intending = ()
    # The last turn ruled something out, and the next may add to it.
    restricting: bool = False
    wished: Mapping[str, str] = field(default_factory=dict)
    # The last turn named a dish by its number, which the next may put right.
    numbered: bool = False


@dataclass(frozen=True, slots=True)
class Analysis:
    """A turn whose hearings have been read, but not yet weighed."""

    context: Context
    hearings: tuple[ReadHearing, ...]
    intending: Intending
    intention: Features
    restricted: Restricted
    # What the reader takes the turn to do, over its hearings. Empty without one.
    sensed: Mapping[TurnAct, float]
    # Of the best hearing.
    marked: Marked | None
    numbered: bool = False

    def evidence(self, usual: Collection[Act]) -> Evidence:
        return gather(self.hearings, self.context, self.intention, usual)

    def history(self, found: Readings) -> History:
        held, wished = self.context.after(found[0].acts), self.context.wished_after(found[0].acts)
        return History(held, self.intending, bool(self.restricted.notes), wished, self.numbered)


@dataclass(frozen=True)
class Understander:
    domain: Domain
    models: Models
    # Only a corpus of real n-best lists can teach it. Without it, the rescorer's shares stand.
    weigher: Weights | None = None
    reader: Reader | None = None

    @cached_property
    def _screen(self) -> Screen:
        return Screen(self.domain, self.reader)

    @cached_property
    def _sentences(self) -> SentenceReader | ItemReader:
        if item_specs(self.domain):
            return ItemReader(self.domain, self.models, self.reader)
        return SentenceReader(self.domain, self.models)

    @cached_property
    def _subjects(self) -> SubjectAdvice | None:
        if not (self.reader and self.models.gist):
            return None
        return SubjectAdvice(self.domain, self.models.gist, self.reader, self.models.vocabulary)

    @cached_property
    def _numbers(self) -> DishNumbers | None:
        return DishNumbers(self.domain) if self.domain.menus else None

    @cached_property
    def _browsing(self) -> Browsing | None:
        return Browsing(self.domain) if self.domain.menus else None

    @cached_property
    def _wishes(self) -> WishReader:
        return WishReader(self.domain)

    @cached_property
    def _agreement(self) -> Agreement | None:
        return Agreement(self.domain, self.models.vocabulary) if self.reader else None

    @cached_property
    def _diaries(self) -> DiaryAdvice | None:
        if not (self.reader and self.domain.diaries):
            return None
        return DiaryAdvice(self.domain, self.models.vocabulary, self.reader)

    @cached_property
    def _leftovers(self) -> Leftovers | None:
        return Leftovers(self.domain, self.reader, self.models.vocabulary) if self.reader else None

    @cached_property
    def _usual(self) -> Collection[Act]:
        return usual_acts(self.weigher) if self.weigher else ()

    def analyse(
        self, history: History, system_acts: Acts, first_pass: NBest, rescored: NBest, now: datetime
    ) -> Analysis:
        context = Context.of(system_acts, history.held, history.wished)
        intentions = self.models.intentions
        prior = intentions.prior(history.intending, context.prompt) if intentions else None
        raw = nbest.by_words(first_pass, self.domain.language)
        lowest = min((hypothesis.score for hypothesis in raw.values()), default=0.0)
        merged = nbest.by_words(rescored or (Hypothesis(""),), self.domain.language)
        best = list(merged.items())[:MOST_HEARINGS]
        texts, weights = (
            [one.text for one in merged.values()],
            nbest.shares([h.score for _, h in best]),
        )
        numbers = self._numbers
        named = [numbers.named(t, context, now, history.numbered) for t in texts] if numbers else []
        numbered = bool(named) and named[0].has_dishes
        texts = [each.text for each in named] or texts
        screened = self._screen.screen(texts, weights, context, now, history.restricting)
        restricted, sensed = screened.restricted, screened.sensed
        marks = [marked for _, marked in screened.hearings]
        meanings = [
            self._sentences.read(text, context, prior, now, marked)
            for text, marked in screened.hearings
        ]
        if self._subjects and (heed := self.models.heed):
            meanings = self._subjects.revised(meanings, marks, heed, context, now)
        meanings = [
            self._revised(*each, context, now) for each in zip(meanings, marks, strict=True)
        ]
        for at, marked in enumerate(marks):
            if (
                marked
                and self._diaries
                and self.models.heed
                and self.models.heed.trust_in(marked.words)
            ):
                meanings[at] = self._diaries.revised(meanings[at], marked, context, is_best=not at)
            meanings[at] = with_namesake_picked(meanings[at], context, self.domain)
            meanings[at] = with_no_preference(meanings[at], context, self.domain)
            meanings[at] = with_transfer_settled(meanings[at], marked, context, self.domain)
        if browsing := self._browsing:
            browsed = (browsing.revised(meaning, context) for meaning in meanings)
            meanings = [
                each.told_in(meaning) for each, meaning in zip(named, browsed, strict=False)
            ]
        hearings = tuple(
            ReadHearing(meaning, one.score, raw[said].score if said in raw else lowest)
            for (said, one), meaning in zip(best, meanings, strict=True)
        )
        if intentions is None or prior is None:
            return Analysis(context, hearings, (), {}, restricted, sensed, marks[0], numbered)
        shares = sum(
            weight * (prior if m.likelihoods is None else posterior(m.likelihoods, prior))
            for m, weight in _weighted(hearings)
        )
        features = intention_features(intentions.names, np.asarray(shares))
        intending = tuple(np.asarray(shares).tolist())
        return Analysis(
            context, hearings, intending, features, restricted, sensed, marks[0], numbered
        )

    def _revised(
        self, meaning: Meaning, marked: Marked | None, context: Context, now: datetime
    ) -> Meaning:
        meaning, heed = with_visit_changes(meaning, context, self.domain), self.models.heed
        trust = heed.trust_in(meaning.sentence.words) if heed else 0.0
        if heed and not trust:
            # What a line was taught by its own calls wins.
            return meaning
        meaning = self._diaries.prepared(meaning, marked) if self._diaries and marked else meaning
        meaning = self._wishes.revised(meaning, marked if heed else None, context, now)
        if not (trust and marked and self._agreement):
            return meaning
        meaning = with_offer_taken(meaning, marked, context, self.domain.language.assent)
        return self._agreement.revised(meaning, marked, context, trust)

    def conclude(self, analysis: Analysis) -> Readings:
        meanings = _weighted(analysis.hearings)
        act_sets = readings.mixture(meanings)
        # Typed text has no recogniser's errors to allow for.
        if self.weigher and len(meanings) > 1:
            chances = weigh(self.weigher, analysis.evidence(self._usual))
            if analysis.context.prompt == "read_back" or not meanings[0][0].sentence.words:
                # Callers mostly do say yes here, but a guess must not commit.
                heard = sum(share for acts, share in act_sets.items() if AFFIRM in acts)
                chances[AFFIRM] = min(chances.get(AFFIRM, 0.0), heard)
            act_sets = readings.refit(act_sets, chances, analysis.context)
        found = readings.as_readings(act_sets, meanings)
        return self._screen.restrictions.applied(found, analysis.restricted, analysis.context)

    def unserved(self, analysis: Analysis, found: Readings, now: datetime) -> Unserved | None:
        if not (self._leftovers and analysis.marked):
            return None
        heard = [(meaning.sentence.words, p) for meaning, p in _weighted(analysis.hearings)]
        return self._leftovers.unserved(analysis.marked, heard, found[0], analysis.context, now)

    def save(self, folder: Path) -> None:
        save_parts(folder, {**vars(self.models), "weigher": self.weigher})

    @classmethod
    def load(cls, folder: Path, domain: Domain, reader: Reader | None) -> Self:
        models = Models(
            load_part(folder, "vocabulary", KnownWords),
            load_part(folder, "tagger", Weights),
            load_part(folder, "classifier", Weights),
            load_optional(folder, "parser", Parser),
            load_optional(folder, "intentions", Intentions),
            load_optional(folder, "heed", Heed) if (folder / "heed.json").exists() else None,
            load_optional(folder, "orders", TaughtOrders)
            if (folder / "orders.json").exists()
            else None,
            load_optional(folder, "gist", GistHead) if (folder / "gist.json").exists() else None,
        )
        return cls(domain, models, load_optional(folder, "weigher", Weights), reader)


def _weighted(hearings: Sequence[ReadHearing]) -> readings.Weighted:
    meanings = [hearing.meaning for hearing in hearings]
    return list(zip(meanings, nbest.shares([hearing.score for hearing in hearings]), strict=True))
