"""Stored calls, on both databases."""

import io
from contextlib import closing
from datetime import timedelta

import pytest
import soundfile
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from offhook.acts import Act
from offhook.records.corpus import Label
from offhook.turn import Commit, HandOver, Refusal
from offhook_server.store import tables
from offhook_server.store.archive import Which
from offhook_server.store.copying import copy_database
from offhook_server.store.database import StoreError, open_database, sqlite_url
from offhook_server.store.housekeeping import tidy
from offhook_server.store.origin import Origin
from offhook_server.store.records import Records
from tests.support.stored import stored_call, turn

YES = (Act("affirm"),)


def ids(store, **which):
    return [call.call_id for call in store.archive.calls(Which(**which), 50)]


def book(store, call_id, task="book"):
    commit = Commit(task, {"to": "Denver"}, second=True)
    return store.ledger.record(Origin(call_id, "flights", None), 0, commit).reference


def in_inbox(store):
    trays = store.inbox.open_counts(None)
    return {
        tray: found for tray in trays if (found := store.inbox.items(tray, None, None, 9, None))
    }


def tick_all(store):
    for tray, items in in_inbox(store).items():
        for item in items:
            assert store.inbox.tick(tray, item.id, True)


def call_that_left_everything(store):
    origin = Origin(stored_call(store, turn("help")), "flights", None)
    store.add_flag(origin, "emergency")
    for reason in ("asked", "commit_failed"):
        store.add_hand_over(origin, HandOver(reason, None, {}))
    store.ledger.record(origin, 1, Commit("callback", {"phone": "5550104471"}))
    book(store, origin.call_id)


def test_the_migrations_make_the_tables_as_they_are_described(database_url):
    engine = open_database(database_url)
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), tables.metadata) == []
    engine.dispose()


def test_calls_are_found_by_words_number_reference_and_filters(store, later):
    first = stored_call(store, turn("To Zürich, 100% sure\x00"), caller="+15550100")
    later(days=2)
    second = stored_call(store, turn("1000 sure"), domain="cafe", outcome="abandoned")
    live = stored_call(store, outcome=None)
    assert ids(store) == [live, second, first]
    for search in ("ZÜRICH", "100%", "5550100", first, book(store, first)):
        assert ids(store, search=search) == [first]
    assert ids(store, search="'; --") == []
    assert ids(store, domain="cafe") == ids(store, outcome="abandoned") == [second]
    assert ids(store, outcome="live") == [live]
    assert ids(store, until=tables.now() - timedelta(days=1)) == [first]


def test_the_queue_has_the_least_certain_first_and_asks_about_a_phrase_once(store):
    stored_call(store, turn("yes", 0.99, acts=YES), turn("yeah no", 0.4, acts=YES))
    stored_call(
        store, turn("Yeah, no.", 0.5, acts=YES), turn("", masked=True), turn("sure", 0.7, acts=YES)
    )
    queue = store.archive.queue(None, 10)
    assert [each.record.text for each in queue] == ["yeah no", "Yeah, no.", "sure", "yes"]
    assert store.archive.queue("flights", 10, (queue[1].doubt, queue[1].id)) == queue[2:]
    store.archive.correct(queue[0], Label(acts=(Act("negate"),)))
    assert [each.record.text for each in store.archive.queue(None, 10)] == ["sure", "yes"]
    ((_, call, _),) = store.archive.corpus(Which(call_ids=[queue[0].call_id]))
    assert [each.label.acts for each in call.turns] == [None, (Act("negate"),)]


def test_records_expire_with_their_audio_and_bookings_never(store, later):
    old = stored_call(store, turn("an old call", audio=True))
    store.add_hand_over(Origin(old, "flights", None), HandOver("asked", None, {}))
    reference = book(store, old)
    tick_all(store)
    assert soundfile.read(io.BytesIO(store.archive.audio(old, 1)))[0].shape == (8000,)
    later(days=29)
    recent = stored_call(store, turn("a recent call"))
    tidy(store, 30)
    assert ids(store) == [recent, old]
    later(days=2)
    tidy(store, 30)
    assert ids(store) == [recent]
    assert not (store.archive.turns(old) or store.archive.audio(old, 1) or list(store.hand_overs()))
    assert [row["reference"] for row in store.results()] == [reference]


@pytest.mark.parametrize("by_hand", [True, False])
def test_what_is_open_outlasts_its_call_until_it_is_ticked_off(store, later, by_hand):
    call_that_left_everything(store)
    before = in_inbox(store)
    assert set(before) == {"results", "callbacks", "failed", "hand-overs", "flags"}
    if by_hand:
        assert store.archive.delete(Which()) == 1
    later(days=31)
    tidy(store, 30)
    assert ids(store) == [] and in_inbox(store) == before
    tick_all(store)
    tidy(store, 40)
    assert set(in_inbox(store)) == set(before)
    tidy(store, 30)
    assert set(in_inbox(store)) == {"results"}


def test_what_is_done_goes_with_its_call(store):
    call_that_left_everything(store)
    # A domain's own task of that name makes bookings.
    own = book(store, ids(store)[0], task="callback")
    tick_all(store)
    store.archive.delete(Which())
    left = in_inbox(store)
    assert set(left) == {"results", "callbacks"}
    assert [item.reference for item in left["callbacks"]] == [own]


