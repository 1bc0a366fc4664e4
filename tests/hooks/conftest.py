import base64
import threading
from contextlib import closing
from http.server import ThreadingHTTPServer

import pytest

from offhook.domain.loading import load_domain
from offhook_server.store.records import Records
from tests.support.domains import written

DOMAIN = """
slots:
  day: {type: date, when: future}
  time: {type: time}
  guests: {type: number, min: 1, max: 12}
  room: {values: {garden: [terrace], hall: []}}
  reference: {type: digits, length: 8}
tasks:
  cancel: {cancels: book, slots: [reference]}
  book:
    slots: [day, time, guests]
    capacity: {per: [day, time], limit: 4, uses: guests}
"""


@pytest.fixture
def bistro(tmp_path):
    """Loads a domain with these hooks, and this text as its hooks.py."""

    def load(hooks, code="", text=DOMAIN, more=""):
        # The longest that a domain may ask for, unless the test is about that limit.
        hooks = hooks if "timeout_s" in hooks else f"timeout_s: 60, {hooks}"
        folder = written(tmp_path / "bistro", f"{text}    hooks: {{{hooks}}}\n{more}")
        (folder / "hooks.py").write_text(code)
        return load_domain(folder)

    return load


@pytest.fixture
def records(tmp_path):
    with closing(Records(f"sqlite:///{tmp_path}/offhook.db")) as opened:
        yield opened


@pytest.fixture
def gate(monkeypatch):
    """A hook hangs in `threading.gate.wait()` until this is set, or the test is over."""
    monkeypatch.setattr(threading, "gate", event := threading.Event(), raising=False)
    yield event
    event.set()


@pytest.fixture
def secret(monkeypatch):
    value = base64.b64encode(b"only for these tests, 32 bytes..").decode()
    monkeypatch.setenv("OFFHOOK_WEBHOOK_SECRET", value)
    return value


@pytest.fixture
def serve(secret):
    """Starts an HTTP server on loopback, and gives its URL."""
    servers = []

    def start(handler):
        servers.append(server := ThreadingHTTPServer(("127.0.0.1", 0), handler))
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        return f"http://127.0.0.1:{server.server_port}/hook?token=hidden"

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()
