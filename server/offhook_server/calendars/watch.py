"""Keeps the staff's own calendars read, so that no search has to wait for one."""

import logging
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future, wait
from contextlib import contextmanager, suppress
from weakref import WeakKeyDictionary

from offhook.domain.diary.model import within
from offhook.domain.model import Domain
from offhook.domain.spans import merged
from offhook.turn import Busy, Claim
from offhook_server.background import in_thread, repeating
from offhook_server.calendars.source import Reader, Source, Spans, sources_of
from offhook_server.store.database import StoreError

log = logging.getLogger(__name__)

LOOK_EVERY_S = 1.0
READ_EVERY_S, RETRY_AFTER_S = 60.0, 15.0

_FIRST_READS_S = 10
# One failure takes a person out of the search, but is not worth an alarm.
_FAILURES_TO_ALERT = 2

_Known = list[tuple[str, Spans | None]]


class Watch:
    def __init__(
        self, served: Callable[[], Mapping[str, Domain]], alert: Callable[[Source, str], None]
    ) -> None:
        self._served, self._alert = served, alert
        self._readers: dict[Source, Reader] = {}
        self._reads: dict[Source, tuple[float, Future[Spans]]] = {}
        self._reported: set[Source] = set()
        # By line, and then by what its bookings alone take.
        self._merged: dict[str, WeakKeyDictionary[Busy, tuple[_Known, Busy]]]
        self._merged = defaultdict(WeakKeyDictionary)

    def busy(self, line: str, domain: Domain, booked: Busy) -> Busy:
        """The same object for as long as nothing changes, since searches are remembered by it."""
        known = [(each.person, self._reader(each).spans) for each in sources_of(line, domain)]
        if not known:
            return booked
        last = self._merged[line].get(booked)
        if last is None or last[0] != known:
            spans = dict(booked.spans)
            for person, own in known:
                spans[person] = merged((*spans.get(person, ()), *(own or ())))
            unknown = frozenset(person for person, own in known if own is None)
            last = self._merged[line][booked] = known, Busy(spans, booked.unknown | unknown)
        return last[1]

    def clashes(self, line: str, domain: Domain, claim: Claim) -> list[Future[bool]]:
        """Reads afresh each calendar that the claim depends on."""
        if claim.task not in domain.diaries or not (span := claim.span):
            return []

        def clash(reader: Reader) -> Future[bool]:
            return in_thread(lambda: bool(within(reader.read(), *span)))

        theirs = (each for each in sources_of(line, domain) if each.person == claim.per[0][1])
        return [clash(self._reader(each)) for each in theirs]

    @contextmanager
    def watching(self) -> Iterator[None]:
        """It begins once each calendar has been read, or has had a fair time for that."""
        self._look()
        wait([read for _, read in self._reads.values()], _FIRST_READS_S)
        with repeating(self._look, LOOK_EVERY_S, "calendars"):
            yield

    def _reader(self, source: Source) -> Reader:
        return self._readers.get(source) or self._readers.setdefault(source, Reader(source))

    def _look(self) -> None:
        sources = {each for pair in self._served().items() for each in sources_of(*pair)}
        for gone in self._readers.copy().keys() - sources:
            del self._readers[gone]
            self._reads.pop(gone, None)
        for source in sources:
            reader, last = self._reader(source), self._reads.get(source)
            self._report(reader)
            pause_s = RETRY_AFTER_S if reader.failures else READ_EVERY_S
            if last is None or (last[1].done() and time.monotonic() - last[0] >= pause_s):
                self._reads[source] = time.monotonic(), in_thread(reader.read)

    def _report(self, reader: Reader) -> None:
        source = reader.source
        if reader.spans is not None and source in self._reported:
            self._reported.remove(source)
            log.warning("%s: the calendar of %s can be read again", source.line, source.person)
        is_down = reader.failures >= _FAILURES_TO_ALERT or reader.is_stale
        if is_down and source not in self._reported:
            trouble = source.trouble(reader.problem or "its server has not answered for a while")
            # If the database is away, the next look tries again.
            with suppress(StoreError):
                self._alert(source, trouble)
                self._reported.add(source)
                log.error("%s: %s", source.line, trouble)
