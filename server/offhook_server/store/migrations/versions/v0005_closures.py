"""Time that is blocked out, and what is sold out."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "blocks",
        sa.Column("id", sa.Integer, primary_key=True),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("domain", "key", "note")),
        sa.Column("whose", sa.Text),
        *(sa.Column(name, sa.Integer, nullable=False) for name in ("starts", "ends")),
    )
    op.create_index("ix_blocks_ends", "blocks", ["ends"])
    op.create_table(
        "sold_out",
        *(sa.Column(name, sa.Text, primary_key=True) for name in ("domain", "slot", "value")),
    )
