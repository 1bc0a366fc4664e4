"""Repeating what was just heard, on the way to the next question."""

from offhook.acts import Act, Facts, Move
from offhook.dialogue.moves import Moves
from offhook.dialogue.state import DialogueState
from offhook.languages.wish import is_indifferent, is_wish, read_wish


def echo(values: Facts, state: DialogueState) -> Moves:
    fresh = {slot: v for slot, v in values.items() if state.is_fresh(slot) and _is_news(v)}
    acts = tuple(Act("implicit_confirm", slot, value) for slot, value in fresh.items())
    return (Move("implicit_confirm", acts, fresh),) if fresh else ()


def _is_news(value: str) -> bool:
    """To turn an offer down is not to wish for something new."""
    return not (is_indifferent(value) or (is_wish(value) and read_wish(value).has("passed")))
