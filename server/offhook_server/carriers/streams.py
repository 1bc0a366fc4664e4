"""Admits a carrier's streams, each by the token that its webhook was given."""

import asyncio
import logging
from contextlib import suppress

from fastapi import WebSocket, WebSocketDisconnect
from fastapi.responses import PlainTextResponse

from offhook.errors import OffhookError
from offhook_server.calls.admission import RefusalLog
from offhook_server.carriers.call import CarrierCall
from offhook_server.carriers.dialects import Dialect
from offhook_server.carriers.messages import Start, StreamError
from offhook_server.carriers.stream import Stream
from offhook_server.store.access.carrier_calls import call_key
from offhook_server.switchboard import Switchboard

log = logging.getLogger(__name__)

START_S = 5
MAX_UNSTARTED = 64


class Streams:
    def __init__(self, dialect: Dialect, switchboard: Switchboard) -> None:
        self._dialect, self._switchboard = dialect, switchboard
        self._refusals = RefusalLog(log)
        self._unstarted: list[asyncio.Timeout] = []
        self._away: dict[str, CarrierCall] = {}

    async def take(self, socket: WebSocket) -> None:
        # A caller who comes back from a hand-over has a place already.
        if self._switchboard.busy and not self._away and "x-offhook-overflow" in socket.headers:
            # A proxy can try another server only while the handshake is unanswered.
            await socket.send_denial_response(PlainTextResponse("all lines are busy\n", 503))
            return
        await socket.accept()
        stream = Stream(socket, self._dialect)
        try:
            with suppress(WebSocketDisconnect):
                await self._admit(stream, await self._start(stream))
        except OffhookError as error:
            self._refusals.note("%s: refused a stream: %s", self._dialect.name, error)
            await stream.close()

    async def _start(self, stream: Stream) -> Start:
        """A carrier starts at once, so it is the longest silent that makes room."""
        if len(self._unstarted) >= MAX_UNSTARTED:
            # It raises if that one's time has just run out.
            with suppress(RuntimeError):
                self._unstarted.pop(0).reschedule(0)
        try:
            async with asyncio.timeout(START_S) as patience:
                self._unstarted.append(patience)
                return await stream.start()
        except TimeoutError:
            raise StreamError("it did not start in time") from None
        finally:
            with suppress(ValueError):
                self._unstarted.remove(patience)

    async def _admit(self, stream: Stream, start: Start) -> None:
        calls, name = self._switchboard.records.carrier_calls, self._dialect.name
        keys = [call_key(name, each) for each in start.call_ids]
        standing = await asyncio.to_thread(calls.redeem, keys, start.token, start.caller)
        if not standing:
            raise StreamError("its token is wrong, used, too old or another call's")
        if call := self._away.pop(standing.key, None):
            await call.come_back(stream)
        else:
            call = CarrierCall(standing, self._switchboard, self._away)
            await call.run(stream, start.caller, name)
