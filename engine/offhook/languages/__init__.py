"""A folder of code for each language. Its `REGIONS` holds a `Language` under "" and each region."""

import re
from dataclasses import replace
from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from offhook.languages.language import Language

DEFAULT_TAG = "en"


def tag_parts(tag: str) -> list[str]:
    """`en-GB` and `en_gb` are both `en` and `gb`."""
    return re.split("[^a-z]", tag.strip().lower())


@cache
def language_for(tag: str) -> Language:
    """`en-AU` falls back to `en`. A language without a folder borrows the default one's code."""
    code, *subtags = tag_parts(tag)
    if code not in (module.name for module in iter_modules(__path__) if module.ispkg):
        # Its own voice reads its figures better than English words would.
        return replace(language_for(DEFAULT_TAG), code=code, aloud=lambda _: ())
    regions: dict[str, Language] = import_module(f"{__name__}.{code}").REGIONS
    return next(regions[region] for region in (*subtags, "") if region in regions)
