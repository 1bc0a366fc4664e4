"""A client of the call protocol, for scripted calls."""

import json
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
from websockets.exceptions import ConnectionClosedOK
from websockets.sync.client import ClientConnection

from offhook.sound.samples import Samples, to_pcm

Event = dict[str, Any]

_PACKET_S = 0.02
# Generous, since the machine may be busy. No result depends on it.
_PATIENCE_S = 90


class SocketCaller:
    def __init__(self, socket: ClientConnection, rate: int) -> None:
        self.socket = socket
        self.rate = rate
        self.events: list[Event] = []
        self.audio = bytearray()

    def all(self, kind: str) -> list[Event]:
        return [event for event in self.events if event["type"] == kind]

    def send(self, kind: str, **fields: object) -> None:
        self.socket.send(json.dumps({"type": kind, **fields}))

    def until(self, *kinds: str) -> Event:
        """The next event of one of those kinds, or `end`."""
        while True:
            message = self.socket.recv(_PATIENCE_S)
            if isinstance(message, bytes):
                self.audio += message
                continue
            event: Event = json.loads(message)
            self.events.append(event)
            if event["type"] in (*kinds, "end"):
                return event

    def hear_reply(self) -> Event | None:
        """Takes the next reply's audio, and reports it as played. None if the call ended."""
        sent = self.until("sent")
        if sent["type"] == "end":
            return None
        self.send("played", id=sent["id"], ms=sent["ms"])
        return self.all("reply")[-1]

    def type(self, *turns: str) -> Event:
        """Answers a reply with each, and returns the reply to the last, or `end`."""
        reply = self.all("reply")[-1] if self.all("reply") else self.until("reply")
        for text in turns:
            self.send("text", text=text)
            reply = self.until("reply")
        return reply

    def say(self, speech: Samples, real_time: bool) -> None:
        """The speech and a second of silence, in packets or all at once."""
        samples = np.pad(speech, (self.rate // 5, self.rate))
        step = round(self.rate * _PACKET_S) if real_time else len(samples)
        began_s = time.monotonic()
        for start in range(0, len(samples), step):
            time.sleep(max(0.0, began_s + start / self.rate - time.monotonic()))
            self.socket.send(to_pcm(samples[start : start + step]))

    def converse(
        self,
        answer: Callable[[Sequence[dict[str, str]]], Samples],
        most_turns: int = 20,
    ) -> None:
        """Answers each reply's acts aloud, until the call ends."""
        with suppress(ConnectionClosedOK):
            for _ in range(most_turns):
                if (sent := self.until("sent"))["type"] == "end":
                    return
                acts = self.all("reply")[-1]["acts"]
                # After these the line hangs up, or goes on to say how the transfer went.
                last = any(act["act"] in ("bye", "transfer", "hand_over") for act in acts)
                speech = None if last else answer(acts)
                self.send("played", id=sent["id"], ms=sent["ms"])
                if speech is not None:
                    self.say(speech, real_time=True)
            self.send("hangup")
        self.until("end")

    def transcript(self) -> str:
        speakers = {"reply": "line", "heard": "heard"}
        turns = (event for event in self.events if event["type"] in speakers)
        return "\n".join(f"{speakers[event['type']]}: {event['text']}" for event in turns)
