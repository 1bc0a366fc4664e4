"""A shared file of named lists of regular expressions, in which `{name}` is one of its `parts`."""

import re
from collections import defaultdict
from functools import cache

from pydantic import TypeAdapter

from offhook.domain.shared import read_shared
from offhook.domain.spec import Texts
from offhook.languages.grammar import phrase_pattern
from offhook.languages.language import Language


@cache
def pattern_texts(language: Language, file: str) -> dict[str, list[str]]:
    """With the parts filled in. In a language without the file, every list is empty."""
    if not (raw := read_shared(language, file)):
        return defaultdict(list)
    parts = raw.pop("parts", {})

    def whole(pattern: str) -> str:
        unfolded = pattern.replace("\n", "")
        return re.sub(r"\{([a-z_]+)\}", lambda name: f"({whole(parts[name[1]])})", unfolded)

    lists = TypeAdapter(dict[str, Texts]).validate_python(raw)
    return {name: list(map(whole, patterns)) for name, patterns in lists.items()}


@cache
def load_patterns(language: Language, file: str) -> dict[str, re.Pattern[str]]:
    """Each list as one `phrase_pattern`."""
    texts = pattern_texts(language, file)
    compiled = {name: phrase_pattern(each) for name, each in texts.items()}
    return compiled or defaultdict(lambda: phrase_pattern(()))
