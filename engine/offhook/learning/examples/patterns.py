"""Turns a pattern, such as `(no|nope) not {old} {value}`, into a sentence and what it means."""

import re
from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import TypeVar, cast

from offhook.acts import DONTCARE, Act, ActName, Acts, asked_slot
from offhook.domain.templates import PLACEHOLDER, one_saying
from offhook.domain.values.listed import Listed
from offhook.languages.value_type import ANY_DAY
from offhook.learning.examples.domain_texts import (
    DomainTexts,
    Example,
    Unsayable,
    clipped,
    ending,
    garbled,
    misspelt,
)
from offhook.learning.examples.scenes import Scene

Thing = TypeVar("Thing")

# Stands for any word that training never saw.
JUNK = "xqxq"

# Parts that say a value of the slot in focus, bare or `_cued`, and the act that each makes.
_VALUE_ACTS: dict[str, ActName | None] = {
    "value": "inform", "same": "inform", "old": "deny", "refused": "deny", "checked": "confirm",
    "unlisted": "unlisted", "dropped": None, "mentioned": None,
}  # fmt: skip
# Parts that say its name.
_NAME_ACTS: dict[str, ActName | None] = {
    "name": None,
    "wrong_name": "change",
    "asked_name": "request",
    "free_name": "inform",
}
_BARE_NUMBERS = ("number", "digits")

# How often a value is cut short where the question makes it plain, and where only a cue does.
_CLIPPED_ANSWER, _CLIPPED_CUED = 0.5, 0.25
# How often a sloppy speaker's value is misspelt, and a word of theirs is lost or added.
_MISSPELT, _SLIPPED = 0.2, 0.12
# How often a name that the domain lacks is close to one that it has.
_GARBLED = 0.35
# How often a value that needs no cue has none.
_UNCUED = 0.3


