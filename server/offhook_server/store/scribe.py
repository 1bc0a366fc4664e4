"""Writes call records from a thread of its own, so that no call ever waits for them.

Each write can be repeated without harm. What the database does not take is kept and tried again.
"""

import hashlib
import io
import logging
import threading
import time
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from statistics import median
from typing import Any

import numpy as np
import soundfile
import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from offhook.call.journal import JournalEntry
from offhook.domain.words import words
from offhook.sound.samples import RATE
from offhook_server.store import tables
from offhook_server.store.database import StoreError, writing
from offhook_server.store.messages import Draft, enqueue
from offhook_server.store.origin import Origin
from offhook_server.store.outcomes import OUTCOME_IF_LOST
from offhook_server.store.questions import without_words
from offhook_server.store.tables import calls, recordings, turns

log = logging.getLogger(__name__)

_GATHER_S, _RETRY_S, _HEARTBEAT_S = 0.25, 2.0, 10.0
# A live call that nobody has vouched for in this long has lost its server.
_LOST_AFTER = timedelta(seconds=45)
# While the database is away. Past these, the oldest audio goes, and then the oldest turns.
_MOST_WAITING_TURNS, _MOST_WAITING_RECORDINGS = 20_000, 500

Row = dict[str, Any]
_Pages = list[tuple["CallSheet", JournalEntry]]
_Note = tuple[sa.Table, Row, Sequence[Draft]]


@dataclass(eq=False)
class CallSheet:
    origin: Origin
    zone: str | None
    began: datetime = field(default_factory=lambda: tables.now())
    ended: datetime | None = None
    outcome: str = "live"
    reason: str | None = None
    said: list[str] = field(default_factory=list)
    replies_ms: list[int] = field(default_factory=list)

    def row(self) -> Row:
        return self.origin.columns() | {
            "time": self.began,
            "hour": tables.hour_of(self.began),
            "zone": self.zone,
            "via": self.origin.via,
            "seen_at": self.ended or tables.now(),
            "outcome": self.outcome,
            "reason": self.reason,
            "turns": len(self.said),
            "reply_ms": round(median(self.replies_ms)) if self.replies_ms else None,
            "words": searchable(" | ".join(filter(None, self.said))),
        }


def searchable(text: str) -> str:
    return "".join(filter(str.isprintable, text)).casefold()


