"""A blind transfer (RFC 3515): the caller's side dials the new address, and reports on it."""

import asyncio
import re
from contextlib import suppress
from urllib.parse import quote

from offhook_server.calls.admission import plain_number
from offhook_server.sip import wire
from offhook_server.sip.dialog import Dialog

# §2.4.4 asks for a first report at once. After it, the operator's phone may ring for a while.
FIRST_REPORT_S, RINGING_S = 10, 40


class BlindTransfer:
    def __init__(self, dialog: Dialog) -> None:
        self._dialog = dialog
        self._reported, self._over = asyncio.Event(), asyncio.Event()
        self._cseq: int | None = None
        self.under_way = self.taken = False

    async def attempt(self, address: str) -> bool:
        """Whether somebody took the call."""
        dialog = self._dialog
        headers = [
            ("Refer-To", f"<{self._uri(address)}>"),
            ("Referred-By", dialog.contact[1]),
            dialog.contact,
        ]
        response = await dialog.request("REFER", headers)
        if response and response.status < 300:
            self._cseq, self.under_way = response.cseq, True
            try:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._reported.wait(), FIRST_REPORT_S)
                    await asyncio.wait_for(self._over.wait(), RINGING_S)
            finally:
                self.under_way = False
        return self.taken

    def notify(self, request: wire.Message) -> None:
        """A report may come before the REFER's own answer, or after the wait for it is over."""
        about = wire.number(wire.parameters(request.header("event")).get("id", ""))
        if about and self._cseq and about < self._cseq:
            return
        found = re.match(r"SIP/2\.0 ([0-9]{3})", request.body)
        status = int(found[1]) if found else 100
        self.taken |= 200 <= status < 300
        self._reported.set()
        if status >= 200 or request.header("subscription-state").lower().startswith("terminated"):
            self._over.set()

    def _uri(self, address: str) -> str:
        """A bare number or name is an extension of whoever sent the call."""
        if not re.match(r"(?i)(sips?|tel):", address):
            peer = self._dialog.peer
            there = "" if "@" in address else f"@{wire.host_port(peer.host, peer.port)}"
            address = f"sip:{plain_number(address) or address}{there}"
        return quote(address, safe="%:@;=?&+*/[]!$'(),")
