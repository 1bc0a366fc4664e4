"""How long the line waits. docs/engine/speech.md gives the reasons."""

from typing import Any

from offhook.acts import has
from offhook.turn import Reply, Turn

# Speech that opens a turn, and the more that it takes to stop a prompt.
ONSET_MS = 64
BARGE_IN_MS = 160

# Prosody is measured from this far into a pause, so that it is ready before the words are.
PROSODY_PAUSE_MS = 64

# The pause that ends a turn.
YES_NO_PAUSE_MS = 220
COMPLETE_PAUSE_MS = 380
ROUNDED_OFF_PAUSE_MS = 480
FULL_PAUSE_MS = 800
DICTATION_PAUSE_MS = 1500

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


def pause_ms(asked: Reply, turn: Turn[Any]) -> int:
    """The pause after which `turn` is taken as the whole answer to `asked`."""
    if turn.commit or turn.end:
        return full_pause_ms(asked)
    if not turn.complete:
        quick = turn.rounded_off and not asked.expectation.dictation
        return ROUNDED_OFF_PAUSE_MS if quick else full_pause_ms(asked)
    return YES_NO_PAUSE_MS if has(asked.acts, "confirm", "reqmore") else COMPLETE_PAUSE_MS


def key_pause_ms(asked: Reply, keys: str, slowest_gap_ms: float) -> float:
    """The pause after which these keys are taken as the whole entry."""
    is_choice = asked.max_keys == 1 and not has(asked.acts, "request")
    if is_choice or keys.endswith("#") or len(keys) >= LONGEST_ENTRY:
        return 0
    if len(keys) < asked.max_keys:
        return NEXT_KEY_MS
    return min(max(LAST_KEY_MS, 2 * slowest_gap_ms), NEXT_KEY_MS)


def no_input_ms(asked: Reply, typing: bool) -> int:
    if typing:
        return TYPING_NO_INPUT_MS
    return HOLDING_NO_INPUT_MS if asked.holding else NO_INPUT_MS


def full_pause_ms(asked: Reply) -> int:
    return DICTATION_PAUSE_MS if asked.expectation.dictation else FULL_PAUSE_MS
