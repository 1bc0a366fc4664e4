"""What a domain gives the patterns to say: its sentences, its nouns and its values."""

import re
from collections.abc import Iterator
from itertools import cycle
from random import Random
from typing import NamedTuple

from offhook.domain.diary.examples import diary_examples
from offhook.domain.item_phrases import item_examples
from offhook.domain.model import Domain, Slot
from offhook.domain.phrases import PhraseSet
from offhook.domain.values.listed import Listed
from offhook.languages.value_type import ANY_DAY, ValueType

_REWORDED = 0.5


class Unsayable(Exception):
    """The domain has nothing to put into this pattern."""


class Example(NamedTuple):
    """One of the domain's sentences, with the task or the requestable that it stands under."""

    text: str
    task: str | None = None
    topic: str | None = None


class DomainTexts:
    def __init__(self, domain: Domain, phrases: PhraseSet) -> None:
        spec = domain.spec
        self.domain = domain
        self.groups = phrases.groups
        self.joiners = phrases.vocabulary.joiners
        self.common = phrases.vocabulary.common.split()
        self.sentences = [Example(text) for text in (*spec.examples, *item_examples(domain))]
        self.tasks = [Example(t, task=n) for n, task in spec.tasks.items() for t in task.examples]
        self.sentences += (Example(text) for text, _ in diary_examples(domain, "anywhere"))
        self.tasks += (Example(*each) for each in diary_examples(domain, "book"))
        self.questions = [
            Example(text, topic=name)
            for name, it in spec.requestable.items()
            for text in it.examples
        ]
        # What is booked or ordered: the "flight" of "I need a flight".
        thing = re.compile(phrases.vocabulary.thing)
        self.things = [noun for task in self.tasks for noun in thing.findall(task.text.lower())]
        self.when_back = {slot for legs in domain.legs.values() for slot in legs.when_back}
        self.trips = {legs.trip for legs in domain.legs.values()}
        self._phrases = phrases
        self._decks: dict[str, Iterator[Example]] = {
            "task": cycle(self.tasks),
            "question": cycle(self.questions),
            "sentence": cycle(self.sentences),
        }
        self._left: dict[str, list[str]] = {}
        self._alike = {way: ways for ways in phrases.vocabulary.alike for way in ways}
        ways = "|".join(map(re.escape, sorted(self._alike, key=len, reverse=True))) or "(?!)"
        self._any_way = re.compile(rf"(?<![\w{{])(?:{ways})(?![\w'}}])")

    def deal(self, deck: str) -> Example:
        """In turn, so that none is missed."""
        if (example := next(self._decks[deck], None)) is None:
            raise Unsayable
        return example

    def choose(self, choice: str, random: Random) -> str:
        """One of `a|b|c`. Each comes up once before any comes up again."""
        left = self._left.setdefault(choice, [])
        if not left:
            left += random.sample(ways := choice.split("|"), len(ways))
        return left.pop()

    def reword(self, text: str, random: Random) -> str:
        """Perhaps "can I get" for "I'd like"."""
        return self._any_way.sub(
            lambda m: random.choice(self._alike[m[0]]) if random.random() < _REWORDED else m[0],
            text,
        )

    def cues(self, slot: Slot, neutral: bool) -> list[str]:
        """Shared patterns for the slot: by its name, or `neutral` ones that fit its whole type."""
        kind = "listed" if isinstance(slot.type, Listed) else slot.type.name
        named = set() if neutral else set(re.split(r"[\W_]+", slot.name.lower()))
        for cue in self._phrases.cues:
            if not neutral and not cue.names and kind == "listed" and slot.spec.examples:
                break
            if kind in cue.types and (named.intersection(cue.names) or not cue.names):
                said = (text.replace("{name}", slot.label) for text in cue.say)
                return [text.replace("{}", f"{{{slot.name}}}") for text in said]
        return []


def clipped(kind: ValueType, phrase: str, random: Random) -> tuple[str, str] | None:
    """A part of the phrase that is still a value: "nine" or "morning" of "nine in the morning"."""
    said = kind.words(phrase)
    cut = random.randint(1, max(1, len(said) - 1))
    part = random.choice((said[:cut], said[:cut], said[-1:]))
    whole = [m for m in kind.find(part, ANY_DAY) if (m.start, m.end) == (0, len(part))]
    if not whole:
        return None
    return " ".join(part), random.choices(whole, [match.weight for match in whole])[0].value


def ending(kind: ValueType, phrase: str) -> tuple[str, str] | None:
    """The last words, if they hold a value of their own: "in the morning"."""
    part = kind.words(phrase)[-3:]
    last = next((m for m in kind.find(part, ANY_DAY) if m.end == len(part) and m.weight == 1), None)
    return (" ".join(part), last.value) if last else None


def garbled(kind: ValueType, phrase: str, random: Random) -> str:
    """With a vowel and a consonant wrong: more likely another name than this one misheard."""
    said = misspelt(phrase, random)
    at = random.randrange(len(said))
    return " ".join(kind.words(said[:at] + random.choice("bdgklmnprst") + said[at + 1 :]))


def misspelt(phrase: str, random: Random) -> str:
    """With one vowel wrong, as a recogniser might write a name that it does not know."""
    vowels = [found.start() for found in re.finditer(r"\B[aeiou]", phrase)]
    if len(phrase) < 5 or not vowels:
        return phrase
    at = random.choice(vowels)
    return phrase[:at] + random.choice("aeiou") + phrase[at + 1 :]
