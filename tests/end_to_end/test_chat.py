import json
import os
import signal
import subprocess
from contextlib import closing
from functools import partial

import pytest

from benchmarks.server import OFFHOOK
from offhook_server.store.records import Records

BOOKING = "book a flight from Boston to Denver on March 10 at 10 am for two\nyes\n"


@pytest.fixture
def offhook(tmp_path):
    def run(*arguments, typed=b""):
        env = os.environ | {"OFFHOOK_DATA_DIR": str(tmp_path)}
        return subprocess.run([*OFFHOOK, *arguments], input=typed, capture_output=True, env=env)

    return run


@pytest.fixture
def records(tmp_path):
    with closing(Records(f"sqlite:///{tmp_path}/offhook.db")) as opened:
        yield opened


def events(done):
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_a_piped_call_stores_its_booking_and_ends_with_its_input(offhook, records):
    said = events(offhook("chat", "flights", "--json", typed=BOOKING.encode()))
    kinds = ["ready", "reply", "heard", "reply", "heard", "result", "reply", "end"]
    assert [event["type"] for event in said] == kinds
    (stored,) = records.results()
    assert (stored["reference"], stored["slots"]) == (said[5]["reference"], said[5]["slots"])
    assert stored["slots"]["destination"] == "Denver"


def test_a_hand_over_is_stored_and_becomes_a_call_back(offhook, records):
    typed = b"a flight to Denver\noperator\n617 555 0142\nyes\nleft unread\n"
    assert events(offhook("chat", "flights", "--json", typed=typed))[-1]["reason"] == "callback"
    (request,) = records.results()
    (summary,) = records.hand_overs()
    assert (request["task"], request["slots"]) == ("callback", {"phone": "6175550142"})
    assert (summary["call_id"], summary["slots"]) == (request["call_id"], {"destination": "Denver"})


def test_odd_lines_do_not_end_the_call(offhook):
    typed = b"\n  \n" + b"x" * 5000 + b"\n\xff\xfe\x00\r\nto Denver"
    done = offhook("chat", "flights", typed=typed)
    assert done.returncode == 0
    assert b"at most 1,000 characters" in done.stderr
    _greeting, _puzzled, last = done.stdout.splitlines()
    assert b"Denver" in last


def test_ctrl_c_while_it_waits_leaves_no_traceback():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    # A test run in the background would pass on its own deafness to the signal.
    listen = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen([*OFFHOOK, "chat", "flights"], preexec_fn=listen, **pipes) as chat:
        assert chat.stdout.readline()
        chat.send_signal(signal.SIGINT)
        chat.wait()
        complaints = chat.stderr.read()
    assert complaints.endswith(b"Aborted!\n")
    assert b"Traceback" not in complaints
