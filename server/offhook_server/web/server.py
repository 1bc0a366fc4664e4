"""Listens, and serves until it is told to stop."""

import asyncio
import logging
import signal
import socket
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from types import FrameType
from typing import cast

import uvicorn
from fastapi import FastAPI
from uvicorn.protocols.http.auto import AutoHTTPProtocol

from offhook_server.calls.admission import RefusalLog
from offhook_server.machine import reachable_host
from offhook_server.switchboard import Switchboard
from offhook_server.tls.certificate import Certificate
from offhook_server.tls.gate import Gate
from offhook_server.web.socket_call import MAX_AUDIO_BYTES

log = logging.getLogger(__name__)


def address(listener: socket.socket, secure: bool = False) -> str:
    host, port = listener.getsockname()[:2]
    host = reachable_host(host)
    scheme = "https" if secure else "http"
    return f"{scheme}://[{host}]:{port}" if ":" in host else f"{scheme}://{host}:{port}"


def _by_https(certificate: Certificate) -> type[asyncio.Protocol]:
    """uvicorn's own TLS would hold any number of stalled handshakes, for a minute each."""
    gate = Gate(certificate, partial(RefusalLog(log).note, "no HTTPS connection with %s: %s"))
    return cast(type[asyncio.Protocol], lambda **given: gate.before(AutoHTTPProtocol(**given)))


class WebServer(uvicorn.Server):
    """SIGTERM gives calls `drain_s` to finish. Ctrl-C, or a second signal, ends them at once."""

    def __init__(
        self,
        app: FastAPI,
        started: Callable[[], None],
        switchboard: Switchboard,
        drain_s: float = 0,
        proxies: Sequence[str] = (),
        certificate: Certificate | None = None,
    ) -> None:
        config = uvicorn.Config(
            app,
            lifespan="off",
            log_config=None,
            access_log=False,
            server_header=False,
            forwarded_allow_ips=["127.0.0.1", "::1", *proxies],
            # Up to here an oversized message gets an error event; past it, close code 1009.
            ws_max_size=8 * MAX_AUDIO_BYTES,
            # Audio hardly compresses, and trying would be done on the event loop.
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=3,
        )
        if certificate:
            config.http = _by_https(certificate)
        super().__init__(config)
        self._started, self._switchboard, self._drain_s = started, switchboard, drain_s

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        if self.should_exit or sig != signal.SIGTERM:
            self._drain_s = 0
        super().handle_exit(sig, frame)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._started()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._switchboard.stopping, began_s = True, time.monotonic()
        if self._drain_s and (calls := self._switchboard.calls):
            log.info("stopping: waiting up to %g s for %d calls", self._drain_s, calls)
        while self._switchboard.calls and time.monotonic() - began_s < self._drain_s:
            await asyncio.sleep(0.1)
        await self._switchboard.stop()
        await super().shutdown(sockets)

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """uvicorn's own raises the signal again, before the workers could be stopped."""
        before = {n: signal.signal(n, self.handle_exit) for n in (signal.SIGINT, signal.SIGTERM)}
        try:
            yield
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)
