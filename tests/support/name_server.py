"""A DNS server on loopback, which knows only what a test tells it."""

import asyncio
import socket

import dns.message
import dns.rcode
import dns.rrset

from tests.support.sip_phone import HOST


class NameServer:
    """On the test's loop. `records` maps "NAME TYPE" to its values, or to None for no answer."""

    def __init__(self, records):
        self.records, self.asked = records, []
        self._socket = socket.socket(type=socket.SOCK_DGRAM)
        self._socket.bind((HOST, 0))
        self.address = self._socket.getsockname()
        asyncio.get_running_loop().add_reader(self._socket, self._answer)

    def close(self):
        asyncio.get_running_loop().remove_reader(self._socket)
        self._socket.close()

    def _answer(self):
        data, source = self._socket.recvfrom(512)
        response = dns.message.make_response(dns.message.from_wire(data))
        name, kind = response.question[0].name, response.question[0].rdtype
        self.asked.append(f"{name.to_text(True)} {kind.name}")
        if (values := self.records.get(self.asked[-1], [])) is None:
            return
        if values:
            response.answer.append(dns.rrset.from_text_list(name, 60, "IN", kind, values))
        else:
            response.set_rcode(dns.rcode.NXDOMAIN)
        self._socket.sendto(response.to_wire(), source)
