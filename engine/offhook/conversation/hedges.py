"""How much doubt a turn's words cast on what it says."""

from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple

from offhook.acts import DONTCARE, Acts
from offhook.domain.model import Domain, Slot
from offhook.domain.shared import read_shared
from offhook.languages.grammar import phrase_pattern
from offhook.languages.value_type import Words
from offhook.understanding.reader.labels import TurnAct

# Probabilities of `uncertain`. The first earns a check; the second does with a wavering voice.
_DOUBTED, _SOFTENED = 0.7, 0.3
# Words between a hedge and the value that it is about.
_REACH = 3
_READER_IS_SURE = 0.8


class Hedged(NamedTuple):
    uncertain: float = 0.0
    # It puts forward a rough value of the caller's choosing.
    proposes: bool = False


class Hedges:
    def __init__(self, domain: Domain) -> None:
        self._domain = domain
        listed = read_shared(domain.language, "hedges.yaml")
        self._doubting, self._softening, self._approximating = (
            phrase_pattern(listed.get(kind, ()))
            for kind in ("doubting", "softening", "approximating")
        )

    def read(self, text: str, acts: Acts, sensed: Mapping[TurnAct, float], now: datetime) -> Hedged:
        is_unsure = sensed.get("unsure", 0.0) >= _READER_IS_SURE
        given = {a.slot for a in acts if a.act == "inform" and a.value != DONTCARE}
        slots = [slot for name, slot in self._domain.slots.items() if name in given]
        if not slots:
            return Hedged(_DOUBTED if is_unsure else 0.0)
        words = self._domain.language.words(text)
        each = [self._of_value(slot, words, is_unsure, now) for slot in slots]
        return Hedged(max(one.uncertain for one in each), any(one.proposes for one in each))

    def _of_value(self, slot: Slot, words: Words, is_unsure: bool, now: datetime) -> Hedged:
        line = " ".join(words)
        hedges = [
            [
                (line.count(" ", 0, hedge.start()), line.count(" ", 0, hedge.end()) + 1)
                for hedge in kind.finditer(line)
            ]
            for kind in (self._doubting, self._softening, self._approximating)
        ]
        # A value that was put together from several turns, or described, is the whole turn.
        found = slot.type.find(words, now) if any(hedges) else ()
        values = [(match.start, match.end) for match in found] or [(0, len(words))]
        doubting, softening, approximating = (
            sum(any(max(a - end, start - b) <= _REACH for a, b in values) for start, end in spans)
            for spans in hedges
        )
        # Nobody chooses their number or their birthday, so a softener there is real doubt.
        is_fact = slot.type.dictated or slot.spec.when == "past"
        if doubting or (is_fact and (softening or is_unsure)):
            return Hedged(_DOUBTED)
        if approximating and not is_fact:
            return Hedged(proposes=True)
        return Hedged(1 - (1 - _SOFTENED) ** max(softening, is_unsure))
