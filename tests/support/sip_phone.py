"""A scripted telephone on loopback sockets. It shares no SIP or RTP code with the server."""

import asyncio
import hashlib
import re
import secrets
import socket
import struct
from dataclasses import dataclass

from tests.support.virtual_loop import until

HOST = "127.0.0.1"
MU_LAW_SILENCE = b"\xff" * 160


def now():
    return asyncio.get_running_loop().time()


class Port:
    """A UDP socket that keeps all that it receives."""

    def __init__(self, read, port=0):
        self.got = []
        self._read = read
        self._socket = socket.socket(type=socket.SOCK_DGRAM)
        try:
            self._socket.bind((HOST, port))
        except OSError:
            self._socket.close()
            raise
        self.port = self._socket.getsockname()[1]
        asyncio.get_running_loop().add_reader(self._socket, self._receive)

    def send(self, data, port):
        self._socket.sendto(data, (HOST, port))

    def close(self):
        asyncio.get_running_loop().remove_reader(self._socket)
        self._socket.close()

    def _receive(self):
        self.got.append(self._read(self._socket.recv(65536)))


class Sip:
    def __init__(self, data):
        self.at_s, self.data, self.taken = now(), data, False
        head, _, self.body = data.decode(errors="replace").partition("\r\n\r\n")
        self.first_line, *self.lines = head.split("\r\n")
        status = re.match(r"SIP/2.0 (\d+)", self.first_line)
        self.kind = int(status[1]) if status else self.first_line.partition(" ")[0]

    def all(self, name):
        return [line.partition(": ")[2] for line in self.lines if line.startswith(f"{name}: ")]

    def __getitem__(self, name):
        return next(iter(self.all(name)), None)

    def __repr__(self):
        return self.data.decode(errors="replace")


@dataclass
class Rtp:
    at_s: float
    marker: bool
    payload_type: int
    sequence: int
    timestamp: int
    payload: bytes

    @classmethod
    def read(cls, data):
        _, kind, sequence, timestamp, _ = struct.unpack_from("!BBHII", data)
        return cls(now(), kind > 127, kind & 127, sequence, timestamp, data[12:])

    @property
    def loud(self):
        """Of mu-law."""
        return min(code & 0x7F for code in self.payload) < 0x50


class Media(Port):
    """A port for audio. `reports` is the next one, where RTCP goes."""

    def __init__(self, read=Rtp.read):
        while True:
            super().__init__(read)
            try:
                self.reports = Port(bytes, min(self.port + 1, 2**16 - 1))
                return
            except OSError:
                super().close()

    def close(self):
        super().close()
        self.reports.close()


def rtp(payload, sequence, timestamp, payload_type=0, marker=False, ssrc=7):
    numbers = sequence % 2**16, timestamp % 2**32, ssrc
    return struct.pack("!BBHII", 0x80, marker << 7 | payload_type, *numbers) + payload


def event(key, ticks, end=False):
    return struct.pack("!BBH", "0123456789*#".index(key), end << 7 | 10, ticks)


def description(port, formats="0 96", host=HOST, profile="RTP/AVP", more=()):
    keys = ["a=rtpmap:96 telephone-event/8000"] if "96" in formats else []
    lines = ["v=0", f"o=- 1 1 IN IP4 {host}", "s=-", f"c=IN IP4 {host}", "t=0 0"]
    return "\r\n".join([*lines, f"m=audio {port} {profile} {formats}", *keys, *more, ""])


def digest(challenge, method, uri, password, user="caller", count=1):
    def md5(*parts):
        return hashlib.md5(":".join(parts).encode()).hexdigest()

    realm, nonce = (re.search(rf'{name}="(.*?)"', challenge)[1] for name in ("realm", "nonce"))
    response = md5(md5(user, realm, password), nonce, f"{count:08x}", "c", "auth", md5(method, uri))
    return (
        f'Digest username="{user}", realm="{realm}", nonce="{nonce}", uri="{uri}", '
        f'response="{response}", qop=auth, nc={count:08x}, cnonce="c"'
    )


