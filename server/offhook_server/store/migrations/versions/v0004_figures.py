"""Indexes for the console's figures and call-backs, and the outcome `emergency`."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_index(
        "ix_results_made", "results", ["time", "domain", "action", "status", "task", "call_id"]
    )
    _index_where(
        "task = 'callback'",
        "ix_results_callbacks",
        "results",
        "task",
        "done_at",
        "domain",
        "status",
    )
    _index_where(
        "trouble IS NOT NULL", "ix_turns_troubled", "turns", "domain", "question", "trouble", "hour"
    )
    op.execute(
        "UPDATE calls SET outcome = 'emergency' WHERE outcome IN ('abandoned', 'answered')"
        " AND call_id IN (SELECT call_id FROM flags WHERE reason = 'emergency')"
    )


def _index_where(condition: str, name: str, table: str, *columns: str) -> None:
    where = sa.text(condition)
    op.create_index(name, table, columns, sqlite_where=where, postgresql_where=where)
