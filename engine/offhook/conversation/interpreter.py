"""From what the recogniser heard to what the caller may have meant."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Self

from offhook.acts import Acts, NBest, Readings, Unserved
from offhook.domain.model import Domain
from offhook.languages.value_type import Words
from offhook.rescoring.rescorer import Rescorer
from offhook.understanding.reader.labels import TurnAct
from offhook.understanding.reader.model import Reader
from offhook.understanding.reader.subjects import side_clauses
from offhook.understanding.spotting.echoes import Echoes
from offhook.understanding.understander import History, Understander


@dataclass(frozen=True, slots=True)
class Memory:
    """What one call has taught the interpreter so far."""

    cache: Words = ()
    history: History = field(default_factory=History)


@dataclass(frozen=True, slots=True)
class Interpretation:
    memory: Memory
    # After rescoring.
    nbest: NBest
    # Never empty.
    readings: Readings
    # Those of its notes that say what the caller must not be given.
    restrictions: tuple[str, ...]
    sensed: Mapping[TurnAct, float]
    unserved: Unserved | None
    # The clauses of the best hearing that give no value.
    asides: tuple[Words, ...] = ()


@dataclass(frozen=True)
class Interpreter:
    rescorer: Rescorer
    understander: Understander

    @cached_property
    def _echoes(self) -> Echoes:
        return Echoes(self.understander.domain)

    def start(self) -> Memory:
        return Memory()

    def interpret(
        self, memory: Memory, system_acts: Acts, nbest: NBest, now: datetime
    ) -> Interpretation:
        rescored = self.rescorer.rescore(nbest, system_acts, memory.cache, now)
        # A weigher has learned from whole lists, down to their last hearings.
        worth_reading = (
            rescored if self.understander.weigher else self._echoes.folded(rescored, now)
        )
        analysis = self.understander.analyse(memory.history, system_acts, nbest, worth_reading, now)
        readings = self.understander.conclude(analysis)
        cache = self.rescorer.remember(memory.cache, rescored[0].text) if rescored else memory.cache
        memory = Memory(cache, analysis.history(readings))
        unserved = self.understander.unserved(analysis, readings, now)
        joiners, notes = self.understander.models.vocabulary.joiners, analysis.restricted.notes
        asides = tuple(side_clauses(analysis.marked, joiners)) if analysis.marked else ()
        return Interpretation(memory, rescored, readings, notes, analysis.sensed, unserved, asides)

    def phrases(self, system_acts: Acts) -> tuple[str, ...]:
        return self.rescorer.phrases(system_acts)

    def save(self, folder: Path) -> None:
        self.rescorer.save(folder)
        self.understander.save(folder)

    @classmethod
    def load(cls, folder: Path, domain: Domain, reader: Reader | None) -> Self:
        return cls(Rescorer.load(folder, domain), Understander.load(folder, domain, reader))
