"""Reads a SQLite database that may not be written, through a private copy.

Opening one takes a lock, makes journals beside it and may migrate it, which only a copy allows.
"""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from offhook_server.store.database import StoreError, Url, address_of, sqlite_url


@contextmanager
def readable(url: Url) -> Iterator[Url]:
    """The same database or, where that is read-only, a copy of it."""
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
            _copy(file.resolve(), copy)
        except (OSError, sqlite3.Error) as error:
            raise StoreError(f"the database {file} could not be read: {error}") from error
        try:
            yield sqlite_url(copy)
        except StoreError as error:
            raise StoreError(str(error).replace(str(copy), str(file))) from error


def _is_read_only(file: Path) -> bool:
    paths = [file.parent, *(Path(f"{file}{end}") for end in ("", ".lock", "-wal", "-shm"))]
    return any(os.access(path, os.F_OK) and not os.access(path, os.W_OK) for path in paths)


def _copy(file: Path, copy: Path) -> None:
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
