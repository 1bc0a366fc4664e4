"""Trains the hidden vector state parser by constrained EM.

A label says which concepts a sentence holds, but not which words belong to them. So each sentence
may pass only through the stacks that its labels allow, and EM finds that "from" goes with origin.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from offhook.learning.understanding.lessons import Lesson
from offhook.understanding.parser import (
    DUMMY,
    END,
    ROOT,
    Parser,
    Stack,
    carriers,
    class_token,
    emitters,
    pop_counts,
)
from offhook.understanding.sites import UNKNOWN
from offhook.understanding.weights import Floats

_ROUNDS = 6
_PRIOR_COUNT = 0.1
# Invented turns use every slot alike, which callers do not. This many real turns halve their say.
_HALVING_TURNS = 500
# At first a value is seldom said without a word before it that opens its concept.
_FIRST_DIRECT = 0.05
# UNKNOWN stands for far more words than a value's class does, so each of them is less likely.
_ONE_UNKNOWN = 0.01

# For each token, the stacks that may say it.
Constrained = tuple[tuple[str, tuple[Stack, ...]], ...]


@dataclass(frozen=True)
class Batch:
    """Sentences of one length, each over its own few states, padded with the silent ROOT."""

    tokens: NDArray[np.intp]
    states: NDArray[np.intp]
    allowed: NDArray[np.bool_]
    weights: Floats


def fit_parser(lessons: Sequence[Lesson]) -> Parser:
    sentences: dict[Constrained, float] = defaultdict(float)
    fading = 1 / (1 + sum(not lesson.invented for lesson in lessons) / _HALVING_TURNS)
    for lesson in lessons:
        if lesson.only != "intent":
            sentences[constrain(lesson)] += lesson.weight * (fading if lesson.invented else 1)
    places = {place for sentence in sentences for place in sentence}
    seen = {stack for _, stacks in places for stack in stacks}
    # Whatever can say a value has all of its carriers, even if no sentence used them.
    parents = {stack[:depth] for stack in seen for depth in range(1, len(stack))}
    seen |= parents | {(*parent, DUMMY) for parent in parents}
    stacks = [ROOT, END, (DUMMY,), *sorted(seen - {(DUMMY,)})]
    tokens = sorted({UNKNOWN, *(token for token, _ in places)})
    batches = list(_batches(sentences, stacks, tokens))
    pops = pop_counts(stacks)
    emitted = np.ones((len(tokens), len(stacks)))
    classes = [token.startswith("<") and token != UNKNOWN for token in tokens]
    emitted[np.outer(classes, [stack in parents for stack in stacks])] = _FIRST_DIRECT
    parser = Parser(
        stacks, tokens, np.ones((len(stacks), pops.max() + 1)), np.ones(len(stacks)), emitted
    )
    for _ in range(_ROUNDS):
        moved, emitted = np.zeros(pops.shape), np.zeros(emitted.shape)
        for batch in batches:
            expect(parser.transitions, parser.emit, batch, moved, emitted)
        pop, push = _moves(stacks, pops, moved)
        parser = Parser(stacks, tokens, pop, push, _emissions(tokens, emitted))
    return parser


def constrain(lesson: Lesson) -> Constrained:
    anchors = [anchor for anchor in lesson.anchors if anchor.site.is_value]
    roles = {(act.act, act.slot or "") for anchor in anchors for act in anchor.acts}
    around = ((DUMMY,), *sorted({stack for role in roles for stack in carriers(*role)}))
    words = [
        w if p != UNKNOWN else p
        for w, p in zip(lesson.sentence.words, lesson.sentence.plain, strict=True)
    ]
    places: list[tuple[str, tuple[Stack, ...]]] = []
    done = 0
    for site, acts, _ in anchors:
        places += [(word, around) for word in words[done : site.start]]
        saying = tuple(stack for act in acts for stack in emitters(act.act, act.slot or ""))
        places.append((class_token(site.kind), saying))
        done = site.end
    return (*places, *((word, around) for word in words[done:]))


def expect(moves: Floats, emit: Floats, batch: Batch, moved: Floats, emitted: Floats) -> None:
    """The E step: adds the expected counts of moves and of emissions."""
    states, length = batch.states, batch.tokens.shape[1]
    among = moves[states[:, :, None], states[:, None, :]]
    saying = emit[batch.tokens[:, :, None], states[:, None, :]] * batch.allowed
    forward, backward = np.zeros((2, *saying.shape))
    scales = np.zeros(batch.tokens.shape)
    ahead = moves[0, states]
    for at in range(length):
        reached = ahead * saying[:, at]
        scales[:, at] = reached.sum(axis=1) + 1e-300
        forward[:, at] = reached / scales[:, at, None]
        ahead = (forward[:, at, None, :] @ among)[:, 0]
    ending = moves[states, 1]
    # A sentence that no parse fits ends with nothing, and so adds nothing.
    total = (forward[:, -1] * ending).sum(axis=1, keepdims=True)
    backward[:, -1] = ending * batch.weights[:, None] * (total > 0) / (total + 1e-300)
    rest = np.zeros(saying.shape)
    for at in range(length - 1, 0, -1):
        rest[:, at] = saying[:, at] * backward[:, at] / scales[:, at, None]
        backward[:, at - 1] = (among @ rest[:, at, :, None])[:, :, 0]
    visits = forward * backward
    steps = among * (forward[:, :-1].transpose(0, 2, 1) @ rest[:, 1:])
    np.add.at(moved, (states[:, :, None], states[:, None, :]), steps)
    np.add.at(moved[0], states, visits[:, 0])
    np.add.at(moved[:, 1], states, visits[:, -1])
    np.add.at(emitted, (batch.tokens[:, :, None], states[:, None, :]), visits)


def _batches(
    sentences: dict[Constrained, float], stacks: Sequence[Stack], tokens: Sequence[str]
) -> Iterator[Batch]:
    state = {stack: index for index, stack in enumerate(stacks)}
    token = {word: index for index, word in enumerate(tokens)}
    by_length = defaultdict(list)
    for sentence in sentences:
        own = sorted({stack for _, saying in sentence for stack in saying})
        by_length[len(sentence)].append((sentence, own))
    for length, group in by_length.items():
        width = max(len(own) for _, own in group)
        states = np.zeros((len(group), width), np.intp)
        allowed = np.zeros((len(group), length, width), bool)
        for row, (sentence, own) in enumerate(group):
            states[row, : len(own)] = [state[stack] for stack in own]
            allowed[row, :, : len(own)] = [[s in saying for s in own] for _, saying in sentence]
        said = np.array([[token[word] for word, _ in sentence] for sentence, _ in group])
        yield Batch(said, states, allowed, np.array([sentences[s] for s, _ in group]))


def _moves(stacks: Sequence[Stack], pops: NDArray[np.intp], moved: Floats) -> tuple[Floats, Floats]:
    """The M step for P(n | stack) and P(top | the rest)."""
    popped = np.stack(
        [
            (moved * (pops == n)).sum(axis=1) + _PRIOR_COUNT * (pops == n).any(axis=1)
            for n in range(pops.max() + 1)
        ],
        axis=1,
    )
    pushed = moved.sum(axis=0) + _PRIOR_COUNT
    pushed[0] = 0
    siblings: Counter[Stack] = Counter()
    for stack, count in zip(stacks, pushed, strict=True):
        siblings[stack[:-1]] += count
    totals = np.array([siblings[stack[:-1]] for stack in stacks])
    return popped / popped.sum(axis=1, keepdims=True), pushed / totals


def _emissions(tokens: Sequence[str], emitted: Floats) -> Floats:
    """The M step for P(token | stack), backed off to all stacks together by Witten-Bell."""
    overall = emitted.sum(axis=1) + 1
    overall[tokens.index(UNKNOWN)] += (overall < 2.5).sum()
    novelty = np.minimum(emitted, 1).sum(axis=0) + _PRIOR_COUNT
    smoothed = emitted + novelty * (overall / overall.sum())[:, None]
    probabilities: Floats = (smoothed / smoothed.sum(axis=0)).astype(np.float32)
    probabilities[tokens.index(UNKNOWN)] *= _ONE_UNKNOWN
    return probabilities
