"""The stretches of a sentence that may be about a slot, and what each could mean."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Final, NamedTuple

from offhook.acts import DONTCARE, Act
from offhook.domain.lexicon import Mention
from offhook.domain.model import Domain
from offhook.domain.values.listed import Listed
from offhook.languages.value_type import Words

# The kinds of site that are not a value type.
NAME = "a name"
STRANGE = "a stranger"

VALUE_ACTS: Final = ("inform", "deny", "confirm")
UNKNOWN = "<unknown>"

_LONGEST_UNLISTED = 3
# What a recogniser writes for speech outside its grammar. It names nothing.
OUT_OF_GRAMMAR = "unk"


class Option(NamedTuple):
    act: Act
    weight: float = 1.0


class Site(NamedTuple):
    """`words[start:end]` makes at most one of these acts."""

    start: int
    end: int
    # A value type's name, NAME for a slot's name, or STRANGE for words that nobody has listed.
    kind: str
    options: tuple[Option, ...]
    sounds_like: bool = False

    @property
    def is_value(self) -> bool:
        return self.kind not in (NAME, STRANGE)


@dataclass(frozen=True, slots=True)
class Sentence:
    words: Words
    # The words, with UNKNOWN for each that is not an everyday word of this line.
    plain: Words
    # By start. They may overlap.
    sites: tuple[Site, ...]


class SiteFinder:
    def __init__(self, domain: Domain, vocabulary: Collection[str], sounds_like: bool) -> None:
        self._sounds_like = sounds_like
        self._lexicon, self._language = domain.lexicon, domain.language
        self._types = domain.types
        self._vocabulary = frozenset(vocabulary)
        self._listed = [name for name, s in domain.slots.items() if isinstance(s.type, Listed)]
        self._listed_words = frozenset[str]().union(
            *(domain.slots[name].type.vocabulary() for name in self._listed)
        )
        self._names: dict[Words, list[Option]] = defaultdict(list)
        for name, slot in domain.slots.items():
            acts = [Act("change", name), Act("inform", name, DONTCARE)]
            if name not in domain.spec.requestable:
                acts.append(Act("request", name))
            for called in {slot.type.words(slot.label), *map(slot.type.words, slot.spec.called)}:
                self._names[called] += map(Option, acts)
        self._name_lengths = sorted({len(name) for name in self._names if name})

    def read(self, text: str, now: datetime, requested: Collection[str] = ()) -> Sentence:
        said = self._language.words(text)
        values = list(self._values(said, now, requested))
        sites = [*values, *self._slot_names(said), *self._strangers(said, values)]
        plain = tuple(word if word in self._vocabulary else UNKNOWN for word in said)
        return Sentence(said, plain, tuple(sorted(sites, key=lambda site: (site.start, -site.end))))

    def _values(self, said: Words, now: datetime, requested: Collection[str]) -> Iterator[Site]:
        found: dict[tuple[int, int, str, bool], list[Option]] = defaultdict(list)
        for mention in self._lexicon.mentions(said, now):
            if mention.sounds_like and not self._sounds_like:
                continue
            slots = [s for s in mention.slots if s in requested or self._fits(s, mention, now)]
            if not slots:
                continue
            found[mention.start, mention.end, mention.type, mention.sounds_like] += [
                Option(Act(act, slot, mention.value), mention.weight)
                for slot in slots
                for act in VALUE_ACTS
            ]
        for (start, end, kind, sounds_like), options in found.items():
            yield Site(start, end, kind, tuple(options), sounds_like)

    def _fits(self, slot: str, mention: Mention, now: datetime) -> bool:
        return self._types[slot].fits_unasked(mention.value, mention.weight, now)

    def _slot_names(self, said: Words) -> Iterator[Site]:
        for length in self._name_lengths:
            for start in range(len(said) - length + 1):
                if options := self._names.get(said[start : start + length]):
                    yield Site(start, start + length, NAME, tuple(options))

    def _strangers(self, said: Words, values: list[Site]) -> Iterator[Site]:
        """Runs of unknown words. A word of a listed value may join one, as in "New Haven"."""
        taken = {at for s in values if not s.sounds_like for at in range(s.start, s.end)}
        run: list[str] = []
        for at, word in enumerate((*said, OUT_OF_GRAMMAR)):
            namelike = word not in self._vocabulary or (
                len(word) > 2 and word in self._listed_words
            )
            if namelike and at not in taken and word != OUT_OF_GRAMMAR:
                run.append(word)
                continue
            if self._listed and len(run) <= _LONGEST_UNLISTED and set(run) - self._vocabulary:
                options = (Option(Act("unlisted", slot, " ".join(run))) for slot in self._listed)
                yield Site(at - len(run), at, STRANGE, tuple(options))
            run = []
