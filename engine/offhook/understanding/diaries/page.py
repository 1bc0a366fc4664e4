"""The question of the owner's page that some words come nearest to.

A page has one wording of each. So its answer counts too, and so do the shared ways to raise any
topic that it has a word for. The topics that it lacks, and the line's other business, are rivals.
"""

import re
from collections.abc import Collection, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from offhook.acts import Act
from offhook.domain.diary.names import Services
from offhook.domain.model import Domain
from offhook.domain.shared import read_shared
from offhook.domain.templates import placeholders
from offhook.languages.value_type import Words
from offhook.understanding.reader.model import Reader
from offhook.understanding.weights import Floats

_BETWEEN_SENTENCES = re.compile(r"(?<=[.!?;]) ")
_FEWEST_WORDS = _SHORT_WORD = 3
# A shared saying is only like the owner's question, so its cosine counts for this much less.
_OF_A_SAYING = 0.05


class _Text(NamedTuple):
    # None for a rival.
    question: str | None
    text: str
    handicap: float = 0.0
    # "My knee hurts" does not ask what to wear, though that answer speaks of knees.
    needs_asking: bool = False


class Page:
    def __init__(
        self, domain: Domain, services: Services, lists: Collection[Act], reader: Reader
    ) -> None:
        """`lists` are the questions that ask for the services."""
        self._domain, self._services, self._reader = domain, services, reader
        self._entries = {
            name: entry
            for name, entry in domain.spec.requestable.items()
            if entry.answer and not placeholders(entry.answer) and Act("request", name) not in lists
        }
        self._vector = lru_cache(maxsize=64)(lambda text: reader.vectors([text])[0])

    def nearest(self, said: Words, is_asked: bool) -> tuple[Act | None, float]:
        if not (self._entries and (text := self._plain(said))):
            return None, 0.0
        texts, vectors = self._encoded
        fit, question = max(
            (float(cosine) - each.handicap, each.question or "")
            for each, cosine in zip(texts, vectors @ self._vector(text), strict=True)
            if is_asked or not each.needs_asking
        )
        return (Act("request", question), fit) if question else (None, 0.0)

    def mentioning(self, said: Words) -> Act | None:
        """The one question that alone has a telling word of these: a place, a brand, "wifi"."""
        telling = self._telling(said)
        holders = ([n for n, words in self._words.items() if word in words] for word in telling)
        found = {names[0] for names in holders if len(names) == 1}
        return Act("request", found.pop()) if len(found) == 1 else None

    def speaks_of(self, question: Act, said: Words) -> bool:
        """Its own wording has these words."""
        entry, words = self._entries.get(question.slot or ""), self._domain.language.words
        return any({*said} <= {*words(text)} for text in (entry.examples if entry else ()))

    @cached_property
    def _words(self) -> dict[str, set[str]]:
        words = self._domain.language.words
        return {
            name: self._telling(words(" ".join((*entry.examples, entry.answer or ""))))
            for name, entry in self._entries.items()
        }

    def _telling(self, said: Words) -> set[str]:
        language = self._domain.language
        rare = (w for w in self._services.without_own_subjects(said) if len(w) > _SHORT_WORD)
        forms = ({*language.either_number(word)} for word in rare)
        return {form for each in forms if each.isdisjoint(language.common_words) for form in each}

    @cached_property
    def _encoded(self) -> tuple[list[_Text], Floats]:
        texts, words = list(self._texts()), self._domain.language.words
        return texts, self._reader.vectors([self._plain(words(t.text)) or t.text for t in texts])

    def _texts(self) -> Iterator[_Text]:
        domain, language = self._domain, self._domain.language
        for name, entry in domain.spec.requestable.items():
            own = name if name in self._entries else None
            yield from (_Text(own, text, needs_asking=bool(own)) for text in entry.examples)
            for text in _BETWEEN_SENTENCES.split(entry.answer or "") if own else ():
                if len(language.words(text)) >= _FEWEST_WORDS:
                    yield _Text(name, text, needs_asking=True)
        shared = read_shared(language, "topics.yaml")
        for topic in shared.get("topics", ()):
            question = self._about(topic["words"], topic.get("told", ()))
            yield from (_Text(question, text, _OF_A_SAYING) for text in topic["sayings"])
        asking = (text for task in domain.tasks.values() for text in task.examples)
        served = read_shared(language, "reader/served.yaml")
        yield from (_Text(None, text) for text in (*asking, *served, *shared.get("others", ())))

    def _about(self, names: Collection[str], told: Collection[str]) -> str | None:
        """The first question with one of the names, or else the first answer that has told it."""
        words, entries = self._domain.language.words, self._entries.items()
        questions = ((name, text) for name, entry in entries for text in entry.examples)
        answers = ((name, entry.answer or "") for name, entry in entries)
        for texts, sought in ((questions, names), (answers, told)):
            for name, text in texts:
                spaced = f" {' '.join(words(text))} "
                if any(f" {' '.join(words(each))}" in spaced for each in sought):
                    return name
        return None

    def _plain(self, said: Words) -> str:
        """Every sentence about a dog is like every other. An animal that no service has stays."""
        return " ".join(self._services.without_own_subjects(said))
