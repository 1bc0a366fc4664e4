"""One call from Asterisk: the `Line` that a session talks through.

For a hand-over the connection is closed and the call is kept. The dialplan rings the person, and
then either says that they answered or connects again under the same UUID.
"""

import asyncio
import logging
import re

from offhook.call import inputs
from offhook.call.outputs import Event
from offhook.sound.samples import RATE, Samples
from offhook_server.audiosocket.link import ERROR, HANG_UP, Link
from offhook_server.calls.admission import plain_number
from offhook_server.calls.media.inbound import Inbound
from offhook_server.calls.media.pacer import Pacer
from offhook_server.session import Session
from offhook_server.switchboard import Switchboard

log = logging.getLogger(__name__)

# How long the dialplan may ring a person. It is within the session's own limit on a transfer.
AWAY_S = 50
# After these the caller has not been served, and the dialplan should find them somebody.
_FAILURES = ("error", "shutdown")


class AudioSocketCall:
    rate = RATE

    _session: Session

    def __init__(self, domain: str, caller: str | None = None, transfers: bool = False) -> None:
        self._domain, self._caller, self._transfers = domain, caller, transfers
        self._link: Link | None = None
        self._pacer, self._inbound = Pacer(self._send), Inbound(self._take)
        self._taken: asyncio.Future[bool] | None = None
        self.has_begun = False
        # What the dialplan is to do once AudioSocket() has returned. Empty: the line has failed.
        self.next_step = ""

    @property
    def is_away(self) -> bool:
        """The dialplan is ringing a person."""
        return bool(self._taken and not self._taken.done())

    async def run(self, switchboard: Switchboard, link: Link) -> None:
        """Raises the switchboard's refusals, and the link's fault if that ended the call."""
        self.has_begun = True
        connecting = switchboard.connect(self._domain, self, self._caller, None, "audiosocket")
        async with connecting as self._session:
            self._link = link
            self._pacer.start()
            self._inbound.start()
            self._session.start()
            listening = asyncio.create_task(self._listen(link))
            try:
                failed = await self._session.ended() in _FAILURES
                self.next_step = "hangup" if self._link and not failed else ""
                if self._link:
                    await self._pacer.drain()
                self._hang_up(ERROR if failed else HANG_UP)
            except BaseException:
                listening.cancel()
                raise
            finally:
                self._pacer.stop()
        await listening

    async def resume(self, link: Link) -> None:
        """Nobody answered, and the caller is back."""
        self._link, self.next_step = link, ""
        self.settle(taken=False)
        await self._listen(link)

    def settle(self, taken: bool) -> None:
        if self._taken and self.is_away:
            self._taken.set_result(taken)

    def play(self, samples: Samples) -> None:
        self._pacer.play(samples)

    def flush(self) -> None:
        self._pacer.flush()

    def report(self, event: Event) -> None:
        """A telephone has nowhere to show events."""

    async def transfer(self, address: str) -> bool:
        extension = _extension(address)
        if not (self._transfers and extension):
            why = "`operator` is no extension" if self._transfers else "the dialplan offers none"
            log.info("no transfer: %s", why, extra={"call": self._session.origin.call_id})
            return False
        await self._pacer.drain()
        if not self._link:
            return False
        self.next_step = f"dial:{extension}"
        self._taken = asyncio.get_running_loop().create_future()
        self._hang_up(HANG_UP)
        try:
            return await asyncio.wait_for(self._taken, AWAY_S)
        except TimeoutError:
            # Nobody said that they were answered, so it must not be recorded that they were.
            self._take(inputs.HangUp("hangup"))
            return False

    async def _listen(self, link: Link) -> None:
        reason = "error"
        try:
            async for given in link.received():
                if isinstance(given, str):
                    self._inbound.key_message(given)
                else:
                    self._inbound.audio(given)
            reason = "hangup"
        finally:
            if link is self._link:
                self._hang_up(ERROR if reason in _FAILURES else HANG_UP)
                self._take(inputs.HangUp(reason))

    def _hang_up(self, kind: int) -> None:
        if self._link:
            self._link.hang_up(kind)
            self._link = None

    def _send(self, frame: Samples, skipped: int) -> None:
        if self._link:
            self._link.send(frame)

    def _take(self, given: inputs.CallInput) -> None:
        self._session.take(given)


def _extension(address: str) -> str | None:
    """The number or user of an address, if it holds nothing that Dial() would take as syntax."""
    user = re.split("[@;]", re.sub(r"(?i)^(sips?|tel):", "", address))[0]
    return plain_number(user) or (user if re.fullmatch(r"[\w.*#+-]{1,64}", user, re.A) else None)
