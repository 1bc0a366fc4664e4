from dataclasses import replace

import click
import pytest
from click.testing import CliRunner

from offhook.errors import OffhookError
from offhook_server.cli.options.speech import speech_options
from offhook_server.speech import choice, whispers
from offhook_server.speech.choice import choice_file, recogniser_name, why_chosen
from offhook_server.speech.engines import fetch_recogniser
from offhook_server.speech.settings import SpeechSettings


@pytest.fixture(autouse=True)
def whisper_can_be_had(hub, models_dir, monkeypatch):
    monkeypatch.setattr(choice, "whisper_folder", lambda _: models_dir)


@pytest.fixture
def model(tmp_path):
    (tmp_path / "vosk/am").mkdir(parents=True)
    (tmp_path / "vosk/am/final.mdl").touch()
    return tmp_path / "vosk"


def passes(settings):
    assert settings.asr == "vosk"


def fails(settings):
    raise OffhookError("it took noise for a yes")


def test_without_the_model_auto_says_why_once_and_takes_whisper(hub, capsys):
    settings = SpeechSettings("auto", spoken_check=passes)
    assert [recogniser_name(settings), recogniser_name(settings)] == ["whisper", "whisper"]
    (line,) = capsys.readouterr().err.splitlines()
    assert "using Whisper" in line
    assert "404" in line
    assert "404" in why_chosen(settings)
    assert len(hub.requests) == 1


def test_a_start_that_can_fetch_nothing_settles_nothing(monkeypatch):
    monkeypatch.setattr(choice, "whisper_folder", whispers.whisper_folder)
    with pytest.raises(OffhookError, match=r"cannot download .*whisper-base"):
        recogniser_name(SpeechSettings("auto", spoken_check=passes))
    assert not choice_file().exists()


def test_vosk_is_taken_if_it_passes_and_is_not_tried_again(model, capsys):
    assert recogniser_name(SpeechSettings("auto", model, spoken_check=passes)) == "vosk"
    assert recogniser_name(SpeechSettings("auto", model, spoken_check=fails)) == "vosk"
    assert capsys.readouterr().err == ""


def test_a_failed_check_is_remembered_too(model, capsys):
    assert recogniser_name(SpeechSettings("auto", model, spoken_check=fails)) == "whisper"
    assert "noise for a yes" in capsys.readouterr().err
    assert recogniser_name(SpeechSettings("auto", model, spoken_check=passes)) == "whisper"


def test_naming_a_model_asks_for_a_new_choice(model):
    settings = SpeechSettings("auto", spoken_check=passes)
    assert recogniser_name(settings) == "whisper"
    assert recogniser_name(replace(settings, vosk_model=model)) == "vosk"


def test_a_chosen_model_that_has_gone_is_an_error_not_a_change_of_engine(model):
    settings = SpeechSettings("auto", model, spoken_check=passes)
    recogniser_name(settings)
    (model / "am/final.mdl").unlink()
    with pytest.raises(OffhookError, match="not an unpacked Vosk model"):
        fetch_recogniser(settings)


def test_a_named_engine_is_neither_checked_nor_remembered(hub):
    assert recogniser_name(SpeechSettings(asr="vosk", spoken_check=fails)) == "vosk"
    assert not choice_file().exists()
    assert hub.requests == []


def test_a_damaged_record_is_named():
    choice_file().parent.mkdir()
    choice_file().write_text("{")
    with pytest.raises(OffhookError, match=r"recogniser\.json: delete it"):
        recogniser_name(SpeechSettings("auto"))


def asked_for(*options):
    @click.command()
    @speech_options
    def command(speech):
        click.echo(recogniser_name(replace(speech, spoken_check=passes)))

    return CliRunner().invoke(command, list(map(str, options))).stdout.strip()


def test_the_default_is_whisper_whatever_auto_once_chose(hub, monkeypatch):
    monkeypatch.setattr(choice, "vosk_folder", lambda given: None)
    assert asked_for("--asr", "auto") == "vosk"
    assert asked_for() == recogniser_name(SpeechSettings()) == "whisper"
    assert asked_for("--asr", "auto") == "vosk"
    assert hub.requests == []


def test_a_vosk_model_that_is_named_alone_is_still_tried(model):
    assert asked_for("--vosk-model", model) == "vosk"
    assert asked_for("--vosk-model", model, "--asr", "whisper") == "whisper"
