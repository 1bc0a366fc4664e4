"""SIP's UDP and TCP sockets, with a bound on all that a peer can make them hold."""

import asyncio
import errno
import socket
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass, field
from ipaddress import ip_address

from offhook.errors import OffhookError
from offhook_server.sip import wire
from offhook_server.sip.addresses import Endpoint

MAX_CONNECTIONS = 256
_MAX_UNSENT_BYTES = 4 * wire.MAX_MESSAGE_BYTES
_CONNECT_LIMIT_S = 10
_FREE_PORT_TRIES = 20


@dataclass(eq=False)
class Connection:
    writer: asyncio.StreamWriter
    # It has carried a request that was let in, so strangers' connections are closed before it.
    trusted: bool = False


@dataclass(frozen=True, slots=True)
class Peer:
    """Over TCP, `connection` is used while it lasts; then a new one is made to the address."""

    host: str
    port: int
    tcp: bool = False
    connection: Connection | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class Sockets:
    udp: socket.socket
    tcp: socket.socket

    @property
    def host(self) -> str:
        return str(self.udp.getsockname()[0])

    @property
    def port(self) -> int:
        return int(self.udp.getsockname()[1])


@contextmanager
def bind(host: str, port: int) -> Iterator[Sockets]:
    """The same port on UDP and TCP."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for _ in range(1 if port else _FREE_PORT_TRIES):
        with ExitStack() as stack:
            try:
                tcp = stack.enter_context(socket.create_server((host, port), family=family))
                udp = stack.enter_context(udp_socket(*tcp.getsockname()[:2]))
            except (OSError, TypeError) as error:
                if getattr(error, "errno", None) == errno.EADDRINUSE:
                    continue
                cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
                raise OffhookError(f"cannot answer SIP on {host} port {port}: {cause}") from None
            # Or a 200 would wait behind the 100 for the peer's delayed acknowledgement.
            tcp.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            yield Sockets(udp, tcp)
            return
    raise OffhookError(f"SIP port {port} is in use; choose another with --sip-port, or --no-sip")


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
        if not transport.is_closing() and unsent_bytes < _MAX_UNSENT_BYTES:
            transport.sendto(data, to)

    def close(self) -> None:
        self._transport.abort()


class TransportLayer:
    def __init__(
        self,
        sockets: Sockets,
        advertised_host: str | None,
        receive: Callable[[wire.Message, Peer], None],
    ) -> None:
        self.host, self.port = sockets.host, sockets.port
        self._sockets = sockets
        self._advertised_host = advertised_host
        self._receive = receive
        self._udp = Datagrams(lambda data, source: self._deliver(data, Peer(*source)))
        # The least recently heard from comes first.
        self._connections: dict[Endpoint, Connection] = {}
        self._connecting: dict[Endpoint, list[bytes]] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        await self._udp.open(self._sockets.udp)
        server = await asyncio.start_server(
            self._adopt, sock=self._sockets.tcp, limit=wire.MAX_MESSAGE_BYTES
        )
        try:
            yield
        finally:
            server.close()
            self._udp.close()
            for connection in self._connections.values():
                connection.writer.close()
            for task in self._tasks:
                task.cancel()
            await asyncio.gather(*self._tasks, return_exceptions=True)

    def host_for(self, peer: Peer) -> str:
        """The address at which that peer can reach this server."""
        if self._advertised_host or not ip_address(self.host).is_unspecified:
            return self._advertised_host or self.host
        # Connecting a UDP socket sends nothing, and makes the system choose an interface.
        with suppress(OSError), udp_socket(self.host, 0) as probe:
            probe.connect((peer.host, peer.port))
            return str(probe.getsockname()[0])
        return self.host

    def send(self, data: bytes, peer: Peer) -> None:
        to = peer.host, peer.port
        if not peer.tcp:
            self._udp.send(data, to)
            return
        for connection in (peer.connection, self._connections.get(to)):
            if connection and not connection.writer.is_closing():
                _write(connection.writer, data)
                return
        if to not in self._connecting and len(self._connecting) < MAX_CONNECTIONS:
            self._connecting[to] = []
            self._keep(asyncio.create_task(self._connect(to)))
        waiting = self._connecting.get(to)
        if waiting is not None and sum(map(len, waiting)) < _MAX_UNSENT_BYTES:
            waiting.append(data)

    def _deliver(self, data: bytes, source: Peer) -> None:
        try:
            message = wire.parse(data)
        except wire.MalformedError:
            return
        self._receive(message, source)

    async def _connect(self, to: Endpoint) -> None:
        try:
            async with asyncio.timeout(_CONNECT_LIMIT_S):
                reader, writer = await asyncio.open_connection(
                    *to, local_addr=(self.host, 0), limit=wire.MAX_MESSAGE_BYTES
                )
        except OSError:
            return
        finally:
            waiting = self._connecting.pop(to)
        _write(writer, b"".join(waiting))
        self._adopt(reader, writer, trusted=True)

    def _adopt(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, trusted: bool = False
    ) -> None:
        connections = self._connections
        if len(connections) >= MAX_CONNECTIONS:
            idlest = min(connections, key=lambda source: connections[source].trusted)
            connections.pop(idlest).writer.transport.abort()
        if source := writer.get_extra_info("peername"):
            connection = connections[source[:2]] = Connection(writer, trusted)
            self._keep(asyncio.create_task(self._read(reader, connection, source[:2])))
        else:
            writer.transport.abort()

    async def _read(
        self, reader: asyncio.StreamReader, connection: Connection, source: Endpoint
    ) -> None:
        with suppress(OSError, EOFError, asyncio.LimitOverrunError):
            while True:
                head = await reader.readuntil(b"\r\n\r\n")
                if len(head) + (length := wire.body_bytes(head)) > wire.MAX_MESSAGE_BYTES:
                    break
                data = head + await reader.readexactly(length)
                if connection.writer.is_closing():
                    break
                self._connections[source] = self._connections.pop(source, connection)
                if data.strip():
                    self._deliver(data, Peer(*source, True, connection))
                else:
                    # RFC 5626 §3.5.1: the answer to a keep-alive.
                    _write(connection.writer, b"\r\n")
                # A full buffer must not hold up other calls' audio.
                await asyncio.sleep(0)
        if self._connections.get(source) is connection:
            del self._connections[source]
        connection.writer.transport.abort()

    def _keep(self, task: asyncio.Task[None]) -> None:
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)


def _write(writer: asyncio.StreamWriter, data: bytes) -> None:
    writer.write(data)
    if writer.transport.get_write_buffer_size() > _MAX_UNSENT_BYTES:
        writer.transport.abort()
