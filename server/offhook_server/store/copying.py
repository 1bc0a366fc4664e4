"""Copies one database into another, of either kind: a backup, a restore or a move."""

from contextlib import ExitStack

import sqlalchemy as sa

from offhook_server.store.database import StoreError, Url, open_database, reading, writing
from offhook_server.store.tables import metadata, tokens

_ROWS_AT_ONCE = 200


def copy_database(source_url: Url, target_url: Url) -> int:
    """As the source stood at one moment, all or nothing. Returns the number of rows."""
    with ExitStack() as stack:
        source = open_database(source_url, create=False)
        stack.callback(source.dispose)
        target = open_database(target_url)
        stack.callback(target.dispose)
        return _copy(source, target)


def _copy(source: sa.Engine, target: sa.Engine) -> int:
    count = 0
    with reading(source) as origin, writing(target) as copy:
        if source.dialect.name == "sqlite":
            origin.exec_driver_sql("BEGIN")
        else:
            origin.execution_options(isolation_level="REPEATABLE READ")
        # A server that has only been started has made a token, and nothing else.
        copy.execute(tokens.delete())
        for table in metadata.sorted_tables:
            if copy.execute(table.select().limit(1)).first():
                raise StoreError(
                    f"the database already holds {table.name}; restore into an empty one"
                )
            rows = origin.execute(table.select().execution_options(yield_per=_ROWS_AT_ONCE))
            for batch in rows.mappings().partitions():
                copy.execute(table.insert(), list(map(dict, batch)))
                count += len(batch)
            if target.dialect.name == "postgresql" and "id" in table.c:
                sequence = sa.func.pg_get_serial_sequence(table.name, "id")
                copy.execute(sa.select(sa.func.setval(sequence, sa.func.max(table.c.id))))
    return count
