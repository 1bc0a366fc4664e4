"""The phrases that all domains of a language share, in models/shared."""

from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import yaml
from pydantic import TypeAdapter

from offhook.domain.spec import Texts
from offhook.languages import DEFAULT_TAG
from offhook.languages.language import Language

SHARED = Path(str(files("offhook_models"))) / "shared"


def read_shared(language: Language, name: str) -> Any:
    """Empty where the language has no such file."""
    file = SHARED / language.code / name
    return yaml.load(file.read_bytes(), yaml.CBaseLoader) if file.is_file() else {}


def own_or_default(language: Language, name: str) -> Path:
    """For what no line can do without."""
    own = SHARED / language.code / name
    return own if own.exists() else SHARED / DEFAULT_TAG / name


@cache
def shared_wording(language: Language) -> dict[str, tuple[str, ...]]:
    raw = yaml.load(own_or_default(language, "wording.yaml").read_bytes(), yaml.CBaseLoader)
    return TypeAdapter(dict[str, Texts]).validate_python(raw)
