"""A loaded domain."""

from collections.abc import Callable, Collection, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from functools import cached_property
from itertools import compress
from pathlib import Path
from typing import Protocol
from zoneinfo import ZoneInfo

from offhook.domain.diary.model import PRICE, PRICE_FROM, Diary
from offhook.domain.diary.names import Services, staff_names
from offhook.domain.hours import Hours
from offhook.domain.legs import BACK, Legs
from offhook.domain.lexicon import Lexicon
from offhook.domain.menus.columns import MenuColumns
from offhook.domain.spec import DeliverySpec, DomainSpec, RequestableSpec, SlotSpec, TaskSpec
from offhook.domain.values.builtin import builtin_type, slot_type
from offhook.domain.values.learned import LearnedSpellings
from offhook.domain.values.listed import Listed
from offhook.domain.values.name_parts import everyday_names
from offhook.languages import language_for
from offhook.languages.language import Language
from offhook.languages.value_type import SlotLimits, ValueType

Row = Mapping[str, str]
Table = Sequence[Row]
# Slots and their values that are sold out, whatever the domain's files say.
Marks = frozenset[tuple[str, str]]

# The task of a domain that names none: fill every slot, read them back and store them.
DEFAULT_TASK = "request"

# "yes" in a row that cannot be had just now.
SOLD_OUT = "sold_out"
# Columns that a journey has only where the rest of it would mislead without them: which of its
# times are estimates, where it stops only on request, the currency of a foreign fare, and its day
# where the caller named none and it is not today.
ESTIMATED, REQUEST_STOP = "estimated", "request_stop"
FARE_CURRENCY, TRAVEL_DAY = "fare_currency", "travel_day"
# The day of offers, where the caller left that open, and the way in which one was the best.
OFFERED_DAY, PREFERENCE = "offered_day", "preference"
# The furthest day that can be booked.
LAST_DAY = "last_day"
# The column that "arriving by nine" is about.
ARRIVAL = "arrival"
# What the wording itself fills in, in any sentence: the opening hours, and what is not sold out.
ALWAYS_KNOWN = frozenset({"hours", "on_offer", "on_staff"})
# The same, on a line that delivers.
DELIVERY_TERMS = ("delivery_area", "usual_fee", "free_from", "minimum")
# What an order's total holds beside its items, and what a delivery would add that it does not hold.
DELIVERY_FEE, FEE_TO_COME, SAVING, SAVING_AS = "delivery_fee", "fee_to_come", "saving", "saving_as"
# What an order lacks of the minimum for a delivery.
SHORT = "short"
# Of an item: the deal whose price covers it. Of a deal: what it holds that nobody chooses.
PART_OF, INCLUDES = "part_of", "includes"
# Stored beside any price or total.
CURRENCY = "currency"
# The question "what starters do you have?", which every menu answers.
ON_THE_MENU = "on_the_menu"
# The question "what have I ordered so far?".
SO_FAR = "order_so_far"
# More dishes than this are not named in one breath.
MOST_LISTED = 8


def qualifiers(row: Row, names: Collection[str]) -> dict[str, str]:
    """The columns that must go wherever these values of the row are told."""
    found = {}
    if estimates := [name for name in row.get(ESTIMATED, "").split(", ") if name in names]:
        found[ESTIMATED] = ", ".join(estimates)
    if FARE_CURRENCY in row and ("price" in names or "total" in names):
        found[FARE_CURRENCY] = row[FARE_CURRENCY]
    if "total" in names:
        found |= {n: row[n] for n in (DELIVERY_FEE, FEE_TO_COME, SAVING, SAVING_AS) if n in row}
    if PRICE_FROM in row and PRICE in names:
        found[PRICE_FROM] = row[PRICE_FROM]
    return found


