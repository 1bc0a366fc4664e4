"""SIP over UDP, TCP and TLS, with a bound on all that a peer can make them hold."""

import asyncio
import logging
import os
import ssl
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from ipaddress import ip_address
from typing import Any, TypeVar

from offhook_server.calls.admission import RefusalLog
from offhook_server.sip import wire
from offhook_server.sip.addresses import Protocol
from offhook_server.sip.settings import TlsSettings
from offhook_server.sip.sockets import MAX_UNSENT_BYTES, Datagrams, Sockets, udp_socket
from offhook_server.tls import handshake
from offhook_server.tls.gate import Gate

log = logging.getLogger(__name__)

MAX_CONNECTIONS = 256
# Many a NAT forgets a UDP flow after 30 s, and one keep-alive may be lost.
KEEP_ALIVE_S = 14
# A connection that has carried nothing that was let in is closed after this long a silence.
STRANGER_IDLE_S = 60
_CONNECT_LIMIT_S = 10
# Anything shorter is somebody's keep-alive.
_MIN_MESSAGE_BYTES = 32

_Result = TypeVar("_Result")


class UnreachableError(Exception):
    """The message says why no connection was made."""


@dataclass(eq=False)
class Connection:
    writer: asyncio.StreamWriter
    # It has carried a request that was let in, so strangers' connections are closed before it.
    trusted: bool = False
    closed: asyncio.Event = field(default_factory=asyncio.Event)


@dataclass(frozen=True, slots=True)
class Peer:
    """`connection` is used while it lasts; then one of the same protocol is made to the address."""

    host: str
    port: int
    protocol: Protocol = Protocol.UDP
    # Whom the certificate must name when this side connects by TLS. Empty: the host.
    name: str = ""
    connection: Connection | None = field(default=None, compare=False)

    @property
    def reliable(self) -> bool:
        return self.protocol is not Protocol.UDP

    @property
    def secure(self) -> bool:
        return self.protocol is Protocol.TLS


@dataclass(slots=True)
class _Opening:
    # It gives the connection, or why there is none.
    task: asyncio.Task[Connection | str]
    unsent: bytearray = field(default_factory=bytearray)


