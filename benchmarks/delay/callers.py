"""Callers who order coffee to a table, with a real recording for each answer."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from functools import cache
from itertools import cycle, pairwise
from pathlib import Path
from random import Random

import httpx

from benchmarks.delay.handsets import Handset
from offhook.acts import Act, has
from offhook.audio.files import read_audio
from offhook.records.corpus import CorpusTurn, read_corpus
from offhook.records.turn_record import TurnRecord

TURN_S = 8
TURNS_A_CALL = 8
# The line has finished when it has been silent for this long.
_FINISHED_S = 0.9
# Well within the time after which the line would ask again.
_LONGEST_THOUGHT_S = 4.5
_PATIENCE_S = 12


class Recordings:
    def __init__(self, data: Path, only_orders: bool = False) -> None:
        """Each gives the same recordings in the same order."""

        def turns(name: str) -> list[CorpusTurn]:
            every = (call.turns[0] for call in read_corpus(data / f"{name}.jsonl"))
            return [turn for turn in every if turn.label.speech_end_s]

        answers = turns("answers/yesno")
        pools = {
            "order": turns("coffee/dev"),
            "digit": [t for t in turns("answers/digits") if len((t.label.text or "").split()) == 1],
            "yes": [turn for turn in answers if has(turn.label.acts or (), "affirm")],
            "no": [turn for turn in answers if has(turn.label.acts or (), "negate")],
        }
        self._only_orders = only_orders
        self._all = [turn for pool in pools.values() for turn in pool]
        self._pools = {
            name: cycle(Random(0).sample(pool, len(pool))) for name, pool in pools.items()
        }

    def load(self) -> None:
        """Decoding one during a run would hold up every caller's audio."""
        for turn in self._all:
            _audio(turn.heard.audio)

    def kind(self, wanted: str) -> str:
        return "order" if self._only_orders else wanted

    def take(self, kind: str) -> CorpusTurn:
        return next(self._pools[kind])


_audio = cache(read_audio)


@dataclass
class Exchange:
    kind: str
    said: CorpusTurn
    ended_s: float
    # None: the line did not answer. Below zero: it spoke before the caller had finished.
    delay_s: float | None
    # The longest silence inside the reply.
    gap_s: float
    record: TurnRecord | None = None

    @property
    def group(self) -> str:
        if self.record and "commit" in self.record.action:
            return "a yes that commits"
        return {"order": "a sentence", "digit": "a digit"}.get(self.kind, "yes or no")

    @property
    def wanted(self) -> set[Act]:
        labelled = self.said.label.acts or ()
        return {Act(a.act, "table" if a.slot == "number" else a.slot, a.value) for a in labelled}


@dataclass
class Log:
    exchanges: list[Exchange] = field(default_factory=list)
    packets: int = 0
    late_packets: int = 0
    # No further turn is begun.
    is_closed: bool = False


Dial = Callable[[], AbstractAsyncContextManager[Handset]]
# The record of the call's latest turn, if the line keeps one.
Look = Callable[[Handset], Awaitable[TurnRecord | None]]


def looking_at(api: httpx.AsyncClient) -> Look:
    """A telephone carries no events, so a caller learns what was asked from the call's record."""

    async def look(handset: Handset) -> TurnRecord | None:
        if len(handset.name) != 16:
            (call,) = (await api.get("/v1/calls", params={"search": handset.name})).json()["items"]
            handset.name = call["call_id"]
        turns = (await api.get(f"/v1/calls/{handset.name}")).json()["turns"]
        return TurnRecord(**turns[-1]["record"]) if turns else None

    return look


async def by_events(handset: Handset) -> TurnRecord | None:
    """As much of the record as the WebSocket's events tell, which costs the server nothing."""
    action, handset.action = tuple(handset.action), []
    number = round(1000 * time.time())
    return TurnRecord(number=number, at_s=0, question="", action=action) if action else None


async def no_record(_: Handset) -> None:
    return None


def _answers(record: Callable[[], TurnRecord | None], random: Random) -> Iterator[str]:
    """Without a record, the answers that a faultless line would draw."""
    for usual in cycle(("order", "digit", "no", "order", "yes", "yes")):
        action = latest.action if (latest := record()) else ()
        if not action:
            yield usual
        elif "read_back" in action:
            yield random.choice(("yes", "no"))
        elif "request table" in action or "select table" in action:
            yield "digit"
        elif "reqmore" in action or any(each.startswith("confirm") for each in action):
            yield "yes"
        elif {"bye", "hand_over", "transfer"} & set(action):
            return
        else:
            yield "order"


async def keep_calling(
    dial: Dial,
    look: Look,
    recordings: Recordings,
    ramp_s: float,
    random: Random,
    log: Log,
) -> None:
    """One call after another, at about one turn in every `TURN_S`. The first is within `ramp_s`."""
    due_s = time.time() + random.uniform(0, ramp_s)
    await asyncio.sleep(due_s - time.time())
    while not log.is_closed:
        async with dial() as handset:
            own: list[Exchange] = []
            await _heard_out(handset, 0)
            answers = _answers(lambda own=own: own[-1].record if own else None, random)  # type: ignore[misc]
            for kind, _ in zip(map(recordings.kind, answers), range(TURNS_A_CALL), strict=False):
                said = recordings.take(kind)
                # A long recording begins with seconds of silence, which count as thought.
                room_s = min(_LONGEST_THOUGHT_S, TURN_S - (said.label.speech_end_s or 0))
                await asyncio.sleep(min(due_s - time.time(), room_s))
                if handset.over or log.is_closed:
                    break
                due_s += TURN_S
                exchange = await _exchange(handset, kind, said)
                record = await look(handset)
                earlier = [each.record.number for each in own if each.record]
                exchange.record = record if record and record.number not in earlier else None
                own.append(exchange)
                log.exchanges.append(exchange)
                if record and not exchange.record:
                    break
            log.packets += handset.packets
            log.late_packets += handset.late_packets


async def _exchange(handset: Handset, kind: str, said: CorpusTurn) -> Exchange:
    assert said.heard.audio and said.label.speech_end_s
    handset.action = []
    began_s = handset.say(_audio(said.heard.audio))
    ended_s = began_s + said.label.speech_end_s
    await asyncio.sleep(ended_s - time.time())
    await _heard_out(handset, ended_s)
    reply_s = [at_s for at_s in handset.heard_s if at_s > began_s]
    gap_s = max((later - earlier for earlier, later in pairwise(reply_s)), default=0)
    return Exchange(kind, said, ended_s, reply_s[0] - ended_s if reply_s else None, gap_s)


async def _heard_out(handset: Handset, since_s: float) -> None:
    give_up_s = time.time() + _PATIENCE_S
    while not handset.over:
        last_s = handset.heard_s[-1] if handset.heard_s else 0
        if time.time() > (last_s + _FINISHED_S if last_s > since_s else give_up_s):
            return
        await asyncio.sleep(0.1)
