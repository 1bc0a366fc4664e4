"""Gathers the packets of a steady background into lumps, which cost far less to listen to."""

import numpy as np

from offhook.sound.samples import Samples

_LUMP_S = 0.16
# A packet with this many times the background's energy may begin a word.
_STIR = 2.0
# The background is the quietest recent packet. Each second it may rise by this factor.
_RISE_A_S = 1.5
# 70 dB below full scale. Without it, the background would never rise from perfect silence.
_LEAST_ENERGY = 1e-7
# Nothing is held for this long after a stir, since a word's soft parts matter too.
_SETTLE_S = 0.3


class Lull:
    """No sample is lost or changed, and a packet that stirs is never kept waiting."""

    def __init__(self, rate: int) -> None:
        self._rate = rate
        self._background = 1.0
        self._calm_s = self._held_s = 0.0
        self._held: list[Samples] = []

    def push(self, samples: Samples, may_hold: bool) -> Samples | None:
        """The audio to listen to now, if any."""
        seconds = len(samples) / self._rate
        if not seconds:
            return samples
        energy = max(float(samples.dot(samples)) / len(samples), _LEAST_ENERGY)
        self._calm_s = self._calm_s + seconds if energy < _STIR * self._background else 0.0
        self._background = min(energy, self._background * _RISE_A_S ** min(seconds, 1.0))
        self._held.append(samples)
        self._held_s += seconds
        if may_hold and self._calm_s > _SETTLE_S and self._held_s < _LUMP_S:
            return None
        held, self._held, self._held_s = self._held, [], 0.0
        return np.concatenate(held) if len(held) > 1 else samples
