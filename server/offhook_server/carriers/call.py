"""One call from a carrier: the `Line` that a session talks through.

A hand-over closes the stream, so that the carrier rings the person. If nobody answers, the caller
comes back on a new one.
"""

import asyncio
import logging
from contextlib import suppress

from fastapi import WebSocketDisconnect

from offhook.call import inputs
from offhook.call.outputs import Event, Replying, Resuming
from offhook.sound.samples import RATE, Samples
from offhook_server.calls.media.inbound import Inbound
from offhook_server.carriers.markup import RINGING_S
from offhook_server.carriers.messages import StreamError
from offhook_server.carriers.parties import ringable
from offhook_server.carriers.stream import Stream
from offhook_server.session import Session
from offhook_server.store.access.carrier_calls import Stage, Standing
from offhook_server.store.database import StoreError
from offhook_server.switchboard import Switchboard

log = logging.getLogger(__name__)

# A carrier tells of a hand-over that was taken only when it is over, so no news is good news.
AWAY_S = RINGING_S + 20
_LOOK_EVERY_S = 1
# How long a stopping server stays for the request that follows a stream.
_LAST_REQUEST_S = 1.5
# After these endings the caller still needs somebody, so the carrier's fallback gets them.
_UNFINISHED = ("shutdown", "error", "vanished")


class CarrierCall:
    rate = RATE

    _session: Session
    _inbound: Inbound

    def __init__(
        self, standing: Standing, switchboard: Switchboard, away: dict[str, "CarrierCall"]
    ) -> None:
        """The call is in `away`, under its key, while a person is being rung."""
        self._standing, self._switchboard, self._away = standing, switchboard, away
        self._calls = switchboard.records.carrier_calls
        self._loop = asyncio.get_running_loop()
        self._stream: Stream | None = None
        self._back = asyncio.Event()
        self._reply_id, self._sent_ms = 0, 0.0

    async def run(self, stream: Stream, caller: str | None, via: str) -> None:
        """Raises the switchboard's refusals."""
        switchboard = self._switchboard
        async with switchboard.connect(self._standing.domain, self, caller, None, via) as session:
            self._session, self._inbound, self._stream = session, Inbound(session.take), stream
            self._inbound.start()
            # The server that holds the dialogue so far is another one, or is gone.
            session.start(after_transfer=self._standing.stage == "returning")
            await self._carry(stream)
            if await session.ended() != "shutdown" and switchboard.stopping:
                await asyncio.sleep(_LAST_REQUEST_S)

    async def come_back(self, stream: Stream) -> None:
        self._stream = stream
        self._back.set()
        await self._carry(stream)

    def play(self, samples: Samples) -> None:
        is_first = not self._sent_ms
        self._sent_ms += len(samples) * 1000 / RATE
        if self._stream:
            if is_first:
                # From a first report on, the call goes by the marks and not by its own clock.
                self._loop.call_soon(self._session.take, inputs.Played(0, self._reply_id))
            self._stream.play(samples, inputs.Played(self._sent_ms, self._reply_id))

    def flush(self) -> None:
        if self._stream:
            self._stream.clear()

    def report(self, event: Event) -> None:
        if isinstance(event, Replying | Resuming):
            self._reply_id, self._sent_ms = event.id, 0.0

    async def transfer(self, address: str) -> bool:
        if not ringable(address):
            self._warn("a carrier cannot ring the `operator`: give a whole number or a SIP address")
            return False
        key, stream = self._standing.key, self._stream
        if not (stream and await self._stop_talking("leaving")):
            return False
        self._stream, self._away[key] = None, self
        self._back.clear()
        stream.finish()
        try:
            stage = await self._wait_for_news()
        finally:
            self._away.pop(key, None)
        if self._stream:
            return False
        if stage not in ("ringing", "taken"):
            self._session.take(inputs.HangUp())
        return True

    async def _wait_for_news(self) -> Stage:
        """It may have reached another server."""
        stage: Stage = "leaving"
        with suppress(TimeoutError):
            async with asyncio.timeout(AWAY_S):
                while not await self._comes_back() and stage in ("leaving", "ringing", "returning"):
                    with suppress(StoreError):
                        now = await asyncio.to_thread(self._calls.standing, self._standing.key)
                        stage = now.stage if now else "over"
        return stage

    async def _comes_back(self) -> bool:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._back.wait(), _LOOK_EVERY_S)
        return self._back.is_set()

    async def _carry(self, stream: Stream) -> None:
        ending = asyncio.create_task(self._session.ended())
        ending.add_done_callback(lambda _: stream.finish())
        reason = "hangup"
        try:
            await stream.carry(self._inbound, self._session.take)
        except WebSocketDisconnect:
            reason = "vanished"
        except StreamError as error:
            self._warn(f"the stream was ended: {error}")
            reason = "error"
        finally:
            ending.cancel()
        if stream is self._stream:
            self._stream = None
            self._session.take(inputs.HangUp(reason))
            stage: Stage = "broken" if await self._session.ended() in _UNFINISHED else "over"
            # If this fails, the carrier's next request gets 503.
            with suppress(StoreError):
                await self._stop_talking(stage)
        await stream.close()

    async def _stop_talking(self, stage: Stage) -> bool:
        return await asyncio.to_thread(self._calls.move, self._standing.key, stage, "talking")

    def _warn(self, message: str) -> None:
        log.warning(message, extra={"call": self._session.origin.call_id})
