"""Takes the caller's answer to "are you asking about this, or about that?"."""

from offhook.acts import (
    DONTCARE,
    Act,
    Move,
    Reading,
    Readings,
    TaughtAnswer,
    Unserved,
    has,
    offered_questions,
)

_PLACES = {"1": 0, "2": 1, "last": -1}
# The answer is to this question, and to none that the line asked before it.
_ANSWERS = ("affirm", "negate", "choose", "reqalts")


def question_meant(
    asked: Move, readings: Readings, unserved: Unserved | None
) -> tuple[Readings, Unserved | None]:
    """A yes to two questions gets both answers. After a no, the first words stay unanswered."""
    if not readings:
        return readings, unserved
    names, best = offered_questions(asked.acts), readings[0]
    rest = tuple(act for act in best.acts if act.act not in _ANSWERS and not _is_either(act))
    agrees = has(best.acts, "affirm") or best.acts == (Act("ack"),)
    if asked.wording == "taught_question" and agrees and not has(best.acts, "negate"):
        taught = TaughtAnswer(asked.facts["first"], asked.facts["message"])
        return (Reading(rest, 1.0, best.intent),), Unserved(True, "", taught, sure=True)
    if rest == best.acts:
        return readings, unserved
    places = [_PLACES.get(act.value or "") for act in best.acts if act.act == "choose"]
    if has(rest, "request"):
        names = []
    elif places and (place := places[0]) is not None and place < len(names):
        names = [names[place]]
    elif has(best.acts, "negate", "reqalts", "choose"):
        names = []
        if not (best.intent or has(rest, "inform")):
            unserved = unserved or Unserved(is_question=True, words=asked.facts["heard"])
    requests = tuple(Act("request", name) for name in names)
    return (Reading((*requests, *rest), 1.0, best.intent),), None if names else unserved


def _is_either(act: Act) -> bool:
    return act.slot is None and act.value == DONTCARE
