import numpy as np
import onnx
import pytest
from onnx import helper
from piper import SynthesisConfig

from benchmarks.voices import open_voice
from offhook.acts import Expectation
from offhook.audio.telephone import through_telephone
from offhook.errors import OffhookError
from offhook.synthesis import piper as piper_module
from offhook.synthesis.piper_halves import halve
from offhook.synthesis.plain import plain_text
from offhook_server.speech.halves import halves_of
from offhook_server.speech.models import piper_file
from offhook_server.speech.settings import SpeechSettings
from tests.support import needs
from tests.support.speech import best_words, hear, piper, whisper


@pytest.fixture(scope="module", params=["piper", "pyttsx3"])
def voice(request):
    if request.param == "piper":
        return piper()
    needs.program("espeak-ng", "say")
    return open_voice(SpeechSettings(tts="pyttsx3"))


def seconds(voice, text):
    samples, rate = voice.speak(text)
    return len(samples) / rate


def test_it_is_understood_on_the_telephone(voice, capfd):
    audio = through_telephone(*voice.speak("I want to fly from Boston."))
    assert "from boston" in best_words(hear(whisper(), audio, Expectation()))
    assert capfd.readouterr().out == ""


def test_the_sound_starts_at_once_and_does_not_clip(voice):
    samples, rate = voice.speak("Okay.")
    assert samples.dtype == np.float32
    assert 0.1 < np.abs(samples).max() <= 1
    assert np.abs(samples[: rate // 40]).max() > 0.005


@pytest.mark.parametrize("text", ["", " \n", "...", "\x01[[]]"])
def test_nothing_to_say_is_no_sound(voice, text):
    assert seconds(voice, text) == 0


def test_each_sentence_is_its_own(voice):
    long = "This is a much longer sentence than that one."
    assert [seconds(voice, text) > 1.5 for text in ("No.", long, "No.")] == [False, True, False]


def test_commands_in_the_text_are_read_as_text(voice):
    # As phonemes this is one syllable; as text, four letters.
    assert seconds(voice, "[[s t r p]]") > 0.8 * seconds(voice, "s t r p")
    assert seconds(voice, "\x01450S " + "and so on " * 4) > seconds(voice, "and so on " * 4)
    assert seconds(voice, "one\x00 two three four") > 1.5 * seconds(voice, "one")


def test_pipers_halves_give_the_sound_of_the_published_model(monkeypatch):
    monkeypatch.setattr(piper_module, "_STYLE", SynthesisConfig(noise_scale=0, noise_w_scale=0))
    model, text = piper_file(None), "A large latte, with a bit of milk."
    assert (halves_of(model) / piper_module.SECOND_HALF).exists()
    published, quick = (voice.speak(text)[0] for voice in (piper_module.Piper(model), piper()))
    assert len(published) > 22050
    assert np.abs(published - quick).max() < 1e-4


def test_a_model_of_another_make_is_not_halved(tmp_path):
    graph = helper.make_graph([helper.make_node("Tanh", ["input"], ["output"])], "other", [], [])
    onnx.save(helper.make_model(graph), tmp_path / "other.onnx")
    halve(tmp_path / "other.onnx", tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["other.onnx"]
    assert seconds(piper_module.Piper(piper_file(None), tmp_path), "Okay.") > 0.2


def test_plain_text_keeps_words_and_their_punctuation():
    assert plain_text("[[a]] <break time='9s'/>\\Pau=9\\ \x01S") == "a break time='9s'/ Pau=9 S"
    assert plain_text("Café O'Hare, $4.50?\n네") == "Café O'Hare, $4.50? 네"


def test_an_unknown_voice_is_refused_by_name():
    with pytest.raises(OffhookError, match="no Piper voice 'nobody': name one of en_US-ljspeech"):
        open_voice(SpeechSettings(voice="nobody"))
    needs.program("espeak-ng", "say")
    with pytest.raises(OffhookError, match="no voice called 'nobody'"):
        open_voice(SpeechSettings(tts="pyttsx3", voice="nobody"))