class Phone:
    def __init__(self, server_port, dialled="flights", number="caller"):
        self.server_port = server_port
        self.sip, self.media = Port(Sip), Media()
        self.uri = f"sip:{dialled}@{HOST}:{server_port}"
        self.headers = {
            "From": f"<sip:{number}@{HOST}>;tag={secrets.token_hex(4)}",
            "To": f"<{self.uri}>",
            "Call-ID": secrets.token_hex(8),
            "Contact": f"<sip:{number}@{HOST}:{self.sip.port}>",
        }
        self.offer = description(self.media.port)
        self.cseq = self.sequence = self.timestamp = 0
        self.rtp_port = None

    def close(self):
        self.sip.close()
        self.media.close()

    def write(self, method, headers=None, body="", like=None):
        """An ACK or a CANCEL is `like` the INVITE or response that it belongs to."""
        self.cseq += like is None
        via = f"SIP/2.0/UDP {HOST}:{self.sip.port};branch=z9hG4bK{secrets.token_hex(4)};rport"
        cseq = like["CSeq"].split()[0] if like else self.cseq
        fields = {"Via": like["Via"] if like else via, **self.headers, "CSeq": f"{cseq} {method}"}
        fields |= {"To": like["To"]} if like else {}
        fields |= {"Content-Type": "application/sdp"} if body else {}
        return _written(f"{method} {self.uri} SIP/2.0", (fields | (headers or {})).items(), body)

    def transmit(self, data):
        self.sip.send(data, self.server_port)

    def send(self, *args, **options):
        self.transmit(data := self.write(*args, **options))
        return Sip(data)

    async def ask(self, method, headers=None, body=""):
        return await self.final(self.send(method, headers, body))

    async def final(self, request):
        return await self._take(
            lambda got: got.kind in range(200, 700) and got["CSeq"] == request["CSeq"], 30
        )

    async def expect(self, kind, within_s=30):
        return await self._take(lambda got: got.kind == kind, within_s)

    def received(self, kind):
        return [got for got in self.sip.got if got.kind == kind]

    def reply(self, request, status=200, headers=None, body=""):
        echoed = [(name, request[name]) for name in ("Via", "From", "To", "Call-ID", "CSeq")]
        self.transmit(_written(f"SIP/2.0 {status} X", [*echoed, *(headers or {}).items()], body))

    async def invite(self, headers=None, offer=None, answer=""):
        """The final response, acknowledged. Within a call it is a re-INVITE."""
        response = await self.ask("INVITE", headers, self.offer if offer is None else offer)
        self.acknowledge(response, answer)
        return response

    def acknowledge(self, response, answer=""):
        self.send("ACK", body=answer, like=response)
        if response.kind == 200:
            self.headers["To"] = response["To"]
            self.rtp_port = int(re.search(r"m=audio ([1-9]\d*)", response.body)[1])

    def packet(self, payload, payload_type=0, timestamp=None, marker=False):
        self.sequence += 1
        self.timestamp += len(payload) * (timestamp is None)
        at = self.timestamp - len(payload) if timestamp is None else timestamp
        return rtp(payload, self.sequence, at, payload_type, marker)

    async def stream(self, packets):
        """One every 20 ms; None is a packet that was lost, and a list comes all at once."""
        for packet in packets:
            for data in packet if isinstance(packet, list) else filter(None, [packet]):
                self.media.send(data, self.rtp_port)
            await asyncio.sleep(0.02)

    def key_packets(self, key):
        began = self.timestamp
        self.timestamp += 1600
        going = [self.packet(event(key, 160 * n), 96, began, n == 1) for n in (1, 2, 3)]
        return going + [self.packet(event(key, 640, True), 96, began) for _ in range(3)]

    async def press(self, keys):
        for key in keys:
            await self.stream(self.key_packets(key))

    async def hear_out(self):
        """Waits for the line to speak, and to stop."""
        got, before = self.media.got, len(self.media.got)
        await until(lambda: any(packet.loud for packet in got[max(before, len(got) - 5) :]))
        await until(lambda: not any(packet.loud for packet in got[-15:]))

    async def _take(self, wanted, within_s):
        def first():
            return next((got for got in self.sip.got if not got.taken and wanted(got)), None)

        found = await until(first, within_s)
        found.taken = True
        return found


def _written(first_line, headers, body):
    lines = [f"{name}: {value}" for name, value in headers if value is not None]
    return "\r\n".join([first_line, *lines, f"Content-Length: {len(body)}", "", body]).encode()
