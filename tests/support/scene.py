"""Calls in virtual time with stand-ins for every engine. Speech is noise that stands for words."""

import zlib
from dataclasses import replace

import numpy as np

from benchmarks.virtual_call import Engines, VirtualCall
from offhook.acts import Act, Expectation, Hypothesis
from offhook.audio.ear import TAIL_MS
from offhook.call import outputs as out
from offhook.domain.model import Domain
from offhook.domain.spec import DomainSpec
from offhook.sound.samples import RATE
from offhook.turn import (
    Commit,
    CommitFailed,
    Committed,
    CommitUnknown,
    HandOver,
    Heard,
    Keyed,
    Part,
    Refusal,
    Reply,
    Said,
    Silence,
    TransferFailed,
    Turn,
)
from offhook_server.speech.supervisor import SpeechError

WORD_MS = 250
BOOKING = Commit("book", {"seats": "2"})
FINISHES = {"no": "sure", "Boston": "sure", "Denver": "whole", "a flight to Denver": "rounded"}


def sound(name, ms, rate=RATE):
    random = np.random.default_rng(zlib.crc32(name.encode()))
    return (0.1 * random.standard_normal(ms * rate // 1000)).astype(np.float32)


def reply(*texts, acts=(), dictation=False, **options):
    parts = tuple(
        Part(text, text, acts if text is texts[-1] else (), private="reference" in text)
        for text in texts
    )
    return Reply(parts, Expectation(acts, texts, dictation=dictation), **options)


# A second a part.
GREETING = reply("Thanks for calling us.", "How can I help?")
READ_BACK = reply("That is two seats.", "Shall I book it?", acts=(Act("confirm", "seats", "2"),))
NUMBER = reply("What is your number?", max_keys=6, dictation=True)


class Script:
    """A conversation whose state is the inputs that it has taken, and which books on any yes."""

    domain = Domain(
        "shop",
        DomainSpec(slots={"seats": {}}, timezone="Asia/Tokyo", operator="sip:desk@localhost"),
        {},
    )

    def __init__(self, first, meanwhile=None):
        self.first, self.meanwhile = first, meanwhile

    def start(self, now, seed, caller=None, recorded=False):
        self.started = now
        return Turn((), self.first, meanwhile=self.meanwhile)

    def respond(self, state, given, now):
        return replace(self._next((*state, given), given), meanwhile=self.meanwhile)

    def _next(self, state, given):
        match given:
            case Silence() if state.count(given) > 2:
                return Turn(state, reply("Goodbye for now then."), end="silence")
            case Silence():
                return Turn(state, reply("Are you still there?"))
            case Committed(reference):
                return Turn(state, reply("It is booked now.", f"Your reference is {reference}."))
            case CommitFailed() | CommitUnknown() | Refusal():
                return Turn(state, READ_BACK)
            case TransferFailed():
                return Turn(state, reply("Nobody is there now."))
            case Keyed(text) | Said((Hypothesis(text),)):
                heard = Heard(text, (), (), (), None, {})
                return replace(self._answer(state, text), heard=heard)
        return Turn(state, reply("I missed that, sorry."), ignorable=True)

    def _answer(self, state, text):
        if text == "yes":
            return Turn(state, None, commit=BOOKING, finish="sure")
        if text == "bye":
            return Turn(state, reply("Thanks for your call.", "Goodbye for now then."), end="bye")
        if text == "operator":
            hand_over = HandOver("asked", "book", {"seats": "2"})
            return Turn(state, reply("Putting you through now."), hand_over=hand_over)
        if text.startswith("fire"):
            return Turn(state, reply("Ring the fire brigade."), flag="emergency")
        if text == "wait":
            return Turn(state, reply("Take your time then.", holding=True))
        return Turn(
            state,
            reply(f"You said {text}."),
            finish=FINISHES.get(text, "open"),
            ignorable=text == "mhm",
            unanswered=text if text.startswith("why") else None,
        )


class FakeSpeech:
    asr_name = tts_name = "fake"

    tail_ms = TAIL_MS

    def __init__(self, part_ms=20):
        self._part_ms = part_ms
        self.failures = 0
        self.uncached = []
        self.voices = self

    async def measure(self, samples):
        return None

    async def prepare(self, reply, language):
        pass

    async def say(self, work, rate, language):
        if self.failures:
            self.failures -= 1
            raise SpeechError("the voice died")
        self.uncached += [work.text] if work.private else []
        return sound(work.text, self._part_ms, rate)


class Scene(VirtualCall):
    def __init__(self, first=GREETING, meanwhile=None, **options):
        self._said = []
        engines = Engines(
            Script(first, meanwhile),
            detect=lambda frame: float(np.abs(frame).max() > 0.05),
            hear=self._hear,
            speak=lambda text: sound(text, WORD_MS * len(text.split())),
            **options,
        )
        super().__init__(engines)

    def speech(self, text, ms):
        """An empty text is a noise."""
        samples = sound(f"{text} {self.now_ms}", ms)
        self._said.append((text, samples))
        return samples

    def say(self, text, ms=400):
        """Returns the time at which it ends."""
        self.send(self.speech(text, ms))
        return self.now_ms

    def hear_out(self):
        self.silence(max(0, len(self.loudspeaker) * 1000 / RATE - self.now_ms) + 40)

    @property
    def replies(self):
        return [event.reply.text for event in self.all(out.Replying)]

    @property
    def heard(self):
        return [event.text for event in self.standing]

    @property
    def last_given(self):
        return self.all(out.Respond)[-1].given

    def _hear(self, samples, expectation):
        """Words are recognised only if their very first samples were passed on."""
        audio = samples.tobytes()
        text = " ".join(t for t, said in self._said if t and said[:16].tobytes() in audio)
        return (Hypothesis(text),) if text else ()
