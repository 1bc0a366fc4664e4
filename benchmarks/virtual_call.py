"""Runs a `Call` in virtual time. The engines really run, but take only the time they are given."""

import heapq
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from itertools import count
from typing import Any, Protocol, TypeVar

import numpy as np

from offhook.acts import Expectation, NBest
from offhook.audio.activity import Detector
from offhook.call import inputs
from offhook.call import outputs as out
from offhook.call.machine import Call
from offhook.sound.samples import RATE, Samples
from offhook.tone import Prosody
from offhook.turn import Answer, Committed, Heard, Input, Outcome, Turn

PACKET_MS = 20
NOW = datetime(2026, 3, 2, 9)

_Kind = TypeVar("_Kind")


class Talker(Protocol):
    def start(self, now: datetime, seed: int) -> Turn[Any]: ...

    def respond(self, state: Any, given: Input, now: datetime) -> Turn[Any]: ...


@dataclass
class Engines:
    conversation: Talker
    detect: Detector
    hear: Callable[[Samples, Expectation], NBest]
    speak: Callable[[str], Samples]
    # How long each kind of work takes, and which kinds fail.
    takes_ms: dict[type, float] = field(default_factory=dict)
    failing: set[type] = field(default_factory=set)
    transfers: bool = False
    # What comes of a commit, if not success.
    outcome: Outcome | None = None
    measure: Callable[[Samples], Prosody | None] = lambda _: None


class VirtualCall:
    def __init__(self, engines: Engines, rate: int = RATE) -> None:
        self.engines = engines
        self.rate = rate
        self.now_ms = 0.0
        self.log: list[tuple[float, out.Output]] = []
        self.fed: dict[out.Utterance, list[Samples]] = defaultdict(list)
        # The caller's loudspeaker since the call began, and what is still queued for it.
        self.loudspeaker = np.zeros(0, np.float32)
        # What comes back of the loudspeaker: the impulse response, with its delay.
        self.room: Samples | None = None
        self._call = Call(rate, engines.detect)
        self._pending: list[tuple[float, int, out.Work]] = []
        self._order = count()
        self.take(inputs.Tick())
        self.idle(0)

    def all(self, kind: type[_Kind]) -> list[_Kind]:
        return [output for _, output in self.log if isinstance(output, kind)]

    @property
    def standing(self) -> list[Heard]:
        """The caller's turns that were not taken back."""
        turns: list[Heard] = []
        for _, output in self.log:
            if isinstance(output, Heard):
                turns.append(output)
            elif isinstance(output, out.Retracted):
                turns.pop()
        return turns

    def times_ms(self, kind: type) -> list[float]:
        return [at_ms for at_ms, output in self.log if isinstance(output, kind)]

    def take(self, given: inputs.CallInput) -> None:
        for output in self._call.handle(given, self.now_ms):
            self.log.append((self.now_ms, output))
            if isinstance(output, out.Play):
                self._pad_loudspeaker()
                self.loudspeaker = np.concatenate([self.loudspeaker, output.samples])
            elif isinstance(output, out.Flush):
                self.loudspeaker = self.loudspeaker[: self._position]
            elif isinstance(output, out.Work):
                due_ms = self.now_ms + self.engines.takes_ms.get(type(output), 0)
                heapq.heappush(self._pending, (due_ms, next(self._order), output))

    def send(self, samples: Samples) -> None:
        """The caller's microphone, packet by packet in real time."""
        step = self.rate * PACKET_MS // 1000
        for start in range(0, len(samples), step):
            packet = samples[start : start + step]
            self.idle(len(packet) * 1000 / self.rate)
            self.take(inputs.Audio(packet + self._echo(len(packet))))
        self.idle(0)

    def silence(self, ms: float) -> None:
        self.send(np.zeros(round(ms * self.rate / 1000), np.float32))

    def idle(self, ms: float) -> None:
        """Time passes, and no audio comes."""
        until_ms = self.now_ms + ms
        while True:
            work_ms = self._pending[0][0] if self._pending else np.inf
            if min(work_ms, self._call.deadline_ms) > until_ms:
                break
            self.now_ms = min(work_ms, self._call.deadline_ms)
            if work_ms == self.now_ms:
                self._finish(heapq.heappop(self._pending)[2])
            else:
                self.take(inputs.Tick())
        self.now_ms = until_ms

    def _finish(self, work: out.Work) -> None:
        if type(work) in self.engines.failing:
            self.take(inputs.Failed(work))
        elif self._call.wants(work):
            self.take(inputs.Done(work, self._result(work)))

    def _result(self, work: out.Work) -> object:
        engines = self.engines
        match work:
            case out.Feed(utterance, samples):
                self.fed[utterance].append(samples)
            case out.Recognise(utterance):
                return engines.hear(np.concatenate(self.fed[utterance]), utterance.expectation)
            case out.Measure(samples):
                return engines.measure(samples)
            case out.Greet():
                return engines.conversation.start(NOW, 0)
            case out.Respond(state, given):
                turn = engines.conversation.respond(state, given, NOW)
                while turn.query:
                    turn = engines.conversation.respond(turn.state, Answer(), NOW)
                return turn
            case out.Synthesise(text):
                return engines.speak(text)
            case out.Store(_, serial):
                return engines.outcome or Committed(str(10_000_000 + serial))
            case out.Transfer():
                return engines.transfers
        return None

    @property
    def _position(self) -> int:
        return round(self.now_ms * self.rate / 1000)

    def _pad_loudspeaker(self) -> None:
        if (missing := self._position - len(self.loudspeaker)) > 0:
            self.loudspeaker = np.pad(self.loudspeaker, (0, missing))

    def _echo(self, length: int) -> Samples | float:
        if self.room is None:
            return 0.0
        self._pad_loudspeaker()
        needed = length + len(self.room) - 1
        played = self.loudspeaker[max(0, self._position - needed) : self._position]
        played = np.pad(played, (needed - len(played), 0))
        return np.convolve(played, self.room, "valid").astype(np.float32)
