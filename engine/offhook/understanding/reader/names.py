"""The names that the reader finds in a hearing."""

from collections.abc import Collection, Iterator

from offhook.acts import Act
from offhook.understanding.reader.marking import Marked
from offhook.understanding.sites import VALUE_ACTS, Option, Sentence, Site

# A word this likely to be part of a name is taken into it. The whole is weighed afterwards.
_MAYBE_A_NAME = 0.3
_MOST_WORDS = 4


def name_spans(marked: Marked) -> list[range]:
    return list(marked.marks.spans("name", _MAYBE_A_NAME))


def unknown_names(sentence: Sentence, marked: Marked, slots: Collection[str]) -> Iterator[Site]:
    """A site for each name that only the reader finds."""
    # One word alone may be anything misheard, so it is a name only when one is asked for.
    if not slots or len(sentence.words) == 1:
        return
    known = [range(site.start, site.end) for site in sentence.sites if site.kind == "name"]
    for span in name_spans(marked):
        said = sentence.words[span.start : span.stop]
        sayable = len(said) <= _MOST_WORDS and all(word.isalpha() and word[1:] for word in said)
        if sayable and span not in known:
            value = " ".join(said).title()
            acts = (Act(act, slot, value) for slot in slots for act in VALUE_ACTS)
            yield Site(span.start, span.stop, "name", tuple(map(Option, acts)))