class ExampleWriter:
    """Says one sentence in a scene, and keeps what it meant."""

    def __init__(self, texts: DomainTexts, scene: Scene, random: Random, sloppy: bool) -> None:
        self.intent: str | None = None
        self._texts = texts
        self._slots = texts.domain.slots
        self._scene = scene
        self._random = random
        self._sloppy = sloppy
        self._acts: list[Act] = []
        # The slots that the sentence has named, or said a held value of.
        self._named: set[str] = set()

    def say(self, pattern: str, means: str | None = None) -> str:
        if means == DONTCARE:
            self._acts.append(Act("inform", value=DONTCARE))
        elif means:
            act, _, value = means.partition("=")
            self._acts.append(Act(cast(ActName, act), value=value or None))
        text = PLACEHOLDER.sub(lambda part: self._part(part[1]), self._choose(pattern))
        return " ".join(text.split())

    def acts(self, text: str) -> Acts:
        noted = (replace(act, value=text) if act.act == "note" else act for act in self._acts)
        return tuple(dict.fromkeys(noted))

    def _choose(self, pattern: str) -> str:
        return one_saying(pattern, lambda choice: self._texts.choose(choice, self._random))

    def _part(self, part: str) -> str:
        focus = self._scene.focus
        if group := self._texts.groups.get(part):
            return self.say(self._pick(group.say), group.means)
        if part in _VALUE_ACTS:
            return self._value(focus, part)
        if part in _NAME_ACTS:
            self._named.add(focus)
            if act := _NAME_ACTS[part]:
                self._acts.append(Act(act, focus, DONTCARE if act == "inform" else None))
            return self._pick(self._slots[focus].spec.called or [self._slots[focus].label])
        if part.endswith("cued"):
            return self._cued(focus, part.removesuffix("cued").rstrip("_") or "value")
        if part in ("task", "question", "sentence"):
            return self._example(self._texts.deal(part), "value")
        return self._other_part(part)

    def _other_part(self, part: str) -> str:
        texts, focus = self._texts, self._scene.focus
        match part:
            case "junk":
                return JUNK
            case "amends":
                self.intent = self._scene.changer
                return ""
            case "common":
                return self._pick(texts.common)
            case "chatter":
                said = [self._pick(texts.common) for _ in range(self._random.randint(1, 4))]
                return " ".join(self._pick((word, word, JUNK)) for word in said)
            case "thing":
                return self._pick([*texts.things, JUNK])
            case "topic":
                topic = self._pick(list(texts.domain.spec.requestable))
                self._acts.append(Act("request", topic))
                return topic.replace("_", " ")
            case "neutral":
                cue = self._pick(texts.cues(self._slots[focus], neutral=True) or [f"{{{focus}}}"])
                return self._fill(self._choose(cue), focus, "value", cued=False)
            case "other":
                return self._cued(self._pick([s for s in self._unsaid() if s != focus]), "value")
            case "several":
                unsaid = self._unsaid()
                count = min(len(unsaid), self._random.randint(1, 4))
                said = [self._cued(slot, "value") for slot in self._random.sample(unsaid, count)]
                return self._pick((" ", " ", " ", f" {texts.joiners[0]} ")).join(said)
            case "unasked":
                return self._unasked()
            case "stray":
                return self._stray()
            case "unlisted_sentence" | "dropped_sentence":
                own = [*texts.tasks, *texts.sentences]
                mark, how = f"{{{focus}}}", part.removesuffix("_sentence")
                fits = str.endswith if how == "dropped" else str.__contains__
                return self._example(self._pick([one for one in own if fits(one.text, mark)]), how)
        raise ValueError(f"no pattern part is called {part}")

    def _example(self, example: Example, how: str) -> str:
        self.intent = example.task or self.intent
        if example.topic:
            self._acts.append(Act("request", example.topic))
        said = self._texts.reword(example.text, self._random).split()
        if self._sloppy and len(said) > 3:
            said = [self._slip(word) for word in said]
        return self._fill(" ".join(said), self._scene.focus, how)

    def _slip(self, word: str) -> str:
        if self._random.random() > _SLIPPED or "{" in word or "}" in word:
            return word
        return self._pick(("", JUNK, f"{JUNK} {word}", f"{self._pick(self._texts.common)} {word}"))

    def _fill(self, text: str, slot: str, how: str, cued: bool = True) -> str:
        if not cued and self._would_mislead(slot):
            raise Unsayable

        def value(part: re.Match[str]) -> str:
            return self._value(part[1], how if part[1] == slot else "value", cued=True)

        return PLACEHOLDER.sub(value, text)

    def _cued(self, slot: str, how: str) -> str:
        """The value with words that tell which slot it is for."""
        own, kind = self._slots[slot].spec.examples, self._slots[slot].type
        if how == "value" and self._is_telling(slot) and self._random.random() < _UNCUED:
            said = kind.sample(self._random, ANY_DAY)
            phrase, value = ending(kind, said[0]) or said
            self._acts.append(Act("inform", slot, value))
            return phrase
        # "Until Friday" and "to Friday" end a stay, but they bring nobody back from a journey.
        shared = not (own and slot in self._texts.when_back)
        cues = [*own, *map(self._choose, self._texts.cues(self._slots[slot], False) * shared)]
        if how != "value":
            # Only a short phrase, such as "from Boston", can follow "not" or "is it".
            cues = [cue for cue in cues if len(cue.split()) <= (6 if how == "unlisted" else 2)]
        if not cues and how != "unlisted":
            return self._value(slot, how)
        return self._fill(self._pick(cues), slot, how)

    def _value(self, slot: str, how: str, cued: bool = False) -> str:
        kind, random = self._slots[slot].type, self._random
        listed = isinstance(kind, Listed)
        if how == "old":
            self._named.add(slot)
        elif (how == "unlisted" and slot in self._texts.trips) or (
            not cued and how != "same" and self._would_mislead(slot)
        ):
            raise Unsayable
        if how == "unlisted":
            phrase = value = " ".join([JUNK] * self._pick((1, 1, 2) if listed else ()))
            like = kind.sample(random, ANY_DAY)[0]
            if like.isalpha() and random.random() < _GARBLED:
                phrase = value = garbled(kind, like, random)
        elif how in ("old", "same"):
            phrase, value = self._scene.held[slot]
        else:
            taken = {act.value for act in self._acts} | {v for _, v in self._scene.held.values()}
            for _ in range(5):
                phrase, value = kind.sample(random, ANY_DAY)
                if value not in taken:
                    break
        asked = slot == asked_slot(self._scene.acts) and self._scene.acts[0].act != "read_back"
        if not listed and random.random() < (_CLIPPED_ANSWER if asked else _CLIPPED_CUED * cued):
            short = clipped(kind, phrase, random)
            if short and (how not in ("old", "same") or short[1] == value):
                phrase, value = short
        elif listed and self._sloppy and how == "value" and random.random() < _MISSPELT:
            phrase = misspelt(phrase, random)
        if act := _VALUE_ACTS[how]:
            self._acts.append(Act(act, slot, value))
        return phrase

    def _unasked(self) -> str:
        """A bare value that was not asked for, and that could not be taken for the answer."""
        focus = self._scene.focus
        phrase = self._value(focus, "value")
        if self._could_answer(phrase) or self._slots[focus].type.name in _BARE_NUMBERS:
            raise Unsayable
        return phrase

    def _stray(self) -> str:
        """A number that is not for any slot."""
        numbers = [slot for slot in self._slots.values() if slot.type.name in _BARE_NUMBERS]
        phrase = self._pick(numbers).type.sample(self._random, ANY_DAY)[0]
        if len(self._texts.domain.language.words(phrase)) > 1 or self._could_answer(phrase):
            raise Unsayable
        return phrase

    def _could_answer(self, phrase: str) -> bool:
        slot = self._slots.get(asked_slot(self._scene.acts) or "")
        return slot is not None and any(slot.type.find(slot.type.words(phrase), ANY_DAY))

    def _is_telling(self, slot: str) -> bool:
        """A date or a time needs no cue where only one slot takes it."""
        kind = self._slots[slot].type.name
        alike = {name for name, other in self._slots.items() if other.type.name == kind}
        return kind in ("date", "time") and alike - self._texts.when_back == {slot}

    def _would_mislead(self, slot: str) -> bool:
        """A bare day or time is for the way out, unless the way back is being talked about."""
        acts = self._scene.acts
        asked = slot == asked_slot(acts) and acts[0].act != "read_back"
        return slot in self._texts.when_back and not (asked or slot in self._named)

    def _unsaid(self) -> list[str]:
        said = {act.slot for act in self._acts}
        return [slot for slot in self._scene.slots if slot not in said]

    def _pick(self, options: Sequence[Thing]) -> Thing:
        if not options:
            raise Unsayable
        return self._random.choice(options)
