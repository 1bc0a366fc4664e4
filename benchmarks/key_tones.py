"""Whether speech, noise, echo or music is ever taken for a key's tones, and what listening costs.

    python -m benchmarks.key_tones [../shared] [--quick]

Fails on any false key. `--quick` takes only the recordings.
"""

import argparse
import sys
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
from scipy.signal import fftconvolve

from benchmarks import music
from benchmarks.barge_in import PROMPT, ROOMS
from benchmarks.scripted_caller import VOICE
from benchmarks.voices import open_voice
from offhook.audio.files import read_audio
from offhook.audio.telephone import through_telephone
from offhook.sound.resample import resample
from offhook.sound.samples import RATE, Samples
from offhook_server.calls.media.pacer import FRAME
from offhook_server.calls.media.tones import COLUMNS_HZ, DBM0, KEYS, ROWS_HZ, ToneDetector
from offhook_server.speech.settings import SpeechSettings

SENTENCES = (
    *PROMPT,
    "Hello, how can I help you? You can say yes or no, or press one or two.",
    "Your reference is one, two, three, four, five, six, seven, eight, nine, zero.",
    "Sorry, I didn't hear anything. Are you still there? Where would you like to go?",
    "A large mocha and a small latte, for tomorrow at half past four. Anything else? Goodbye.",
)
PIECES = range(1000, 1200)


def key_tone(
    key: str,
    ms: float = 80,
    dbm0: tuple[float, float] = (-10, -10),
    off: tuple[float, float] = (0, 0),
) -> Samples:
    """With the level of the low tone and the high one, and the share by which each is off pitch."""
    row, column = divmod(KEYS.index(key), len(COLUMNS_HZ))
    pitches = np.array([ROWS_HZ[row], COLUMNS_HZ[column]]) * (1 + np.array(off))
    waves = np.sin(2 * np.pi * np.outer(pitches, np.arange(round(ms * RATE / 1000))) / RATE)
    return np.asarray(np.sqrt(2 * DBM0 * 10 ** (np.array(dbm0) / 10)) @ waves, np.float32)


def keys_in(audio: Samples, packet: int = FRAME) -> str:
    detector = ToneDetector()
    return "".join(detector.push(audio[at : at + packet])[1] for at in range(0, len(audio), packet))


def echoes() -> Iterator[Samples]:
    random = np.random.default_rng(0)
    for settings in (SpeechSettings(), SpeechSettings(voice=VOICE)):
        voice = open_voice(settings)
        for said in (resample(*voice.speak(text), RATE) for text in SENTENCES):
            yield said
            for room in filter(None, list(ROOMS.values()) * 5):
                yield fftconvolve(said, room.response(50, random)).astype(np.float32)


def report(name: str, sounds: Iterable[Samples]) -> int:
    seconds = cpu_s = 0.0
    clean = telephone = 0
    for sound in sounds:
        narrow, began_s = through_telephone(sound, RATE), time.process_time()
        clean, telephone = clean + len(keys_in(sound)), telephone + len(keys_in(narrow))
        cpu_s += time.process_time() - began_s
        seconds += len(sound) / RATE
    cost = f"{cpu_s / (2 * seconds):.2%}"
    print(f"| {name} | {seconds / 3600:.2f} | {clean} | {telephone} | {cost} |", flush=True)
    return clean + telephone


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", nargs="?", type=Path, default=Path("../shared"))
    parser.add_argument("--quick", action="store_true")
    options = parser.parse_args()
    if not (recordings := sorted((options.shared / "data").rglob("*.flac"))):
        sys.exit(f"{options.shared / 'data'} holds no recordings")
    print("| Sound | Hours | False keys | Through G.711 | Of a core, a call |")
    print("|---|---|---|---|---|")
    false = report("Recorded speech and noise", map(read_audio, recordings))
    if not options.quick:
        false += report("The line's voices and their echoes", echoes())
        false += report("Synthetic music", (music.piece(seed, 20) for seed in PIECES))
    if false:
        sys.exit("a sound was taken for a key")


if __name__ == "__main__":
    main()
