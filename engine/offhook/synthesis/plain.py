"""What goes into any voice and what comes out: words without commands, sound without padding."""

import unicodedata

import numpy as np

from offhook.sound.samples import Samples

# [[...]] holds phonemes, <...> is SSML or SAPI markup, and \ starts a SAPI or macOS tag.
_MARKUP = frozenset("[]<>\\")
_SILENCE = 0.01
_LEAD_S = 0.004
_TAIL_S = 0.15


def plain_text(text: str) -> str:
    """The text without anything that a voice would obey. Empty if there is nothing to say."""
    kept = "".join(" " if c in _MARKUP or unicodedata.category(c)[0] == "C" else c for c in text)
    return " ".join(kept.split()) if any(c.isalnum() for c in kept) else ""


def trim_silence(samples: Samples, rate: int) -> Samples:
    """Silence before the first word only delays the reply. A breath is kept after the last."""
    level = np.abs(samples)
    loud = np.flatnonzero(level > _SILENCE * level.max(initial=0))
    if not len(loud):
        return samples[:0]
    sound = samples[max(0, loud[0] - round(_LEAD_S * rate)) : loud[-1] + 1]
    return np.pad(sound, (0, round(_TAIL_S * rate)))
