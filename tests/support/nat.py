"""Relays that forget an idle flow, as a NAT or Docker's proxy does."""

import asyncio
import socket

from tests.support.sip_phone import HOST, now

IDLE_S = 30


class _Flow:
    def __init__(self):
        self.forgotten, self._used_s = False, now()

    def passes(self):
        self.forgotten |= now() - self._used_s > IDLE_S
        self._used_s = now()
        return not self.forgotten


class UdpRelay(_Flow):
    """For one caller. The server sees another port than the one in its Via."""

    def __init__(self, server_port):
        super().__init__()
        self._outer, self._inner = self._sockets = [
            socket.socket(type=socket.SOCK_DGRAM) for _ in range(2)
        ]
        self._to = {self._inner: (HOST, server_port)}
        for source, onward in (self._sockets, self._sockets[::-1]):
            source.bind((HOST, 0))
            asyncio.get_running_loop().add_reader(source, self._carry, source, onward)
        self.port = self._outer.getsockname()[1]

    def close(self):
        while self._sockets:
            each = self._sockets.pop()
            asyncio.get_running_loop().remove_reader(each)
            each.close()

    def _carry(self, source, onward):
        data, self._to[source] = source.recvfrom(65536)
        if self.passes():
            onward.sendto(data, self._to[onward])


class TcpRelay(_Flow):
    """Tells neither end that it has forgotten them."""

    async def open(self, server_port):
        self._open, self._carrying = [], []

        async def accept(reader, writer):
            inner_reader, inner_writer = await asyncio.open_connection(HOST, server_port)
            self._open += [writer, inner_writer]
            ways = (reader, inner_writer), (inner_reader, writer)
            self._carrying += [asyncio.create_task(self._carry(*way)) for way in ways]

        self._open.append(server := await asyncio.start_server(accept, HOST, 0))
        self.port = server.sockets[0].getsockname()[1]
        return self

    def close(self):
        for task in self._carrying:
            task.cancel()
        for each in self._open:
            each.close()

    async def _carry(self, reader, writer):
        while data := await reader.read(65536):
            if self.passes():
                writer.write(data)
