"""Takes a listener's connections through their handshakes, which are bounded in number and time."""

import asyncio
from collections.abc import Callable
from typing import cast

from offhook_server.tls import handshake
from offhook_server.tls.certificate import Certificate

MAX_HANDSHAKES = 128


class Gate:
    def __init__(self, certificate: Certificate, failed: Callable[[str, str], None]) -> None:
        """`failed` is told the host and the cause."""
        self._certificate, self._failed = certificate, failed
        # The oldest comes first.
        self._under_way: list[asyncio.Task[None]] = []

    def before(self, protocol: asyncio.BaseProtocol) -> asyncio.Protocol:
        """For a plain server to use. `protocol` gets the connection once it is encrypted."""
        return _Arrival(lambda plain: self._begin(plain, protocol))

    async def close(self) -> None:
        for task in self._under_way:
            task.cancel()
        await asyncio.gather(*self._under_way, return_exceptions=True)

    def _begin(self, plain: asyncio.Transport, protocol: asyncio.BaseProtocol) -> None:
        def end(task: asyncio.Task[None]) -> None:
            plain.abort()
            if task in self._under_way:
                self._under_way.remove(task)

        # A real handshake is soon over, so it is the oldest that makes room.
        if len(self._under_way) >= MAX_HANDSHAKES:
            self._under_way.pop(0).cancel()
        plain.pause_reading()
        self._under_way.append(asyncio.create_task(self._shake_hands(plain, protocol)))
        self._under_way[-1].add_done_callback(end)

    async def _shake_hands(self, plain: asyncio.Transport, protocol: asyncio.BaseProtocol) -> None:
        host = (plain.get_extra_info("peername") or ("",))[0]
        try:
            # `start_tls` would pass data to the protocol before telling it of the connection.
            accepted = plain.get_extra_info("socket").dup()
            plain.abort()
            await asyncio.get_running_loop().connect_accepted_socket(
                lambda: protocol,
                accepted,
                ssl=self._certificate.context,
                ssl_handshake_timeout=handshake.LIMIT_S,
                ssl_shutdown_timeout=handshake.LIMIT_S,
            )
        except ConnectionResetError:
            # A health check connects and leaves, which is not worth a line.
            return
        except OSError as error:
            self._failed(host, handshake.cause(error))


class _Arrival(asyncio.Protocol):
    def __init__(self, arrived: Callable[[asyncio.Transport], None]) -> None:
        self._arrived = arrived

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._arrived(cast(asyncio.Transport, transport))
