"""Erasing a booking or a person, on both databases."""

import io
import json
import sqlite3
import subprocess
import zipfile
from contextlib import closing
from datetime import timedelta
from random import Random
from types import SimpleNamespace

import pytest

from offhook.turn import Commit, CommitUnknown, HandOver
from offhook_server.hooks.outbox import Outbox
from offhook_server.hooks.pool import in_thread
from offhook_server.store import database, tables
from offhook_server.store.adoptions import LESSONS
from offhook_server.store.archive import Which
from offhook_server.store.erasure import NeedsForceError, NotErasedError
from offhook_server.store.origin import Origin
from offhook_server.store.phone_numbers import PhoneNumber
from offhook_server.store.records import Records
from tests.support.server import offhook_here
from tests.support.stored import stored_call, turn

NUMBER = "+14125550147"


def call(store, caller=None, **options):
    said = turn("this is Quentin", audio=True)
    return Origin(stored_call(store, said, caller=caller, **options), "flights", caller)


def commit(store, origin, slots, task="book", to_send=False, **options):
    made = Commit(task, slots, second=True, **options)
    return store.ledger.record(origin, 0, made, to_send)


def in_days(days):
    return f"{tables.now() + timedelta(days=days):%Y-%m-%d}"


def everything(url):
    engine = database.open_database(url)
    with engine.connect() as connection:
        rows = {t.name: connection.execute(t.select()).all() for t in tables.metadata.sorted_tables}
    engine.dispose()
    return rows


def cancelled_booking(store):
    """Made, changed and cancelled in three calls, the first of which left all else too."""
    first = call(store, NUMBER)
    reference = commit(store, first, {"name": "Quentin"}).reference
    commit(store, call(store), {"name": "Quentin Q"}, replaces=reference)
    commit(store, call(store), {}, replaces=reference, cancels=True)
    commit(store, first, {"phone": "4125550199"}, "callback")
    store.add_hand_over(first, HandOver("asked", "book", {"name": "Quentin"}))
    store.add_flag(first, "emergency")
    return reference


@pytest.mark.parametrize("by", ["reference", "phone"])
def test_all_of_a_person_goes_and_nothing_of_another(store, database_url, by):
    stranger = call(store, "+12125550147")
    commit(store, stranger, {"name": "Ann", "phone": "5550147"})
    store.add_flag(stranger, "emergency")
    without = everything(database_url)
    reference = cancelled_booking(store)
    erase = getattr(store.erasure, f"by_{by}")
    given = "(412) 555-0147" if by == "phone" else f"{reference[:4]} {reference[4:]}"

    before, foreseen = everything(database_url), erase(given, dry_run=True)
    assert everything(database_url) == before
    erased = erase(given)
    assert everything(database_url) == without
    assert erased.model_copy(update={"overwritten": None}) == foreseen
    assert erased.overwritten is (True if database_url.startswith("sqlite") else None)
    assert [(r.task, r.commits) for r in erased.results] == [("book", 3), ("callback", 1)]
    assert [(i.reason, i.open) for i in erased.hand_overs + erased.flags] == [
        ("asked", True),
        ("emergency", True),
    ]
    assert (len(erased.calls), erased.recordings) == (3, 3)
    assert not erase(given)


def test_a_number_is_found_wherever_it_was_given_even_once_its_call_has_gone(store, database_url):
    commit(store, call(store), {"mobile": "4125550147"})
    commit(store, call(store), {}, items=({"note": "ring 412-555-0147 first"},))
    store.add_hand_over(call(store), HandOver("asked", None, {"phone": "14125550147"}))
    store.add_flag(call(store, "4125550147"), "guessing")
    store.archive.delete(Which())
    call(store, "14125550147")
    store.erasure.by_phone(NUMBER, force=True)
    assert not any(everything(database_url).values())


@pytest.mark.parametrize(
    "ways",
    [
        (
            "+14125550147",
            "4125550147",
            "1 (412) 555-0147",
            "tel:+1.412.555.0147",
            "001 412 5550147",
        ),
        ("+447700900123", "07700 900123", "+44 (0)7700 900123", "447700900123", "7700900123"),
        ("+447700900123", "07700900123", "0044 (0)7700 900123", "011 44 7700 900123"),
        ("+39 02 3661 8300", "0236618300", "390236618300"),
    ],
    ids=lambda ways: ways[-1],
)
def test_however_a_number_is_written(ways):
    for given in ways:
        assert [w for w in ways if not PhoneNumber(given).is_same(w)] == [], given
        assert [w for w in ways if not PhoneNumber(given).is_in(f"on {w}, thanks")] == [], given


@pytest.mark.parametrize(
    ("given", "value", "found"),
    [
        (NUMBER, "ring four one two five five five oh one four seven please", True),
        (NUMBER, "2030-03-05 4125550147 10:30", True),
        (NUMBER, "5550147", False),
        ("555 0147", "4125550147", False),
        (NUMBER, "+444125550147", False),
        (NUMBER, "41255501478", False),
        ("20 30 03 05", "2030-03-05", False),
        ("101", "101", False),
    ],
)
def test_what_counts_as_the_number_in_a_slot(given, value, found):
    assert PhoneNumber(given).is_in(value) == found


def test_another_booking_from_the_same_call_stays_and_is_named(store):
    origin = call(store)
    one, other = (commit(store, origin, {"name": name}).reference for name in ("Quentin", "Ann"))
    assert store.erasure.by_reference(one, force=True).kept == [other]
    assert [row["reference"] for row in store.results()] == [other]


