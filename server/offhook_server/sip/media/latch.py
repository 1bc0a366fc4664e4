"""Symmetric RTP (RFC 4961): which source is the caller's, and so where audio is sent.

Behind NAT a phone names an address that its packets do not come from. The first source on a host
that the signalling knows is then taken for the caller, and every other is a stranger.
"""

from collections.abc import Collection

from offhook_server.calls.admission import ip_or_none
from offhook_server.sip.addresses import Endpoint, can_be_callers


class Latch:
    def __init__(self, sip_host: str, via_hosts: Collection[str]) -> None:
        self._sip_host = sip_host
        self._hosts = {sip_host, *via_hosts}
        self._named: Endpoint = ("", 0)
        self._source: Endpoint | None = None
        self._ssrc: int | None = None
        self._settled = False
        self.destination: Endpoint | None = None

    def expect(self, host: str, port: int) -> None:
        """The description names this address. If it is a new one, the source may change."""
        named = str(ip_or_none(host) or host), port
        if named != self._named:
            self._named, self._settled = named, False
            self.destination = named if can_be_callers(host, self._sip_host) else self._source

    def would_admit(self, source: Endpoint, ssrc: int) -> bool:
        """Changes nothing, so it can be asked of a packet that may yet prove to be forged."""
        return source in (self._source, self._named) or self._takes_over(source[0], ssrc)

    def admits(self, source: Endpoint, ssrc: int) -> bool:
        if not self.would_admit(source, ssrc):
            return False
        if source != self._source:
            self._source = self.destination = source
            self._settled = True
        self._settled |= source == self._named
        self._ssrc = ssrc
        return True

    def _takes_over(self, host: str, ssrc: int) -> bool:
        if self._settled and self._source:
            # A NAT that has lost its mapping gives the same stream a new port.
            return (host, ssrc) == (self._source[0], self._ssrc)
        return host == self._named[0] or host in self._hosts
