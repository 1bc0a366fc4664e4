"""Puts a simulated caller's acts into plain words, or into keys."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from functools import reduce
from itertools import groupby
from random import Random

from offhook.acts import DONTCARE, Act, Acts, Move
from offhook.dialogue import keypad
from offhook.domain.model import Domain
from offhook.domain.templates import PLACEHOLDER
from offhook.languages.wish import is_wish, read_wish
from offhook.learning.simulation.words.phrasebook import phrasebook

_ANSWERS_BARELY = 0.5


def to_spell(said: Sequence[Move]) -> str | None:
    """The slot whose spelling the line has asked for."""
    asking = (move for move in said if move.wording in ("spell_name", "spell_address"))
    return next((act.slot for move in asking for act in move.acts if act.act == "request"), None)


class Mouth:
    def __init__(self, domain: Domain, now: datetime) -> None:
        self._domain, self._now, self._book = domain, now, phrasebook(domain.language)

    def sentence(
        self,
        acts: Acts,
        intent: str | None,
        said: Sequence[Move],
        random: Random,
        hesitates: bool = False,
    ) -> str:
        pieces = [_plain(self._domain.tasks[intent].examples, random)] if intent else []
        items = []
        for item, group in groupby(acts, key=lambda act: act.item):
            if item is None:
                pieces += [self._act(act, said, random) for act in group]
            else:
                items.append(self._item(tuple(group)))
        pieces += [reduce(self._book.more.format, items)] if items else []
        text = ", ".join(filter(None, pieces)) or random.choice(self._book.nothing)
        return (random.choice(self._book.hedged).format(text) if hesitates else text) + "."

    def keys(self, act: Act, asked: Acts) -> str | None:
        """Those that the line reads as this act, if there are any."""
        options = [option.value for option in asked if option.act == "select"]
        if act.act == "inform" and act.value in options:
            return str(options.index(act.value) + 1)
        digits = "".join(filter(str.isdecimal, act.value or ""))
        year, month, day = digits[:4], digits[4:6], digits[6:]
        letters = keypad.keys_of(self._domain.language.words(act.value or ""))
        dates = (month + day, day + month, month + day + year, day + month + year)
        for keys in filter(None, ("1", "2", digits, *dates, letters[: keypad.LETTERS_TO_KEY])):
            readings = keypad.keyed(keys, asked, self._domain, self._now)
            if any(reading.acts == (replace(act, item=None),) for reading in readings):
                return keys
        return None

    def _act(self, act: Act, said: Sequence[Move], random: Random) -> str:
        book, slot = self._book, self._domain.slots.get(act.slot or "")
        if act.act == "request" and act.slot:
            known = self._domain.spec.requestable.get(act.slot)
            question = _plain(known.examples, random) if known else ""
            return question or book.asked.format(act.slot.replace("_", " "))
        if act.act == "choose":
            return book.chosen.format(book.places[int(act.value or 1) - 1])
        if not (slot and act.value):
            return random.choice(book.acts.get(act.act, [""]))
        if act.value == DONTCARE:
            return book.any.format(slot.label)
        value = self._value(act)
        if act.act != "inform":
            return (book.denied if act.act == "deny" else book.checked).format(value)
        if is_wish(act.value):
            return value
        if to_spell(said) == slot.name:
            return _spelled(act.value)
        answers = any(Act("request", slot.name) in move.acts for move in said)
        if answers and random.random() < _ANSWERS_BARELY:
            return value
        structure = (slot.spec.say or book.labelled).replace("(s)", "" if act.value == "1" else "s")
        return structure.replace("{value}", value).replace("{slot}", slot.label)

    def _item(self, acts: Acts) -> str:
        book, first = self._book, acts[0]
        spec = next(task.items for task in self._domain.tasks.values() if task.items)
        if first.act == "remove":
            return book.dropped.format(first.value) if first.value else book.acts["remove"][0]
        said = {act.slot: self._value(act) for act in acts if act.act == "inform"}
        if first.act == "refer":
            denied = (book.without.format(act.value) for act in acts if act.act == "deny")
            return book.changed.format(first.value, " ".join([*said.values(), *denied]))
        if spec.slots[0] not in said:
            return " ".join(said.values())
        count = said.pop(spec.quantity, book.one)
        named = " ".join([count, *(said.pop(slot) for slot in spec.slots[::-1] if slot in said)])
        return reduce(book.with_option.format, said.values(), named)

    def _value(self, act: Act) -> str:
        slot, value = self._domain.slots[act.slot or ""], act.value or ""
        if value == DONTCARE:
            return self._book.any.format(slot.label)
        if not is_wish(value):
            return slot.type.say(value, self._now)
        wish = read_wish(value)
        bounds = self._domain.language.wishing.describe(
            wish, slot.type.name, lambda term: slot.type.say(term, self._now), self._now.date()
        )
        best = self._book.preferred.format(wish.preference) if wish.preference else ""
        return " ".join(filter(None, (best, bounds))) or self._book.any.format(slot.label)


def _spelled(value: str) -> str:
    """Where there are several words, each is said first, to show where it begins."""
    words, pieces = value.replace(",", " ").split(), []
    for word in words:
        letters = "-".join(filter(str.isalpha, word.upper())) if word[0].isalpha() else ""
        pieces += [word if len(words) > 1 or not letters else "", letters]
    return ", ".join(filter(None, pieces))


def _plain(examples: Sequence[str], random: Random) -> str:
    plain = [text for text in examples if not PLACEHOLDER.search(text)]
    return random.choice(plain).rstrip(".?!") if plain else ""