@pytest.mark.parametrize(
    ("days", "stands"),
    [([], True), ([-9000], True), ([10], True), ([1, 20], True), ([-9000, 3], False)],
)
def test_a_booking_that_may_hold_a_place_needs_force(store, later, days, stands):
    commit(store, call(store, NUMBER), {f"date {day}": in_days(day) for day in days})
    later(days=10)
    if stands:
        with pytest.raises(NeedsForceError, match="still stands"):
            store.erasure.by_phone(NUMBER)
    assert [r.standing for r in store.erasure.by_phone(NUMBER, force=stands).results] == [stands]


def test_an_unknown_commit_needs_force_and_a_late_answer_does_not_bring_it_back(
    store, database_url
):
    pending = commit(store, call(store), {"name": "Quentin"}, to_send=True)
    before = everything(database_url)
    with pytest.raises(NeedsForceError, match=f"{pending.reference} is unknown"):
        store.erasure.by_reference(pending.reference)
    assert everything(database_url) == before
    assert store.erasure.by_reference(pending.reference, force=True).results[0].unknown
    hooks = SimpleNamespace(send=lambda _: in_thread(lambda: None))
    outcome = Outbox(store.ledger, dict).send(pending, hooks).result()
    assert outcome == CommitUnknown(pending.reference)
    assert not any(everything(database_url).values())


def test_a_live_call_is_never_erased_but_a_killed_servers_is(store, later):
    call(store, NUMBER, outcome=None)
    with pytest.raises(NotErasedError, match="still going on"):
        store.erasure.by_phone(NUMBER, force=True)
    later(minutes=1)
    assert len(store.erasure.by_phone(NUMBER).calls) == 1


def test_an_adopted_model_loses_the_persons_corrected_turns(store):
    theirs, other = call(store, NUMBER).call_id, call(store).call_id
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("weights", "as they were")
        archive.writestr(LESSONS, "".join(json.dumps({"id": c}) + "\n" for c in (theirs, other)))
    store.adoptions.adopt("flights", "source", packed.getvalue(), None)
    store.adoptions.adopt("cafe", "source", b"another line's", None)
    before = store.adoptions.latest("flights")
    assert store.erasure.by_phone(NUMBER).learn_again == ["flights"]
    after = store.adoptions.latest("flights")
    with zipfile.ZipFile(io.BytesIO(store.adoptions.archive(after))) as archive:
        assert json.loads(archive.read(LESSONS)) == {"id": other}
        assert archive.read("weights") == b"as they were" and after != before


def files_with(pattern, folder):
    """Another process reads them, since closing a file here would drop SQLite's locks on it."""
    found = subprocess.run(["grep", "-rliE", pattern, folder], capture_output=True, text=True)
    assert not found.stderr
    return found.stdout.splitlines()


def test_no_copy_is_left_in_the_files_of_a_well_used_database(tmp_path):
    """As rows grow, SQLite moves them between pages, and `secure_delete` misses the old places."""
    Records(url := f"sqlite:///{tmp_path}/offhook.db").close()
    random = Random(1)
    with closing(sqlite3.connect(tmp_path / "offhook.db")) as used, used:
        used.execute("PRAGMA secure_delete = ON")
        for row in range(1, 3000):
            caller, reason = (NUMBER, "Quentin") if random.random() < 0.2 else (None, "Ann")
            used.execute(
                "INSERT INTO flags (id, time, call_id, domain, caller, reason)"
                " VALUES (?, '2030-01-01', ?, 'shop', ?, ?)",
                (row, f"{reason}{random.getrandbits(32)}", caller, reason),
            )
            grown = ("x" * random.randrange(200), row - random.randrange(30))
            used.execute("UPDATE flags SET reason = reason || ? WHERE id = ?", grown)
    with closing(Records(url)) as store:
        reference = cancelled_booking(store)
        assert store.erasure.by_phone(NUMBER).overwritten
        assert files_with(f"Quentin|{NUMBER[1:]}|{reference}|libFLAC", tmp_path) == []


def test_it_says_so_if_a_reader_keeps_the_old_pages_and_a_second_try_overwrites(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(database, "_LOCK_WAIT_MS", 0)
    with (
        closing(Records(f"sqlite:///{tmp_path}/offhook.db")) as store,
        closing(sqlite3.connect(tmp_path / "offhook.db")) as reader,
    ):
        reference = cancelled_booking(store)
        store.scribe.close()
        reader.executescript("BEGIN; SELECT * FROM results")
        assert store.erasure.by_reference(reference).overwritten is False
        assert files_with("Quentin", tmp_path)
        reader.rollback()
        assert store.erasure.by_reference(reference).overwritten
        assert files_with("Quentin", tmp_path) == []


def test_the_command(store, database_url, tmp_path):
    def erase(*options):
        return offhook_here(
            tmp_path, "erase", *options, "--database-url", database_url, check=False
        )

    reference = cancelled_booking(store)
    standing = commit(store, call(store), {"phone": "4125550147"}).reference
    assert "either" in erase().stderr and "needs digits" in erase("--phone", "Ann").stderr
    refused = erase("--phone", NUMBER)
    assert refused.returncode == 1 and standing in refused.stderr and "--force" in refused.stderr
    assert json.loads(erase("--reference", reference, "--dry-run", "--json").stdout)["calls"]
    done = erase("--phone", NUMBER, "--force")
    assert done.returncode == 0 and done.stdout.startswith("Erased:\n")
    for told in (
        f"{reference}  flights  book  3 commits\n",
        "1 commit  STANDING",
        "emergency  flights  OPEN",
    ):
        assert told in done.stdout
    again = erase("--reference", reference)
    assert again.returncode == 1 and "nothing is stored under that reference" in again.stderr
