"""Whether the line waits for a recorded caller, how long, and what a pause for thought costs.

    python -m benchmarks.turn_taking [--phone] [--verbose]

Recordings are streamed through `Call` on the line that `delay` times, with the real detector, pitch
tracker, Whisper and conversation. They take no virtual time, so a slow recogniser cannot hide an
early answer, and a wait is turn-taking's alone. The rules were set on the even orders.

A pause of 0.6 to 1.2 s is put into each order, at a random one of the places that word_gaps.py
finds. It is filled with the background that follows the order in the same recording.
"""

import argparse
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np
from tqdm import tqdm

from benchmarks.delay.lines import table_service
from benchmarks.virtual_call import Engines, VirtualCall
from benchmarks.word_gaps import word_gaps
from offhook.acts import Act, Expectation, NBest
from offhook.audio.activity import CallDetector
from offhook.audio.files import read_audio
from offhook.audio.telephone import through_telephone
from offhook.call import inputs
from offhook.call import outputs as out
from offhook.conversation.conversation import Conversation
from offhook.prosody.measure import measure
from offhook.records.corpus import CorpusTurn, read_corpus
from offhook.sound.samples import RATE, Samples
from offhook.turn import Heard
from offhook_server.lines.cache import open_domain
from offhook_server.speech.engines import open_recogniser
from offhook_server.speech.settings import SpeechSettings

_GAPS = Path("build/word_gaps.json")
_THOUGHT_S = 0.6, 1.2
_BEFORE_MS, _AFTER_S, _FADE = 320, 2.5, RATE // 200
# A reply lasts as long as Piper's, at about this many letters a second.
_PACE = 15
# What is typed to make the line ask for a table, and then read the order back.
_TO_TABLE, _TO_READ_BACK = ("a latte",), ("a latte", "five")

Hear = Callable[[Samples, Expectation], NBest]


@dataclass(frozen=True)
class Exchange:
    # The turns that were not taken back.
    heard: list[Heard]
    # From the end of the speech to each reply, and so below zero if it was talked over.
    replies_ms: list[float]
    recognitions: int
    committed: bool

    @property
    def meaning(self) -> list[set[Act]]:
        return [set(turn.acts) for turn in self.heard]

    @property
    def talked_over(self) -> bool:
        return any(ms < 0 for ms in self.replies_ms) or len(self.replies_ms) > len(self.heard) > 0


