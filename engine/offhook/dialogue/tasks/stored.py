"""What stored bookings mean to the domain as it is today, which may have been edited since.

A booking keeps the spelling of its day. Where the domain cannot tell what an old name became, the
booking counts against everything that it might be, so that no edit frees a place.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date, datetime
from functools import cache

from offhook.acts import DONTCARE, Facts
from offhook.dialogue.tasks.filling import applies
from offhook.dialogue.tasks.holds import Hold, hold_of, sitting_of
from offhook.domain.diary.model import DURATION, PRICE_FROM
from offhook.domain.hours import DAY_MINUTES, Span
from offhook.domain.legs import BACK
from offhook.domain.many import Part, parts_of, split_amount, whole_of, with_amount
from offhook.domain.model import ARRIVAL, CURRENCY, SAVING_AS, Domain, Marks
from offhook.domain.spans import overlap
from offhook.domain.spec import TaskSpec
from offhook.domain.tables.rows import cell_value
from offhook.domain.values.listed import Listed
from offhook.languages.dictation import Dictated
from offhook.turn import CALLBACK_TASK, Booking, Claim

_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_CLOCK = re.compile(r"\d\d:\d\d")
_MEND = "map it to its new name under `renamed`, or list it under `retired`"
_FOR_GOOD = (0, 1)

# A booking's reference, how much it takes, and when.
_Use = tuple[str, int, Span]


class Stored:
    def __init__(self, domain: Domain) -> None:
        self.domain = domain
        self._renamed = domain.spec.renamed
        # A call-back request belongs to no task of the domain's, and never did.
        self._retired = {*domain.spec.retired, CALLBACK_TASK}
        self._tasks = {n: t for n, t in domain.tasks.items() if not (t.is_enquiry or t.manages)}
        columns = (name for table in domain.tables.values() for row in table[:1] for name in row)
        added = (DURATION, PRICE_FROM) if domain.diaries else ()
        self._names = frozenset({"note", CURRENCY, SAVING_AS, *domain.types, *columns, *added})
        self._choices = cache(self._find_choices)

    def task(self, name: str) -> str:
        return name if name in self._tasks else self._renamed.get(name, name)

    def respelled(self, booking: Booking) -> Booking:
        slots, items = self._respelled(booking.slots), tuple(map(self._respelled, booking.items))
        return replace(booking, task=self.task(booking.task), slots=slots, items=items)

    def marks(self, stored: Marks) -> Marks:
        """In today's spelling."""
        return frozenset(pair for mark in stored for pair in self._respelled(dict([mark])).items())

    def is_orphan(self, booking: Booking) -> bool:
        """Nothing says what has become of its task."""
        return booking.task not in self._tasks and booking.task not in self._retired

    def has_order_number(self, task: str) -> bool:
        """It takes orders, and no task asks for their reference, so that may be a short one."""
        asking = (t for t in self.domain.tasks.values() if "reference" in t.all_slots)
        is_proof = any(each.manages in (task, None) for each in asking)
        return task in self._tasks and self._tasks[task].items is not None and not is_proof

    def identities(self, facts: Facts) -> Facts:
        """What proofs are compared by, so that "Obrien" is O'Brien and a leading 1 is nothing."""
        kinds = self.domain.types
        return {
            name: kind.identity(value) if isinstance(kind := kinds.get(name), Dictated) else value
            for name, value in facts.items()
        }

    def fragment(self, name: str, value: str) -> str:
        """What the value holds however it was stored; nothing, if an edit can respell it."""
        if isinstance(kind := self.domain.types.get(name), Dictated):
            return kind.fragment(value)
        return value if self._choices(name) is None else ""

    def claim(self, task: str, facts: Facts) -> Claim | None:
        """What a booking with these facts would use up; None until they say which."""
        if diary := self.domain.diaries.get(task):
            hold = hold_of(Booking("", facts), diary, self.domain)
            is_placed = hold and facts.get(diary.who) in diary.staff
            per = ((diary.who, facts.get(diary.who, "")),)
            return Claim(task, per, 1, 1, hold.span) if hold and is_placed else None
        spec = self.domain.tasks[task]
        if (capacity := spec.capacity) is None:
            return None
        when = spec.when(self.domain.spec) if capacity.lasts else ()
        if any(facts.get(name, DONTCARE) == DONTCARE for name in (*capacity.per, *when)):
            return None
        limit, count = (
            facts.get(capacity.limit, capacity.limit),
            facts.get(capacity.uses or "", "1"),
        )
        if not (limit.isdecimal() and count.isdecimal()):
            return None
        if when and not _CLOCK.fullmatch(facts[when[1]]):
            return None
        shared = tuple((name, facts[name]) for name in capacity.per if name not in when)
        return Claim(task, shared, int(count), int(limit), sitting_of(task, facts, self.domain))

    def hold(self, booking: Booking) -> Hold | None:
        """Of a respelled booking. One whose task is gone may belong in any diary."""
        diaries = self.domain.diaries
        diary = diaries.get(booking.task)
        diary = next(iter(diaries.values()), None) if self.is_orphan(booking) else diary
        return hold_of(booking, diary, self.domain) if diary else None

    def claims(self, task: str, facts: Facts) -> tuple[Claim, ...]:
        """Those of all its legs. Two that draw on one capacity come as their sum."""
        found: dict[object, Claim] = {}
        for claim in filter(None, (self.claim(task, leg) for leg in self._legs(task, facts))):
            before = found[claim.per].count if claim.per in found else 0
            found[claim.per] = replace(claim, count=claim.count + before)
        return tuple(found.values())

    def taken(self, claims: Collection[Claim], bookings: Iterable[Booking]) -> dict[Claim, int]:
        """Of a claim with a span, the most that is used at any one time in it."""
        uses: dict[Claim, list[_Use]] = defaultdict(list)
        # A day's sittings differ only in their spans, so a booking's share of them is the same.
        alike: dict[Claim, list[Claim]] = defaultdict(list)
        for claim in claims:
            alike[replace(claim, span=claim.span and _FOR_GOOD)].append(claim)
        for booking in map(self.respelled, bookings):
            for kind, share, span in self._uses(alike, booking):
                for claim in alike[kind] if share else ():
                    if span and overlap(span, claim.span or _FOR_GOOD):
                        uses[claim].append((booking.reference, share, span))
        return {claim: _peak(each, claim.span or _FOR_GOOD) for claim, each in uses.items()}

    def _uses(
        self, claims: Collection[Claim], booking: Booking
    ) -> Iterator[tuple[Claim, int, Span | None]]:
        legs = [replace(booking, slots=leg) for leg in self._legs(booking.task, booking.slots)]
        hold = self.hold(booking)
        for claim in claims:
            if claim.task not in self.domain.diaries:
                if share := sum(self._share(claim, leg) for leg in legs):
                    span = self._sitting(booking, claim.task) if claim.span else _FOR_GOOD
                    yield claim, share, span
            elif hold:
                yield claim, claim.per[0][1] in hold.staff, hold.span

    def _sitting(self, booking: Booking, task: str) -> Span | None:
        when = self._tasks[task].when(self.domain.spec)
        facts = {name: found[0] for name in when if (found := self._stand_ins(name, booking))}
        return sitting_of(task, {**facts, **booking.slots}, self.domain)

    def is_over(self, booking: Booking, now: datetime) -> bool:
        """Its last day has passed, or its time on that day."""
        booking = replace(booking, slots=self._legs(booking.task, booking.slots)[-1])
        days = [value for name, value in booking.slots.items() if self._is_due(name, booking)]
        if not days or max(days) != now.date().isoformat():
            return bool(days) and max(days) < now.date().isoformat()
        times = [
            v for n, v in booking.slots.items() if n in self.domain.slots and _CLOCK.fullmatch(v)
        ]
        return len(days) == 1 and bool(times) and max(times) < f"{now:%H:%M}"

    def is_dated(self, booking: Booking) -> bool:
        return any(self._is_due(name, booking) for name in booking.slots)

    def holds_for_ever(self, booking: Booking) -> bool:
        """It may count against a capacity that is not by the day."""
        own = (t for n, t in self._tasks.items() if n == booking.task or self.is_orphan(booking))
        types = self.domain.types
        return any(
            not any(name in types and types[name].name == "date" for name in task.capacity.per)
            for task in own
            if task.capacity and not task.capacity.lasts
        )

    def misfits(self, booking: Booking) -> Iterator[str]:
        """Why the domain cannot place a respelled booking, and what to do about it."""
        task = self._tasks.get(booking.task)
        if task is None:
            if self.is_orphan(booking):
                yield f"there is no task `{booking.task}` that books; {_MEND}"
            return
        has_way_back = BACK + ARRIVAL in booking.slots and BACK + ARRIVAL not in self.domain.slots
        if has_way_back and not self._legs(booking.task, booking.slots)[1:]:
            yield "there is a way back that the task's `returns` does not name"
        per = task.capacity.per if task.capacity else ()
        per = (task.diary.who,) if task.diary and task.diary.who in booking.slots else per
        for name, value in booking.slots.items():
            if (name in task.slots or name in per) and self._is_unknown(name, value):
                secret = name in self.domain.slots and self.domain.slots[name].spec.sensitive
                yield f"there is no {name} `{'...' if secret else value}`; {_MEND}"
        lacking = [name for name in (*task.slots, *per) if self._lacks(name, task, booking)]
        if lacking and (strays := self._strays(booking)):
            yield from (f"there is no slot or column `{name}`; {_MEND}" for name in strays)
            return
        for name in dict.fromkeys(lacking):
            if name in per or (task.capacity and name == task.capacity.uses):
                yield f"the capacity needs a `{name}`, which is missing; give that slot a `default`"

    def _legs(self, task: str, facts: Facts) -> tuple[Facts, ...]:
        # A booking whose task is gone may be a return of any other.
        known = self.domain.legs
        legs = known.get(task) if task in self._tasks else next(iter(known.values()), None)
        if not (legs and legs.is_return(facts)):
            return (facts,)
        return tuple(map(self._respelled, legs.split(facts)))

    def _respelled(self, facts: Facts) -> Facts:
        names = (name if name in self._names else self._renamed.get(name, name) for name in facts)
        return {n: self._value(n, value) for n, value in zip(names, facts.values(), strict=True)}

    def _value(self, name: str, value: str) -> str:
        choices = self._choices(name)
        if choices is None or value in choices:
            return value
        slot = self.domain.slots.get(name)
        if slot and slot.spec.many and (parts := parts_of(value, choices)) != [Part(value)]:
            return whole_of(Part(self._value(name, part.value), part.wanted) for part in parts)
        amount, option = split_amount(value, self._renamed)
        if slot and slot.spec.many and amount:
            return with_amount(amount, self._value(name, option))
        if self._renamed.get(value) in choices:
            return self._renamed[value]
        # The old spelling may live on as a synonym, or differ only in its capitals.
        return (slot and cell_value(value, slot.type)) or value

    def _find_choices(self, name: str) -> frozenset[str] | None:
        """Every value of a listed slot or a table's column; None where there is no such list."""
        if name in self.domain.types:
            kind = self.domain.types[name]
            return frozenset({DONTCARE, *kind.values}) if isinstance(kind, Listed) else None
        tables = self.domain.tables.values()
        return frozenset(row[name] for table in tables for row in table if name in row) or None

    def _is_unknown(self, name: str, value: str) -> bool:
        choices, slot = self._choices(name), self.domain.slots.get(name)
        if choices is None or value in choices or value in self._retired:
            return False
        if not (slot and slot.spec.many):
            return True
        known = choices | self._retired
        spellings = ((str(p), p.value, split_amount(p.value)[1]) for p in parts_of(value, choices))
        return any(map(known.isdisjoint, spellings))

    def _lacks(self, name: str, task: TaskSpec, booking: Booking) -> bool:
        """It would have this slot or column if it were made today, and no default stands in."""
        slot = self.domain.slots.get(name)
        if name in booking.slots or slot is None:
            return name not in booking.slots
        needed = name in task.slots and applies(self.domain, name, booking.slots)
        return needed and not slot.spec.default

    def _strays(self, booking: Booking) -> list[str]:
        return [n for n in booking.slots if n not in self._names and n not in self._retired]

    def _stand_ins(self, name: str, booking: Booking) -> list[str]:
        """What a booking without this slot may have for it: its value under an old name."""
        choices, kind = self._choices(name), self.domain.types.get(name)
        strays = (self._value(name, booking.slots[stray]) for stray in self._strays(booking))
        fitting = [v for v in strays if (v in choices if choices else cell_value(v, kind) == v)]
        slot = self.domain.slots.get(name)
        return fitting or ([slot.spec.default] if slot and slot.spec.default else [])

    def _share(self, claim: Claim, booking: Booking) -> int:
        task = self._tasks[claim.task]
        if not (task.capacity and (booking.task == claim.task or self.is_orphan(booking))):
            return 0
        if not all(self._may_have(name, value, task, booking) for name, value in claim.per):
            return 0
        uses = task.capacity.uses or ""
        counts = [booking.slots[uses]] if uses in booking.slots else []
        counts = counts or (self._stand_ins(uses, booking) if uses else [])
        return max((int(count) for count in counts if count.isdecimal()), default=1)

    def _may_have(self, name: str, value: str, task: TaskSpec, booking: Booking) -> bool:
        if name in booking.slots:
            return booking.slots[name] == value or self._is_unknown(name, booking.slots[name])
        if name in self.domain.slots and not applies(self.domain, name, booking.slots):
            return False
        if stand_ins := self._stand_ins(name, booking):
            return value in stand_ins
        # One without a day would fill every day for ever, and one of another task is no rival.
        own = booking.task in self._tasks
        return own and self._lacks(name, task, booking) and not _DAY.fullmatch(value)

    def _is_due(self, name: str, booking: Booking) -> bool:
        """The value is a day that the booking is for, unlike a date of birth."""
        value, slot = booking.slots[name], self.domain.slots.get(name)
        if not _DAY.fullmatch(value):
            return False
        if slot and slot.spec.when:
            return slot.spec.when == "future"
        return value >= (booking.made or date.min).isoformat()


def _peak(uses: Sequence[_Use], during: Span) -> int:
    """A pending change and the booking that it would replace share what they both use."""

    def used_at(moment: int) -> int:
        shares: dict[str, int] = {}
        for reference, share, (start, end) in uses:
            if start <= moment < end:
                shares[reference] = max(int(share), shares.get(reference, 0))
        return sum(shares.values())

    return max(map(used_at, {max(span[0], during[0]) for _, _, span in uses}))


def claimed_days(claims: Iterable[Claim]) -> set[str] | None:
    """A booking that has none of these values uses none of the claims. None: any booking may."""
    days = [_days_of(claim) for claim in claims]
    return {day for each in days for day in each} if all(days) else None


def _days_of(claim: Claim) -> list[str]:
    if claim.span is None:
        return [value for _, value in claim.per if _DAY.fullmatch(value)][:1]
    # By UTC: a line's own day is within one of that, and a booking holds for a day at most.
    first, last = (date(1970, 1, 1).toordinal() + at // DAY_MINUTES for at in claim.span)
    return [date.fromordinal(day).isoformat() for day in range(first - 2, last + 2)]
