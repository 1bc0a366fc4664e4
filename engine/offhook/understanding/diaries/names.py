"""Gives each name in a turn to its slot: the caller's own, or that of whom the visit is for.

The tagger has met the two only in the same sentences, so the words around a name decide.
"""

from collections.abc import Iterator
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import pairwise, product

from offhook.acts import Act
from offhook.domain.model import Domain
from offhook.languages.value_type import ANY_DAY
from offhook.languages.visiting import Bearer
from offhook.understanding.context import Context
from offhook.understanding.meaning import Meaning
from offhook.understanding.reader.marking import Marked
from offhook.understanding.reader.names import name_spans
from offhook.understanding.revising.editing import edited

_MOST_WORDS = 3
_LIKELY = 0.5


class NameAdvice:
    def __init__(self, domain: Domain, own: str, other: str | None, joiner: str) -> None:
        self._joiner = joiner
        self._own, self._other, self._language = own, other, domain.language
        self._visiting, self._kind = domain.language.visiting, domain.types[own]
        label = domain.language.words(f"{other} {domain.slots[other].label}") if other else ()
        self._called = {*label} - {*domain.language.words(domain.slots[own].label)}

    def revised(self, meaning: Meaning, marked: Marked, context: Context) -> Meaning:
        words, slots = marked.words, (self._own, self._other)
        if any(len(word) == 1 and word not in self._language.common_words for word in words):
            return self._with_spelling(meaning, marked, context) if self._other else meaning
        best = meaning.best
        if context.prompt == "read_back" and self._is_only_a_name(meaning, marked):
            named_anew = Act("inform", self._own, self._value(marked, range(len(words)), self._own))
            return edited(meaning, [named_anew], lambda act: True)
        tagged = {meaning.places.get(a): a for a in best if a.slot and a.slot in slots}
        found: dict[Act, int] = {}
        last: tuple[range, str] | None = None
        spans = self._spans(meaning, marked)
        if self._other and self._own not in context.requested:
            spans = [part for span in spans for part in self._listed(marked, span)]
            spans = self._with_companion(meaning, marked, spans, self._other in context.requested)
        # "Salt and Pepper", "Rex, Tess and Bo".
        gaps = [after.start - before.stop for before, after in pairwise(spans)]
        is_list = gaps[-1:] == [1] and max(gaps) == 1 and len(spans[-1]) == 1
        are_pets = is_list and words[spans[-1].start - 1] == self._joiner and len(spans[0]) == 1
        are_pets = are_pets and bool(self._other) and self._own not in context.requested
        for span in spans:
            act = next((tagged[at] for at in span if at in tagged), None)
            bearer = self._bearer(marked, span)
            if act and act.act == "deny" and not bearer:
                return meaning
            slot = self._slot(meaning, span, bearer, act, context)
            if not bearer and (are_pets or (last and last[1] == self._other and is_list)):
                slot = self._other
            elif last and last[1] == slot and not bearer and self._other:
                slot = self._own
            if slot:
                found[Act("inform", slot, self._value(marked, span, slot))] = span.start
                last = span, slot
            elif act and bearer == "animal":
                meaning = edited(meaning, (), act.__eq__)
        is_as_tagged = not self._other and (len(found) > 1 or best.issuperset(found))
        if not found or is_as_tagged:
            return meaning
        named = [self._language.words(act.value or "") for act in found]

        def goes(act: Act) -> bool:
            if act.act in ("note", "unlisted"):
                quoted = {*self._language.words(act.value or "")}
                is_note = act.act == "note" and any(marked.marks.spans("note"))
                return not is_note and any(quoted.intersection(name) for name in named)
            return act.slot is not None and act.slot in slots

        revised = edited(meaning, found, goes)
        return replace(revised, places={**meaning.places, **found})

    def _is_only_a_name(self, meaning: Meaning, marked: Marked) -> bool:
        """The reader takes any two strange words after a read-back for a cheer."""
        words, assent, whole = marked.words, self._language.assent, range(len(marked.words))
        usual = self._language.common_words | assent.assenting | assent.pleasant | assent.polite
        is_unread = all(act.act in ("ack", "unlisted") for act in meaning.best)
        is_written = marked.quote(whole).istitle() and not marked.breaks - {whole[-1]}
        is_strange = bool(words[1:]) and usual.isdisjoint(words)
        return is_unread and is_written and is_strange and self._is_name(marked, whole)

    def _listed(self, marked: Marked, span: range) -> list[range]:
        """ "Salt and Pepper" is never one pet."""
        joints = [at for at in span if marked.words[at] == self._joiner]
        parts = (range(a + 1, b) for a, b in pairwise((span.start - 1, *joints, span.stop)))
        return [part for part in parts if part]

    def _with_companion(
        self, meaning: Meaning, marked: Marked, spans: list[range], is_asked: bool
    ) -> list[range]:
        """A pet may be called anything, so the word that is joined to one's name is another's."""
        words, at = marked.words, spans[-1].stop + 1 if spans else 0
        if not (0 < at < len(words) and words[at - 1] == self._joiner and words[at].isalpha()):
            return spans
        span = range(at, at + 1)
        is_name = (is_asked and not words[span.stop :]) or marked.quote(span).istitle()
        sites = (s for s in meaning.sentence.sites if s.is_value and not s.sounds_like)
        is_value = not is_asked and any(s.start == at and s.kind != "name" for s in sites)
        is_word = is_value or words[at] in self._language.common_words
        return [*spans, span] if is_name and not is_word else spans

    def _with_spelling(self, meaning: Meaning, marked: Marked, context: Context) -> Meaning:
        """The grammar reads the letters. They are of the name that they are most like."""
        slots = (self._own, self._other or "")
        given = [a for a in meaning.best if a.act == "inform" and a.slot in slots and a.value]
        if not given or not {*context.requested}.isdisjoint(slots):
            return meaning
        last = max(given, key=lambda act: meaning.places.get(act, -1))

        def likeness(slot: str) -> float:
            pairs = product(context.held.get(slot, "").split(), (last.value or "").split())
            return max((SequenceMatcher(None, *pair).ratio() for pair in pairs), default=0.0)

        if likeness(slot := max(slots, key=likeness)) < _LIKELY:
            return meaning
        return edited(meaning, [replace(last, slot=slot)], lambda act: act.slot in slots)

    def _bearer(self, marked: Marked, span: range) -> Bearer | None:
        words, ends = marked.words, marked.breaks
        after = () if span[-1] in ends else words[span.stop :]
        bearer = self._visiting.bearer(
            words[: span.start], words[span.start : span.stop], after, self._called
        )
        # In "it's for my dog, Sue Park", the comma may begin anything.
        is_parted = span.start - 1 in ends and len(span) > 1
        return (
            self._visiting.bearer((), words[span.start : span.stop], after, self._called)
            if is_parted
            else bearer
        )

    def _slot(
        self,
        meaning: Meaning,
        span: range,
        bearer: Bearer | None,
        act: Act | None,
        context: Context,
    ) -> str | None:
        is_tagged = bool(act and act.act == "inform")
        if _is_beside_a_phone(meaning, span) and not bearer and (span[1:] or not self._other):
            return self._own
        if not self._other:
            return self._own if is_tagged and bearer != "animal" else None
        if bearer:
            return self._own if bearer == "own" else self._other
        asked = [slot for slot in context.requested if slot in (self._own, self._other)]
        if asked or not (act and is_tagged):
            return next(iter(asked), None)
        if span[1:] or self._visiting.titles.intersection(
            meaning.sentence.words[: span.start][-1:]
        ):
            return self._own
        return act.slot if self._other in context.held else self._other

    def _value(self, marked: Marked, span: range, slot: str) -> str:
        said, before = marked.words[span.start : span.stop], marked.words[: span.start][-1:]
        if slot == self._other and not span[1:] and self._visiting.titles.intersection(before):
            # "Mr Biggles" is all a cat's name.
            return marked.quote(range(span.start - 1, span.stop)).title()
        if marked.quote(span).endswith(("'s", "\u2019s")):
            said = (*said[:-1], said[-1].removesuffix("s"))
        whole = (m.value for m in self._kind.find(said, ANY_DAY) if m.end - m.start == len(said))
        return next(whole, " ".join(said).title())

    def _is_name(self, marked: Marked, span: range) -> bool:
        said = marked.words[span.start : span.stop]
        found = self._kind.find(said, ANY_DAY)
        return any((match.start, match.end) == (0, len(said)) for match in found)

    def _spans(self, meaning: Meaning, marked: Marked) -> list[range]:
        """In order. Of two that overlap, the one found first stands."""
        sites = [site for site in meaning.sentence.sites if site.is_value and not site.sounds_like]
        tagged = {meaning.places.get(act) for act in meaning.best if act.slot}
        others = (site for site in sites if site.kind != "name" and site.start in tagged)
        taken = {at for site in others for at in range(site.start, site.end)}
        known = (range(site.start, site.end) for site in sites if site.kind == "name")
        found: list[range] = []
        marked_out = [self._widened(marked, each, taken) for each in (*known, *name_spans(marked))]
        for span in (
            *self._before_a_phone(meaning, marked, taken),
            *(part for each in marked_out for part in self._parts(marked, each)),
            *self._cued(marked),
        ):
            is_word = self._language.function_words.issuperset(marked.words[span.start : span.stop])
            if taken.isdisjoint(span) and not is_word:
                found.append(span)
                taken.update(span)
        return sorted(found, key=lambda span: span.start)

    def _widened(self, marked: Marked, span: range, taken: set[int]) -> range:
        """The reader may overlook a short first name, which its capital shows."""
        wider = range(span.start - 1, span.stop)
        if wider.start < 0 or wider.start in {*taken, *marked.breaks} or not marked.passage:
            return span
        is_opening = wider.start == 0 and span.stop < len(marked.words)
        is_written = marked.quote(wider).istitle() and not is_opening
        return wider if is_written and self._is_name(marked, wider) else span

    def _parts(self, marked: Marked, span: range) -> list[range]:
        """ "Mrs Okafor, Bruno's due" has two names, and "Jo, Jo Hale" one."""
        said = marked.words[span.start : span.stop]
        if not self._other or len({*said}) < len(said):
            return [span]
        cuts = {span.start, span.stop, *(at + 1 for at in marked.breaks if at in span)}
        return [range(*pair) for pair in pairwise(sorted(cuts))]

    def _before_a_phone(self, meaning: Meaning, marked: Marked, taken: set[int]) -> Iterator[range]:
        """The reader overlooks "Di" in "at noon, Di Fox, 412 555 0144"."""
        ends = marked.breaks
        for site in meaning.sentence.sites:
            for start in range(max(0, site.start - _MOST_WORDS), site.start - 1):
                span, is_apart = range(start, site.start), start - 1 in {-1, *ends, *taken}
                is_whole = is_apart and ends.isdisjoint(span[:-1]) and self._is_name(marked, span)
                if site.kind == "phone" and is_whole:
                    yield span

    def _cued(self, marked: Marked) -> Iterator[range]:
        """And "Max" in "my dog Max". A capital tells it from "my dog limps"."""
        for at in range(1, len(marked.words)) if self._other and marked.passage else ():
            span = range(at, at + 1)
            is_name = marked.quote(span).istitle() and self._is_name(marked, span)
            if is_name and self._bearer(marked, span) in ("animal", "other"):
                yield span


def _is_beside_a_phone(meaning: Meaning, span: range) -> bool:
    return any(s.kind == "phone" and s.start == span.stop for s in meaning.sentence.sites)
