"""Measures an utterance by Praat's algorithms, which every stored certainty tree was fitted to."""

import numpy as np
import praatfan_gpl
import soxr
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from offhook.prosody.rise import Floats, final_rise, slope
from offhook.sound.samples import RATE, Samples
from offhook.tone import Prosody

# The telephone's band holds all that is measured, and costs half as much.
_RATE = 8000
_STEP_S = 0.02
_FLOOR_HZ, _CEILING_HZ = 65.0, 500.0
# Praat's default, which sets the length of the window.
_INTENSITY_FLOOR_HZ = 100.0
_LEAST_VOICED_FRAMES = 4
# Silence is this far below the peak (Praat's default), or this near to the background.
_BELOW_PEAK_DB, _ABOVE_BACKGROUND_DB = 25.0, 6.0
# A shorter gap is a stop consonant.
_LEAST_PAUSE_FRAMES = 8
# The pitch tracker has jumped by an octave, or the voice has creaked.
_STRAY_SEMITONES = 10.0
_ENDING_FRAMES = 12
# An "uh" holds one pitch and one loudness for longer than a word does.
_FILLED_FRAMES, _FILLED_SEMITONES, _FILLED_DB = 16, 1.0, 4.0
_MOST_CONTOUR_POINTS = 120


def measure(samples: Samples) -> Prosody | None:
    """None for a silent or unvoiced sound."""
    if len(samples) < RATE // 5 or not samples.any():
        return None
    sound = praatfan_gpl.Sound(soxr.resample(samples, RATE, _RATE).astype(np.float64), _RATE)
    pitch = sound.to_pitch(_STEP_S, _FLOOR_HZ, _CEILING_HZ)
    intensity = sound.to_intensity(_INTENSITY_FLOOR_HZ, _STEP_S)
    db = np.interp(pitch.times(), intensity.times(), intensity.values()).clip(0)
    sounding = _sounding(db)
    tracked = np.nan_to_num(pitch.values()) * sounding
    hz = _without_strays(tracked)
    if np.count_nonzero(hz) < _LEAST_VOICED_FRAMES:
        return None
    first, *_, last = np.flatnonzero(sounding)
    speech = slice(first, last + 1)
    hz, db, sounding = hz[speech], db[speech], sounding[speech]
    voiced = np.flatnonzero(hz)
    pauses = [length for length in _run_lengths(~sounding) if length >= _LEAST_PAUSE_FRAMES]
    silent, ending = sum(pauses), voiced[-_ENDING_FRAMES:]
    return Prosody(
        *_statistics(hz[voiced]),
        float(voiced[hz[voiced].argmin()] / (len(hz) - 1)),
        float(hz.argmax() / (len(hz) - 1)),
        *_statistics(db[sounding]),
        voiced_share=len(voiced) / len(hz),
        silence_s=silent * _STEP_S,
        silence_share=silent / len(hz),
        speaking_s=(len(hz) - silent) * _STEP_S,
        total_s=len(hz) * _STEP_S,
        final_slope_semitones_per_s=slope(ending, _semitones(hz[ending])) / _STEP_S,
        filled_pauses=_filled_pauses(hz, db),
        contour_hz=tuple(map(round, hz[:: len(hz) // _MOST_CONTOUR_POINTS + 1].tolist())),
        final_rise_semitones=final_rise(tracked[speech], db),
        longest_pause_s=max(pauses, default=0) * _STEP_S,
    )


def _sounding(db: Floats) -> NDArray[np.bool_]:
    background = float(np.percentile(db, 10))
    over_background = min(background + _ABOVE_BACKGROUND_DB, db.max() - _ABOVE_BACKGROUND_DB)
    return np.asarray(db > max(db.max() - _BELOW_PEAK_DB, over_background))


def _without_strays(hz: Floats) -> Floats:
    if not hz.any():
        return hz
    apart = np.abs(_semitones(hz) - _semitones(np.median(hz[hz > 0], keepdims=True)))
    return np.where(apart < _STRAY_SEMITONES, hz, 0.0)


def _semitones(hz: Floats) -> Floats:
    return np.asarray(12 * np.log2(np.maximum(hz, 1.0)))


def _statistics(values: Floats) -> tuple[float, float, float, float]:
    return float(values.min()), float(values.max()), float(values.mean()), float(values.std())


def _run_lengths(flags: NDArray[np.bool_]) -> list[int]:
    edges = np.flatnonzero(np.diff(flags, prepend=False, append=False))
    return [int(length) for length in edges[1::2] - edges[::2]]


def _filled_pauses(hz: Floats, db: Floats) -> int:
    if len(hz) < _FILLED_FRAMES:
        return 0
    pitches, levels = (sliding_window_view(track, _FILLED_FRAMES) for track in (hz, db))
    flat = pitches.all(axis=1) & (np.ptp(_semitones(pitches), axis=1) < _FILLED_SEMITONES)
    return len(_run_lengths(flat & (np.ptp(levels, axis=1) < _FILLED_DB)))
