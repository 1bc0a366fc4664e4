"""The foot of a list mostly repeats better hearings but for a small word, and need not be read."""

from datetime import datetime

import numpy as np

from offhook.acts import Hypothesis, NBest
from offhook.domain.model import Domain
from offhook.languages.value_type import Words
from offhook.nbest import by_words, shares
from offhook.understanding.spotting.restrictions import Restrictions

# The share of a list that may go unread, and so the most by which any probability can move.
MOST_FOLDED = 0.05


class Echoes:
    def __init__(self, domain: Domain) -> None:
        self._language, self._lexicon = domain.language, domain.lexicon
        self._restrictions = Restrictions(domain)
        assent = domain.language.assent
        self._small = (assent.assenting & domain.language.function_words) - assent.yeses
        self._decisive = (assent.assenting | assent.refusing | assent.wary) - self._small

    def folded(self, nbest: NBest, now: datetime) -> NBest:
        """Each echo goes, the faintest first, and the hearing that it repeats gains its share."""
        kept = by_words(nbest, self._language)
        ranked, room = list(kept), MOST_FOLDED
        chances = shares([hearing.score for hearing in kept.values()])
        for rank in reversed(range(1, len(ranked))):
            if chances[rank] > room:
                break
            said = ranked[rank]
            better = next((b for b in ranked[:rank] if self._repeats(said, b, now)), None)
            if better is None or self._restrictions.split(kept[said].text, now)[1].notes:
                continue
            room -= chances[rank]
            score = float(np.logaddexp(kept[better].score, kept.pop(said).score))
            kept[better] = Hypothesis(kept[better].text, score)
        return tuple(kept.values())

    def _repeats(self, lesser: Words, better: Words, now: datetime) -> bool:
        """It adds only small words and no value, and takes nothing from a yes, a no or a doubt."""
        adds, lacks = {*lesser} - {*better}, {*better} - {*lesser}
        if not (lesser and better and adds <= self._small and lacks.isdisjoint(self._decisive)):
            return False
        # A line may have a yes of its own, so a short answer keeps every word that tells.
        if len(lacks - self._small) > len({*lesser} & {*better}):
            return False
        return self._values(lesser, now) <= self._values(better, now)

    def _values(self, said: Words, now: datetime) -> set[tuple[str, str]]:
        return {(each.type, each.value) for each in self._lexicon.mentions(said, now)}
