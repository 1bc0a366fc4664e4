"""Real child processes, around a recogniser that fails to order."""

import asyncio
import os
import signal
import subprocess
import sys
from functools import wraps
from itertools import count

import pytest

from offhook.acts import Expectation
from offhook.recognition.base import MAX_TURN_SAMPLES
from offhook_server.speech.frames import LENGTHS, Frame
from offhook_server.speech.listening import RemoteListening
from offhook_server.speech.supervisor import SpeechError, Supervisor
from tests.support.needs import PATIENCE_S, ROOT
from tests.support.speech import silence

WORKER = (sys.executable, str(ROOT / "tests/support/faulty_worker.py"))
NUMBERS = count()


def on_a_loop(test):
    return wraps(test)(lambda **fixtures: asyncio.run(test(**fixtures)))


def faulty(threads=1):
    return Supervisor("faulty", (*WORKER, str(threads)), threads, PATIENCE_S)


def listen(worker, *orders):
    return RemoteListening(worker, next(NUMBERS), Expectation(phrases=tuple(map(str, orders))))


async def heard(listening):
    return int((await listening.hear())[0].text)


async def held_at(gate, listening):
    """A hearing that has started in the worker, and ends when the gate's file is made."""
    hearing = asyncio.create_task(heard(listening))
    while not gate.with_suffix(".reached").exists():
        await asyncio.sleep(0.005)
    return hearing


@pytest.mark.parametrize(
    ("order", "message"),
    [("raise", "failed: ValueError: two lines"), ("die", "died"), ("wait", "gave no answer")],
)
@on_a_loop
async def test_a_failed_worker_is_replaced_and_other_turns_carry_on(
    order, message, tmp_path, monkeypatch
):
    async with faulty() as worker:
        first = await worker.process()
        bystander = listen(worker)
        assert await bystander.feed(silence(1)) == "16000"
        with pytest.raises(SpeechError, match=f"^faulty {message}"), monkeypatch.context() as patch:
            if order == "wait":
                # Only the job that would never end is hurried.
                patch.setattr(worker, "_patience_s", 0.1)
            await listen(worker, order, tmp_path / "gate").hear()
        assert await bystander.feed(silence(1)) == "32000"
        second = await worker.process()
    for process in (first, second):
        with pytest.raises(ProcessLookupError):
            os.kill(process.pid, 0)
    assert first.pid != second.pid


@on_a_loop
async def test_threads_work_side_by_side_and_an_exception_spares_the_other(tmp_path):
    async with faulty(threads=2) as worker:
        slow = await held_at(tmp_path / "gate", listen(worker, "wait", tmp_path / "gate"))
        with pytest.raises(SpeechError):
            await listen(worker, "raise").hear()
        (tmp_path / "gate").touch()
        assert await slow == 0


@on_a_loop
async def test_cancelled_hearings_lose_no_audio_and_waiting_ones_never_run(tmp_path):
    async with faulty() as worker:
        await worker.process()
        listening = listen(worker, "wait", tmp_path / "gate")
        await listening.feed(silence(1))
        started = await held_at(tmp_path / "gate", listening)
        waiting = [asyncio.create_task(one.hear()) for one in (listening, listen(worker, "die"))]
        await asyncio.sleep(0)
        for task in (started, *waiting):
            task.cancel()
        assert await listening.feed(silence(1)) is None
        (tmp_path / "gate").touch()
        assert await heard(listening) == 32000
        assert await heard(listen(worker, "hearings")) == 3


@on_a_loop
async def test_turns_are_bounded_and_closing_frees_them(tmp_path):
    async with faulty() as worker:
        await worker.process()
        endless, busy = listen(worker), listen(worker, "wait", tmp_path / "gate")
        for _ in range(3):
            await endless.feed(silence(25))
        assert await heard(endless) == MAX_TURN_SAMPLES
        hearing = await held_at(tmp_path / "gate", busy)
        endless.close()
        busy.close()
        (tmp_path / "gate").touch()
        await hearing
        assert await heard(listen(worker, "alive")) == 1


@on_a_loop
async def test_ctrl_c_is_left_to_the_server_and_shutting_down_ends_every_wait(tmp_path):
    async with faulty() as worker:
        process = await worker.process()
        os.kill(process.pid, signal.SIGINT)
        stuck = await held_at(tmp_path / "gate", listen(worker, "wait", tmp_path / "gate"))
        queued = asyncio.create_task(listen(worker).hear())
        assert await worker.process() is process
    for hearing in (stuck, queued):
        with pytest.raises(SpeechError, match="shut down"):
            await hearing


@on_a_loop
async def test_a_worker_that_cannot_start_is_an_error():
    async with Supervisor("faulty", (sys.executable, "-c", "pass"), 1) as worker:
        with pytest.raises(SpeechError, match="faulty could not start"):
            await worker.process()


def test_a_busy_worker_exits_when_the_servers_end_of_the_pipe_closes(tmp_path):
    expectation = {"acts": [], "phrases": ["wait", str(tmp_path / "gate")]}
    job = Frame({"job": 0, "do": "hear", "listening": 0, "round": 1, "expectation": expectation})
    with subprocess.Popen((*WORKER, "1"), stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        child.stdout.read(LENGTHS.size)
        try:
            child.communicate(job.to_bytes(), timeout=PATIENCE_S)
        finally:
            child.kill()
    assert child.returncode == 0
