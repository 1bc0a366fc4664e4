"""Trains the interpreter, and reads the training calls as it would read calls it never saw."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace

from offhook.conversation.interpreter import Interpreter
from offhook.domain.model import Domain
from offhook.languages.value_type import Words
from offhook.learning.belief.calls import HeardCall
from offhook.learning.understanding import self_training
from offhook.learning.understanding.lessons import labelled_acts, moment_of
from offhook.learning.understanding.trainer import Trainer
from offhook.learning.understanding.weigher import Verdict, fit_weigher
from offhook.records.corpus import CorpusCall
from offhook.understanding.reader.model import Reader
from offhook.understanding.understander import Analysis, History
from offhook.understanding.weights import Weights

METHODS = {
    "reader": "what the shared text encoder makes of stances, names, notes and questions",
    "parser": "the hidden vector state parser",
    "intention-hmms": "an HMM for each intention, over word-segment categories",
    "dialogue-prior": "the HMM over a dialogue's intentions, as a prior",
    "discriminative": "the tagger and classifier over words and context",
    "nbest-weigher": "act probabilities learned from whole n-best lists",
    "sounds-like": "words that nearly sound like a listed value",
    "synonyms": "callers' own words for listed values, learned from labels",
    **self_training.METHODS,
}


# Reading a list costs far more than training on its transcript, and more would add little.
_MOST_HELD_OUT_CALLS = 1400
# Models trained on this many calls err much as the final ones do, so the rest can be held out.
_ENOUGH_CALLS = 250
# Fewer turns than this cannot show how a recogniser errs, or how goals change.
_LEAST_HEARD_TURNS = 200
_LEAST_VERDICTS = 50


def fit_interpreter(
    domain: Domain,
    calls: Sequence[CorpusCall],
    without: frozenset[str],
    step: Callable[[str], None],
    reader: Reader | None,
) -> tuple[Interpreter, list[HeardCall]]:
    step("writing examples")
    trainer = Trainer(domain, without, reader)
    step("language models")
    rescorer = trainer.rescorer(calls)
    step("self-training")
    guessed = self_training.guess_labels(trainer, calls)
    step("understanding")
    understander = trainer.understander(calls, guessed)
    step("reading held-out calls")
    heard = [call for call in calls if _teaches_hearing(call)]
    if sum(len(call.turns) for call in heard) < _LEAST_HEARD_TURNS:
        return Interpreter(rescorer, understander), []
    every = max(2, len(heard) // _ENOUGH_CALLS)
    held = [call for at, call in enumerate(heard) if at % every != 1]
    analysed = list(_held_out(trainer, calls, held[:_MOST_HELD_OUT_CALLS]))
    step("weighing n-best lists")
    readings: list[HeardCall] = []
    for own, others in ((analysed[::2], analysed[1::2]), (analysed[1::2], analysed[::2])):
        judge = replace(understander, weigher=_weigher(others, without))
        readings += [(call, [judge.conclude(one) for one in turns]) for call, turns in own]
    weigher = _weigher(analysed, without)
    return Interpreter(rescorer, replace(understander, weigher=weigher)), readings


def _teaches_hearing(call: CorpusCall) -> bool:
    """A dialogue or an n-best list, with no audio left to recognise."""
    lists = [turn.heard.hypotheses() for turn in call.turns]
    return None not in lists and sum(len(nbest or ()) for nbest in lists) > 1


def _held_out(
    trainer: Trainer, calls: Sequence[CorpusCall], held: Sequence[CorpusCall]
) -> Iterator[tuple[CorpusCall, list[Analysis]]]:
    unseen = set(map(id, held))
    rest = [call for call in calls if id(call) not in unseen]
    rescorer, understander = trainer.rescorer(rest), trainer.understander(rest)
    for call in held:
        cache: Words = ()
        history, analyses, now = History(), [], moment_of(call)
        for turn in call.turns:
            nbest = turn.heard.hypotheses() or ()
            rescored = rescorer.rescore(nbest, turn.system.acts, cache, now)
            cache = rescorer.remember(cache, rescored[0].text) if rescored else cache
            analyses.append(understander.analyse(history, turn.system.acts, nbest, rescored, now))
            history = analyses[-1].history(understander.conclude(analyses[-1]))
        yield call, analyses


def _weigher(
    heard: Sequence[tuple[CorpusCall, list[Analysis]]], without: Collection[str]
) -> Weights | None:
    verdicts = [
        Verdict(analysis, labelled_acts(turn, analysis.context), turn.label.only)
        for call, analyses in heard
        for turn, analysis in zip(call.turns, analyses, strict=True)
        if turn.label.acts is not None and len(analysis.hearings) > 1
    ]
    if len(verdicts) < _LEAST_VERDICTS or {"nbest-weigher", "discriminative"} & set(without):
        return None
    return fit_weigher(verdicts)
