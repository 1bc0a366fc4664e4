"""How a simulated turn is given, beside what it says: by keys, by letters, or hesitantly."""

from collections.abc import Sequence
from random import Random

from offhook.acts import Acts, Move, asked_slot
from offhook.dialogue.policy.thresholds import FAINT, HESITANT
from offhook.languages.wish import is_wish

# The shares of hesitant turns, and of others, that are heard as uncertain enough for a check.
_CAUGHT, _FALSE_ALARMS = 0.8, 0.03
_KEYED = {
    "keypad_yes_no": ("affirm", "negate"),
    "keypad_choice": ("choose", "inform"),
    "keypad_choices": ("choose", "inform"),
}
_OF_A_VALUE = (
    "keypad_letters",
    "keypad_digits",
    "keypad_date",
    "keypad_birth_date",
    "keypad_time",
    "keypad_amount",
)


def is_keyed(said: Sequence[Move], acts: Acts) -> bool:
    """The line has suggested keys, and they can give the whole of this answer."""
    if len(acts) != 1 or not said or is_wish(acts[0].value):
        return False
    hint, asked = said[-1].wording, asked_slot(tuple(act for move in said for act in move.acts))
    if hint in _OF_A_VALUE:
        return (acts[0].act, acts[0].slot) == ("inform", asked)
    return acts[0].act in _KEYED.get(hint, ()) and acts[0].slot in (None, asked)


def heard_uncertainty(hesitates: bool, random: Random) -> float:
    if random.random() < (_CAUGHT if hesitates else _FALSE_ALARMS):
        return random.uniform(HESITANT, 1.0 if hesitates else 1.5 * HESITANT)
    return random.uniform(FAINT, HESITANT) if hesitates else random.uniform(0.0, 1.2 * FAINT)
