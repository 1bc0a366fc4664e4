"""What calls leave behind. Every method blocks, and may be called from any thread."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from typing import Any

import sqlalchemy as sa

from offhook.turn import HandOver
from offhook_server.store import questions, tables
from offhook_server.store.access.carrier_calls import CarrierCalls
from offhook_server.store.access.tokens import Tokens, digest
from offhook_server.store.adoptions import Adoptions
from offhook_server.store.archive import Archive
from offhook_server.store.bookings import index
from offhook_server.store.bookings.book import Book
from offhook_server.store.bookings.closures import Closures
from offhook_server.store.bookings.diaries import Diaries
from offhook_server.store.bookings.feeds import Feeds
from offhook_server.store.bookings.ledger import Ledger
from offhook_server.store.bookings.proofs import Proofs
from offhook_server.store.database import Url, open_database, reading, writing
from offhook_server.store.erasure import Erasure
from offhook_server.store.inbox import Inbox
from offhook_server.store.messages import Draft, Messages, enqueue
from offhook_server.store.needs import Needs
from offhook_server.store.origin import Origin
from offhook_server.store.scribe import Scribe
from offhook_server.store.teaching.answers import Answers
from offhook_server.store.teaching.corrections import Corrections
from offhook_server.store.teaching.runs import Runs
from offhook_server.store.trends import Trends

Rows = Iterator[dict[str, Any]]

_OF_A_CALL = ("time", "call_id", "domain", "caller")
_OF_A_COMMIT = ("task", "action", "reference", "slots", "items")


class Records(AbstractContextManager["Records"]):
    """Each list is oldest first."""

    def __init__(self, url: Url = None) -> None:
        self._engine = open_database(url)
        index.catch_up(self._engine)
        self.book = Book(self._engine)
        self.ledger = Ledger(self._engine)
        self.diaries = Diaries(self._engine)
        self.closures = Closures(self._engine)
        self.feeds = Feeds(self._engine)
        self.messages = Messages(self._engine)
        self.proofs = Proofs(self._engine)
        self.scribe = Scribe(self._engine)
        self.archive = Archive(self._engine)
        self.erasure = Erasure(self._engine, self.scribe)
        self.trends = Trends(self._engine)
        self.inbox = Inbox(self._engine)
        self.needs = Needs(self._engine)
        self.adoptions = Adoptions(self._engine)
        self.answers = Answers(self._engine)
        self.corrections = Corrections(self._engine)
        self.learning_runs = Runs(self._engine)
        self.tokens = Tokens(self._engine)
        self.carrier_calls = CarrierCalls(self._engine)

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.scribe.close()
        self._engine.dispose()

    def ping(self) -> None:
        self.tokens.current_digest()

    def add_hand_over(
        self, origin: Origin, hand_over: HandOver, alerts: Sequence[Draft] = ()
    ) -> None:
        row = {"task": hand_over.task, "slots": dict(hand_over.slots), "reason": hand_over.reason}
        self.scribe.note(tables.hand_overs, origin.columns() | row, alerts)

    def add_flag(self, origin: Origin, reason: str, alerts: Sequence[Draft] = ()) -> None:
        self.scribe.note(tables.flags, origin.columns() | {"reason": reason}, alerts)

    def add_trouble(
        self, domain: str, subject: str, reason: str, alerts: Sequence[Draft] = ()
    ) -> bool:
        """A flag that no call raised. False if the subject has had one today, from any server."""
        origin = Origin(digest(f"{domain} {subject} {tables.now().date()}")[:16], domain, None)
        with writing(self._engine) as connection:
            if connection.execute(tables.flags.select().filter_by(call_id=origin.call_id)).first():
                return False
            connection.execute(tables.flags.insert(), origin.columns() | {"reason": reason})
            enqueue(connection, origin, alerts)
            return True

    def add_question(self, origin: Origin, words: str) -> None:
        self.add_flag(origin, questions.as_reason(words))

    def results(self) -> Rows:
        """The commits that went through. The last with a reference says how its booking stands."""
        return self._commits("confirmed", "replaced")

    def unknown(self) -> Rows:
        return self._commits("pending", also=("problem",))

    def refused(self) -> Rows:
        return self._commits("refused", also=("problem",))

    def hand_overs(self) -> Rows:
        return self._rows(tables.hand_overs, ("task", "reason", "slots"))

    def flags(self) -> Rows:
        return self._rows(tables.flags, ("reason",), ~questions.IS_QUESTION)

    def questions(self) -> Rows:
        """Those that a line could not answer."""
        return map(questions.unpacked, self._rows(tables.flags, ("reason",), questions.IS_QUESTION))

    def _commits(self, *statuses: str, also: tuple[str, ...] = ()) -> Rows:
        wanted = tables.results.c.status.in_(statuses)
        return self._rows(tables.results, _OF_A_COMMIT + also, wanted)

    def _rows(
        self, table: sa.Table, columns: tuple[str, ...], *conditions: sa.ColumnElement[bool]
    ) -> Rows:
        query = sa.select(*table.c[_OF_A_CALL + columns]).where(*conditions).order_by(table.c.id)
        with reading(self._engine) as connection:
            yield from map(dict, connection.execute(query).mappings())
