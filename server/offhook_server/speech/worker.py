"""The child process that holds one engine: `python -m ...worker ENGINE MODEL THREADS`."""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from queue import SimpleQueue
from typing import BinaryIO

from offhook.acts import Act, Expectation
from offhook.errors import OffhookError
from offhook.recognition.base import Listening, Recogniser
from offhook.synthesis.base import Voice
from offhook_server.machine import give_back_memory
from offhook_server.speech.engines import Engine, load_recogniser, load_voice
from offhook_server.speech.frames import LENGTHS, NICENESS, Frame
from offhook_server.speech.settings import VOICES

_QUIET_S = 3

Handler = Callable[[Frame], Frame]
# By lane, with one more for notices, which must not wait behind a job.
_Queues = dict[str, SimpleQueue[Frame]]


def recognising(recogniser: Recogniser) -> tuple[Handler, Frame]:
    """What answers each job, and the greeting that says the engine is loaded."""
    listenings: dict[int, Listening] = {}
    # Which job each is on, so that a late notice cannot stop the next.
    rounds: dict[int, int] = {}

    def handle(job: Frame) -> Frame:
        action = job.fields["do"]
        if action == "add_larger":
            recogniser.add_larger(Path(job.fields["folder"]))
            return Frame({})
        number = job.fields["listening"]
        if action == "close":
            listenings.pop(number, None)
            rounds.pop(number, None)
            return Frame({})
        if action == "abandon":
            if rounds.get(number) == job.fields["round"]:
                listenings[number].abandon()
            return Frame({})
        if expected := job.fields.get("expectation"):
            acts = tuple(Act(**act) for act in expected["acts"])
            expectation = Expectation(
                **expected | {"acts": acts, "phrases": tuple(expected["phrases"])}
            )
            listenings[number] = recogniser.listen(expectation)
        listening, rounds[number] = listenings[number], job.fields["round"]
        partial = listening.feed(job.samples)
        if action == "hear":
            return Frame({"nbest": [(heard.text, heard.score) for heard in listening.hear()]})
        if action == "hear_ahead":
            listening.hear_ahead()
        return Frame({"partial": partial})

    return _tidy(handle), Frame({"gives_partials": recogniser.gives_partials})


def speaking(voice: Voice) -> tuple[Handler, Frame]:
    def handle(job: Frame) -> Frame:
        samples, rate = voice.speak(job.fields["text"])
        return Frame({"rate": rate}, samples)

    return _tidy(handle), Frame({})


def _tidy(handle: Handler) -> Handler:
    """Gives back the memory that jobs have used, once no more come."""
    worked = threading.Event()

    def tidy_when_quiet() -> None:
        while True:
            give_back_memory()
            worked.wait()
            while worked.is_set():
                worked.clear()
                time.sleep(_QUIET_S)

    def noted(job: Frame) -> Frame:
        reply = handle(job)
        worked.set()
        return reply

    threading.Thread(target=tidy_when_quiet, daemon=True).start()
    return noted


def measuring() -> tuple[Handler, Frame]:
    from offhook.prosody.measure import measure

    def handle(job: Frame) -> Frame:
        prosody = measure(job.samples)
        return Frame({"prosody": prosody and asdict(prosody)})

    return handle, Frame({})


def serve(load: Callable[[], tuple[Handler, Frame]], threads: int) -> None:
    """Answer jobs from standard input until it closes, as it does when the server dies."""
    # After Ctrl-C, the server may still have a goodbye to say.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Libraries print, so the replies get a descriptor of their own.
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    writing = threading.Lock()
    queues: _Queues = {lane: SimpleQueue() for lane in (*NICENESS, "notice")}

    def send(frame: Frame) -> None:
        with writing:
            replies.write(frame.to_bytes())
            replies.flush()

    def work(lane: str) -> None:
        _be_nice(NICENESS.get(lane, 0))
        while True:
            job = queues[lane].get()
            try:
                reply = handle(job)
            except Exception as error:
                reply = _failure(error)
            send(Frame(reply.fields | {"job": job.fields["job"]}, reply.samples))

    threading.Thread(target=_read, args=(sys.stdin.buffer, queues), daemon=True).start()
    try:
        handle, greeting = load()
    except Exception as error:
        send(_failure(error))
        os._exit(1)
    send(greeting)
    first, *others = [*NICENESS] * threads + ["notice"]
    for lane in others:
        threading.Thread(target=work, args=(lane,), daemon=True).start()
    # The system voices of macOS and Windows work only on the thread that made them.
    work(first)


def _be_nice(by: int) -> None:
    """Linux does this for the calling thread, and those that it goes on to start."""
    if sys.platform == "linux":
        os.nice(by)


def _read(requests: BinaryIO, queues: _Queues) -> None:
    try:
        while lengths := requests.read(LENGTHS.size):
            job = Frame.from_parts(*map(requests.read, LENGTHS.unpack(lengths)))
            queues[job.fields.get("lane", "now")].put(job)
    finally:
        # Not sys.exit: another thread may be stuck in native code.
        os._exit(0)


def _failure(error: Exception) -> Frame:
    cause = str(error) if isinstance(error, OffhookError) else f"{type(error).__name__}: {error}"
    return Frame({"error": " ".join(cause.split())})


def main(name: str, model: str, threads: str) -> None:
    engine = Engine(name, model)
    if name == "praat":
        serve(measuring, 1)
    elif name in VOICES:
        serve(lambda: speaking(load_voice(engine)), int(threads))
    else:
        serve(lambda: recognising(load_recogniser(engine)), int(threads))


if __name__ == "__main__":
    main(*sys.argv[1:])
