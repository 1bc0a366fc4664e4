"""Two options with an "or" between them choose neither: "a latte, large or small"."""

from collections.abc import Collection
from dataclasses import replace

from offhook.languages.language import Language
from offhook.languages.value_type import Words
from offhook.understanding.orders.units import ENDS, REFUSALS, Row

_MOST_WORDS_BETWEEN = 3


def with_choices_left_open(
    row: Row, said: Words, language: Language, required: Collection[str]
) -> Row:
    """They become one unit, about which the line will ask. It never asks for an optional slot."""
    if row.has("asking", "inverting", "correction", "change", "make", "instead"):
        return row
    for at, first in enumerate(row.units):
        end = row.after(at, "pause", "and", "a", "word", "opener")
        if (first.kind, row.kind(end)) != ("option", "option") or row.has(
            *REFUSALS, within=range(at)
        ):
            continue
        second = row.units[end]
        between, one, other = said[first.end : second.start], first.informs[0], second.informs[0]
        is_open = len(between) <= _MOST_WORDS_BETWEEN and language.disjoining & {*between[:1]}
        # "Large, or medium if that's all you have" has chosen.
        goes_on = row.kind(end + 1) not in (*ENDS, "head", "option", "portion", "with")
        if is_open and not goes_on and one.slot == other.slot in required and one != other:
            informs = (*first.informs, *second.informs)
            both = replace(first, end=second.end, informs=informs, cue="undecided")
            rest = Row([*row.units[:at], both, *row.units[end + 1 :]])
            return with_choices_left_open(rest, said, language, required)
    return row
