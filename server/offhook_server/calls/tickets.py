"""A booking or an order as people read it: in the line's own words and formats."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from typing import Literal

from pydantic import BaseModel

from offhook.acts import DONTCARE, Facts, Move
from offhook.conversation import callback
from offhook.dialogue.tasks.menus.allergens import ruled_out
from offhook.dialogue.tasks.stored import Stored
from offhook.domain.diary.model import PRICE
from offhook.domain.legs import BACK
from offhook.domain.many import parts_of
from offhook.domain.model import (
    ARRIVAL,
    CURRENCY,
    DELIVERY_FEE,
    FARE_CURRENCY,
    INCLUDES,
    PART_OF,
    SAVING,
    SAVING_AS,
    Domain,
)
from offhook.domain.shared import shared_wording
from offhook.domain.spec import ItemsSpec, TaskSpec
from offhook.domain.templates import placeholders
from offhook.domain.values.builtin import builtin_type
from offhook.domain.values.listed import Listed
from offhook.generation.wildcards import Wildcards
from offhook.languages import DEFAULT_TAG, language_for
from offhook.languages.value_type import SlotLimits, ValueType
from offhook.turn import Booking
from offhook_server.store import tables
from offhook_server.store.inbox import is_callback

NOTE, TOTAL = "note", "total"
# These have a place of their own on a ticket, or only qualify another value.
_NO_FIELDS = frozenset({NOTE, TOTAL, CURRENCY, FARE_CURRENCY, "reference"})
_COLUMN_LABELS = {"end": "until", ARRIVAL: "arrives", BACK + ARRIVAL: "arrives back"}
_FIGURES = ("number", "digits", "yes_no")
_ALLERGY = re.compile("all?erg|intoleran|anaphyla", re.IGNORECASE)

Role = Literal["guest", "phone", "day", "time", "detail"]


class Field(BaseModel):
    # As it is stored, for programs. People are shown the label.
    name: str
    label: str
    value: str
    role: Role = "detail"
    sensitive: bool = False


class Item(BaseModel):
    quantity: int
    name: str
    options: list[str] = []
    # For all of the quantity.
    price: str | None = None
    # What was chosen for a deal.
    parts: list["Item"] = []


class Ticket(BaseModel):
    kind: Literal["booking", "order", "callback"]
    # What it is for, in one line: "Trim with Jo". It has no day, time, guest or sensitive value.
    summary: str
    # "Friday, March 8, 10:00 AM". The fields that these three come from have their roles.
    when: str | None = None
    guest: str | None = None
    phone: str | None = None
    fields: list[Field] = []
    items: list[Item] = []
    # What the total holds beside the items: a delivery fee or a saving.
    charges: list[Field] = []
    total: str | None = None
    note: str | None = None
    # The note speaks of an allergy or a diet.
    allergy: bool = False


def ticket_for(
    domain: Domain | None,
    task: str,
    slots: Facts,
    items: Sequence[Facts] = (),
    now: datetime | None = None,
) -> Ticket:
    """Without a domain, as for a line that is no longer served, all is shown as it was stored.

    `now` is by the line's clock. A day that is far from it has its year.
    """
    if is_callback(task, slots):
        aside = callback.callback_domain(domain.spec.language if domain else DEFAULT_TAG)
        number = aside.slots[callback.SLOT].type.write(slots[callback.SLOT], tables.now())
        field = Field(name=callback.SLOT, label="Phone number", value=number, role="phone")
        return Ticket(kind="callback", summary="Call back", phone=number, fields=[field])
    if domain is None:
        return _as_stored(slots, items)
    booking = respelled(domain, Booking("", slots, tuple(items), task))
    if (spec := domain.tasks.get(booking.task)) and spec.manages:
        spec = domain.tasks.get(spec.manages)
    if spec is None:
        return _as_stored(slots, items)
    return _Writer(domain, spec, booking, now or domain.local(tables.now())).ticket()


def respelled(domain: Domain, booking: Booking) -> Booking:
    return _stored(_Same(domain)).respelled(booking)


class _Same:
    """A domain as a key: it cannot be hashed, and a reloaded one is another."""

    def __init__(self, domain: Domain) -> None:
        self.domain = domain

    def __hash__(self) -> int:
        return id(self.domain)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.domain is self.domain


@lru_cache(maxsize=16)
def _stored(same: _Same) -> Stored:
    return Stored(same.domain)


class _Writer:
    def __init__(self, domain: Domain, task: TaskSpec, booking: Booking, now: datetime) -> None:
        self._domain, self._task, self._booking, self._now = domain, task, booking, now
        self._slots = booking.slots
        pools = shared_wording(domain.spec.language) | domain.spec.wording
        self._wildcards = Wildcards(domain, pools, now)

    def ticket(self) -> Ticket:
        fields, items = list(self._fields()), self._items()
        by_role = {field.role: field.value for field in fields}
        note, language = self._slots.get(NOTE), self._domain.language
        return Ticket(
            kind="order" if self._task.items else "booking",
            summary=_listed(items) or self._summary(fields),
            when=", ".join(filter(None, (by_role.get("day"), by_role.get("time")))) or None,
            guest=by_role.get("guest"),
            phone=by_role.get("phone"),
            fields=fields,
            items=items,
            charges=list(self._charges()),
            total=self._total(),
            note=note,
            allergy=bool(note and (_ALLERGY.search(note) or ruled_out([note], language))),
        )

    def _fields(self) -> Iterator[Field]:
        domain, roles = self._domain, self._roles()
        for name in self._shown():
            slot = domain.slots.get(name)
            label = slot.label if slot else _COLUMN_LABELS.get(name, name)
            yield Field(
                name=name,
                label=_heading(label),
                value=self._value(name, self._slots),
                role=roles.get(name, "detail"),
                sensitive=bool(slot and slot.spec.sensitive),
            )

    def _shown(self) -> list[str]:
        """What the caller gave, and of a table's columns only those that the line tells them."""
        task, domain = self._task, self._domain
        sentences = [*task.read_back, task.done or ""]
        sentences += [*task.returns.read_back, task.returns.done or ""] if task.returns else []
        told = [name for sentence in sentences for name in placeholders(sentence)]
        told += [task.diary.who, "end"] if task.diary else [ARRIVAL, BACK + ARRIVAL]
        # A slot that the task has lost since is still what the caller said.
        lost = [name for name in self._slots if name in domain.slots or name in domain.spec.retired]
        names = dict.fromkeys((*task.slots, *task.optional, *lost, *told))
        priced = {PRICE, DELIVERY_FEE, SAVING, SAVING_AS} - domain.slots.keys()
        return [n for n in names if n in self._slots and n not in _NO_FIELDS and n not in priced]

    def _roles(self) -> dict[str, Role]:
        domain = self._domain
        own = [domain.slots[n] for n in self._task.all_slots if n in self._slots]

        def first(kind: str) -> str:
            fitting = (s.name for s in own if s.type.name == kind and s.spec.when != "past")
            return next(fitting, "")

        guest = domain.name_slots[0] if self._task.diary else None
        return {
            guest or first("name"): "guest",
            first("phone"): "phone",
            first("date"): "day",
            first("time"): "time",
        }

    def _summary(self, fields: list[Field]) -> str:
        details = {f.name: f.value for f in fields if f.role == "detail" and not f.sensitive}
        facts = {name: self._slots[name] for name in details if name in self._domain.slots}
        diary = self._task.diary
        if diary and diary.what in details:
            words = " with ".join(details[n] for n in (diary.what, diary.who) if n in details)
        else:
            words = self._phrase("values", facts) or ", ".join(details.values()) or "booking"
        return words[:1].upper() + words[1:]

    def _items(self) -> list[Item]:
        found: list[Item] = []
        for facts in self._booking.items:
            spec = self._task.items
            item = self._item(spec, facts) if spec and spec.slots[0] in facts else _plain(facts)
            (found[-1].parts if found and PART_OF in facts else found).append(item)
        return found

    def _item(self, spec: ItemsSpec, facts: Facts) -> Item:
        head, count = spec.slots[0], facts.get(spec.quantity or "", "1")
        own = (head, spec.quantity, spec.price, TOTAL, PART_OF, INCLUDES)
        names = [name for name in dict.fromkeys((*spec.all_slots, *facts)) if name not in own]
        options = [text for n in names if n in facts for text in self._options(spec, n, facts)]
        is_free_part = PART_OF in facts and facts.get(TOTAL) == "0"
        return Item(
            quantity=int(count) if count.isdecimal() else 1,
            name=self._value(head, facts),
            options=options + ([f"with {facts[INCLUDES]}"] if INCLUDES in facts else []),
            price=self._money(facts[TOTAL]) if TOTAL in facts and not is_free_part else None,
        )

    def _options(self, spec: ItemsSpec, name: str, facts: Facts) -> list[str]:
        slot, value = self._domain.slots.get(name), facts[name]
        if slot is None:
            return [f"{_words(name)}: {value}"]
        if slot.spec.many:
            listed = slot.type.values if isinstance(slot.type, Listed) else ()
            return [str(part) for part in parts_of(value, listed)]
        # By itself "medium" could be a size or a spice level, and "2" anything.
        is_unclear = slot.type.name in _FIGURES or value.isdecimal() or value in ("yes", "no")
        written = self._value(name, facts)
        labelled = (is_unclear or name in spec.choices) and value != DONTCARE
        return [f"{slot.label}: {written}" if labelled else written]

    def _charges(self) -> Iterator[Field]:
        slots = self._slots
        if slots.get(DELIVERY_FEE) and DELIVERY_FEE not in self._domain.slots:
            fee = "free" if slots[DELIVERY_FEE] == "0" else self._money(slots[DELIVERY_FEE])
            yield Field(name=DELIVERY_FEE, label="Delivery", value=fee)
        if slots.get(SAVING) and SAVING not in self._domain.slots:
            label = f"Saving ({slots[SAVING_AS]})" if SAVING_AS in slots else "Saving"
            yield Field(name=SAVING, label=label, value=self._money(f"-{slots[SAVING]}"))

    def _total(self) -> str | None:
        if TOTAL in self._slots:
            return self._money(self._slots[TOTAL])
        if self._task.diary and PRICE in self._slots:
            return self._value(PRICE, self._slots)
        return None

    def _money(self, amount: str) -> str:
        currency = currency_of(self._domain, self._slots)
        written = written_price(amount, currency, self._domain.spec.language)
        return with_cents(written, currency) if self._task.items else written

    def _value(self, name: str, facts: Facts) -> str:
        return self._phrase(name, facts) or facts[name]

    def _phrase(self, name: str, facts: Facts) -> str:
        # A value that was stored under another type may make no sense to today's.
        with suppress(ValueError, KeyError, ArithmeticError):
            if phrase := self._wildcards.phrase(name, Move("booking"), facts):
                return phrase.text
        return ""


