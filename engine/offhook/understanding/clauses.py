"""Cuts a turn into clauses, so that a question is not drowned by whatever else was said."""

import re
from collections.abc import Collection, Iterator
from itertools import accumulate, pairwise

from offhook.languages.language import Language
from offhook.understanding.sites import Sentence
from offhook.understanding.tagger import Tag, Tagging

_STOP = re.compile(r"(?<=[.?!;])\s+")
_FEWEST_WORDS = 3
_MOST_CLAUSES = 5
_BREAK = re.compile(r"(?<=[,.?!;:])\s+")
_LONGEST_LEAD = 5

Clause = tuple[Sentence, Tagging]


def clauses(
    text: str, sentence: Sentence, tagging: Tagging, joiners: Collection[str], language: Language
) -> Iterator[Clause]:
    """Those that are long enough to stand alone; none if the turn is a single clause."""
    length = len(sentence.words)
    cuts = {at for at, word in enumerate(sentence.words) if word in joiners}
    if len(pieces := _STOP.split(text)) > 1:
        cuts.update(accumulate(len(language.words(piece)) for piece in pieces))
    cuts -= {at for site, _ in tagging for at in range(site.start + 1, site.end)}
    edges = [0, *sorted(cut for cut in cuts if 0 < cut < length)[: _MOST_CLAUSES - 1], length]
    for start, end in pairwise(edges):
        if _FEWEST_WORDS <= end - start < length:
            yield _part(sentence, tagging, start, end)


def lead_and_rest(
    text: str, sentence: Sentence, tagging: Tagging, language: Language
) -> Iterator[tuple[Clause, Clause]]:
    """ "Start over" and what follows it, where a few words with no value are set off first."""
    for cut in accumulate(len(language.words(piece)) for piece in _BREAK.split(text)):
        if cut > _LONGEST_LEAD or any(site.start < cut for site, _ in tagging):
            return
        if 1 < cut < len(sentence.words) - 1:
            yield _part(sentence, (), 0, cut), _part(sentence, tagging, cut, len(sentence.words))


def last_phrase(
    text: str, sentence: Sentence, tagging: Tagging, language: Language
) -> Clause | None:
    """The "put me through" of "go on, put me through", if it is set off and gives no value."""
    length = len(sentence.words)
    cut = length - len(language.words(_BREAK.split(text.strip())[-1]))
    if not 0 < cut < length or any(site.end > cut for site, _ in tagging):
        return None
    return _part(sentence, (), cut, length)


def _part(sentence: Sentence, tagging: Tagging, start: int, end: int) -> Clause:
    tags = tuple(
        Tag(site._replace(start=site.start - start, end=site.end - start), act)
        for site, act in tagging
        if start <= site.start < end
    )
    return Sentence(sentence.words[start:end], sentence.plain[start:end], ()), tags
