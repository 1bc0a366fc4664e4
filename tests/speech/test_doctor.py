"""`offhook doctor` and `--asr auto` as a user runs them."""

import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from offhook.domain.words import words
from offhook.errors import OffhookError
from offhook_server.cli.operating import doctor
from offhook_server.diagnosis.spoken_check import PROBES, ProbeResult, spoken_check
from offhook_server.lines.cache import open_domain
from offhook_server.speech.choice import recogniser_name
from offhook_server.speech.models import piper_file
from offhook_server.speech.settings import SpeechSettings
from offhook_server.speech.whispers import whisper_folder
from tests.support.speech import korean_model

# Python imports this in every process, the workers included.
NETWORK_WATCH = """
import os, sys

def watch(event, arguments):
    telemetry = os.environ.get("ORT_DISABLE_TELEMETRY") != "1"
    if event in ("socket.connect", "socket.getaddrinfo", "socket.sendto") or (
        event == "import" and arguments[0] == "onnxruntime" and telemetry
    ):
        with open(__file__ + ".log", "a") as log:
            print(event, arguments[:2], file=log)
        raise OSError("the network is off")

open(__file__ + ".log", "a").close()
sys.addaudithook(watch)
"""


@pytest.fixture(scope="module", autouse=True)
def cached_models():
    whisper_folder()
    piper_file(None)


@pytest.mark.slow
def test_with_its_models_cached_it_passes_and_contacts_nobody(hub, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(NETWORK_WATCH)
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    environment.pop("ORT_DISABLE_TELEMETRY", None)
    command = [sys.executable, "-m", "offhook_server.cli", "doctor"]
    run = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    for probe in PROBES:
        assert f"ok      {probe.name}" in run.stdout
    assert "inform origin Boston" in run.stdout
    assert "whisper, the default" in run.stdout
    assert (tmp_path / "sitecustomize.py.log").read_text() == ""
    assert hub.requests == []


@pytest.mark.parametrize("name", ["a name", "a note", "unlisted value"])
def test_a_recogniser_that_is_bound_to_the_likely_sentences_cannot_pass(name):
    (probe,) = (probe for probe in PROBES if probe.name == name)
    likely = open_domain(probe.domain).interpreter.phrases(probe.system_acts)
    assert probe.word not in words(" ".join(likely))
    assert ProbeResult(probe, probe.text, probe.meaning or ()).passed
    assert not ProbeResult(probe, " ".join(likely), probe.meaning or ()).passed


def test_auto_turns_down_a_vosk_model_that_does_not_understand_the_caller(hub, capsys):
    settings = SpeechSettings("auto", korean_model(), spoken_check=spoken_check)
    assert recogniser_name(settings) == "whisper"
    assert "not Vosk: it failed the spoken check (a request)" in capsys.readouterr().err


def test_what_is_missing_is_named_with_its_mend(hub, models_dir, tmp_path, monkeypatch):
    (tmp_path / "sounddevice.py").write_text("raise OSError('PortAudio library not found')")
    (tmp_path / "pyttsx3.py").write_text("def init(): raise OSError('no libespeak')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "sounddevice", raising=False)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setenv("OFFHOOK_DATA_DIR", str(tmp_path / "pyttsx3.py" / "data"))
    run = CliRunner().invoke(doctor.command, ["--asr", "vosk"])
    assert isinstance(run.exception, OffhookError)
    assert str(run.exception).endswith("data folder, voice, recogniser")
    mends = ["export OFFHOOK_DATA_DIR=", "--vosk-model DIR", "PortAudio is not installed; run:"]
    if sys.platform == "linux":
        mends += ["apt install espeak-ng", "apt install libportaudio2"]
    for mend in mends:
        assert mend in run.stdout
