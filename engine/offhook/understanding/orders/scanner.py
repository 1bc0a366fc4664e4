"""Finds the units of a turn."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from datetime import datetime
from itertools import groupby

from offhook.acts import Act
from offhook.domain.item_phrases import item_phrases, item_specs
from offhook.domain.lexicon import Mention
from offhook.domain.model import Domain
from offhook.domain.written import written_words
from offhook.languages.grammar import SURE
from offhook.languages.value_type import Words
from offhook.understanding.context import Context
from offhook.understanding.orders.units import VALUES, Unit, Units


class Scanner:
    def __init__(self, domain: Domain, everyday: Collection[str]) -> None:
        self._lexicon, self._language = domain.lexicon, domain.language
        self._cues = item_phrases(domain.language).kinds(domain.language)
        self._cue_lengths = sorted(set(map(len, self._cues)))
        self._everyday = {*everyday, *(word for cue in self._cues for word in cue)}
        self.kinds: dict[str, str] = {}
        for spec in item_specs(domain):
            for slot in spec.all_slots:
                self.kinds[slot] = "extra" if domain.slots[slot].spec.many else "option"
            self.kinds |= {spec.quantity: "count"} if spec.quantity else {}
            self.head = spec.slots[0]
            self.kinds[self.head] = "head"

    def scan(self, text: str, context: Context, now: datetime) -> Units:
        written = written_words(text, self._language)
        said = tuple(word.spelling for word in written)
        taken: set[int] = set()
        chosen: dict[int, Unit] = {}
        # The sure before the doubtful, the long before the short, and a value before a cue.
        for unit in sorted(
            self._candidates(said, context.asked, now), key=lambda u: (u.doubtful, u.start - u.end)
        ):
            span = range(unit.start, unit.end)
            broken = unit.kind != "other" and any(written[at].then for at in span[:-1])
            if taken.isdisjoint(span) and not broken:
                taken.update(span)
                chosen[unit.start] = unit
        for at in set(range(len(said))) - taken:
            chosen[at] = Unit("word" if said[at] in self._everyday else "strange", at, at + 1)
        units: list[Unit] = []
        for _, unit in sorted(chosen.items()):
            first, last = written[unit.start], written[unit.end - 1]
            # The value "extra cheese" ends the refusal in "no onions and extra cheese".
            adds = unit.kind in VALUES and self._cues.get((first.spelling,)) == "with"
            if adds and units and units[-1].kind in ("and", "pause"):
                units.append(Unit("with", first.start, first.start))
            units.append(replace(unit, start=first.start, end=last.end))
            units += [Unit(last.then, last.end, last.end)] if last.then else []
        twos = {w.start for w in written if self._language.number_homophones.get(w.spelling) == 2}
        settled = self._in_context(self._with_twos(Units(tuple(units)), twos))
        return self._with_repeats(settled, context)

    def _candidates(self, said: Words, asked: Collection[str], now: datetime) -> Iterator[Unit]:
        """Their places are still those of words."""
        mentions = self._lexicon.mentions(said, now)
        for _, alike in groupby(mentions, key=lambda mention: (mention.start, mention.end)):
            yield self._value(list(alike), asked)
        for length in self._cue_lengths:
            for start in range(len(said) - length + 1):
                if kind := self._cues.get(said[start : start + length]):
                    yield Unit(kind, start, start + length)

    def _value(self, mentions: list[Mention], asked: Collection[str]) -> Unit:
        sure = [m for m in mentions if m.weight >= SURE and not m.sounds_like]
        informs = [Act("inform", slot, m.value) for m in sure or mentions for slot in m.slots]
        informs.sort(key=lambda act: (act.slot not in asked, act.slot not in self.kinds))
        kind = self.kinds.get(informs[0].slot or "", "other")
        first = mentions[0]
        likeness = first.weight if first.sounds_like and not sure else 0.0
        return Unit(kind, first.start, first.end, tuple(informs), not sure, likeness)

    def _in_context(self, units: Units) -> Units:
        """Settles the units that can be of two kinds."""
        pronouns = units.places("(?:a|the|it|more|again) choice+ (count) (?!quality* head)")
        units = units.with_kind(pronouns, "one")
        # "A twenty inch pizza" is one pizza.
        units = units.with_kind(units.places("a (count) strange"), "strange")
        units = units.with_kind(units.places("(make) (?=it|the|place|count of_them)"), "change")
        units = units.with_kind(units.places("(it) head"), "the")
        units = units.with_kind(units.places("(again) quality* head"), "more")
        # "Pepperoni" is a pizza, but "with pepperoni" is a topping.
        trimmings = set(units.places("(?:with|no|without) (value (?:break+ value)*)"))
        settled = list(units.all)
        for at, unit in enumerate(units.all):
            own = [act for act in unit.informs if act.slot in self.kinds]
            if unit.kind in VALUES and len({act.slot for act in own}) > 1:
                own.sort(key=lambda a: (self.kinds[a.slot or ""] == "head") == (at in trimmings))
                settled[at] = replace(unit, kind=self.kinds[own[0].slot or ""], informs=tuple(own))
        return Units(tuple(settled))

    def _with_twos(self, units: Units, starts: Collection[int]) -> Units:
        """A "to" or "too" that begins at one of `starts`, where only "two" makes sense."""
        places = units.places("make the quality* head (more) stop? $")
        if not units.has("make|change|instead|instead_of|correction"):
            places += units.places("(?:^|lead|opener|word|strange) (more|to) option* head")
        slot = next((slot for slot, kind in self.kinds.items() if kind == "count"), None)
        return Units(
            tuple(
                replace(unit, kind="count", informs=(Act("inform", slot, "2"),))
                if slot and at in places and unit.start in starts
                else unit
                for at, unit in enumerate(units.all)
            )
        )

    def _with_repeats(self, units: Units, context: Context) -> Units:
        """ "Another one" and "and a small one" name the item before them again."""
        again = units.places("(again) | (?:more|and a) choice+ (one)")
        latest = context.held.get(self.head) if context.prompt != "hello" else None
        found = []
        for at, unit in enumerate(units.all):
            latest = unit.informs[0].value if unit.kind == "head" else latest
            if at in again and latest:
                found += [Unit("more", unit.start, unit.start)] if unit.kind == "again" else []
                unit = Unit("head", unit.start, unit.end, (Act("inform", self.head, latest),))
            found.append(unit)
        return Units(tuple(found))
