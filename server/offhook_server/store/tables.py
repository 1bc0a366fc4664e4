"""The tables as they are today. A change here needs a script in migrations/versions/."""

from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa

metadata = sa.MetaData(
    naming_convention={kind: kind + "_%(table_name)s_%(column_0_name)s" for kind in ("uq", "ix")}
)


def now() -> datetime:
    return datetime.now(UTC)


class _UtcTime(sa.TypeDecorator[datetime]):
    """SQLite drops the time zone."""

    impl = sa.DateTime(timezone=True)
    cache_ok = True

    def process_result_value(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.replace(tzinfo=value.tzinfo or UTC).astimezone(UTC)


def _time(index: bool = False) -> sa.Column[datetime]:
    return sa.Column("time", _UtcTime, nullable=False, default=lambda: now(), index=index)


def _of_a_call() -> list[sa.Column[Any]]:
    return [
        sa.Column("id", sa.Integer, primary_key=True),
        _time(),
        sa.Column("call_id", sa.Text, nullable=False, index=True),
        sa.Column("domain", sa.Text, nullable=False),
        sa.Column("caller", sa.Text),
    ]


def _to_tick_off() -> list[sa.Column[Any]]:
    return [*_of_a_call(), sa.Column("done_at", _UtcTime)]


def _index_where(condition: str, name: str, *columns: str) -> sa.Index:
    where = sa.text(condition)
    return sa.Index(name, *columns, sqlite_where=where, postgresql_where=where)


def hour_of(time: datetime) -> int:
    """Since 1970. Both databases can group by a whole number."""
    return int(time.timestamp()) // 3600


results = sa.Table(
    "results",
    metadata,
    *_to_tick_off(),
    sa.Column("task", sa.Text, nullable=False),
    sa.Column("slots", sa.JSON, nullable=False),
    sa.Column("items", sa.JSON, nullable=False),
    sa.Column("reference", sa.Text, nullable=False, index=True),
    # new, changed or cancelled.
    sa.Column("action", sa.Text, nullable=False),
    # See ledger.py.
    sa.Column("status", sa.Text, nullable=False, index=True),
    sa.Column("idempotency_key", sa.Text, nullable=False, unique=True),
    # A digest of the task, slots and items, by which a duplicate is found.
    sa.Column("content", sa.Text, nullable=False, index=True),
    sa.Column("claim_key", sa.Text, index=True),
    sa.Column("claim_count", sa.Integer),
    # Of sending it to its hook. The problem is why that failed, or the hook's reason for a no.
    sa.Column("attempts", sa.Integer),
    sa.Column("leased_until", _UtcTime),
    sa.Column("retry_at", _UtcTime),
    sa.Column("problem", sa.Text),
    sa.Index("ix_results_made", "time", "domain", "action", "status", "task", "call_id"),
    _index_where(
        "task = 'callback'", "ix_results_callbacks", "task", "done_at", "domain", "status"
    ),
    sa.Index("ix_results_open", "done_at", "domain", "status", "action"),
)


def _index_of_results(name: str, *columns: str) -> sa.Table:
    """See bookings/index.py."""
    commit = sa.ForeignKey("results.id", ondelete="CASCADE")
    return sa.Table(
        name,
        metadata,
        *(sa.Column(column, sa.Text, primary_key=True) for column in columns),
        sa.Column("result_id", sa.Integer, commit, primary_key=True, index=True),
        sqlite_with_rowid=False,
    )


result_days = _index_of_results("result_days", "domain", "day")
result_terms = _index_of_results("result_terms", "slot", "domain", "term")

hand_overs = sa.Table(
    "hand_overs",
    metadata,
    *_to_tick_off(),
    sa.Column("task", sa.Text),
    sa.Column("slots", sa.JSON, nullable=False),
    sa.Column("reason", sa.Text, nullable=False),
)

flags = sa.Table(
    "flags",
    metadata,
    *_to_tick_off(),
    sa.Column("reason", sa.Text, nullable=False),
    # Of a question: the answer that it was given, and whether it is kept out of any group.
    sa.Column("answer_id", sa.Integer),
    sa.Column("apart", sa.Boolean),
)

answers = sa.Table(
    "answers",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    _time(),
    sa.Column("domain", sa.Text, nullable=False),
    # Empty once the caller whose words it had is erased.
    sa.Column("question", sa.Text, nullable=False),
    sa.Column("answer", sa.Text, nullable=False),
    sa.Column("wordings", sa.JSON, nullable=False),
)

learning_runs = sa.Table(
    "learning_runs",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    _time(),
    sa.Column("domain", sa.Text, nullable=False),
    # Its server renews this while it runs; after that, it is when it ended.
    sa.Column("seen_at", _UtcTime, nullable=False),
    sa.Column("state", sa.Text, nullable=False),
    sa.Column("progress", sa.JSON, nullable=False),
    sa.Column("problem", sa.Text),
)

failed_proofs = sa.Table(
    "failed_proofs",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    _time(index=True),
    sa.Column("domain", sa.Text, nullable=False),
    sa.Column("attempt", sa.Text, nullable=False),
    sa.Column("counter", sa.Text, nullable=False, index=True),
)

calls = sa.Table(
    "calls",
    metadata,
    *_of_a_call(),
    sa.Column("hour", sa.Integer, nullable=False),
    # The domain's time zone, if it names one.
    sa.Column("zone", sa.Text),
    sa.Column("via", sa.Text, nullable=False),
    # Its server renews this while the call lasts; after that, it is when the call ended.
    sa.Column("seen_at", _UtcTime, nullable=False),
    # `live` until it ends.
    sa.Column("outcome", sa.Text, nullable=False, index=True),
    sa.Column("reason", sa.Text),
    sa.Column("turns", sa.Integer, nullable=False),
    # The median over its turns.
    sa.Column("reply_ms", sa.Integer),
    sa.Column("rating", sa.Integer),
    # All that the caller said in turns that are not masked, in lower case, to search in.
    sa.Column("words", sa.Text, nullable=False),
    sa.UniqueConstraint("call_id"),
    sa.Index("ix_calls_time", "time"),
    sa.Index("ix_calls_trend", "hour", "domain", "outcome", "reply_ms"),
)

turns = sa.Table(
    "turns",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("call_id", sa.Text, nullable=False),
    sa.Column("number", sa.Integer, nullable=False),
    sa.Column("domain", sa.Text, nullable=False),
    sa.Column("hour", sa.Integer, nullable=False),
    sa.Column("question", sa.Text, nullable=False),
    sa.Column("trouble", sa.Text),
    # Null once it has left the review queue. The phrase is a digest of the question and answer.
    sa.Column("doubt", sa.Double),
    sa.Column("phrase", sa.Text, index=True),
    # A `TurnRecord`, and a corpus `Label`.
    sa.Column("record", sa.JSON, nullable=False),
    sa.Column("label", sa.JSON(none_as_null=True)),
    sa.UniqueConstraint("call_id", "number"),
    sa.Index(
        "ix_turns_labelled",
        "domain",
        sqlite_where=sa.text("label IS NOT NULL"),
        postgresql_where=sa.text("label IS NOT NULL"),
    ),
    sa.Index("ix_turns_queue", "doubt", "id", "domain"),
    sa.Index("ix_turns_stuck", "domain", "question", "trouble", "hour"),
    _index_where(
        "trouble IS NOT NULL", "ix_turns_troubled", "domain", "question", "trouble", "hour"
    ),
)

recordings = sa.Table(
    "recordings",
    metadata,
    sa.Column("call_id", sa.Text, primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("flac", sa.LargeBinary, nullable=False),
)

models = sa.Table(
    "models",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    _time(),
    sa.Column("domain", sa.Text, nullable=False),
    # A digest of the domain's files, as they were when it was trained.
    sa.Column("source", sa.Text, nullable=False),
    # Names its content, which an id that is used again after a restore would not.
    sa.Column("digest", sa.Text, nullable=False),
    sa.Column("archive", sa.LargeBinary, nullable=False),
)

tokens = sa.Table(
    "tokens",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("digest", sa.Text, nullable=False),
)

carrier_calls = sa.Table(
    "carrier_calls",
    metadata,
    sa.Column("key", sa.Text, primary_key=True),
    _time(index=True),
    sa.Column("domain", sa.Text, nullable=False),
    sa.Column("stage", sa.Text, nullable=False),
    sa.Column("token", sa.Text),
)

feeds = sa.Table(
    "feeds",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    _time(),
    sa.Column("domain", sa.Text, nullable=False),
    # Null for the whole line.
    sa.Column("person", sa.Text),
    sa.Column("digest", sa.Text, nullable=False, unique=True),
)

messages = sa.Table(
    "messages",
    metadata,
    *_of_a_call(),
    # The booking that it tells of, and the idempotency key of that commit.
    sa.Column("reference", sa.Text, index=True),
    sa.Column("commit_key", sa.Text),
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("channel", sa.Text, nullable=False),
    # Null for an alert. The mailbox is the same for all addresses that reach one person.
    sa.Column("recipient", sa.Text),
    sa.Column("mailbox", sa.Text),
    # Emptied once it is no longer to be sent.
    sa.Column("subject", sa.Text, nullable=False),
    sa.Column("body", sa.Text, nullable=False),
    sa.Column("status", sa.Text, nullable=False),
    # When the next attempt may begin, and when it is too late for any.
    sa.Column("due_at", _UtcTime, nullable=False),
    sa.Column("expires_at", _UtcTime, nullable=False),
    # Of the first attempt, from which it counts against the limits.
    sa.Column("tried_at", _UtcTime, index=True),
    sa.Column("attempts", sa.Integer, nullable=False),
    sa.Column("problem", sa.Text),
    sa.Index("ix_messages_due", "status", "due_at"),
)

blocks = sa.Table(
    "blocks",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("domain", sa.Text, nullable=False),
    sa.Column("key", sa.Text, nullable=False),
    sa.Column("note", sa.Text, nullable=False),
    # Null for the whole line.
    sa.Column("whose", sa.Text),
    # In minutes since the epoch.
    sa.Column("starts", sa.Integer, nullable=False),
    sa.Column("ends", sa.Integer, nullable=False, index=True),
)

sold_out = sa.Table(
    "sold_out",
    metadata,
    sa.Column("domain", sa.Text, primary_key=True),
    sa.Column("slot", sa.Text, primary_key=True),
    sa.Column("value", sa.Text, primary_key=True),
)