def currency_of(domain: Domain, slots: Facts) -> str:
    """The one that it was priced in."""
    stored = slots.get(CURRENCY) if CURRENCY not in domain.slots else None
    return slots.get(FARE_CURRENCY) or stored or domain.spec.currency


def written_price(amount: str, currency: str, tag: str) -> str:
    return _money_type(currency, tag).write(amount, tables.now())


def with_cents(written: str, currency: str) -> str:
    """Beside other prices, $3 is $3.00."""
    is_whole = written[-1:].isdecimal() and "." not in written and currency != "JPY"
    return f"{written}.00" if is_whole else written


@lru_cache(maxsize=64)
def _money_type(currency: str, tag: str) -> ValueType:
    return builtin_type("money", SlotLimits(currency=currency), language_for(tag))


def _as_stored(slots: Facts, items: Sequence[Facts]) -> Ticket:
    fields = [
        Field(name=name, label=_heading(name), value=value)
        for name, value in slots.items()
        if name not in _NO_FIELDS
    ]
    listed = list(map(_plain, items))
    return Ticket(
        kind="order" if items else "booking",
        summary=_listed(listed) or "Booking",
        fields=fields,
        items=listed,
        total=f"{slots[TOTAL]} {slots.get(CURRENCY, '')}".strip() if TOTAL in slots else None,
        note=slots.get(NOTE),
    )


def _plain(item: Facts) -> Item:
    """An item's first value names it."""
    pairs = list(item.items())
    options = [f"{_words(name)}: {value}" for name, value in pairs[1:]]
    return Item(quantity=1, name=pairs[0][1] if pairs else "", options=options)


def _listed(items: list[Item]) -> str:
    return ", ".join(f"{item.quantity} \u00d7 {item.name}" for item in items)


def _words(name: str) -> str:
    return name.replace("_", " ").replace(".", " ")


def _heading(label: str) -> str:
    return _words(label[:1].upper() + label[1:])
