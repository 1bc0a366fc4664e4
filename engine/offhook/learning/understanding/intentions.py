"""Trains the intention HMMs: clusters the categories, then counts within and across sentences."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage

from offhook.languages.value_type import Words
from offhook.learning.understanding.lessons import Lesson
from offhook.understanding.context import PROMPTS
from offhook.understanding.intentions import Intentions
from offhook.understanding.tagger import tagged_tokens
from offhook.understanding.weights import Floats

# Wu, Yan and Lin had 21.
_CATEGORIES = 24
_NEIGHBOURS = 150
_MOST_TOKENS = 2000
_MOST_INTENTIONS = 48
_OTHER = "other"
# How many observations the shared estimate is worth beside an intention's own.
_BACK_OFF = 2.0


def intention_of(lesson: Lesson) -> str:
    """The task asked for, or else the kinds of act made."""
    if lesson.intent:
        return f"task {lesson.intent}"
    acts = {f"request {a.slot}" if a.act == "request" else a.act for a in lesson.acts}
    return " ".join(sorted(acts)) or "filler"


def intention_names(lessons: Sequence[Lesson]) -> list[str]:
    counts = Counter(map(intention_of, lessons))
    return [*(name for name, _ in counts.most_common(_MOST_INTENTIONS - 1)), _OTHER]


def fit_intentions(lessons: Sequence[Lesson], names: Sequence[str], dialogue: bool) -> Intentions:
    """Without `dialogue`, every intention is always as likely as any other."""
    index = {name: number for number, name in enumerate(names)}
    meant = [index.get(intention_of(lesson), len(names) - 1) for lesson in lessons]
    sentences = [tagged_tokens(lesson.sentence.plain, lesson.tagging) for lesson in lessons]
    categories = cluster_tokens(sentences)
    moves, emit, emit_new = _sentence_models(sentences, meant, categories, len(names))
    follows = _dialogue_model(lessons if dialogue else [], meant, len(names))
    return Intentions(names, categories, moves, emit, emit_new, follows)


def cluster_tokens(sentences: Sequence[Words]) -> dict[str, int]:
    """Tokens share a category if their bigram probabilities are alike, to the left and right."""
    counts = Counter(token for sentence in sentences for token in sentence)
    tokens = [token for token, _ in counts.most_common(_MOST_TOKENS)]
    if len(tokens) <= _CATEGORIES:
        return {token: number for number, token in enumerate(tokens)}
    row = {token: number for number, token in enumerate(tokens)}
    column = {token: number for number, token in enumerate(["", *tokens[:_NEIGHBOURS]])}
    beside = np.zeros((len(tokens), 2, len(column) + 1))
    pairs = Counter(pair for sentence in sentences for pair in pairwise(("", *sentence, "")))
    for (left, right), count in pairs.items():
        for side, (token, neighbour) in enumerate(((left, right), (right, left))):
            if token in row:
                beside[row[token], side, column.get(neighbour, -1)] += count
    # Between square roots, Euclid's distance is Hellinger's.
    profiles = np.sqrt(beside / beside.sum(axis=2, keepdims=True)).reshape(len(tokens), -1)
    clusters = fcluster(linkage(profiles, "ward"), _CATEGORIES, "maxclust")
    return dict(zip(tokens, (clusters - 1).tolist(), strict=True))


def _sentence_models(
    sentences: Sequence[Words], meant: Sequence[int], categories: Mapping[str, int], count: int
) -> tuple[Floats, Floats, Floats]:
    edge = max(categories.values()) + 1
    row = {token: number for number, token in enumerate(categories)}
    moved, said = np.zeros((edge + 1, edge + 1, count)), np.zeros((len(row), count))
    for (sentence, intention), times in Counter(zip(sentences, meant, strict=True)).items():
        known = [token for token in sentence if token in row]
        for one, other in pairwise((edge, *(categories[token] for token in known), edge)):
            moved[one, other, intention] += times
        for token in known:
            said[row[token], intention] += times
    shared_moves = _shares(moved.sum(axis=2, keepdims=True) + 0.5, axis=1)
    moves = _shares(moved + _BACK_OFF * shared_moves, axis=1)
    members = np.eye(edge)[list(categories.values())]
    # Each category keeps half an observation for tokens that were never seen.
    shared_totals = members.T @ said.sum(axis=1, keepdims=True) + 0.5
    shared = said.sum(axis=1, keepdims=True) / (members @ shared_totals)
    totals = members.T @ said + _BACK_OFF
    emit = (said + _BACK_OFF * shared) / (members @ totals)
    emit_new = _BACK_OFF * 0.5 / shared_totals / totals
    return np.log(moves), np.log(emit), np.log(emit_new)


def _dialogue_model(lessons: Sequence[Lesson], meant: Sequence[int], count: int) -> Floats:
    followed = np.zeros((len(PROMPTS), count + 1, count))
    for at, lesson in enumerate(lessons):
        last = meant[at - 1] if lesson.continues and at else count
        followed[PROMPTS.index(lesson.context.prompt), last, meant[at]] += 1
    after_prompt = _shares(followed.sum(axis=1, keepdims=True) + 1, axis=2)
    return _shares(followed + 10 * _BACK_OFF * after_prompt, axis=2)


def _shares(counts: Floats, axis: int) -> Floats:
    shares: Floats = counts / counts.sum(axis=axis, keepdims=True)
    return shares
