"""Lends a line's questions the many wordings of what callers ask any business.

Sentence vectors do not know that "what's the damage" asks a price. A shared topic does, and one of
its wordings is nearly the same as the line's own example.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache

import numpy as np

from offhook.acts import Act
from offhook.domain.shared import SHARED
from offhook.languages.language import Language
from offhook.learning.reader.sentences import read_file
from offhook.understanding.reader.model import Reader
from offhook.understanding.weights import Floats

_TOPICS = "reader/sentences/topics.txt"
# The cosine between the nearest texts of a topic and a question, if they are about the same thing.
_SAME, _UNRELATED = 0.75, 0.65
# A topic is left out if a second subject is this close behind: the line divides it more finely.
_AHEAD = 0.1


def lent_wordings(
    written: Mapping[str, Act | None], language: Language, reader: Reader
) -> Iterator[tuple[str, Act | None]]:
    """Each with the question that it asks, or with None if the line has nothing like it."""
    subjects = list(written.values())
    questions = {subject for subject in subjects if subject and subject.act == "request"}
    if not questions:
        return
    own = reader.vectors(list(written))
    for wordings, vectors in _topics(language, reader):
        alike = (own @ vectors.T).max(axis=1)
        best = subjects[int(np.argmax(alike))]
        rival = alike.max(where=[subject != best for subject in subjects], initial=0.0)
        if alike.max() < _UNRELATED:
            yield from ((text, None) for text in wordings)
        elif best in questions and alike.max() >= max(_SAME, rival + _AHEAD):
            yield from ((text, best) for text in wordings)


@cache
def _topics(language: Language, reader: Reader) -> list[tuple[list[str], Floats]]:
    file, topics = SHARED / language.code / _TOPICS, defaultdict(list)
    for turn in read_file(file) if file.is_file() else ():
        said = language.words("".join(stretch.text for stretch in turn.stretches))
        topics[turn.trade].append(" ".join(said))
    return [(wordings, reader.vectors(wordings)) for wordings in topics.values()]
