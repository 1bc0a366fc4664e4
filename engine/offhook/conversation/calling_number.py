"""Offers the number that is calling for a phone slot, so that the caller need not dictate it.

Caller ID can be forged, and a phone can be borrowed. So the number is good for reaching somebody,
and never finds an earlier booking: for that it has to be said or keyed.
"""

from collections.abc import Collection
from dataclasses import dataclass, replace

from offhook.acts import Act, Acts, Move, NBest, Reading, Readings, has
from offhook.dialogue.state import DialogueState
from offhook.domain.model import Domain
from offhook.languages.dictation import PhoneType
from offhook.languages.value_type import ANY_DAY
from offhook.turn import Query

_QUESTION = Act("confirm")
_KEYS = {"1": Act("affirm"), "2": Act("negate")}


@dataclass(frozen=True, slots=True)
class CallingNumber:
    """What a call has done with it."""

    # The slots for which the question has been answered.
    settled: frozenset[str] = frozenset()
    # The values that came from it, and that the caller has not given themselves.
    borrowed: frozenset[str] = frozenset()

    def would_prove(self, query: Query) -> bool:
        return query.kind in ("bookings", "own") and not self.borrowed.isdisjoint(
            query.slots.values()
        )


def offering(
    domain: Domain, dialogue: DialogueState, caller: str | None, used: CallingNumber
) -> DialogueState:
    """With "the number you're calling from?" in place of the first request for a phone number."""
    numbers = _numbers(domain, dialogue, caller)
    # The store was never asked these, and will be once the caller has given the number.
    answers = tuple(each for each in dialogue.answers if not used.would_prove(each[0]))

    def offered(move: Move) -> Move:
        slot = move.topic or ""
        if move.wording != "request" or move.attempt or slot in used.settled or slot not in numbers:
            return move
        # The number is not in it, so that no record or recording has it before the caller agrees.
        return replace(move, wording="calling_number", acts=(_QUESTION, *move.acts))

    said, question = (tuple(map(offered, moves)) for moves in (dialogue.said, dialogue.question))
    return replace(dialogue, said=said, question=question, answers=answers)


def answered(
    domain: Domain,
    dialogue: DialogueState,
    caller: str | None,
    used: CallingNumber,
    nbest: NBest,
    readings: Readings,
) -> tuple[CallingNumber, Readings]:
    """Makes the number of a yes to that question, and of "this number" at any time."""
    best, text = readings[0].acts, nbest[0].text if nbest else ""
    given = {act.value for act in best if act.act == "inform"}
    used = replace(used, borrowed=used.borrowed - given)
    numbers = _numbers(domain, dialogue, caller)
    slot = _slot_meant(dialogue.acts, numbers)
    if slot is None or has(best, "emergency"):
        return used, readings
    kind = domain.types[slot]
    assert isinstance(kind, PhoneType)
    is_offered = _QUESTION in dialogue.acts and Act("request", slot) in dialogue.acts
    is_asked = any(act.slot == slot for act in dialogue.acts)
    if is_offered and text in _KEYS:
        readings = (Reading((_KEYS[text],), 1.0),)
    elif any(act.slot == slot and act.act == "inform" for act in best):
        return replace(used, settled=used.settled | {slot}), readings
    elif is_offered and (other := _number_in(text, kind)):
        # Understanding may take the number after a no for what is refused.
        instead = Reading((Act("inform", slot, other),), readings[0].probability)
        return replace(used, settled=used.settled | {slot}), (instead, *readings[1:])
    informed = Act("inform", slot, numbers[slot])
    if kind.means_calling_number(text, is_asked):
        # "The one I'm calling from" is no count, choice or question.
        beside = (a for a in best if a.act == "note" or (a.act == "inform" and not is_asked))
        readings = (Reading((*beside, informed), 1.0, None if is_asked else readings[0].intent),)
    elif is_offered:
        readings = _with_answer(readings, informed)
    if informed in readings[0].acts:
        return CallingNumber(used.settled | {slot}, used.borrowed | {numbers[slot]}), readings
    if any(informed in reading.acts for reading in readings):
        readings = tuple(each for each in readings if informed not in each.acts)
    is_settled = is_offered and not has(best, "repeat", "wait", "request")
    return replace(used, settled=used.settled | {slot}) if is_settled else used, readings


def _numbers(domain: Domain, dialogue: DialogueState, caller: str | None) -> dict[str, str]:
    """For each phone slot of a task that proves nothing."""
    task = domain.tasks[dialogue.task]
    kinds = ((slot, domain.types[slot]) for slot in (*task.slots, *task.optional))
    phones = ((slot, kind) for slot, kind in kinds if isinstance(kind, PhoneType))
    numbers = {slot: kind.of_caller(caller) for slot, kind in phones if caller and not task.manages}
    return {slot: number for slot, number in numbers.items() if number}


def _number_in(text: str, kind: PhoneType) -> str | None:
    found = (match.value for match in kind.find(kind.words(text), ANY_DAY) if match.weight == 1)
    return next((number for number in found if not kind.problem(number, ANY_DAY)), None)


def _slot_meant(asked: Acts, slots: Collection[str]) -> str | None:
    named = [act.slot for act in asked if act.act == "request" and act.slot in slots]
    return named[0] if named else next(iter(slots)) if len(slots) == 1 else None


def _with_answer(readings: Readings, informed: Act) -> Readings:
    """A no turns down no value: the line just asks for another number."""

    def meant(act: Act, acts: Acts) -> Act:
        if act.act == "negate":
            return Act("ack")
        return informed if act.act in ("affirm", "ack") and not has(acts, "negate") else act

    return tuple(
        replace(each, acts=tuple(dict.fromkeys(meant(act, each.acts) for act in each.acts)))
        for each in readings
    )
