"""`offhook talk` on real PortAudio, with ALSA's file plugin as microphone and loudspeaker."""

import os
import queue
import subprocess
import sys
import threading
import time
from contextlib import suppress
from ctypes.util import find_library

import numpy as np
import pytest

from benchmarks.server import OFFHOOK
from offhook.sound.resample import resample
from offhook.sound.samples import from_pcm, to_pcm
from tests.support import needs
from tests.support.speech import piper

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="ALSA is Linux's")

RATE = 48_000
DEVICE = """
pcm.microphone {{ type file  slave.pcm {{ type null }}  file "/dev/null"  infile "{microphone}" }}
pcm.loudspeaker {{ type file  slave.pcm {{ type null }}  file "{loudspeaker}"  format raw }}
pcm.default {{
    type asym
    capture.pcm {{ type plug  slave {{ pcm microphone  {shape} }} }}
    playback.pcm {{ type plug  slave {{ pcm loudspeaker  {shape} }} }}
}}
"""


def with_sound_system(folder, configuration):
    find_library("portaudio") or needs.missing("PortAudio")
    (folder / "alsa.conf").write_text(configuration)
    return os.environ | {"ALSA_CONFIG_PATH": str(folder / "alsa.conf"), "OFFHOOK_ASR": "whisper"}


def speak_into(microphone, speech):
    """The null device has no clock, so the pipe's pace is the sound card's."""
    with suppress(BrokenPipeError), microphone:
        while True:
            samples = speech.get() if not speech.empty() else np.zeros(RATE // 10, np.float32)
            # ALSA does not wait for the rest of a block that is only partly there.
            microphone.write(to_pcm(np.pad(samples, (0, -len(samples) % (RATE // 10)))))
            time.sleep(0.1)


@pytest.mark.slow
def test_a_spoken_turn_is_heard_and_answered_aloud(tmp_path):
    microphone, loudspeaker = tmp_path / "microphone", tmp_path / "loudspeaker"
    os.mkfifo(microphone)
    shape = f"format S16_LE  rate {RATE}  channels 1"
    device = DEVICE.format(microphone=microphone, loudspeaker=loudspeaker, shape=shape)
    env = with_sound_system(tmp_path, device)
    goodbye = np.pad(resample(*piper().speak("That is all for today so goodbye."), RATE), (0, RATE))
    speech = queue.Queue()
    # Opened for reading too, so that the pipe outlives PortAudio's probing of the device.
    pipe = microphone.open("r+b", buffering=0)
    threading.Thread(target=speak_into, args=(pipe, speech), daemon=True).start()
    command = [*OFFHOOK, "talk", "flights"]
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as talk:
        try:
            assert "Offhook Air" in talk.stdout.readline()
            speech.put(goodbye)
            # On a busy machine the pipe may stall in mid-sentence, so the caller says it again.
            for heard in (line for line in talk.stdout if line.startswith("> ")):
                if "bye" not in heard.lower():
                    speech.put(goodbye)
            assert talk.wait() == 0
            assert "bye" in heard.lower()
        finally:
            talk.kill()
    assert np.sum(np.abs(from_pcm(loudspeaker.read_bytes())) > 0.05) > RATE // 4


def test_without_a_device_it_says_so_in_one_line(tmp_path):
    env = with_sound_system(tmp_path, "pcm.default { type unplugged }")
    done = subprocess.run([*OFFHOOK, "talk", "flights"], env=env, capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.splitlines() == [
        "offhook: this machine has no microphone or no loudspeaker; try offhook chat"
    ]
