"""Sure callers whose speech has a cue in it by nature. The voices are synthetic."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from benchmarks.certainty import hesitant
from offhook.acts import Hypothesis, Reading
from offhook.conversation.sureness import Sureness
from offhook.dialogue.belief.tracker import Tracker
from offhook.dialogue.policy.thresholds import HESITANT
from offhook.prosody.features import CallerVoice
from offhook.prosody.measure import measure
from offhook.sound.samples import RATE
from offhook.trained import Trained
from offhook.turn import Said
from tests.support.acted import NOW, acts
from tests.support.acted_line import ActReader
from tests.support.domains import flights
from tests.support.speech import english, silence

ANSWERS = ("Boston.", "To Denver.", "On Friday morning.", "Two.", "Nine fifteen.", "Yes.")


@cache
def spoken(text, change=None):
    return measure(change(english(text)) if change else english(text))


def wavering(samples):
    pytest.importorskip("parselmouth")
    return hesitant(samples)


def with_gaps(parts, gap_s):
    sounds = [english(part) for part in parts]
    loud = [np.flatnonzero(np.abs(sound) > 0.02) for sound in sounds]
    cut = [sound[at[0] : at[-1]] for sound, at in zip(sounds, loud, strict=True)]
    joined = np.concatenate([piece for sound in cut for piece in (sound, silence(gap_s))])
    return measure(np.pad(joined, RATE // 4))


def checked(turns, meant="", **sensed):
    """For each turn of one call, whether it reaches the threshold."""
    sureness, speaker = Sureness(Trained(flights(), ActReader(), Tracker(flights()))), CallerVoice()
    found, readings = [], (Reading(acts(meant), 1.0),)
    for text, prosody in turns:
        said = Said((Hypothesis(text),), None, prosody)
        speaker, certainty, *_ = sureness.judge(speaker, said, text, readings, sensed, NOW)
        found.append(certainty.uncertain >= HESITANT)
    return found


def test_plain_answers_pass_and_one_that_wavers_among_them_is_checked():
    plain = [(text, spoken(text)) for text in ANSWERS]
    assert not any(checked(plain))
    for text in ANSWERS:
        assert checked([*plain, (text, spoken(text, wavering))])[-1], text


def test_a_caller_who_is_slow_and_rises_in_every_turn_is_checked_once():
    assert checked((text, spoken(text, wavering)) for text in ANSWERS) == [True] + [False] * 5


def test_a_caller_who_is_late_and_slow_in_every_turn_is_still_heard_to_waver():
    def slowly(text, change=None):
        said = spoken(text, change)
        return text, replace(said, speaking_s=said.speaking_s * 1.8, delay_s=3.5)

    *usual, wavered = checked([*map(slowly, ANSWERS), slowly("Boston.", wavering)])
    assert wavered and not any(usual[1:])


@pytest.mark.parametrize("text", ["Can I get a flight to Boston?", "Denver, please?"])
def test_a_polite_request_may_rise(text):
    assert checked([(text, replace(spoken(text), final_rise_semitones=8))]) == [False]


def test_a_question_may_rise_and_pause():
    turn = [("is there any parking there", spoken("Is there any parking there?", wavering))]
    assert checked(turn) == [True]
    assert checked(turn, question=0.95) == checked(turn, "request:parking") == [False]


def test_a_list_may_pause_and_rise():
    parts = ("A large latte,", "a muffin,", "and a green tea?")
    said = replace(with_gaps(parts, 0.5), final_rise_semitones=6)
    assert said.longest_pause_s > 0.4
    assert checked([(" ".join(parts), said)]) == [False]


@pytest.mark.parametrize("text", ["four one five five five five oh one nine two", "415-555-0192"])
def test_dictated_digits_may_pause(text):
    said = with_gaps(("Four one five,", "five five five,", "oh one nine two."), 0.9)
    assert said.longest_pause_s > 0.8
    assert checked([(text, replace(said, speaking_s=said.speaking_s * 1.5))] * 3) == [False] * 3
