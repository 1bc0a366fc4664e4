"""How long the line waits. docs/engine/speech.md gives the reasons."""

from typing import Any

from offhook.acts import has
from offhook.tone import Prosody
from offhook.turn import Reply, Turn

# Speech that opens a turn, and the more that it takes to stop a prompt.
ONSET_MS = 64
BARGE_IN_MS = 160

# The pause that ends a turn.
YES_NO_PAUSE_MS = 128
SURE_PAUSE_MS = 160
WHOLE_PAUSE_MS = 380
ROUNDED_PAUSE_MS = 480
FULL_PAUSE_MS = 800
DICTATION_PAUSE_MS = 1500

# Speech that is noticed this soon after a turn's last word may be the rest of it: 1.2 s of thought,
# the gap that two words have anyway, and the onset.
GOING_ON_MS = 1600
# So may speech this soon into a late reply, which it cannot be an answer to.
REACTION_MS = 500

NEXT_KEY_MS = 4000
# An entry that is as long as an answer can be still waits this long, lest it be longer.
LAST_KEY_MS = 1000
# A key that follows an unclosed entry this closely is its tail, and answers no new question.
TAIL_KEY_MS = 800
# The most keys that one entry can hold.
LONGEST_ENTRY = 64

# From the end of a prompt until the line asks again.
NO_INPUT_MS = 7000
HOLDING_NO_INPUT_MS = 45_000
TYPING_NO_INPUT_MS = 120_000

# How long a hook may keep the caller in silence, at first and after each "one moment".
STALL_MS = 1200
STALL_AGAIN_MS = 10_000

# The last word is still on its way to the caller when it has been played here.
LAST_WORD_MS = 400


def pause_ms(asked: Reply, turn: Turn[Any], prosody: Prosody | None) -> int:
    """The pause after which `turn` is taken as the whole answer to `asked`."""
    if turn.is_final or turn.finish == "open":
        return full_pause_ms(asked)
    if turn.finish == "rounded":
        return ROUNDED_PAUSE_MS
    # A recogniser leaves out an "uh", and spells a drawn-out word as any other.
    if turn.finish == "whole" or (prosody and prosody.filled_pauses):
        return WHOLE_PAUSE_MS
    gives_value = turn.heard and has(turn.heard.acts, "inform")
    is_yes_or_no = has(asked.acts, "confirm", "reqmore") and not gives_value
    return YES_NO_PAUSE_MS if is_yes_or_no else SURE_PAUSE_MS


def no_input_ms(asked: Reply, typing: bool) -> int:
    if typing:
        return TYPING_NO_INPUT_MS
    return HOLDING_NO_INPUT_MS if asked.holding else NO_INPUT_MS


def full_pause_ms(asked: Reply) -> int:
    return DICTATION_PAUSE_MS if asked.expectation.dictation else FULL_PAUSE_MS
