"""Whether what Whisper wrote can be what was said, judged by the sound."""

import re
from math import log

from offhook.acts import Hypothesis
from offhook.recognition.whisper.stretches import Stretch

# Stopping early is cheap in log probability, and would turn "yes, but not today" into "yes".
# So a hypothesis pays for the speech that it is too short for, at a slow and at a usual pace in
# letters a second, and for a missing full stop.
_COSTS_A_SECOND = {8: 3.0, 14: 2.0}
_UNFINISHED_COST = 1.5
# A decoder that has run out of speech tends to begin again.
_SAID_AGAIN, _AGAIN_COST = re.compile(r"(.+?)[.?!](?: \1[.?!]?)+", re.IGNORECASE), 2.0
# The log odds of speech below which a hearing is put down to noise.
_SPEECH_ODDS = 3.0
# The detector takes a singer or a reed for a voice, so held notes need better odds, and its own
# count only so far.
_SPEECH_ODDS_OF_NOTES, _MOST_VOICE_ODDS_OF_NOTES = 5.3, 6.0


def misfit(text: str, stretch: Stretch) -> float:
    """What a hearing loses, in log probability."""
    again = _SAID_AGAIN.fullmatch(text)
    once = again[1] if again else text
    return (
        sum(cost * stretch.unexplained_s(once, pace) for pace, cost in _COSTS_A_SECOND.items())
        + _UNFINISHED_COST * (not text.endswith((".", "?", "!")))
        + _AGAIN_COST * bool(again)
    )


def is_speech(best: Hypothesis, stretch: Stretch, no_speech: float) -> bool:
    """Primed, Whisper hears "yes" in a clatter of pans. No one sign of that is sure, so three
    are added: the voice detector's, Whisper's own no-speech token, and how well the words fit.
    """
    fit = best.score / max(1, len(best.text.split()))
    voice, words = _logit(stretch.voice), fit - _logit(no_speech)
    if min(voice, _MOST_VOICE_ODDS_OF_NOTES) + words > _SPEECH_ODDS_OF_NOTES:
        return True
    return voice + words > _SPEECH_ODDS and not stretch.is_held_notes()


def _logit(probability: float) -> float:
    return log((probability + 1e-6) / (1 - probability + 1e-6))
