"""Tells which turns may hold a sensitive value, so that no record or cache keeps them.

A number may be misheard, or given before it is asked for. So a turn counts as sensitive on any
sign of one, and whatever else was taken from that turn is withheld for the rest of the call.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from datetime import datetime

from offhook.acts import Act, Acts, Facts, Move, Place, Readings, Unserved
from offhook.domain.model import Domain
from offhook.domain.values.listed import Listed
from offhook.domain.verbatim.notes import DIGITS_OF_ANY_SECRET, LEAST_DIGITS, clean_note
from offhook.languages.language import Figures
from offhook.languages.value_type import ANY_DAY, Words

_USUAL_LENGTH = {"phone": 8, "digits": 6}
_LIKELY = 0.15
_MOST_QUESTION_CHARACTERS = 300
_STORED = ("done", "changed", "cancelled")
_QUOTING = ("note", "unlisted")

Withheld = frozenset[str]


class Privacy:
    def __init__(self, domain: Domain) -> None:
        self._domain = domain
        marked = [slot for slot in domain.slots.values() if slot.spec.sensitive]
        # Whoever has a reference can cancel its booking.
        self._names = frozenset({"reference", *(slot.name for slot in marked)})
        numbers = [slot for slot in marked if slot.type.name in _USUAL_LENGTH]
        halves = ((slot.spec.length or _USUAL_LENGTH[slot.type.name]) // 2 for slot in numbers)
        self._digits = max(LEAST_DIGITS, min((DIGITS_OF_ANY_SECRET, *halves)))
        self._spotted = frozenset(slot.name for slot in marked if slot not in numbers)
        self._called = [
            " ".join(("", *domain.language.words(name), ""))
            for slot in marked
            for name in (slot.label, *slot.spec.called)
        ]

    def is_heard(self, texts: Iterable[str], acts: Acts, now: datetime) -> bool:
        """In any hearing of a turn, or in any reading of those."""
        given = (act for act in acts if act.slot in self._names and act.value)
        return any(map(self._can_tell, given)) or any(
            self._is_in(said, now) for said in set(map(self._domain.language.words, texts))
        )

    def is_said(self, move: Move, withheld: Withheld) -> bool:
        """The move asks for a sensitive value, or repeats one."""
        return any(act.slot in self._names for act in move.acts) or self.repeats(move, withheld)

    def is_said_beside_reference(self, move: Move, withheld: Withheld) -> bool:
        """The same, but for the reference in the news that something was stored."""
        if move.wording in _STORED:
            facts = {name: value for name, value in move.facts.items() if name != "reference"}
            move = replace(move, acts=(), facts=facts)
        return self.is_said(move, withheld)

    def has_figures(self, texts: Iterable[str]) -> bool:
        """Enough to be a part of a reference, said back."""
        language = self._domain.language
        return any(max(_digit_runs(language.words(t), language.figures)) > 1 for t in texts)

    def repeats(self, move: Move, withheld: Withheld) -> bool:
        facts = [pair for each in (move.facts, *move.options, *move.items) for pair in each.items()]
        facts += [(act.slot or "", act.value) for act in move.acts if act.value]
        return any(name in self._names or holds(value, withheld) for name, value in facts)

    def taken_from(self, acts: Acts) -> Withheld:
        """The values in a sensitive turn that might be the secret under another name."""
        return frozenset(act.value for act in acts if act.value and self._can_tell(act))

    def held_in(self, belief: Mapping[Place, Mapping[str, float]]) -> Withheld:
        places = (place for place in belief if place.slot in self._names)
        return frozenset(value for place in places for value in belief[place])

    def public(self, facts: Facts, withheld: Withheld) -> Facts:
        """A note may be an allergy, so it is cleaned and kept."""
        return {
            name: clean_note(value, self._domain, ANY_DAY) if name == "note" else value
            for name, value in facts.items()
            if name == "note" or not (name in self._names or holds(value, withheld))
        }

    @property
    def sensitive(self) -> frozenset[str]:
        return self._names

    def shareable(self, stored: Facts) -> Facts:
        """Of a stored booking: without its sensitive values, wherever they stand in it."""
        secrets = frozenset(value for name, value in stored.items() if name in self._names)
        facts = dict(self.public(stored, frozenset(s for s in secrets if len(s) >= LEAST_DIGITS)))
        if "note" in facts:
            facts["note"] = clean_note(stored["note"], self._domain, ANY_DAY, secrets)
        return facts

    def secrets(self, belief: Mapping[Place, Mapping[str, float]]) -> list[str]:
        """The likely values of the sensitive slots."""
        goals = (goal for place, goal in belief.items() if place.slot in self._names)
        return [value for goal in goals for value, p in goal.items() if p >= _LIKELY]

    def discreet(self, readings: Readings, secrets: Collection[str], now: datetime) -> Readings:
        """With clean notes, and without the words of an unlisted value that holds a secret."""

        def cleaned(act: Act) -> Act:
            if act.act not in _QUOTING or not act.value:
                return act
            value = clean_note(act.value, self._domain, now, secrets)
            return replace(act, value=value if act.act == "note" or value == act.value else None)

        return tuple(replace(each, acts=tuple(map(cleaned, each.acts))) for each in readings)

    def recordable(
        self, unserved: Unserved, sensitive: bool, secrets: Collection[str], now: datetime
    ) -> Unserved:
        """Without any words, if the turn's own record has none."""
        if sensitive or not self._domain.spec.transcripts:
            return replace(unserved, words="")
        words = clean_note(unserved.words, self._domain, now, secrets)
        return replace(unserved, words=words[:_MOST_QUESTION_CHARACTERS])

    def _can_tell(self, act: Act) -> bool:
        slot = self._domain.slots.get(act.slot or "")
        if slot and isinstance(slot.type, Listed) and act.act != "unlisted":
            return slot.spec.sensitive
        return len(act.value or "") >= LEAST_DIGITS

    def _is_in(self, said: Words, now: datetime) -> bool:
        spaced = " ".join(("", *said, ""))
        longest = max(_digit_runs(said, self._domain.language.figures))
        if longest >= self._digits or any(n in spaced for n in self._called):
            return True
        mentions = self._domain.lexicon.mentions(said, now) if self._spotted else ()
        return any(self._spotted.intersection(mention.slots) for mention in mentions)


def holds(value: str, withheld: Withheld) -> bool:
    return any(
        secret == value or (len(secret) >= LEAST_DIGITS and secret in value) for secret in withheld
    )


def _digit_runs(said: Words, figures: Figures) -> Iterator[int]:
    """A run goes on over one word that is no number, since that may be a digit misheard."""
    run = gap = 0
    for word in said:
        digits = sum(map(str.isdigit, word))
        # A time or a price is not the start of a number.
        if digits and (word.isalnum() or digits >= DIGITS_OF_ANY_SECRET):
            run, gap = run + digits, 0
        elif word in figures.lengths:
            run, gap = run + figures.lengths[word], 0
        elif word in figures.misheard | figures.within_numbers:
            run += run > 1 and not gap and word in figures.misheard
        elif (gap := gap + 1) > 1:
            yield run
            run = 0
    yield run
