"""Spots words that may mean an emergency.

The patterns are a floor, which no context, length or rival reading can outweigh.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice

from offhook.acts import NBest
from offhook.domain.emergency_number import emergency_number
from offhook.domain.model import Domain
from offhook.domain.templates import fewest_sayings
from offhook.domain.verbatim.written import Passage
from offhook.languages.grammar import GAP, phrase_pattern
from offhook.understanding.reader.labels import TurnAct
from offhook.understanding.spotting.pattern_file import load_patterns, pattern_texts

_FILE, _DANGER = "emergency.yaml", "danger.yaml"
# A line that has not asked to listen for emergencies goes by these first hearings alone.
_PLAIN_HEARINGS = 3

# A false alarm costs a sentence, and a miss may cost a life.
_MEANT = 0.35


class Emergencies:
    """In a domain without `emergency`, it hears only a plain danger to life."""

    def __init__(self, domain: Domain) -> None:
        self._listens = domain.spec.emergency is not None
        spec, language = domain.spec.emergency, domain.language
        self._language, self._patterns = language, load_patterns(language, _FILE)
        shared = pattern_texts(language, _FILE)
        examples = tuple(filter(language.words, spec.examples)) if spec else ()
        own = (GAP.join(map(re.escape, language.words(example))) for example in examples)
        danger = pattern_texts(language, _DANGER)
        self._danger = load_patterns(language, _DANGER)
        is_on = emergency_number(domain.spec) is not None
        plain = danger["signs"] if is_on else []
        self._signs = phrase_pattern((*shared["signs"], *own) if spec else plain)
        self._long_ago = phrase_pattern((*shared["long_ago"], *shared["years"]))
        # A recogniser that is held to a grammar can hear only the words that it is given.
        sayings = (
            " ".join(language.spoken(saying))
            for name in (("signs", "harmless", "history", "long_ago", "routine") if spec else ())
            for pattern in shared[name]
            for saying in fewest_sayings(pattern.replace(GAP, " "))
        )
        few = danger["sayings"] if is_on and not spec else []
        self.phrases = (*examples, *dict.fromkeys(sayings), *few)

    def is_meant(self, sensed: Mapping[TurnAct, float]) -> bool:
        return self._listens and sensed.get("emergency", 0.0) >= _MEANT

    def is_in(self, nbest: NBest) -> bool:
        """With `emergency`, in any hearing, however unlikely."""
        passages = (Passage(hypothesis.text, self._language) for hypothesis in nbest)
        if self._listens:
            return any(map(self._is_in, passages))
        return any(map(self._is_plain, islice(passages, _PLAIN_HEARINGS)))

    def _is_plain(self, passage: Passage) -> bool:
        danger = self._danger
        if passage.has(danger["supposing"]) and not passage.has(danger["present"]):
            return False
        return self._is_in(passage, filter(passage.is_unbroken, passage.spans(danger["figures"])))

    def _is_in(self, passage: Passage, figures: Iterable[range] = ()) -> bool:
        excused = {at for span in (*self._excuses(passage), *figures) for at in span}
        left = ("-" if at in excused else word for at, word in enumerate(passage.words))
        return self._signs.search(" ".join(left)) is not None

    def _excuses(self, passage: Passage) -> Iterator[range]:
        """The words that only seem a sign. In any doubt, there are none."""
        if passage.has(self._patterns["reversals"]):
            return
        yield from filter(passage.is_unbroken, passage.spans(self._patterns["harmless"]))
        past = list(self._past_events(passage))
        told = {at for span in past for at in span}
        # The "back" of "years back" brings nothing back.
        if not all(told.issuperset(span) for span in passage.spans(self._patterns["recurrences"])):
            return
        routine = max((span.start for span in passage.spans(self._patterns["routine"])), default=-1)
        # Anything else that follows may be how the patient is now.
        yield from (s for s in past if s.stop == len(passage.words) or routine >= s.stop)

    def _past_events(self, passage: Passage) -> Iterator[range]:
        """Each event with the words after it that put it long ago."""
        ends = {span.start: span.stop for span in passage.spans(self._long_ago)}
        for event in passage.spans(self._patterns["history"]):
            stop = event.stop
            while stop in ends:
                stop = ends[stop]
            if stop > event.stop and passage.is_unbroken(range(event.start, event.stop + 1)):
                yield range(event.start, stop)
