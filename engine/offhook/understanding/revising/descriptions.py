"""A yes that calls the booking something which the read-back did not: "yes, the red-eye".

The line cannot tell whether such words fit what it read out, so it asks again.
"""

from collections.abc import Collection, Iterator
from itertools import groupby

from offhook.domain.model import Domain
from offhook.domain.phrases import counted_nouns
from offhook.understanding.context import Context
from offhook.understanding.reader.marking import Marked
from offhook.understanding.sites import Sentence


class Descriptions:
    def __init__(self, domain: Domain, usual: Collection[str]) -> None:
        """`usual` are the words of the yeses that the line knows."""
        language, spec = domain.language, domain.spec
        self._language, self._assent = language, language.assent
        names = [name for slot in domain.slots.values() for name in (slot.label, *slot.spec.called)]
        own = language.words(" ".join((*names, *spec.requestable)))
        # These name the booking or a part of it, and say nothing of what it is like.
        self._nouns = self._assent.booked.union(own, counted_nouns(domain))
        self._harmless = self._assent.pleasant.union(usual, self._assent.polite)

    def has_strange(self, sentence: Sentence, marked: Marked, context: Context) -> bool:
        read_out = {(act.slot, act.value) for act in context.acts if act.act == "confirm"}
        agreed = {
            at
            for site in sentence.sites
            if any((each.act.slot, each.act.value) in read_out for each in site.options)
            for at in range(site.start, site.end)
        }
        words, small = marked.words, self._language.function_words | self._nouns
        strange = {
            at
            for at, word in enumerate(words)
            if at not in agreed and word not in small and word not in self._harmless
        }
        runs = [*_runs(strange)]
        # With more than one, it is talk, which the consent head judges.
        return len(runs) == 1 and self._describes(runs[0], marked, agreed)

    def _describes(self, run: range, marked: Marked, agreed: set[int]) -> bool:
        words, assent = marked.words, self._assent
        before, after = words[: run.start], words[run.stop :]
        if after[:1] and after[0] in self._nouns:
            return True
        rest = (word for at, word in enumerate(words) if at >= run.stop and at not in agreed)
        if not assent.assenting.issuperset(rest):
            return False
        ends = marked.breaks | {len(words) - 1}
        is_praise = assent.praise.fullmatch(" ".join(words[run.start : run.stop]))
        is_a_clause = ends >= {run.start - 1, run.stop - 1} and not is_praise
        return is_a_clause or bool(assent.naming.search(" ".join(before)))


def _runs(places: set[int]) -> Iterator[range]:
    for _, run in groupby(enumerate(sorted(places)), lambda pair: pair[1] - pair[0]):
        inside = [at for _, at in run]
        yield range(inside[0], inside[-1] + 1)
