"""Serves the page and lets a test be the line, for events that a real line cannot time."""

import json
import mimetypes
import threading
import time
from contextlib import contextmanager, suppress
from importlib.resources import files
from urllib.parse import parse_qs, urlsplit

from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

from tests.support.browser import PATIENCE_MS

ENGINES = {"asr": "scripted ears", "tts": "scripted voice"}
ANSWERS = {
    "/healthz": ENGINES,
    "/v1/domains": {"domains": [{"name": "tea", "title": "Tea Room", "help": None}]},
}


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while not condition():
        assert time.monotonic() < deadline, "the page never did it"
        time.sleep(0.02)


class ScriptedLine:
    def __init__(self):
        self.url = self.rate = self.socket = None
        self.frames, self._events = [], []

    def send(self, kind, **fields):
        self.socket.send(json.dumps({"type": kind, **fields}))

    def play(self, ms):
        self.socket.send(b"\x00\x10" * (self.rate * ms // 1000))

    def messages(self, kind):
        return [event for event in self._events if event["type"] == kind]

    def played_ms(self, reply_id):
        return max((e["ms"] for e in self.messages("played") if e["id"] == reply_id), default=0)

    def answer(self, socket):
        self.rate = int(parse_qs(urlsplit(socket.request.path).query)["rate"][0])
        socket.send(json.dumps({"type": "ready", "domain": "tea", "title": "Tea Room", **ENGINES}))
        self.socket = socket
        with suppress(ConnectionClosed):
            for message in socket:
                if isinstance(message, bytes):
                    self.frames.append(message)
                else:
                    self._events.append(json.loads(message))


def _serve_page(connection, request):
    if request.path.startswith("/v1/call"):
        return None
    if request.path in ANSWERS:
        return connection.respond(200, json.dumps(ANSWERS[request.path]))
    name = "index.html" if request.path == "/" else request.path.removeprefix("/static/")
    response = connection.respond(200, (files("offhook_static") / name).read_text("utf-8"))
    del response.headers["Content-Type"]
    response.headers["Content-Type"] = mimetypes.guess_type(name)[0]
    return response


@contextmanager
def scripted_line():
    line = ScriptedLine()
    with serve(line.answer, "127.0.0.1", 0, process_request=_serve_page) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        line.url = f"http://127.0.0.1:{server.socket.getsockname()[1]}"
        yield line
