"""What can be ordered: which slots an item needs, and what it costs."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from decimal import Decimal
from functools import cached_property

from offhook.acts import DONTCARE, Facts
from offhook.dialogue.belief.frame import Frame, SlotBelief
from offhook.dialogue.policy.thresholds import VOLUNTEERED
from offhook.dialogue.tasks.filling import applies, heard_values, with_defaults
from offhook.dialogue.tasks.search.finder import amount
from offhook.domain.many import Part, parts_of, split_amount, whole_of
from offhook.domain.model import SOLD_OUT, Domain, Row
from offhook.domain.short_names import general_names, short_names
from offhook.domain.spec import ItemsSpec
from offhook.domain.values.listed import Listed
from offhook.languages.value_type import Words


def as_list(parts: Sequence[Part]) -> SlotBelief:
    return SlotBelief.certain(whole_of(parts)) if parts else SlotBelief.empty()


def option_in(domain: Domain, slot: str, value: str) -> str:
    """Without its amount: the cheese of "extra cheese"."""
    kind = domain.types.get(slot)
    return split_amount(value, kind.synonyms)[1] if isinstance(kind, Listed) else value


class Menu:
    def __init__(self, domain: Domain, spec: ItemsSpec) -> None:
        self.spec = spec
        self.head = spec.slots[0]
        self.slots = spec.all_slots
        self._domain = domain
        self._rows: dict[str, list[Row]] = defaultdict(list)
        for row in domain.tables.get(spec.table or "", ()):
            self._rows[row[self.head]].append(row)

    @cached_property
    def _short_names(self) -> Mapping[Words, tuple[str, ...]]:
        return short_names(self._domain, self.head)

    def called(self, name: str) -> tuple[str, ...]:
        """The items that have this in their names."""
        return self._short_names.get(self._domain.language.words(name), ())

    @cached_property
    def _general_names(self) -> Mapping[Words, Collection[str]]:
        return general_names(self._domain, self.head)

    def of_kind(self, name: str) -> Collection[str]:
        """The items that this is a general name for: a flat white is a coffee."""
        return self._general_names.get(self._domain.language.words(name), ())

    def named(self, name: str) -> Sequence[str]:
        """The item whose own name this is, or else those that it is short for."""
        kind = self._domain.types[self.head]
        own = kind.phrases.get(kind.words(name)) if isinstance(kind, Listed) else [name]
        return own or self.called(name) or [name]

    def variety(self, name: str, slot: str, value: str) -> str | None:
        """The item that is named after another and an option: an almond croissant."""
        kind = self._domain.types[slot]
        words = (value, *kind.synonyms.get(value, ())) if isinstance(kind, Listed) else ()
        found = {each for word in words for each in self.called(f"{word} {name}")}
        return found.pop() if len(found) == 1 else None

    def has(self, values: Facts, slot: str, value: str) -> bool:
        """The item has this value, in any amount."""
        held = list(map(str, parts_of(values.get(slot))))
        return value in (*held, *(option_in(self._domain, slot, part) for part in held))

    def heard(self, frame: Frame) -> dict[str, str]:
        return heard_values(self._domain, frame, self.slots, self.spec.slots)

    def values(self, frame: Frame) -> dict[str, str]:
        """With the defaults, and with what the menu leaves no choice about."""
        heard = self.heard(frame)
        values = with_defaults(self._domain, frame, self.slots, heard)
        if self.spec.quantity and frame[self.spec.quantity].unsaid >= VOLUNTEERED:
            values.setdefault(self.spec.quantity, "1")
        for slot in self.spec.match[1:]:
            if len(listed := self.listed(slot, heard)) == 1:
                values[slot] = listed[0]
            elif slot not in heard and values.get(slot) not in self.choices(slot, heard):
                values.pop(slot, None)
        kept = (slot for slot in self.slots if values.get(slot, DONTCARE) != DONTCARE)
        return {slot: values[slot] for slot in kept if self.applies(slot, values)}

    def needed(self, values: Facts) -> tuple[str, ...]:
        """The slots that the caller has to give."""
        if self.head not in values:
            return (self.head,)
        slots = (*self.spec.slots, *filter(None, [self.spec.quantity]))
        return tuple(slot for slot in slots if self.applies(slot, values))

    def is_complete(self, values: Facts) -> bool:
        return values.keys() >= set(self.needed(values))

    def applies(self, slot: str, values: Facts) -> bool:
        if slot == self.head or self.head not in values:
            return True
        if slot in self.spec.match and not self.listed(slot, values):
            return False
        rows = self._rows.get(values[self.head])
        return applies(self._domain, slot, {**(rows[0] if rows else {}), **values})

    def listed(self, slot: str, values: Facts) -> list[str]:
        """What the menu has in this column for the item, given the columns before it."""
        rows = self.rows(self._before(slot, values))
        return list(dict.fromkeys(row[slot] for row in rows if row.get(slot)))

    def choices(self, slot: str, values: Facts) -> list[str]:
        """Those that are listed and not sold out, while there are any."""
        listed, before = self.listed(slot, values), self._before(slot, values)
        return [each for each in listed if not self.is_sold_out({**before, slot: each})] or listed

    def _before(self, slot: str, values: Facts) -> Facts:
        earlier = self.spec.match[: self.spec.match.index(slot)]
        return {name: values[name] for name in earlier if name in values}

    def rows(self, values: Facts) -> list[Row]:
        wanted = [(n, values[n]) for n in self.spec.match if values.get(n, DONTCARE) != DONTCARE]
        rows = self._rows.get(values.get(self.head, ""), ())
        return [row for row in rows if all(row.get(name, "") in (v, "") for name, v in wanted)]

    def is_list(self, slot: str) -> bool:
        return self._domain.slots[slot].spec.many

    def described(self, values: Facts) -> list[Facts]:
        """For answers: the columns, the price and the name of each row that the item could be."""
        values = {n: v for n, v in values.items() if v != DONTCARE and n != self.spec.quantity}
        described: list[Facts] = []
        for row in self.rows(values):
            item = {**values, **{slot: row[slot] for slot in self.spec.match if slot in row}}
            described.append({**row, **self.priced(item), "full_name": self._full_name(item)})
        # An item's own total would hide the order's.
        return [{n: v for n, v in row.items() if n != "total"} for row in described or [values]]

    def is_sold_out(self, values: Facts) -> bool:
        rows = self.rows(values)
        return bool(rows) and all(row.get(SOLD_OUT) == "yes" for row in rows)

    def priced(self, values: Facts) -> Facts:
        """A complete item with its price, for one and for all of it."""
        rows = self.rows(values)
        if not self.spec.price or not rows or self.spec.price not in rows[0]:
            return values
        more = (self._cost(slot, str(p)) for slot, value in values.items() for p in parts_of(value))
        price = Decimal(rows[0][self.spec.price]) + sum(more)
        count = int(values.get(self.spec.quantity or "", "1"))
        return {**values, self.spec.price: amount(price), "total": amount(price * count)}

    def _cost(self, slot: str, part: str) -> Decimal:
        """An amount that has no price of its own costs what the option does."""
        extra = self.spec.extra
        return Decimal(extra.get(part, extra.get(option_in(self._domain, slot, part), 0)))

    def _full_name(self, item: Facts) -> str:
        """Of a list, it names only what changes the price."""
        return " ".join(
            part
            for slot in (*self.spec.slots[1:], *self.spec.optional, self.head)
            if slot in item and self.applies(slot, item)
            for part in map(str, parts_of(item[slot]))
            if self._cost(slot, part) or not self.is_list(slot)
        )
