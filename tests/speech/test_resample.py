import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from offhook.audio.telephone import through_telephone
from offhook.sound.resample import Resampler, resample

RATES = [(8000, 16000), (16000, 8000), (48000, 16000), (44100, 16000), (22050, 48000)]


def tone(hertz, rate, seconds=0.5):
    return (0.5 * np.sin(2 * np.pi * hertz * np.arange(int(rate * seconds)) / rate)).astype("f4")


def level_db(samples):
    middle = samples[len(samples) // 4 : -len(samples) // 4]
    return 10 * np.log10(np.mean(middle**2) / 0.125 + 1e-20)


@pytest.mark.parametrize(("source", "target"), RATES)
def test_a_tone_keeps_its_pitch_level_and_length(source, target):
    sound = tone(3000, source)
    for out in (resample(sound, source, target), Resampler(source, target).push(sound)):
        assert out.dtype == np.float32
        assert len(out) == target // 2
        assert np.abs(np.fft.rfft(out)).argmax() * 2 == 3000
        assert abs(level_db(out)) < 0.1


@pytest.mark.parametrize(("source", "target"), [(48000, 16000), (44100, 16000), (16000, 8000)])
def test_what_the_lower_rate_cannot_hold_does_not_alias(source, target):
    assert level_db(Resampler(source, target).push(tone(0.53 * target, source))) < -65


@pytest.mark.parametrize(("source", "target"), RATES)
def test_a_stream_is_at_most_3_ms_late(source, target):
    click = np.zeros(source // 50, np.float32)
    click[0] = 1
    assert Resampler(source, target).push(click).argmax() <= 0.003 * target


@given(st.sampled_from(RATES), st.lists(st.integers(0, 2000), max_size=8))
def test_a_stream_does_not_depend_on_how_it_is_cut(rates, cuts):
    sound = np.random.default_rng(0).standard_normal(2000, np.float32)
    stream = Resampler(*rates)
    pieces = [stream.push(piece) for piece in np.split(sound, sorted(cuts))]
    np.testing.assert_allclose(np.concatenate(pieces), Resampler(*rates).push(sound), atol=1e-5)


def test_the_telephone_passes_the_voice_band_and_adds_mu_law_noise():
    assert level_db(through_telephone(tone(5000, 22050), 22050)) < -60
    error = through_telephone(tone(1010, 16000), 16000) - tone(1010, 16000)
    assert -45 < level_db(error) < -30
