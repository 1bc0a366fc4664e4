"""How the line is doing, over many calls."""

from collections import Counter, defaultdict
from datetime import UTC, datetime, timedelta

import sqlalchemy as sa
from pydantic import BaseModel

from offhook_server.store import tables
from offhook_server.store.database import StorePart, reading
from offhook_server.store.outcomes import OUTCOME
from offhook_server.store.tables import calls, turns

_MOST_QUESTIONS = 15


class Period(BaseModel):
    start: datetime
    # Calls that ended, by outcome.
    outcomes: dict[str, int]
    # The mean of the calls' medians.
    reply_ms: float | None


class Question(BaseModel):
    domain: str
    question: str
    asked: int
    troubles: dict[str, int]


class Trends(StorePart):
    def periods(self, domain: str | None, count: int, hours: int) -> list[Period]:
        """The last `count` periods of so many hours. The last one ends with the present hour."""
        first = tables.hour_of(tables.now()) + 1 - count * hours
        place = ((calls.c.hour - first) // hours).label("place")
        reply, came_to = calls.c.reply_ms, OUTCOME.label("came_to")
        query = (
            sa.select(place, came_to, sa.func.count(), sa.func.sum(reply), sa.func.count(reply))
            .where(calls.c.hour >= first, calls.c.outcome != "live", _in(calls, domain))
            .group_by("place", "came_to")
        )
        outcomes: dict[int, dict[str, int]] = defaultdict(dict)
        total_ms, timed = Counter[int](), Counter[int]()
        with reading(self._engine) as connection:
            for at, outcome, ended, sum_ms, replied in connection.execute(query):
                outcomes[at][outcome] = ended
                total_ms[at] += sum_ms or 0
                timed[at] += replied
        start = datetime.fromtimestamp(first * 3600, UTC)
        return [
            Period(
                start=start + timedelta(hours=at * hours),
                outcomes=outcomes[at],
                reply_ms=total_ms[at] / timed[at] if timed[at] else None,
            )
            for at in range(count)
        ]

    def stuck(self, domain: str | None, hours: int) -> list[Question]:
        """The questions that most often went wrong."""
        groups = (turns.c.domain, turns.c.question, turns.c.trouble)
        recent = turns.c.hour > tables.hour_of(tables.now()) - hours
        query = sa.select(*groups, sa.func.count()).where(recent, _in(turns, domain))
        counts: dict[tuple[str, str], dict[str, int]] = defaultdict(dict)
        with reading(self._engine) as connection:
            for name, question, trouble, count in connection.execute(query.group_by(*groups)):
                counts[name, question][trouble or ""] = count
        questions = [
            Question(domain=name, question=question, asked=sum(seen.values()), troubles=troubles)
            for (name, question), seen in counts.items()
            if (troubles := {trouble: count for trouble, count in seen.items() if trouble})
        ]
        return sorted(questions, key=lambda one: -sum(one.troubles.values()))[:_MOST_QUESTIONS]


def _in(table: sa.Table, domain: str | None) -> sa.ColumnElement[bool]:
    return table.c.domain == domain if domain else sa.true()
