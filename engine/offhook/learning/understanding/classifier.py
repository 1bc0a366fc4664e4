"""Trains the sentence classifier: one logistic regression for each act and each task."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression

from offhook.acts import Act
from offhook.learning.understanding.lessons import Lesson
from offhook.learning.understanding.log_linear import Rows
from offhook.understanding.classifier import INTENT
from offhook.understanding.weights import Features, Weights, column_of

_VARIANCE = 10.0
# The score of an act that every lesson makes.
_CERTAIN = 10.0


def fit_classifier(lessons: Sequence[Lesson], features: Sequence[Features]) -> Weights:
    rows = Rows()
    for found in features:
        rows.add({"bias": 1.0, **found})
    matrix = rows.matrix().astype(np.float64)
    weights = np.array([lesson.weight for lesson in lessons])
    columns, table = [], []
    for act, known, made in _questions(lessons):
        column = np.zeros(matrix.shape[1])
        if made[known].all():
            column[rows.names["bias"]] = _CERTAIN
        else:
            model = LogisticRegression(
                C=_VARIANCE, solver="liblinear", dual=True, fit_intercept=False, tol=0.05,
                max_iter=1000, random_state=0,
            )  # fmt: skip
            column = model.fit(
                matrix if known.all() else matrix[known], made[known], weights[known]
            ).coef_[0]
        columns.append(column_of(act))
        table.append(column)
    return Weights(list(rows.names), columns, np.array(table, np.float32).T.copy(), {})


def _questions(
    lessons: Sequence[Lesson],
) -> Iterator[tuple[Act, NDArray[np.bool_], NDArray[np.bool_]]]:
    """Each act, which lessons tell whether it was made, and in which it was."""
    whole = [lesson.whole_acts for lesson in lessons]
    for act in sorted(frozenset[Act]().union(*whole), key=column_of):
        made = np.array([act in acts for acts in whole])
        yield act, made | [lesson.only in (None, act.act) for lesson in lessons], made
    known = np.array([lesson.intent_known for lesson in lessons])
    for intent in dict.fromkeys(lesson.intent for lesson in lessons if lesson.intent_known):
        yield Act(INTENT, value=intent), known, np.array([one.intent == intent for one in lessons])
