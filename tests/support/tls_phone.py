"""The scripted telephone, over TLS."""

import asyncio
import re
from contextlib import asynccontextmanager, suppress

from offhook_server.sip.settings import TlsSettings
from offhook_server.tls.certificate import Certificate
from offhook_server.tls.handshake import verifying
from tests.support.sip_line import sip_line
from tests.support.sip_phone import HOST, Phone, Sip


async def read_into(got, reader):
    with suppress(OSError, EOFError):
        while True:
            head = await reader.readuntil(b"\r\n\r\n")
            length = int(re.search(rb"Content-Length: (\d+)", head)[1])
            got.append(Sip(head + await reader.readexactly(length)))


class TlsPhone(Phone):
    """`clear` is its UDP socket, and holds whatever the server sends there."""

    def __init__(self, line, sent_by=None):
        super().__init__(line.tls_port)
        self.clear = self.sip
        self.sent_by = sent_by or f"{HOST}:{self.sip.port}"
        self.headers["Contact"] = f"<sip:caller@{self.sent_by};transport=tls>"

    async def connect(self, trusting):
        reader, self.writer = await asyncio.open_connection(HOST, self.server_port, ssl=trusting)
        self.sip = _Inbox(self.clear.port)
        self.reading = asyncio.create_task(read_into(self.sip.got, reader))
        return self

    def transmit(self, data):
        via = f"SIP/2.0/UDP {HOST}:{self.sip.port}".encode()
        self.writer.write(data.replace(via, f"SIP/2.0/TLS {self.sent_by}".encode()))

    def close(self):
        self.writer.transport.abort()
        self.reading.cancel()
        self.clear.close()
        self.media.close()


class _Inbox:
    def __init__(self, port):
        self.port, self.got = port, []


@asynccontextmanager
async def tls_line(authority, pair, **settings):
    """Its `dial` gives a phone that is connected."""
    tls = TlsSettings(0, Certificate(*pair), verifying(authority.root))
    async with sip_line(tls=tls, **settings) as line:

        async def dial(**options):
            return line.keep(await TlsPhone(line, **options).connect(authority.trusting()))

        line.dial = dial
        yield line
