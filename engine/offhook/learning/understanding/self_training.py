"""Labels for turns that have none (Ahmad, sections 5.4 to 5.6).

Only values are guessed. A wrong guess at what counts as a yes would cost too much.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from offhook.acts import Act, Hypothesis, Reading
from offhook.learning.understanding.lessons import lessons_of, moment_of, text_of
from offhook.learning.understanding.neighbours import Neighbour, Neighbours
from offhook.learning.understanding.trainer import Trainer
from offhook.records.corpus import CorpusCall, CorpusTurn, Label
from offhook.understanding.sites import Sentence, SiteFinder
from offhook.understanding.understander import History, Understander
from offhook.understanding.weights import Floats

METHODS = {
    "nearest-neighbours": "self-training: unlabelled turns take the roles of the most alike",
    "degree-of-fitness": "self-training: unlabelled turns keep the readings that are fit enough",
}

_HOLD_OUT_EVERY = 3
_LEAST_HELD_OUT = 30
_LEAST_FITNESS = 0.9
# With too few labels to fit the weights of the signs, the reading's own probability decides.
_USUAL_BETA = np.array([0.0, 0.0, 0.0, 1.0, 0.0])


class Guess(NamedTuple):
    turn: CorpusTurn
    sentence: Sentence
    reading: Reading

    @property
    def informs(self) -> frozenset[Act]:
        return frozenset(act for act in self.reading.acts if act.act == "inform")


def guess_labels(trainer: Trainer, calls: Sequence[CorpusCall]) -> list[CorpusCall]:
    """One call for each turn that either method could label."""
    unlabelled = [call for call in calls if any(map(_lacks_label, call.turns))]
    if not unlabelled or METHODS.keys() <= trainer.without:
        return []
    beta = None if "degree-of-fitness" in trainer.without else _fit_beta(trainer, calls)
    # Trained last, so that the trainer can hand it out again if nothing is guessed.
    teacher = _Teacher.of(trainer, calls)
    guessed = []
    for call in unlabelled:
        for guess in teacher.guesses(call):
            if not _lacks_label(guess.turn) or {a.act for a in guess.reading.acts} - {"inform"}:
                continue
            nearest = teacher.neighbours.nearest(guess.sentence)
            acts = None
            if "nearest-neighbours" not in trainer.without:
                acts = teacher.neighbours.vote(guess.sentence, nearest)
            if acts is None and beta is not None:
                fit = teacher.signs(guess, nearest) @ beta >= _LEAST_FITNESS
                acts = guess.reading.acts if fit else None
            if acts:
                label = Label(text=text_of(guess.turn), acts=acts, only="inform")
                turn = guess.turn.model_copy(update={"label": label})
                guessed.append(call.model_copy(update={"turns": (turn,)}))
    return guessed


def _lacks_label(turn: CorpusTurn) -> bool:
    return turn.label.acts is None and bool(text_of(turn))


@dataclass(frozen=True)
class _Teacher:
    understander: Understander
    neighbours: Neighbours

    @classmethod
    def of(cls, trainer: Trainer, calls: Sequence[CorpusCall]) -> "_Teacher":
        understander = trainer.understander(calls)
        finder = SiteFinder(trainer.domain, understander.models.vocabulary.everyday, False)
        lessons = lessons_of(calls, finder, 1.0, invented=False)
        return cls(understander, Neighbours([one for one in lessons if one.only != "intent"]))

    def guesses(self, call: CorpusCall) -> Iterator[Guess]:
        history = History()
        for turn in call.turns:
            heard = (Hypothesis(text_of(turn) or ""),)
            analysis = self.understander.analyse(
                history, turn.system.acts, heard, heard, moment_of(call)
            )
            readings = self.understander.conclude(analysis)
            history = analysis.history(readings)
            yield Guess(turn, analysis.hearings[0].meaning.sentence, readings[0])

    def signs(self, guess: Guess, nearest: Sequence[Neighbour]) -> Floats:
        """The thesis's parsing, structure and complexity information, and the model's own trust."""
        keys = {site.start for site in guess.sentence.sites if site.is_value}
        parsing = min(1.0, len(guess.informs) / max(len(keys), 1))
        structure = nearest[0].likeness + nearest[0].cluster_share if nearest else 0.0
        complexity = 1 - len(guess.sentence.words) / max(self.neighbours.longest, 1)
        return np.array([parsing, structure, complexity, guess.reading.probability, 1.0])


def _fit_beta(trainer: Trainer, calls: Sequence[CorpusCall]) -> Floats:
    """Least squares from the signs to the F-measure, on labelled turns that were held out."""
    labelled = [call for call in calls if any(t.label.acts is not None for t in call.turns)]
    held = labelled[::_HOLD_OUT_EVERY]
    if sum(turn.label.acts is not None for call in held for turn in call.turns) < _LEAST_HELD_OUT:
        return _USUAL_BETA
    teacher = _Teacher.of(trainer, [c for at, c in enumerate(labelled) if at % _HOLD_OUT_EVERY])
    signs, fitness = [], []
    for guess in (guess for call in held for guess in teacher.guesses(call)):
        if guess.turn.label.acts is not None and guess.informs:
            wanted = {act for act in guess.turn.label.acts if act.act == "inform"}
            signs.append(teacher.signs(guess, teacher.neighbours.nearest(guess.sentence)))
            fitness.append(2 * len(wanted & guess.informs) / (len(wanted) + len(guess.informs)))
    return np.linalg.lstsq(signs, fitness)[0] if len(signs) > len(_USUAL_BETA) else _USUAL_BETA
