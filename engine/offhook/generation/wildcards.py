"""What each name in a sentence structure stands for, in one move."""

import re
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from decimal import Decimal
from functools import partial

from offhook.acts import DONTCARE, Facts, Move
from offhook.domain.diary.model import DURATION, PRICE, PRICE_FROM
from offhook.domain.hours import clock
from offhook.domain.many import parts_of
from offhook.domain.model import (
    DELIVERY_TERMS,
    FARE_CURRENCY,
    INCLUDES,
    MOST_LISTED,
    PART_OF,
    PREFERENCE,
    SOLD_OUT,
    Domain,
)
from offhook.domain.spec import DeliverySpec, ItemsSpec, SlotSpec
from offhook.domain.templates import placeholders
from offhook.domain.values.builtin import builtin_type
from offhook.domain.values.listed import Listed
from offhook.generation.phrase import Phrase, filled, joined
from offhook.languages.value_type import SlotLimits, ValueType
from offhook.languages.wish import PARTS_OF_DAY, Wish, is_indifferent, is_wish, read_wish
from offhook.turn import UNSAID

# These tell of a booking, whose time is no longer a wish.
_SETTLED = ("read_back", "booking", "other_booking", "done")
_NOTHING = Phrase.plain("")
# A menu of more dishes is not read out.
_MOST_ON_OFFER = 12
_FIGURES = ("number", "digits", "yes_no")


