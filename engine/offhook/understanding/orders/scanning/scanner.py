"""Finds the units of a turn."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from datetime import datetime
from itertools import groupby

from offhook.acts import Act
from offhook.domain.item_phrases import item_phrases, item_specs
from offhook.domain.lexicon import Mention
from offhook.domain.menus.short_names import called, general_names, loose_names, short_names
from offhook.domain.model import ON_THE_MENU, Domain
from offhook.domain.templates import placeholders
from offhook.domain.values.listed import Listed
from offhook.domain.verbatim.written import Passage
from offhook.languages.grammar import SURE
from offhook.languages.value_type import ANY_DAY, Words
from offhook.understanding.context import Context
from offhook.understanding.orders.menu.deals import with_deals_named, with_parts_settled
from offhook.understanding.orders.menu.ingredients import Ingredients
from offhook.understanding.orders.menu.picking import Picking
from offhook.understanding.orders.menu.places import places
from offhook.understanding.orders.menu.varieties import (
    Varieties,
    with_a_dish_named_once,
    with_all_narrowed,
    with_the_one_discussed,
)
from offhook.understanding.orders.party.each import with_diners
from offhook.understanding.orders.party.people import Headcount
from offhook.understanding.orders.scanning.limiting import with_an_option_limited
from offhook.understanding.orders.scanning.making import UnitMaker
from offhook.understanding.orders.scanning.misheard import Misheard
from offhook.understanding.orders.scanning.naming_again import with_fuller_names
from offhook.understanding.orders.scanning.ranking import with_ranks
from offhook.understanding.orders.scanning.recounting import with_recounts
from offhook.understanding.orders.scanning.settling import Settler, with_a_tally_closed
from offhook.understanding.orders.scanning.undecided import with_choices_left_open
from offhook.understanding.orders.units import (
    CHOICES,
    ENDS,
    FIGURES,
    QUALITIES,
    SHADES,
    Row,
    Unit,
)
from offhook.understanding.reader.model import Marks

# An answer that names no more items than this suggests the first.
_MOST_SUGGESTED = 2
_TELLING_WORDS = 3
_USUAL_COUNT = 4
_SURE_TIME = 0.8
_PIECES = re.compile(r"\(\d+( ?(pcs?|pieces))?\)")
_FIGURE = re.compile(r"x\d{1,2}|\d{1,2}x|(?P<dish>\d{1,3})s")


class Scanner:
    def __init__(self, domain: Domain, everyday: Collection[str]) -> None:
        self._lexicon, self._language, self._types = domain.lexicon, domain.language, domain.types
        self._domain = domain
        self._cues = item_phrases(domain.language).kinds(domain.language)
        self._everyday = {*everyday, *(word for cue in self._cues for word in cue)}
        # The kind of unit of each slot of an item.
        self.kinds: dict[str, str] = {}
        for spec in item_specs(domain):
            for slot in spec.all_slots:
                self.kinds[slot] = "trimming" if domain.slots[slot].spec.many else "option"
            self.kinds |= {spec.quantity: "count"} if spec.quantity else {}
            self.head, self.quantity = spec.slots[0], spec.quantity
            self.kinds[self.head] = "head"
        self._required = {slot for spec in item_specs(domain) for slot in spec.slots}
        self._named = {word for slot in self.kinds for word in domain.types[slot].vocabulary()}
        listed = (domain.types[slot] for slot, kind in self.kinds.items() if kind == "option")
        names = (name for kind in listed if isinstance(kind, Listed) for name in kind.names)
        self._options = {name[0] for name in names if not name[1:]}
        self.columns = domain.menus[self.head]
        self._short = short_names(domain, self.head)
        self._maker = UnitMaker(self.head, self.quantity, self._short, self.columns.category_names)
        self._varieties = Varieties(self.head, self._short, self.columns, domain.language)
        self._ingredients = Ingredients(self.head, self._short, self.columns, domain.language)
        self._picking = Picking(domain, self.head)
        self._settler = Settler(domain, self._maker)
        self.headcount = Headcount(domain.types.get(self.quantity or ""), self._cues)
        self._loose = loose_names(domain, self.head)
        self._reversed = _reversed_names(domain, self.head)
        self._misheard = Misheard(domain.language, self._short)
        self._short_options = _short_options(domain, self.kinds)
        self._lacking = _lacking_options(domain, self.kinds, self._cues)
        phrases = (
            *self._cues, *self._short, *self._loose, *self._reversed, *self._short_options,
            *self._lacking,
        )  # fmt: skip
        answers = {name: each.answer or "" for name, each in domain.spec.requestable.items()}
        general = {*domain.always_known, "total"}
        # The questions whose answers are about one item.
        self.of_items = {name for name, text in answers.items() if {*placeholders(text)} - general}
        self._general = {
            words: frozenset(Act("inform", self.head, name) for name in names)
            for words, names in general_names(domain, self.head).items()
        }
        self._in_answers = {name: self._named_in(text) for name, text in answers.items()}
        self._longest = max(map(len, phrases), default=0)

    def scan(self, passage: Passage, context: Context, now: datetime, marks: Marks | None) -> Row:
        said = passage.words
        taken: set[int] = set()
        chosen: list[Unit] = []
        # The sure before the doubtful, the long before the short, and a value before a cue.
        candidates = (
            *places(self._domain, said, marks, now),
            *self._candidates(said, context, now),
        )
        for unit in sorted(candidates, key=_precedence):
            hesitates = not self._language.hesitations.isdisjoint(said[unit.start : unit.end])
            whole = unit.kind in ("other", "count") or passage.is_unbroken(unit.span)
            whole = whole or (hesitates and unit.kind == "head" and not unit.doubtful)
            free = whole and taken.isdisjoint(unit.span)
            if free and not self._is_numbered_dish(unit, said, context, marks):
                taken.update(unit.span)
                chosen.append(self._as_a_time(unit, said, context, now, marks))
        for at in set(range(len(said))) - taken:
            chosen.append(Unit("word" if said[at] in self._everyday else "strange", at, at + 1))
        units: list[Unit] = []
        for unit in sorted(chosen, key=lambda each: each.start):
            then = passage.written[unit.end - 1].then
            units += [unit, Unit(then, unit.end, unit.end)] if then else [unit]
        known = (*context.proposed, *context.held.items())
        ordered = {Act("inform", slot, value) for slot, value in known if slot == self.head}
        units = with_deals_named(self._misheard.mended(units, said, ordered, marks), self.columns)
        if self.head not in context.asked and not any(self.browsed(context)):
            units = with_ranks(units, said, item_phrases(self._language).ranks, self._cues)
        row = with_diners(self._settler.settle(units, said), said, self.headcount)
        row = with_choices_left_open(row, said, self._language, self._required)
        row = with_fuller_names(row, said, ordered, self._language)
        row = with_recounts(with_a_tally_closed(row, context, self.head), self._maker)
        row = with_an_option_limited(row, said, context, self._maker, self._language.ordinary)
        row = with_a_dish_named_once(with_all_narrowed(row))
        row = with_parts_settled(row, self.columns, context, self._maker)
        row = self._ingredients.settled(row, said, ordered)
        discussed = self.discussed(context)
        if len(self._listed(context)) < 2:
            row = with_the_one_discussed(row, discussed)
        return Row(
            [self._unnamed(row, at, said, context, discussed) for at in range(len(row.units))]
        )

    def _as_a_time(
        self, unit: Unit, said: Words, context: Context, now: datetime, marks: Marks | None
    ) -> Unit:
        """ "At seven" counts nothing, and nor does "make it nine" once a time has been given."""
        if unit.kind != "count" or not (
            (marks and marks.role(unit.span, "time") > 0.5)
            or self._moves_the_time(unit, said, context)
        ):
            return unit
        opens = not unit.start or self.head in context.asked
        if opens and said[unit.end : unit.end + 1] in self._short:
            # "Two boiled"
            return unit
        times = (
            m for m in self._lexicon.mentions(said, now) if m.type == "time" and m.end == unit.end
        )
        informs = tuple(Act("inform", slot, m.value) for m in times for slot in m.slots)
        return replace(unit, kind="other", informs=informs) if informs else unit

    def _moves_the_time(self, count: Unit, said: Words, context: Context) -> bool:
        held = (self._types[slot].name for slot in context.held if slot in self._types)
        about_an_item = any(act.item for act in context.acts) and context.prompt != "read_back"
        if about_an_item or "time" not in held or any((word,) in self._short for word in said):
            return False
        value = count.informs[0].value or ""
        return value.isdecimal() and int(value) > _USUAL_COUNT

    def discussed(self, context: Context) -> Act | None:
        """The item about which the line has just answered a question, or which it suggested."""
        if 0 < len(listed := self._listed(context)) <= _MOST_SUGGESTED:
            return listed[0]
        if len(browsed := [*self.browsed(context)]) == 1:
            return browsed[0]
        told = any(act.act == "answer" and act.slot in self.of_items for act in context.acts)
        name = context.held.get(self.head)
        return Act("inform", self.head, name) if told and name else None

    def _named_in(self, answer: str) -> list[Act]:
        """The items that it names, but for "any coffee"."""
        said = self._language.words(answer)
        sure = (m for m in self._lexicon.mentions(said, ANY_DAY) if m.weight >= SURE)
        named = [m for m in sure if self.head in m.slots and not m.sounds_like]
        names = [m.value for m in named if said[m.start : m.end] not in self._general]
        # "Black, green and mint tea"
        nouns = (said[m.end - 1 : m.end] for m in named)
        names += (n for noun in nouns for w in said for n in self._varieties.kinds_of((w,), noun))
        return [Act("inform", self.head, name) for name in dict.fromkeys(names)]

    def _listed(self, context: Context) -> list[Act]:
        answered = (act.slot or "" for act in context.acts if act.act == "answer")
        return [item for name in answered for item in self._in_answers.get(name, ())]

    def browsed(self, context: Context) -> Iterator[Act]:
        told = (a.value or "" for a in context.acts if (a.act, a.slot) == ("answer", ON_THE_MENU))
        names = (name for kind in told for name in called(self._short, self._language.words(kind)))
        return (Act("inform", self.head, name) for name in names)

    def _unnamed(
        self, row: Row, at: int, said: Words, context: Context, discussed: Act | None
    ) -> Unit:
        """A value whose name is left to be understood, or else the unit as it is."""
        unit, before = row.units[at], row.kind(at - 1)
        slot = next(iter(context.requested), "")
        copies = unit.kind == "same" and self.kinds.get(slot) == "option" and not row.has("head")
        if copies and slot in context.held:
            # "What size for the mocha?" "The same."
            return Unit("option", unit.start, unit.end, (Act("inform", slot, context.held[slot]),))
        has_side = row.kind(at + 1) == "with" and row.precedes(at + 1, "a", "count") == "head"
        ends = has_side or row.kind(at + 1) in ENDS
        takes = before in ("count", "take") or "wanting" in row.cues[max(at - 1, 0) : at]
        takes = (takes and row.cues[at - 1] != "leaving") or unit.cue == "adding_it"
        # "I hear the cortado is good, so I'll try that."
        earlier = [n for n in range(at) if row.kind(n) == "head" and not row.units[n].doubtful]
        if len(earlier) == 1 and row.follows(earlier[0], *QUALITIES) in ("the", "word"):
            discussed = row.units[earlier[0]].informs[0]
        stands_in = unit.kind in ("it", "of_them") or (has_side and row.number(at) == 1)
        if discussed and stands_in and takes and ends:
            # "How much is a cortado?" "Two of those, then."
            return Unit("head", unit.start, unit.end, (discussed,), cue="discussed")
        if variety := self._varieties.unit_at(row, at, said, context):
            return variety
        if unit.kind == "other" and at and row.cues[at - 1] == "naming":
            names = (a for a in unit.informs if self._types[a.slot or ""].name == "name")
            name = next(names, None)
            return replace(unit, informs=(name,), cue="named") if name else unit
        return unit

    def _candidates(self, said: Words, context: Context, now: datetime) -> Iterator[Unit]:
        runs = [
            (start, end)
            for start in range(len(said))
            for end in range(start + 1, min(len(said), start + self._longest) + 1)
        ]
        short = [unit for run in runs if (unit := self._maker.short_name(said, *run))]
        # "Which korma?" "The lamb one."
        offered = {Act("inform", a.slot, a.value) for a in context.acts if a.act == "select"}
        for unit in short:
            # "We have plain and almond croissants." "An almond one."
            picks = self._stands_for_a_noun(said[unit.end : unit.end + 1])
            among = offered.union(self.browsed(context), self._listed(context) if picks else ())
            fitting = among.intersection(unit.informs)
            own = {act for act in fitting if said[unit.start] in str(act.value).casefold().split()}
            if len(fitting := own or fitting) == 1:
                yield replace(unit, informs=tuple(fitting), doubtful=False)
        if told := [
            a.value or "" for a in offered.union(self.browsed(context)) if a.slot == self.head
        ]:
            nouns = [at for at in range(len(said)) if self._stands_for_a_noun(said[at : at + 1])]
            yield from self._picking.units(said, told, nouns)
        mentions = self._mentions(said, now)
        alike = groupby(mentions, key=lambda mention: (mention.start, mention.end))
        values = [self._value(list(each), context.asked) for _, each in alike]
        values = [unit for unit in values if not _swallows_a_dish(unit, values)]
        for unit in (unit for unit in values if not unit.doubtful):
            words = said[unit.start : unit.end]
            shared = len(self._short.get(words, ())) > 1
            covers = self._general.get(words, frozenset())
            is_plural = self._is_plural(words, unit.informs[0])
            yield replace(unit, shared=shared, covers=covers, is_plural=is_plural)
        yield from self._hesitant_names(said, now)
        for start, end in runs:
            name = self._reversed.get(said[start:end])
            name = name if name and self._names_an_item(said, range(start, end), values) else None
            if name := name or self._loose.get(said[start:end]):
                yield Unit("head", start, end, (Act("inform", self.head, name),))
            if lacking := self._lacking.get(said[start:end]):
                yield Unit("option", start, end, (lacking,))
            kind = self._cues.get(said[start:end])
            # Where "double" is an option, "double it" copies nothing.
            if kind and not (kind == "same" and said[start] in self._options):
                yield self._cue(kind, start, end)
            elif figure := end == start + 1 and _FIGURE.fullmatch(said[start]):
                yield from self._figure(figure, start)
        asked = [u for u in values if u.informs[0].slot in {*context.asked} - {self.head}]
        yield from asked
        for start, end in runs:
            heads = self._maker.short_name(said, start, end)
            option = self._short_options.get(said[start:end])
            informs = (*(heads.informs if heads else ()), *([option] if option else ()))
            if informs:
                kind = self.kinds[informs[0].slot or ""]
                last = said[end - 1]
                clipped = self._named.isdisjoint((last, *self._language.inflections(last)))
                unit = heads or Unit(kind, start, end, doubtful=True, short=True)
                yield replace(unit, informs=informs, clipped=clipped)
        yield from (unit for unit in values if not self._is_a_near_miss(unit, said))

    def _is_a_near_miss(self, unit: Unit, said: Words) -> bool:
        """ "Doner meal" sounds like "doner meat", but each of its words is one of the menu's."""
        words = said[unit.start : unit.end]
        is_spelled = all((word,) in self._short for word in words)
        return bool(unit.likeness and words[1:] and is_spelled and self.columns.deals)

    def _hesitant_names(self, said: Words, now: datetime) -> Iterator[Unit]:
        """ "The chicken, erm, korma"."""
        kept = [at for at, word in enumerate(said) if word not in self._language.hesitations]
        fluent = tuple(said[at] for at in kept)
        for found in self._lexicon.mentions(fluent, now) if fluent != said else ():
            start, end = kept[found.start], kept[found.end - 1] + 1
            is_sure = self.head in found.slots and found.weight >= SURE and not found.sounds_like
            if is_sure and end - start > found.end - found.start:
                yield Unit("head", start, end, (Act("inform", self.head, found.value),))

    def _is_plural(self, words: Words, meant: Act) -> bool:
        """ "Lattes" is, but "chips" is only what they are called, and so are "Wings (6)"."""
        kind = self._types[meant.slot or ""]
        if meant.slot != self.head or not isinstance(kind, Listed) or words in kind.names:
            return False
        if _PIECES.search(meant.value or ""):
            return False
        singulars = ((*words[:-1], form) for form in self._language.inflections(words[-1]))
        return any(
            self._language.words(self._language.plural(" ".join(each))) == words
            for each in singulars
            if each in kind.names
        )

    def _names_an_item(self, said: Words, span: range, values: list[Unit]) -> bool:
        """ "A large chocolate hot" does, but not "a latte with chocolate hot"."""
        sure = [unit for unit in values if not unit.doubtful]
        if any(unit.kind == "head" and unit.start == span.stop for unit in sure):
            return False
        options = {unit.end: unit.start for unit in sure if unit.kind == "option"}
        start = span.start
        while start in options:
            start = options[start]
        counted = any(u.end == start and u.informs[0].slot == self.quantity for u in sure)
        before = [self._cues.get((word,)) for word in said[:start][-2:]]
        return not before or ("with" not in before and (counted or before[-1] == "a"))

    def _stands_for_a_noun(self, word: Words) -> bool:
        numbers = (m.value for m in self._lexicon.mentions(word, ANY_DAY) if m.type == "number")
        return self._cues.get(word) == "one" or "1" in numbers

    def _mentions(self, said: Words, now: datetime) -> Iterator[Mention]:
        """In "a latte for me and one for my wife", "me and one" is no party of two."""
        for mention in self._lexicon.mentions(said, now):
            places = range(mention.start, mention.end) if mention.type == "number" else ()
            joins = [at for at in places if self._cues.get(said[at : at + 1]) == "and"]
            if not joins:
                yield mention
                continue
            start = joins[-1] + 1
            for last in self._lexicon.mentions(said[start : mention.end], now):
                yield replace(last, start=start + last.start, end=start + last.end)

    def _cue(self, cue: str, start: int, end: int) -> Unit:
        if cue in FIGURES:
            return replace(self._maker.count(Unit("word", start, end), FIGURES[cue]), cue=cue)
        return Unit(SHADES[cue], start, end, cue=cue) if cue in SHADES else Unit(cue, start, end)

    def _figure(self, figure: re.Match[str], at: int) -> Iterator[Unit]:
        """ "Espresso x3"; and "two 45s", on a numbered menu."""
        if not figure["dish"]:
            times = int(figure[0].strip("x"))
            yield replace(self._maker.count(Unit("word", at, at + 1), times), cue="twice")
        elif names := self._short.get(self._language.words(figure["dish"])):
            yield Unit("head", at, at + 1, tuple(Act("inform", self.head, n) for n in names))

    def _is_numbered_dish(
        self, unit: Unit, said: Words, context: Context, marks: Marks | None
    ) -> bool:
        """ "One 13" is also a time."""
        if not (marks and unit.kind == "other" and said[unit.start + 1 : unit.end] in self._short):
            return False
        slot = unit.informs[0].slot or ""
        if self._types[slot].name != "time" or slot in context.requested:
            return marks.role(unit.span, "count", "number", "item") > 0.5
        beside = (said[: unit.start][-1:], said[unit.end :][:1])
        is_listed = "and" in map(self._cues.get, beside)
        return marks.role(unit.span, "time") < (_SURE_TIME if is_listed else 0.5)

    def _value(self, mentions: list[Mention], asked: Collection[str]) -> Unit:
        sure = [m for m in mentions if m.weight >= SURE and not m.sounds_like]
        # The hours may yet say that "half ten" is in the evening.
        twins = [m for m in mentions if sure and m not in sure and m.type == sure[0].type == "time"]
        meant = (*sure, *twins) if sure else mentions
        informs = [Act("inform", slot, m.value) for m in meant for slot in m.slots]
        informs.sort(key=lambda act: (act.slot not in asked, act.slot not in self.kinds))
        kind = self.kinds.get(informs[0].slot or "", "other")
        first = mentions[0]
        likeness = first.weight if first.sounds_like and not sure else 0.0
        return Unit(kind, first.start, first.end, tuple(informs), not sure, likeness)


