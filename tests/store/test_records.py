import sqlite3
import stat
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from offhook.turn import Commit, HandOver
from offhook_server.store.bookings import references as drawing
from offhook_server.store.database import StoreError, open_database
from offhook_server.store.origin import Origin
from offhook_server.store.records import Records

ORIGIN = Origin("call-1", "flights", "+15550100")
BOOKING = Commit("book", {"to": "Denver'); DROP TABLE results; --", "seats": "007"}, second=True)


def add(records, origin, serial, commit):
    return records.ledger.record(origin, serial, commit).reference


@pytest.fixture
def path(tmp_path):
    return tmp_path / "new folder" / "offhook.db"


@pytest.fixture
def records(path):
    with closing(Records(f"sqlite:///{path}")) as opened:
        yield opened


def test_a_result_is_there_after_a_restart(records, path):
    reference = add(records, ORIGIN, 0, BOOKING)
    with closing(Records(f"sqlite:///{path}")) as reopened:
        (row,) = reopened.results()
    assert abs(row.pop("time") - datetime.now(UTC)) < timedelta(minutes=10)
    assert row == {
        "call_id": "call-1",
        "domain": "flights",
        "caller": "+15550100",
        "task": "book",
        "action": "new",
        "items": [],
        "slots": BOOKING.slots,
        "reference": reference,
    }
    assert len(reference) == len(str(int(reference))) == 8


def test_another_call_serial_or_content_is_another_result(records):
    references = [
        add(records, ORIGIN, 0, BOOKING),
        add(records, ORIGIN, 1, BOOKING),
        add(records, ORIGIN, 0, Commit("book", {"to": "Austin"})),
        add(records, Origin("call-2", "flights", None), 0, BOOKING),
    ]
    assert [row["reference"] for row in records.results()] == references
    assert len(set(references)) == 4


def test_a_reference_that_is_taken_is_drawn_again(records, monkeypatch):
    draws = iter(["11111111", "11111111", "22222222"])
    monkeypatch.setattr(drawing, "draw", lambda _: next(draws))
    assert [add(records, ORIGIN, n, BOOKING) for n in (0, 1)] == ["11111111", "22222222"]


def test_a_hand_over_keeps_what_is_known(records):
    records.add_hand_over(ORIGIN, HandOver("asked", None, {"to": "Denver"}))
    (row,) = records.hand_overs()
    assert (row["reason"], row["task"], row["slots"]) == ("asked", None, {"to": "Denver"})


def test_commits_are_synced_to_disk(path):
    engine = open_database(f"sqlite:///{path}")
    with engine.connect() as connection:
        full = 2
        assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == full
    engine.dispose()


def test_only_its_owner_can_read_the_default_database(tmp_path, monkeypatch):
    monkeypatch.setenv("OFFHOOK_DATA_DIR", str(tmp_path / "what? 100%"))
    with closing(Records()) as records:
        add(records, ORIGIN, 0, BOOKING)
        files = [file for file in tmp_path.glob("*/offhook.db*") if file.suffix != ".lock"]
        assert [stat.S_IMODE(file.stat().st_mode) for file in files] == [0o600] * 3


def test_a_migration_that_fails_leaves_nothing_half_made(path):
    path.parent.mkdir()
    with closing(sqlite3.connect(path)) as database:
        database.execute("CREATE TABLE hand_overs (theirs)")
        with pytest.raises(StoreError, match="hand_overs already exists"):
            Records(f"sqlite:///{path}")
        assert database.execute("SELECT name FROM sqlite_master").fetchall() == [("hand_overs",)]


def test_a_database_from_a_later_release_is_left_alone(records, path):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(StoreError, match="newer Offhook"):
        Records(f"sqlite:///{path}")


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("bookings.db", "not one like sqlite:"),
        ("nosuch://user:secret@localhost/db", "not one like sqlite:"),
        ("oracle+oracledb://user:secret@localhost/db", "needs the Python package oracledb"),
        ("sqlite://", "bookings would be lost"),
        ("sqlite:///{folder}/notes.txt", "not a database"),
        ("sqlite:///{folder}/notes.txt/offhook.db", "notes.txt"),
    ],
)
def test_a_database_that_cannot_be_used_is_one_line(url, cause, tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("not to be lost\n" * 100)
    with pytest.raises(StoreError, match=cause) as raised:
        Records(url.format(folder=tmp_path))
    assert "\n" not in str(raised.value)
    assert "secret" not in str(raised.value)
    assert notes.read_text() == "not to be lost\n" * 100