@dataclass(frozen=True)
class Caller:
    conversation: Conversation
    hear: Hear
    phone: bool

    def say(self, sound: Samples, ends_s: float, after: Sequence[str] = ()) -> Exchange:
        def speak(text: str) -> Samples:
            return np.zeros(len(text) * RATE // _PACE, np.float32)

        engines = Engines(self.conversation, CallDetector(), self.hear, speak, measure=measure)
        call = VirtualCall(engines)
        for text in after:
            call.take(inputs.Text(text))
            call.idle(0)
        call.take(inputs.Played(np.inf))
        call.silence(_BEFORE_MS)
        call.log.clear()
        sound = through_telephone(sound, RATE) if self.phone else sound
        length = round((ends_s + _AFTER_S) * RATE)
        call.send(np.pad(sound, (0, length))[:length])
        replies_ms = [ms - _BEFORE_MS - ends_s * 1000 for ms in call.times_ms(out.Replying)]
        recognitions, committed = len(call.all(out.Recognise)), bool(call.all(out.Store))
        return Exchange(call.standing, replies_ms, recognitions, committed)


def recording(turn: CorpusTurn) -> tuple[Samples, float]:
    """With the time at which its speech ends. A noise lasts to the end."""
    assert turn.heard.audio
    sound = read_audio(turn.heard.audio)
    return sound, turn.label.speech_end_s or len(sound) / RATE


def with_a_pause(sound: Samples, ends_s: float, at: int, pause_s: float) -> tuple[Samples, float]:
    background = sound[round((ends_s + 0.3) * RATE) :]
    pause = np.resize(background, round(pause_s * RATE))
    # Each side fades into the background, since a click would count as a sound.
    fading = np.linspace(1, 0, _FADE, dtype=np.float32)
    pause[:_FADE] += fading * (sound[at : at + _FADE] - pause[:_FADE])
    pause[-_FADE:] += fading[::-1] * (sound[at - _FADE : at] - pause[-_FADE:])
    return np.concatenate([sound[:at], pause, sound[at:]]), ends_s + pause_s


def gaps_of(orders: Sequence[CorpusTurn], written: Sequence[CorpusTurn]) -> list[list[int]]:
    """Kept in a file, since they take minutes to find."""
    if not _GAPS.exists():
        known = {word for turn in written for word in (turn.label.text or "").split()}
        recordings = map(recording, tqdm(orders, "finding words", disable=None))
        found = [word_gaps(sound[: round(s * RATE)], known) for sound, s in recordings]
        _GAPS.write_text(json.dumps(found))
    return list(json.loads(_GAPS.read_bytes()))


def turns_of(corpus: Path) -> list[CorpusTurn]:
    return [call.turns[0] for call in read_corpus(corpus)]


def report_orders(caller: Caller, data: Path, half: int, verbose: bool) -> list[Exchange]:
    orders = turns_of(data / "coffee/dev.jsonl")
    gaps = gaps_of(orders, turns_of(data / "coffee/train.jsonl"))
    unbroken, alike, right = [], [], [0, 0]
    for number in tqdm(range(half, len(orders), 2), disable=None):
        sound, ends_s = recording(orders[number])
        unbroken.append(whole := caller.say(sound, ends_s))
        if verbose and whole.talked_over:
            print(number, "talked over:", whole.replies_ms, [turn.text for turn in whole.heard])
        if not gaps[number]:
            continue
        random = Random(number)
        pause = random.choice(gaps[number]), random.uniform(*_THOUGHT_S)
        broken = caller.say(*with_a_pause(sound, ends_s, *pause))
        alike.append(broken.meaning == whole.meaning)
        for place, each in enumerate((whole, broken)):
            right[place] += each.meaning == [set(orders[number].label.acts or ())]
        if verbose and not alike[-1]:
            print(number, pause, *([turn.text for turn in each.heard] for each in (whole, broken)))
    over = sum(each.talked_over for each in unbroken)
    print(
        f"{('Even', 'Odd')[half]} orders: {over} of {len(unbroken)} talked over"
        f" ({over / len(unbroken):.1%}). With a pause, {sum(alike)} of {len(alike)} are one turn"
        f" that means the same ({np.mean(alike):.1%}); right without it {right[0]}, with {right[1]}"
    )
    return unbroken


def report_waits(kinds: dict[str, list[Exchange]]) -> None:
    print("\n| Turn | Turns | No words | Median wait, ms | Mean | Recognitions a turn |")
    print("|---|---|---|---|---|---|")
    for kind, exchanges in kinds.items():
        waits_ms = [each.replies_ms[-1] for each in exchanges if each.heard]
        print(
            f"| {kind} | {len(exchanges)} | {len(exchanges) - len(waits_ms)}"
            f" | {np.median(waits_ms):.0f} | {np.mean(waits_ms):.0f}"
            f" | {np.mean([each.recognitions for each in exchanges]):.2f} |"
        )


def report_answers(caller: Caller, data: Path, orders: list[Exchange]) -> None:
    digits = turns_of(data / "answers/digits.jsonl")
    digits = [turn for turn in digits if len((turn.label.text or "").split()) == 1]
    answers = [
        caller.say(*recording(turn), _TO_READ_BACK)
        for turn in turns_of(data / "answers/yesno.jsonl")
    ]
    kinds = {
        "An order": orders,
        "A digit": [caller.say(*recording(turn), _TO_TABLE) for turn in digits],
        "Yes or no": [each for each in answers if not each.committed],
        "A yes that commits": [each for each in answers if each.committed],
    }
    report_waits(kinds)
    noises = [caller.say(*recording(t), _TO_TABLE) for t in turns_of(data / "answers/noise.jsonl")]
    print(f"\nNoises that got a reply: {sum(bool(n.replies_ms) for n in noises)} of {len(noises)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default="../shared/data")
    parser.add_argument("--phone", action="store_true", help="through 8 kHz G.711")
    parser.add_argument("--verbose", action="store_true")
    options = parser.parse_args()
    conversation = Conversation(open_domain(str(table_service(options.data))))
    whisper = open_recogniser(SpeechSettings(asr="whisper"))

    def hear(samples: Samples, expectation: Expectation) -> NBest:
        listening = whisper.listen(expectation)
        listening.feed(samples)
        return listening.hear()

    caller = Caller(conversation, hear, options.phone)
    halves = [report_orders(caller, options.data, half, options.verbose) for half in (0, 1)]
    report_answers(caller, options.data, halves[0] + halves[1])


if __name__ == "__main__":
    main()
