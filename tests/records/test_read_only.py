"""The commands that only read, on a folder that cannot be written."""

import os
import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest

from benchmarks.server import OFFHOOK
from offhook.turn import Commit
from offhook_server.store.origin import Origin
from offhook_server.store.records import Records
from tests.support import needs
from tests.support.server import offhook, offhook_here
from tests.support.stored import stored_call

FIRST_RELEASE = needs.ROOT / "tests" / "formats" / "database-1.sql"
ITS_BOOKING = "42595565"


def as_a_user(folder):
    """In a namespace of its own, not even root may pass over a file's mode."""
    for path in (*folder.iterdir(), folder):
        path.chmod(0o500 if path.is_dir() else 0o400)
    return (needs.program("unshare"), "--user") if os.getuid() == 0 else ()


def mounted_read_only(folder):
    mount = 'mount --bind "$0" "$0" && mount -o remount,bind,ro "$0" && exec "$@"'
    return (needs.program("unshare"), "--map-root-user", "--mount", "sh", "-c", mount, folder)


def run(prefix, folder, *arguments):
    env = os.environ | {"OFFHOOK_DATA_DIR": str(folder)}
    return subprocess.run([*prefix, *OFFHOOK, *arguments], env=env, capture_output=True, text=True)


def book(records):
    origin = Origin(stored_call(records), "flights", None)
    return records.ledger.record(origin, 0, Commit("book", {})).reference


def left_behind(tmp_path, *journals):
    """A database of release 0.1, and its references. With journals, the last is only in those."""
    (folder := tmp_path / "data? #1").mkdir()
    with closing(sqlite3.connect(live := tmp_path / "offhook.db")) as database:
        database.executescript(FIRST_RELEASE.read_text("utf-8") + "PRAGMA journal_mode = WAL;")
    shutil.copy(live, folder)
    if not journals:
        return folder, [ITS_BOOKING]
    with closing(Records(f"sqlite:///{live}")) as records:
        reference = book(records)
        for journal in journals:
            shutil.copy(f"{live}{journal}", folder)
    return folder, [ITS_BOOKING, reference]


def references(listed):
    assert listed.returncode == 0, listed.stderr
    return [line.split()[3] for line in listed.stdout.splitlines() if line.split()[2] == "new"]


@pytest.mark.parametrize("restrict", [as_a_user, mounted_read_only])
@pytest.mark.parametrize("journals", [(), ("-wal",), ("-wal", "-shm")], ids="".join)
def test_results_and_backup(tmp_path, restrict, journals):
    folder, booked = left_behind(tmp_path, *journals)
    before = {file: file.read_bytes() for file in folder.iterdir()}
    prefix, backup = restrict(folder), tmp_path / "backup" / "offhook.db"
    assert references(run(prefix, folder, "results")) == booked
    backup.parent.mkdir()
    assert run(prefix, folder, "backup", backup).stderr == ""
    assert references(offhook_here(backup.parent, "results")) == booked
    assert {file: file.read_bytes() for file in folder.iterdir()} == before


def test_a_running_servers_database_is_read_and_nothing_seems_to_be_deleted(tmp_path):
    with closing(Records(f"sqlite:///{tmp_path}/offhook.db")) as records:
        reference, prefix = book(records), mounted_read_only(tmp_path)
        assert references(run(prefix, tmp_path, "results")) == [reference]
        assert "flights" in run(prefix, tmp_path, "calls").stdout
        refused = run(prefix, tmp_path, "calls", "delete", "--all")
    assert refused.returncode == 1 and "Read-only" in refused.stderr


def test_a_missing_database_is_named(tmp_path):
    done = run(as_a_user(tmp_path), tmp_path, "results")
    assert done.returncode == 1 and done.stderr.count("\n") == 1
    assert f"{tmp_path}/offhook.db could not be read" in done.stderr


def test_a_restore_takes_what_is_only_in_the_log(tmp_path):
    folder, booked = left_behind(tmp_path, "-wal")
    offhook(tmp_path / "restored", "restore", folder / "offhook.db")
    assert references(offhook_here(tmp_path / "restored", "results")) == booked


def test_postgresql_needs_no_right_to_write(postgresql_url, tmp_path):
    with closing(Records(postgresql_url)) as records:
        reference = book(records)
    url = f"{postgresql_url}&options=-cdefault_transaction_read_only%3Don"
    offhook(tmp_path, "backup", tmp_path / "offhook.db", "--database-url", url)
    assert references(offhook_here(tmp_path, "results", "--database-url", url)) == [reference]
    assert references(offhook_here(tmp_path, "results")) == [reference]
