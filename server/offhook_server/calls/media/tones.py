"""Keys as pairs of tones in the audio (ITU-T Q.23), within the limits of Q.24.

Every 5 ms, the last 35 ms are a key if two steady sines at its pitches explain nearly all of them.
A tone of 40 ms fills one such window, and one of 23 ms cannot.
"""

from dataclasses import dataclass

import numpy as np
from scipy.fft import rfft

from offhook.sound.samples import RATE, Samples

ROWS_HZ, COLUMNS_HZ = (697, 770, 852, 941), (1209, 1336, 1477)
KEYS = "123456789*0#"
# The power of a sine at 0 dBm0, where G.711's full scale is 1.
DBM0 = 0.5 * 10**-0.317

# Q.24 accepts 1.5% and 2 Hz, and rejects 3.5%.
_TOLERANCE = 0.02
# It accepts each tone from -25 dBm0, or -32 in some countries, and rejects -55.
_FAINTEST = DBM0 * 10**-3.6
# It accepts a high tone that is 8 dB the weaker, or 6 dB the stronger.
_LEAST_TWIST, _MOST_TWIST = 10**-0.9, 10**0.7
# The tones' share of the power. Noise that is 15 dB down leaves 0.97.
_PURITY = 0.92
# Two harmonics of a high voice can pass for a key, but have others beside them. Q.23 keeps a
# key's own distortion 20 dB down.
_NEXT_HARMONIC = 0.01
# The most that the tones' beating and noise make one 5 ms stronger than another.
_RIPPLE = 1.8

_HOP = RATE // 200
_WINDOW_HOPS = 7
_WINDOW = _WINDOW_HOPS * _HOP
# A press ends once the sound has been 10 dB down for 30 ms: a pause of 40 ms parts two presses,
# and a lost packet does not. It also ends after 100 ms of some other sound.
_FADED, _PAUSE_HOPS, _IMPURE_HOPS = 0.1, 6, 20
# For this long, a faded tone is the echo of the last.
_ECHO_HOPS = 60

# Every second sample is enough for these pitches.
_POINTS = 2048
_BIN_HZ = RATE / 2 / _POINTS
_LOW, _MIDDLE, _HIGH = (round(hertz / _BIN_HZ) for hertz in (640, 1070, 1560))


@dataclass(frozen=True, slots=True)
class _Tone:
    key: str
    power: float


class ToneDetector:
    def __init__(self) -> None:
        # The start of the next window.
        self._kept = np.zeros(_WINDOW - _HOP, np.float32)
        self._last = _Tone("", 0.0)
        self._impure_hops = self._faded_hops = _ECHO_HOPS
        # The key whose tone has not ended yet.
        self.held: str | None = None

    def push(self, samples: Samples) -> tuple[Samples, str]:
        """The same audio, at once and with known tones silenced, and the keys that began in it."""
        before, audio = len(self._kept), np.concatenate([self._kept, samples])
        hops = audio[: len(audio) - len(audio) % _HOP].reshape(-1, _HOP)
        self._kept = audio[(len(hops) - _WINDOW_HOPS + 1) * _HOP :].copy()
        powers = (np.einsum("ij,ij->i", hops, hops) / _HOP).tolist()
        pressed, silenced = "", []
        for first in range(len(hops) - _WINDOW_HOPS + 1):
            start, window = first * _HOP, powers[first : first + _WINDOW_HOPS]
            pressed += self._follow(_tone(audio[start : start + _WINDOW], window), window[-1])
            if self.held:
                silenced.append(start)
        if not (silenced or self.held):
            return samples, pressed
        for start in silenced:
            audio[start : start + _WINDOW] = 0
        if self.held:
            audio[len(hops) * _HOP :] = 0
        return audio[before:], pressed

    def _follow(self, tone: _Tone | None, latest_power: float) -> str:
        faded = self._last.power * _FADED
        self._faded_hops = self._faded_hops + 1 if latest_power < faded else 0
        self._impure_hops += 1
        if tone and (tone.power > faded or self._impure_hops > _ECHO_HOPS):
            is_new = tone.key != self.held
            self._last, self.held = tone, tone.key
            self._impure_hops = self._faded_hops = 0
            return tone.key if is_new else ""
        if self._faded_hops >= _PAUSE_HOPS or self._impure_hops >= _IMPURE_HOPS:
            self.held = None
        return ""


def _tone(window: Samples, hop_powers: list[float]) -> _Tone | None:
    power = sum(hop_powers) / _WINDOW_HOPS
    # A key is level throughout. This spares nearly all speech the spectrum.
    if power < 2 * _FAINTEST or _RIPPLE * min(hop_powers) < max(hop_powers):
        return None
    narrow = window[::2]
    spectrum = np.abs(rfft(narrow, _POINTS))
    row_bin = _LOW + int(spectrum[_LOW:_MIDDLE].argmax())
    column_bin = _MIDDLE + int(spectrum[_MIDDLE:_HIGH].argmax())
    step = column_bin - row_bin
    bins = [row_bin, column_bin, abs(row_bin - step), column_bin + step]
    low, high, below, above = (2 * (spectrum[bins] / len(narrow)) ** 2).tolist()
    if low + high < _PURITY * power or min(low, high) < _FAINTEST:
        return None
    if max(below, above) > _NEXT_HARMONIC * power:
        return None
    row, column = _nearest(row_bin, ROWS_HZ), _nearest(column_bin, COLUMNS_HZ)
    if row is None or column is None or not _LEAST_TWIST < high / low < _MOST_TWIST:
        return None
    return _Tone(KEYS[row * len(COLUMNS_HZ) + column], power)


def _nearest(at: int, pitches_hz: tuple[int, ...]) -> int | None:
    off_hz = ((abs(at * _BIN_HZ - hertz), hertz) for hertz in pitches_hz)
    return next((n for n, (off, hz) in enumerate(off_hz) if off < _TOLERANCE * hz + _BIN_HZ), None)
