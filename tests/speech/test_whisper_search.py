"""What makes Whisper quick and expectant must not change what it hears. The speech is Piper's."""

from dataclasses import replace

import numpy as np
import pytest

from offhook.acts import Act, Expectation
from offhook.recognition.whisper.context import Context
from offhook.recognition.whisper.decoding import UNPRIMED, Choices, Decoding
from offhook.recognition.whisper.likelihood import misfit
from offhook.recognition.whisper.network import Abandoned, Effort, Network
from offhook.recognition.whisper.stretches import Stretches
from offhook.sound.samples import RATE
from tests.support.speech import best_words, english, hear, whisper

ORDER = "I would like three tickets from Boston to Chicago on Friday morning."
EXPECTED = Expectation(phrases=("i need to go to Denver", "i would like to fly", "i want to book"))


def decoding(effort=None):
    model = whisper().model
    sound = model._network.encode(english(ORDER), 1, Effort())
    return Decoding(model._network, model._vocabulary, sound, UNPRIMED, effort or Effort())


def tokens(text):
    return tuple(whisper().model._vocabulary.tokens(text))


def spied(monkeypatch, owner, name):
    calls, real = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *given: calls.append(given) or real(*given))
    return calls


def test_a_branch_is_read_the_same_among_others_as_alone_and_step_by_step():
    branch, tree, alone = tokens(" I would like three"), decoding(), decoding()
    tree.read([tokens(" I would not"), branch, tokens(" Hi there")])
    for end in range(len(branch) + 1):
        alone.read([branch[:end]])
    among, by_itself = tree.choices[branch], alone.choices[branch]
    assert among.tokens[0] == by_itself.tokens[0] == tokens(" tickets")[0]
    assert among.chances[0] == pytest.approx(by_itself.chances[0], abs=0.02)


def test_after_hearing_ahead_only_the_tail_is_searched(monkeypatch):
    passes, audio = spied(monkeypatch, Network, "decode"), english(ORDER)
    whole = best_words(hear(whisper(), audio, EXPECTED))
    at_once, listening = len(passes), whisper().listen(EXPECTED)
    listening.feed(audio[: -RATE * 3 // 4])
    listening.hear_ahead()
    passes.clear()
    listening.feed(audio[-RATE * 3 // 4 :])
    assert best_words(listening.hear()) == whole
    assert "three tickets" in whole
    assert len(passes) <= at_once * 2 / 3


def test_a_wrong_draft_is_not_believed():
    listening, other = whisper().listen(EXPECTED), whisper().listen(EXPECTED)
    other.feed(english("I would like nine tickets from Denver to Miami."))
    other.hear_ahead()
    listening._notes = other._notes
    listening.feed(english(ORDER))
    assert "three tickets from boston to chicago" in best_words(listening.hear())


def test_an_abandoned_hearing_stops_and_the_next_is_whole(monkeypatch):
    effort = Effort()
    effort.abandon()
    with pytest.raises(Abandoned):
        decoding(effort).read([()])
    listening, read = whisper().listen(EXPECTED), Decoding.read
    listening.feed(english(ORDER))
    with monkeypatch.context() as patch:
        patch.setattr(Decoding, "read", lambda *given: listening.abandon() or read(*given))
        assert listening.hear() == ()
    assert best_words(listening.hear()).endswith("friday morning")


def test_a_turn_that_grows_has_the_stretch_that_it_would_have_had_at_once():
    audio, growing = english(ORDER) * np.linspace(0.05, 1, len(english(ORDER))), Stretches()
    audio = audio.astype(np.float32)
    for end in range(5000, len(audio), 7001):
        growing.find(audio[:end])
    ((grown,), (whole,)) = growing.find(audio), Stretches().find(audio)
    assert np.array_equal(grown.samples, whole.samples)
    assert (grown.spoken_s, grown.voice) == (whole.spoken_s, whole.voice)


def test_the_context_lifts_a_rare_word_far_a_common_one_little_and_no_word_over_a_full_stop():
    phrases = ("i need to go", "i need espresso")
    context = Context(whisper().model._vocabulary, phrases, dictation=False)
    choices = Choices(tokens(" two. to espresso"), np.array([0.5, 0.38, 0.1, 0.02], "f4"))
    two, stop, to, espresso = context.lean(tokens(" I need"), choices)
    assert espresso > two > to
    assert (stop, two + to + espresso) == pytest.approx((0.38, 0.62))


@pytest.mark.parametrize(("expected", "other"), [("latte", "lattes"), ("ticket", "tickets")])
def test_another_form_of_an_expected_word_gains_as_much(expected, other):
    context = Context(whisper().model._vocabulary, (expected,), dictation=False)
    firsts = tuple(tokens(f" {word}")[0] for word in (other, expected, "window"))
    inflected, plain, unrelated = context.lean((), Choices(firsts, np.full(3, 1 / 3, "f4")))
    assert inflected == pytest.approx(plain)
    assert plain > unrelated


def test_saying_it_all_twice_explains_no_more_of_the_sound():
    (stretch,) = Stretches().find(english(ORDER))
    assert misfit("I would like two. I would like two.", stretch) > misfit(
        "I would like two.", stretch
    )
    assert misfit("I would like two.", stretch) > misfit(ORDER, stretch)


@pytest.mark.parametrize(
    ("changes", "again"),
    [
        ({"names": True}, True),
        ({}, False),
        ({"names": True, "crowded": True}, False),
        ({"names": True, "commits": True}, False),
    ],
)
def test_the_larger_model_hears_a_name_again_unless_it_would_cost_others(
    changes, again, monkeypatch
):
    hearings = spied(monkeypatch, whisper().larger, "hear")
    asked = Expectation((Act("request", "name"),), ("my name is Peter",))
    nbest = hear(whisper(), english("My name is Margaret Wilson."), replace(asked, **changes))
    assert best_words(nbest).endswith("margaret wilson")
    assert bool(hearings) is again
