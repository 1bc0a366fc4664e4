"""The parameters of a log-linear model over named features."""

import json
import zlib
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import cast

import numpy as np
from numpy.typing import NDArray

from offhook.acts import Act, ActName

Floats = NDArray[np.floating]
Features = Mapping[str, float]

# Only a column that stands for one act has this in its name.
ACT_SEPARATOR = "\t"


class Weights:
    """A choice scores the table's cells for its features and columns, plus its own traits.

    A line has 60,000 features, so they are kept compactly: each is found by the hash of its name,
    and those that were only ever seen together share their row.
    """

    def __init__(
        self,
        features: Sequence[str],
        columns: Sequence[str],
        table: Floats,
        traits: Mapping[str, float],
    ) -> None:
        self.columns, self.traits = columns, traits
        distinct: dict[bytes, int] = {}
        rows = np.array([distinct.setdefault(r.tobytes(), len(distinct)) for r in table], np.int32)
        self._table = table[np.unique(rows, return_index=True)[1]]
        hashes = _hashes(features)
        self._order = hashes.argsort().astype(np.int32)
        self._hashes, self._rows = hashes[self._order], rows[self._order]
        self._names = zlib.compress(json.dumps(features).encode(), level=1)

    def as_given(self) -> dict[str, object]:
        return {
            "features": json.loads(zlib.decompress(self._names)),
            "columns": self.columns,
            "table": self._table[self._rows[self._order.argsort()]],
            "traits": self.traits,
        }

    def column_scores(self, features: Features) -> dict[str, float]:
        if not len(self._rows):
            return dict.fromkeys(self.columns, 0.0)
        hashes = _hashes(features)
        places = self._hashes.searchsorted(hashes)
        known = self._hashes.take(places, mode="clip") == hashes
        values = np.fromiter(features.values(), self._table.dtype, len(features))
        totals = values[known] @ self._table.take(self._rows[places[known]], axis=0)
        return dict(zip(self.columns, totals.tolist(), strict=True))

    def score(self, totals: Mapping[str, float], columns: Iterable[str], traits: Features) -> float:
        score = 0.0
        for column in columns:
            score += totals.get(column, 0.0)
        for trait, value in traits.items():
            score += self.traits.get(trait, 0.0) * value
        return score


def _hashes(names: Collection[str]) -> NDArray[np.int64]:
    return np.fromiter(map(hash, names), np.int64, len(names))


def column_of(act: Act) -> str:
    return ACT_SEPARATOR.join((act.act, act.slot or "", act.value or ""))


def act_of(column: str) -> Act:
    name, slot, value = column.split(ACT_SEPARATOR, 2)
    return Act(cast(ActName, name), slot or None, value or None)
