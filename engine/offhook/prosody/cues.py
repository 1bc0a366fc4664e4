"""The signs of doubt in a turn, beyond what its words and the caller's habits explain."""

import re
from collections.abc import Sequence
from math import log
from statistics import median_high
from typing import NamedTuple

from offhook.acts import Acts, has
from offhook.languages.language import Language
from offhook.tone import Features


class DoubtCue(NamedTuple):
    """Adds nothing at `none`, and `weight` to the log odds of doubt from `full` on."""

    feature: str
    none: float
    full: float
    weight: float

    def doubt(self, cues: Features) -> float:
        reached = (cues[self.feature] - self.none) / (self.full - self.none)
        return self.weight * min(1.0, max(0.0, reached))


# The weights are set, not fitted. An ordinary turn is 0 in each.
CUES = (
    DoubtCue("delay_s", 1.0, 3.5, 1.6),
    DoubtCue("rise_semitones", 1.5, 3.5, 1.3),
    # Sure speakers often end a sentence on a rise, but seldom a bare answer.
    DoubtCue("bare_rise_semitones", 2.0, 3.5, 1.8),
    DoubtCue("filled_pauses", 0.0, 2.0, 1.8),
    DoubtCue("pause_s", 0.25, 0.45, 1.3),
    DoubtCue("slowness", -0.8, 0.7, 1.9),
    DoubtCue("softness_z", 0.0, 1.5, 0.8),
)

# What a fluent speaker takes: a drawn-out ending, and then so long for each syllable.
_ENDING_S, _SYLLABLE_S = 0.2, 0.2
_MOST_BARE_WORDS, _FEWEST_DICTATED = 3, 3
# How much longer a pause may be between groups of digits, and between clauses or items.
_DICTATION_PAUSE_S, _CLAUSE_PAUSE_S = 1.0, 0.4
_CLAUSE_BREAK = re.compile(r"(\w+)[,.;:?!] +\w")
# A corpus from before the rise was measured has only the slope of an ending this long.
_SLOPE_S = 0.24
_HABIT_TURNS = 5


class Purpose(NamedTuple):
    """What the turn does, where that explains how it sounds."""

    asks: bool = False
    lists: bool = False

    @classmethod
    def of(cls, acts: Acts, asks: bool = False) -> "Purpose":
        items = {act.item for act in acts if act.act == "inform" and act.item is not None}
        return cls(asks or has(acts, "request", "confirm"), len(items) > 1)


def cues_of(measured: Features, text: str, purpose: Purpose, language: Language) -> Features:
    words = [word for word in language.words(text) if word not in language.hesitations]
    spelled = [
        len(word) if word.isdigit() else 1
        for word in words
        if word.isdigit() or word in language.figures.lengths or len(word) == 1
    ]
    is_dictated = sum(spelled) >= _FEWEST_DICTATED and 2 * sum(spelled) > len(words)
    is_short = len(words) - is_dictated * len(spelled) <= _MOST_BARE_WORDS
    is_bare = is_short and language.courtesies.isdisjoint(words)
    has_clauses = purpose.lists or any(
        word.lower() not in language.hesitations for word in _CLAUSE_BREAK.findall(text)
    )
    allowed_s = _DICTATION_PAUSE_S if is_dictated else _CLAUSE_PAUSE_S * has_clauses
    rise = measured.get("final_rise_semitones", measured["final_slope_semitones_per_s"] * _SLOPE_S)
    rise = 0.0 if purpose.asks or purpose.lists else rise
    fluent_s = _ENDING_S + _SYLLABLE_S * _syllables(text, language)
    return {
        "delay_s": measured["delay_s"],
        "rise_semitones": rise,
        "bare_rise_semitones": rise * is_bare,
        "filled_pauses": measured["filled_pauses"],
        "pause_s": measured.get("longest_pause_s", measured["silence_s"]) - allowed_s,
        "slowness": log(max(measured["speaking_s"], _ENDING_S / 2) / fluent_s),
        "softness_z": -measured["intensity_mean_z"],
    }


def beyond_habit(cues: Features, earlier: Sequence[Features]) -> Features:
    """What a caller has done in most of their last turns is their way of speaking."""
    unusual = {}
    for cue in CUES:
        # Whoever ends their sentences on a rise ends their bare answers so too.
        name = cue.feature.removeprefix("bare_")
        habit = median_high([0.0, *(turn[name] for turn in earlier[-_HABIT_TURNS:])])
        unusual[cue.feature] = cues[cue.feature] - (habit if habit > max(0.0, cue.none) else 0.0)
    return unusual


def _syllables(text: str, language: Language) -> int:
    phonetics = language.phonetics
    # A long numeral is said digit by digit.
    said = language.spoken(re.sub(r"\d{3,}", lambda digits: " ".join(digits[0]), text))
    return sum(max(1, phonetics.syllables(phonetics.sounds(word))) for word in said)
