"""The AudioSocket port. A connection's first byte tells a call from a request of the dialplan."""

import asyncio
import logging
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from http import HTTPStatus

from offhook.errors import OffhookError
from offhook_server.audiosocket import forms
from offhook_server.audiosocket.dialplan import Dialplan
from offhook_server.audiosocket.link import ERROR, ID, PATIENCE_S, BadInputError, Link
from offhook_server.audiosocket.settings import AudioSocketSettings
from offhook_server.calls.admission import RefusalLog, check_numbers, is_within
from offhook_server.machine import is_loopback, listen
from offhook_server.switchboard import BusyError, Switchboard, UnknownDomainError

log = logging.getLogger(__name__)

# Connections besides those of calls, which the switchboard limits.
MAX_SPARE = 128
# How long stopping waits for dialplans to learn that their calls ended well.
_GOODBYE_S = 2
_STATUSES = {BusyError: HTTPStatus.SERVICE_UNAVAILABLE, UnknownDomainError: HTTPStatus.NOT_FOUND}


def listen_for_audiosocket(settings: AudioSocketSettings, web_host: str) -> socket.socket:
    host = settings.host or web_host
    if not (is_loopback(host) or settings.allowed):
        raise OffhookError(
            f"AudioSocket on {host} would let anyone call; name Asterisk's address with "
            "--audiosocket-allow, or use --audiosocket-host 127.0.0.1"
        )
    return listen(host, settings.port, "--audiosocket-port")


class Listener:
    def __init__(
        self, bound: socket.socket, settings: AudioSocketSettings, switchboard: Switchboard
    ) -> None:
        check_numbers("--audiosocket-number", settings.numbers, switchboard.names)
        self._bound, self._allowed, self._switchboard = bound, settings.allowed, switchboard
        self._dialplan = Dialplan(settings.numbers, switchboard)
        self._refusals = RefusalLog(log)
        self._connections: set[asyncio.Task[None]] = set()

    @asynccontextmanager
    async def answering(self) -> AsyncIterator[None]:
        """Stop the switchboard before leaving the block, so that callers are hung up on."""
        server = await asyncio.start_server(self._accept, sock=self._bound)
        log.info("AudioSocket listens on %s port %d", *self._bound.getsockname()[:2])
        try:
            yield
        finally:
            with suppress(TimeoutError):
                async with asyncio.timeout(_GOODBYE_S):
                    while self._connections or self._dialplan.owes_an_answer:
                        await asyncio.sleep(0.02)
            server.close()
            for task in self._connections:
                task.cancel()
            await asyncio.gather(*self._connections, return_exceptions=True)

    def _accept(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        # A connection that is reset at once has no peer.
        host, *_ = writer.get_extra_info("peername") or ("",)
        if not host:
            pass
        elif self._allowed and not is_within(host, self._allowed):
            self._note(host, "this address is not in --audiosocket-allow")
        elif len(self._connections) >= self._switchboard.calls + MAX_SPARE:
            self._note(host, "too many connections")
        else:
            task = asyncio.create_task(self._serve(host, reader, writer))
            self._connections.add(task)
            task.add_done_callback(self._connections.discard)
            task.add_done_callback(lambda _: writer.transport.abort())
            return
        writer.transport.abort()

    async def _serve(
        self, host: str, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
    ) -> None:
        try:
            async with asyncio.timeout(PATIENCE_S):
                first = await reader.readexactly(1)
            if first.isalpha():
                writer.write(await self._request(host, first, reader))
                writer.write_eof()
            else:
                await self._call(host, first, Link(reader, writer))
        except TimeoutError:
            self._note(host, f"it sent no UUID or whole request in {PATIENCE_S} s")
        except (asyncio.IncompleteReadError, OSError):
            pass
        except Exception:
            log.exception("an AudioSocket call failed")
        else:
            await _until_closed(reader)

    async def _request(self, host: str, first: bytes, reader: asyncio.StreamReader) -> bytes:
        try:
            async with asyncio.timeout(PATIENCE_S):
                form = await forms.read_form(first, reader)
            return forms.answer(HTTPStatus.OK, self._dialplan.answer(form))
        except OffhookError as error:
            self._note(host, str(error))
            return forms.answer(_STATUSES.get(type(error), HTTPStatus.BAD_REQUEST))

    async def _call(self, host: str, first: bytes, link: Link) -> None:
        try:
            if first[0] != ID:
                raise BadInputError("its first message is not a UUID")
            async with asyncio.timeout(PATIENCE_S):
                uuid = await link.identity()
            call = self._dialplan.call_for(uuid)
            if call.is_away:
                await call.resume(link)
                return
            try:
                await call.run(self._switchboard, link)
            finally:
                self._dialplan.expire(uuid)
        except OffhookError as error:
            self._note(host, str(error))
            link.hang_up(ERROR)

    def _note(self, host: str, why: str) -> None:
        self._refusals.note("AudioSocket from %s was refused: %s", host, why)


async def _until_closed(reader: asyncio.StreamReader) -> None:
    """Closing on unread audio would reset the connection, and Asterisk could miss the last word."""
    with suppress(OSError):
        async with asyncio.timeout(PATIENCE_S):
            for _ in range(PATIENCE_S * 50):
                if not await reader.read(4096):
                    return
