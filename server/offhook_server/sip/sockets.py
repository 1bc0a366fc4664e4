"""The ports that SIP and RTP bind."""

import asyncio
import errno
import socket
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

from offhook.errors import OffhookError
from offhook_server.sip import wire
from offhook_server.sip.addresses import Endpoint

MAX_UNSENT_BYTES = 4 * wire.MAX_MESSAGE_BYTES
_FREE_PORT_TRIES = 20


@dataclass(frozen=True, slots=True)
class Sockets:
    udp: socket.socket
    tcp: socket.socket
    tls: socket.socket | None = None

    @property
    def host(self) -> str:
        return str(self.udp.getsockname()[0])

    @property
    def port(self) -> int:
        return int(self.udp.getsockname()[1])


@contextmanager
def bind(host: str, port: int, tls_port: int | None = None) -> Iterator[Sockets]:
    """The same port on UDP and TCP, and another for TLS."""
    with ExitStack() as stack:
        try:
            udp, tcp = stack.enter_context(_pair(host, port))
        except (OSError, TypeError) as error:
            raise _unbound(error, host, port, "--sip-port, or --no-sip") from None
        try:
            tls = None if tls_port is None else stack.enter_context(_listener(host, tls_port))
        except OSError as error:
            raise _unbound(error, host, tls_port, "--sip-tls-port") from None
        yield Sockets(udp, tcp, tls)


@contextmanager
def _pair(host: str, port: int) -> Iterator[tuple[socket.socket, socket.socket]]:
    for tries_left in reversed(range(1 if port else _FREE_PORT_TRIES)):
        with _listener(host, port) as tcp:
            try:
                udp = udp_socket(*tcp.getsockname()[:2])
            except OSError:
                if tries_left:
                    continue
                raise
            with udp:
                yield udp, tcp
            return


def _listener(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    tcp = socket.create_server((host, port), family=family)
    # Or a 200 would wait behind the 100 for the peer's delayed acknowledgement.
    tcp.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return tcp


def _unbound(error: Exception, host: str, port: int | None, options: str) -> OffhookError:
    if getattr(error, "errno", None) == errno.EADDRINUSE:
        return OffhookError(f"SIP port {port} is in use; choose another with {options}")
    cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
    return OffhookError(f"cannot answer SIP on {host} port {port}: {cause}")


def udp_socket(host: str, port: int) -> socket.socket:
    udp = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET, socket.SOCK_DGRAM)
    try:
        if ":" in host:
            udp.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, True)
        udp.bind((host, port))
    except OSError:
        udp.close()
        raise
    return udp


class Datagrams(asyncio.DatagramProtocol):
    """A UDP socket that drops what it cannot send, as the network would."""

    _transport: asyncio.DatagramTransport

    def __init__(self, receive: Callable[[bytes, Endpoint], None]) -> None:
        self._receive = receive

    async def open(self, udp: socket.socket) -> None:
        loop = asyncio.get_running_loop()
        self._transport, _ = await loop.create_datagram_endpoint(lambda: self, sock=udp)

    def datagram_received(self, data: bytes, addr: Endpoint) -> None:
        self._receive(data, addr[:2])

    def send(self, data: bytes, to: Endpoint) -> None:
        transport = self._transport
        unsent_bytes = transport.get_write_buffer_size()  # type: ignore[attr-defined]
        if not transport.is_closing() and unsent_bytes < MAX_UNSENT_BYTES:
            transport.sendto(data, to)

    def close(self) -> None:
        self._transport.abort()
