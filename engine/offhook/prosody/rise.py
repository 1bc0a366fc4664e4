"""How far the pitch rises at the end of an utterance, whatever the pitch tracker got wrong."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

# No voice moves this far from one frame to the next.
_LEAP_SEMITONES = 2.5
# The tracker may lose a voice for this long.
_DROPPED_FRAMES = 2
# A shorter stretch of pitch is a consonant's noise, or creak.
_LEAST_FRAMES = 3
# A stretch this far from the voice is a hiss. One that far from the stretch before has slipped.
_STRAY_SEMITONES, _SLIP_SEMITONES, _OCTAVE = 15.0, 8.0, 12.0
# A stretch this much fainter than the voice is a breath, or someone else.
_FAINT_DB = 18.0
# Until it is this near to its level, a voice is still gliding up out of its first consonant.
_ONSET_DB = 8.0
# Of voicing: about two syllables.
_ENDING_FRAMES = 18


def final_rise(hz: Floats, db: Floats) -> float:
    """In semitones, and negative for a fall. It reads the last voicing, so a cut end has one."""
    ending = _voice(hz, db)[-_ENDING_FRAMES:]
    if len(ending) <= _LEAST_FRAMES:
        return 0.0
    # A peak that the voice comes down from is an accent. One frame alone makes no peak.
    fallen = max(0.0, np.sort(ending)[-2] - np.median(ending[-_LEAST_FRAMES:]))
    return float(slope(np.arange(len(ending)), ending) * (len(ending) - 1) - fallen)


def slope(frames: NDArray[np.intp], semitones: Floats) -> float:
    """The median over all pairs of frames (Theil and Sen), which one bad frame cannot tip."""
    earlier, later = np.triu_indices(len(frames), 1)
    rises = semitones[later] - semitones[earlier]
    return float(np.median(rises / (frames[later] - frames[earlier])))


def _voice(hz: Floats, db: Floats) -> Floats:
    """The semitones of the smooth stretches of the caller's voice, brought into one octave."""
    voiced = np.flatnonzero(hz)
    pitch = 12 * np.log2(np.maximum(hz, 1.0))
    gaps, leaps = np.diff(voiced) - 1, np.abs(np.diff(pitch[voiced]))
    breaks = np.flatnonzero((gaps > _DROPPED_FRAMES) | (leaps > _LEAP_SEMITONES)) + 1
    stretches = [each for each in np.split(voiced, breaks) if len(each) >= _LEAST_FRAMES]
    if not stretches:
        return pitch[:0]
    smooth = np.concatenate(stretches)
    loud = smooth[db[smooth] >= np.median(db[smooth])]
    usual, level = np.median(pitch[loud]), np.median(db[loud])
    kept: list[NDArray[np.intp]] = []
    for stretch in stretches:
        apart = np.median(pitch[stretch]) - usual
        if abs(apart) > _STRAY_SEMITONES or db[stretch].max() < level - _FAINT_DB:
            continue
        step = pitch[stretch[0]] - pitch[kept[-1][-1]] if kept else apart
        if min(abs(step), abs(apart)) > _SLIP_SEMITONES:
            pitch[stretch] -= np.copysign(_OCTAVE, step)
        kept.append(stretch)
    if not kept:
        return pitch[:0]
    frames = np.concatenate(kept)
    return pitch[frames[np.argmax(db[frames] > level - _ONSET_DB) :]]
