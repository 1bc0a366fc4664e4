"""How far each of a carrier's calls has got."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "carrier_calls",
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("time", sa.DateTime(timezone=True), nullable=False),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("domain", "stage")),
        sa.Column("token", sa.Text),
    )
    op.create_index("ix_carrier_calls_time", "carrier_calls", ["time"])
