"""What one hearing means: the parser, the tagger, the intention HMMs and the classifier in turn."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from offhook.acts import Act
from offhook.domain.model import Domain
from offhook.understanding import consistency
from offhook.understanding.assent import KnownWords
from offhook.understanding.classifier import (
    classify,
    in_particular,
    intention_features,
    loose_words,
    sentence_features,
)
from offhook.understanding.clauses import clauses, last_phrase, lead_and_rest
from offhook.understanding.consistency import ActSet
from offhook.understanding.context import Context
from offhook.understanding.intentions import Intentions, posterior
from offhook.understanding.odds import normalised
from offhook.understanding.orders.taught import TaughtOrders
from offhook.understanding.parser import Parser
from offhook.understanding.reader.gist import GistHead
from offhook.understanding.reader.heed import Heed
from offhook.understanding.reader.marking import Marked
from offhook.understanding.reader.turns import TurnAdvice
from offhook.understanding.reader.values import ValueAdvice
from offhook.understanding.sites import UNKNOWN, Sentence, Site, SiteFinder
from offhook.understanding.tagger import Tagging, tag, tagged_tokens
from offhook.understanding.weights import Floats, Weights

AFFIRM, RESTART = Act("affirm"), Act("restart")
_OPERATOR, _BYE = Act("operator"), Act("bye")
_AFRESH = Context.of((Act("hello"),), {}, {})

_ACT_SETS = 4
_UNLIKELY = 1e-3
# A tagging below this borrows the best one's sentence acts, which saves classifying it.
_WORTH_CLASSIFYING = 0.1
# These hold if any clause makes them. A yes or a command has to fit the whole turn.
_OF_ONE_CLAUSE = ("request", "note")
_CLAUSE_TRUST, _PLAIN_COMMAND = 0.95, 0.9


@dataclass(frozen=True)
class Models:
    """Everything learned about single sentences."""

    vocabulary: KnownWords
    tagger: Weights
    classifier: Weights
    parser: Parser | None
    intentions: Intentions | None
    # None: it was trained without the reader.
    heed: Heed | None = None
    orders: TaughtOrders | None = None
    gist: GistHead | None = None


@dataclass(frozen=True, slots=True)
class Meaning:
    sentence: Sentence
    act_sets: Mapping[ActSet, float]
    # Where in the sentence each act was made, so that a reading keeps the order of speech.
    places: Mapping[Act, int]
    tasks: Mapping[str | None, float]
    # The log likelihood under each intention's HMM.
    likelihoods: Floats | None

    @property
    def best(self) -> ActSet:
        return max(self.act_sets, key=self.act_sets.__getitem__)


@dataclass(frozen=True, slots=True)
class _Turn:
    sentence: Sentence
    text: str
    context: Context
    prior: Floats | None
    # The words that may be part of a value.
    valued: set[str]
    marked: Marked | None
    trust: float


@dataclass(frozen=True, slots=True)
class _Whole:
    act_sets: list[tuple[ActSet, float]]
    tasks: Mapping[str | None, float]
    likelihoods: Floats | None


class SentenceReader:
    def __init__(self, domain: Domain, models: Models) -> None:
        self._models, self._language = models, domain.language
        self._many = {name for name, slot in domain.spec.slots.items() if slot.many}
        self._finder = SiteFinder(domain, models.vocabulary.everyday, models.vocabulary.sounds_like)
        self._values, self._turns = ValueAdvice(domain), TurnAdvice(domain)

    def read(
        self,
        text: str,
        context: Context,
        prior: Floats | None,
        now: datetime,
        marked: Marked | None = None,
    ) -> Meaning:
        sentence = self._finder.read(text, now, context.requested)
        if not sentence.words:
            return Meaning(sentence, {frozenset(): 1.0}, {}, {None: 1.0}, None)
        trust = self._models.heed.trust_in(sentence.words) if self._models.heed else 0.0
        marked = marked if trust else None
        sentence = self._values.with_names(sentence, marked, context) if marked else sentence
        taggings = self._taggings(sentence, context, marked, trust)
        valued = _valued_words(sentence, taggings)
        read = partial(self._whole, _Turn(sentence, text, context, prior, valued, marked, trust))
        best = read(taggings[0][0])
        act_sets: dict[ActSet, float] = defaultdict(float)
        for rank, (tagging, share) in enumerate(taggings):
            own = rank > 0 and share > _WORTH_CLASSIFYING
            whole = read(tagging) if own else best
            tagged = frozenset(act for _, act in tagging)
            for acts, chance in whole.act_sets:
                if share * chance > _UNLIKELY or not act_sets:
                    # Whoever drops everything and takes leave gives no value on the way.
                    told = acts if acts >= {RESTART, _BYE} else acts | tagged
                    joined = consistency.without_false_assent(told, context)
                    act_sets[joined] += share * chance
        places = {act: site.start for tagging, _ in reversed(taggings) for site, act in tagging}
        return Meaning(sentence, normalised(act_sets), places, best.tasks, best.likelihoods)

    def _taggings(
        self, sentence: Sentence, context: Context, marked: Marked | None, trust: float
    ) -> list[tuple[Tagging, float]]:
        parser = self._models.parser
        parses = parser.posteriors(sentence) if parser else [{} for _ in sentence.sites]

        def revised(site: Site, scores: Sequence[float]) -> Sequence[float]:
            if not marked:
                return scores
            return self._values.revised(site, scores, sentence, marked, context, trust)

        kept = {}
        for tagging, share in tag(self._models.tagger, sentence, context, parses, revised):
            acts = {act for _, act in tagging}
            if not consistency.contradicts_history(acts, context):
                kept[tagging] = share * consistency.plausibility(acts, self._many)
        if not any(kept.values()):
            return [((), 1.0)]
        return sorted(normalised(kept).items(), key=lambda pair: -pair[1])

    def _whole(self, turn: _Turn, tagging: Tagging) -> _Whole:
        sentence, text, context, prior = turn.sentence, turn.text, turn.context, turn.prior
        general, tasks, likelihoods = self._classify(sentence, tagging, context, prior)
        joiners = self._models.vocabulary.joiners
        for clause, tags in clauses(text, sentence, tagging, joiners, self._language):
            asked, wanted, _ = self._classify(clause, tags, context, prior)
            for act, chance in asked.items():
                if act.act in _OF_ONE_CLAUSE:
                    general[act] = max(general.get(act, 0.0), _CLAUSE_TRUST * chance)
            if tasks.get(None, 0.0) > max(0.5, wanted.get(None, 0.0)):
                tasks = wanted
        for lead, rest in lead_and_rest(text, sentence, tagging, self._language):
            restarts = self._classify(*lead, context, prior)[0].get(RESTART, 0.0)
            if restarts > _PLAIN_COMMAND and UNKNOWN not in lead[0].plain:
                # The rest is the first turn of a new beginning.
                general, tasks, _ = self._classify(*rest, _AFRESH, prior)
                general[RESTART] = restarts
        general = self._with_last_command(general, turn, tagging)
        chances = in_particular(general, context, text)
        known, loose = self._models.vocabulary, loose_words(sentence, tagging)
        if AFFIRM in chances:
            chances[AFFIRM] *= known.plainness(loose, turn.valued)
        if marked := turn.marked:
            plain = not (turn.valued or known.is_hedged(loose))
            chances = self._turns.acts(
                chances, sentence, marked, context, not tagging, plain, turn.trust
            )
            tasks = self._turns.tasks(tasks, sentence, marked, context, turn.trust)
            told = {act.slot for _, act in tagging}
            unclear = (
                act for act in self._values.unclear(sentence, marked) if act.slot not in told
            )
            chances |= dict.fromkeys(unclear, _CLAUSE_TRUST * turn.trust)
        sets = consistency.likeliest_sets(chances, _ACT_SETS)
        sets = [
            (acts, chance) for acts, chance in sets if consistency.plausibility(acts, ()) and chance
        ]
        return _Whole(sets or [(frozenset(), 1.0)], tasks, likelihoods)

    def _with_last_command(
        self, general: dict[Act, float], turn: _Turn, tagging: Tagging
    ) -> dict[Act, float]:
        """The last phrase may ask for a person, or take leave after a "never mind"."""
        last = last_phrase(turn.text, turn.sentence, tagging, self._language)
        refusing = self._language.assent.refusing
        if not last or UNKNOWN in last[0].plain or not refusing.isdisjoint(last[0].words):
            return general
        own = self._classify(*last, turn.context, turn.prior)[0]
        # One word may be a job title, or a noise.
        if last[0].words[1:] and own.get(_OPERATOR, 0.0) > _PLAIN_COMMAND:
            notes = {act: chance for act, chance in general.items() if act.act == "note"}
            return notes | {_OPERATOR: own[_OPERATOR]}
        if general.get(RESTART, 0.0) > 0.5 and own.get(_BYE, 0.0) > _PLAIN_COMMAND:
            return general | {_BYE: own[_BYE]}
        return general

    def _classify(
        self, sentence: Sentence, tagging: Tagging, context: Context, prior: Floats | None
    ) -> tuple[dict[Act, float], dict[str | None, float], Floats | None]:
        features = sentence_features(sentence, tagging, context)
        likelihoods = None
        if (intentions := self._models.intentions) and prior is not None:
            likelihoods = intentions.likelihoods(tagged_tokens(sentence.plain, tagging))
            features |= intention_features(intentions.names, posterior(likelihoods, prior))
        return *classify(self._models.classifier, features), likelihoods


def _valued_words(sentence: Sentence, taggings: list[tuple[Tagging, float]]) -> set[str]:
    """Those of any sure value, and of whatever else is not unlikely to be about a slot."""
    sites = [site for site in sentence.sites if site.is_value and not site.sounds_like]
    sites += [site for tags, share in taggings if share > _WORTH_CLASSIFYING for site, _ in tags]
    return {word for site in sites for word in sentence.words[site.start : site.end]}
