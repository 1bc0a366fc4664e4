"""The shared words with which callers order items and change an order."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from random import Random

from pydantic import BaseModel, ConfigDict

from offhook.domain.model import Domain
from offhook.domain.shared import read_shared
from offhook.domain.spec import ItemsSpec
from offhook.domain.templates import PLACEHOLDER, all_sayings
from offhook.languages.language import Language
from offhook.languages.value_type import Words

_MOST_OPTIONS = 2


class ItemPhrases(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    cues: dict[str, tuple[str, ...]] = {}
    card_number: str = ""
    item_note: str = "{item}: {request}"
    examples: tuple[str, ...] = ()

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