@pytest.mark.parametrize("recorded", ["failed", "abandoned"])
@pytest.mark.parametrize("refusal", [None, Refusal("hook")])
def test_a_calls_outcome_follows_its_hooks_late_answer(store, recorded, refusal):
    call = stored_call(store, outcome=recorded)
    origin = Origin(call, "flights", None)
    store.ledger.record(origin, 0, Commit("callback", {"phone": "5550104471"}))
    pending = store.ledger.record(origin, 1, Commit("book", {}), to_send=True)
    assert ids(store, outcome=recorded) == [call]
    store.ledger.settle(pending, refusal)
    now, other = (recorded, "result") if refusal else ("result", recorded)
    assert [each.outcome for each in store.archive.calls(Which(), 5)] == [now]
    assert (ids(store, outcome=now), ids(store, outcome=other)) == ([call], [])
    assert [p.outcomes for p in store.trends.periods(None, 1, 24)] == [{now: 1}]


@pytest.mark.parametrize(("refusal", "tray"), [(None, "results"), (Refusal("hook"), "refused")])
def test_a_commit_that_was_ticked_off_while_unknown_is_open_again_once_answered(
    store, refusal, tray
):
    pending = store.ledger.record(Origin("a", "flights", None), 0, Commit("book", {}), to_send=True)
    tick_all(store)
    store.ledger.settle(pending, refusal)
    assert store.inbox.open_counts(None)[tray] == 1
    tick_all(store)
    store.ledger.settle(pending, refusal)
    assert store.inbox.open_counts(None)[tray] == 0


def test_what_is_deleted_is_gone_from_the_files(tmp_path):
    with closing(Records(f"sqlite:///{tmp_path}/offhook.db")) as store:
        stored_call(store, turn("a word like xylophone"))
        assert store.archive.delete(Which()) == 1
        assert not any(b"xylophone" in file.read_bytes() for file in tmp_path.iterdir())


def test_a_killed_servers_calls_stop_being_live(store, later):
    booked, unknown, passed_on, other = (stored_call(store, outcome=None) for _ in range(4))
    store.ledger.record(Origin(unknown, "flights", None), 0, Commit("book", {}), to_send=True)
    store.add_hand_over(Origin(passed_on, "flights", None), HandOver("asked", None, {}))
    book(store, passed_on, task="callback")
    book(store, booked)
    assert store.archive.delete(Which()) == 0
    later(minutes=1)
    tidy(store, 30)
    ended = {c.call_id: (c.outcome, c.reason) for c in store.archive.calls(Which(), 5)}
    assert ended == {
        booked: ("result", "lost"),
        unknown: ("failed", "lost"),
        passed_on: ("hand_over", "lost"),
        other: ("abandoned", "lost"),
    }


def test_the_inbox_is_ticked_off_tray_by_tray(store):
    book(store, "a")
    book(store, "b", task="callback")
    store.add_hand_over(Origin("c", "flights", None), HandOver("commit_failed", "book", {}))
    store.add_flag(Origin("d", "clinic", None), "emergency")
    counts = {tray: count for tray, count in store.inbox.open_counts(None).items() if count}
    assert counts == {"results": 1, "callbacks": 1, "failed": 1, "flags": 1}
    (item,) = store.inbox.items("results", None, False, 5, None)
    assert not store.inbox.tick("callbacks", item.id, True)
    assert store.inbox.tick("results", item.id, True)
    assert store.inbox.open_counts("flights")["results"] == 0
    assert store.inbox.items("results", None, True, 5, None)[0].reference == item.reference


def test_a_model_is_not_adopted_over_one_that_it_was_not_compared_with(store):
    store.adoptions.adopt("cafe", "source", b"first", None)
    with pytest.raises(StoreError, match="meanwhile"):
        store.adoptions.adopt("cafe", "source", b"second", None)
    store.adoptions.adopt("cafe", "source", b"second", store.adoptions.latest("cafe"))
    store.adoptions.withdraw(store.adoptions.latest("cafe"))
    assert store.adoptions.archive(store.adoptions.latest("cafe")) == b"first"


def test_a_database_is_copied_out_and_back_whole(store, database_url, tmp_path):
    def everything(url):
        engine = open_database(url)
        with engine.connect() as connection:
            rows = [connection.execute(t.select()).all() for t in tables.metadata.sorted_tables]
        engine.dispose()
        return rows

    book(store, stored_call(store, turn("Zürich", audio=True)))
    store.tokens.make(replace=False)
    before, backup = everything(database_url), sqlite_url(tmp_path / "backup.db")
    copy_database(database_url, backup)
    with pytest.raises(StoreError, match="already holds"):
        copy_database(backup, database_url)
    assert everything(database_url) == before

    engine = open_database(database_url)
    with engine.begin() as connection:
        tables.metadata.drop_all(connection)
        connection.execute(sa.text("DROP TABLE alembic_version"))
    engine.dispose()
    copy_database(backup, database_url)
    assert everything(database_url) == before
    with closing(Records(database_url)) as restored:
        book(restored, stored_call(restored, turn("the next id is free")))
        assert len(ids(restored)) == len(list(restored.results())) == 2
