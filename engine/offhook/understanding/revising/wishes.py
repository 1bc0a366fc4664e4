"""Finds a hearing's wishes and relative changes, and the slot that each is for."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import Literal

from offhook.acts import DONTCARE, Act, has
from offhook.domain.item_phrases import item_specs
from offhook.domain.model import ARRIVAL, Domain
from offhook.domain.phrases import load_phrases
from offhook.languages.value_type import UNFINISHED, BirthDateType
from offhook.languages.wish import ANY, SCALES, Wish, read_wish
from offhook.languages.wishing import DESTINATION, ORIGIN, STAY, THAT, Heard, Stretch, Wished
from offhook.understanding.consistency import ActSet, without_false_assent
from offhook.understanding.context import Context
from offhook.understanding.meaning import Meaning
from offhook.understanding.odds import normalised
from offhook.understanding.reader.labels import Stance, WordRole
from offhook.understanding.reader.marking import Marked
from offhook.understanding.revising.wish_acts import OF_NO_SLOT, Placed, with_wishes

_LIKELY, _SURE, _POSSIBLE = 0.5, 0.8, 0.15
_PREFERENCES: tuple[Literal["earliest", "latest", "cheapest", "any"], ...] = (
    "earliest",
    "latest",
    "cheapest",
    "any",
)
_NO_WISH = ("pair", STAY, *OF_NO_SLOT)
_MOST_WORDS_BESIDE, _WORDS_OF_A_PARTY = 2, 4
_CERTAIN = 0.9


class WishReader:
    def __init__(self, domain: Domain) -> None:
        self._domain, self._wishing = domain, domain.language.wishing
        of_items = {slot for spec in item_specs(domain) for slot in spec.all_slots}
        # The slots that each kind of wish may be for.
        self._slots: dict[str, list[str]] = defaultdict(list)
        for name, slot in domain.slots.items():
            looks_back = slot.spec.when == "past" or isinstance(slot.type, BirthDateType)
            if slot.type.name in SCALES and not looks_back and name not in of_items:
                self._slots[slot.type.name].append(name)
            if slot.spec.differs_from:
                self._slots["pair"].append(name)
        for search in (task.search for task in domain.tasks.values()):
            for name in filter(domain.narrowing.__contains__, search.match if search else ()):
                self._slots.setdefault(name, [name])
        if not of_items and self._slots:
            self._slots["all"] = [next(iter(domain.slots))]
        searches = [task.search for task in domain.tasks.values() if task.search]
        self._slots |= {"offer": [next(iter(domain.slots))]} if self._slots else {}
        self._has_fares = any(search.nearest and search.price for search in searches)
        rows = (row for table in domain.tables.values() for row in table[:1])
        ends = ARRIVAL in domain.types or any(ARRIVAL in row for row in rows)
        self._has_arrivals = ends or bool(domain.timetables)
        cues = (cue for cue in load_phrases(domain).cues if cue.role == "back")
        names = {name for cue in cues for name in cue.names}
        for cue in load_phrases(domain).cues if "pair" in self._slots else ():
            places = [name for name in domain.slots if name.lower() in cue.names]
            if cue.role in (ORIGIN, DESTINATION) and len(places) == 1:
                self._slots[cue.role] = places
        self._of_a_return = {n for n in domain.slots if names.intersection(n.lower().split("_"))}
        if domain.legs:
            self._slots[STAY] = [legs.back_day for legs in domain.legs.values()]

    def revised(
        self, meaning: Meaning, marked: Marked | None, context: Context, now: datetime
    ) -> Meaning:
        if not (self._slots and meaning.sentence.words):
            return meaning
        heard = self._heard(meaning, marked, context, now)
        found = [each for each in self._wishing.find(heard) if self._slots_for(each, context)]
        # What is not worked out is asked about, and bounds nothing.
        found = [each for each in found if not any(UNFINISHED in v for v in each.meanings)]
        found = [each for each in found if not (marked and _is_given_up(each, marked))]
        if marked and self._is_part_of_a_question(found, marked):
            # Words that are no value, as in "one thing, is there parking?", are none there either.
            found = [each for each in found if each.act is None]
        if marked:
            found += self._preferred(found, heard, marked, context)
        if not found:
            return _without_stray_indifference(meaning) if marked else meaning
        placed = [(self._slot(each, meaning, marked, context), each) for each in found]
        said = marked.marks.acts if marked else None
        answers = heard.asks_time and said and said["question"] < _POSSIBLE
        prefers = said and max(said[p] for p in _PREFERENCES) > (_LIKELY if answers else _SURE)
        shifts = any(each.act == "shift" for each in found)
        only_wishes = said and said["question"] < _LIKELY and (prefers or shifts)
        act_sets: dict[ActSet, float] = defaultdict(float)
        for acts, share in meaning.act_sets.items():
            if only_wishes:
                # "As soon as you open" asks for no opening hours.
                acts = frozenset(act for act in acts if act.act != "request")
            if self._is_about_something_else(acts, placed, context):
                act_sets[acts] += share
                continue
            for joined, chance in with_wishes(acts, placed, meaning, marked, self._domain.types):
                act_sets[without_false_assent(joined, context)] += share * chance
        places = {act: placed[0][1].start for acts in act_sets for act in acts if act.slot}
        return replace(meaning, act_sets=normalised(act_sets), places={**places, **meaning.places})

    def _preferred(
        self, found: Sequence[Wished], heard: Heard, marked: Marked, context: Context
    ) -> list[Wished]:
        """The earliest, the last, the cheapest or any, in words that only the reader knows."""
        said, end = marked.marks.acts, len(heard.words)
        sensed = max(_PREFERENCES, key=said.__getitem__)
        given = {each.kind for each in heard.stretches if not heard.is_aside(each.start, each.end)}
        given |= {e.kind for e in found if not any(v == str(ANY) for v in e.meanings)}
        # Among offers, there is little else that such words could be.
        if said[sensed] < (_SURE if heard.has_offers else _CERTAIN) or given & {
            "time",
            "offer",
            "asked",
        }:
            return []
        if sensed == "any":
            wished = [] if given or found else [Wished(end, end, "asked", "inform", {DONTCARE: 1})]
        elif sensed == "cheapest" and not self._has_fares:
            wished = []
        else:
            wished = [Wished(end, end, "time", "wish", {str(Wish.of(sensed)): 1.0})]
            days = {*self._slots.get("date", ())}
            is_day_open = "date" not in given and days.isdisjoint(context.held)
            asks_day = not days.isdisjoint(context.requested)
            if is_day_open and sensed != "latest" and (asks_day or sensed == "earliest"):
                wished.append(Wished(end, end, "date", "wish", {str(ANY): 1.0}))
        return [each for each in wished if self._slots_for(each, context)]

    def _is_part_of_a_question(self, found: Sequence[Wished], marked: Marked) -> bool:
        """ "Is there parking after six?" wishes for no time."""
        other_words = len(marked.words) - sum(each.end - each.start for each in found)
        asks = marked.marks.acts["question"] > _SURE and other_words > _MOST_WORDS_BESIDE
        return asks and not self._wishing.asks_what_is_free(marked.words)

    def _is_about_something_else(self, acts: ActSet, placed: Placed, context: Context) -> bool:
        """ "What do you have for vegans?" and "when is the last train?" are questions."""
        asks = any(act.act == "request" and act.slot not in self._domain.slots for act in acts)
        named = (each for _, each in placed if each.act != "wish" or _names_a_value(each))
        ends = {*self._slots.get(ORIGIN, ()), *self._slots.get(DESTINATION, ())}
        has_route = bool(ends) and ends <= {act.slot for act in acts if act.act == "inform"}
        if asks and not has_route and all(DONTCARE in each.meanings for each in named):
            return True
        agrees = Act("affirm") in acts and context.prompt != "select"
        if agrees and all(THAT in each.meanings for _, each in placed):
            return True
        if Act("reqalts") in acts and all(str(ANY) in each.meanings for _, each in placed):
            return True
        # "The earliest one" of those on offer is a pick.
        picks = context.prompt == "select" and any(act.act == "choose" for act in acts)
        return picks and all(
            each.end - each.start == 1 and each.act == "wish" for _, each in placed
        )

    def _heard(
        self, meaning: Meaning, marked: Marked | None, context: Context, now: datetime
    ) -> Heard:
        best = meaning.best
        denied = {meaning.places.get(act) for act in best if act.act == "deny"}
        written = marked.passage.written if marked and marked.passage else ()

        refusing = self._domain.language.assent.refusing
        has_day = not context.held.keys().isdisjoint(self._slots.get("date", ()))

        def has_stance(stance: Stance, least: float, start: int, end: int) -> bool:
            is_denied = not refusing.isdisjoint(meaning.sentence.words[:start][-1:])
            if marked and is_denied and not has_day and context.prompt == "question":
                # Before any day is held, "not Monday" takes none back, and so rules one out.
                meant: tuple[Stance, ...] = ("no", "was") if stance == "no" else (stance,)
                return stance != "was" and marked.marks.stance(range(start, end), *meant) > least
            return bool(marked and marked.marks.stance(range(start, end), stance) > least)

        wished = (context.wished.get(slot) for slot in self._slots.get("date", ()))
        days = next(filter(None, wished), None)
        return Heard(
            meaning.sentence.words,
            list(self._stretches(meaning, marked, now)),
            {at for at, word in enumerate(written) if word.then},
            now.date(),
            is_refused=lambda start, end: (
                not has_stance("was", _LIKELY, start, end)
                and (start in denied or has_stance("no", _LIKELY, start, end))
            ),
            is_aside=partial(has_stance, "aside", _SURE),
            is_retracted=partial(has_stance, "was", _SURE),
            is_origin=lambda start, end: bool(
                marked and marked.marks.role(range(start, end), "from") > _LIKELY
            ),
            has_arrivals=self._has_arrivals,
            has_fares=self._has_fares,
            has_ends=bool(self._domain.diaries),
            has_offers=has(context.acts, "offer", "select"),
            is_opening=context.prompt == "hello",
            books=meaning.tasks.get(None, 0.0) < _LIKELY
            or bool(marked and marked.marks.acts["book"] > _LIKELY),
            asks_time=not {*context.requested}.isdisjoint(self._slots.get("time", ())),
            asks_stay=not {*context.asked}.isdisjoint(self._slots.get(STAY, ())),
            asks_origin=not {*context.requested}.isdisjoint(self._slots.get(ORIGIN, ())),
            held=context.held.keys(),
            days=read_wish(days) if days else None,
            has_two_days=len(self._slots.get("date", ())) > 1,
        )

    def _stretches(
        self, meaning: Meaning, marked: Marked | None, now: datetime
    ) -> Iterator[Stretch]:
        found: dict[tuple[int, int, str], dict[str, float]] = defaultdict(dict)
        for mention in self._domain.lexicon.mentions(meaning.sentence.words, now):
            for kind, slots in self._slots.items():
                ours = kind not in (*_NO_WISH, ORIGIN) and not mention.sounds_like
                if ours and not {*slots}.isdisjoint(mention.slots):
                    found[mention.start, mention.end, kind][mention.value] = mention.weight
        for (start, end, kind), meanings in found.items():
            # A bare figure may be a time, a count or neither.
            is_figure = kind == "number" and end - start < _WORDS_OF_A_PARTY
            # The first of "six or seven" is whatever the second is.
            pair = next((e for s, e, k in found if (s, k) == (end + 1, kind)), end)
            last = (end + 1, pair) if pair > end else (start, end)
            is_bare = (start, end, "number") in found and (*last, "number") in found
            doubtful = is_figure or (kind == "time" and is_bare)
            words = (range(at, at + 1) for at in range(start, pair))
            roles: tuple[WordRole, ...] = ("count",) if kind == "number" else ("count", "number")
            counts = max(marked.marks.role(w, *roles) for w in words) if marked else None
            if (
                doubtful
                and counts is not None
                and (counts < _POSSIBLE if kind == "number" else counts > _LIKELY)
            ):
                continue
            yield Stretch(
                start, end, kind, self._while_open(meanings) if kind == "time" else meanings
            )

    def _while_open(self, meanings: dict[str, float]) -> dict[str, float]:
        """ "After seven" is in the evening where the place never opens so early."""
        kind, hours = self._domain.types[self._slots["time"][0]], self._domain.hours
        usable = {v: p for v, p in meanings.items() if hours.is_ever_open(kind.position(v) or 0)}
        return usable or meanings

    def _slots_for(self, found: Wished, context: Context) -> Sequence[str]:
        if found.kind != "asked":
            return self._slots.get(found.kind, ())
        open_to = (
            s for kind, s in self._slots.items() if kind not in (*_NO_WISH, ORIGIN, DESTINATION)
        )
        picking = (
            context.asked[:1] if has(context.acts, "offer") and context.prompt == "select" else ()
        )
        return picking or [slot for slots in open_to for slot in slots if slot in context.requested]

    def _slot(
        self, found: Wished, meaning: Meaning, marked: Marked | None, context: Context
    ) -> str:
        slots = self._slots_for(found, context)
        words = (range(at, at + 1) for at in range(found.start, found.end))
        of_return = max((marked.marks.role(w, "back") for w in words if marked), default=None)
        # The tagger gives a second time to the way back, but two bounds are mostly of one wish.
        unlikely = (
            self._of_a_return - {*context.asked}
            if of_return is not None and of_return < _POSSIBLE
            else ()
        )
        for act in meaning.best:
            is_within = found.start <= meaning.places.get(act, -1) < found.end
            if is_within and act.slot in slots and act.slot not in unlikely:
                return act.slot or ""
        back = (of_return or 0.0) > _LIKELY
        asked = (slot for slot in context.asked if slot in slots)
        return next(asked, min(slots, key=lambda slot: (slot in self._of_a_return) != back))


def _without_stray_indifference(meaning: Meaning) -> Meaning:
    """The classifier half suspects any unfamiliar answer of meaning "I don't mind"."""
    best = meaning.best
    act_sets: dict[ActSet, float] = defaultdict(float)
    for acts, share in meaning.act_sets.items():
        act_sets[frozenset(a for a in acts if a.value != DONTCARE or a in best)] += share
    return replace(meaning, act_sets=act_sets)


def _is_given_up(found: Wished, marked: Marked) -> bool:
    """As the week is in "I'm booked for next week, but I have to move it"."""
    wanted = marked.marks.stance(range(found.start, found.end), "wanted", "no")
    changes = marked.marks.acts["change"] > _SURE
    return (found.kind, found.act) == ("date", "wish") and changes and wanted < _LIKELY


def _names_a_value(found: Wished) -> bool:
    return any(read_wish(value).named for value in found.meanings)
