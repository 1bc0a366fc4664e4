"""A real `offhook serve`, and calls to it."""

import os
import sqlite3
import subprocess
import time
from contextlib import closing, contextmanager

import httpx
import pytest
from click.testing import CliRunner
from websockets.sync.client import connect

from benchmarks.server import OFFHOOK, serving
from benchmarks.socket_caller import SocketCaller
from offhook.errors import OffhookError
from offhook_server.cli import main
from tests.support.needs import PATIENCE_S


@pytest.fixture(scope="session")
def _flights_server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("flights-server"), "flights") as server:
        yield server
    assert "Traceback" not in server.log, server.log


@pytest.fixture
def flights_server(_flights_server):
    """Shared by all tests. Each starts with nothing booked, or it could book a duplicate."""
    with closing(sqlite3.connect(_flights_server.data_dir / "offhook.db")) as database, database:
        database.execute("DELETE FROM results")
    return _flights_server


@contextmanager
def calling(server, query="domain=flights", rate=16000, **options):
    options |= {"open_timeout": PATIENCE_S, "ping_interval": None}
    with connect(server.call_url(query), proxy=None, max_queue=None, **options) as socket:
        yield SocketCaller(socket, rate)


def operator(server, token=None):
    headers = {"Authorization": f"Bearer {token or server.token}"}
    return httpx.Client(base_url=server.url, headers=headers, trust_env=False, timeout=PATIENCE_S)


def offhook(data_dir, *arguments, check=True, **options):
    """Runs a command on that server's data."""
    env = os.environ | {"OFFHOOK_DATA_DIR": str(data_dir)}
    command = [*OFFHOOK, *map(str, arguments)]
    done = subprocess.run(command, env=env, capture_output=True, encoding="utf-8", **options)
    assert not (check and done.returncode), done.stdout + done.stderr
    return done


def offhook_here(data_dir, *arguments, check=True):
    """The same in this process, where its start and its own streams are not what is tested."""
    words = list(map(str, arguments))
    done = CliRunner().invoke(main.offhook, words, env={"OFFHOOK_DATA_DIR": str(data_dir)})
    if not isinstance(done.exception, OffhookError | SystemExit | None):
        raise done.exception
    errors = done.stderr + (str(done.exception) if isinstance(done.exception, OffhookError) else "")
    assert not (check and done.exit_code), done.stdout + errors
    return subprocess.CompletedProcess(words, done.exit_code, done.stdout, errors)


def eventually(found, patience_s=PATIENCE_S):
    deadline = time.monotonic() + patience_s
    while not (result := found()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.1)
    return result
