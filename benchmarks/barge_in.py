"""How soon a recorded yes or no silences a prompt, and whether the prompt's own echo does.

    python -m benchmarks.barge_in

Runs `Call` in virtual time with the real detector and Piper, in simulated rooms. The delay is from
the word's onset to the order to flush; the network and the client's buffer come on top.
"""

import argparse
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from pathlib import Path

import numpy as np
import soundfile

from benchmarks.virtual_call import Engines, VirtualCall
from benchmarks.voices import open_voice
from offhook.acts import Expectation
from offhook.audio.activity import CallDetector
from offhook.call.outputs import Feed, Flush
from offhook.records.corpus import read_corpus
from offhook.sound.resample import resample
from offhook.sound.samples import RATE, Samples
from offhook.turn import Input, Part, Reply, Turn
from offhook_server.speech.settings import SpeechSettings

PROMPT = (
    "That's two passengers from Boston to Denver, on Friday, March sixth, at nine fifteen.",
    "Shall I book it?",
)


@dataclass(frozen=True)
class Room:
    gain_db: float
    reverberation_s: float
    direct_to_reverberant_db: float

    def response(self, delay_ms: float, random: np.random.Generator) -> Samples:
        """The direct sound, and a tail of noise that falls by 60 dB in the reverberation time."""
        length = round(self.reverberation_s * RATE)
        tail = random.standard_normal(length) * 10 ** (-3 * np.arange(length) / length)
        tail *= 10 ** (-self.direct_to_reverberant_db / 20) / np.linalg.norm(tail)
        response = np.concatenate([np.zeros(round(delay_ms * RATE / 1000)), [1], tail])
        scaled = response * 10 ** (self.gain_db / 20) / np.linalg.norm(response)
        return np.asarray(scaled, np.float32)


ROOMS = {
    "no echo": None,
    "office, 12 dB down": Room(-12, 0.3, 6),
    "hall, 15 dB down": Room(-15, 0.6, 0),
    "office, 6 dB down": Room(-6, 0.3, 6),
}


class OnePrompt:
    def start(self, now: datetime, seed: int) -> Turn[None]:
        return Turn(None, Reply(tuple(Part(text, text) for text in PROMPT), Expectation()))

    def respond(self, state: None, given: Input, now: datetime) -> Turn[None]:
        return self.start(now, 0)


def onset_ms(word: Samples) -> int:
    """Where the loudest stretch begins. Some clips have a click or a breath before the word."""
    levels = np.sqrt(np.mean(word[: len(word) // 160 * 160].reshape(-1, 160) ** 2, axis=1))
    quiet = np.flatnonzero(levels[: levels.argmax()] < 0.1 * levels.max())
    return 10 * int(quiet[-1] + 1) if len(quiet) else 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, default="../shared/data/answers/yesno.jsonl")
    parser.add_argument("--calls", type=int, default=30, help="in each room")
    options = parser.parse_args()
    clips = [call.turns[0].heard.audio for call in read_corpus(options.corpus)][: options.calls]
    voice = open_voice(SpeechSettings())
    speak = cache(lambda text: resample(*voice.speak(text), RATE))
    random = np.random.default_rng(0)

    def dial(room: Room | None) -> VirtualCall:
        call = VirtualCall(Engines(OnePrompt(), CallDetector(), lambda *_: (), speak))
        call.room = room.response(random.uniform(20, 800), random) if room else None
        return call

    print(
        "| Room | Echo taken for speech | Silent within 300 ms | Median delay |\n|---|---|---|---|"
    )
    for name, room in ROOMS.items():
        fooled, delays_ms = 0, []
        for clip in clips:
            call = dial(room)
            call.silence(len(call.loudspeaker) * 1000 / RATE + 1500)
            fooled += bool(call.all(Feed))

            samples, rate = soundfile.read(clip, dtype="float32")
            word = resample(samples, rate, RATE)
            call = dial(room)
            call.silence(random.uniform(500, 3000))
            began_ms = call.now_ms + onset_ms(word)
            call.send(np.pad(word * 0.5 / np.abs(word).max(), (0, RATE // 4)))
            delays_ms.append(min(call.times_ms(Flush), default=np.inf) - began_ms)
        quick, median_ms = sum(ms < 300 for ms in delays_ms), np.median(delays_ms)
        print(
            f"| {name} | {fooled} of {len(clips)} | {quick} of {len(clips)} | {median_ms:.0f} ms |"
        )


if __name__ == "__main__":
    main()