def _swallows_a_dish(unit: Unit, values: list[Unit]) -> bool:
    """ "Four garlic naans, no, two garlic" is no number with a correction in it."""
    dishes = (u for u in values if u.kind == "head" and u.span[1:] and not u.doubtful)
    return unit.kind == "other" and any(unit.start < u.start and u.end < unit.end for u in dishes)


def _precedence(unit: Unit) -> tuple[bool, int]:
    """So long a part of a name is no chance, though it holds a cue: "sweet and sour"."""
    is_telling = unit.short and unit.kind == "head" and len(unit.span) >= _TELLING_WORDS
    return unit.doubtful and not is_telling, unit.start - unit.end


def _reversed_names(domain: Domain, head: str) -> dict[Words, str]:
    """Names of two words in another language's order: "chocolate hot", "tea of mint"."""
    listed, language = domain.types[head], domain.language
    cues = item_phrases(language).kinds(language)
    links = [(), *(words for words, cue in cues.items() if cue == "of")]
    names = {language.words(n): n for n in (listed.synonyms if isinstance(listed, Listed) else ())}
    return {
        (noun, *link, words[0]): name
        for words, name in names.items()
        if len(words) == 2
        for noun in (words[1], *language.inflections(words[1]))
        for link in links
    }


def _lacking_options(
    domain: Domain, kinds: Mapping[str, str], cues: Mapping[Words, str]
) -> dict[Words, Act]:
    """An option that is called "no caffeine" is also "without the caffeine"."""
    articles = [(), *(words for words, cue in cues.items() if cue == "the")]
    leads = [words for words, cue in cues.items() if cue == "without"]
    return {
        (*lead, *article, *name[1:]): Act("inform", slot, value)
        for slot, kind in kinds.items()
        if kind == "option" and isinstance(listed := domain.types[slot], Listed)
        for value, synonyms in listed.synonyms.items()
        for name in map(domain.language.words, (value, *synonyms))
        if name[1:] and cues.get(name[:1]) == "no"
        for lead in leads
        for article in articles
    }


def _short_options(domain: Domain, kinds: Mapping[str, str]) -> dict[Words, Act]:
    """Those that fit one option only, and are not what a slot is called."""
    found: dict[Words, list[Act]] = defaultdict(list)
    for slot in (slot for slot, kind in kinds.items() if kind in CHOICES):
        for words, values in short_names(domain, slot).items():
            found[words] += (Act("inform", slot, value) for value in values)
    slots = (domain.slots[slot] for slot in kinds)
    labels = {domain.language.words(n) for s in slots for n in (s.label, *s.spec.called)}
    return {words: acts[0] for words, acts in found.items() if not acts[1:] and words not in labels}