class Scribe:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine
        self._insert = (sqlite if engine.dialect.name == "sqlite" else postgresql).insert
        self._lock, self._writing = threading.Lock(), threading.Lock()
        self._closed = threading.Event()
        self._thread: threading.Thread | None = None
        self._live: set[CallSheet] = set()
        self._changed: dict[CallSheet, None] = {}
        self._turns: deque[tuple[CallSheet, JournalEntry]] = deque(maxlen=_MOST_WAITING_TURNS)
        self._audio: deque[tuple[CallSheet, JournalEntry]] = deque(maxlen=_MOST_WAITING_RECORDINGS)
        self._notes: deque[_Note] = deque(maxlen=_MOST_WAITING_TURNS)
        # Whether the database took the last write.
        self.writes = True

    @property
    def waiting(self) -> int:
        return len(self._turns)

    def begin(self, origin: Origin, zone: str | None = None) -> CallSheet:
        sheet = CallSheet(origin, zone)
        with self._lock:
            self._live.add(sheet)
            self._changed[sheet] = None
            if not self._thread:
                self._thread = threading.Thread(target=self._run, name="scribe", daemon=True)
                self._thread.start()
        return sheet

    def add(self, sheet: CallSheet, page: JournalEntry) -> None:
        with self._lock:
            if page.record.medium:
                sheet.said.append(page.record.text)
            if "reply" in page.record.times_ms:
                sheet.replies_ms.append(page.record.times_ms["reply"])
            self._changed[sheet] = None
            self._turns.append((sheet, JournalEntry(page.record)))
            if page.audio:
                self._audio.append((sheet, page))

    def end(self, sheet: CallSheet, outcome: str, reason: str) -> None:
        with self._lock:
            sheet.ended, sheet.outcome, sheet.reason = tables.now(), outcome, reason
            self._live.discard(sheet)
            self._changed[sheet] = None

    def note(self, table: sa.Table, row: Row, alerts: Sequence[Draft] = ()) -> None:
        """Blocks while it is written. A failed commit's hand-over must outlast the failure."""
        with self._lock:
            self._notes.append((table, row | {"time": tables.now()}, alerts))
        self.flush()

    def flush(self) -> None:
        with self._writing:
            with self._lock:
                changed, pages, audio = self._changed, list(self._turns), list(self._audio)
                rows = [sheet.row() for sheet in changed]
                self._changed, notes = {}, list(self._notes)
                self._notes.clear()
                self._turns.clear()
                self._audio.clear()
            if not (rows or notes):
                return
            try:
                with writing(self._engine, alone=False) as connection:
                    self._write(connection, rows, pages, audio)
                    for table, row, alerts in notes:
                        _insert_once(connection, table, row)
                        enqueue(connection, Origin(row["call_id"], row["domain"], None), alerts)
                self.writes = True
            except StoreError as error:
                if self.writes:
                    log.error("call records are held back until they can be written: %s", error)
                self.writes = False
                if isinstance(error.__cause__, sa.exc.DataError):
                    # What the database will never take must not hold back all later records.
                    pages, audio = [], []
                with self._lock:
                    kept = [*changed, *self._changed][-_MOST_WAITING_TURNS:]
                    self._changed = dict.fromkeys(kept)
                    self._turns = deque([*pages, *self._turns], _MOST_WAITING_TURNS)
                    self._audio = deque([*audio, *self._audio], _MOST_WAITING_RECORDINGS)
                    self._notes = deque([*notes, *self._notes], _MOST_WAITING_TURNS)

    def mark_lost(self) -> None:
        """Ends the calls of a server that was killed."""
        silent = (calls.c.outcome == "live") & (calls.c.seen_at < tables.now() - _LOST_AFTER)
        lost = calls.update().where(silent).values(outcome=OUTCOME_IF_LOST, reason="lost")
        with writing(self._engine, alone=False) as connection:
            connection.execute(lost)

    def close(self) -> None:
        self._closed.set()
        if self._thread:
            self._thread.join()
        self.flush()
        for _, row, _ in self._notes:
            log.error(
                "never reached the inbox: %s, on %s at %s",
                *(
                    without_words(row["reason"]),
                    row["domain"],
                    row["time"].isoformat(timespec="seconds"),
                ),
                extra={"call": row["call_id"]},
            )

    def _run(self) -> None:
        beat_s = time.monotonic()
        while not self._closed.wait(_GATHER_S if self.writes else _RETRY_S):
            if time.monotonic() - beat_s > _HEARTBEAT_S:
                beat_s = time.monotonic()
                with self._lock:
                    self._changed |= dict.fromkeys(self._live)
            self.flush()

    def _write(
        self, connection: sa.Connection, sheets: list[Row], pages: _Pages, audio: _Pages
    ) -> None:
        if sheets:
            insert = self._insert(calls)
            latest = {name: insert.excluded[name] for name in sheets[0]}
            upsert = insert.on_conflict_do_update(index_elements=["call_id"], set_=latest)
            connection.execute(upsert, sheets)
        for table, as_row, waiting in ((turns, _turn, pages), (recordings, _flac, audio)):
            if waiting:
                rows = [as_row(*each) for each in waiting]
                connection.execute(self._insert(table).on_conflict_do_nothing(), rows)


def _insert_once(connection: sa.Connection, table: sa.Table, row: Row) -> None:
    same = table.select().filter_by(call_id=row["call_id"], time=row["time"])
    if not connection.execute(same).first():
        connection.execute(table.insert(), row)


def _turn(sheet: CallSheet, page: JournalEntry) -> Row:
    record, origin = page.record, sheet.origin
    phrase = " ".join((origin.domain, record.question, "|", *words(record.text)))
    return {
        "call_id": origin.call_id,
        "domain": origin.domain,
        "hour": tables.hour_of(sheet.began),
        **record.model_dump(include={"number", "question", "trouble"}),
        "doubt": record.doubt,
        "phrase": hashlib.sha256(phrase.encode()).hexdigest()[:16] if record.text else None,
        "record": record.model_dump(mode="json", exclude_defaults=True),
    }


def _flac(sheet: CallSheet, page: JournalEntry) -> Row:
    file = io.BytesIO()
    soundfile.write(file, np.concatenate(page.audio).clip(-1, 1), RATE, format="FLAC")
    return {"call_id": sheet.origin.call_id, "number": page.record.number, "flac": file.getvalue()}
