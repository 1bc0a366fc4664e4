"""Whether an answer to a read-back tells the line to go ahead.

The reader's own yes is as sure of "yes, the wife has the last word" as of "yes, she'll be
thrilled". This is a linear head that was trained on just that difference.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import numpy as np
from pydantic import TypeAdapter

from offhook.domain.shared import SHARED
from offhook.languages.value_type import Words
from offhook.understanding.reader.model import Marks
from offhook.understanding.weights import Floats

CONSENT = "reader/consent.json"


@dataclass(frozen=True)
class Consent:
    bias: float
    of_state: Sequence[float]
    of_phrases: Mapping[str, float]

    def log_odds(self, words: Words, marks: Marks) -> float:
        said = sum(self.of_phrases.get(phrase, 0.0) for phrase in phrases_in(words))
        return self.bias + float(direction(marks) @ self.of_state) + said


def phrases_in(words: Words) -> set[str]:
    """Its words and their pairs, with its two ends."""
    return {*words, *map(" ".join, pairwise(("<", *words, ">")))}


def direction(marks: Marks) -> Floats:
    return np.asarray(marks.state / np.linalg.norm(marks.state))


@cache
def consent_in(language_code: str) -> Consent:
    return TypeAdapter(Consent).validate_json((SHARED / language_code / CONSENT).read_bytes())
