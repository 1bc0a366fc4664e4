"""The data that all domains share."""

import re
from functools import cache
from importlib.resources import files
from pathlib import Path

import yaml
from pydantic import TypeAdapter

from offhook.domain.spec import Texts

SHARED = Path(str(files("offhook_models"))) / "shared" / "en"


def shared_folder(language: str) -> Path:
    """It may not exist. A regional tag, such as en-GB or en_gb, has its language's folder."""
    return SHARED.parent / re.split("[^a-z]", language.strip().lower())[0]


@cache
def shared_wording() -> dict[str, tuple[str, ...]]:
    raw = yaml.load((SHARED / "wording.yaml").read_bytes(), yaml.CBaseLoader)
    return TypeAdapter(dict[str, Texts]).validate_python(raw)
