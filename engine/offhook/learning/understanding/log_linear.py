"""Fits `Weights` to any smooth loss over the scores of choices, by L-BFGS."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import count

import numpy as np
from scipy import optimize, sparse

from offhook.understanding.weights import Features, Floats, Weights

# From the choices' scores to the loss and its gradient.
Loss = Callable[[Floats], tuple[float, Floats]]


class Rows:
    """A sparse matrix with named columns, built a row at a time."""

    def __init__(self) -> None:
        self.names: dict[str, int] = defaultdict(count().__next__)
        self._columns, self._values, self._ends = array("i"), array("f"), array("q", [0])

    def __len__(self) -> int:
        return len(self._ends) - 1

    def add(self, features: Features) -> None:
        self._columns.extend(map(self.names.__getitem__, features))
        self._values.extend(features.values())
        self._ends.append(len(self._columns))

    def matrix(self) -> sparse.csr_matrix:
        parts = (np.array(self._values), np.array(self._columns), np.array(self._ends))
        return sparse.csr_matrix(parts, shape=(len(self), len(self.names)))


class Design:
    """Situations, each with its features, and the choices in each."""

    def __init__(self) -> None:
        self._features, self._columns, self._traits = Rows(), Rows(), Rows()
        self._situations = array("q")

    def add(self, features: Features, choices: Iterable[tuple[Iterable[str], Features]]) -> None:
        for columns, traits in choices:
            self._situations.append(len(self._features))
            self._columns.add(dict.fromkeys(columns, 1.0))
            self._traits.add(traits)
        self._features.add(features)

    def fit(
        self,
        loss: Loss,
        variances: tuple[float, float],
        rounds: int,
        allowed: Callable[[str, str], bool] = lambda feature, column: True,
        least_count: int = 1,
    ) -> Weights:
        """With Gaussian priors of these variances on the table's cells and on the traits."""
        features, traits = self._features.matrix(), self._traits.matrix()
        common = np.flatnonzero(features.getnnz(axis=0) >= least_count)
        features = features[:, common]
        every_name = list(self._features.names)
        names, columns = [every_name[at] for at in common], list(self._columns.names)
        chosen = self._columns.matrix().tocoo()
        situations = np.array(self._situations)[chosen.row]
        shape = (len(self._features), len(columns))
        # Only a feature and a column that have met get a cell.
        used = sparse.csr_matrix((chosen.data, (situations, chosen.col)), shape)
        met = (features.T.astype(bool) @ used.astype(bool)).tocoo()
        pairs = zip(met.row.tolist(), met.col.tolist(), strict=True)
        kept = np.array([allowed(names[row], columns[column]) for row, column in pairs], bool)
        cells = (met.row.astype(np.int64) * len(columns) + met.col)[kept]
        picks = sparse.csr_matrix(
            (chosen.data, (chosen.row, situations * len(columns) + chosen.col)),
            (len(self._situations), shape[0] * shape[1]),
        )
        # Frequent features have steep gradients. Scaling them down lets L-BFGS finish sooner.
        curvature = (features.power(2).T @ used).toarray().ravel()[cells]
        curvature = np.concatenate([curvature, np.ravel(traits.power(2).sum(axis=0))])
        precision = 1 / np.repeat(variances, [len(cells), traits.shape[1]])
        scale = (precision + 0.003 * curvature) ** -0.5
        table = np.zeros((len(names), len(columns)), np.float32)
        by_feature, by_pick, by_trait = features.T.tocsr(), picks.T, traits.T

        def objective(scaled: Floats) -> tuple[float, Floats]:
            weights = scaled * scale
            table.ravel()[cells] = weights[: len(cells)]
            scores = picks @ (features @ table).ravel()
            scores += traits @ weights[len(cells) :].astype(np.float32)
            value, slopes = loss(scores.astype(np.float64))
            slopes = slopes.astype(np.float32)
            by_cell = (by_feature @ (by_pick @ slopes).reshape(shape)).ravel()[cells]
            gradient = np.concatenate([by_cell, by_trait @ slopes]) + precision * weights
            return value + 0.5 * float(precision @ weights**2), gradient * scale

        options = {"maxiter": rounds, "maxcor": 5, "ftol": 1e-5}
        start = np.zeros(len(scale))
        best = optimize.minimize(objective, start, jac=True, method="L-BFGS-B", options=options).x
        weights = best * scale
        table.ravel()[cells] = weights[: len(cells)]
        fitted = dict(zip(self._traits.names, weights[len(cells) :].tolist(), strict=True))
        return Weights(names, columns, table, fitted)
