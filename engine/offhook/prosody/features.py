"""A turn's features, with pitch and intensity as z-scores for the caller so far (Ahmad §6.3)."""

from dataclasses import asdict, dataclass, field, fields, replace
from math import log, sqrt

from offhook.languages.language import Language
from offhook.tone import Features, Prosody

_LEVELS = ("min", "max", "mean", "sd")
# Only the built-in cues read these, so a corpus that lacks them still fits a tree.
_FOR_CUES = ("final_rise_semitones", "longest_pause_s")
NAMES = (
    *(f"{track}_{level}_z" for track in ("pitch", "intensity") for level in _LEVELS),
    *(each.name for each in fields(Prosody) if not each.name.endswith(("_hz", "_db", *_FOR_CUES))),
    "slowness",
)

# What a fluent speaker takes: a drawn-out last syllable, and then so many letters a second.
_LAST_SYLLABLE_S, _LETTERS_A_SECOND, _LETTERS_A_FIGURE = 0.3, 15, 4


@dataclass(frozen=True, slots=True)
class _Moments:
    weight: float = 0.0
    total: float = 0.0
    squares: float = 0.0

    def plus(self, weight: float, mean: float, sd: float) -> "_Moments":
        squares = self.squares + weight * (sd**2 + mean**2)
        return _Moments(self.weight + weight, self.total + weight * mean, squares)

    def scores(self, name: str, low: float, high: float, mean: float, sd: float) -> Features:
        usual = self.total / self.weight
        # A monotone would otherwise make every hertz look like a leap.
        spread = sqrt(max(self.squares / self.weight - usual**2, 1.0))
        levels = {"min": low - usual, "max": high - usual, "mean": mean - usual, "sd": sd}
        return {f"{name}_{level}_z": value / spread for level, value in levels.items()}


@dataclass(frozen=True, slots=True)
class CallerVoice:
    """The caller's voice over the turns so far."""

    pitch: _Moments = field(default_factory=_Moments)
    intensity: _Moments = field(default_factory=_Moments)
    # The cues of each turn.
    shown: tuple[Features, ...] = ()

    def after(self, said: Prosody) -> "CallerVoice":
        return CallerVoice(
            self.pitch.plus(said.speaking_s, said.pitch_mean_hz, said.pitch_sd_hz),
            self.intensity.plus(said.speaking_s, said.intensity_mean_db, said.intensity_sd_db),
            self.shown,
        )

    def showing(self, cues: Features) -> "CallerVoice":
        return replace(self, shown=(*self.shown, cues))


def features(said: Prosody, text: str, voice: CallerVoice, language: Language) -> Features:
    """`voice` includes this turn, so a first turn is measured against itself."""
    raw = asdict(said)
    del raw["contour_hz"]
    pitch = [raw.pop(f"pitch_{level}_hz") for level in _LEVELS]
    intensity = [raw.pop(f"intensity_{level}_db") for level in _LEVELS]
    letters = sum(c.isalpha() + _LETTERS_A_FIGURE * c.isdigit() for c in text)
    # Recognisers write down some fillers and drop others, so the two counts overlap.
    fillers = max(
        said.filled_pauses, sum(word in language.hesitations for word in language.words(text))
    )
    return (
        voice.pitch.scores("pitch", *pitch)
        | voice.intensity.scores("intensity", *intensity)
        | raw
        | {"filled_pauses": fillers}
        | {"slowness": log(said.speaking_s / (_LAST_SYLLABLE_S + letters / _LETTERS_A_SECOND))}
    )
