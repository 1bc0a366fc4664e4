"""What a sentence is about, among one line's questions, tasks and described values."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from offhook.acts import Act
from offhook.understanding.weights import Floats, act_of

_SHARPNESS = 2.0
_NEAREST_WEIGHT = 0.5
# A question loses this much fit for each unit by which a text of no subject is the nearest.
_OUTDONE_WEIGHT = 2.0

# How well a sentence fits each subject: about 0.5 if unrelated, and over 2 for one of its texts.
Gist = dict[Act, float]


@dataclass(frozen=True)
class GistHead:
    """Kernel ridge regression on sentence vectors, which fades to 0 far from all that it knows."""

    # A `request`, `intent` or `describe` act for each subject.
    columns: Sequence[str]
    # Shrinks the directions in which the texts of one subject differ.
    whitening: Floats
    # Whitened texts: each subject's in turn from its place in `starts`, then those of no subject.
    texts: Floats
    starts: NDArray[np.intp]
    centres: Floats
    weights: Floats

    @cached_property
    def subjects(self) -> list[Act]:
        return list(map(act_of, self.columns))

    def gists(self, vectors: Floats) -> list[Gist]:
        whitened = unit(vectors @ self.whitening)
        alike = whitened @ self.texts.T
        nearest = np.maximum.reduceat(alike[:, : self.starts[-1]], self.starts[:-1], axis=1)
        fits = kernel(alike) @ self.weights + whitened @ self.centres.T + _NEAREST_WEIGHT * nearest
        unrelated = alike[:, self.starts[-1] :].max(axis=1, keepdims=True, initial=0.0)
        outdone = np.maximum(0.0, unrelated - nearest.max(axis=1, keepdims=True))
        fits -= _OUTDONE_WEIGHT * outdone * [act.act == "request" for act in self.subjects]
        return [dict(zip(self.subjects, row, strict=True)) for row in fits.tolist()]


def kernel(cosines: Floats) -> Floats:
    return np.asarray(np.exp(_SHARPNESS * (cosines - 1)))


def unit(rows: Floats) -> Floats:
    return np.asarray(rows / np.linalg.norm(rows, axis=1, keepdims=True))
