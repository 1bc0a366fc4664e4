"""What finds a booking by its day or by a name. The store fills it, as it does for new commits."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    _create("result_days", "domain", "day")
    _create("result_terms", "slot", "domain", "term")
    op.create_index("ix_results_open", "results", ["done_at", "domain", "status", "action"])


def _create(table: str, *names: str) -> None:
    commit = sa.ForeignKey("results.id", ondelete="CASCADE")
    op.create_table(
        table,
        *(sa.Column(name, sa.Text, primary_key=True) for name in names),
        sa.Column("result_id", sa.Integer, commit, primary_key=True),
        sqlite_with_rowid=False,
    )
    op.create_index(f"ix_{table}_result_id", table, ["result_id"])