class TransportLayer:
    def __init__(
        self,
        sockets: Sockets,
        advertised_host: str | None,
        receive: Callable[[wire.Message, Peer], None],
        settings: TlsSettings,
        failed: Callable[[str, str], None],
    ) -> None:
        """`failed` is told the host and the cause of each connection that came to nothing."""
        self.host, self.port = sockets.host, sockets.port
        self.tls_port: int | None = sockets.tls.getsockname()[1] if sockets.tls else None
        self._sockets, self._settings = sockets, settings
        self._advertised_host = advertised_host
        self._receive, self._failed = receive, failed
        self._udp = Datagrams(lambda data, source: self._deliver(data, Peer(*source)))
        # The least recently heard from comes first.
        self._connections: dict[Peer, Connection] = {}
        self._opening: dict[Peer, _Opening] = {}
        self._tasks: set[asyncio.Task[Any]] = set()
        self._dropped = RefusalLog(log)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        sockets = self._sockets
        await self._udp.open(sockets.udp)
        serve, certificate = asyncio.get_running_loop().create_server, self._settings.certificate
        servers = [await serve(lambda: self._stream(Protocol.TCP), sock=sockets.tcp)]
        gate = Gate(certificate, self._failed) if certificate else None
        if gate and sockets.tls:
            secured = await serve(lambda: gate.before(self._stream(Protocol.TLS)), sock=sockets.tls)
            servers.append(secured)
        try:
            yield
        finally:
            for server in servers:
                server.close()
            if gate:
                await gate.close()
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

    def address_for(self, peer: Peer) -> str:
        """The host and port for Via and Contact."""
        port = self.tls_port if peer.secure else self.port
        if port is None:
            # Nothing listens for TLS, so the only way in is the connection that is open.
            open_one = self._open_to(peer)
            port = open_one.writer.get_extra_info("sockname")[1] if open_one else Protocol.TLS.port
        return wire.host_port(self.host_for(peer), port)

    def send(self, data: bytes, peer: Peer) -> None:
        if not peer.reliable:
            self._udp.send(data, (peer.host, peer.port))
        elif connection := self._open_to(peer):
            _write(connection.writer, data)
        elif (opening := self._open(peer)) and len(opening.unsent) < MAX_UNSENT_BYTES:
            opening.unsent += data

    async def connect(self, peer: Peer) -> Connection | None:
        """What `send` would use, for one who needs to know why it fails. UDP has none."""
        if not peer.reliable:
            return None
        if connection := self._open_to(peer):
            return connection
        opening = self._open(peer)
        made = await asyncio.shield(opening.task) if opening else "too many connections"
        if isinstance(made, str):
            raise UnreachableError(made)
        return made

    async def keep_alive(self, peer: Callable[[], Peer]) -> None:
        """Until cancelled, keeps a NAT from forgetting the way to that peer (RFC 5626 §3.5.1)."""
        while True:
            await asyncio.sleep(KEEP_ALIVE_S)
            if not (to := peer()).reliable or self._open_to(to):
                self.send(b"\r\n\r\n", to)

    def _open_to(self, peer: Peer) -> Connection | None:
        known = peer.connection, self._connections.get(_verified(peer))
        return next((each for each in known if each and not each.writer.is_closing()), None)

    def _open(self, peer: Peer) -> _Opening | None:
        peer = _verified(peer)
        if peer not in self._opening and len(self._opening) < MAX_CONNECTIONS:
            self._opening[peer] = _Opening(self._spawn(self._connect(peer)))
        return self._opening.get(peer)

    def _deliver(self, data: bytes, source: Peer) -> None:
        try:
            message = wire.parse(data)
        except wire.MalformedError as error:
            if len(data) >= _MIN_MESSAGE_BYTES:
                self._drop(source, str(error))
            return
        self._receive(message, source)

    def _drop(self, source: Peer, why: str) -> None:
        self._dropped.note("a SIP message from %s was dropped: %s", source.host, why)

    @cached_property
    def _roots(self) -> ssl.SSLContext:
        return self._settings.roots or handshake.verifying()

    async def _connect(self, peer: Peer) -> Connection | str:
        try:
            # Reading the system's roots takes longer than a frame of audio lasts.
            roots = await asyncio.to_thread(lambda: self._roots) if peer.secure else None
            async with asyncio.timeout(_CONNECT_LIMIT_S):
                reader, writer = await asyncio.open_connection(
                    peer.host,
                    peer.port,
                    ssl=roots,
                    server_hostname=peer.name if roots else None,
                    local_addr=(self.host, 0),
                    limit=wire.MAX_MESSAGE_BYTES,
                )
        except (OSError, ValueError, TypeError) as error:
            why = _cause(error)
            # With nothing to send, it was asked for by `connect`, whose caller reports it.
            if self._opening[peer].unsent:
                self._failed(peer.host, why)
            return why
        finally:
            unsent = self._opening.pop(peer).unsent
        _write(writer, bytes(unsent))
        return self._adopt(reader, Connection(writer, trusted=True), peer)

    def _stream(self, protocol: Protocol) -> asyncio.StreamReaderProtocol:
        def accept(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
            if source := writer.get_extra_info("peername"):
                self._adopt(reader, Connection(writer), Peer(source[0], source[1], protocol))
            else:
                writer.transport.abort()

        return asyncio.StreamReaderProtocol(asyncio.StreamReader(wire.MAX_MESSAGE_BYTES), accept)

    def _adopt(self, reader: asyncio.StreamReader, new: Connection, peer: Peer) -> Connection:
        connections = self._connections
        if len(connections) >= MAX_CONNECTIONS:
            idlest = min(connections, key=lambda source: connections[source].trusted)
            connections.pop(idlest).writer.transport.abort()
        connections[peer] = new
        self._spawn(self._read(reader, new, peer))
        return new

    async def _read(self, reader: asyncio.StreamReader, connection: Connection, peer: Peer) -> None:
        with suppress(OSError, EOFError, asyncio.LimitOverrunError):
            while True:
                async with asyncio.timeout(None if connection.trusted else STRANGER_IDLE_S):
                    head = await reader.readuntil(b"\r\n\r\n")
                    if len(head) + (length := wire.body_bytes(head)) > wire.MAX_MESSAGE_BYTES:
                        self._drop(peer, "too long")
                        break
                    data = head + await reader.readexactly(length)
                # What came just before the end of a TLS connection still counts.
                if not connection.writer.is_closing():
                    self._connections[peer] = self._connections.pop(peer, connection)
                if data.strip():
                    self._deliver(data, replace(peer, connection=connection))
                elif not connection.writer.is_closing():
                    # RFC 5626 §3.5.1: the answer to a keep-alive.
                    _write(connection.writer, b"\r\n")
                # A full buffer must not hold up other calls' audio.
                await asyncio.sleep(0)
        if self._connections.get(peer) is connection:
            del self._connections[peer]
        connection.writer.transport.abort()
        connection.closed.set()

    def _spawn(self, work: Coroutine[Any, Any, _Result]) -> asyncio.Task[_Result]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task


def _verified(peer: Peer) -> Peer:
    """Connections that others opened have no name, so none passes for one that was checked."""
    return Peer(peer.host, peer.port, peer.protocol, peer.name or peer.host if peer.secure else "")


def _cause(error: Exception) -> str:
    if isinstance(error, ssl.SSLError):
        return handshake.cause(error)
    if isinstance(error, TimeoutError):
        return f"no connection within {_CONNECT_LIMIT_S} s"
    if isinstance(error, OSError):
        return os.strerror(error.errno).lower() if error.errno else "the connection was closed"
    return "no certificate can have that name"


def _write(writer: asyncio.StreamWriter, data: bytes) -> None:
    writer.write(data)
    if writer.transport.get_write_buffer_size() > MAX_UNSENT_BYTES:
        writer.transport.abort()
