"""Fits the thesis's decision tree to turns labelled for certainty, and tries it against rivals."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

import numpy as np
from sklearn.dummy import DummyClassifier
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import GroupKFold, cross_val_predict
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.tree import DecisionTreeClassifier

from offhook.audio.files import read_audio
from offhook.languages.language import Language
from offhook.learning.understanding.lessons import text_of
from offhook.prosody.certainty import CueModel, Tree
from offhook.prosody.cues import Purpose, beyond_habit, cues_of
from offhook.prosody.features import NAMES, CallerVoice, features
from offhook.prosody.measure import measure
from offhook.records.corpus import CorpusCall
from offhook.tone import LEVELS, Certainty, Features, Level

LEAST_TURNS, FOLDS = 50, 5
# Small enough to read, and not to learn single callers by heart.
_DEPTH, _LEAST_IN_A_LEAF = 4, 5


class _Example(NamedTuple):
    call: str
    text: str
    features: Features
    cues: Features
    level: Level


@dataclass(frozen=True)
class TreeTrial:
    turns: int
    # Of each model, on calls that it was not fitted to. Empty if the labels were too few.
    accuracy: dict[str, float]
    # None unless it beat all the others.
    tree: Tree | None = None


def fit_certainty(calls: Sequence[CorpusCall], language: Language) -> TreeTrial:
    examples = [example for call in calls for example in _examples(call, language)]
    groups, truth = [e.call for e in examples], np.array([e.level for e in examples])
    if len(examples) < LEAST_TURNS or len(set(groups)) < FOLDS:
        return TreeTrial(len(examples), {})
    table = [[example.features[name] for name in NAMES] for example in examples]
    # C4.5 splits by information, as the entropy criterion does.
    tree = DecisionTreeClassifier(
        criterion="entropy", max_depth=_DEPTH, min_samples_leaf=_LEAST_IN_A_LEAF, random_state=0
    )
    by_words = make_pipeline(
        CountVectorizer(token_pattern=r"\S+", ngram_range=(1, 2)), MultinomialNB()
    )

    def held_out(model: Any, inputs: Sequence[object]) -> Any:
        return cross_val_predict(model, inputs, truth, groups=groups, cv=GroupKFold(FOLDS))

    guesses = {
        "tree": held_out(tree, table),
        "majority class": held_out(DummyClassifier(), table),
        "words only": held_out(by_words, [f"<s> {example.text}" for example in examples]),
        "built-in cues": [_likeliest(CueModel().certainty(e.cues)) for e in examples],
    }
    accuracy = {name: float(np.mean(truth == guessed)) for name, guessed in guesses.items()}
    wins = all(accuracy["tree"] > score for name, score in accuracy.items() if name != "tree")
    fitted = _branch(tree.fit(table, truth), 0) if wins else None
    return TreeTrial(len(examples), accuracy, fitted if isinstance(fitted, Tree) else None)


def _examples(call: CorpusCall, language: Language) -> Iterator[_Example]:
    if not any(turn.label.certainty for turn in call.turns):
        return
    voice = CallerVoice()
    for turn in call.turns:
        text, found = text_of(turn) or "", turn.prosody
        if not found and turn.heard.audio and (said := measure(read_audio(turn.heard.audio))):
            voice = voice.after(said)
            found = features(said, text, voice, language)
        if not (found and found.keys() >= set(NAMES)):
            continue
        cues = cues_of(found, text, Purpose.of(turn.label.acts or ()), language)
        if level := turn.label.certainty:
            yield _Example(call.id, text, found, beyond_habit(cues, voice.shown), level)
        voice = voice.showing(cues)


def _likeliest(certainty: Certainty) -> str:
    return max(LEVELS, key=asdict(certainty).__getitem__)


def _branch(model: DecisionTreeClassifier, node: int) -> Tree | Certainty:
    nodes = model.tree_
    if nodes.children_left[node] < 0:
        size = nodes.n_node_samples[node]
        counts = dict(zip(model.classes_, nodes.value[node][0] * size, strict=True))
        # Laplace's rule: a small leaf is never sure.
        return Certainty(*(float(counts.get(level, 0) + 1) / (size + 3) for level in LEVELS))
    return Tree(
        feature=NAMES[nodes.feature[node]],
        threshold=nodes.threshold[node],
        up_to=_branch(model, nodes.children_left[node]),
        above=_branch(model, nodes.children_right[node]),
    )
