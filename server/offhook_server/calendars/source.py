"""One calendar of a diary's, and what was last read from it."""

import hashlib
import json
import re
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta
from pathlib import Path

from offhook.domain.hours import Span
from offhook.domain.model import Domain
from offhook.domain.spans import merged
from offhook_server.calendars.feed import uid_ending
from offhook_server.calendars.fetching import CalendarError, fetch
from offhook_server.store import tables

Spans = tuple[Span, ...]

# What was read longer ago than this is not believed.
STALE_AFTER = timedelta(minutes=5)

_EXPANSION_LIMIT_S = 120
_EXPANDING = threading.Semaphore(2)
# Some servers give every event a new stamp each time that they are asked.
_STAMP = re.compile(rb"^DTSTAMP[:;].*", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Source:
    line: str
    person: str
    cell: str = field(repr=False)
    folder: Path
    zone: str | None
    days_ahead: int

    def trouble(self, problem: object) -> str:
        return f"the calendar of {self.person} cannot be read: {problem}"


def sources_of(line: str, domain: Domain) -> Iterator[Source]:
    for diary in domain.diaries.values():
        for worker in diary.staff.values():
            if worker.calendar:
                folder, zone = domain.sources[0].parent, domain.spec.timezone
                yield Source(line, worker.name, worker.calendar, folder, zone, diary.days_ahead)


class Reader:
    """Any thread may read, and several at once."""

    def __init__(self, source: Source) -> None:
        self.source = source
        # Why the last read failed, and how many have in a row.
        self.problem: str | None = None
        self.failures = 0
        self._spans: Spans | None = None
        self._read_at = tables.now()
        self._began_s = 0.0
        self._expanded: tuple[object, Spans | str] = None, ()
        self._lock = threading.Lock()

    @property
    def is_stale(self) -> bool:
        return tables.now() - self._read_at > STALE_AFTER

    @property
    def spans(self) -> Spans | None:
        """None: nobody knows."""
        return None if self.is_stale else self._spans

    def read(self) -> Spans:
        """Blocks. Raises CalendarError."""
        began_s, now = time.monotonic(), tables.now()
        found: Spans | str
        try:
            found = self._expand(fetch(self.source.cell, self.source.folder), now.date())
        except CalendarError as error:
            found = str(error)
        # A slow read must not undo what a later one has seen.
        if began_s > self._began_s:
            self._began_s = began_s
            if isinstance(found, str):
                self._spans, self.problem, self.failures = None, found, self.failures + 1
            else:
                self._spans, self._read_at, self.problem, self.failures = found, now, None, 0
        if isinstance(found, str):
            raise CalendarError(self.source.trouble(found))
        return found

    def _expand(self, text: bytes, today: date) -> Spans | str:
        key = today, hashlib.sha256(_STAMP.sub(b"", text)).digest()
        with self._lock:
            if self._expanded[0] != key:
                self._expanded = key, _expanded(text, today, self.source)
            return self._expanded[1]


def _expanded(text: bytes, today: date, source: Source) -> Spans | str:
    """Or what is wrong with this text. Raises for what may go better next time."""
    # The line's own day is within one of UTC's, and a visit may run into the next.
    days = (str(today + timedelta(count)) for count in (-1, source.days_ahead + 4))
    program = (sys.executable, "-P", "-m", f"{__package__}.expansion")
    try:
        with _EXPANDING:
            done = subprocess.run(
                (*program, *days, source.zone or "", uid_ending(source.line)),
                input=text,
                capture_output=True,
                timeout=_EXPANSION_LIMIT_S,
                # Ctrl-C is for the server.
                start_new_session=True,
            )
    except (OSError, subprocess.TimeoutExpired):
        raise CalendarError("this machine is too busy to work out its events") from None
    if done.returncode < 0:
        return "its events take too long to work out"
    if done.returncode:
        raise CalendarError("the program that reads calendars failed")
    answer = json.loads(done.stdout)
    return answer if isinstance(answer, str) else merged(map(tuple, answer))
