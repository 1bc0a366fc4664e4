"""What the owner has taken off sale: time that is blocked out, and what is sold out.

Each is written under the lock that commits take, so a commit comes wholly before it or sees it.
"""

from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa

from offhook.dialogue.tasks.blocks import Block
from offhook.domain.hours import Span
from offhook.domain.model import Marks
from offhook_server.store.database import StorePart, reading, writing
from offhook_server.store.tables import blocks, sold_out


@dataclass(frozen=True, slots=True)
class StoredBlock:
    key: str
    block: Block
    note: str


class Closures(StorePart):
    def block(self, domain: str, key: str, block: Block, note: str) -> None:
        """The same key never stores a second."""
        row = {"whose": block.whose, "starts": block.span[0], "ends": block.span[1], "note": note}
        with writing(self._engine) as connection:
            connection.execute(blocks.delete().filter_by(domain=domain, key=key))
            connection.execute(blocks.insert(), row | {"domain": domain, "key": key})

    def unblock(self, domain: str, key: str) -> None:
        with writing(self._engine) as connection:
            connection.execute(blocks.delete().filter_by(domain=domain, key=key))

    def blocks(self, domain: str, span: Span) -> list[StoredBlock]:
        rows = self._read(_blocks(domain, span[0]).where(blocks.c.starts < span[1]))
        return [StoredBlock(row["key"], _block(row), row["note"]) for row in rows]

    def delete_expired(self, until: datetime) -> None:
        over = blocks.c.ends < int(until.timestamp()) // 60
        if self._read(sa.select(blocks.c.id).where(over).limit(1)):
            with writing(self._engine, alone=False) as connection:
                connection.execute(blocks.delete().where(over))

    def mark(self, domain: str, slot: str, value: str, is_sold_out: bool) -> None:
        row = {"domain": domain, "slot": slot, "value": value}
        with writing(self._engine) as connection:
            connection.execute(sold_out.delete().filter_by(**row))
            if is_sold_out:
                connection.execute(sold_out.insert(), row)

    def marks(self, domain: str) -> Marks:
        with reading(self._engine) as connection:
            return marks_of(connection, domain)


def marks_of(connection: sa.Connection, domain: str) -> Marks:
    rows = connection.execute(sold_out.select().filter_by(domain=domain))
    return frozenset((row.slot, row.value) for row in rows)


def blocks_after(connection: sa.Connection, domain: str, moment: datetime) -> list[Block]:
    query = _blocks(domain, int(moment.timestamp()) // 60)
    return list(map(_block, connection.execute(query).mappings()))


def _blocks(domain: str, after: int) -> sa.Select[tuple[object, ...]]:
    ours = blocks.select().where(blocks.c.domain == domain, blocks.c.ends > after)
    return ours.order_by(blocks.c.starts, blocks.c.id)


def _block(row: sa.RowMapping) -> Block:
    return Block(row["whose"], (row["starts"], row["ends"]))
