"""How the line is doing, over many calls."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from itertools import islice, pairwise

import sqlalchemy as sa
from pydantic import BaseModel

from offhook.turn import CALLBACK_TASK
from offhook_server.store import tables
from offhook_server.store.database import StorePart, reading
from offhook_server.store.origin import OWNER
from offhook_server.store.outcomes import OUTCOME, WENT_THROUGH
from offhook_server.store.tables import calls, results, turns

_MOST_QUESTIONS = 15
_HOUR = timedelta(hours=1)
_IS_BOOKING_MADE = sa.and_(
    WENT_THROUGH,
    results.c.action == "new",
    results.c.task != CALLBACK_TASK,
    ~results.c.call_id.startswith(OWNER),
)


class Period(BaseModel):
    start: datetime
    end: datetime
    # Calls that ended, by outcome.
    outcomes: dict[str, int]
    # New bookings and orders that callers made. One that was cancelled later still counts.
    bookings: int
    # The mean of the calls' medians, and how many calls have one.
    reply_ms: float | None
    timed: int


class Question(BaseModel):
    domain: str
    question: str
    asked: int
    troubles: dict[str, int]


class Trends(StorePart):
    def periods(
        self, domain: str | None, count: int, hours: int, zone: tzinfo | None = UTC
    ) -> list[Period]:
        """The last `count` periods of so many hours, by that zone's clock: see `edges`."""
        with reading(self._engine) as connection:
            spans = pairwise(edges(count, hours, zone))
            return [_period(connection, domain, start, end) for start, end in spans]

    def stuck(self, domain: str | None, since: datetime) -> list[Question]:
        """The questions that most often went wrong, in calls that began since then."""
        hour = tables.hour_of(since)
        # A turn knows only the hour in which its call began.
        earlier = sa.select(calls.c.call_id).where(calls.c.hour == hour, calls.c.time < since)
        groups = turns.c["domain", "question", "trouble"]
        counted = sa.select(*groups, sa.func.count()).where(_in(turns, domain)).group_by(*groups)
        counts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        with reading(self._engine) as connection:
            troubled = counted.where(turns.c.hour >= hour, turns.c.trouble.is_not(None))
            too_early = sa.select(*groups).where(turns.c.call_id.in_(earlier))
            for row in connection.execute(troubled):
                counts[row.domain, row.question][row.trouble] = row[-1]
            left_out = Counter(map(tuple, connection.execute(too_early)))
            for (name, question, trouble), count in left_out.items():
                if trouble and (name, question) in counts:
                    counts[name, question][trouble] -= count
            worst = sorted(counts.items(), key=lambda each: (-each[1].total(), each[0]))
            found = []
            for (name, question), troubles in worst[:_MOST_QUESTIONS]:
                smooth = sa.select(sa.func.count()).select_from(turns).where(turns.c.hour >= hour)
                smooth = smooth.filter_by(domain=name, question=question, trouble=None)
                asked = connection.execute(smooth).scalar_one() - left_out[name, question, None]
                asked += troubles.total()
                found.append(
                    Question(domain=name, question=question, asked=asked, troubles=+troubles)
                )
        return [question for question in found if question.troubles]


def edges(count: int, hours: int, zone: tzinfo | None) -> list[datetime]:
    """Of the last periods, in UTC. Without a zone, the machine's own is meant.

    Periods of whole days are calendar days, the last of which is today. Any others are made of
    the clock's hours, and end with the present one.
    """
    now = tables.now().astimezone(zone)
    if hours % 24:
        return [*islice(_hours_back(now, zone), 0, count * hours + 1, hours)][::-1]
    tomorrow = now.date() + timedelta(days=1)
    return [_start(tomorrow - timedelta(hours=hours * n), zone) for n in range(count, -1, -1)]


def _hours_back(now: datetime, zone: tzinfo | None) -> Iterator[datetime]:
    edge = now.astimezone(UTC) + _HOUR
    while True:
        # Anew each time, since a clock may be put forward by half an hour.
        clock = edge.astimezone(zone)
        edge -= timedelta(
            minutes=clock.minute, seconds=clock.second, microseconds=clock.microsecond
        )
        yield edge
        edge -= _HOUR


def _start(day: date, zone: tzinfo | None) -> datetime:
    return datetime.combine(day, time(), zone).astimezone(UTC)


def _period(
    connection: sa.Connection, domain: str | None, start: datetime, end: datetime
) -> Period:
    first, last = tables.hour_of(start), tables.hour_of(end - timedelta.resolution)
    # The index has the hour. Only where a period cuts through one is the time looked up.
    within: sa.ColumnElement[bool] = calls.c.hour.between(first, last)
    if start.minute or end.minute:
        within &= (calls.c.hour > first) | (calls.c.time >= start)
        within &= (calls.c.hour < last) | (calls.c.time < end)
    reply = calls.c.reply_ms
    ended = (
        sa.select(
            OUTCOME.label("came_to"), sa.func.count(), sa.func.sum(reply), sa.func.count(reply)
        )
        .where(within, calls.c.outcome != "live", _in(calls, domain))
        .group_by("came_to")
    )
    rows = connection.execute(ended).all()
    timed = sum(row[3] for row in rows)
    made = sa.select(sa.func.count()).where(
        results.c.time >= start, results.c.time < end, _in(results, domain), _IS_BOOKING_MADE
    )
    return Period(
        start=start,
        end=end,
        outcomes={outcome: number for outcome, number, *_ in rows},
        bookings=connection.execute(made).scalar_one(),
        reply_ms=sum(row[2] or 0 for row in rows) / timed if timed else None,
        timed=timed,
    )


def _in(table: sa.Table, domain: str | None) -> sa.ColumnElement[bool]:
    return table.c.domain == domain if domain else sa.true()
