"""Faults under a real server. No booking is lost or doubled, and none is promised in vain."""

import os
import shutil
import signal
import socket
import struct
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from random import Random

import pytest
from websockets.exceptions import WebSocketException

from benchmarks.server import OFFHOOK, serving
from offhook_server.lines.cache import open_domain
from offhook_server.machine import cache_dir
from offhook_server.speech.whispers import whisper_folder
from tests.support import needs
from tests.support.server import eventually, operator
from tests.support.speech import english
from tests.support.tickets import QUICK, TICKETS, at_read_back, book, reference_in, stored


@pytest.mark.slow
def test_kill_9_at_random_moments_during_200_booking_calls(tmp_path):
    random, told, waiting = Random(9), {}, set(range(1, 201))

    def call(server, ticket):
        with suppress(OSError, WebSocketException), at_read_back(server, ticket) as caller:
            told[ticket] = reference_in(caller.type("yes"))
            waiting.remove(ticket)

    kills = 0
    while waiting:
        with serving(tmp_path, *QUICK) as server, ThreadPoolExecutor(6) as callers:
            # However late the kill comes, a life takes no more than 60 calls.
            left = len(waiting) - random.randint(25, 55)
            calls = [callers.submit(call, server, ticket) for ticket in sorted(waiting)[:60]]
            while len(waiting) > left and not all(each.done() for each in calls):
                time.sleep(0.005)
            time.sleep(random.uniform(0, 0.05))
            server.process.kill()
            kills += 1
            for each in calls:
                each.result()
        # These calls were cut after their booking was stored. A nameless redial would be a second.
        waiting -= stored(server.results()).keys()
    on_disk = stored(server.results())
    assert kills >= 4 and len(on_disk) == 200
    assert told.items() <= on_disk.items() and len(told) > 150


def survives_an_outage(server, fail, recover):
    with operator(server) as api:
        told = {1: book(server, 1)}
        with at_read_back(server, 2) as during, at_read_back(server, 3) as after:
            fail()
            reply = during.type("yes")
            assert not reference_in(reply) and "couldn't get that confirmed" in reply["text"]
            eventually(lambda: api.get("/readyz").status_code == 503)
            assert api.get("/livez").status_code == api.get("/metrics").status_code == 200
            recover()
            told[3] = reference_in(after.type("yes"))
        eventually(lambda: api.get("/readyz").status_code == 200)
        assert stored(api.get("/v1/inbox/results").json()["items"]) == told
        (failed,) = eventually(lambda: api.get("/v1/inbox/failed").json()["items"])
        assert failed["slots"] == {"ticket": "2"}
        (call,) = eventually(lambda: api.get("/v1/calls?outcome=failed").json()["items"])
        assert call["words"] == "ticket 2 | yes"
    assert "Traceback" not in server.log


@pytest.mark.slow
def test_the_database_goes_away_and_comes_back(tmp_path, postgresql, postgresql_url):
    with serving(tmp_path, *QUICK, "--database-url", postgresql_url) as server:
        survives_an_outage(server, postgresql.crash, postgresql.start)


def test_the_disk_fills_up(tmp_path):
    (disk := tmp_path / "disk").mkdir()
    mount = 'mount -t tmpfs -o size=4m none "$0" && exec "$@"'
    program = (needs.program("unshare"), "--map-root-user", "--mount", "sh", "-c", mount, disk)
    url = f"sqlite:///{disk}/offhook.db"
    with serving(tmp_path, *QUICK, "--database-url", url, program=(*program, *OFFHOOK)) as server:
        ballast = Path(f"/proc/{server.process.pid}/root{disk}/ballast")

        def fill():
            with pytest.raises(OSError, match="No space"):
                ballast.write_bytes(bytes(5 << 20))

        survives_an_outage(server, fill, ballast.unlink)


SABOTAGE = """
import ctypes, os, sys, time
if "offhook_server.speech.worker" in sys.orig_argv and "praat" not in sys.orig_argv:
    from offhook.recognition.whisper.recogniser import _Listening
    from offhook.synthesis.system import SystemVoice

    def sabotaged(method, name):
        def once(*arguments):
            for fault, act in FAULTS.items():
                if os.path.exists(f"{name}-{fault}"):
                    os.remove(f"{name}-{fault}")
                    act()
            return method(*arguments)
        return once

    FAULTS = {"raises": lambda: 1 / 0, "hangs": lambda: time.sleep(600)}
    FAULTS["dies"] = lambda: ctypes.string_at(0)
    _Listening.hear = sabotaged(_Listening.hear, "recogniser")
    SystemVoice.speak = sabotaged(SystemVoice.speak, "voice")
"""


