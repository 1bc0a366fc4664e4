"""A question of the owner's page that is put in other words, or as a statement."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Final

from offhook.acts import COURTESIES, DONTCARE, Act, has
from offhook.languages.language import Language
from offhook.languages.value_type import Words
from offhook.languages.wish import ANY
from offhook.understanding.context import Context
from offhook.understanding.diaries.nearness import Nearness
from offhook.understanding.diaries.page import Page
from offhook.understanding.meaning import Meaning
from offhook.understanding.reader.marking import Marked
from offhook.understanding.revising.editing import chance, edited

# The cosine at which a question is answered, and at which the line asks whether it was meant.
_SURE, _FAIR = 0.62, 0.45
# "Can she come?" is like many a question, so a clause of everyday words counts for this much less.
_OF_PLAIN_WORDS = 0.2
# The share of a fair match: enough to be asked about, and too little to be answered.
_DOUBTFUL = 0.4
_LIKELY, _PLAIN = 0.5, 0.7
_FEWEST_WORDS, _MOST_CLAUSES = 3, 4
# Beside one of these, a statement asks nothing.
_STEERING: Final = ("affirm", "bye", "operator", "emergency", "repeat", "describe")
# What the classifier makes of words that it does not know.
_GUESSES = ("unlisted", "note", "describe", "help", "ack")


class PageAdvice:
    def __init__(
        self, page: Page, nearness: Nearness, joiners: Sequence[str], language: Language
    ) -> None:
        self._common, self._visiting = language.common_words, language.visiting
        self._page, self._nearness, self._joiners = page, nearness, joiners

    def sure(self, meaning: Meaning, marked: Marked, context: Context) -> Meaning | None:
        known = {a for a in meaning.best if a.act == "request" and chance(meaning, a) > _PLAIN}
        parts = list(self._parts(marked))
        fits = self._fits(meaning, marked, context)
        found = {act for act, fit in fits.items() if fit >= _SURE}
        # One clause asks one question, and the line's own models have the first word.
        if not found - known or len(known) >= max(1, len(parts) - 1) or len(found | known) > 2:
            return None
        if not parts[2:]:
            found = {max(found, key=fits.__getitem__)}

        gives = _gives(meaning) or self._visiting.asks_to_book(marked.words)

        def goes(act: Act) -> bool:
            is_guess = _is_guess(act) and not (
                gives and (act.act == "note" or (bool(act.slot) and act.act in ("wish", "inform")))
            )
            return is_guess or (act.act == "request" and act not in known)

        tasks: Mapping[str | None, float] = meaning.tasks if gives else {None: 1.0}
        return replace(edited(meaning, found | known, goes), tasks=tasks)

    def fair(self, meaning: Meaning, marked: Marked, context: Context) -> Meaning | None:
        best = meaning.best
        if not all(_is_guess(act) or act.act in ("negate", *COURTESIES) for act in best):
            return None
        fits = self._fits(meaning, marked, context)
        question = max(fits, key=fits.__getitem__, default=None)
        if marked.marks.acts["question"] > _PLAIN and not question:
            is_service = self._nearness.nearest(marked.words, marked.words)[1] >= _FAIR
            question = None if is_service else self._page.mentioning(marked.words)
        if not question or self._visiting.asks_to_book(marked.words):
            return None
        asked = frozenset({question})
        act_sets = {frozenset[Act](): 1 - _DOUBTFUL, asked: _DOUBTFUL}
        return replace(meaning, act_sets=act_sets, tasks={None: 1.0})

    def is_near(self, thing: Words) -> bool:
        """By itself, since any "do you do" is like any other."""
        return bool(self._page.mentioning(thing)) or self._page.nearest(thing, True)[1] >= _FAIR

    def _fits(self, meaning: Meaning, marked: Marked, context: Context) -> dict[Act, float]:
        """Of each question that a part of the turn is nearer to than to any service."""
        said, words = marked.marks.acts, marked.words
        is_asked = said["question"] > _LIKELY
        is_free = context.prompt in ("hello", "reqmore")
        steers = has(tuple(meaning.best), *_STEERING)
        is_busy = steers or _gives(meaning) or not is_free
        fits: dict[Act, float] = {}
        for part in self._parts(marked):
            clause = words[part.start : part.stop]
            asks = is_asked or self._visiting.opens_a_question(clause)
            if is_busy and not asks:
                continue
            act, fit = self._page.nearest(clause, asks)
            fit -= _OF_PLAIN_WORDS * (clause != words and self._common.issuperset(clause))
            if act and fit > max(_FAIR, fits.get(act, 0.0)):
                rival = self._nearness.nearest(clause, words)[1]
                fits |= {act: fit} if fit > rival else {}
        return fits

    def _parts(self, marked: Marked) -> Iterator[range]:
        """The whole turn, and its clauses."""
        words, clauses = marked.words, marked.clauses(self._joiners)
        whole = [range(len(words))] * (len(words) >= _FEWEST_WORDS)
        long = [each for each in clauses if _FEWEST_WORDS <= len(each) < len(words)]
        yield from (*whole, *long[-_MOST_CLAUSES:])


def _is_guess(act: Act) -> bool:
    is_idle = act.value in (DONTCARE, str(ANY))
    return act.act in _GUESSES or is_idle


def _gives(meaning: Meaning) -> bool:
    return any(a.act in ("inform", "wish") and not _is_guess(a) for a in meaning.best)
