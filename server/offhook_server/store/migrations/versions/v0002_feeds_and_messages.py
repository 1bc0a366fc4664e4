"""Calendar feeds, and the outbox of messages."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_TIME = sa.DateTime(timezone=True)


def upgrade() -> None:
    _create(
        "feeds",
        *_columns(sa.Text, "domain", "digest"),
        *_columns(sa.Text, "person", nullable=True),
        sa.UniqueConstraint("digest", name="uq_feeds_digest"),
    )
    _create(
        "messages",
        *_columns(sa.Text, "call_id", "domain", "kind", "channel", "subject", "body", "status"),
        *_columns(sa.Text, "caller", "reference", "commit_key", nullable=True),
        *_columns(sa.Text, "recipient", "mailbox", "problem", nullable=True),
        *_columns(_TIME, "due_at", "expires_at"),
        *_columns(_TIME, "tried_at", nullable=True),
        *_columns(sa.Integer, "attempts"),
    )
    for column in ("call_id", "reference", "tried_at"):
        op.create_index(f"ix_messages_{column}", "messages", [column])
    op.create_index("ix_messages_due", "messages", ["status", "due_at"])


def _create(table: str, *parts: sa.schema.SchemaItem) -> None:
    key = sa.Column("id", sa.Integer, primary_key=True)
    op.create_table(table, key, *_columns(_TIME, "time"), *parts)


def _columns(kind: Any, *names: str, nullable: bool = False) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=nullable) for name in names]
