"""Copies of a database: a backup, a restore, a move, or a private one to read."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import sqlalchemy as sa

from offhook.errors import OffhookError
from offhook_server.store.database import (
    StoreError,
    Url,
    address_of,
    open_database,
    reading,
    sqlite_url,
    writing,
)
from offhook_server.store.tables import metadata, tokens

_ROWS_AT_ONCE = 200


def copy_database(source_url: Url, target_url: Url) -> int:
    """As the source stood at one moment, all or nothing. Returns the number of rows."""
    with ExitStack() as stack:
        source = open_database(source_url, create=False)
        stack.callback(source.dispose)
        target = open_database(target_url)
        stack.callback(target.dispose)
        return _copy_rows(source, target)


def back_up(url: Url, file: Path) -> int:
    """Into a new SQLite file. Returns the number of rows."""
    if file.exists():
        raise OffhookError(f"{file} exists; a backup never replaces a file")
    try:
        # Only a whole backup gets the name.
        with (
            TemporaryDirectory(prefix=".backup-", dir=file.parent) as scratch,
            readable(url) as source,
        ):
            draft = Path(scratch, "offhook.db")
            rows = copy_database(source, sqlite_url(draft))
            draft.rename(file)
    except OSError as error:
        raise OffhookError(f"{file}: {error.strerror}") from error
    return rows


def _copy_rows(source: sa.Engine, target: sa.Engine) -> int:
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


@contextmanager
def readable(url: Url) -> Iterator[Url]:
    """The same database or, where that is read-only, a copy of it.

    Opening one takes a lock, makes journals beside it and may migrate it, which only a copy allows.
    """
    address = address_of(url)
    file = address.database if address.get_backend_name() == "sqlite" else None
    if file and _is_read_only(Path(file)):
        with snapshot(Path(file)) as copy:
            yield copy
    else:
        yield url


@contextmanager
def snapshot(file: Path) -> Iterator[Url]:
    """With what its write-ahead log holds. Errors name the file, and not its copy."""
    with TemporaryDirectory() as scratch:
        copy = Path(scratch, "offhook.db")
        try:
            _copy_file(file.resolve(), copy)
        except (OSError, sqlite3.Error) as error:
            raise StoreError(f"the database {file} could not be read: {error}") from error
        try:
            yield sqlite_url(copy)
        except StoreError as error:
            raise StoreError(str(error).replace(str(copy), str(file))) from error


def _is_read_only(file: Path) -> bool:
    paths = [file.parent, *(Path(f"{file}{end}") for end in ("", ".lock", "-wal", "-shm"))]
    return any(os.access(path, os.F_OK) and not os.access(path, os.W_OK) for path in paths)


def _copy_file(file: Path, copy: Path) -> None:
    log = Path(f"{file}-wal")
    if log.exists() and Path(f"{file}-shm").exists():
        # A server may be writing, so only SQLite can tell what belongs together.
        with (
            closing(sqlite3.connect(f"{file.as_uri()}?mode=ro", uri=True)) as source,
            closing(sqlite3.connect(copy)) as target,
        ):
            source.backup(target)
        return
    # Nobody has it open, and SQLite could not read it without making those two files.
    shutil.copyfile(file, copy)
    if log.exists():
        shutil.copyfile(log, f"{copy}-wal")
