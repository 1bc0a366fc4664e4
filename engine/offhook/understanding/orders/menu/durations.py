"""Reads when an order is wanted: "I'm five minutes away", "collection 5.15"."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime

from offhook.acts import Act
from offhook.domain.item_phrases import item_phrases
from offhook.domain.model import Domain
from offhook.languages.value_type import Words
from offhook.understanding.consistency import ActSet
from offhook.understanding.meaning import Meaning
from offhook.understanding.orders.hearing import Hearing
from offhook.understanding.orders.units import REFUSALS

# "Three quarters of an hour"
_MOST_WORDS = 5


class Durations:
    def __init__(self, domain: Domain) -> None:
        self._types, self._phrases = domain.types, item_phrases(domain.language)
        self._slots = {task.ready.time for task in domain.tasks.values() if task.ready}
        self._methods = {task.delivery.slot for task in domain.tasks.values() if task.delivery}

    def revised(self, meaning: Meaning, hearing: Hearing, now: datetime) -> Meaning:
        slot = next((slot for slot in hearing.context.requested if slot in self._slots), None)
        best, row = meaning.best, hearing.row
        if not slot or any(act.slot for act in best):
            return self._with_the_time_of_a_method(meaning, hearing)
        if row.has(*REFUSALS, "asking") or "too" in row.cues:
            return meaning
        said = hearing.passage.words
        if row.kind(last := row.before(len(row.units), "stop")) == "count":
            # "I'll be there in twenty"
            is_elided = said[: row.units[last].start][-1:] == (self._phrases.from_now,)
            said += self._phrases.durations[:1] if is_elided else ()
        found = [*self._times(slot, said, now)]
        if len(found) != 1:
            return meaning
        return replace(meaning, act_sets={frozenset([Act("inform", slot, found[0])]): 1.0})

    def _with_the_time_of_a_method(self, meaning: Meaning, hearing: Hearing) -> Meaning:
        """Straight after "collection", a time of day is no price and no aside."""
        row, best = hearing.row, meaning.best
        is_open = not any(act.slot in self._slots or act.act == "request" for act in best)
        if not is_open or row.has(*REFUSALS, "asking", "inverting"):
            return meaning
        for at, unit in enumerate(row.units):
            times = [act for act in unit.informs if act.slot in self._slots]
            lead = at - 1 - (row.kind(at - 1) in ("word", "to"))
            methods = row.units[lead].informs if row.kind(lead) == "other" else ()
            if times and not unit.doubtful and methods and methods[0].slot in self._methods:
                act_sets: dict[ActSet, float] = defaultdict(float)
                for acts, share in meaning.act_sets.items():
                    rest = frozenset(act for act in acts if act.slot not in self._slots)
                    for time in times:
                        act_sets[rest | {methods[0], time}] += share / len(times)
                return replace(meaning, act_sets=act_sets)
        return meaning

    def _times(self, slot: str, said: Words, now: datetime) -> Iterator[str]:
        for end in (at for at, word in enumerate(said, 1) if word in self._phrases.durations):
            starts = range(max(end - _MOST_WORDS, 0), end)
            ways = ((self._phrases.from_now, *said[start:end]) for start in starts)
            whole = [
                match.value
                for way in ways
                for match in self._types[slot].find(way, now)
                if match.end - match.start == len(way)
            ]
            yield from whole[:1]
