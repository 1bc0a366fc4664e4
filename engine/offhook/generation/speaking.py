"""Turns what is written into what the voice is given."""

import re
from collections.abc import Callable, Iterable, Mapping

from offhook.languages.aloud import Saying


class Speaking:
    def __init__(
        self, aloud: Callable[[str], Iterable[Saying]], pronounce: Mapping[str, str]
    ) -> None:
        self._aloud = aloud
        self._sounds = {word.casefold(): sound for word, sound in pronounce.items()}
        words = "|".join(map(re.escape, sorted(self._sounds, key=len, reverse=True))) or "(?!)"
        self._respelled = re.compile(rf"(?<!\w)({words})(?=s?(?!\w))", re.IGNORECASE)

    def spoken(self, text: str) -> str:
        """The domain's `pronounce` wins over the language's rules."""
        owned = list(self._respelled.finditer(text))
        for start, end, words in sorted(self._aloud(text), reverse=True):
            touched = (own for own in owned if own.start() < end and start < own.end())
            if all(own[0] in words for own in touched):
                text = text[:start] + words + text[end:]
        return self._respelled.sub(lambda m: self._sounds.get(m[1].casefold(), m[1]), text)
