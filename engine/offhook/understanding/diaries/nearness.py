"""The services that some words come nearest to in meaning, with no synonyms from the owner."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property, lru_cache

from offhook.domain.diary.names import Services
from offhook.domain.shared import read_shared
from offhook.languages.language import Language
from offhook.languages.value_type import ANY_DAY, Words
from offhook.understanding.reader.model import Reader
from offhook.understanding.weights import Floats

# Another service is as near if its cosine is within this of the best.
_AS_NEAR = 0.06
_MOST_OFFERED = 3
# Any two sentences share their little words, so a sign's cosine counts for this much less.
_OF_A_SENTENCE = 0.05


class Nearness:
    def __init__(
        self, services: Services, remarks: Mapping[str, str], language: Language, reader: Reader
    ) -> None:
        self._remarks = remarks
        self._services, self._language, self._reader = services, language, reader
        # A turn is worked out again after each answer from the store.
        self._vector = lru_cache(maxsize=64)(lambda text: reader.vectors([text])[0])

    @cached_property
    def _texts(self) -> tuple[Sequence[tuple[str, float]], Floats]:
        """The service that each stands for, with its handicap, and their vectors."""
        services, words = self._services, self._language.words
        texts = [(value, value, 0.0) for value in services.values]
        for value, remark in self._remarks.items():
            texts += [(value, remark, _OF_A_SENTENCE), (value, f"{value} {remark}", _OF_A_SENTENCE)]
        for name, signs in read_shared(self._language, "services.yaml").get("signs", {}).items():
            meant = dict.fromkeys(match.value for match in services.find(words(name), ANY_DAY))
            forms = {*self._language.either_number(name)}
            meant = meant or {
                v: None for v, text in self._remarks.items() if forms & {*words(text)}
            }
            texts += [(value, sign, _OF_A_SENTENCE) for value in meant for sign in signs]
        plain = [self._plain(words(text)) or text for _, text, _ in texts]
        return [(value, less) for value, _, less in texts], self._reader.vectors(plain)

    def _plain(self, said: Words) -> str:
        return " ".join(self._services.without_subjects(said))

    def nearest(
        self, said: Words, sentence: Words, refused: Collection[str] = ()
    ) -> tuple[list[str], float]:
        """Of a part of the sentence, with the cosine of the first."""
        if not (text := self._plain(said)):
            return [], 0.0
        owners, vectors = self._texts
        fits: dict[str, float] = {}
        for (value, less), cosine in zip(owners, vectors @ self._vector(text), strict=True):
            if value not in refused and self._services.suits(value, sentence):
                fits[value] = max(fits.get(value, 0.0), float(cosine) - less)
        best = max(fits.values(), default=0.0)
        near = (value for value in fits if fits[value] > best - _AS_NEAR)
        return sorted(near, key=lambda value: -fits[value])[:_MOST_OFFERED], best
