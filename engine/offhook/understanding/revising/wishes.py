"""Adds a hearing's wishes and relative changes to its meaning, in place of what they outdate.

A wish keeps the `inform` of a value that it is written with: "after five" informs of 17:00, as a
corpus would label it, and tracking puts the wish in that value's place.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial, reduce
from heapq import nlargest
from itertools import product
from math import inf, prod
from operator import and_
from typing import Literal

from offhook.acts import DONTCARE, Act, has
from offhook.domain.item_phrases import item_specs
from offhook.domain.model import ARRIVAL, Domain
from offhook.domain.phrases import load_phrases
from offhook.languages.value_type import UNFINISHED, BirthDateType, ValueType
from offhook.languages.wish import ANY, SCALES, Wish, read_wish
from offhook.languages.wishing import DESTINATION, ORIGIN, STAY, THAT, Heard, Stretch, Wished
from offhook.understanding.consistency import ActSet, without_false_assent
from offhook.understanding.context import Context
from offhook.understanding.meaning import Meaning
from offhook.understanding.odds import normalised
from offhook.understanding.reader.labels import Stance, WordRole
from offhook.understanding.reader.marking import Marked

_LIKELY, _SURE, _POSSIBLE = 0.5, 0.8, 0.15
_MEANINGS_KEPT = 2
_EMPTY_SPAN, _LONG_SPAN, _HALF_A_DAY = 0.01, 0.1, 12 * 60
_PREFERENCES: tuple[Literal["earliest", "latest", "cheapest", "any"], ...] = (
    "earliest",
    "latest",
    "cheapest",
    "any",
)
_OF_NO_SLOT = ("all", "offer")
_NO_WISH = ("pair", STAY, *_OF_NO_SLOT)
_MOST_WORDS_BESIDE, _WORDS_OF_A_PARTY = 2, 4
# The other acts that the same words may have been taken for.
_CERTAIN = 0.9
_OUTDATED = (
    "unlisted",
    "unclear",
    "change",
    "choose",
    "reqalts",
    "reqmore",
    "back",
    "repeat",
    "wait",
    "ack",
)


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
            for added, chance in _added(placed, self._domain.types):
                kept = (a for a in acts if _stands(a, meaning.places.get(a), placed, added, marked))
                joined = _without_exceptions(added.union(kept), self._domain.types)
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

    def _is_about_something_else(
        self, acts: ActSet, placed: Sequence[tuple[str, Wished]], context: Context
    ) -> bool:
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


def _added(
    placed: Sequence[tuple[str, Wished]], types: Mapping[str, ValueType]
) -> Iterator[tuple[ActSet, float]]:
    """Each way to take them all, with one wish for a slot."""
    options = [_likeliest(each.meanings) for _, each in placed[:4]]
    options += [_likeliest(each.meanings)[:1] for _, each in placed[4:]]
    for chosen in product(*options):
        wishes, acts = defaultdict(list), set()
        for (slot, each), (value, _) in zip(placed, chosen, strict=True):
            if each.act == "wish":
                wishes[slot].append(read_wish(value))
            elif each.act:
                acts.add(Act(each.act, None if each.kind in _OF_NO_SLOT else slot, value or None))
        joined = {slot: reduce(and_, each) for slot, each in wishes.items()}
        acts |= {Act("wish", slot, str(wish)) for slot, wish in joined.items()}
        # In "after six, but before eight", each bound says which half of the day the other is in.
        fits = (_span_fit(wish, types[slot]) for slot, wish in joined.items())
        yield frozenset(acts), prod(chance for _, chance in chosen) * prod(fits)


def _without_exceptions(acts: ActSet, types: Mapping[str, ValueType]) -> ActSet:
    """A day that is named outright outranks what the same turn seems to rule out."""
    named = {act.slot: act.value for act in acts if act.act == "inform" and act.value != DONTCARE}

    def rules_out(act: Act) -> bool:
        wish, value = read_wish(act.value or ""), named.get(act.slot)
        kind = types[act.slot or ""]
        return bool(
            value and kind.name == "date" and wish.has("not") and not wish.fits(value, kind)
        )

    return frozenset(act for act in acts if not (act.act == "wish" and rules_out(act)))


def _span_fit(wish: Wish, kind: ValueType) -> float:
    low, high = wish.limits(kind) if kind.name == "time" else (0, 0)
    return _EMPTY_SPAN if low > high else _LONG_SPAN if _HALF_A_DAY < high - low < inf else 1.0


def _likeliest(meanings: Mapping[str, float]) -> list[tuple[str, float]]:
    best = nlargest(_MEANINGS_KEPT, meanings, key=meanings.__getitem__)
    return list(normalised({value: meanings[value] for value in best}).items())


def _stands(
    act: Act,
    place: int | None,
    placed: Sequence[tuple[str, Wished]],
    added: ActSet,
    marked: Marked | None,
) -> bool:
    slots = {slot for slot, each in placed if each.kind not in _OF_NO_SLOT}
    wishes = [read_wish(a.value or "") for a in added if a.act == "wish" and a.slot == act.slot]
    asides = (
        each.act in (None, "describe") or each.kind in (ORIGIN, DESTINATION) for _, each in placed
    )
    if all(asides) and place is None:
        return True
    if act.act in _OUTDATED and (act.slot is None or act.slot in slots):
        return False
    if act.act == "negate":
        return not any(
            (each.start, each.act) == (0, "wish") and each.kind not in SCALES for _, each in placed
        )
    if act.act == "note":
        return bool(marked and any(marked.marks.spans("note")))
    if act.value == DONTCARE:
        return bool(wishes) or act.slot not in slots
    around = [each for _, each in placed if place is not None and each.start <= place < each.end]
    if not around:
        return act.act != "request" or act.slot not in slots
    if around[0].act != "wish":
        is_same_words = place == around[0].start and around[0].kind == "time"
        if is_same_words or around[0].kind in (ORIGIN, DESTINATION, "asked"):
            return False
        # The same words may give a time as well as a day.
        return around[0].act == "inform" and act.slot not in slots
    if act.act == "deny":
        return any(wish.has("not") for wish in wishes)
    # The Monday of "next week, but Monday is out" is not the one on which that week begins.
    named = (read_wish(value).without("not").named for value in around[0].meanings)
    is_wished = any(act.value in wish.without("not").named for wish in wishes)
    return act.act == "inform" and is_wished and any(named)
