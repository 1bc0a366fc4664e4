"""A sentence that patterns are matched against, from any one of its words."""

import re
from itertools import accumulate

from offhook.languages.value_type import Words


def phrase(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?:{pattern}) ")


class Said:
    def __init__(self, words: Words) -> None:
        self.words = words
        self._text = "".join(f"{word} " for word in words)
        self._offsets = list(accumulate((len(word) + 1 for word in words), initial=0))

    def __getitem__(self, at: int) -> str:
        """Empty beyond either end."""
        return self.words[at] if 0 <= at < len(self.words) else ""

    def text(self, start: int, end: int) -> str:
        return " ".join(self.words[max(0, start) : end])

    def past(self, pattern: re.Pattern[str], at: int) -> int:
        """The word after a `phrase` that begins here, or 0 where none does."""
        found = pattern.match(self._text, self._offsets[at]) if 0 <= at < len(self.words) else None
        return at + found[0].count(" ") if found else 0

    def skip(self, pattern: re.Pattern[str], at: int) -> int:
        return self.past(pattern, at) or at

    def follows(self, pattern: re.Pattern[str], at: int, reach: int = 4) -> int | None:
        """The first word of a `phrase` that ends here."""
        starts = range(max(0, at - reach), at)
        return next((start for start in starts if self.past(pattern, start) == at), None)
