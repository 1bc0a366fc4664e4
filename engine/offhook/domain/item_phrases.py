"""The shared words with which callers order items and change an order."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import product
from random import Random

import yaml
from pydantic import BaseModel, ConfigDict

from offhook.domain.model import Domain
from offhook.domain.shared import shared_folder
from offhook.domain.spec import ItemsSpec
from offhook.domain.templates import PLACEHOLDER
from offhook.domain.words import Words, words

_MOST_OPTIONS = 2


class ItemPhrases(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    cues: dict[str, tuple[str, ...]] = {}
    card_number: str = ""
    examples: tuple[str, ...] = ()

    def kinds(self) -> Mapping[Words, str]:
        """The kind of cue that each phrase is."""
        return {
            words("".join(parts)): kind
            for kind, patterns in self.cues.items()
            for pattern in patterns
            for parts in product(*(part.split("|") for part in re.split(r"[()]", pattern)))
        }


@cache
def item_phrases(language: str) -> ItemPhrases:
    file = shared_folder(language) / "items.yaml"
    if not file.is_file():
        return ItemPhrases()
    return ItemPhrases.model_validate(yaml.load(file.read_bytes(), yaml.CBaseLoader))


def item_specs(domain: Domain) -> list[ItemsSpec]:
    return [task.items for task in domain.tasks.values() if task.items]


def item_examples(domain: Domain) -> Iterator[str]:
    """The shared examples, with the domain's own slots in them."""
    for spec in item_specs(domain):
        for example in item_phrases(domain.spec.language).examples:
            yield _with_slots(example, spec)


def _with_slots(example: str, spec: ItemsSpec) -> str:
    random = Random(example)
    options = [*spec.slots[1:], *spec.optional]
    random.shuffle(options)

    def slots(part: re.Match[str]) -> str:
        if part[1] in ("head", "count"):
            names = [spec.slots[0] if part[1] == "head" else spec.quantity or ""]
        else:
            count = 1 if part[1] == "option" else random.randint(1, _MOST_OPTIONS)
            names = [options.pop() for _ in range(min(count, len(options)))]
        return " ".join(f"{{{name}}}" for name in names if name)

    return " ".join(PLACEHOLDER.sub(slots, example).split())