@pytest.mark.slow
def test_a_worker_raises_hangs_or_dies_as_the_caller_says_yes(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(SABOTAGE)
    faults = ("recogniser-raises", "recogniser-dies", "recogniser-hangs", "voice-dies")
    told = {}
    with serving(tmp_path, *QUICK, env={"PYTHONPATH": str(tmp_path)}) as server:
        for ticket, fault in enumerate(faults, 1):
            with at_read_back(server, ticket) as caller:
                caller.hear_reply()
                (tmp_path / fault).touch()
                caller.say(english("Yes, that's right."), real_time=False)
                told[ticket] = reference_in(caller.hear_reply())
                assert not (tmp_path / fault).exists()
    assert stored(server.results()) == told


def test_a_client_vanishes_or_stops_reading_after_its_yes(tmp_path):
    with serving(tmp_path, *QUICK) as server, operator(server) as api:
        for ticket in range(1, 9):
            with at_read_back(server, ticket) as caller:
                caller.send("text", text="yes")
                time.sleep(0.004 * (ticket - 1))
                wire = caller.socket.socket
                wire.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
                wire.shutdown(socket.SHUT_RDWR)
        eventually(lambda: api.get("/healthz").json()["calls"] == 0)
        vanished = stored(server.results())
        with at_read_back(server, 20) as deaf:
            deaf.socket.recv_flow_control.acquire()
            deaf.send("text", text="yes")
            told = {21: book(server, 21)}
            eventually(lambda: 20 in stored(server.results()))
            deaf.socket.recv_flow_control.release()
            told[20] = reference_in(deaf.until("reply"))
    assert stored(server.results()) == vanished | told
    assert "Traceback" not in server.log


@pytest.mark.slow
def test_two_servers_start_train_and_migrate_at_once_over_a_corrupt_cache(tmp_path, postgresql_url):
    open_domain(str(TICKETS))
    cache = tmp_path / "cache"
    shutil.copytree(cache_dir() / "domains" / TICKETS.name, cache / "domains" / TICKETS.name)
    for file in cache.rglob("*.npz"):
        os.truncate(file, 100)
    (cache / "models").symlink_to(whisper_folder().parent)
    env = {"OFFHOOK_CACHE_DIR": str(cache), "OFFHOOK_DATABASE_URL": postgresql_url}
    with ExitStack() as stack, ThreadPoolExecutor() as starters:
        starts = (serving(tmp_path / name, *QUICK, env=env) for name in ("one", "two"))
        servers = list(starters.map(stack.enter_context, starts))
        assert sum("Training" in server.log for server in servers) == 1
        (token,) = (server.token for server in servers if server.token)
        told = {ticket: book(server, ticket) for ticket, server in enumerate(servers, 1)}
        with operator(servers[0], token) as api:
            assert stored(api.get("/v1/inbox/results").json()["items"]) == told


def test_sigterm_refuses_new_calls_and_lets_the_present_ones_finish(tmp_path):
    with serving(tmp_path, *QUICK, "--drain-seconds", 3600) as server, operator(server) as api:
        with at_read_back(server, 1) as finishing:
            server.process.send_signal(signal.SIGTERM)
            eventually(lambda: api.get("/readyz").status_code == 503)
            with pytest.raises(WebSocketException):
                book(server, 3)
            told = {1: reference_in(finishing.type("yes"))}
        assert server.process.wait() == 0
    assert stored(server.results()) == told


def test_a_call_that_outlasts_the_drain_is_ended(tmp_path):
    with serving(tmp_path, *QUICK, "--drain-seconds", 1) as server:
        with at_read_back(server, 2) as dawdling:
            server.process.send_signal(signal.SIGTERM)
            assert dawdling.until("end")["reason"] == "shutdown"
        assert server.process.wait() == 0
    assert server.results() == []


def test_a_corrupt_model_and_a_download_that_is_cut_short_cost_no_booking(tmp_path):
    with serving(tmp_path, *QUICK) as server:
        told = {1: book(server, 1)}
    damaged = tmp_path / "cache" / "models" / whisper_folder().name
    damaged.mkdir(parents=True)
    shutil.copy(whisper_folder() / "contents.txt", damaged)
    (damaged / "model.bin").write_bytes(b"half a model")
    (tmp_path / "cache" / "domains").symlink_to(cache_dir() / "domains")
    for reader in (cache_dir() / "models").glob("reader-*"):
        (damaged.parent / reader.name).symlink_to(reader)
    with socket.create_server(("127.0.0.1", 0)) as hub, ThreadPoolExecutor() as pool:

        def cut_short():
            with hub.accept()[0] as client:
                client.recv(65536)
                client.sendall(b"HTTP/1.1 200 OK\r\nContent-Length: 999\r\n\r\n{")

        hub.settimeout(needs.PATIENCE_S)
        pool.submit(cut_short)
        env = {
            "OFFHOOK_CACHE_DIR": str(tmp_path / "cache"),
            "HF_ENDPOINT": f"http://127.0.0.1:{hub.getsockname()[1]}",
        }
        with (
            pytest.raises(AssertionError, match=r"offhook: .*config\.json"),
            serving(tmp_path, *QUICK, env=env),
        ):
            pass
    assert not damaged.exists()
    assert stored(server.results()) == told
