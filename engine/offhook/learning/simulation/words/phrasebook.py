"""The words of a simulated caller, from the language's caller.yaml."""

from functools import cache

import yaml
from pydantic import BaseModel, Field

from offhook.domain.shared import own_or_default
from offhook.languages.language import Language


class Phrasebook(BaseModel):
    acts: dict[str, list[str]]
    nothing: list[str]
    hedged: list[str]
    places: list[str]
    chosen: str
    asked: str
    any: str
    labelled: str
    denied: str
    checked: str
    preferred: str
    one: str
    more: str
    with_option: str = Field(alias="with")
    without: str
    dropped: str
    changed: str
    strays: list[str]
    letters: dict[str, str]


@cache
def phrasebook(language: Language) -> Phrasebook:
    file = own_or_default(language, "caller.yaml")
    return Phrasebook.model_validate(yaml.load(file.read_bytes(), yaml.CBaseLoader))
