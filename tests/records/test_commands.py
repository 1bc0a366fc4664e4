"""`offhook calls`, `backup` and `restore`."""

import csv
import io
import json
import shutil
from contextlib import closing

import pytest
import yaml

from offhook.records.corpus import read_corpus
from offhook.turn import Commit
from offhook_server.lines.cache import find_domain
from offhook_server.store.origin import Origin
from offhook_server.store.records import Records
from tests.support.server import offhook, offhook_here
from tests.support.stored import stored_call, turn


@pytest.fixture
def records(tmp_path):
    with closing(Records(f"sqlite:///{tmp_path}/offhook.db")) as opened:
        yield opened


def test_calls_are_listed_shown_exported_and_deleted(records, tmp_path):
    kept = stored_call(records, turn("to Zürich \x1b[2J", prompt="Where to?"))
    other = stored_call(records, turn("a latte"), domain="cafe")
    assert [line.split()[2] for line in offhook_here(tmp_path, "calls").stdout.splitlines()] == [
        other,
        kept,
    ]
    shown = offhook(tmp_path, "calls", "show", kept).stdout
    assert "Where to?" in shown and "to Zürich" in shown and "\x1b" not in shown

    corpus = tmp_path / "calls.jsonl"
    corpus.write_text(offhook_here(tmp_path, "calls", "export", "--domain", "cafe").stdout, "utf-8")
    assert [(c.id, c.turns[0].heard.nbest[0].text) for c in read_corpus(corpus)] == [
        (other, "a latte")
    ]

    assert "--all" in offhook_here(tmp_path, "calls", "delete", check=False).stderr
    assert (
        "no call 'abc'"
        in offhook_here(tmp_path, "calls", "delete", kept, "abc", check=False).stderr
    )
    assert (
        offhook_here(tmp_path, "calls", "delete", "--search", "latte").stdout
        == "Deleted 1 calls.\n"
    )
    assert json.loads(offhook_here(tmp_path, "calls", "list", "--json").stdout)["call_id"] == kept


def test_a_call_is_found_by_the_name_that_it_stored(records, tmp_path, monkeypatch):
    def found(text):
        return offhook_here(tmp_path, "calls", "list", "--search", text)

    calls = {}
    for line in ("salon", "barber"):
        calls[line] = stored_call(records, turn("it is spelled as it sounds"), domain=line)
        commit = Commit("book", {"name": "Zoë Okafor", "stylist": "Marcus"})
        records.ledger.record(Origin(calls[line], line, None), 0, commit)
    monkeypatch.chdir(tmp_path)
    shown = found("okafor zoe")
    assert calls["salon"] in shown.stdout and calls["barber"] not in shown.stdout
    assert "names that barber stored are not searched" in shown.stderr
    assert found("Marcus").stdout == ""

    file = shutil.copytree(find_domain("salon"), tmp_path / "barber") / "domain.yaml"
    assert calls["barber"] in found("okafor").stdout
    spec = yaml.safe_load(file.read_text("utf-8"))
    spec["slots"]["name"]["sensitive"] = True
    file.write_text(yaml.safe_dump(spec, sort_keys=False), "utf-8")
    shown = found("okafor")
    assert calls["barber"] not in shown.stdout and shown.stderr == ""


def test_results_stay_text_in_a_spreadsheet(records, tmp_path):
    slots = {"name": "=SUM(A1)", "note": " @x", "pin": "007", "time": "10:00", "city": 'Zü, "a"\nb'}
    records.ledger.record(
        Origin("a", "cafe", "+15550100"), 0, Commit("order", slots, ({"size": "-2"},))
    )
    text = offhook(tmp_path, "calls", "export", "--results").stdout
    (row,) = csv.DictReader(io.StringIO(text.removeprefix("\ufeff")))
    assert text.startswith("\ufeff")
    assert [row[name] for name in ("name", "note", "pin", "caller")] == [
        "'=SUM(A1)",
        "' @x",
        "'007",
        "'+15550100",
    ]
    assert (row["slot time"], row["city"], row["items"]) == ("10:00", slots["city"], "size: -2")


def test_a_backup_of_an_open_database_is_restored_elsewhere(records, tmp_path):
    call = stored_call(records, turn("hello"))
    stored = records.ledger.record(Origin(call, "flights", None), 0, Commit("book", {}))
    backup, elsewhere = tmp_path / "back up?.db", tmp_path / "elsewhere"
    offhook(tmp_path, "backup", backup)
    assert "exists" in offhook_here(tmp_path, "backup", backup, check=False).stderr
    offhook(elsewhere, "restore", backup)
    assert stored.reference in offhook_here(elsewhere, "results").stdout
    assert call in offhook_here(elsewhere, "calls").stdout
    assert "already holds" in offhook_here(elsewhere, "restore", backup, check=False).stderr


@pytest.mark.parametrize("content", [b"", b"not a database" * 100])
def test_a_file_that_is_no_backup_is_named(content, tmp_path):
    (file := tmp_path / "notes.db").write_bytes(content)
    done = offhook(tmp_path / "data", "restore", file, check=False)
    assert done.returncode == 1 and str(file) in done.stderr and done.stderr.count("\n") == 1
    assert file.read_bytes() == content
