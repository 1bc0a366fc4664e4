"""Headless Firefox over WebDriver BiDi, with a sound card of its own that a test speaks into."""

import json
import os
import subprocess
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from websockets.sync.client import connect

from tests.support.needs import program
from tests.support.server import eventually

PATIENCE_S = 60
PREFERENCES = {
    # The microphone is allowed without a question.
    "media.navigator.permission.disabled": True,
    # With no names resolved, and these off, it asks nothing of any other machine.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.normandy.enabled": False,
    "browser.region.update.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
}


class Firefox:
    def __init__(self, socket, env):
        self._socket, self._env, self._ids = socket, env, count()
        self._ask("session.new", capabilities={})
        self._tab = self._context = self._tree()["context"]

    def visit(self, url):
        self._context = self._tab
        self._ask("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def enter_frame(self):
        self._context = eventually(lambda: self._tree()["children"], PATIENCE_S)[0]["context"]

    def evaluate(self, script):
        target = {"context": self._context}
        answer = self._ask("script.evaluate", expression=script, target=target, awaitPromise=True)
        assert answer["type"] == "success", answer
        return answer["result"].get("value")

    def text(self, selector):
        return self.evaluate(f"document.querySelector({selector!r})?.textContent ?? ''")

    def click(self, element):
        """With the pointer, which lets the page make sound. `element` is a script's expression."""
        box = eventually(
            lambda: self.evaluate(f"JSON.stringify({element}?.getBoundingClientRect())"), PATIENCE_S
        )
        box = json.loads(box)
        middle = {"x": int(box["x"] + box["width"] / 2), "y": int(box["y"] + box["height"] / 2)}
        presses = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        steps = [{"type": "pointerMove", **middle}, *presses]
        mouse = {"type": "pointer", "id": "mouse", "actions": steps}
        self._ask("input.performActions", context=self._context, actions=[mouse])

    def say(self, samples, rate):
        """Into the microphone, in real time."""
        play = [program("pacat"), "-d", "mouth", "--format=float32le", "--channels=1"]
        sound = np.asarray(samples, "<f4").tobytes()
        subprocess.run([*play, f"--rate={rate}"], input=sound, env=self._env, check=True)

    def _tree(self):
        return self._ask("browsingContext.getTree")["contexts"][0]

    def _ask(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        answer = json.loads(self._socket.recv(PATIENCE_S))
        assert answer["type"] == "success", answer
        return answer["result"]


@contextmanager
def _running(command, env):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=env, **quiet) as process:
        try:
            yield
        finally:
            process.terminate()


def _sound_card(socket, rate):
    modules = [
        f"module-native-protocol-unix socket={socket} auth-anonymous=1",
        f"module-null-sink sink_name=loudspeaker rate={rate}",
        f"module-null-sink sink_name=mouth rate={rate} channels=1",
        "module-remap-source source_name=microphone master=mouth.monitor",
    ]
    options = ["-n", "--exit-idle-time=-1", "--use-pid-file=no", "--realtime=no"]
    return [program("pulseaudio"), *options, *(f"--load={module}" for module in modules)]


@contextmanager
def firefox(rate):
    """Its loudspeaker and microphone run at `rate`."""
    path = program("firefox-esr", "firefox")
    with ExitStack() as stack:
        home = Path(stack.enter_context(TemporaryDirectory(ignore_cleanup_errors=True)))
        env = os.environ | {
            "HOME": str(home),
            "XDG_RUNTIME_DIR": str(home),
            "PULSE_SERVER": f"unix:{home}/sound",
        }
        stack.enter_context(_running(_sound_card(home / "sound", rate), env))
        for choice in (("set-default-source", "microphone"), ("set-default-sink", "loudspeaker")):
            choose = [program("pactl"), *choice]
            eventually(
                lambda c=choose: not subprocess.call(c, env=env, stderr=subprocess.DEVNULL),
                PATIENCE_S,
            )

        lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});" for k, v in PREFERENCES.items())
        (home / "user.js").write_text("\n".join(lines))
        options = ["--headless", "--no-remote", "--profile", home, "--remote-debugging-port", "0"]
        stack.enter_context(_running([path, *options], env))
        address = home / "WebDriverBiDiServer.json"
        port = json.loads(eventually(lambda: address.exists() and address.read_text(), 120))[
            "ws_port"
        ]
        socket = stack.enter_context(connect(f"ws://127.0.0.1:{port}/session", proxy=None))
        yield Firefox(socket, env)
