"""Adds up a caller's attempts at a dictated value, and proposes what they come to as readings.

The tracker takes two hearings for two values however alike they are, so a name that is said and
then spelled with a slip would only compete with itself.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from functools import reduce
from typing import NamedTuple

from offhook.acts import DONTCARE, Act, Acts, NBest, Reading, Readings, has
from offhook.conversation.whole_answers import (
    PROPOSALS,
    UNPLACED,
    Answer,
    Turn,
    answer_to,
    value_of,
)
from offhook.dialogue.belief.frame import SlotBelief
from offhook.dialogue.state import DialogueState
from offhook.domain.model import Domain
from offhook.languages.dictation import (
    PLAIN,
    POSSIBLE,
    Attempt,
    Dictated,
    Hearing,
    by_weight,
    consensus,
)
from offhook.nbest import best_first, shares

_MOST_ATTEMPTS, _MOST_HEARINGS, _MOST_VALUES = 4, 10, 6
# No hearing is certain, and the rest is left to a turn that was not understood.
_TRUST = 0.97


@dataclass(frozen=True, slots=True)
class Tried:
    """What a call has heard of one slot."""

    attempts: tuple[Attempt, ...] = ()
    # The value that the line last repeated, and those that the caller turned down.
    told: str | None = None
    refused: frozenset[str] = frozenset()
    # The value that the last attempt came to.
    proposed: str | None = None
    # Some attempt had more than one hearing.
    had_rivals: bool = False


Attempts = Mapping[str, Tried]


class Pooled(NamedTuple):
    attempts: Attempts
    dialogue: DialogueState
    readings: Readings
    # The whole turn was taken for the value, so it asks for nothing else.
    is_answer: bool


def pooled(
    domain: Domain,
    attempts: Attempts,
    dialogue: DialogueState,
    asked: Acts,
    nbest: NBest,
    readings: Readings,
    now: datetime,
) -> Pooled:
    """`nbest` is the recogniser's own list: a model of sentences knows nothing about a name."""
    best = best_first(nbest)[:_MOST_HEARINGS]
    hearings = tuple(map(Hearing, (h.text for h in best), shares([h.score for h in best])))
    turn, kept, is_answer = Turn(domain, asked, hearings, now), {}, False
    for name, slot in domain.slots.items():
        if not isinstance(kind := slot.type, Dictated) or slot.spec.many:
            continue
        belief = dialogue.frame[name]
        readings = _as_written(readings, name, kind, hearings)
        tried = _brought_up_to_date(attempts.get(name, Tried()), belief)
        tried = _with_refusal(tried, name, asked, readings[0].acts)
        if tried.refused and Act("change", name) in readings[0].acts:
            dialogue = dialogue.with_slot(name, reduce(SlotBelief.without, tried.refused, belief))
        tried, answer, values = _attempted(turn, name, kind, tried, readings)
        if values:
            readings = _proposing(readings, name, values, answer, asked)
            dialogue = dialogue.with_slot(name, _unheard(belief))
            is_answer |= bool(answer.plainness and value_of(readings[0].acts, name))
        elif answer.plainness == PLAIN:
            readings = _about_only(readings, name)
        given = value_of(readings[0].acts, name)
        if given not in tried.refused:
            readings = _without(readings, name, tried.refused)
        if tried.attempts or tried.told:
            kept[name] = replace(tried, proposed=given or belief.best[0] or tried.proposed)
    return Pooled(kept, dialogue, readings, is_answer)


def _brought_up_to_date(tried: Tried, belief: SlotBelief) -> Tried:
    if tried.proposed and belief.unsaid == 1:
        # The task was finished or started over.
        return Tried()
    if tried.proposed and not belief.goal:
        # The line could not use it.
        return replace(tried, refused=tried.refused | {tried.proposed})
    return tried


def _attempted(
    turn: Turn, slot: str, kind: Dictated, tried: Tried, readings: Readings
) -> tuple[Tried, Answer, Mapping[str, float]]:
    """With this turn's attempt if it makes one, and the values to propose in its place."""
    answer, given = answer_to(turn, slot, kind, readings[0]), value_of(readings[0].acts, slot)
    is_attempt = answer.plainness >= POSSIBLE or given
    if answer.plainness < POSSIBLE and given:
        answer = Answer(0.0, _informed(readings, slot))
    is_asked = Act("request", slot) in turn.asked
    if answer.plainness and tried.told and not is_asked and turn.is_a_no(readings[0]):
        tried = replace(tried, told=None, refused=tried.refused | {tried.told})
    if answer.hearings:
        attempts = (*tried.attempts, answer.hearings)[-_MOST_ATTEMPTS:]
        had_rivals = tried.had_rivals or len(turn.hearings) > 1
        tried = replace(tried, attempts=attempts, had_rivals=had_rivals)
    values = _agreed(turn, slot, kind, tried, given, bool(answer.plainness)) if is_attempt else {}
    return tried, answer, values


