"""Synthetic music, of the kinds that a caller's hold button plays. Each seed is another piece."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from scipy.signal import lfilter

from offhook.sound.samples import RATE, Samples

Wave = NDArray[np.float64]
Instrument = Callable[[float, Wave, np.random.Generator], Wave]

_SCALES = ((0, 2, 4, 5, 7, 9, 11), (0, 2, 3, 5, 7, 8, 10))
_FORMANTS_HZ = ((730, 1090, 2440), (530, 1840, 2480), (300, 870, 2240), (570, 840, 2410))
_BARS = 8


def _partials(hertz: float, time: Wave, weights: Wave, vibrato: float = 0.0) -> Wave:
    phase = 2 * np.pi * hertz * time + vibrato * hertz / 5.5 * np.sin(2 * np.pi * 5.5 * time)
    numbers = np.arange(1, min(len(weights), int(4000 / hertz)) + 1)
    waves = np.sin(np.outer(numbers, phase).astype(np.float32))
    return np.asarray(weights[: len(numbers)] @ waves / np.linalg.norm(weights))


def _piano(hertz: float, time: Wave, random: np.random.Generator) -> Wave:
    return _partials(hertz, time, 1 / np.arange(1, 9) ** 1.3) * np.exp(-3 * time)


def _chime(hertz: float, time: Wave, random: np.random.Generator) -> Wave:
    return _partials(2 * hertz, time, np.ones(1)) * np.exp(-2 * time)


def _organ(hertz: float, time: Wave, random: np.random.Generator) -> Wave:
    return _partials(hertz, time, np.array([1, 0.8, 0.5, 0.6, 0, 0.3]))


def _strings(hertz: float, time: Wave, random: np.random.Generator) -> Wave:
    return _partials(hertz, time, 1 / np.arange(1, 16), 0.008) * np.minimum(1, time / 0.08)


def _reed(hertz: float, time: Wave, random: np.random.Generator) -> Wave:
    return _resonant(_partials(hertz / 2, time, 1 / np.arange(1, 30), 0.004), (600, 1400), 250)


def _singer(hertz: float, time: Wave, random: np.random.Generator) -> Wave:
    source = _partials(hertz / 2, time, 1 / np.arange(1, 40), 0.025)
    vowel = _FORMANTS_HZ[random.integers(len(_FORMANTS_HZ))]
    breathy = source + 0.02 * random.standard_normal(len(time))
    return _resonant(breathy, vowel, 100) * np.minimum(1, time / 0.05)


def _resonant(source: Wave, centres_hz: tuple[int, ...], width_hz: float) -> Wave:
    radius = np.exp(-np.pi * width_hz / RATE)
    for centre in centres_hz:
        poles = [1, -2 * radius * np.cos(2 * np.pi * centre / RATE), radius**2]
        source = lfilter([1], poles, source)
    return np.asarray(0.7 * source / source.std())


# The melody's instrument, the chords' if any, and whether there are drums.
STYLES: dict[str, tuple[Instrument, Instrument | None, bool]] = {
    "piano": (_piano, _piano, False),
    "strings": (_strings, _strings, False),
    "organ and drums": (_organ, _organ, True),
    "chimes": (_chime, _chime, False),
    "reed and drums": (_reed, _piano, True),
    "solo reed": (_reed, None, False),
    "song": (_singer, _strings, True),
    "solo song": (_singer, None, False),
}


def style_of(seed: int) -> str:
    return list(STYLES)[seed % len(STYLES)]


def piece(seed: int, seconds: float) -> Samples:
    """Eight bars, over and over, about as loud as a caller."""
    random = np.random.default_rng(seed)
    lead, backing, drums = STYLES[style_of(seed)]
    beat = round(RATE * 60 / random.uniform(70, 140))
    tonic, scale = random.integers(55, 67), _SCALES[random.integers(2)]
    mix = np.zeros(_BARS * 4 * beat)

    def add(at: int, sound: Wave) -> None:
        edge = np.minimum(np.arange(len(sound)), np.arange(len(sound))[::-1])
        mix[at : at + len(sound)] += (sound * np.minimum(1, edge / 160))[: len(mix) - at]

    def play(instrument: Instrument, degree: int, at: int, length: int, gain: float) -> None:
        note = tonic + 12 * (degree // 7) + scale[degree % 7]
        add(at, gain * instrument(440 * 2 ** ((note - 69) / 12), np.arange(length) / RATE, random))

    at, degree = 0, 4
    while at < len(mix):
        length = round(beat * random.choice([0.5, 0.5, 1, 1, 1, 2, 3]))
        degree = int(np.clip(degree + random.integers(-2, 3), 0, 11))
        if random.random() > 0.15:
            play(lead, degree, at, length, 1)
        at += length
    for at in range(0, len(mix), 2 * beat) if backing else ():
        root = int(random.choice([0, 3, 4, 5]))
        for step in (-7, 0, 2, 4):
            play(backing or lead, root + step, at, 2 * beat, 0.25)
    time = np.arange(RATE // 5) / RATE
    for count, at in enumerate(range(0, len(mix), beat // 2) if drums else ()):
        noise = random.standard_normal(len(time))
        kick = np.sin(2 * np.pi * 9 * (1 - np.exp(-20 * time))) * np.exp(-15 * time)
        hat, snare = 0.2 * noise * np.exp(-90 * time), 0.7 * noise * np.exp(-25 * time)
        add(at, (kick, hat, snare, hat)[count % 4])
    level = 10 ** (random.uniform(-28, -18) / 20)
    return np.resize(mix * level / mix.std(), round(seconds * RATE)).astype(np.float32)
