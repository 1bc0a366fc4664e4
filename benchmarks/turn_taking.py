"""How often a recorded coffee order is answered before its speaker has finished.

    offhook train ../shared/data/coffee --corpus ../shared/data/coffee/train.jsonl \\
        --without policy --out build/coffee
    python -m benchmarks.turn_taking build/coffee [--phone]

Each order is streamed through `Call` up to `label.speech_end_s`, with the real detector, Whisper
and conversation. They take no virtual time, so a slow recogniser cannot hide an early answer.
"""

import argparse
from pathlib import Path

import numpy as np
import soundfile
from tqdm import tqdm

from benchmarks.virtual_call import Engines, VirtualCall
from offhook.acts import Expectation, NBest
from offhook.audio.activity import CallDetector
from offhook.audio.resample import resample
from offhook.audio.telephone import through_telephone
from offhook.call.outputs import Recognise
from offhook.conversation.conversation import Conversation
from offhook.records.corpus import read_corpus
from offhook.sound.samples import RATE, Samples
from offhook.turn import Heard
from offhook_server.lines.cache import open_domain
from offhook_server.speech.engines import open_recogniser
from offhook_server.speech.settings import SpeechSettings


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("domain", help="the trained coffee domain")
    parser.add_argument("--corpus", type=Path, default="../shared/data/coffee/dev.jsonl")
    parser.add_argument("--phone", action="store_true", help="through 8 kHz G.711")
    options = parser.parse_args()
    conversation = Conversation(open_domain(options.domain))
    whisper = open_recogniser(SpeechSettings(asr="whisper"))

    def hear(samples: Samples, expectation: Expectation) -> NBest:
        listening = whisper.listen(expectation)
        listening.feed(samples)
        return listening.hear()

    turns = [turn for call in read_corpus(options.corpus) for turn in call.turns]
    paused = early = 0
    for turn in tqdm(turns, disable=None):
        assert turn.heard.audio and turn.label.speech_end_s
        samples, rate = soundfile.read(turn.heard.audio, dtype="float32")
        speech = (
            through_telephone(samples, rate) if options.phone else resample(samples, rate, RATE)
        )
        call = VirtualCall(
            Engines(conversation, CallDetector(), hear, lambda _: np.zeros(1, np.float32))
        )
        call.silence(200)
        call.send(speech[: round(turn.label.speech_end_s * RATE)])
        paused += bool(call.all(Recognise))
        early += bool(call.all(Heard))
    print(f"orders: {len(turns)}")
    print(f"with a pause that started recognition: {paused}")
    print(f"answered before the speaker had finished: {early} ({early / len(turns):.1%})")


if __name__ == "__main__":
    main()
