"""Finds what a caller must not be given: an allergy, an intolerance, "it must not contain".

It uses patterns, and then the reader. Such a clause becomes a note, and the line's own models get
only the rest of the turn, so they can neither drop the clause nor take it for a wish.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import product

from offhook.acts import Act, Acts, Readings
from offhook.domain.item_phrases import item_phrases, item_specs
from offhook.domain.lexicon import Mention
from offhook.domain.many import AMOUNTS, with_amount
from offhook.domain.menus.short_names import short_names
from offhook.domain.model import Domain
from offhook.domain.values.listed import Listed
from offhook.domain.verbatim.written import Passage
from offhook.languages.grammar import SURE
from offhook.languages.value_type import Words
from offhook.understanding.context import Context
from offhook.understanding.reader.marking import Marked
from offhook.understanding.spotting.pattern_file import load_patterns
from offhook.understanding.spotting.suitability import suitability_question

_Value = tuple[str | None, str | None]
_WISHES = ("inform", "refer")
# "Fish, egg and tree nut allergy"
_WORDS_OF_AN_ITEM = 2
_SURE = 0.75
# The kinds of cue that take an item off, and those that do so only with an "off" after its name.
_NEEDING_OFF = ("take", "leaving")
_REMOVING = ("remove", "cancel", "forgoing", *_NEEDING_OFF)
# The question that says what an item contains.
_ALLERGENS = "allergens"


@dataclass(frozen=True, slots=True)
class Restricted:
    """What one hearing, or a whole turn, rules out."""

    notes: tuple[str, ...] = ()
    # Listed values that the clauses name, and those of them that are plainly what is ruled out.
    named: frozenset[_Value] = frozenset()
    refused: frozenset[_Value] = frozenset()
    # The items of which it asks whether they can be had. Empty for "is that safe?".
    doubted: tuple[_Value, ...] | None = None
    # The turn before ruled something out, so the question needs no note beside it.
    follows: bool = False

    def plus(self, more: "Restricted") -> "Restricted":
        return replace(self, notes=self.notes + more.notes, named=self.named | more.named)


class Restrictions:
    def __init__(self, domain: Domain) -> None:
        self._domain = domain
        self._patterns = load_patterns(domain.language, "restrictions.yaml")
        self._heads = {spec.slots[0] for spec in item_specs(domain)}
        self._short_names = {head: short_names(domain, head) for head in self._heads}
        self._cues = item_phrases(domain.language).kinds(domain.language) if self._heads else {}
        self._removing = {cue: kind for cue, kind in self._cues.items() if kind in _REMOVING}
        searches = (task.search for task in domain.tasks.values() if task.search)
        # Each slot that is searched by, and the one whose value ends that search.
        self._sought = {slot: search.pick for search in searches for slot in search.match}
        # A slot such as `allergy` is there to hold what must be avoided.
        self._own = {
            name
            for name, slot in domain.slots.items()
            for text in (slot.label, *slot.spec.called, *slot.spec.ask, *slot.spec.examples)
            if Passage(text, domain.language).has(self._patterns["signs"])
        }

    def split(self, text: str, now: datetime, listing: bool = False) -> tuple[str, Restricted]:
        """The rest of the hearing, and what it rules out. `listing`: so did the turn before."""
        passage = Passage(text, self._domain.language)
        if not (self._heads and passage.has(self._patterns["suitability"])):
            return self._split(passage, now, listing)
        mentions = self._domain.lexicon.mentions(passage.words, now)
        asked = suitability_question(passage, self._patterns, mentions, self._short_names)
        if not asked:
            return self._split(passage, now, listing)
        others = " ".join(passage.masked(set(asked.words), "").split())
        rest, found = self._split(Passage(others, passage.language), now, listing=False)
        if not found.notes:
            # "Is it safe with a nut allergy?" needs the question's words to make sense.
            found = self._split(passage, now, listing=False)[1]
        elif asked.words.start == 0 and not passage.written[asked.words[-1]].then:
            found = replace(found, notes=self._split(passage, now, listing=False)[1].notes)
        # The reader may yet find a restriction that no pattern did.
        rest = rest if found.notes or listing else text
        return rest, replace(found, doubted=asked.items, follows=listing)

    def _split(self, passage: Passage, now: datetime, listing: bool) -> tuple[str, Restricted]:
        text = passage.text
        if listing and passage.has(self._patterns["additions"]):
            mentions = self._domain.lexicon.mentions(passage.words, now)
            known = any(each.weight >= SURE and not each.sounds_like for each in mentions)
            other = passage.has(self._patterns["no_additions"])
            if not other and (passage.has(self._patterns["allergens"]) or not known):
                added = next(passage.spans(self._patterns["additions"]))
                return "", Restricted((passage.quote(added).strip(",.!;:"),))
        if not any(passage.has(self._patterns[kind]) for kind in ("signs", "refusals", "hints")):
            return text, Restricted()
        mentions = self._domain.lexicon.mentions(passage.words, now)
        removals = {*self._removals(passage)}
        hearing = _Hearing(passage, self._domain, self._patterns, self._own, mentions, removals)
        return hearing.split()

    def _removals(self, passage: Passage) -> Iterator[int]:
        """Where words begin that take a dish off: "forget the madras", but not "the nuts"."""
        words, language = passage.words, passage.language
        allergens = {at for span in passage.spans(self._patterns["allergens"]) for at in span}
        for (at, word), (cue, kind) in product(enumerate(words), self._removing.items()):
            start = at + len(cue)
            if word != cue[0] or words[at:start] != cue:
                continue
            if not language.assent.refusing.isdisjoint(words[:at][-1:]):
                continue
            start += self._cues.get(words[start : start + 1]) in ("the", "it")
            end = start
            while end < len(words) and words[end : end + 1] not in self._cues:
                end += 1
                if passage.written[end - 1].then:
                    break
            is_off = kind not in _NEEDING_OFF or self._cues.get(words[end : end + 1]) == "off"
            if (
                is_off
                and self._is_dish(words[start:end])
                and allergens.isdisjoint(range(start, end))
            ):
                yield at

    def _is_dish(self, said: Words) -> bool:
        """It ends each name that it is short for. "The chicken" may be only a part of a dish."""
        meant = [name for names in self._short_names.values() for name in names.get(said, ())]
        names = map(self._domain.language.words, meant)
        return bool(meant) and all(name[-len(said) :] == said for name in names)

    def split_marked(self, marked: Marked, now: datetime) -> tuple[str, Restricted] | None:
        """The same by meaning, for the clauses that the reader finds and no pattern did."""
        spans = [
            s for s in marked.marks.spans("allergy") if marked.marks.role(s, "allergy") > _SURE
        ]
        if not (spans and marked.passage):
            return None
        harmless, exceptions = self._patterns["harmless"], self._patterns["exceptions"]
        if marked.passage.has(harmless) and not marked.passage.has(exceptions):
            return None
        mentions = self._domain.lexicon.mentions(marked.words, now)
        inside = [each for each in mentions if any(each.start in span for span in spans)]
        if any(self._own.intersection(mention.slots) for mention in inside):
            return None
        listed = (m for m in inside if isinstance(self._domain.types[m.slots[0]], Listed))
        named = frozenset((slot, mention.value) for mention in listed for slot in mention.slots)
        rest = marked.passage.masked({at for span in spans for at in span}, "")
        allergens = list(marked.passage.spans(self._patterns["allergens"]))
        notes = (
            marked.quote(_with_its_allergen(span, allergens, marked.passage)) for span in spans
        )
        return " ".join(rest.split()), Restricted(tuple(notes), named)

    def applied(self, readings: Readings, restricted: Restricted, context: Context) -> Readings:
        """Every reading has the notes, and none wishes for what they name."""
        if not (restricted.notes or restricted.follows):
            return readings
        notes = tuple(Act("note", value=note) for note in restricted.notes)
        if restricted.doubted is not None:
            restricted = replace(restricted, named=restricted.named.union(restricted.doubted or ()))
            subjects = (Act("inform", *item) for item in restricted.doubted or ())
            notes = (Act("request", _ALLERGENS), *subjects, *notes)
        return tuple(
            replace(
                each, acts=_with_notes((*self._amended(each.acts, restricted, context),), notes)
            )
            for each in readings
        )

    def _amended(self, acts: Acts, restricted: Restricted, context: Context) -> Iterator[Act]:
        named = {(s, with_amount(a, v or "")) for s, v in restricted.named for a in ("", *AMOUNTS)}
        wishes = [a for a in acts if a.act in _WISHES and (a.slot, a.value) in named]
        # The size of a drink that is not ordered is not that of the one before it.
        items = {act.item for act in wishes if act.slot in self._heads} - {None}
        doubts_yes = context.prompt == "read_back" or restricted.named
        for act in acts:
            twice = act.act == "note" and any(n in (act.value or "") for n in restricted.notes)
            twice |= restricted.doubted is not None and act == Act("request", _ALLERGENS)
            unsure = act.act == "affirm" and doubts_yes
            if not (act in wishes or act.item in items or twice or unsure):
                yield act
        # To say nothing against what the line has just repeated would be to agree to it.
        denied = {(act.slot, act.value) for act in acts if act.act == "deny"}
        # Nor may a search go on to offer it: "anything but seafood".
        chosen = {act.slot for act in acts if act.act == "inform"}.union(context.held)
        for slot, value in sorted(restricted.refused - denied, key=str):
            is_sought = slot in self._sought and chosen.isdisjoint((slot, self._sought[slot]))
            if (is_sought or (slot, value) in context.proposed) and slot not in self._heads:
                yield Act("deny", slot, value)


def _with_notes(acts: Acts, notes: Acts) -> Acts:
    """ "No peppers, they upset me" and a dish's own note of that request are one note."""
    joined = [*acts]
    for note in notes:
        request, _, reason = (note.value or "").partition(",")
        alike = (n for n, act in enumerate(acts) if (act.value or "").startswith(f"{request} "))
        free = (n for n in alike if joined[n] is acts[n] and acts[n].act == note.act == "note")
        at = next(free, None) if reason else None
        if at is None:
            joined.append(note)
        else:
            # The caller's own words stay whole, as every restriction's do.
            dish = (acts[at].value or "").removeprefix(request).strip()
            joined[at] = replace(note, value=f"{note.value} ({dish})")
    return tuple(joined)


