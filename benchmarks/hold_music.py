"""Whole calls in which a caller's hold music or a radio plays, with the real detector and Whisper.

    python -m benchmarks.hold_music [--first 200] [--pieces 48] [--radios 6] [--verbose]

The music is synthetic, and the radio is Piper reading model-written talk. Both come through G.711.
Pieces below 200 were used to set the thresholds.
"""

import argparse
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache

import numpy as np

from benchmarks import music
from benchmarks.scripted_caller import VOICE
from benchmarks.virtual_call import Engines, VirtualCall
from benchmarks.voices import open_voice
from offhook.acts import Expectation, Hypothesis, NBest
from offhook.audio.activity import CallDetector
from offhook.audio.telephone import through_telephone
from offhook.call import outputs as out
from offhook.conversation.conversation import Conversation
from offhook.prosody.measure import measure
from offhook.sound.resample import resample
from offhook.sound.samples import RATE, Samples
from offhook_server.lines.cache import open_domain
from offhook_server.speech.engines import open_recogniser
from offhook_server.speech.settings import SpeechSettings

LONGEST_S = 240
_ACTIONS = (out.Store, out.Summarise, out.Unanswered, out.Flag)
# What the caller has said before the sound begins.
OPENINGS = (
    "",
    "I want to fly from Boston to Denver on March 10 at 10 am",
    "Book a flight from Boston to Denver on March 10 at 10 am for two",
)
TALK = (
    "The council has voted to repair the old bridge, after years of complaints from residents.",
    "Gardeners should prune their roses before the sap begins to rise.",
    "It was a scrappy game, and the manager admitted that his side had been lucky.",
    "Our next guest has written a book about the secret life of bees.",
    "Well, I always say that a good soup begins with a good stock.",
    "Shares fell sharply as investors worried about the price of oil.",
    "Rain will spread from the west, with strong winds along the coast.",
    "And what did your family make of that?",
    "Scientists believe that the painting was hidden under a layer of plaster.",
    "Stay with us, there is plenty more still to come.",
)


@dataclass(frozen=True)
class Ending:
    seconds: float
    reason: str
    heard: list[str]
    # What was stored, handed over or left for the owner.
    acted: list[str]


def ending(call: VirtualCall, sound: Samples) -> Ending:
    began_ms, turns = call.now_ms, len(call.standing)
    for second in np.split(sound, range(RATE, len(sound), RATE)):
        call.send(second)
        if call.all(out.Ended):
            break
    return Ending(
        (call.now_ms - began_ms) / 1000,
        next((ended.reason for ended in call.all(out.Ended)), "still open"),
        [heard.text for heard in call.standing[turns:]],
        [kind.__name__ for kind in _ACTIONS if call.all(kind)],
    )


def after_opening(call: VirtualCall, opening: str, speech: Samples) -> VirtualCall:
    """The opening is heard without error, and the line has replied."""
    if opening:
        hear, call.engines.hear = call.engines.hear, lambda *_: (Hypothesis(opening),)
        _hear_out(call)
        call.send(np.pad(speech, (0, 2 * RATE)))
        _hear_out(call)
        call.engines.hear = hear
    return call


def _hear_out(call: VirtualCall) -> None:
    while (left_ms := len(call.loudspeaker) * 1000 / RATE - call.now_ms) > 0:
        call.silence(left_ms + 100)


def radio(seed: int, speak: Callable[[str], Samples]) -> Samples:
    """Some talk without a break, and some leave pauses that end a turn."""
    random, longest_s = np.random.default_rng(seed), (0.3, 0.9, 1.5)[seed % 3]
    gaps = (random.uniform(0.1, longest_s, LONGEST_S // 2) * RATE).astype(int)
    talk = [np.pad(speak(str(random.choice(TALK))), (0, gap)) for gap in gaps]
    return 0.5 * np.concatenate(talk)[: LONGEST_S * RATE]


def report(name: str, endings: Iterable[Ending], verbose: bool) -> None:
    calls = list(endings)
    seconds = [call.seconds for call in calls]
    silent, acted = sum(c.reason == "silence" for c in calls), sum(bool(c.acted) for c in calls)
    cells = (name, len(calls), silent, sum(len(call.heard) for call in calls), acted)
    print(
        "|",
        *(f"{cell} |" for cell in cells),
        f"{np.median(seconds):.0f} s | {max(seconds):.0f} s |",
    )
    if verbose:
        print(*calls, sep="\n", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=200, help="the first piece's seed")
    parser.add_argument("--pieces", type=int, default=48)
    parser.add_argument("--radios", type=int, default=6)
    parser.add_argument("--verbose", action="store_true")
    options = parser.parse_args()
    conversation = Conversation(open_domain("flights"))
    whisper = open_recogniser(SpeechSettings(asr="whisper"))
    own, other = open_voice(SpeechSettings()), open_voice(SpeechSettings(voice=VOICE))
    speak = cache(lambda text: resample(*own.speak(text), RATE))
    talk = cache(lambda text: resample(*other.speak(text), RATE))

    def hear(samples: Samples, expectation: Expectation) -> NBest:
        listening = whisper.listen(expectation)
        listening.feed(samples)
        return listening.hear()

    def play(sound: Samples, opening: str = "") -> Ending:
        takes_ms: dict[type, float] = {out.Recognise: 300}
        engines = Engines(conversation, CallDetector(), hear, speak, takes_ms, measure=measure)
        call = after_opening(VirtualCall(engines), opening, talk("I would like a flight."))
        return ending(call, through_telephone(sound, RATE))

    print("| Sound | Calls | Ended as silence | Turns | Acted on | Median | Longest |")
    print("|---|---|---|---|---|---|---|")
    silence = np.zeros(LONGEST_S * RATE, np.float32)
    report("Silence", (play(silence, opening) for opening in OPENINGS), options.verbose)
    if seeds := range(options.first, options.first + options.pieces):
        pieces = (play(music.piece(n, LONGEST_S), OPENINGS[n % len(OPENINGS)]) for n in seeds)
        report("Music", pieces, options.verbose)
    if seeds := range(options.first, options.first + options.radios):
        report("Radio", (play(radio(seed, talk)) for seed in seeds), options.verbose)


if __name__ == "__main__":
    main()
