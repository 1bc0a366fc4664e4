"""Fits a line's head over sentence vectors, from its domain's texts and its labelled turns."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from random import Random

import numpy as np
from scipy.linalg import solve

from offhook.acts import Act, has
from offhook.domain.model import Domain
from offhook.domain.templates import PLACEHOLDER, placeholders
from offhook.languages.value_type import ANY_DAY
from offhook.learning.examples.patterns import JUNK
from offhook.learning.reader.topics import lent_wordings
from offhook.learning.understanding.lessons import Lesson
from offhook.understanding.classifier import INTENT
from offhook.understanding.reader.gist import GistHead, kernel, unit
from offhook.understanding.reader.model import Reader
from offhook.understanding.weights import Floats, column_of

_RIDGE = 0.05
# Whitening is held back by this variance, and by counting few texts as though they were this many.
_SHRINKAGE, _FEWEST_TEXTS = 0.004, 200
_FILLINGS = 3
# The cost of fitting grows with the cube of the number of texts.
_MOST_INVENTED, _MOST_REAL = 700, 600


def fit_gist_head(domain: Domain, lessons: Sequence[Lesson], reader: Reader) -> GistHead | None:
    """None for a domain that has no questions, tasks or descriptions."""
    random = Random(0)
    owners: dict[str, Act | None] = {}
    for subject, text in _written(domain, random):
        if said := " ".join(domain.language.words(text)):
            owners.setdefault(said, subject)
    if not (known := set(owners.values())):
        return None
    invented = {text: None for text, about in _taught(lessons, invented=True) if about is None}
    real = {t: about for t, about in _taught(lessons, invented=False) if about in {*known, None}}
    owners = dict(lent_wordings(owners, domain.language, reader)) | owners
    owners = _some(invented, _MOST_INVENTED, random) | owners | _some(real, _MOST_REAL, random)
    texts: dict[Act | None, list[str]] = defaultdict(list)
    for text, owner in owners.items():
        texts[owner].append(text)
    others = texts.pop(None, [])
    if not texts:
        return None
    vectors = reader.vectors([text for group in (*texts.values(), others) for text in group])
    starts = np.cumsum([0, *map(len, texts.values())])
    whitening = _whitening(np.split(vectors, starts[1:])[:-1])
    whitened = unit(vectors @ whitening)
    targets = np.zeros((len(vectors), len(texts)), np.float32)
    targets[np.arange(starts[-1]), np.repeat(np.arange(len(texts)), np.diff(starts))] = 1
    gram = kernel(whitened @ whitened.T) + _RIDGE * np.eye(len(vectors), dtype=np.float32)
    weights = solve(gram, targets, assume_a="pos")
    columns = [column_of(subject) for subject in texts if subject]
    return GistHead(columns, whitening, whitened, starts, unit(targets.T @ whitened), weights)


def _written(domain: Domain, random: Random) -> Iterator[tuple[Act, str]]:
    def filled(examples: Sequence[str]) -> Iterator[str]:
        for text in examples:
            for _ in range(_FILLINGS if placeholders(text) else 1):
                yield PLACEHOLDER.sub(
                    lambda part: domain.slots[part[1]].type.sample(random, ANY_DAY)[0], text
                )

    for name, entry in domain.spec.requestable.items():
        answer = PLACEHOLDER.sub(r"\1", entry.answer or "")
        for text in (*filled(entry.examples), name, entry.called or "", answer):
            yield Act("request", name), text.replace("_", " ")
    for name, task in domain.spec.tasks.items():
        for text in (*filled(task.examples), name.replace("_", " ")):
            yield Act(INTENT, value=name), text
    for name, slot in domain.spec.slots.items():
        for value, descriptions in slot.descriptions.items():
            yield from ((Act("describe", name, value), text) for text in descriptions)


def _taught(lessons: Sequence[Lesson], invented: bool) -> Iterator[tuple[str, Act | None]]:
    """The turns that are known to have one subject, or none."""
    for lesson in lessons:
        text = " ".join(lesson.sentence.words)
        if lesson.invented != invented or JUNK in text or has(lesson.acts, "note"):
            continue
        about = [act for act in lesson.acts if act.act == "request"]
        about += [Act(INTENT, value=lesson.intent)] if lesson.intent else []
        if len(about) == 1 or (not about and lesson.only in (None, "request")):
            yield text, next(iter(about), None)


def _some(owners: Mapping[str, Act | None], most: int, random: Random) -> dict[str, Act | None]:
    return dict(random.sample(list(owners.items()), min(most, len(owners))))


def _whitening(groups: Sequence[Floats]) -> Floats:
    spread = np.concatenate([group - group.mean(0) for group in groups])
    variances, directions = np.linalg.eigh(spread.T @ spread / max(len(spread), _FEWEST_TEXTS))
    return np.asarray(directions / np.sqrt(variances + _SHRINKAGE), np.float32)
