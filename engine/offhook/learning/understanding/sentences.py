"""Trains everything that reads one sentence.

The tagger and the classifier learn how far to trust the generative models. So they must see those
models' verdicts on sentences that the models were not trained on.
"""

from collections.abc import Collection, Sequence
from concurrent.futures import ThreadPoolExecutor

from offhook.acts import Act, has
from offhook.domain.model import Domain
from offhook.domain.phrases import load_phrases
from offhook.domain.values.listed import Listed
from offhook.languages.value_type import Words
from offhook.learning.understanding.classifier import fit_classifier
from offhook.learning.understanding.intentions import fit_intentions, intention_names
from offhook.learning.understanding.lessons import Lesson, text_of
from offhook.learning.understanding.parser import fit_parser
from offhook.learning.understanding.tagger import Parses, fit_tagger, parser_alone
from offhook.records.corpus import CorpusCall
from offhook.understanding.assent import KnownWords
from offhook.understanding.classifier import intention_features, loose_words, sentence_features
from offhook.understanding.intentions import Intending, posterior
from offhook.understanding.meaning import Models
from offhook.understanding.tagger import tagged_tokens
from offhook.understanding.weights import Features

_FOLDS = 2


def everyday_words(domain: Domain, calls: Sequence[CorpusCall]) -> list[str]:
    """The common words, and those that these calls' labelled turns say outside a listed value."""
    found = set(load_phrases(domain).vocabulary.common.split())
    for call in calls:
        for turn in call.turns:
            if turn.label.acts is None or has(turn.label.acts, "unlisted", "note"):
                continue
            told = {word for act in turn.label.acts for word in _listed_words(domain, act)}
            found.update(set(domain.language.words(text_of(turn) or "")) - told)
    return sorted(found)


def _listed_words(domain: Domain, act: Act) -> Words:
    kind = domain.types.get(act.slot or "")
    if not isinstance(kind, Listed) or act.value is None or act.value not in kind.synonyms:
        return ()
    return domain.language.words(" ".join((act.value, *kind.synonyms[act.value])))


def fit_models(
    domain: Domain, everyday: Sequence[str], lessons: Sequence[Lesson], without: Collection[str]
) -> Models:
    features: list[Features] = [
        {} if "discriminative" in without else sentence_features(s.sentence, s.tagging, s.context)
        for s in lessons
    ]
    intentions = None
    if "intention-hmms" not in without:
        names, dialogue = intention_names(lessons), "dialogue-prior" not in without
        intentions = fit_intentions(lessons, names, dialogue)
        verdicts = _held_out_intentions(lessons, names, dialogue)
        features = [{**one, **other} for one, other in zip(features, verdicts, strict=True)]
    # Its solver lets go of the interpreter's lock, and so runs on a second core.
    with ThreadPoolExecutor(1) as beside:
        classifier = beside.submit(fit_classifier, lessons, features)
        parser = None if "parser" in without else fit_parser(lessons)
        if "discriminative" in without:
            tagger = parser_alone()
        else:
            unparsed: list[Parses] = [[{} for _ in lesson.sentence.sites] for lesson in lessons]
            tagger = fit_tagger(lessons, _held_out_parses(lessons) if parser else unparsed)
    vocabulary = _vocabulary(domain, everyday, lessons, without)
    return Models(vocabulary, tagger, classifier.result(), parser, intentions)


def _folds(lessons: Sequence[Lesson]) -> list[int]:
    """Whole calls, in the Thue-Morse order, which no regular order in a corpus lines up with."""
    folds, calls = [], 0
    for lesson in lessons:
        calls += not lesson.continues
        folds.append(calls.bit_count() % _FOLDS)
    return folds


def _others(lessons: Sequence[Lesson], folds: Sequence[int], fold: int) -> list[Lesson]:
    return [lesson for lesson, own in zip(lessons, folds, strict=True) if own != fold]


def _held_out_parses(lessons: Sequence[Lesson]) -> list[Parses]:
    folds = _folds(lessons)
    parsers = [fit_parser(_others(lessons, folds, fold)) for fold in range(_FOLDS)]
    return [parsers[f].posteriors(one.sentence) for one, f in zip(lessons, folds, strict=True)]


def _held_out_intentions(
    lessons: Sequence[Lesson], names: Sequence[str], dialogue: bool
) -> list[Features]:
    folds = _folds(lessons)
    models = [fit_intentions(_others(lessons, folds, f), names, dialogue) for f in range(_FOLDS)]
    verdicts = []
    last: Intending = ()
    for lesson, fold in zip(lessons, folds, strict=True):
        prior = models[fold].prior(last if lesson.continues else (), lesson.context.prompt)
        tokens = tagged_tokens(lesson.sentence.plain, lesson.tagging)
        shares = posterior(models[fold].likelihoods(tokens), prior)
        last = tuple(shares.tolist())
        verdicts.append(intention_features(names, shares))
    return verdicts


def _vocabulary(
    domain: Domain, everyday: Sequence[str], lessons: Sequence[Lesson], without: Collection[str]
) -> KnownWords:
    shared = load_phrases(domain).vocabulary
    yeses = (
        one for one in lessons if has(one.acts, "affirm") and not has(one.acts, "note", "request")
    )
    assenting = {word for one in yeses for word in loose_words(one.sentence, one.tagging)}
    # A domain may know better: its own ways to say yes are never hedges.
    own = [" ".join(domain.language.words(text)) for text in domain.spec.phrases.get("affirm", ())]
    return KnownWords(
        everyday,
        "sounds-like" not in without,
        sorted(assenting),
        shared.hedges,
        [*own, *shared.reassurances],
        shared.joiners,
    )
