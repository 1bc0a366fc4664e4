"""The phrases that all domains of a language share, in models/shared."""

from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import yaml
from pydantic import TypeAdapter

from offhook.domain.spec import Texts
from offhook.languages import DEFAULT_TAG, language_for, tag_parts
from offhook.languages.language import Language

SHARED = Path(str(files("offhook_models"))) / "shared"


def read_shared(language: Language, name: str) -> Any:
    """Empty where the language has no such file."""
    file = SHARED / language.code / name
    return yaml.load(file.read_bytes(), yaml.CBaseLoader) if file.is_file() else {}


def read_regional(tag: str, name: str) -> Any:
    """What a region does differently, from a folder such as en-GB. Empty where it has none."""
    code, *regions = tag_parts(tag)
    files = (SHARED / f"{code}-{region.upper()}" / name for region in regions)
    return next((yaml.load(f.read_bytes(), yaml.CBaseLoader) for f in files if f.is_file()), {})


def own_or_default(language: Language, name: str) -> Path:
    """For what no line can do without."""
    own = SHARED / language.code / name
    return own if own.exists() else SHARED / DEFAULT_TAG / name


@cache
def shared_wording(tag: str) -> dict[str, tuple[str, ...]]:
    file = own_or_default(language_for(tag), "wording.yaml")
    raw = yaml.load(file.read_bytes(), yaml.CBaseLoader) | read_regional(tag, "wording.yaml")
    return TypeAdapter(dict[str, Texts]).validate_python(raw)
