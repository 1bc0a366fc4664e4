"""What turns the SIP handset's call into one over TLS, with SRTP."""

import asyncio
import base64
import re
import secrets
import ssl
import subprocess
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path

from pylibsrtp import Policy, Session

from benchmarks.delay.handsets import Handset, sip_call
from offhook_server.calls.media import rtp
from offhook_server.sip import wire

_CERTIFICATE = "certificate.pem"


def tls_options(folder: Path) -> list[object]:
    """For `offhook serve`, with a new certificate in that folder."""
    certificate, key = folder / _CERTIFICATE, folder / "key.pem"
    command = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=line"]
    command += ["-addext", "subjectAltName=IP:127.0.0.1", "-out", str(certificate)]
    subprocess.run([*command, "-keyout", str(key)], check=True, capture_output=True)
    return ["--tls-cert", certificate, "--tls-key", key, "--sip-tls-port", 0, "--no-https"]


class _Encrypted:
    protocol = "TLS"

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer
        self.port: int = writer.get_extra_info("sockname")[1]
        key = secrets.token_bytes(30)
        inline = base64.b64encode(key).decode()
        self.audio = f"RTP/SAVP 0\r\na=crypto:1 AES_CM_128_HMAC_SHA1_80 inline:{inline}"
        self._sender = Session(Policy(key, Policy.SSRC_ANY_OUTBOUND))
        self._receiver = Session()

    def send(self, message: bytes) -> None:
        self._writer.write(message)

    async def receive(self) -> bytes:
        head = await self._reader.readuntil(b"\r\n\r\n")
        body = await self._reader.readexactly(wire.body_bytes(head))
        if found := re.search(rb"inline:(\S+)", body):
            self._receiver = Session(Policy(base64.b64decode(found[1]), Policy.SSRC_ANY_INBOUND))
        return head + body

    def seal(self, packet: bytes) -> bytes:
        return self._sender.protect(packet)

    def open(self, packet: bytes) -> bytes:
        return packet if rtp.is_rtcp(packet) else self._receiver.unprotect(packet)


@asynccontextmanager
async def over_tls(port: int, domain: str, folder: Path) -> AsyncIterator[Handset]:
    trusting = ssl.create_default_context(cafile=folder / _CERTIFICATE)
    reader, writer = await asyncio.open_connection("127.0.0.1", port, ssl=trusting)
    with closing(writer):
        async with sip_call(_Encrypted(reader, writer), port, domain) as handset:
            yield handset
