"""What stored bookings mean to the domain as it is today, which may have been edited since.

A booking keeps the spelling of its day. Where the domain cannot tell what an old name became, the
booking counts against everything that it might be, so that no edit frees a place.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from datetime import date, datetime
from functools import cache

from offhook.acts import DONTCARE, Facts
from offhook.dialogue.tasks.filling import applies
from offhook.domain.legs import BACK
from offhook.domain.many import Part, parts_of, split_amount, whole_of, with_amount
from offhook.domain.model import ARRIVAL, Domain
from offhook.domain.spec import TaskSpec
from offhook.domain.tables.rows import cell_value
from offhook.domain.values.listed import Listed
from offhook.languages.dictation import Dictated
from offhook.turn import CALLBACK_TASK, Booking, Claim

_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_CLOCK = re.compile(r"\d\d:\d\d")
_MEND = "map it to its new name under `renamed`, or list it under `retired`"


class Stored:
    def __init__(self, domain: Domain) -> None:
        self._domain = domain
        self._renamed = domain.spec.renamed
        # A call-back request belongs to no task of the domain's, and never did.
        self._retired = {*domain.spec.retired, CALLBACK_TASK}
        self._tasks = {n: t for n, t in domain.tasks.items() if not (t.is_enquiry or t.manages)}
        columns = (name for table in domain.tables.values() for row in table[:1] for name in row)
        self._names = frozenset({"note", *domain.types, *columns})
        self._choices = cache(self._find_choices)

    def task(self, name: str) -> str:
        return name if name in self._tasks else self._renamed.get(name, name)

    def respelled(self, booking: Booking) -> Booking:
        slots, items = self._respelled(booking.slots), tuple(map(self._respelled, booking.items))
        return replace(booking, task=self.task(booking.task), slots=slots, items=items)

    def is_orphan(self, booking: Booking) -> bool:
        """Nothing says what has become of its task."""
        return booking.task not in self._tasks and booking.task not in self._retired

    def has_order_number(self, task: str) -> bool:
        """It takes orders, and no task asks for their reference, so that may be a short one."""
        asking = (t for t in self._domain.tasks.values() if "reference" in t.all_slots)
        is_proof = any(each.manages in (task, None) for each in asking)
        return task in self._tasks and self._tasks[task].items is not None and not is_proof

    def identities(self, facts: Facts) -> Facts:
        """What proofs are compared by, so that "Obrien" is O'Brien and a leading 1 is nothing."""
        kinds = self._domain.types
        return {
            name: kind.identity(value) if isinstance(kind := kinds.get(name), Dictated) else value
            for name, value in facts.items()
        }

    def fragment(self, name: str, value: str) -> str:
        """What the value holds however it was stored; nothing, if an edit can respell it."""
        if isinstance(kind := self._domain.types.get(name), Dictated):
            return kind.fragment(value)
        return value if self._choices(name) is None else ""

    def claim(self, task: str, facts: Facts) -> Claim | None:
        """What a booking with these facts would use up; None until they say which."""
        capacity = self._domain.tasks[task].capacity
        if capacity is None or not all(facts.get(n, DONTCARE) != DONTCARE for n in capacity.per):
            return None
        limit, count = (
            facts.get(capacity.limit, capacity.limit),
            facts.get(capacity.uses or "", "1"),
        )
        if not (limit.isdecimal() and count.isdecimal()):
            return None
        per = tuple((name, facts[name]) for name in capacity.per)
        return Claim(task, per, int(count), int(limit))

    def claims(self, task: str, facts: Facts) -> tuple[Claim, ...]:
        """Those of all its legs. Two that draw on one capacity come as their sum."""
        found: dict[object, Claim] = {}
        for claim in filter(None, (self.claim(task, leg) for leg in self._legs(task, facts))):
            before = found[claim.per].count if claim.per in found else 0
            found[claim.per] = replace(claim, count=claim.count + before)
        return tuple(found.values())

    def taken(self, claims: Collection[Claim], bookings: Iterable[Booking]) -> dict[Claim, int]:
        """A pending change and the booking that it would replace share what they both use."""
        shares: dict[tuple[Claim, str], int] = {}
        for booking in map(self.respelled, bookings):
            legs = [replace(booking, slots=leg) for leg in self._legs(booking.task, booking.slots)]
            for claim in claims:
                if share := sum(self._share(claim, leg) for leg in legs):
                    whose = claim, booking.reference
                    shares[whose] = max(share, shares.get(whose, 0))
        taken: Counter[Claim] = Counter()
        for (claim, _), share in shares.items():
            taken[claim] += share
        return dict(taken)

    def is_over(self, booking: Booking, now: datetime) -> bool:
        """Its last day has passed, or its time on that day."""
        booking = replace(booking, slots=self._legs(booking.task, booking.slots)[-1])
        days = [value for name, value in booking.slots.items() if self._is_due(name, booking)]
        if not days or max(days) != now.date().isoformat():
            return bool(days) and max(days) < now.date().isoformat()
        times = [
            v for n, v in booking.slots.items() if n in self._domain.slots and _CLOCK.fullmatch(v)
        ]
        return len(days) == 1 and bool(times) and max(times) < f"{now:%H:%M}"

    def is_dated(self, booking: Booking) -> bool:
        return any(self._is_due(name, booking) for name in booking.slots)

    def holds_for_ever(self, booking: Booking) -> bool:
        """It may count against a capacity that is not by the day."""
        own = (t for n, t in self._tasks.items() if n == booking.task or self.is_orphan(booking))
        types = self._domain.types
        return any(
            not any(name in types and types[name].name == "date" for name in task.capacity.per)
            for task in own
            if task.capacity
        )

    def misfits(self, booking: Booking) -> Iterator[str]:
        """Why the domain cannot place a respelled booking, and what to do about it."""
        task = self._tasks.get(booking.task)
        if task is None:
            if self.is_orphan(booking):
                yield f"there is no task `{booking.task}` that books; {_MEND}"
            return
        has_way_back = BACK + ARRIVAL in booking.slots and BACK + ARRIVAL not in self._domain.slots
        if has_way_back and not self._legs(booking.task, booking.slots)[1:]:
            yield "there is a way back that the task's `returns` does not name"
        per = task.capacity.per if task.capacity else ()
        for name, value in booking.slots.items():
            if (name in task.slots or name in per) and self._is_unknown(name, value):
                secret = name in self._domain.slots and self._domain.slots[name].spec.sensitive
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
        known = self._domain.legs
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
        slot = self._domain.slots.get(name)
        if slot and slot.spec.many and (parts := parts_of(value)) != [Part(value)]:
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
        if name in self._domain.types:
            kind = self._domain.types[name]
            return frozenset({DONTCARE, *kind.values}) if isinstance(kind, Listed) else None
        tables = self._domain.tables.values()
        return frozenset(row[name] for table in tables for row in table if name in row) or None

    def _is_unknown(self, name: str, value: str) -> bool:
        choices, slot = self._choices(name), self._domain.slots.get(name)
        if choices is None or value in choices or value in self._retired:
            return False
        if not (slot and slot.spec.many):
            return True
        known = choices | self._retired
        spellings = ((str(p), p.value, split_amount(p.value)[1]) for p in parts_of(value))
        return any(map(known.isdisjoint, spellings))

    def _lacks(self, name: str, task: TaskSpec, booking: Booking) -> bool:
        """It would have this slot or column if it were made today, and no default stands in."""
        slot = self._domain.slots.get(name)
        if name in booking.slots or slot is None:
            return name not in booking.slots
        needed = name in task.slots and applies(self._domain, name, booking.slots)
        return needed and not slot.spec.default

    def _strays(self, booking: Booking) -> list[str]:
        return [n for n in booking.slots if n not in self._names and n not in self._retired]

    def _stand_ins(self, name: str, booking: Booking) -> list[str]:
        """What a booking without this slot may have for it: its value under an old name."""
        choices, kind = self._choices(name), self._domain.types.get(name)
        strays = (self._value(name, booking.slots[stray]) for stray in self._strays(booking))
        fitting = [v for v in strays if (v in choices if choices else cell_value(v, kind) == v)]
        slot = self._domain.slots.get(name)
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
        if name in self._domain.slots and not applies(self._domain, name, booking.slots):
            return False
        if stand_ins := self._stand_ins(name, booking):
            return value in stand_ins
        # One without a day would fill every day for ever, and one of another task is no rival.
        own = booking.task in self._tasks
        return own and self._lacks(name, task, booking) and not _DAY.fullmatch(value)

    def _is_due(self, name: str, booking: Booking) -> bool:
        """The value is a day that the booking is for, unlike a date of birth."""
        value, slot = booking.slots[name], self._domain.slots.get(name)
        if not _DAY.fullmatch(value):
            return False
        if slot and slot.spec.when:
            return slot.spec.when == "future"
        return value >= (booking.made or date.min).isoformat()


def claimed_days(claims: Iterable[Claim]) -> set[str] | None:
    """A booking that has none of these values uses none of the claims. None: any booking may."""
    days = [[value for _, value in claim.per if _DAY.fullmatch(value)] for claim in claims]
    return {each[0] for each in days} if all(days) else None
