"""Finds the stored names that sound like one that is typed, since most were taken down by ear."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

import sqlalchemy as sa
from jellyfish import levenshtein_distance, metaphone

from offhook_server.store.bookings.index import Searched, folded
from offhook_server.store.tables import result_terms

_LEAST_LETTERS, _MOST_WORDS, _MOST_NAMES = 3, 4, 500
# Two spellings of a name differ by so many letters at most, in length too.
_LEEWAY = 3
# With fewer consonants, a name would be heard inside any other.
_TELLING = 3
_terms = result_terms.c


def spellings(names: Searched) -> sa.Select[Any]:
    """All that are stored, in one row: reading a row for each would take longer than the rest."""
    each = sa.select(_terms.term).where(_in_place(names)).subquery()
    return sa.select(sa.func.aggregate_strings(each.c.term, " ").label("spellings"))


def commits_with(terms: Collection[str], names: Searched) -> sa.Select[Any]:
    return sa.select(_terms.result_id).where(_in_place(names), _terms.term.in_(terms))


def alike(text: str, terms: Sequence[str]) -> list[str]:
    """A term has lost its spaces, so a short word is sought only at its beginning and its end."""
    words = [word for word in map(folded, text.split()) if word][:_MOST_WORDS]
    whole = "".join(words)
    if len(whole) < _LEAST_LETTERS or not whole.isalpha():
        return []
    every = set(terms)
    found = _sounding(whole, every)
    if words[1:]:
        for word in sorted(words, key=len, reverse=True):
            every = {term for term in every if word in term} | _sounding(word, every)
        found |= every
    return sorted(found)[:_MOST_NAMES]


def _sounding(word: str, terms: Collection[str]) -> set[str]:
    if not (sound := _sound(word)):
        return set()
    most = min(_LEEWAY, (len(word) + 1) // 2)
    lengths = range(max(2, len(word) - most), len(word) + most + 1)
    known: dict[str, bool] = {}

    def is_alike(piece: str) -> bool:
        if piece not in known:
            known[piece] = _sound(piece) == sound and levenshtein_distance(piece, word) <= most
        return known[piece]

    def inside(term: str) -> Iterator[str]:
        return (term[at : at + n] for at in range(1, len(term) - len(word)) for n in lengths)

    return {
        term
        for term in terms
        if sound in (own := _sound(term))
        if (own.startswith(sound) and any(is_alike(term[:n]) for n in lengths))
        or (own.endswith(sound) and any(is_alike(term[-n:]) for n in lengths))
        or (len(sound) >= _TELLING and any(map(is_alike, inside(term))))
    }


def _sound(letters: str) -> str:
    """Without what spellings of one name differ in: a first vowel, a "gh", the H of "th"."""
    return metaphone(letters.replace("gh", "")).lstrip("AEIOU").replace("0", "T")


def _in_place(names: Searched) -> sa.ColumnElement[bool]:
    wanted = ((_terms.domain == line) & _terms.slot.in_(own) for line, own in names.items() if own)
    return sa.or_(sa.false(), *wanted)