class Timetable(Protocol):
    """A table whose rows depend on the day, and are too many to list."""

    @property
    def journeys(self) -> Callable[[str, str, date], Table]:
        """From an origin and a destination, on a day. Times are by each station's own clock."""

    @property
    def station_zones(self) -> Mapping[str, ZoneInfo | None]: ...

    @property
    def period(self) -> tuple[date, date] | None:
        """Its first and last day of service."""

    def connects(self, origin: str, destination: str) -> bool:
        """On any day."""

    def covers(self, origin: str, destination: str, day: date) -> bool:
        """Whether it knows what runs that day, be it nothing."""


@dataclass(frozen=True)
class Slot:
    name: str
    type: ValueType
    spec: SlotSpec

    @property
    def label(self) -> str:
        """What the line calls it."""
        plain = self.name.replace("_", " ").replace(".", " ")
        return self.spec.called[0] if self.spec.called else plain


@dataclass(frozen=True)
class Domain:
    name: str
    spec: DomainSpec
    tables: Mapping[str, Table]
    # domain.yaml, then the tables and hooks that it names.
    sources: tuple[Path, ...] = ()
    timetables: Mapping[str, Timetable] = field(default_factory=dict)
    # What its tables leave unclear, each with its file and line. None of that is offered.
    doubts: tuple[str, ...] = ()
    # By the task that books each.
    diaries: Mapping[str, Diary] = field(default_factory=dict)
    # Of the `misheard` phrases, those that the domain's files do not list.
    learned: LearnedSpellings | None = None

    def local(self, moment: datetime) -> datetime:
        """As a clock where the line is would show it."""
        return moment.astimezone(self.zone).replace(tzinfo=None)

    def with_sold_out(self, marks: Marks) -> "Domain":
        """As if its files said so. It shares all that has been worked out from them."""
        slots = dict(self.slots)
        for name, value in sorted(mark for mark in marks if mark[0] in slots):
            gone = {"sold_out": (*slots[name].spec.sold_out, value)}
            slots[name] = replace(slots[name], spec=slots[name].spec.model_copy(update=gone))
        spec = self.spec.model_copy(update={"slots": {n: slot.spec for n, slot in slots.items()}})
        marked = copy(self)
        vars(marked).update(spec=spec, slots=slots)
        return marked

    def with_spellings(self, more: Mapping[str, Sequence[str]], everyday_words: str) -> "Domain":
        """As if its `misheard` listed these too, but no everyday word is taken for one."""
        if not more:
            return self
        own = self.spec.misheard
        both = {**own, **{value: (*own.get(value, ()), *more[value]) for value in more}}
        phrases = frozenset(self.language.words(each) for value in more for each in more[value])
        spec = self.spec.model_copy(update={"misheard": both})
        return replace(self, spec=spec, learned=LearnedSpellings(phrases, everyday_words))

    @property
    def zone(self) -> ZoneInfo | None:
        """None is the machine's."""
        return ZoneInfo(self.spec.timezone) if self.spec.timezone else None

    @property
    def language(self) -> Language:
        return language_for(self.spec.language)

    @cached_property
    def slots(self) -> Mapping[str, Slot]:
        """Slots of one listed type share one instance of it."""
        learned = self.learned.phrases if self.learned else ()
        named = {
            name: Listed(name, values, self.language, self.spec.misheard, learned=learned)
            for name, values in self.spec.types.items()
        }
        diaries = [t.diary for t in self.spec.tasks.values() if t.diary and t.diary.services]

        def type_of(name: str, spec: SlotSpec) -> ValueType:
            if spec.type is None:
                listed = (name, spec.values or {}, self.language, self.spec.misheard)
                if any(name == diary.what for diary in diaries):
                    return Services(*listed, learned)
                is_staff = any(name == diary.who for diary in diaries)
                return Listed(*listed, staff_names if is_staff else everyday_names, learned)
            currency, zone = self.spec.currency, self.spec.timezone
            return named.get(spec.type) or slot_type(name, spec, currency, self.language, zone)

        return {n: Slot(n, type_of(n, spec), spec) for n, spec in self.spec.slots.items()}

    @cached_property
    def tasks(self) -> Mapping[str, TaskSpec]:
        return self.spec.tasks or {DEFAULT_TASK: TaskSpec(slots=tuple(self.spec.slots))}

    @cached_property
    def legs(self) -> Mapping[str, Legs]:
        """For each task that books returns."""
        return {name: Legs.of(task, self.spec) for name, task in self.tasks.items() if task.returns}

    @cached_property
    def visits(self) -> frozenset[str]:
        """The slots that hold the services of one visit, of which there may be several."""
        named = (t.diary.what for t in self.tasks.values() if t.diary and t.diary.services)
        return frozenset(name for name in named if self.spec.slots[name].many)

    @cached_property
    def name_slots(self) -> tuple[str | None, str | None]:
        """A diary's slots for the caller's name, and for that of whom the visit is for."""
        booked = (slot for name in self.diaries for slot in self.tasks[name].all_slots)
        names = [slot for slot in dict.fromkeys(booked) if self.slots[slot].type.name == "name"]
        is_own, words = self.language.visiting.is_own_name, self.language.words
        own = [n for n in names if is_own(words(n)) or is_own(words(self.slots[n].label))]
        if len(names) == 2 and len(own) == 1:
            return own[0], next(name for name in names if name not in own)
        return names[0] if len(names) == 1 else None, None

    @cached_property
    def narrowing(self) -> frozenset[str]:
        """The listed slots that can hold a wish, such as "anyone but Jo" or "Thai or Indian"."""
        searches = (t.search for t in self.tasks.values() if t.search and t.search.pick)
        named = {name for search in searches for name in (*search.match, search.slot)}
        named |= {task.diary.who for task in self.tasks.values() if task.diary}
        return frozenset(named & self.spec.slots.keys())

    @cached_property
    def types(self) -> Mapping[str, ValueType]:
        """The type of every slot, of every typed table column, and of what a commit adds."""
        names = {"reference": "digits", "total": "money", OFFERED_DAY: "date", LAST_DAY: "date"}
        names |= {TRAVEL_DAY: "date"} if self.timetables else {}
        for task in self.tasks.values():
            names |= task.search.columns if task.search else {}
            if task.search and task.returns:
                names |= {BACK + name: kind for name, kind in task.search.columns.items()}
            names |= {task.items.price: "money"} if task.items and task.items.price else {}
            names |= {SAVING: "money"} if task.items and task.items.deal else {}
            names |= {DELIVERY_FEE: "money", SHORT: "money"} if task.delivery else {}
        limits = SlotLimits(currency=self.spec.currency)
        types = {n: builtin_type(kind, limits, self.language) for n, kind in names.items()}
        return types | {name: slot.type for name, slot in self.slots.items()}

    @cached_property
    def menus(self) -> Mapping[str, MenuColumns]:
        """By the slot that names the dish."""
        return {
            spec.slots[0]: MenuColumns(
                spec, self.tables.get(spec.table or "", ()), self.types, self.language
            )
            for spec in (task.items for task in self.tasks.values())
            if spec
        }

    @cached_property
    def delivery(self) -> DeliverySpec | None:
        return next((task.delivery for task in self.tasks.values() if task.delivery), None)

    @cached_property
    def always_known(self) -> frozenset[str]:
        terms = self.delivery
        has = (terms.area, True, terms.free_from is not None, True) if terms else ()
        return ALWAYS_KNOWN.union(compress(DELIVERY_TERMS, has))

    @cached_property
    def hours(self) -> Hours:
        return Hours(self.spec.hours, self.spec.holidays)

    @cached_property
    def lexicon(self) -> Lexicon:
        spec = self.spec
        parts: list[SlotSpec | TaskSpec | RequestableSpec] = [
            *spec.slots.values(),
            *spec.tasks.values(),
            *spec.requestable.values(),
        ]
        examples = [text for part in parts for text in part.examples]
        # The domain's own words are not mishearings of its values: "fly" is not "Philly".
        ordinary = self.language.words(" ".join((*spec.examples, *examples)))
        types = {name: slot.type for name, slot in self.slots.items()}
        return Lexicon(types, self.language, ordinary, self.learned)
