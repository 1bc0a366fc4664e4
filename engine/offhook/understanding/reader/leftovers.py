"""Tells a question or a sentence that the line cannot serve from words that were not made out."""

from collections.abc import Sequence
from datetime import datetime
from functools import cached_property

from offhook.acts import Reading, Unserved
from offhook.domain.model import Domain
from offhook.domain.shared import read_shared
from offhook.languages.value_type import Words
from offhook.understanding.assent import KnownWords
from offhook.understanding.context import Context
from offhook.understanding.reader.marking import Marked, Marker
from offhook.understanding.reader.model import Reader
from offhook.understanding.reader.subjects import COURTESIES, has_value, side_clauses
from offhook.understanding.weights import Floats

_LIKELY, _ASKED, _SURELY_ASKED = 0.5, 0.6, 0.7
# The share of the best hearing's words that the others have too, by their weight.
_AGREED = 0.8
_FEWEST_WORDS_OF_A_QUESTION, _FEWEST_WORDS = 3, 4
_FEWEST_EVERYDAY = 3
# A complaint asks for an appointment, so any plain statement looks a little like a request.
_TRIED = {"book": 0.8, "emergency": 1.0, "any": 0.8, "earliest": 0.8, "latest": 0.8}
# The cosine at which a clause means the same as one that asks only for what is being served.
_SERVED = 0.6
# A question may stand beside these. Any other act is what the line makes of the question itself.
_BESIDE = frozenset({"inform", "deny", "affirm", "negate"})


class Leftovers:
    def __init__(self, domain: Domain, reader: Reader, known: KnownWords) -> None:
        self._marker, self._joiners = Marker(domain, reader), known.joiners
        self._everyday = frozenset(known.everyday)
        self._reader, self._language = reader, domain.language

    @cached_property
    def _served(self) -> Floats:
        return self._reader.vectors(list(read_shared(self._language, "reader/served.yaml")))

    def unserved(
        self,
        marked: Marked,
        heard: Sequence[tuple[Words, float]],
        best: Reading,
        context: Context,
        now: datetime,
    ) -> Unserved | None:
        """`marked` is the first of the hearings in `heard`, each of which has its share."""
        words, said = marked.words, marked.marks.acts
        made = {act.act for act in best.acts} - COURTESIES
        if made - _BESIDE or len(words) < _FEWEST_WORDS_OF_A_QUESTION or not _is_clear(heard):
            return None
        text = marked.quote(range(len(words)))
        if made or best.intent:
            asks = self._asks_aside(marked, context, now)
            return Unserved(is_question=True, words=text) if asks else None
        if said["question"] >= _ASKED or self._asks_anywhere(text, context, now):
            return Unserved(is_question=True, words=text)
        # It may well be an answer or a command, in words that the line does not know.
        tried = any(p > _TRIED.get(act, _LIKELY) for act, p in said.items())
        tried = tried or (context.prompt != "hello" and has_value(marked))
        if best.acts or tried or len(words) < _FEWEST_WORDS or not self._is_sentence(words):
            return None
        return Unserved(is_question=False, words=text)

    def _asks_aside(self, marked: Marked, context: Context, now: datetime) -> bool:
        """In the line's own words, "Friday, have you got anything?" asks only for Friday."""
        clauses = [
            " ".join(clause)
            for clause in side_clauses(marked, self._joiners)
            if not self._everyday.issuperset(clause)
        ]
        each = self._marker.mark(clauses, context, now)
        asked = [" ".join(one.words) for one in each if one.marks.acts["question"] >= _SURELY_ASKED]
        return any((self._served @ one < _SERVED).all() for one in self._reader.vectors(asked))

    def _asks_anywhere(self, text: str, context: Context, now: datetime) -> bool:
        """After an offer the reader expects a choice, and may overlook a question."""
        if context.prompt == "hello":
            return False
        (marked,) = self._marker.mark([text], Context.of((), {}), now)
        return marked.marks.acts["question"] >= _SURELY_ASKED

    def _is_sentence(self, words: Words) -> bool:
        """A mumble comes out as strange words, or as the same few again and again."""
        return len(self._everyday.intersection(words)) >= min(len(words) / 2, _FEWEST_EVERYDAY)


def _is_clear(heard: Sequence[tuple[Words, float]]) -> bool:
    best = set(heard[0][0])
    shared = sum(share * len(best.intersection(words)) for words, share in heard)
    return shared >= _AGREED * len(best)
