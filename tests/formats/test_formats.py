"""What users stored in each format must open, whole, in every later release.

These files are never made again. A new format adds files of its own, and keeps these.
"""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from offhook import trained
from offhook.records.corpus import read_corpus
from offhook_server.store import migrations
from offhook_server.store.access.tokens import digest
from offhook_server.store.archive import Which
from offhook_server.store.records import Records
from tests.support.server import offhook

HERE = Path(__file__).parent


def test_every_format_has_its_fixture():
    scripts = list(Path(migrations.__file__).parent.glob("versions/v*.py"))
    assert len(list(HERE.glob("database-*.sql"))) == len(scripts)
    assert len(list(HERE.glob("trained-*.tar.xz"))) == trained.FORMAT


@pytest.mark.parametrize("dump", sorted(HERE.glob("database-*.sql")), ids=lambda path: path.stem)
def test_a_database_opens_whole(dump, tmp_path, database_url):
    with closing(sqlite3.connect(tmp_path / "old.db")) as database:
        database.executescript(dump.read_text("utf-8"))
    offhook(tmp_path, "restore", tmp_path / "old.db", "--database-url", database_url)
    with closing(Records(database_url)) as records:
        assert [row["slots"] for row in records.results()] == [{"ticket": "7"}]
        assert [row["reason"] for row in records.hand_overs()] == ["asked"]
        assert [row["reason"] for row in records.flags()] == ["emergency"]
        assert records.tokens.current_digest() == digest("a token")
        ((summary, call, turns),) = records.archive.corpus(Which())
        assert (summary.outcome, call.rating) == ("result", 4)
        assert turns[0].record.belief["ticket"]["7"] > 0.5 and turns[0].record.contour_hz
        assert call.turns[0].label.text == "ticket seven"
        assert records.archive.audio(call.id, 1).startswith(b"fLaC")
        assert records.adoptions.archive(records.adoptions.latest("other")) == b"a model"


@pytest.mark.parametrize(
    "archive", sorted(HERE.glob("trained-*.tar.xz")), ids=lambda path: path.name
)
def test_a_trained_domain_takes_a_call(archive, tmp_path):
    shutil.unpack_archive(archive, tmp_path / "old", filter="data")
    done = offhook(tmp_path, "chat", tmp_path / "old", "--json", input="ticket twelve\nyes\n")
    events = map(json.loads, done.stdout.splitlines())
    assert [event["slots"] for event in events if event["type"] == "result"] == [{"ticket": "12"}]
    assert "Training" not in done.stderr


def test_an_exported_corpus_is_read():
    (call,) = read_corpus(HERE / "corpus-1.jsonl")
    assert call.turns[0].label.certainty == "certain" and call.turns[0].prosody["total_s"] > 0
