"""The owner's answers to callers' questions, and requests to learn."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

_TIME = sa.DateTime(timezone=True)


def upgrade() -> None:
    _create(
        "answers",
        sa.Column("question", sa.Text, nullable=False),
        sa.Column("answer", sa.Text, nullable=False),
        sa.Column("wordings", sa.JSON, nullable=False),
    )
    _create(
        "learning_runs",
        sa.Column("seen_at", _TIME, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("progress", sa.JSON, nullable=False),
        sa.Column("problem", sa.Text),
    )
    op.add_column("flags", sa.Column("answer_id", sa.Integer))
    op.add_column("flags", sa.Column("apart", sa.Boolean))
    labelled = sa.text("label IS NOT NULL")
    op.create_index(
        "ix_turns_labelled", "turns", ["domain"], sqlite_where=labelled, postgresql_where=labelled
    )


def _create(table: str, *parts: sa.schema.SchemaItem) -> None:
    op.create_table(
        table,
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("time", _TIME, nullable=False),
        sa.Column("domain", sa.Text, nullable=False),
        *parts,
    )
