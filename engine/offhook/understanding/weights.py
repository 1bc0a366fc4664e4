"""The parameters of a log-linear model over named features."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import cast

import numpy as np
from numpy.typing import NDArray

from offhook.acts import Act, ActName

Floats = NDArray[np.floating]
Features = Mapping[str, float]

# Only a column that stands for one act has this in its name.
ACT_SEPARATOR = "\t"


@dataclass(frozen=True)
class Weights:
    """A choice scores the table's cells for its features and columns, plus its own traits."""

    features: Sequence[str]
    columns: Sequence[str]
    table: Floats
    traits: Mapping[str, float]

    @cached_property
    def _rows(self) -> Mapping[str, int]:
        return {feature: row for row, feature in enumerate(self.features)}

    def column_scores(self, features: Features) -> dict[str, float]:
        rows = self._rows
        known = [feature for feature in features if feature in rows]
        values = np.array([features[feature] for feature in known], self.table.dtype)
        totals = values @ self.table.take([rows[feature] for feature in known], axis=0)
        return dict(zip(self.columns, totals.tolist(), strict=True))

    def score(self, totals: Mapping[str, float], columns: Iterable[str], traits: Features) -> float:
        score = 0.0
        for column in columns:
            score += totals.get(column, 0.0)
        for trait, value in traits.items():
            score += self.traits.get(trait, 0.0) * value
        return score


def column_of(act: Act) -> str:
    return ACT_SEPARATOR.join((act.act, act.slot or "", act.value or ""))


def act_of(column: str) -> Act:
    name, slot, value = column.split(ACT_SEPARATOR, 2)
    return Act(cast(ActName, name), slot or None, value or None)
