"""Sends the messages that are due, again and again until each is taken or it is too late."""

import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future, wait
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from functools import partial

from offhook.domain.durations import minutes_in
from offhook.domain.model import Domain
from offhook_server.background import in_thread, repeating
from offhook_server.logs import described
from offhook_server.messages import services
from offhook_server.messages.drafting import Drafter
from offhook_server.messages.settings import CurrentSettings, Settings
from offhook_server.store import tables
from offhook_server.store.database import StoreError
from offhook_server.store.messages import Draft, Leased, Quota
from offhook_server.store.origin import Origin
from offhook_server.store.records import Records

log = logging.getLogger(__name__)

LOOK_EVERY_S = 1.0
# A service may fail after it has sent a message, so these are also the most copies of one.
MOST_ATTEMPTS = 8

# For each line, so that one whose service hangs leaves the others working.
_MOST_AT_ONCE = 8
# How long messages that are due may hold up the end of the process.
_LAST_ANSWERS_S = 5
_UNRECORDED_EVERY = timedelta(minutes=10)


class Courier:
    """Making one reads the settings of every line."""

    def __init__(self, records: Records, served: Callable[[], Mapping[str, Domain]]) -> None:
        self._records, self._served = records, served
        self._settings = CurrentSettings(served())
        self._sending: dict[str, list[Future[None]]] = {}
        self._unrecorded: dict[tuple[str, str, str], datetime] = {}
        self._is_failing = False

    def drafter(self, origin: Origin, domain: Domain) -> Drafter:
        return Drafter(origin, domain, self._settings.of(origin.domain, domain))

    @contextmanager
    def delivering(self) -> Iterator[None]:
        try:
            with repeating(self.look, LOOK_EVERY_S, "messages"):
                yield
        finally:
            wait(self.look(), _LAST_ANSWERS_S)

    def look(self) -> list[Future[None]]:
        """Begins to send what is due. Returns all that is under way."""
        try:
            for line, domain in self._served().items():
                if settings := self._settings.of(line, domain):
                    self._send_due(line, settings)
            self._is_failing = False
        except StoreError as error:
            if not self._is_failing:
                log.error("messages must wait: %s", error)
            self._is_failing = True
        return [each for sending in self._sending.values() for each in sending]

    def send_unrecorded(self, line: str, domain: Domain, alerts: Sequence[Draft]) -> None:
        """The database is away, which is when the owner most needs to hear."""
        settings, now = self._settings.of(line, domain), tables.now()
        for alert in alerts:
            last = self._unrecorded.get(key := (line, alert.kind, alert.channel))
            if settings and not (last and now - last < _UNRECORDED_EVERY):
                self._unrecorded[key] = now
                body = f"{alert.body} The database is failing, so it is not there yet."
                address = settings.address(alert.channel)
                in_thread(partial(services.send, address, None, alert.subject, body))

    def _send_due(self, line: str, settings: Settings) -> None:
        sending = self._sending[line] = [f for f in self._sending.get(line, ()) if not f.done()]
        quota = Quota(**settings.limits.model_dump())
        due, problems = self._records.messages.lease(line, quota, _MOST_AT_ONCE - len(sending))
        sending += (in_thread(partial(self._attempt, each, settings)) for each in due)
        for problem in problems:
            self._report(line, f"a message was not sent: {problem}")

    def _attempt(self, message: Leased, settings: Settings) -> None:
        outbox = self._records.messages
        is_unwanted = message.kind == "reminder" and not minutes_in(settings.reminder)
        # If the database is away, the lease runs out and it is tried again.
        with suppress(StoreError):
            if is_unwanted or message.channel not in settings.channels:
                outbox.end(message, "dropped", "it was switched off")
                return
            try:
                address = settings.address(message.channel)
                services.send(address, message.recipient, message.subject, message.body)
            except Exception as error:
                self._failed(message, f"`{message.channel}`: {described(error)}")
            else:
                outbox.end(message, "sent")

    def _failed(self, message: Leased, problem: str) -> None:
        outbox, attempts = self._records.messages, message.attempts
        log.error("message, attempt %d: %s", attempts, problem, extra={"call": message.call_id})
        if attempts >= MOST_ATTEMPTS:
            outbox.end(message, "failed", problem)
            self._report(message.domain, f"a message was not sent: {problem}")
            return
        outbox.postpone(message, problem, timedelta(seconds=10 * 3 ** (attempts - 1)))
        # One failure is not worth an alarm.
        if attempts > 1:
            self._report(message.domain, f"a message is held up: {problem}")

    def _report(self, line: str, trouble: str) -> None:
        if self._records.add_trouble(line, trouble, trouble):
            log.error("%s: %s", line, trouble)
