"""Scripted callers with a synthetic voice book flights over the WebSocket of a real server.

    python -m benchmarks.spoken_calls [--calls 20] [--seed 0] [--phone] [--at-once 1]

A call succeeds if the database then holds exactly one booking for it, and that is the right one.
"""

import argparse
import sys
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from pathlib import Path
from random import Random

from websockets.sync.client import connect

from benchmarks.scripted_caller import VOICE, Goal, ScriptedCaller, draw_goal
from benchmarks.server import Server, serving
from benchmarks.socket_caller import SocketCaller
from benchmarks.voices import open_voice
from offhook.audio.telephone import through_telephone
from offhook.sound.resample import resample
from offhook.sound.samples import RATE, Samples
from offhook.synthesis.base import Voice
from offhook_server.speech.settings import SpeechSettings


def spoken_call(
    server: Server, voice: Voice, seed: int, phone: bool = False
) -> tuple[Goal, SocketCaller]:
    random = Random(seed)
    goal = draw_goal(random, date.today())
    script = ScriptedCaller(goal, random)

    def answer(acts: Sequence[dict[str, str]]) -> Samples:
        samples, rate = voice.speak(script.answer(acts))
        return through_telephone(samples, rate) if phone else resample(samples, rate, RATE)

    with connect(server.call_url(), proxy=None, max_queue=None) as socket:
        caller = SocketCaller(socket, RATE)
        caller.converse(answer)
    return goal, caller


def bookings(server: Server, caller: SocketCaller) -> list[dict[str, str]]:
    call_id = caller.all("ready")[0]["call"]
    rows = server.results()
    return [row["slots"] for row in rows if (row["call_id"], row["task"]) == (call_id, "book")]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--calls", type=int, default=20)
    parser.add_argument("--seed", type=int, default=0, help="of the first call's goal")
    parser.add_argument("--phone", action="store_true", help="speak through 8 kHz G.711")
    parser.add_argument("--at-once", type=int, default=1, help="simultaneous calls")
    options = parser.parse_args()
    voice = open_voice(SpeechSettings(voice=VOICE))
    right = wrong = turns = 0
    seeds = range(options.seed, options.seed + options.calls)
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(Path(folder), "flights") as server,
        ThreadPoolExecutor(options.at_once) as callers,
    ):
        calls = callers.map(lambda seed: spoken_call(server, voice, seed, options.phone), seeds)
        for seed, (goal, caller) in zip(seeds, calls, strict=True):
            stored = bookings(server, caller)
            success = len(stored) == 1 and goal.is_met_by(stored[0])
            right += success
            wrong += bool(stored) and not success
            turns += len(caller.all("heard"))
            verdict = "right" if success else f"FAILED, with {stored}"
            print(f"call {seed}, {goal.booking}: {verdict}", file=sys.stderr)
            print(caller.transcript(), end="\n\n", file=sys.stderr)
    print(f"right booking: {right} of {options.calls}")
    print(f"wrong booking: {wrong}")
    print(f"caller's turns a call, with the goodbye: {turns / options.calls:.1f}")


if __name__ == "__main__":
    main()
