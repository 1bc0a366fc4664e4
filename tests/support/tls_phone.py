"""The scripted telephone, over TLS and with SRTP."""

import asyncio
import base64
import re
import secrets
from contextlib import asynccontextmanager, suppress

from pylibsrtp import Error, Policy, Session

from offhook_server.sip.settings import Encryption, TlsSettings
from offhook_server.tls.certificate import Certificate
from offhook_server.tls.handshake import verifying
from tests.support.sip_line import sip_line
from tests.support.sip_phone import HOST, Media, Phone, Rtp, Sip, description

USUAL = "AES_CM_128_HMAC_SHA1_80"
# With the length of key and salt.
SUITES = {
    USUAL: (Policy.SRTP_PROFILE_AES128_CM_SHA1_80, 30),
    "AES_CM_128_HMAC_SHA1_32": (Policy.SRTP_PROFILE_AES128_CM_SHA1_32, 30),
    "AEAD_AES_128_GCM": (Policy.SRTP_PROFILE_AEAD_AES_128_GCM, 28),
    "AEAD_AES_256_GCM": (Policy.SRTP_PROFILE_AEAD_AES_256_GCM, 44),
}


def session(suite, key, direction=Policy.SSRC_ANY_OUTBOUND):
    return Session(Policy(key, direction, srtp_profile=SUITES[suite][0]))


def crypto(tag, suite, key, more=""):
    return f"a=crypto:{tag} {suite} inline:{base64.b64encode(key).decode()}{more}"


async def read_into(got, reader):
    with suppress(OSError, EOFError):
        while True:
            head = await reader.readuntil(b"\r\n\r\n")
            if not head.strip():
                continue
            length = int(re.search(rb"Content-Length: (\d+)", head)[1])
            got.append(Sip(head + await reader.readexactly(length)))


class TlsPhone(Phone):
    """`clear` is its UDP socket, and holds whatever the server sends there."""

    def __init__(self, line, sent_by=None):
        super().__init__(line.tls_port)
        self.clear = self.sip
        self.sent_by = sent_by or f"{HOST}:{self.sip.port}"
        self.headers["Contact"] = f"<sip:caller@{self.sent_by};transport=tls>"
        self.media.close()
        self.media = Media(self._open)
        self.receiver = self._their_key = None
        self.unopened = []
        self.rekey()

    def rekey(self, suite=USUAL, tag=1, **options):
        self.suite, self.tag, self.key = suite, tag, secrets.token_bytes(SUITES[suite][1])
        self.sender = session(suite, self.key)
        self.offer = self.describe(**options)

    def describe(self, *more, profile="RTP/SAVP", after_key=""):
        keyed = crypto(self.tag, self.suite, self.key, after_key)
        return description(self.media.port, profile=profile, more=[keyed, *more])

    def acknowledge(self, response, answer=""):
        found = re.search(rf"a=crypto:{self.tag} {self.suite} inline:(\S+)", response.body)
        if found and found[1] != self._their_key:
            self._their_key = found[1]
            key = base64.b64decode(found[1])
            self.receiver = session(self.suite, key, Policy.SSRC_ANY_INBOUND)
        super().acknowledge(response, answer)

    def packet(self, *args, **options):
        return self.sender.protect(super().packet(*args, **options))

    def _open(self, data):
        """What the agreed key does not open counts as silence, and is kept in `unopened`."""
        try:
            return Rtp.read(self.receiver.unprotect(data) if self.receiver else data)
        except Error:
            self.unopened.append(data)
            return Rtp.read(data[:12] + b"\xff")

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
async def tls_line(authority, pair, encryption="matched", **settings):
    """Its `dial` gives a phone that is connected."""
    tls = TlsSettings(0, Certificate(*pair), verifying(authority.root), Encryption(encryption))
    async with sip_line(tls=tls, **settings) as line:

        async def dial(**options):
            return line.keep(await TlsPhone(line, **options).connect(authority.trusting()))

        line.dial = dial
        yield line