def _with_its_allergen(clause: range, allergens: Iterable[range], passage: Passage) -> range:
    """ "She swells up if she has any" needs the sentence before it: "Is there egg in that?" """
    earlier = [each.start for each in allergens if each.start < clause.stop]
    if not earlier or earlier[-1] in clause:
        return clause
    breaks = (at + 1 for at, word in enumerate(passage.written[: earlier[-1]]) if word.then)
    return range(max(breaks, default=0), clause.stop)


def together(hearings: Iterable[Restricted]) -> Restricted:
    """The notes of the best hearing that has any, and what any hearing names."""
    found = sorted((h for h in hearings if h.notes or h.follows), key=lambda h: not h.notes)
    if not found:
        return Restricted()
    return replace(found[0], named=frozenset[_Value]().union(*(each.named for each in found)))


@dataclass
class _Hearing:
    passage: Passage
    domain: Domain
    patterns: dict[str, re.Pattern[str]]
    own: set[str]
    mentions: Sequence[Mention]
    removals: set[int]
    _found: dict[str, dict[int, range]] = field(default_factory=dict)

    def split(self) -> tuple[str, Restricted]:
        notes: list[range] = []
        cut: set[int] = set()
        named: list[Mention] = []
        for cue in sorted(self._cues(), key=lambda span: span.start):
            if notes and cue.stop <= notes[-1].stop:
                continue
            clause = range(self._start(cue), self._end(cue))
            ruled_out = self._beside_order(cue, clause)
            inside = self._listed(ruled_out)
            named += (mention for mention in inside if not self._is_the_dish(mention))
            if not (self._is_question(clause.start) or any(map(self._is_own, inside))):
                cut.update(ruled_out)
            says_what = inside or cue.start - 1 in self._spans("allergens")
            if cue.start in self._spans("pointing_back") and clause.start and not says_what:
                # "No fish, I'm allergic"
                before = range(self._phrase_start(clause.start - 1), clause.start)
                last = [m for m in self._listed(before) if not m.sounds_like][-1:]
                named += (m for m in last if not self._follows("chosen", m.start))
                if self._is_bare_name(before):
                    cut.update(before)
                clause = range(before.start, clause.stop)
            if not inside:
                clause = _with_its_allergen(clause, self._spans("allergens").values(), self.passage)
            if notes and clause.start <= notes[-1].stop:
                clause = range(min(clause.start, notes.pop().start), clause.stop)
            notes.append(clause)
        cut |= {at - 1 for at in cut if at - 1 in self._spans("joiners")}
        ends = {span.stop for span in self._spans("refusals").values()}
        refused = [m for m in named if self._is_object(m) or (m.end in ends and not m.sounds_like)]
        quoted = tuple(self.passage.quote(span).strip(",.!;:") for span in notes)
        rest = " ".join(self.passage.masked(cut, "").split()).rstrip(",")
        return rest, Restricted(quoted, self._values(named), self._values(refused))

    def _beside_order(self, cue: range, clause: range) -> range:
        """The clause; but "a dairy free latte" still orders a latte."""
        heads = {spec.slots[0] for spec in item_specs(self.domain)}
        items = [m.start for m in self._listed(clause) if heads & {*m.slots} and m.weight >= SURE]
        if not (items and self._spans("qualities").get(cue.start) == cue):
            return clause
        return range(cue.start, next((at for at in items if at >= cue.stop), clause.stop))

    def _cues(self) -> Iterator[range]:
        passage = self.passage
        harmless = () if self._spans("exceptions") else self._spans("harmless").values()
        idle = {at for span in harmless if passage.is_unbroken(span) for at in span}
        yield from (span for span in self._spans("signs").values() if idle.isdisjoint(span))
        for span in self._spans("refusals").values():
            if passage.is_unbroken(span) and not (
                self._is_plain_option(span) or self._is_a_kind(span)
            ):
                yield span
        for span in self._spans("hints").values():
            allergens = (at for at in span if at in self._spans("allergens"))
            listed = all(self._sure_at(at) for at in allergens)
            asks = self._is_question(self._phrase_start(span.start))
            if passage.is_unbroken(span) and not (listed or asks):
                yield span

    def _is_a_kind(self, refusal: range) -> bool:
        """ "A croissant, not the almond" tells two items apart."""
        words, language = self.passage.words, self.domain.language
        phrases = item_phrases(language)
        lead = words[refusal.start : refusal.stop - 1]
        if len(lead) != 2 or lead[0] != phrases.contrast or lead[1] not in phrases.cues["the"]:
            return False
        heads = (self.domain.types[spec.slots[0]] for spec in item_specs(self.domain))
        kinds = {(words[refusal[-1]], noun) for noun in words[: refusal.start]}
        return any(isinstance(h, Listed) and not kinds.isdisjoint(h.names) for h in heads)

    def _is_plain_option(self, refusal: range) -> bool:
        """The domain has a place for it: "no sugar", "no milk", "not soy milk"."""
        return any(
            mention.end - mention.start > 1
            or any(self.domain.slots[slot].spec.many for slot in mention.slots)
            for mention in self._sure_at(refusal[-1])
        )

    def _start(self, cue: range) -> int:
        """At its subject; or where its phrase, or the list that it closes, begins."""
        at = cue.start
        lists = cue.start in self._spans("closing_lists")
        while at and (at not in self._spans("subjects") or self._follows("subjects", at)):
            if self._is_break(at) and not (lists and self._closes_item(at)):
                break
            at -= 1
        return at

    def _closes_item(self, at: int) -> bool:
        """Whether the words before this break may be one of a list of things to avoid."""
        end = at - (at - 1 in self._spans("joiners"))
        if not end or self.passage.written[end - 1].then == "stop":
            return False
        item = range(self._phrase_start(end - 1), end)
        opened = any(self._follows("opening_lists", p) for p in item[-_WORDS_OF_AN_ITEM:])
        return opened or (len(item) <= _WORDS_OF_AN_ITEM and item[0] not in self._spans("no_items"))

    def _end(self, cue: range) -> int:
        """Whatever follows belongs to it, until something else plainly begins."""
        # In "I can't have a mocha, a latte or a cookie", no article begins an order.
        counted = cue.stop in self._spans("articles")
        for at in range(cue.stop, len(self.passage.words)):
            after_break = self._is_break(at) and not self._follows("alternatives", at)
            # No thing to avoid goes on "for four" or "on Friday".
            after_break |= at - 1 in self._spans("allergens") and self._starts_figure(at + 1)
            softly = at in self._spans("resuming_after_break") or self._starts_figure(at)
            softly |= at in self._spans("articles") and not counted
            resumes = at in self._spans("resuming") or (after_break and softly)
            # In "I'm allergic, leave out the mushrooms", only the rest says to what.
            says_what = cue.start not in self._spans("pointing_back") or any(
                place < at for place in self._spans("allergens")
            )
            resumes = resumes or (at in self.removals and says_what)
            resumes = resumes or self._is_choice_instead(at) or self._is_accepted(at, cue)
            if resumes and at not in self._spans("going_on"):
                return at - (at > cue.stop and at - 1 in self._spans("joiners"))
        return len(self.passage.words)

    def _is_choice_instead(self, at: int) -> bool:
        """ "I don't do dairy, so oat": one value ends it. Any more might refuse it."""
        if at not in self._spans("concluding"):
            return False
        start, ends = self._spans("concluding")[at].stop, self._spans("last_words")
        return any(
            self._moves_on(ends[m.end].stop if m.end in ends else m.end, m)
            for m in self._choices_at(start)
        )

    def _is_accepted(self, at: int, cue: range) -> bool:
        """ "Not cow's milk, soy is fine"."""
        follows_cue = at == cue.stop and at - 1 in self._spans("allergens")
        if not (self._is_break(at) or follows_cue) or self._follows("objects", at):
            return False
        ends = self._spans("accepting")
        return any(
            m.end in ends and self._moves_on(ends[m.end].stop, m) for m in self._choices_at(at)
        )

    def _choices_at(self, at: int) -> list[Mention]:
        found = (mention for mention in self._sure_at(at) if mention.start == at)
        return [m for m in found if not any(self.domain.slots[s].spec.many for s in m.slots)]

    def _moves_on(self, at: int, choice: Mention) -> bool:
        """What begins here says no more of the choice."""
        if at == len(self.passage.words) or self.passage.written[at - 1].then == "stop":
            return True
        if any(at in self._spans(name) for name in ("resuming", "ordering_on", "last_words")):
            return True
        following = self._choices_at(at) if self._is_break(at) else []
        return bool(following) and all({*m.slots}.isdisjoint(choice.slots) for m in following)

    def _phrase_start(self, at: int) -> int:
        while at and not self._is_break(at):
            at -= 1
        return at

    def _is_break(self, at: int) -> bool:
        """Before this word."""
        return bool(self.passage.written[at - 1].then) or at - 1 in self._spans("joiners")

    def _is_question(self, at: int) -> bool:
        return at in self._spans("questions")

    def _starts_figure(self, at: int) -> bool:
        """A day, a time or a count, none of which can be eaten."""
        kinds = ("date", "time", "number")
        return any(m.start == at and m.weight >= SURE and m.type in kinds for m in self.mentions)

    def _is_bare_name(self, span: range) -> bool:
        """A few words that name nothing of the domain's, and might be taken for the caller's."""
        known = any(m.start in span and m.weight >= SURE for m in self.mentions)
        opens = span.start in self._spans("no_items")
        return len(span) <= _WORDS_OF_AN_ITEM and not (known or opens)

    def _is_object(self, mention: Mention) -> bool:
        closes = mention.end in self._spans("closing_lists")
        return not mention.sounds_like and (closes or self._follows("objects", mention.start))

    def _is_the_dish(self, mention: Mention) -> bool:
        """In "no nuts in the muffin", the muffin is still wanted."""
        return self._follows("dishes", mention.start) and not self._is_object(mention)

    def _is_own(self, mention: Mention) -> bool:
        return not self.own.isdisjoint(mention.slots)

    def _listed(self, span: range) -> list[Mention]:
        return [
            mention
            for mention in self.mentions
            if mention.start in span and isinstance(self.domain.types[mention.slots[0]], Listed)
        ]

    def _sure_at(self, at: int) -> list[Mention]:
        around = self._listed(range(at + 1))
        return [m for m in around if at < m.end and m.weight >= SURE and not m.sounds_like]

    def _values(self, mentions: Iterable[Mention]) -> frozenset[_Value]:
        return frozenset((s, m.value) for m in mentions for s in m.slots if s not in self.own)

    def _follows(self, name: str, at: int) -> bool:
        return any(span.start < at <= span.stop for span in self._spans(name).values())

    def _spans(self, name: str) -> dict[int, range]:
        """By their first word."""
        if name not in self._found:
            self._found[name] = {s.start: s for s in self.passage.spans(self.patterns[name])}
        return self._found[name]