def _as_written(readings: Readings, slot: str, kind: Dictated, hearings: Attempt) -> Readings:
    def written(act: Act) -> Act:
        if act.slot != slot or not act.value or act.value == DONTCARE or not hearings:
            return act
        return replace(act, value=kind.as_written(act.value, hearings[0].text))

    return tuple(replace(each, acts=tuple(map(written, each.acts))) for each in readings)


def _with_refusal(tried: Tried, slot: str, asked: Acts, acts: Acts) -> Tried:
    proposed = {act.slot: act.value for act in asked if act.act in PROPOSALS and act.slot}
    told, given = proposed.get(slot) or tried.told, value_of(acts, slot)
    if told is None:
        return tried
    elsewhere = any(act.slot not in (None, slot) for act in acts)
    plain_no = has(acts, "negate") and [*proposed] == [slot] and not elsewhere
    named = Act("change", slot) in acts or Act("deny", slot, told) in acts
    if plain_no or named or given not in (None, told):
        return replace(tried, told=None, refused=tried.refused | {told})
    return replace(tried, told=told)


def _informed(readings: Readings, slot: str) -> Attempt:
    """The values that understanding found, as the hearings of an attempt."""
    found: dict[str, float] = defaultdict(float)
    for reading in readings:
        if value := value_of(reading.acts, slot):
            found[value] += reading.probability
    total = sum(found.values()) or 1.0
    return tuple(Hearing(v, p / total) for v, p in by_weight(found, _MOST_HEARINGS).items())


def _agreed(
    turn: Turn, slot: str, kind: Dictated, tried: Tried, given: str | None, is_answer: bool
) -> Mapping[str, float]:
    """The values to propose. Empty where this turn's own readings are to stand."""
    is_asked = any(act.act == "request" and act.slot == slot for act in turn.asked)
    told = (act.value for act in turn.asked if act.act in PROPOSALS and act.slot == slot)
    said = turn.domain.language.words(turn.hearings[0].text) if turn.hearings else ()
    parts = (part for held in filter(None, told) for part in kind.amended(held, said, turn.now))
    if any(part.composed and part.value == given for part in parts):
        # The caller has said which part of it this is.
        return {}
    if len(tried.attempts) == 1 and not is_answer and given not in tried.refused:
        return {}
    if not (is_asked or tried.refused or is_answer):
        # It is said again or changed unprompted, and so is no further try at what was missed.
        return {}
    if tried.refused and not tried.had_rivals:
        # Nothing else was ever heard, so a caller who gives it again is taking back their no.
        alone = consensus(kind, tried.attempts[-1:], (), turn.now)
        if sum(alone.get(value, 0.0) for value in tried.refused) > POSSIBLE:
            return by_weight(alone, 1)
    # A value that is changed unprompted owes nothing to the one before.
    attempts = tried.attempts if is_asked or tried.refused or not given else tried.attempts[-1:]
    return by_weight(consensus(kind, attempts, tried.refused, turn.now), _MOST_VALUES)


def _proposing(
    readings: Readings, slot: str, values: Mapping[str, float], answer: Answer, asked: Acts
) -> Readings:
    merged: dict[tuple[Acts, str | None], float] = defaultdict(float)
    rest = max(0.0, 1 - sum(reading.probability for reading in readings))
    for reading in (*readings, Reading((), rest)):
        for acts, intent, p in _instead(reading, slot, values, answer, asked):
            merged[acts, intent] += p
    found = (Reading(acts, p, intent) for (acts, intent), p in merged.items() if p)
    return tuple(sorted(found, key=lambda reading: -reading.probability))


def _instead(
    reading: Reading, slot: str, values: Mapping[str, float], answer: Answer, asked: Acts
) -> Iterator[tuple[Acts, str | None, float]]:
    given, plainness = value_of(reading.acts, slot), answer.plainness
    unplaced = all(act.act in UNPLACED for act in reading.acts) and not reading.intent
    if not (given or plainness == PLAIN or (plainness and unplaced)):
        yield reading.acts, reading.intent, reading.probability
        return
    if plainness:
        objects = any(act.act in PROPOSALS and act.slot == slot for act in asked)
        kept = tuple(act for act in reading.acts if act.act == "negate" and objects)
        kept += answer.beside
    else:
        kept = tuple(act for act in reading.acts if (act.act, act.slot) != ("inform", slot))
    intent, mass = (None, _TRUST) if plainness else (reading.intent, 1.0)
    for value, p in values.items():
        yield (*kept, Act("inform", slot, value)), intent, reading.probability * p * mass


def _about_only(readings: Readings, slot: str) -> Readings:
    """Letters and digits that make no value yet are no value of another slot."""
    return tuple(
        replace(each, acts=tuple(act for act in each.acts if act.slot in (None, slot)))
        for each in readings
    )


def _without(readings: Readings, slot: str, refused: frozenset[str]) -> Readings:
    return tuple(each for each in readings if value_of(each.acts, slot) not in refused)


def _unheard(belief: SlotBelief) -> SlotBelief:
    """The readings now carry the earlier attempts, which must not count twice."""
    if not belief.goal:
        return belief
    return replace(SlotBelief.empty(), other=1 - belief.unsaid, unsaid=belief.unsaid)
