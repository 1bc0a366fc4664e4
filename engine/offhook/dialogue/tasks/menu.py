"""What can be ordered: which slots an item needs, and what it costs."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from decimal import Decimal
from functools import cached_property
from itertools import takewhile

from offhook.acts import DONTCARE, Facts
from offhook.dialogue.belief.frame import Frame, SlotBelief
from offhook.dialogue.policy.thresholds import VOLUNTEERED
from offhook.dialogue.tasks.filling import applies, heard_values, with_defaults
from offhook.dialogue.tasks.search.finder import amount
from offhook.domain.many import Part, parts_of, split_amount, whole_of
from offhook.domain.menus.short_names import called, general_names, short_names
from offhook.domain.model import SOLD_OUT, Domain, Row
from offhook.domain.spec import ItemsSpec
from offhook.domain.tables.prices import PLAIN_SIZES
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
        self.columns = domain.menus[self.head]
        # The slots whose values depend on the dish.
        self.by_dish = (*spec.match[1:], *spec.choices)
        self._domain = domain
        self._rows: dict[str, list[Row]] = defaultdict(list)
        for row in domain.tables.get(spec.table or "", ()):
            self._rows[row[self.head]].append(row)

    @cached_property
    def _short_names(self) -> Mapping[Words, tuple[str, ...]]:
        return short_names(self._domain, self.head)

    def called(self, name: str) -> tuple[str, ...]:
        """The items that have this in their names, or as their category or number."""
        return called(self._short_names, self._domain.language.words(name))

    def is_category(self, name: str) -> bool:
        return self._domain.language.words(name) in self.columns.category_names

    def on_offer(self, names: Iterable[str]) -> list[str]:
        gone = self._domain.slots[self.head].spec.sold_out
        return [n for n in names if n not in gone and not self.is_sold_out({self.head: n})]

    def count(self, values: Facts) -> int:
        count = values.get(self.spec.quantity or "", "1")
        return int(count) if count.isdecimal() else 1

    def allows(self, count: int) -> bool:
        most = self._domain.slots[self.spec.quantity].spec.max if self.spec.quantity else 1
        return most is None or count <= most

    def counted(self, values: Facts, count: int) -> Facts:
        return {**values, self.spec.quantity: str(count)} if self.spec.quantity else values

    def amount_of(self, name: str, count: int) -> str:
        language = self._domain.language
        return language.one(name) if count == 1 else f"{count} {language.plural(name)}"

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

    def sibling(self, name: str, short_name: str) -> str | None:
        """Of the dishes with the short name, the one that is the most like this other dish."""
        words, names = self._domain.language.words, self.called(short_name)
        shared = {each: len({*words(each)} & {*words(name)}) for each in names}
        nearest = [each for each in names if shared[each] == max(shared.values()) > 0]
        return nearest[0] if len(nearest) == 1 and name not in names else None

    def are_akin(self, name: str, other: str) -> bool:
        """The one, which may be a short name, is the other's sibling or of its category."""
        names = {*self.named(name)}
        if len(names) > 1:
            return other in names or bool(self.sibling(other, name))
        return any(other in each and names & {*each} for each in self.columns.categories.values())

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
        return heard_values(self._domain, frame, self.slots, self.spec.required)

    def values(self, frame: Frame) -> dict[str, str]:
        """With the defaults, and with what the menu leaves no choice about."""
        heard = self.heard(frame)
        values = with_defaults(self._domain, frame, self.slots, heard)
        if self.spec.quantity and frame[self.spec.quantity].unsaid >= VOLUNTEERED:
            values.setdefault(self.spec.quantity, "1")
        for slot in self.by_dish:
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
        slots = (*self.spec.required, *filter(None, [self.spec.quantity]))
        return tuple(slot for slot in slots if self.applies(slot, values))

    def can_go_unsaid(self, slot: str, value: str) -> bool:
        """The line asks for it, or else takes this very value."""
        default = self._domain.slots[slot].spec.default
        return slot in self.spec.required[1:] and default in (None, value)

    def is_complete(self, values: Facts) -> bool:
        return values.keys() >= set(self.needed(values))

    def applies(self, slot: str, values: Facts) -> bool:
        if slot == self.head or self.head not in values:
            return True
        if slot in self.by_dish and not self.listed(slot, values):
            return False
        rows = self._rows.get(values[self.head])
        return applies(self._domain, slot, {**(rows[0] if rows else {}), **values})

    def listed(self, slot: str, values: Facts) -> list[str]:
        """What the menu has in this column for the item, given the columns before it."""
        if slot in self.spec.choices:
            return [*self.columns.choices.get((values.get(self.head, ""), slot), ())]
        rows = self.rows(self._before(slot, values))
        return list(dict.fromkeys(row[slot] for row in rows if row.get(slot)))

    def choices(self, slot: str, values: Facts) -> list[str]:
        """Those that are listed and not sold out, while there are any."""
        listed, before = self.listed(slot, values), self._before(slot, values)
        left = (each for each in listed if each not in self._domain.slots[slot].spec.sold_out)
        return [each for each in left if not self.is_sold_out({**before, slot: each})] or listed

    def _before(self, slot: str, values: Facts) -> Facts:
        earlier = takewhile(lambda name: name != slot, self.spec.match)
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
        """A deal is, once nothing is left for one of its parts."""
        if (name := values.get(self.head, "")) in self.columns.deals and self._lacks_a_part(name):
            return True
        rows = self.rows(values)
        return bool(rows) and all(row.get(SOLD_OUT) == "yes" for row in rows)

    def _lacks_a_part(self, deal: str) -> bool:
        parts = self.columns.deals[deal]
        return not all(any(self.on_offer([dish]) for dish in part.dishes) for part in parts)

    def listed_price(self, values: Facts) -> Decimal | None:
        """That of the item's row, without what its options add."""
        cell = next((row.get(self.spec.price or "") for row in self.rows(values)), None)
        return Decimal(cell) if cell else None

    def plain_price(self, name: str) -> Decimal | None:
        """In its default or plain portion, or else its cheapest."""
        slots, rows = self._domain.slots, self._rows.get(name, ())

        def unusual(row: Row) -> int:
            given = (
                (row[slot], slots[slot].spec.default) for slot in self.spec.match[1:] if slot in row
            )
            return sum(
                v != default if default else v.casefold() not in PLAIN_SIZES for v, default in given
            )

        prices = [
            (unusual(row), price) for row in rows if (price := self.listed_price(row)) is not None
        ]
        return min(prices)[1] if prices else None

    def priced(self, values: Facts, less: Decimal = Decimal()) -> Facts:
        """A complete item with its price, for one and for all of it."""
        price = self.listed_price(values)
        if not self.spec.price or price is None:
            return values
        price += sum(self._cost(slot, str(p)) for slot, v in values.items() for p in parts_of(v))
        offered = (
            (self.columns.choices.get((values[self.head], s), {}), v) for s, v in values.items()
        )
        price += sum(choices.get(value, 0) for choices, value in offered) - less
        total = amount(price * self.count(values))
        return {**values, self.spec.price: amount(price), "total": total}

    def _cost(self, slot: str, part: str) -> Decimal:
        """An amount that has no price of its own costs what the option does."""
        extra = self.spec.extra
        return Decimal(extra.get(part, extra.get(option_in(self._domain, slot, part), 0)))

    def _full_name(self, item: Facts) -> str:
        """Of a list, it names only what changes the price."""
        return " ".join(
            part
            for slot in (*self.spec.required[1:], *self.spec.optional, self.head)
            if slot in item and self.applies(slot, item)
            for part in map(str, parts_of(item[slot]))
            if self._cost(slot, part) or not self.is_list(slot)
        )
