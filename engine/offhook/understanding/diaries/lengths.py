"""Picks among services by a stated length, or as the longer, shorter, dearer or cheaper one."""

import re
from collections.abc import Collection
from dataclasses import replace

from offhook.acts import COURTESIES, Act
from offhook.domain.many import parts_of
from offhook.domain.model import Domain
from offhook.languages.visiting import Measure
from offhook.understanding.context import Context
from offhook.understanding.diaries.variants import with_only
from offhook.understanding.meaning import Meaning
from offhook.understanding.revising.editing import edited

_BRACKETED = re.compile(r"\([^()]*\)")


class Lengths:
    def __init__(self, domain: Domain, slot: str, questions: Collection[Act | None]) -> None:
        """`questions` are those that may be asked of the service that is picked."""
        self._slot, self._language, self._questions = slot, domain.language, questions
        diaries = (diary for diary in domain.diaries.values() if diary.what == slot)
        self._services = {name: each for d in diaries for name, each in d.services.items()}
        self._stems = {name: self._stem(name) for name in self._services}

    def _stem(self, name: str) -> tuple[str, ...]:
        words = self._language.words(_BRACKETED.sub("", name))
        length = self._language.visiting.measure(words)
        return tuple(w for at, w in enumerate(words) if not length or at not in length.span)

    def revised(self, meaning: Meaning, context: Context) -> Meaning:
        if not (measure := self._language.visiting.measure(meaning.sentence.words)):
            return meaning
        slot, best = self._slot, meaning.best
        sites = (s for s in meaning.sentence.sites if s.is_value and not s.sounds_like)
        named = [
            values
            for site in sites
            if site.start not in measure.span or site.end > measure.span.stop
            if (values := {o.act.value or "" for o in site.options if o.act.slot == slot})
        ]
        described = {a.value or "" for a in best if (a.act, a.slot) == ("describe", slot)}
        if groups := [described] if described else named:
            rivals = [each for each in map(self._with_namesakes, groups) if len(each) > 1]
            return (
                self._among_named(meaning, context, measure, rivals[0])
                if len(rivals) == 1
                else meaning
            )
        offered = {a.value or "" for a in context.acts if (a.act, a.slot) == ("select", slot)}
        if picked := self._picked(offered, measure):
            return self._choosing(meaning, measure, [Act("inform", slot, picked)])
        if offered or not measure.is_choice or context.prompt in ("hello", "reqmore"):
            return meaning
        held = [part.value for part in parts_of(context.held.get(slot), self._services)]
        swaps = [
            (h, new) for h in held if (new := self._picked(self._with_namesakes({h}), measure))
        ]
        if len(swaps) != 1 or swaps[0][0] == swaps[0][1]:
            return meaning
        ((old, new),) = swaps
        visit = [Act("inform", slot, new if each == old else each) for each in held]
        return self._choosing(meaning, measure, visit)

    def _among_named(
        self, meaning: Meaning, context: Context, measure: Measure, rivals: set[str]
    ) -> Meaning:
        slot, picked = self._slot, self._picked(rivals, measure)
        own = {a for a in meaning.best if a.slot == slot and a.value in rivals}
        if denied := {act.value for act in own if act.act == "deny"}:
            # An opening no is to the one in hand, and any later one may be to this length.
            refuses = self._language.assent.refusing.intersection(meaning.sentence.words[1:])
            if refuses or not picked or picked in denied or denied != {context.held.get(slot)}:
                return meaning
            return self._choosing(meaning, measure, [Act("inform", slot, picked)])
        if picked and any(act.act != "describe" for act in own):
            return self._without_numbers(with_only(meaning, slot, rivals, picked), measure)
        if picked:
            return self._choosing(meaning, measure, [Act("inform", slot, picked)])
        if not (own and measure.minutes):
            return meaning
        # None has that length, so none may be taken for it.
        asked = [Act("describe", slot, name) for name in self._fitting(rivals, measure) or rivals]
        return edited(meaning, asked, lambda act: act.slot == slot and act.value in rivals)

    def _with_namesakes(self, names: Collection[str]) -> set[str]:
        stems = {self._stems.get(name) for name in names}
        return {name for name, stem in self._stems.items() if stem in stems}

    def _picked(self, rivals: Collection[str], measure: Measure) -> str | None:
        fitting = self._fitting(rivals, measure)
        return fitting[0] if len(fitting) == 1 < len(rivals) else None

    def _fitting(self, rivals: Collection[str], measure: Measure) -> list[str]:
        sizes = {n: getattr(each, measure.by) for n, each in self._services.items() if n in rivals}
        if not sizes or None in sizes.values():
            return []
        wanted = measure.minutes or (max if measure.is_most else min)(sizes.values())
        return [name for name, size in sizes.items() if size == wanted]

    def _choosing(self, meaning: Meaning, measure: Measure, chosen: list[Act]) -> Meaning:
        def goes(act: Act) -> bool:
            is_kept = act.act in ("inform", "wish", *COURTESIES) or act in self._questions
            return act.slot == self._slot or act.act == "affirm" or not is_kept

        meaning = edited(self._without_numbers(meaning, measure), chosen, goes)
        return replace(meaning, tasks={None: 1.0})

    def _without_numbers(self, meaning: Meaning, measure: Measure) -> Meaning:
        """The "one" of "the ninety minute one" is no time of day."""
        within = {
            option.act
            for site in meaning.sentence.sites
            if site.start in measure.span
            for option in site.options
            if option.act.slot != self._slot
        }
        return edited(meaning, (), within.__contains__)
