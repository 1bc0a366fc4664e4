"""Distance-weighted nearest neighbours among labelled sentences (Ahmad, section 5.5).

The distance is that of algorithm 5.1: an insertion or a deletion costs 1, and a change 2.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import Indel

from offhook.acts import Act, Acts
from offhook.learning.understanding.lessons import Lesson
from offhook.understanding.sites import Sentence, Site

_NEAREST = 3
_LEAST_LIKENESS = 0.7
_LEAST_MAJORITY = 0.75

# A sentence's tokens, and the sites that each stands for: none for a plain word.
Skeleton = tuple[list[str], list[list[Site]]]


class Neighbour(NamedTuple):
    lesson: int
    distance: int
    # 1 for the same tokens, 0 for none in common.
    likeness: float
    # The share of the labelled sentences that have the same slots as this one.
    cluster_share: float


class Neighbours:
    def __init__(self, lessons: Sequence[Lesson]) -> None:
        self.longest = max((len(lesson.sentence.words) for lesson in lessons), default=0)
        self._tokens: list[list[str]] = []
        # For each lesson and token, the slot that it fills; "" if it fills none.
        self._slots: list[list[str]] = []
        for lesson in lessons:
            tokens, sites = skeleton(lesson.sentence)
            filled = {(s.start, s.end): a.slot for s, a in lesson.tagging if a.act == "inform"}
            self._tokens.append(tokens)
            self._slots.append([(s and filled.get((s[0].start, s[0].end))) or "" for s in sites])
        self._clusters = Counter(map(frozenset, self._slots))

    def nearest(self, sentence: Sentence) -> list[Neighbour]:
        tokens, _ = skeleton(sentence)
        return [
            Neighbour(
                at,
                distance,
                1 - distance / (len(tokens) + len(other)),
                self._clusters[frozenset(self._slots[at])] / len(self._slots),
            )
            for other, distance, at in process.extract(
                tokens, self._tokens, scorer=Indel.distance, limit=_NEAREST
            )
        ]

    def vote(self, sentence: Sentence, nearest: Sequence[Neighbour]) -> Acts | None:
        """Each value takes the slot of those aligned with it. None unless all of them are clear."""
        tokens, sites = skeleton(sentence)
        votes: dict[int, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        for one in (one for one in nearest if one.likeness >= _LEAST_LIKENESS):
            for here, there, size in Indel.editops(
                tokens, self._tokens[one.lesson]
            ).as_matching_blocks():
                # The word before a value tells its role, so that has to match as well.
                for step in range(here + there > 0, size):
                    slot = self._slots[one.lesson][there + step]
                    votes[here + step][slot] += 1 / (1 + one.distance) ** 2
        acts: list[Act] = []
        for at, alike in enumerate(sites):
            if not alike:
                continue
            slot, share = max(votes[at].items(), key=lambda pair: pair[1], default=("", 0.0))
            if share <= _LEAST_MAJORITY * sum(votes[at].values()):
                return None
            options = (option.act for site in alike for option in site.options)
            acts += [act for act in options if (act.act, act.slot) == ("inform", slot)][:1]
        return tuple(acts)


def skeleton(sentence: Sentence) -> Skeleton:
    """Left to right, the longest sure value at each place becomes the names of its types."""
    tokens, sites = [], []
    at = 0
    while at < len(sentence.words):
        here = [s for s in sentence.sites if s.start == at and s.is_value and not s.sounds_like]
        longest = [site for site in here if site.end == here[0].end]
        tokens.append(" ".join(sorted(f"<{s.kind}>" for s in longest)) or sentence.plain[at])
        sites.append(longest)
        at = longest[0].end if longest else at + 1
    return tokens, sites
