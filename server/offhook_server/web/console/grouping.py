"""Callers' questions, grouped by meaning."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from functools import lru_cache

import numpy as np
from pydantic import BaseModel

from offhook.conversation.conversation import Conversation
from offhook.languages.language import Language
from offhook.understanding.reader.model import Reader
from offhook.understanding.reader.taught import likeness
from offhook_server.store.questions import gist_of
from offhook_server.store.teaching.answers import Asking

# The mean cosine between the wordings of two groups that are made one.
_ONE_QUESTION = 0.5
# The commonest. The others wait until these have been dealt with.
MOST_WORDINGS = 500
_CALLS_LINKED = 3


class AskedIn(BaseModel):
    call_id: str
    time: datetime


class Wording(BaseModel):
    words: str
    # One for each time that it was asked. They are the ids of the inbox's questions.
    ids: list[int]
    # The latest few.
    calls: list[AskedIn]
    apart: bool


class Group(BaseModel):
    count: int
    wordings: list[Wording]


def wordings_of(askings: Iterable[Asking], most: int | None = None) -> list[Wording]:
    """Commonest first, and then as the askings are ordered."""
    alike = defaultdict(list)
    for asking in askings:
        alike[gist_of(asking.question)].append(asking)
    return [
        Wording(
            words=same[0].question,
            ids=[each.id for each in same],
            calls=[AskedIn(call_id=each.call_id, time=each.time) for each in same[:_CALLS_LINKED]],
            apart=any(each.apart for each in same),
        )
        for same in sorted(alike.values(), key=len, reverse=True)[:most]
    ]


def grouped(askings: Iterable[Asking], line: Conversation) -> list[Group]:
    """Commonest first, and then the latest."""
    wordings = wordings_of(askings, MOST_WORDINGS)
    texts = tuple(sorted(each.words for each in wordings if not each.apart))
    numbers = _clusters(texts, line.domain.language, line.reader)
    members: dict[int | str, list[Wording]] = defaultdict(list)
    for each in wordings:
        members[numbers.get(each.words, each.words)].append(each)
    groups = (Group(count=sum(len(w.ids) for w in own), wordings=own) for own in members.values())
    return sorted(groups, key=lambda g: (-g.count, -max(w.ids[0] for w in g.wordings)))


@lru_cache(maxsize=32)
def _clusters(texts: tuple[str, ...], language: Language, reader: Reader | None) -> dict[str, int]:
    if len(texts) < 2:
        return {}
    # Imported here, since it takes 8 MB.
    from scipy.cluster.hierarchy import fcluster, linkage

    said = list(map(language.words, texts))
    distances = np.maximum(1 - likeness(reader, said, said)[np.triu_indices(len(said), 1)], 0)
    numbers = fcluster(linkage(distances, "average"), 1 - _ONE_QUESTION, "distance")
    return dict(zip(texts, numbers.tolist(), strict=True))
