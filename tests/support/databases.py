"""An empty database of each kind, and a clock for it."""

import os
import subprocess
import tempfile
from contextlib import closing
from datetime import timedelta
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.support import needs


@pytest.fixture(scope="session")
def postgresql():
    """It listens on no port, only on a socket in its folder."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), reverse=True)
    pg_ctl = needs.program("pg_ctl", *debian)
    # It refuses to run as root.
    user = "nobody" if os.getuid() == 0 else None
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o777)

        def control(*arguments):
            command = [pg_ctl, "--silent", "-D", "data", "-l", "log", *arguments]
            subprocess.run(command, cwd=folder, user=user, check=True)

        control("init", "-o", "--no-sync --auth=trust --username=offhook -E UTF8 --locale=C")
        server = SimpleNamespace(
            folder=folder,
            start=lambda: control("start", "-o", f"-k {folder} -c listen_addresses= -c fsync=off"),
            crash=lambda: control("stop", "-m", "immediate"),
        )
        server.start()
        try:
            yield server
        finally:
            server.crash()


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/offhook.db"
    return request.getfixturevalue("postgresql_url")


@pytest.fixture
def postgresql_url(postgresql):
    import psycopg

    folder = postgresql.folder
    with psycopg.connect(host=folder, user="offhook", dbname="postgres") as connection:
        connection.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
    return f"postgresql://offhook@/postgres?host={folder}"


@pytest.fixture
def store(database_url):
    from offhook_server.store.records import Records

    with closing(Records(database_url)) as records:
        yield records


@pytest.fixture
def later(monkeypatch):
    """`later(minutes=5)` puts the store's clock forward.

    Otherwise it only ticks as it is read, so no lease or back-off runs out on a slow machine.
    """
    from offhook_server.store import tables

    began, readings = tables.now(), count()
    monkeypatch.setattr(tables, "now", lambda: began + timedelta(microseconds=next(readings)))

    def forward(**span):
        before = tables.now
        monkeypatch.setattr(tables, "now", lambda: before() + timedelta(**span))

    return forward
