"""Opens a database, brings it up to date, and lets one writer in at a time."""

import json
import logging
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import sqlalchemy as sa
from filelock import FileLock
from pydantic_core import from_json

from offhook.errors import OffhookError
from offhook_server.machine import data_dir

log = logging.getLogger(__name__)

_LOCK_WAIT_MS = 10_000
# Names our advisory lock on PostgreSQL.
_LOCK_KEY = int.from_bytes(b"offhook")
# The URL is not repeated, since it may hold a password.
_BAD_URL = "the database URL is not one like sqlite:////srv/offhook.db"


Url = str | sa.URL | None
_Made = TypeVar("_Made")


class StoreError(OffhookError):
    """The database could not be opened, read or written."""


def sqlite_url(file: Path) -> sa.URL:
    return sa.URL.create("sqlite", database=str(file))


def address_of(url: Url) -> sa.URL:
    """Without a URL, SQLite in the data folder."""
    try:
        address = sa.make_url(url or sqlite_url(data_dir() / "offhook.db"))
    except (sa.exc.ArgumentError, ValueError):
        raise StoreError(_BAD_URL) from None
    if address.drivername in ("postgres", "postgresql"):
        return address.set(drivername="postgresql+psycopg")
    return address


def _parsed(text: str | bytes) -> object:
    """Several times as fast as `json`, which alone takes half of a surrogate pair."""
    try:
        return from_json(text)
    except ValueError:
        return json.loads(text)


def open_database(url: Url, create: bool = True) -> sa.Engine:
    try:
        engine = sa.create_engine(
            address_of(url), hide_parameters=True, pool_pre_ping=True, json_deserializer=_parsed
        )
    except (sa.exc.ArgumentError, ValueError):
        raise StoreError(_BAD_URL) from None
    except ImportError as error:
        raise StoreError(f"the database URL needs the Python package {error.name}") from None
    if engine.dialect.name == "sqlite":
        with _failures(engine):
            _prepare_sqlite(engine)
    elif engine.dialect.name == "postgresql":
        # Each statement must see all that was written before the lock was won.
        engine.update_execution_options(isolation_level="READ COMMITTED")
        sa.event.listen(engine, "do_connect", _limit_waits)
    else:
        raise StoreError("the database must be SQLite or PostgreSQL")
    with writing(engine) as connection:
        if not (create or sa.inspect(connection).has_table("results")):
            raise StoreError(f"{_place(engine)} holds no Offhook database")
        _migrate(connection)
    return engine


@contextmanager
def reading(engine: sa.Engine) -> Iterator[sa.Connection]:
    with _failures(engine), engine.connect() as connection:
        yield connection


@contextmanager
def writing(engine: sa.Engine, alone: bool = True) -> Iterator[sa.Connection]:
    """Beside a transaction that is `alone` no other such runs, so what it reads stays true."""
    with _failures(engine), engine.begin() as connection:
        if engine.dialect.name == "sqlite":
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            # The second frees the lock from a server that has frozen or vanished.
            for limit in ("lock_timeout", "idle_in_transaction_session_timeout"):
                connection.exec_driver_sql(f"SET LOCAL {limit} = {_LOCK_WAIT_MS}")
            if alone:
                connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_LOCK_KEY})")
        yield connection


class StorePart:
    """Every method of a part blocks, and may be called from any thread or process."""

    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine

    def _read(self, query: sa.Executable) -> Sequence[sa.RowMapping]:
        with reading(self._engine) as connection:
            return connection.execute(query).mappings().all()

    def _read_as(self, make: Callable[..., _Made], query: sa.Executable) -> list[_Made]:
        """For thousands of rows: to unpack a mapping takes longer than to read it."""
        with reading(self._engine) as connection:
            found = connection.execute(query)
            names, rows = list(map(str, found.keys())), found.all()
        return [make(**dict(zip(names, row, strict=True))) for row in rows]


def overwrite_deleted(engine: sa.Engine) -> bool | None:
    """Whether nothing that was deleted is left in the files. None: that is PostgreSQL's affair."""
    if engine.dialect.name != "sqlite":
        return None
    try:
        with reading(engine) as connection:
            # `secure_delete` misses the places from which a row was moved while it lived.
            connection.exec_driver_sql("VACUUM")
            if connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar():
                raise StoreError("another program is reading the database")
    except StoreError as error:
        log.error("what was erased is not yet overwritten: %s", error)
        return False
    return True


@contextmanager
def _failures(engine: sa.Engine) -> Iterator[None]:
    """Turns whatever goes wrong with the database into one line, without any password."""
    place = _place(engine)
    try:
        yield
    except (sa.exc.SQLAlchemyError, OSError) as error:
        cause = str(getattr(error, "orig", error)).partition("\n")[0]
        raise StoreError(f"the database {place} failed: {cause}") from error


def _place(engine: sa.Engine) -> object:
    return engine.url.database if engine.dialect.name == "sqlite" else engine.url.set(query={})


def _prepare_sqlite(engine: sa.Engine) -> None:
    if engine.url.database in (None, "", ":memory:"):
        raise StoreError("the database URL names no file, so bookings would be lost")
    path = Path(engine.url.database)
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    sa.event.listen(engine, "connect", _configure)
    with FileLock(f"{path}.lock"):
        if not path.exists():
            # SQLite gives its journals the same mode.
            path.touch(mode=0o600)
        with engine.begin() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")


def _configure(connection: sqlite3.Connection, _: object) -> None:
    connection.execute(f"PRAGMA busy_timeout = {_LOCK_WAIT_MS}")
    connection.execute("PRAGMA synchronous = FULL")
    # What is deleted must not linger in the file.
    connection.execute("PRAGMA secure_delete = ON")
    connection.execute("PRAGMA foreign_keys = ON")


def _limit_waits(_dialect: object, _record: object, _: object, options: dict[str, object]) -> None:
    """Left to itself, libpq waits a quarter of an hour for a host that has vanished."""
    options.setdefault("connect_timeout", 5)
    options.setdefault("tcp_user_timeout", _LOCK_WAIT_MS)


def _migrate(connection: sa.Connection) -> None:
    if _revisions(connection) == [_latest_revision()]:
        return
    # Imported here, since it takes 11 MB and a tenth of a second.
    from alembic import command
    from alembic.config import Config
    from alembic.util import CommandError

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", f"{__package__}:migrations")
    try:
        command.upgrade(config, "head")
    except CommandError as error:
        place = _place(connection.engine)
        raise StoreError(f"the database {place} is from a newer Offhook: {error}") from error


def _revisions(connection: sa.Connection) -> Sequence[str]:
    if not sa.inspect(connection).has_table("alembic_version"):
        return []
    return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalars().all()


def _latest_revision() -> str:
    """Each script is named after its revision: v0001_first.py."""
    scripts = (Path(__file__).parent / "migrations" / "versions").glob("v*_*.py")
    return max(script.name[1:].partition("_")[0] for script in scripts)