class Wildcards:
    def __init__(self, domain: Domain, pools: Mapping[str, tuple[str, ...]], now: datetime) -> None:
        self._domain, self._language = domain, domain.language
        self._pools = pools
        self._now = now
        self._services = {diary.what for diary in domain.diaries.values()}

    def fill(self, structure: str, move: Move, facts: Facts) -> Phrase:
        heads = (task.items.slots[0] for task in self._domain.tasks.values() if task.items)
        for name in facts.keys() & {"item_name", "full_name", *heads}:
            structure = self._language.with_verb_for(structure, name, facts[name])
        for name in self._services.intersection(facts):
            for wildcard in (name, "value") if name == move.topic else (name,):
                structure = self._language.with_article_for(structure, wildcard, facts[name])
        return filled(
            structure, lambda name: self.phrase(name, move, facts) or _NOTHING, self._language
        )

    def phrase(self, name: str, move: Move, facts: Facts) -> Phrase | None:
        """None where the move has no such fact."""
        if facts.get(name) == UNSAID:
            return Phrase.plain(UNSAID)
        if name in facts and name in ("price", "total") and FARE_CURRENCY in facts:
            money = builtin_type("money", SlotLimits(currency=facts[FARE_CURRENCY]), self._language)
            return self._typed(money, facts[name])
        if name == PRICE and facts.keys() >= {PRICE, PRICE_FROM}:
            price = self._value(name, facts[name])
            return filled(self._word(PRICE_FROM), lambda _: price, self._language)
        if name == PRICE and self._domain.diaries and facts.get(name) == "0":
            return Phrase.plain(self._word("no_charge"))
        if name == DURATION and self._domain.diaries and facts.get(name, "").isdecimal():
            return Phrase.plain(self._language.duration(int(facts[name])))
        if name == PREFERENCE and name in facts:
            return Phrase.plain(self._word(facts[name]))
        if name in facts:
            return self._value(name, facts[name])
        phrase = self._general(name, move, facts)
        return phrase if phrase and phrase.text else None

    def _general(self, name: str, move: Move, facts: Facts) -> Phrase | None:
        """The names that the shared sentences use, whatever the domain calls its slots."""
        slots, topic = self._domain.slots, move.topic or ""
        spec = slots[topic].spec if topic in slots else SlotSpec()
        match name:
            case "slot":
                return self._label(topic)
            case "slots":
                return self._listed([self._label(slot) for slot in facts], "or")
            case "other":
                return self._label(
                    (spec.after if move.wording == "too_early" else spec.differs_from) or ""
                )
            case "min" | "max":
                limit = getattr(spec, name) or 0
                return self._value(topic, clock(60 * limit) if spec.type == "time" else str(limit))
            case "value" if topic in facts:
                return self._value(topic, facts[topic])
            case "values":
                values = {slot: v for slot, v in facts.items() if slot in slots}
                return self._values(values, settled=move.wording in _SETTLED)
            case "option" if move.options:
                return self._value(topic, move.options[0][topic])
            case "options":
                return self._listed([self._option(move, row) for row in move.options], "or")
            case "items":
                return self._items(move.items)
            case "dishes":
                dishes = [self._option(move, row) for row in move.options]
                return joined(dishes, ", ") if "more" in facts else self._listed(dishes, "and")
            case "item" if move.items:
                return Phrase.plain(move.items[0][self._items_spec(move.items[0]).slots[0]])
            case "hours":
                return self._hours()
            case "on_offer":
                return self._on_offer()
            case "on_staff":
                diaries = self._domain.diaries.values()
                return self._some([name for diary in diaries for name in diary.bookable])
        terms = self._domain.delivery
        return self._term_of_delivery(name, terms) if terms and name in DELIVERY_TERMS else None

    def _term_of_delivery(self, name: str, terms: DeliverySpec) -> Phrase:
        def money(amount: Decimal | None) -> Phrase:
            return self._value("total", f"{amount or 0:.2f}".removesuffix(".00"))

        if name == "delivery_area":
            spelt = (
                Phrase(each, re.sub(r"(?<=[A-Z])(?=\w)", " ", each.upper())) for each in terms.area
            )
            return self._listed(list(spelt), "and")
        if name != "usual_fee":
            return money(terms.minimum if name == "minimum" else terms.free_from)
        ends = {"least": money(min(terms.fees)), "most": money(max(terms.fees))}
        structure = self._word("between") if len(terms.fees) > 1 else "{least}"
        return filled(structure, ends.__getitem__, self._language)

    def _option(self, move: Move, row: Facts) -> Phrase:
        task = self._domain.tasks.get(move.topic or "")
        if move.wording in ("option", "options") and task and task.search:
            option = self.fill(task.search.option, move, row)
            whose = task.diary and self._whose(task.diary.who, move, row)
            return joined((option, whose)) if whose else option
        if move.wording == "select":
            return self._values(row)
        return joined(self._value(name, value) for name, value in row.items())

    def _whose(self, who: str, move: Move, row: Facts) -> Phrase | None:
        """Told after the last of the offers that are theirs, unless the caller has named them."""
        following = move.options[move.options.index(row) + 1 :]
        names = (move.facts.get(who), *(each.get(who) for each in following[:1]))
        if who not in self._domain.slots or row.get(who) in (None, *names):
            return None
        return self._said(who, row[who], plain=self._word("with"))

    def _values(self, values: Facts, settled: bool = False) -> Phrase:
        # After "coming back on Friday", its time needs no words of its own.
        plain = {x.back_time: x.time for x in self._domain.legs.values() if x.back_day in values}
        phrases = [
            self._said(plain.get(name, name), value, settled=settled)
            for name, value in values.items()
        ]
        # Phrases that bring their own prepositions run on: "from Boston to Denver".
        says = (self._domain.slots[name].spec.say or "{" for name in values)
        flowing = not any(say.startswith("{") for say in says)
        loose = (read_wish(value) for value in values.values() if is_wish(value))
        flowing = flowing and not any(wish.has("not", "arriving") for wish in loose)
        return joined(phrases, " " if flowing and DONTCARE not in values.values() else ", ")

    def _said(
        self, name: str, value: str, plain: str | None = None, settled: bool = False
    ) -> Phrase:
        slot = self._domain.slots[name]
        # A bare value will do where it could belong to no other slot, and is not a figure.
        kinds = [each.type.name for each in self._domain.slots.values()]
        bare = kinds.count(slot.type.name) == 1 and slot.type.name not in _FIGURES
        structure = slot.spec.say or plain or ("{value}" if bare else self._word("labelled"))
        structure = self._language.exactly(structure) if settled else structure
        if slot.type.name == "time" and value in PARTS_OF_DAY:
            value = str(Wish.of("is", value))
        # A wish for a day or a time brings its own prepositions.
        structure = "{value}" if is_wish(value) and slot.type.name != "number" else structure
        if structure == "{value}" and any(name in x.when_back for x in self._domain.legs.values()):
            structure = self._word("coming_back")
        if name in self._services:
            structure = self._language.with_article_for(structure, "value", value)
        parts = {"value": self._value(name, value), "slot": self._label(name)}
        return (
            parts["value"]
            if value == DONTCARE
            else filled(structure, parts.__getitem__, self._language)
        )

    def _items(self, items: Sequence[Facts]) -> Phrase:
        """Deals come last, each with its parts, so that nothing else sounds like one of those."""
        wholes: list[tuple[Facts, list[Phrase]]] = []
        for item in items:
            if PART_OF in item and wholes:
                wholes[-1][1].append(self._item(item))
            else:
                wholes.append((item, [Phrase.plain(item[INCLUDES])] if INCLUDES in item else []))
        phrases = []
        for item, parts in sorted(wholes, key=lambda whole: bool(whole[1])):
            held = [self._with(parts)] if parts else []
            phrases.append(joined((self._item(item), *held)))
        return self._listed(phrases, "and")

    def _with(self, parts: list[Phrase]) -> Phrase:
        last_two = joined(parts[-2:], f" {self._word('and')} ")
        whole = joined((*parts[:-2], last_two), ", ")
        return filled(self._word("with"), lambda _: whole, self._language)

    def _item(self, item: Facts) -> Phrase:
        """Its slots in the order of `say`, then any that `say` leaves out."""
        spec = self._items_spec(item)
        head = spec.slots[0]
        structure = spec.say or " ".join(
            f"{{{name}}}" for name in (spec.quantity, *spec.slots[1:], head) if name
        )

        single = item.get(spec.quantity or "", "1") == "1"

        def look_up(name: str) -> Phrase:
            if name not in item or (name == spec.quantity and single):
                return _NOTHING
            if name == head:
                noun = joined((*adjectives, self._value(head, item[head])))
                return noun if single else Phrase(*map(self._language.plural, noun))
            if name == spec.quantity:
                return self._value(name, item[name])
            return self._said(name, item[name], plain="{value}")

        left = [n for n in spec.all_slots if n in item and n not in placeholders(structure)]
        left = [name for name in left if not (name == spec.quantity and single)]
        adjectives, trimmings = self._options(item, left)
        whole = joined((filled(structure, look_up, self._language), trimmings))
        forms = (" ".join(form.split()) for form in whole)
        return Phrase(*(self._language.one(form) if single else form for form in forms))

    def _options(self, item: Facts, names: list[str]) -> tuple[list[Phrase], Phrase]:
        """What goes before the name, as "hot" does, and after it: "with oat milk and no foam"."""
        own = [name for name in names if self._domain.slots[name].spec.say]
        phrases = [self._said(name, item[name]) for name in own]
        named = [(n, part) for n in names if n not in own for part in parts_of(item[n])]
        # "No milk and sugar" would be heard as neither.
        named.sort(key=lambda pair: not pair[1].wanted)
        placed = [self._placed(name, str(part)) for name, part in named]
        adjectives = [before for before, _ in placed if before.text]
        parts = [after for _, after in placed if after.text]
        phrases += [self._with(parts)] if parts else []
        return adjectives, joined(phrases)

    def _placed(self, name: str, value: str) -> tuple[Phrase, Phrase]:
        slot, phrase = self._domain.slots[name], self._value(name, value)
        if slot.spec.many or value == DONTCARE or phrase.text != value:
            return _NOTHING, phrase
        before, after = self._language.item_option(value, slot.label)
        return Phrase.plain(before), Phrase.plain(after)

    def _items_spec(self, item: Facts) -> ItemsSpec:
        specs = (task.items for task in self._domain.tasks.values() if task.items)
        return next(spec for spec in specs if spec.slots[0] in item)

    def _on_offer(self) -> Phrase:
        menus = (task.items for task in self._domain.tasks.values() if task.items)
        names = dict.fromkeys(
            row[menu.slots[0]]
            for menu in menus
            for row in self._domain.tables.get(menu.table or "", ())
            if row.get(SOLD_OUT) != "yes"
            and row[menu.slots[0]] not in self._domain.slots[menu.slots[0]].spec.sold_out
        )
        for diary in self._domain.diaries.values():
            names |= dict.fromkeys(name for name in diary.services if name and diary.able([name]))
        sorts = (menu.categories.items() for menu in self._domain.menus.values())
        categories = [name for each in sorts for name, dishes in each if names.keys() & {*dishes}]
        told = (len(names) > _MOST_ON_OFFER and categories) or [*names]
        most = (2 if categories or self._domain.diaries else 1) * _MOST_ON_OFFER
        return self._some(told or [self._word("none_on_offer")], most)

    def _some(self, names: Sequence[str], most: int = _MOST_ON_OFFER) -> Phrase:
        phrases = list(map(Phrase.plain, dict.fromkeys(names)))
        if len(phrases) <= most:
            return self._listed(phrases, "and")
        more = Phrase.plain(str(len(phrases) - MOST_LISTED))
        parts = {"dishes": joined(phrases[:MOST_LISTED], ", "), "more": more}
        return filled(self._word("some_of"), parts.__getitem__, self._language)

    def _hours(self) -> Phrase:
        time, runs = builtin_type("time", SlotLimits(), self._language), []
        for first, last, spans in self._domain.hours.runs():
            forms = (
                [(put(clock(start), self._now), put(clock(end), self._now)) for start, end in spans]
                for put in (time.write, time.say)
            )
            runs.append(Phrase(*(self._language.opening_hours(first, last, f) for f in forms)))
        return self._listed(runs, "and")

    def _listed(self, phrases: list[Phrase], conjunction: str) -> Phrase:
        forms = [p.text for p in phrases], [p.spoken for p in phrases]
        return Phrase(*(self._language.listed(form, self._word(conjunction)) for form in forms))

    def _value(self, name: str, value: str) -> Phrase:
        if value == UNSAID:
            return Phrase.plain(UNSAID)
        value_type = self._domain.types.get(name)
        wished = name in self._domain.slots and is_wish(value)
        if value == DONTCARE or (wished and is_indifferent(value)):
            return filled(self._word("any"), lambda _: self._label(name), self._language)
        if wished and value_type:
            describe, wish = self._language.wishing.describe, read_wish(value)
            forms = (partial(self._term, put) for put in (value_type.write, value_type.say))
            return Phrase(*(describe(wish, value_type.name, f, self._now.date()) for f in forms))
        if name in self._domain.visits and isinstance(value_type, Listed):
            services = parts_of(value, value_type.synonyms)
            return Phrase.plain(self._language.both(part.value for part in services))
        return self._typed(value_type, value) if value_type else Phrase.plain(value)

    def _term(self, put: Callable[[str, datetime], str], term: str) -> str:
        """One of the values in a wish."""
        if term not in PARTS_OF_DAY:
            return put(term, self._now)
        return self._word(term if term in self._pools else "part_of_day").replace("{value}", term)

    def _typed(self, value_type: ValueType, value: str) -> Phrase:
        return Phrase(value_type.write(value, self._now), value_type.say(value, self._now))

    def _label(self, name: str) -> Phrase:
        slot = self._domain.slots.get(name)
        return Phrase.plain(slot.label if slot else name.replace("_", " "))

    def _word(self, key: str) -> str:
        return self._pools[key][0]
