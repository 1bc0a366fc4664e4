"""What the words of a turn say about whether the caller has finished it."""

from collections.abc import Callable
from datetime import datetime
from math import inf

from offhook.acts import Acts, has
from offhook.dialogue.state import Decision
from offhook.dialogue.tracking.update import Tracked
from offhook.domain.model import Domain
from offhook.turn import Finish

_CLEAR = 0.7
_WHOLE_BY_THEMSELVES = ("affirm", "repeat", "back", "restart", "wait", "help", "operator", "bye")
_MOST_WORDS_OF_A_NOISE = 2
# So few digits are said in one breath.
_LONGEST_GROUP = 3
# Of an open question's answers, a short one is more often a false start.
_LEAST_WORDS_OF_A_SENTENCE = 4
# By the line's language model. A fifth of coffee orders end on the drink, and half on the milk.
_LIKELY_END = 0.4


def finish(
    text: str,
    turn: Tracked,
    decision: Decision,
    domain: Domain,
    now: datetime,
    chance_of_end: Callable[[], float],
) -> Finish:
    language, on_a_value = domain.language, _ends_on_a_value(text, turn, decision, domain, now)
    said = language.words(text)
    trailing = language.hesitations | language.articles | language.leading_on
    if not on_a_value and trailing.intersection(said[-1:]):
        return "open"
    if _is_whole(turn, decision, on_a_value):
        return "sure" if len(said) == 1 or chance_of_end() >= _LIKELY_END else "whole"
    if len(said) < _LEAST_WORDS_OF_A_SENTENCE or asks_for_dictation(turn.proposed, domain):
        return "open"
    if on_a_value:
        return "sure" if chance_of_end() >= _LIKELY_END else "rounded"
    # A question, or a wish that names no value yet.
    asks = _is_clear(turn, decision) and not has(turn.acts, "inform", "negate", "deny", "change")
    return "rounded" if asks and chance_of_end() >= _LIKELY_END else "open"


def _is_whole(turn: Tracked, decision: Decision, on_a_value: bool) -> bool:
    if not has(turn.acts, "inform"):
        # A no is often followed by the right value, which then answers the next question as well.
        whole = (*_WHOLE_BY_THEMSELVES, *["negate"] * has(turn.proposed, "confirm"))
        return _is_clear(turn, decision) and all(act.act in whole for act in turn.acts)
    if decision.state.items or not on_a_value:
        return False
    given = {act.slot for act in turn.acts if act.act == "inform"}
    asked = {act.slot for act in turn.proposed if act.act in ("request", "select")}
    # After an open question there is no telling what is still to come, until nothing is missing.
    return asked == given or has(decision.state.acts, "read_back", "offer")


def _is_clear(turn: Tracked, decision: Decision) -> bool:
    return bool(turn.acts) and not decision.commit and turn.readings[0].probability >= _CLEAR


def _ends_on_a_value(
    text: str, turn: Tracked, decision: Decision, domain: Domain, now: datetime
) -> bool:
    """On one that can be used, and that more digits could not lengthen."""
    given = {act.slot for act in turn.acts if act.act == "inform"}
    slots = [slot for name, slot in domain.slots.items() if name in given]
    if not (slots and _is_clear(turn, decision)) or has(decision.state.acts, "invalid"):
        return False
    if any(slot.type.dictated and slot.spec.length is None for slot in slots):
        return False
    said = domain.language.words(text)
    end = len(said) - len(domain.language.courtesies.intersection(said[-1:]))
    return any(mention.end >= end for mention in domain.lexicon.mentions(said, now))


def is_ignorable(text: str, turn: Tracked, domain: Domain) -> bool:
    if turn.acts:
        return all(act.act == "ack" for act in turn.acts)
    return len(domain.language.words(text)) <= _MOST_WORDS_OF_A_NOISE


def asks_for_dictation(system_acts: Acts, domain: Domain) -> bool:
    asked = (act.slot for act in system_acts if act.act == "request" and act.slot)
    slots = (domain.slots[slot] for slot in asked)
    return any(s.type.dictated and (s.spec.length or inf) > _LONGEST_GROUP for s in slots)


def asks_for_a_name(system_acts: Acts, domain: Domain) -> bool:
    asked = (act.slot for act in system_acts if act.act == "request" and act.slot)
    return any(domain.slots[slot].type.name in ("name", "address", "email") for slot in asked)
