"""Real softphones and a real proxy, on a network of their own that has only 127.0.0.1.

baresip opens its RTP ports on every interface and Linphone looks for a route to the internet,
whatever their settings say. In a network namespace there is nothing for either to find.
"""

import os
import re
import subprocess
import time
from contextlib import contextmanager

import numpy as np
import pytest
import soundfile

from offhook.acts import Expectation
from offhook.sound.resample import resample
from offhook.sound.samples import RATE, from_pcm
from tests.support import needs
from tests.support.needs import PATIENCE_S
from tests.support.speech import best_words, hear, whisper

_WAV_HEADER_BYTES = 44


def wait_for(condition, explain):
    deadline = time.monotonic() + PATIENCE_S
    while not (found := condition()):
        assert time.monotonic() < deadline, explain()
        time.sleep(0.2)
    return found


def recognised(speech):
    return best_words(hear(whisper(), speech, Expectation()))


def book(phone, request, yes, booked):
    """Speaks whenever the line stops. Recognising first would be too slow on a busy machine."""
    heard = []
    for speech in [request, yes, yes] * 3:
        heard.append(phone.listen())
        if booked():
            return heard
        phone.say(speech)
    pytest.fail(f"no booking: {[recognised(speech) for speech in heard]}")


@contextmanager
def private_network():
    """What to put before a command to run it there."""
    hold = f"{needs.program('ip', '/sbin/ip')} link set lo up && echo up && exec cat"
    command = [needs.program("unshare"), "--map-root-user", "--net", "sh", "-c", hold]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        if not holder.stdout.readline():
            needs.missing("support for network namespaces")
        yield ["nsenter", f"--target={holder.pid}", "--user", "--net", "--preserve-credentials"]


class Program:
    """Takes commands on its standard input, and is stopped on leaving a `with` block."""

    def __init__(self, folder, command):
        self.folder = folder
        with (folder / "log").open("wb") as log:
            self._process = subprocess.Popen(
                list(map(str, command)),
                cwd=folder,
                env=os.environ | {"HOME": str(folder)},
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=log,
                bufsize=0,
            )

        self.pid, self.wait = self._process.pid, self._process.wait

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._process.terminate()
        try:
            self._process.wait(10)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()
        self._process.stdin.close()

    @property
    def log(self):
        return (self.folder / "log").read_text(errors="replace")

    def tell(self, command):
        self._process.stdin.write(f"{command}\n".encode())

    def expect(self, pattern):
        return wait_for(lambda: re.search(pattern, self.log), lambda: f"no {pattern}:\n{self.log}")


class Softphone(Program):
    """Records what it hears in a WAV file, whose header is not right until the call is over."""

    def __init__(self, folder, command, recording, rate):
        super().__init__(folder, command)
        self.rate = rate
        self._recording = recording
        self._heard_until = 0

    def listen(self):
        """The next stretch of speech, once it has stopped."""
        (speech,) = wait_for(self._finished_speech, lambda: f"nothing was heard:\n{self.log}")
        return resample(speech, self.rate, RATE)

    def listen_for(self, words):
        """A busy server may pause between sentences, or within one."""
        heard = self.listen()
        while words not in recognised(heard):
            heard = np.concatenate([heard, self.listen()])

    def _finished_speech(self):
        if not (path := next(self.folder.glob(self._recording), None)):
            return []
        with path.open("rb") as recording:
            recording.seek(_WAV_HEADER_BYTES + 2 * self._heard_until)
            pcm = recording.read()
        audio = from_pcm(pcm[: len(pcm) // 2 * 2])
        loud = np.flatnonzero(np.abs(audio) > 0.05)
        if not len(loud) or len(audio) - loud[-1] < 0.7 * self.rate:
            return []
        self._heard_until += len(audio)
        return [audio[max(0, loud[0] - self.rate // 4) :]]


class Baresip(Softphone):
    def __init__(self, inside, folder, account, port=0, codec="PCMU", more=()):
        folder.mkdir()
        rate = 16000 if codec == "G722" else 8000
        # It hangs up at the end of its file.
        self._silence = np.zeros(PATIENCE_S * rate, np.float32)
        soundfile.write(folder / "quiet.wav", self._silence, rate)
        modules = ("stdio", "g711", "g722", "aufile", "aubridge", "sndfile")
        settings = [
            f"sip_listen 127.0.0.1:{port}",
            "net_interface 127.0.0.1",
            "dns_server 127.0.0.1:53",
            "audio_source aufile,quiet.wav",
            "audio_player aubridge,nil",
            "audio_alert aubridge,alert",
            "jitter_buffer_delay 0-0",
            "statmode_default off",
            "module_path /usr/lib/baresip/modules",
            *(f"module {module}.so" for module in modules),
            *more,
            "module_app account.so",
            "module_app menu.so",
        ]
        (folder / "config").write_text("\n".join([*settings, ""]))
        (folder / "accounts").write_text(f"{account};audio_codecs={codec}/{rate}/1\n")
        command = [*inside, needs.program("baresip"), "-4", "-s", "-f", folder]
        super().__init__(folder, command, "dump-*-dec.wav", rate)

    def dial(self, uri):
        self.expect("baresip is ready")
        self.tell(f"/dial {uri}")
        self.expect("Call established")

    def say(self, speech):
        speech = resample(speech, RATE, self.rate).clip(-1, 1)
        soundfile.write(self.folder / "say.wav", np.concatenate([speech, self._silence]), self.rate)
        self.tell("/ausrc aufile,say.wav")


def linphone(inside, folder, password, more=""):
    (folder / ".local/share/linphone").mkdir(parents=True)
    (folder / "rc").write_text(
        "[sip]\nbind_address=127.0.0.1\nsip_port=0\nsip_tcp_port=5090\nsip_tls_port=0\nuse_ipv6=0\n"
        "guess_hostname=0\ncontact=sip:6175550199@127.0.0.1\nauto_net_state_mon=0\n"
        f"{more}[rtp]\nbind_address=127.0.0.1\naudio_rtp_port=-1\n"
        "[net]\ndns_srv_enabled=0\n"
        f"[auth_info_0]\nusername=6175550199\npasswd={password}\n"
    )
    command = [*inside, needs.program("linphonec"), "-c", "rc"]
    return Softphone(folder, command, "heard.wav", 8000)


def kamailio(inside, folder, config):
    folder.mkdir()
    program = needs.program("kamailio", "/usr/sbin/kamailio")
    return Program(folder, [*inside, program, "-f", config, "-DD", "-E", "-Y", folder, "-m", 16])
