"""The service that is nearest to what a caller describes."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from offhook.acts import Act
from offhook.languages.wish import read_wish
from offhook.understanding.context import Context
from offhook.understanding.diaries.services.catalogue import (
    LIKELY,
    NEARER,
    PLAIN,
    Catalogue,
)
from offhook.understanding.meaning import Meaning
from offhook.understanding.reader.marking import Marked
from offhook.understanding.revising.editing import edited
from offhook.understanding.sites import Site

# The cosine at which a service is suggested: where none is named, for a thing that is asked for by
# another name, and for a caller who plainly wants something.
_NEAR, _NEAREST, _FAINT = 0.44, 0.7, 0.36
_MOST_OFFERED, _MOST_CLAUSES = 4, 4


class Suggestions:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue, self._domain, self._slot = catalogue, catalogue.domain, catalogue.slot

    def revised(self, meaning: Meaning, marked: Marked, context: Context) -> Meaning:
        best, given = meaning.best, self._catalogue.given(meaning)
        steers = any(act.act in ("bye", "emergency", "repeat", "affirm", "offered") for act in best)
        if (
            steers
            or not self._catalogue.is_open(context)
            or (given and self._slot not in self._domain.visits)
        ):
            return meaning
        if best & self._catalogue.lists and not given:
            return meaning
        if rivals := self._rivals(meaning, marked):
            return self._catalogue.suggesting(
                edited(meaning, (), lambda a: a.slot == self._slot), rivals
            )
        unwanted = {site.start for site in self._unwanted(meaning, marked)}
        clauses = [c for c in self._clauses(meaning, marked, given) if unwanted.isdisjoint(c)]
        clauses = clauses[:_MOST_CLAUSES]
        words = marked.words
        refused = self._refused(meaning, marked, context)
        found = {
            c: self._catalogue.nearness.nearest(words[c.start : c.stop], words, refused)
            for c in clauses
        }
        clause = max(found, key=lambda each: found[each][1], default=range(0))
        near, fit = found.get(clause, ([], 0.0))
        is_described = any(act.act == "describe" and act.slot == self._slot for act in best)
        is_sought = self._slot in context.asked or marked.marks.acts["book"] > PLAIN
        is_sought = is_sought and (self._slot not in context.held or bool(refused))
        if fit < (NEARER if given or is_described else _FAINT if is_sought else _NEAR):
            return meaning
        if any(Act("inform", self._slot, value) in best for value in near):
            return meaning
        marks = marked.marks
        for site in self._catalogue.sites(meaning):
            named = [*dict.fromkeys(option.act.value or "" for option in site.options)]
            if near[0] not in named:
                continue
            stance = partial(marks.stance, range(site.start, site.end))
            is_idle = marks.acts["question"] > PLAIN and best.isdisjoint(
                (self._catalogue.price, self._catalogue.length)
            )
            if is_idle or stance("no", "was", "ref") > LIKELY:
                return meaning
            if named[1:] or given or stance("wanted") < LIKELY:
                return self._catalogue.suggesting(meaning, named[:_MOST_OFFERED])
            # The tagger passed it over in an unfamiliar sentence.
            return edited(
                meaning, [Act("inform", self._slot, named[0])], lambda a: a.slot == self._slot
            )
        if fit >= _NEAREST:
            meaning = _without_refusals(meaning, clause)
        return self._catalogue.suggesting(self._with_named(meaning, marked), near)

    def _refused(self, meaning: Meaning, marked: Marked, context: Context) -> set[str]:
        """Those that were just suggested and get a no, and those that are named with one."""
        says_no = marked.marks.acts["no"] > LIKELY
        offered = {value for slot, value in context.proposed if slot == self._slot and says_no}
        named = (option.act for site in self._unwanted(meaning, marked) for option in site.options)
        return offered | {act.value or "" for act in named}

    def _unwanted(self, meaning: Meaning, marked: Marked) -> list[Site]:
        sites, stance = self._catalogue.sites(meaning), marked.marks.stance
        return [site for site in sites if stance(range(site.start, site.end), "no") > LIKELY]

    def _with_named(self, meaning: Meaning, marked: Marked) -> Meaning:
        """A service that is named beside the one described is asked about with it."""
        named = {
            site.options[0].act
            for site in self._catalogue.sites(meaning)
            if marked.words[site.start : site.end] in self._catalogue.services.phrases
            if marked.marks.stance(range(site.start, site.end), "no", "was") < LIKELY
        }
        is_wanted = self._slot in self._domain.visits and marked.marks.acts["book"] > PLAIN
        return edited(meaning, named) if is_wanted else meaning

    def _rivals(self, meaning: Meaning, marked: Marked) -> list[str]:
        """ "A nail in my tyre" has a word of one service's name, and is a sign of another."""
        sites, words = self._catalogue.sites(meaning), marked.words
        if len(sites) != 1 or sites[0].end - sites[0].start > 1:
            return []
        named = [*dict.fromkeys(option.act.value or "" for option in sites[0].options)]
        clause = next(each for each in marked.clauses() if sites[0].start in each)
        start, end = clause.start, clause.stop
        if (
            words[sites[0].start : sites[0].end] in self._catalogue.services.phrases
            or end - start < 3
        ):
            return []
        near, fit = self._catalogue.nearness.nearest(words[start:end], words)
        return [near[0], *named] if fit >= _NEAREST and {*near}.isdisjoint(named) else []

    def _clauses(self, meaning: Meaning, marked: Marked, given: bool) -> Iterator[range]:
        """Those with a telling word that is no value. Beside a service, "and" must join it."""
        words, best = marked.words, meaning.best
        common = self._domain.language.common_words if given else self._catalogue.untelling
        tagged = {meaning.places.get(act): act.slot for act in best if act.act == "inform"}
        sites = (s for s in meaning.sentence.sites if s.is_value and s.start in tagged)
        valued = {at for site in sites for at in range(site.start, site.end)}
        own = {at for at, slot in tagged.items() if slot == self._slot}
        for start, end in pairwise(sorted(marked.cuts(self._catalogue.joiners))):
            clause = range(start + (words[start] in self._catalogue.joiners), end)
            tells = any(at not in valued and words[at] not in common for at in clause)
            is_joined = self._catalogue.joiners[0] in (words[start], *words[end : end + 1])
            if tells and own.isdisjoint(clause) and (is_joined or not given):
                yield clause


def _without_refusals(meaning: Meaning, complaint: range) -> Meaning:
    """ "It won't start this morning" rules out no day."""

    def goes(act: Act) -> bool:
        is_wish = act.act == "wish" and read_wish(act.value or "").only_rules_out
        return (is_wish or act.act == "deny") and meaning.places.get(act, -1) in complaint

    return edited(meaning, (), goes)
