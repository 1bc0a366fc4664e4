"""Finds a question about whether an item can be had: "is the muffin okay for him?"."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from offhook.domain.lexicon import Mention
from offhook.domain.menus.short_names import spoken_of
from offhook.domain.verbatim.written import Passage
from offhook.languages.grammar import SURE
from offhook.languages.value_type import Words

# "Can he eat one of your large cookies?"
_MOST_WORDS_BEFORE_ITEM = 4


@dataclass(frozen=True, slots=True)
class SuitabilityQuestion:
    words: range
    # By slot and value. Empty where it only points: "is that safe?".
    items: tuple[tuple[str, str], ...]


def suitability_question(
    passage: Passage,
    patterns: Mapping[str, re.Pattern[str]],
    mentions: Sequence[Mention],
    short_names: Mapping[str, Mapping[Words, tuple[str, ...]]],
) -> SuitabilityQuestion | None:
    def starts(name: str) -> set[int]:
        return {span.start for span in passage.spans(patterns[name])}

    def shortened(span: range) -> Iterator[tuple[str, str]]:
        """ "The korma" is each of the kormas."""
        for head, names in short_names.items():
            _, meant = spoken_of(names, passage.words[span.start : span.stop + 2], passage.language)
            yield from ((head, name) for name in meant)

    heads = short_names.keys()
    sure = [m for m in mentions if m.weight >= SURE and not m.sounds_like]
    named = [m for m in sure if any(slot in heads for slot in m.slots)]
    # The croissant of "almond croissant" is no item of its own.
    named = [m for m in named if not any(_is_within(m, other) for other in named)]
    # "My son is allergic, muffins are fine" has a question's words, but no subject after its verb.
    subjects = starts("determiners") | {mention.start for mention in sure}
    for span in passage.spans(patterns["suitability"]):
        inverted = span.start + 1 in subjects
        if not (inverted and passage.is_unbroken(span)):
            continue
        items = [m for m in named if m.start in span] or [
            m
            for m in named
            if 0 <= m.start - span.stop <= _MOST_WORDS_BEFORE_ITEM
            and passage.is_unbroken(range(span.start, m.end))
        ][:1]
        pointers = starts("pronouns") & {*span, span.stop}
        if not items and (dishes := tuple(shortened(span))):
            return SuitabilityQuestion(span, dishes)
        if items or pointers:
            end = max(span.stop, *([m.end for m in items] or [at + 1 for at in pointers]))
            values = ((slot, m.value) for m in items for slot in m.slots if slot in heads)
            return SuitabilityQuestion(range(span.start, end), tuple(values))
    return None


def _is_within(part: Mention, whole: Mention) -> bool:
    shorter = part.end - part.start < whole.end - whole.start
    return shorter and whole.start <= part.start and part.end <= whole.end
