"""The shared words with which callers order items and change an order."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import cycle
from random import Random

from pydantic import BaseModel, ConfigDict

from offhook.domain.model import Domain
from offhook.domain.shared import read_shared
from offhook.domain.spec import ItemsSpec
from offhook.domain.templates import PLACEHOLDER, all_sayings
from offhook.languages.language import Language
from offhook.languages.value_type import Words

_MOST_OPTIONS, _MOST_EXAMPLES = 2, 16


class NumberWords(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    one: tuple[str, ...] = ()
    several: tuple[str, ...] = ()
    short: str = ""
    article: str = ""
    of_other_things: tuple[str, ...] = ()
    paying: tuple[str, ...] = ()


class ItemPhrases(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    cues: dict[str, tuple[str, ...]] = {}
    card_number: str = ""
    item_note: str = "{item}: {request}"
    second_choice: str = "{choice}"
    examples: tuple[str, ...] = ()
    endearments: tuple[str, ...] = ()
    addressing: tuple[str, ...] = ()
    contrast: str = ""
    plain: str = ""
    ranks: dict[str, str] = {}
    avoiding: tuple[str, ...] = ()
    allergens: tuple[tuple[str, ...], ...] = ()
    numbers: NumberWords = NumberWords()
    browsing: tuple[str, ...] = ()
    stocking: tuple[str, ...] = ()
    diets: tuple[str, ...] = ()
    going_on: tuple[str, ...] = ()
    delivering: tuple[str, ...] = ()
    so_far: tuple[str, ...] = ()
    durations: tuple[str, ...] = ()
    from_now: str = ""
    menu_examples: tuple[str, ...] = ()

    def kinds(self, language: Language) -> Mapping[Words, str]:
        """The kind of cue that each phrase is."""
        return {
            language.words(saying): kind
            for kind, patterns in self.cues.items()
            for pattern in patterns
            for saying in all_sayings(pattern)
        }


@cache
def item_phrases(language: Language) -> ItemPhrases:
    return ItemPhrases.model_validate(read_shared(language, "items.yaml"))


def item_specs(domain: Domain) -> list[ItemsSpec]:
    return [task.items for task in domain.tasks.values() if task.items]


def item_examples(domain: Domain) -> Iterator[str]:
    """The shared examples, with the domain's own slots in them."""
    for spec in item_specs(domain):
        for example in item_phrases(domain.language).examples:
            yield _with_slots(example, spec)
        yield from _menu_examples(domain, spec)


def _menu_examples(domain: Domain, spec: ItemsSpec) -> Iterator[str]:
    """So that a recogniser expects its numbers and categories."""
    menu, examples = domain.menus[spec.slots[0]], item_phrases(domain.language).menu_examples
    for name, values in (("{number}", [*menu.numbers]), ("{category}", [*menu.categories])):
        own = [example for example in examples if name in example]
        spread = values[:: 1 + len(values) // _MOST_EXAMPLES] if own else ()
        plain = (" ".join(domain.language.words(value)) for value in spread)
        yield from (each.replace(name, value) for each, value in zip(cycle(own), plain))


def _with_slots(example: str, spec: ItemsSpec) -> str:
    random = Random(example)
    options = [*spec.required[1:], *spec.optional]
    random.shuffle(options)

    def slots(part: re.Match[str]) -> str:
        if part[1] in ("head", "count"):
            names = [spec.slots[0] if part[1] == "head" else spec.quantity or ""]
        else:
            count = 1 if part[1] == "option" else random.randint(1, _MOST_OPTIONS)
            names = [options.pop() for _ in range(min(count, len(options)))]
        return " ".join(f"{{{name}}}" for name in names if name)

    return " ".join(PLACEHOLDER.sub(slots, example).split())
