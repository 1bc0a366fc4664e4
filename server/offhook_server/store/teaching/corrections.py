"""Counting corrections, and taking one back."""

import sqlalchemy as sa

from offhook.records.turn_record import TurnRecord
from offhook_server.store.database import StorePart, reading, writing
from offhook_server.store.tables import turns

_IS_LABELLED = turns.c.label.is_not(None)


class Corrections(StorePart):
    def count(self, domain: str) -> int:
        query = sa.select(sa.func.count()).where(turns.c.domain == domain, _IS_LABELLED)
        with reading(self._engine) as connection:
            return connection.execute(query).scalar_one()

    def withdraw(self, turn_id: int) -> None:
        """It goes back into the queue, with the turns that left it for being the same."""
        this = turns.c.id == turn_id
        with writing(self._engine, alone=False) as connection:
            connection.execute(turns.update().where(this).values(label=None))
            phrase = connection.scalar(sa.select(turns.c.phrase).where(this))
            alike = turns.c.phrase == phrase
            if not phrase or connection.scalar(sa.select(turns.c.id).where(alike, _IS_LABELLED)):
                alike = this
            for turn in connection.execute(
                sa.select(turns.c.id, turns.c.record).where(alike)
            ).all():
                if (doubt := TurnRecord.model_validate(turn.record).doubt) is not None:
                    connection.execute(turns.update().filter_by(id=turn.id).values(doubt=doubt))
