"""Release 0.1 measured with Praat itself, and the trees that it trained hold Praat's numbers."""

from dataclasses import asdict
from types import SimpleNamespace

import numpy as np
import pytest

from benchmarks.certainty import SETS, recordings
from offhook.prosody import measure
from offhook.sound.samples import RATE
from tests.support.needs import shared_data
from tests.support.speech import english

parselmouth = pytest.importorskip("parselmouth")


class Praat(parselmouth.Sound):
    """Praat as release 0.1 called it, whatever it is asked for now."""

    def to_pitch(self, *_):
        pitch = self.to_pitch_ac(0.02, 65.0, pitch_ceiling=500.0)
        return SimpleNamespace(times=pitch.xs, values=lambda: pitch.selected_array["frequency"])

    def to_intensity(self, *_):
        intensity = super().to_intensity(time_step=0.02)
        return SimpleNamespace(times=intensity.xs, values=lambda: intensity.values[0])


def assert_measured_alike(samples):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(measure.praatfan_gpl, "Sound", Praat)
        then = measure.measure(samples)
    now = measure.measure(samples)
    assert bool(now) == bool(then)
    if now:
        found, wanted = asdict(now), asdict(then)
        assert found.pop("contour_hz") == pytest.approx(wanted.pop("contour_hz"), abs=1)
        assert found == pytest.approx(wanted, abs=0.01)
    return now


@pytest.mark.parametrize("text", ["Yes.", "Um, from Boston, I think? And then to Denver."])
def test_synthetic_speech(text):
    assert assert_measured_alike(english(text))


@pytest.mark.parametrize("corpus", SETS.values())
def test_real_recordings(corpus):
    clips = recordings(shared_data(f"{corpus}.jsonl"), 30)
    assert sum(bool(assert_measured_alike(samples)) for samples, _ in clips) >= 27


@pytest.mark.parametrize("length", [RATE // 5, RATE])
def test_sounds_that_are_not_speech(length):
    click, hiss = np.eye(1, length, length // 2)[0], np.random.default_rng(0).normal(size=length)
    for sound in (click, np.ones(length), hiss * 1e-20, hiss.clip(-1, 1)):
        assert_measured_alike(sound.astype(np.float32))
