"""Which messages a commit, a flag or a hand-over calls for, and when."""

import logging
import re
from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta

from offhook.conversation import callback
from offhook.domain.durations import minutes_in
from offhook.domain.model import Domain
from offhook.turn import Booking
from offhook_server.logs import described as described_error
from offhook_server.messages.recipients import recipient_of, written_number
from offhook_server.messages.settings import Settings
from offhook_server.messages.wording import described, title_of, worded
from offhook_server.store import tables
from offhook_server.store.inbox import is_callback
from offhook_server.store.messages import UNKNOWN, Draft
from offhook_server.store.origin import Origin

log = logging.getLogger(__name__)

_NOT_STORED = "failed", "Not stored", "A caller said yes to something that could not be stored."
# By the reason of a flag or a hand-over: the kind, the subject and the words.
_ALERTS = {
    "emergency": ("emergency", "Emergency", "A caller spoke of an emergency."),
    "commit_failed": _NOT_STORED,
    "commit_refused": _NOT_STORED,
    "late_note": ("note", "Late note", "A caller added a note, such as an allergy, afterwards."),
}
_CALLBACK = "callback", "Call back", "A caller asked to be called back."

_ISO_DAY, _CLOCK = re.compile(r"\d{4}-\d\d-\d\d"), re.compile(r"([01]\d|2[0-3]):\d\d")
_HOUR, _DAY = timedelta(hours=1), timedelta(days=1)
_ALERT_KEEPS, _UNKNOWN_AFTER = timedelta(days=7), timedelta(minutes=1)
# A reminder that would come outside these hours comes an hour before their end.
_FIRST_HOUR, _LAST_HOUR = 8, 21


class Drafter:
    """For one call. Without settings it drafts nothing."""

    def __init__(self, origin: Origin, domain: Domain, settings: Settings | None) -> None:
        self._origin, self._domain, self._settings = origin, domain, settings or Settings()

    def of_commit(self, booking: Booking, action: str, is_pending: bool) -> list[Draft]:
        if not self._settings.channels:
            return []
        if is_callback(booking.task, booking.slots):
            return self._safely(lambda: self._alerts(*_CALLBACK, booking.slots[callback.SLOT]))
        unknown = self._safely(lambda: self._unknown(booking, action)) if is_pending else []
        return unknown + self._safely(lambda: self._to_caller(booking, action))

    def of_reason(self, reason: str) -> list[Draft]:
        return self._safely(lambda: self._alerts(*_ALERTS[reason])) if reason in _ALERTS else []

    def of_trouble(self, trouble: str) -> list[Draft]:
        """That no call raised."""
        words = f"{trouble[0].upper()}{trouble[1:]}."
        return list(self._to_owner("calendar", "Calendar", words, timedelta()))

    def _safely(self, drafting: Callable[[], Iterator[Draft]]) -> list[Draft]:
        """No message is worth losing what it tells of."""
        try:
            return list(drafting())
        except Exception as error:
            cause = f"a message could not be worded: {described_error(error)}"
            log.error(cause, extra={"call": self._origin.call_id})
            return []

    def _to_caller(self, booking: Booking, action: str) -> Iterator[Draft]:
        domain, settings, now = self._domain, self._settings, tables.now()
        if (to := recipient_of(booking, self._origin.caller, domain, settings)) is None:
            return

        def draft(kind: str, due: datetime, expires: datetime) -> Draft:
            body = worded(settings.wording.get(kind), kind, booking, domain, domain.local(due))
            whom = to.address, to.mailbox, to.problem
            return Draft(kind, to.channel, f"{title_of(domain)}: {kind}", body, due, expires, *whom)

        start = self._start(booking)
        kind = "confirmed" if action == "new" else action
        yield draft(kind, now, max(start or now + _DAY, now + _HOUR))
        before = timedelta(minutes=minutes_in(settings.reminder))
        if not (start and before) or action == "cancelled" or to.problem:
            return
        # One that came on the heels of the confirmation would only annoy.
        if (due := self._by_day(start - before)) > now + _HOUR:
            yield draft("reminder", due, start)

    def _start(self, booking: Booking) -> datetime | None:
        domain = self._domain
        day, time = (booking.slots.get(n, "") for n in domain.tasks[booking.task].when(domain.spec))
        if not _ISO_DAY.fullmatch(day):
            return None
        clock = datetime.fromisoformat(f"{day} {time if _CLOCK.fullmatch(time) else '12:00'}")
        return clock.replace(tzinfo=domain.zone).astimezone(UTC)

    def _by_day(self, due: datetime) -> datetime:
        clock = self._domain.local(due)
        if _FIRST_HOUR <= clock.hour < _LAST_HOUR:
            return due
        evening = (clock - timedelta(hours=_FIRST_HOUR)).replace(hour=_LAST_HOUR - 1, minute=0)
        return evening.replace(tzinfo=self._domain.zone).astimezone(UTC)

    def _unknown(self, booking: Booking, action: str) -> Iterator[Draft]:
        what = described(booking, self._domain, self._domain.local(tables.now()))
        words = f"Your own system has not answered for the {action} {what}."
        return self._alerts(UNKNOWN, "No answer", words, after=_UNKNOWN_AFTER)

    def _alerts(
        self,
        kind: str,
        subject: str,
        words: str,
        number: str | None = None,
        after: timedelta = timedelta(),
    ) -> Iterator[Draft]:
        domain, settings = self._domain, self._settings
        given = settings.numbers_in_alerts and (number or self._origin.caller)
        if given and (written := written_number(given, domain, settings)):
            words += f" Their number is {written}."
        time = f"{domain.local(tables.now()):%Y-%m-%d %H:%M}"
        words += f" See Needs you in the console: call {self._origin.call_id}, {time}."
        return self._to_owner(kind, subject, words, after)

    def _to_owner(self, kind: str, subject: str, words: str, after: timedelta) -> Iterator[Draft]:
        title, due = title_of(self._domain), tables.now() + after
        for channel in self._settings.alert_channels:
            heading, body = f"{title}: {subject}", f"{title}: {words}"
            yield Draft(kind, channel, heading, body, due, due + _ALERT_KEEPS)
