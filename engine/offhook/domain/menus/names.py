"""How callers say a dish whose name was written for the eye: "Curry Beef/Pork w/ Rice (GF)"."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator

from offhook.languages.value_type import Words

_ABBREVIATED = re.compile(r"(?i)\bw/(o\b)? ?")
_BRACKETED = re.compile(r"\s*(?:\([^()]*\)|\[[^][]*\])")
_WORD = r"[^\W\d_][\w'-]+"
_ALTERNATIVES = re.compile(rf"{_WORD}(?: ?/ ?{_WORD})+")


def sayings(names: Collection[str], words: Callable[[str], Words]) -> dict[str, tuple[str, ...]]:
    """For each name, the other ways to say it that fit no other dish."""
    ways = {name: {words(way): way for way in _ways(name)} for name in names}
    uses = Counter(said for each in ways.values() for said in each)
    return {
        name: tuple(way for said, way in each.items() if uses[said] == 1 and said != words(name))
        for name, each in ways.items()
    }


def alternatives(name: str) -> dict[str, str]:
    """Each word that a slash sets beside others, and the name with only that one."""
    plain = _BRACKETED.sub("", _in_full(name))
    if not (found := _ALTERNATIVES.search(plain)):
        return {}
    before, after = plain[: found.start()], plain[found.end() :]
    each = map(str.strip, found[0].split("/"))
    # "Coke/Diet Coke"
    return {w: before + w + ("" if after.strip() == w else after) for w in each}


def _ways(name: str) -> Iterator[str]:
    yield name
    yield _in_full(name)
    yield from filter(None, [_BRACKETED.sub("", _in_full(name)).strip()])
    yield from alternatives(name).values()


def _in_full(name: str) -> str:
    return _ABBREVIATED.sub(lambda found: "without " if found[1] else "with ", name)
