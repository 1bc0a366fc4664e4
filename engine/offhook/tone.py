"""How something was said, and how sure that sounded."""

from dataclasses import dataclass
from typing import Literal, get_args

Level = Literal["certain", "neutral", "uncertain"]
LEVELS: tuple[Level, ...] = get_args(Level)

# Features by name, as a corpus and a certainty model hold them.
Features = dict[str, float]


@dataclass(frozen=True, slots=True)
class Prosody:
    """One utterance as measured. The first 15 are table 6.2 of Ahmad's thesis."""

    pitch_min_hz: float
    pitch_max_hz: float
    pitch_mean_hz: float
    pitch_sd_hz: float
    # From 0 at the start of the speech to 1 at its end.
    pitch_min_position: float
    pitch_max_position: float
    intensity_min_db: float
    intensity_max_db: float
    intensity_mean_db: float
    intensity_sd_db: float
    voiced_share: float
    silence_s: float
    silence_share: float
    speaking_s: float
    total_s: float

    final_slope_semitones_per_s: float
    filled_pauses: int
    # Evenly spaced over the speech, with 0 where it is not voiced.
    contour_hz: tuple[int, ...]
    # From the end of the prompt; 0 for a caller who talked over it.
    delay_s: float = 0.0
    # Negative for a fall. Unlike the slope, it sees through octave errors and creak.
    final_rise_semitones: float = 0.0
    longest_pause_s: float = 0.0


@dataclass(frozen=True, slots=True)
class Certainty:
    certain: float = 0.0
    neutral: float = 1.0
    uncertain: float = 0.0

    def doubted(self, chance: float) -> "Certainty":
        """With another, independent reason to think the caller uncertain."""
        kept = 1 - chance
        return Certainty(self.certain * kept, self.neutral * kept, self.uncertain * kept + chance)
