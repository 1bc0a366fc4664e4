"""Features against signals whose pitch and timing are known."""

from dataclasses import replace

import numpy as np
import pytest

from benchmarks.certainty import certainty, hesitant, recordings
from offhook.prosody.certainty import CueModel
from offhook.prosody.cues import CUES
from offhook.prosody.features import NAMES, CallerVoice, features
from offhook.prosody.measure import measure
from offhook.sound.samples import RATE
from offhook.tone import Certainty
from tests.support.english import ENGLISH
from tests.support.needs import shared_data


def voice(seconds, from_hz, to_hz=None, level=0.2):
    phase = (
        2 * np.pi * np.geomspace(from_hz, to_hz or from_hz, round(seconds * RATE)).cumsum() / RATE
    )
    return level * sum(np.sin(k * phase) / k for k in range(1, 6)) / 2


def quiet(seconds):
    return np.zeros(round(seconds * RATE))


def measured(*sounds):
    return measure(np.concatenate([quiet(0.3), *sounds, quiet(0.3)]).astype(np.float32))


@pytest.mark.parametrize(("from_hz", "to_hz"), [(110, 220), (260, 130)])
def test_a_glide_of_an_octave_a_second(from_hz, to_hz):
    said, rising = measured(voice(1, from_hz, to_hz)), to_hz > from_hz
    assert said.pitch_min_hz == pytest.approx(min(from_hz, to_hz), rel=0.04)
    assert said.pitch_max_hz == pytest.approx(max(from_hz, to_hz), rel=0.04)
    assert said.pitch_mean_hz == pytest.approx(abs(to_hz - from_hz) / np.log(2), rel=0.02)
    assert said.pitch_max_position == pytest.approx(int(rising), abs=0.06)
    assert said.pitch_min_position == pytest.approx(1 - rising, abs=0.06)
    assert said.final_slope_semitones_per_s == pytest.approx(12 if rising else -12, abs=1)
    assert said.filled_pauses == 0


@pytest.mark.parametrize(
    "after",
    [
        (),
        (voice(0.1, 75),),
        (quiet(0.1), voice(0.1, 480)),
        (quiet(0.2), voice(0.15, 120, 100, level=0.02)),
    ],
    ids=["cut off", "creak", "a whistled s", "a faint voice behind"],
)
def test_a_rise_is_measured_through_what_follows_it(after):
    said = measured(voice(0.3, 120), voice(0.3, 120, 150), *after)
    assert said.final_rise_semitones == pytest.approx(3.9, abs=0.8)


def test_neither_an_octave_error_nor_an_accent_is_a_rise():
    assert measured(voice(0.4, 130, 110), voice(0.14, 220, 210)).final_rise_semitones < 0
    assert measured(voice(0.26, 110, 140), voice(0.14, 140, 110)).final_rise_semitones < 1


def test_a_pause_is_timed_and_the_silence_around_the_speech_is_not():
    said = measured(voice(0.5, 120, 160), quiet(0.6), voice(0.9, 160, 110))
    timing = (said.total_s, said.silence_s, said.speaking_s, said.silence_share, said.voiced_share)
    assert timing == pytest.approx((2.0, 0.6, 1.4, 0.3, 0.7), abs=0.09)


def test_half_the_amplitude_is_six_decibels_less():
    loud, soft = (measured(voice(1, 120, 150, level)) for level in (0.4, 0.2))
    assert loud.intensity_mean_db - soft.intensity_mean_db == pytest.approx(6, abs=0.2)


def test_a_held_vowel_is_a_filled_pause():
    assert measured(voice(0.5, 120), quiet(0.3), voice(0.4, 170, 110)).filled_pauses == 1


def test_silence_and_hiss_have_no_prosody():
    assert measured(quiet(1)) is None
    assert measured(np.random.default_rng(0).normal(0, 0.1, RATE)) is None
    assert Certainty().neutral == 1


def test_pitch_and_loudness_are_relative_to_the_caller():
    def second_turn(hz, level):
        first, second = (measured(voice(1, k * hz, 1.3 * k * hz, k * level)) for k in (1, 1.2))
        return features(second, "to Boston", CallerVoice().after(first).after(second), ENGLISH)

    low, high = second_turn(100, 0.05), second_turn(220, 0.4)
    assert set(low) == {*NAMES, "final_rise_semitones", "longest_pause_s"} and len(NAMES) == 15 + 4
    assert low["pitch_mean_z"] > 0.5
    for name in ("pitch_mean_z", "pitch_max_z", "intensity_mean_z"):
        assert low[name] == pytest.approx(high[name], abs=0.15)


@pytest.mark.parametrize("cue", CUES, ids=lambda cue: cue.feature)
def test_each_cue_adds_doubt_and_none_is_enough_alone(cue):
    plain = {each.feature: each.none for each in CUES}
    before, after = (
        CueModel().certainty(plain),
        CueModel().certainty(plain | {cue.feature: cue.full}),
    )
    assert before.uncertain < after.uncertain < 0.5
    assert after.certain + after.neutral + after.uncertain == pytest.approx(1)


def test_a_written_filler_counts_once():
    said = replace(measured(voice(1, 120, 150)), filled_pauses=1)
    assert features(said, "Um, Boston", CallerVoice().after(said), ENGLISH)["filled_pauses"] == 1


@pytest.mark.parametrize("corpus", ["coffee/dev.jsonl", "answers/yesno.jsonl"])
def test_real_recordings_score_lower_once_they_hesitate(corpus):
    pytest.importorskip("parselmouth")
    pairs = [
        (certainty(samples, text), certainty(hesitant(samples), text))
        for samples, text in recordings(shared_data(corpus), 30)
    ]
    assert sum(after.certain < before.certain for before, after in pairs) >= 27
