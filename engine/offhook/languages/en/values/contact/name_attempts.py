"""How the hearings of a name, said or spelled and whole or in part, bear on one another."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import combinations, product
from typing import NamedTuple

from offhook.languages.dictation import by_weight
from offhook.languages.en import phonetics
from offhook.languages.en.common_words import COMMON
from offhook.languages.en.values.contact import letters
from offhook.languages.en.values.contact.answers import capitalised
from offhook.languages.en.words import words
from offhook.languages.value_type import Words

# In a spelled name, a longer word than this is not its own letters.
_RUN_TOGETHER = 8
# The weight of a caller's giving only a part of their name, and of a word that is none of it.
_PART_ONLY, _STRAY_WORD = 0.6, 0.01
# Another spelling of the same sounds, and how fast that falls with each sound that differs.
_SOUNDS_THE_SAME, _FALL = 0.1, 3.5
# The prior of a word that the recogniser wrote as no name, and of letters that it never joined.
_DOUBTFUL, _UNHEARD, _GARBLED = 0.2, 0.5, 0.03
_NEARLY, _AKIN = 0.7, 0.55
_CROSSED, _LONGEST_SLIP, _SWAY = 0.4, 2, 20
# A word that was heard as two, and how likeness falls once a sound is far off.
_SPLIT, _FAR_OFF, _FAR_FALL = 0.5, 0.02, 0.6
_MOST_HEARD, _MOST_MIXED, _MOST_RESPELLED = 14, 3, 2


class HeardName(NamedTuple):
    plainness: float
    # The words of a name that was said, or the words in which one was spelled.
    parts: tuple[str, ...]
    spelling: Words = ()
    # What the spelling comes to, if each of its letters was made out.
    clean: str = ""
    # It was said and spelled in one breath, so no other spelling will do.
    exact: bool = False
    doubtful: frozenset[str] = frozenset()
    impossible: frozenset[str] = frozenset()
    # How the word that was then spelled had sounded, and its letters.
    respelled: tuple[str, str] | None = None


def is_spelling(said: Words) -> bool:
    """Most of it is letters, and not just such as are everyday words."""
    pieces = [piece for piece in letters.pieces(said, _RUN_TOGETHER) if piece.marks]
    spelled = [p for p in pieces if p.plain and letters.likeliest(p.marks[0]).isalpha()]
    telling = [p for p in spelled if said[p.start] not in COMMON or p.end - p.start > 1]
    # "Mike Romeo" and "Jay Lee" are names.
    named = len(said) <= 2 and min(map(len, said), default=0) > 1
    return len(telling) >= 2 and 2 * len(spelled) >= len(pieces) and not named


def candidates(attempts: Sequence[Sequence[tuple[HeardName, float]]]) -> dict[str, float]:
    said: dict[str, float] = defaultdict(float)
    firsts: dict[str, float] = defaultdict(float)
    lasts: dict[str, float] = defaultdict(float)
    priors: dict[str, float] = {}
    for heard, share in (hearing for attempt in attempts for hearing in attempt):
        usable = [part for part in heard.parts if part not in heard.impossible]
        for part in usable:
            priors[part] = max(priors.get(part, 0.0), _DOUBTFUL if part in heard.doubtful else 1.0)
        if usable and len(usable) == len(heard.parts):
            said[" ".join(usable)] += share * len(usable)
        if len(heard.parts) == 2:
            for place, part in zip((firsts, lasts), heard.parts, strict=True):
                if part in usable:
                    place[part] += share * priors[part]
    mixed = product(by_weight(firsts, _MOST_MIXED), by_weight(lasts, _MOST_MIXED))
    names = [*by_weight(said, _MOST_HEARD), *map(" ".join, mixed)]
    found = {name: math.prod(priors[part] for part in name.split()) for name in names}
    for heard, _ in attempts[-1][:1] if len(attempts) > 1 else ():
        # "No, Okoroh" mends one word of the name.
        for part, name in product(
            heard.parts if len(heard.parts) == 1 else (), names[:_MOST_MIXED]
        ):
            for old in name.split() if part in priors else ():
                if old != name and _likeness([old], [part]) > _NEARLY:
                    found.setdefault(name.replace(old, part), priors[part])
    for attempt in reversed(attempts):
        for heard, _ in attempt[:_MOST_RESPELLED]:
            for name, prior in _respelled(heard, names[:_MOST_RESPELLED], priors):
                found.setdefault(name, prior)
    for name in _between_hearings([attempt[0][0] for attempt in attempts if attempt], [*found]):
        found.setdefault(name, _CROSSED)
    return found


def _between_hearings(best: Sequence[HeardName], names: Sequence[str]) -> Iterator[str]:
    """The last spelling, with a letter or two as another spelling or the sound has them."""
    spellings = [word for heard in best if (word := _spelled(heard))]
    sounds = ["".join(map(_letters, heard.parts)) for heard in best if not heard.exact]
    sounds += [heard.respelled[0] for heard in best if heard.respelled]
    for last, other in product(spellings[-1:], filter(None, (*spellings[-2::-1], *sounds))):
        matcher = SequenceMatcher(None, last, other)
        edits = matcher.get_opcodes() if matcher.ratio() > _AKIN else []
        holding = next((name for name in names if last in map(_letters, name.split())), last)
        for change, start, end, first, stop in edits:
            if change != "equal" and max(end - start, stop - first) <= _LONGEST_SLIP:
                word = capitalised(last[:start] + other[first:stop] + last[end:])
                yield " ".join(word if _letters(p) == last else p for p in holding.split())


def _spelled(heard: HeardName) -> str:
    if heard.respelled:
        return heard.respelled[1]
    marks = letters.marks_of(heard.spelling, _RUN_TOGETHER)
    spelled = _letters(heard.clean) or "".join(map(letters.likeliest, marks))
    return spelled if spelled.isalpha() else ""


def _respelled(
    heard: HeardName, names: Sequence[str], priors: dict[str, float]
) -> Iterator[tuple[str, float]]:
    """The letters as they stand: as a name, and in place of the words that they are most like."""
    if not heard.spelling:
        return
    marks = letters.marks_of(heard.spelling, _RUN_TOGETHER)
    spelled = heard.clean.lower() or "".join(map(letters.likeliest, marks))
    if not _letters(spelled).isalpha() or any(map(str.isdigit, spelled)):
        return
    prior = _UNHEARD if heard.clean else _GARBLED
    if not any(_letters(spelled) == _letters(name) for name in names):
        beside = (part for name in names if " " in name for part in name.split())
        is_part = any(_likeness([part], [spelled]) > _NEARLY for part in beside)
        yield capitalised(spelled), prior * (_DOUBTFUL if is_part else 1)
    by_letters = {_letters(part): part for part in priors}
    splits = [[spelled[:cut], spelled[cut:]] for cut in range(2, len(spelled) - 1)]
    # A first or last name that was heard shows where the letters divide.
    found = [way for way in splits if any(len(p) > 3 and p in by_letters for p in way)]
    found = found if any(" " in name for name in names) else []
    found = [way for way in found if min(map(len, way)) > 2 and spelled not in by_letters]
    for parts in (name.split() for name in names if " " in name):
        ways = [[*parts[:at], spelled, *parts[at + 1 :]] for at in range(len(parts))]
        ways += splits
        alike = [(_likeness(parts, way), way) for way in ways if len(way) == len(parts)]
        likeness, best = max(alike)
        found += [best] if likeness > 0.5 else []
    for way in found:
        heard_as = [by_letters.get(_letters(part)) for part in way]
        name = " ".join(known or capitalised(p) for known, p in zip(heard_as, way, strict=True))
        yield name, prior ** heard_as.count(None)


def _likeness(parts: Sequence[str], others: Sequence[str]) -> float:
    pairs = zip(map(_letters, parts), map(_letters, others), strict=True)
    return min(SequenceMatcher(None, one, other).ratio() for one, other in pairs)


@lru_cache(maxsize=4096)
def likelihood(heard: HeardName, name: str) -> float:
    parts = name.split()
    if heard.spelling:
        marks = letters.marks_of(heard.spelling, _RUN_TOGETHER)
        return letters.likelihood(marks, [*map(_letters, parts)], _PART_ONLY)
    if not heard.parts:
        return 0.0
    common = min(len(parts), len(heard.parts))
    fit = max(
        math.prod(_word_fit(heard, *pair) for pair in zip(ours, theirs, strict=True))
        for ours in combinations(heard.parts, common)
        for theirs in combinations(parts, common)
    )
    fit *= _PART_ONLY ** (len(parts) - common) * _STRAY_WORD ** (len(heard.parts) - common)
    is_split = len(heard.parts) > len(parts) and not heard.exact
    return max(fit, _SPLIT * _alike("".join(heard.parts), "".join(parts))) if is_split else fit


def _word_fit(heard: HeardName, word: str, meant: str) -> float:
    if not (heard.respelled and _letters(word) == heard.respelled[1] != _letters(meant)):
        return _alike(word, meant) ** (1 + heard.exact)
    sounded, spelled = heard.respelled
    by_letters = letters.likelihood([*map(letters.mark_for, spelled)], [_letters(meant)])
    # However like the sound, a letter that was heard stands unless it is easily confused.
    return by_letters * min(_sounds_like(sounded, meant) / _sounds_like(sounded, spelled), _SWAY)


@lru_cache(maxsize=8192)
def _alike(heard: str, meant: str) -> float:
    return 1.0 if heard == meant else _SOUNDS_THE_SAME * _sounds_like(heard, meant)


def _sounds_like(heard: str, meant: str) -> float:
    apart = phonetics.distance(*(phonetics.sounds(_letters(word)) for word in (heard, meant)))
    return max(math.exp(-_FALL * apart), _FAR_OFF * math.exp(-_FAR_FALL * apart), _FAR_OFF / 10)


@lru_cache(maxsize=4096)
def _letters(name: str) -> str:
    return "".join(words(name))
