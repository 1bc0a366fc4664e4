"""`offhook serve`: its options, its limits, and how it starts and stops."""

import os
import signal
import socket
import subprocess

import pytest

from benchmarks.server import OFFHOOK, serving
from offhook_server.cli.operating.serve import command
from tests.support.server import calling, eventually, operator
from tests.support.tickets import QUICK


def test_every_option_is_also_a_variable():
    names = {option.envvar: option.opts[0] for option in command.params}
    assert names == {f"OFFHOOK_{n.strip('-').replace('-', '_').upper()}": n for n in names.values()}


def test_a_port_in_use_is_one_line_before_any_model_is_touched(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        env = os.environ | {"OFFHOOK_PORT": port, "OFFHOOK_CACHE_DIR": str(tmp_path)}
        done = subprocess.run([*OFFHOOK, "serve"], env=env, capture_output=True, text=True)
    assert done.stderr == f"offhook: port {port} is in use; choose another with --port\n"
    assert done.returncode == 1
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
def test_the_limit_on_calls_other_sites_and_ctrl_c(tmp_path):
    env = {"OFFHOOK_MAX_CALLS": "1", "OFFHOOK_ALLOW_HOST": "one.example two.example"}
    options = ("--allow-origin", "https://shop.example/")
    with serving(tmp_path, "flights", *options, env=env) as server, operator(server) as api:
        assert api.get("/", headers={"host": "two.example"}).status_code == 200
        with calling(server, origin="https://shop.example") as first:
            first.until("ready")
            with calling(server) as second:
                assert "busy" in second.until("error")["message"]
            server.process.send_signal(signal.SIGINT)
            assert first.until("end")["reason"] == "shutdown"
        assert server.process.wait() == 0
    assert "Traceback" not in server.log


@pytest.mark.slow
def test_a_call_ends_at_its_time_limit_and_frees_its_place(tmp_path):
    options = ("--max-calls", 1, "--max-call-seconds", 1)
    with serving(tmp_path, *QUICK, *options) as server, operator(server) as api:
        for _ in range(2):
            with calling(server, "") as caller:
                assert caller.until("end")["reason"] == "time_limit"
            eventually(lambda: api.get("/healthz").json()["calls"] == 0)
    assert "Traceback" not in server.log
