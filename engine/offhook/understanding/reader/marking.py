"""Puts one domain's hearings before the reader."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import pairwise

from offhook.domain.item_phrases import item_specs
from offhook.domain.model import Domain
from offhook.domain.values.listed import Listed
from offhook.domain.verbatim.written import Passage
from offhook.languages.grammar import SURE
from offhook.languages.value_type import Words
from offhook.languages.wishing import Wishing
from offhook.understanding.context import Context
from offhook.understanding.reader.labels import ROLES, STANCES, Hint, TurnAct
from offhook.understanding.reader.model import Marks, Reader
from offhook.understanding.reader.tokens import HeardWord, punctuation_of

_PROMPTS = {
    "read_back": "check", "confirm": "check", "question": "check", "select": "offer",
    "offer": "offer", "reqmore": "more", "which_slot": "which",
}  # fmt: skip
_REQUESTS: tuple[TurnAct, ...] = ("book", "cancel", "change", "lookup", "question")
_SURE, _LIKELY, _MOST_WORDS_OF_AN_ANSWER = 0.8, 0.5, 8
_WHEN = [ROLES.index("date"), ROLES.index("time")]
_NO, _WANTED = STANCES.index("no"), STANCES.index("wanted")


@dataclass(frozen=True, slots=True)
class Marked:
    """A hearing, and what the reader makes of it."""

    words: Words
    marks: Marks
    # None where the written words cannot be matched with `words` one for one.
    passage: Passage | None

    @property
    def breaks(self) -> set[int]:
        """The words that punctuation follows."""
        written = self.passage.written if self.passage else ()
        return {at for at, word in enumerate(written) if word.then}

    def cuts(self, joiners: Collection[str] = ()) -> set[int]:
        """Its two ends, and the places after punctuation and before a joiner."""
        joints = (at for at, word in enumerate(self.words) if word in joiners)
        return {0, len(self.words), *joints, *(at + 1 for at in self.breaks)}

    def clauses(self, joiners: Collection[str] = ()) -> list[range]:
        """Without their joiners."""
        edges = pairwise(sorted(self.cuts(joiners)))
        spans = (range(start + (self.words[start] in joiners), end) for start, end in edges)
        return [span for span in spans if span]

    def quote(self, span: range) -> str:
        if self.passage:
            return self.passage.quote(span).strip(",.!?;:")
        return " ".join(self.words[span.start : span.stop])


class Marker:
    def __init__(self, domain: Domain, reader: Reader) -> None:
        self._domain, self._reader = domain, reader
        self._heads = {spec.slots[0] for spec in item_specs(domain)}
        options = {slot for spec in item_specs(domain) for slot in spec.all_slots} - self._heads
        self._hints = {
            name: Hint.OPTION if name in options else Hint.LISTED
            for name, slot in domain.slots.items()
            if isinstance(slot.type, Listed)
        }

    def mark(self, texts: Sequence[str], context: Context, now: datetime) -> list[Marked]:
        language = self._domain.language
        spelled = [language.words(text) for text in texts]
        passages = [
            passage if (passage := Passage(text, language)).words == said else None
            for text, said in zip(texts, spelled, strict=True)
        ]
        heard = [self._heard(*each, now) for each in zip(spelled, passages, strict=True)]
        prompt = self._prompt(context)
        marks = list(self._reader.marks(prompt, heard))
        bare = [at for at, each in enumerate(marks) if prompt == "open" and _only_tells_when(each)]
        # "I'm busy tomorrow" answers a question that is yet to come.
        answers = self._reader.marks("ask day", [heard[at] for at in bare])
        for at, answer in zip(bare, answers, strict=True):
            marks[at] = replace(marks[at], stances=answer.stances)
        found = [Marked(*each) for each in zip(spelled, marks, passages, strict=True)]
        asks_listed = context.requested and self._hints.keys() >= {*context.requested}
        if context.prompt == "hello" or asks_listed:
            return [_with_grounded_refusals(each, language.wishing) for each in found]
        return found

    def _prompt(self, context: Context) -> str:
        slot = self._domain.slots.get(next(iter(context.requested), ""))
        if slot and slot.name not in self._heads:
            return f"ask {slot.label}"
        read = (self._domain.tasks.get(a.value or "") for a in context.acts if a.act == "read_back")
        cancels = any(task and task.cancels for task in read)
        return "cancel" if cancels else _PROMPTS.get(context.prompt, "open")

    def _heard(self, said: Words, passage: Passage | None, now: datetime) -> list[HeardWord]:
        hints = [Hint.NONE] * len(said)
        mentions = self._domain.lexicon.mentions(said, now)
        for mention in sorted(mentions, key=lambda each: each.end - each.start):
            hint = self._hints.get(mention.slots[0])
            if hint and mention.weight >= SURE and not mention.sounds_like:
                hints[mention.start : mention.end] = [hint] * (mention.end - mention.start)
        marks = [""] * len(said)
        for at, word in enumerate(passage.written if passage else ()):
            if passage and word.then:
                marks[at] = punctuation_of(passage.text[: word.end])
        return list(map(HeardWord, said, marks, hints))


def _only_tells_when(marks: Marks) -> bool:
    roles = {ROLES[at] for at in marks.roles.argmax(axis=1)} - {"none"}
    is_short = len(marks.roles) <= _MOST_WORDS_OF_AN_ANSWER
    asks = max(marks.acts[act] for act in _REQUESTS) >= _SURE
    return is_short and not asks and bool(roles) and roles <= {"date", "time"}


def _with_grounded_refusals(marked: Marked, wishing: Wishing) -> Marked:
    """Where no day is in question, it takes some word to rule one out.

    To the reader, "wash and cut on Friday" is what keeps the caller busy that day. And the no of
    "a haircut, Friday is out" spills over to the clause before it.
    """
    marks, words = marked.marks, marked.words
    when = {at for at, row in enumerate(marks.roles) if row[_WHEN].sum() > _LIKELY}
    if not when:
        return marked
    groundless = when
    if wishing.may_rule_out(words):
        against = [c for c in marked.clauses() if wishing.may_rule_out(words[c.start : c.stop])]
        others = [c for c in marked.clauses() if c not in against and when.isdisjoint(c)]
        is_about_days = against and not any(map(when.isdisjoint, against))
        groundless = {at for clause in others for at in clause if is_about_days}
    if not groundless:
        return marked
    rows, stances = sorted(groundless), marks.stances.copy()
    stances[rows, _WANTED] += stances[rows, _NO]
    stances[rows, _NO] = 0.0
    return replace(marked, marks=replace(marks, stances=stances))
