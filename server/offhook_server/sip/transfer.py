"""A blind transfer (RFC 3515): the caller's side dials the new address, and reports on it."""

import asyncio
import logging
import re
from contextlib import suppress
from urllib.parse import quote

from offhook_server.calls.admission import plain_number
from offhook_server.sip import wire
from offhook_server.sip.dialog import Dialog

log = logging.getLogger(__name__)

# §2.4.4 asks for a first report at once. After it, the operator's phone may ring for a while.
FIRST_REPORT_S, RINGING_S = 10, 40
# Refusals of the address. After any other, a phone may have rung, and must not ring again.
_BAD_ADDRESS = {400, 403, 404, 416, 484, 485, 488, 501, 604}


class BlindTransfer:
    def __init__(self, dialog: Dialog, invite: wire.Message) -> None:
        self._dialog = dialog
        self._from_twilio = bool(invite.header("x-twilio-callsid"))
        self._reported, self._over = asyncio.Event(), asyncio.Event()
        self._cseq: int | None = None
        self._status = 0
        self.under_way = self.taken = False

    async def attempt(self, address: str) -> bool:
        """Whether somebody took the call."""
        for uri in self._uris(address):
            outcome = await self._refer(uri)
            if self.taken:
                break
            log.warning("a transfer to a %s: address failed: %s", uri.partition(":")[0], outcome)
            if self._status not in _BAD_ADDRESS:
                break
        return self.taken

    def notify(self, request: wire.Message) -> None:
        """A report may come before the REFER's own answer, or after the wait for it is over."""
        about = wire.number(wire.parameters(request.header("event")).get("id", ""))
        if about and self._cseq and about < self._cseq:
            return
        found = re.match(r"SIP/2\.0 ([0-9]{3})", request.body)
        status = self._status = int(found[1]) if found else 100
        self.taken |= 200 <= status < 300
        self._reported.set()
        if status >= 200 or request.header("subscription-state").lower().startswith("terminated"):
            self._over.set()

    async def _refer(self, uri: str) -> str:
        """What came of it, for the log."""
        dialog = self._dialog
        self._reported.clear()
        self._over.clear()
        self._status, self._cseq = 0, dialog.next_cseq
        headers = [("Refer-To", f"<{uri}>"), ("Referred-By", dialog.contact[1]), dialog.contact]
        if (response := await dialog.request("REFER", headers)) is None:
            return "the REFER got no answer"
        if response.status >= 300:
            self._status = response.status
            return f"the REFER got {response.status}"
        self.under_way = True
        try:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._reported.wait(), FIRST_REPORT_S)
                await asyncio.wait_for(self._over.wait(), RINGING_S)
        finally:
            self.under_way = False
        return f"the last report was {self._status}" if self._status else "nothing was reported"

    def _uris(self, address: str) -> list[str]:
        """The ways to write it, likeliest first. A bare one is dialled by whoever sent the call.

        Twilio takes a number only as tel:, and Asterisk only as sip:.
        """
        peer = self._dialog.peer
        there = wire.host_port(peer.host, peer.port)
        if peer.secure:
            # Its certificate is for its name, and the new call is not to be a clear one.
            there = f"{wire.host_port(peer.name or peer.host, peer.port)};transport=tls"
        if re.match(r"(?i)sips?:", address):
            uris = [address]
        elif address.lower().startswith("tel:"):
            number = plain_number(address[4:])
            uris = [f"tel:{number}", f"sip:{number}@{there}"] if number else [address]
        elif (number := plain_number(address)) and number.startswith("+"):
            uris = [f"sip:{number}@{there}"]
            uris.insert(0 if self._from_twilio else 1, f"tel:{number}")
        else:
            uris = [f"sip:{address}" if "@" in address else f"sip:{number or address}@{there}"]
        return [quote(uri, safe="%:@;=?&+*/[]!$'(),") for uri in uris]
