import shutil
import time

import pytest

from benchmarks.server import serving
from offhook_server.lines.stamps import file_stamps
from tests.support.domains import written
from tests.support.needs import ROOT
from tests.support.server import calling

# A language without shared phrases trains in a moment.
STALL = """
language: eo
greeting: {greeting}
slots:
  fruit: {{values: [{fruit}]}}
"""


def logged(server, words):
    for _ in range(1200):
        if words in server.log:
            return True
        time.sleep(0.1)
    return False


def reply_to(caller, text):
    caller.send("text", text=text)
    caller.until("heard")
    return caller.until("reply")["text"]


@pytest.mark.slow
def test_an_edit_reaches_new_calls_only_and_a_broken_one_none(tmp_path):
    folder = written(tmp_path / "stall", STALL.format(greeting="Old?", fruit="apple, pear"))
    with serving(tmp_path / "data", folder, "--reload") as server:
        with calling(server, "domain=stall") as early:
            assert early.until("reply")["text"] == "Old?"
            written(folder, STALL.format(greeting="New?", fruit="mango, pear"))
            assert logged(server, "new calls get the edited domain"), server.log
            assert "apple" in reply_to(early, "apple")
            assert early.all("heard")[0]["acts"][0]["act"] == "inform"

        written(folder, "slots:\n  fruit: {valeus: [kiwi]}\n")
        assert logged(server, "still serving the last good version"), server.log
        assert "domain.yaml:2" in server.log
        with calling(server, "domain=stall") as late:
            assert late.until("reply")["text"] == "New?"
            reply_to(late, "mango")
            assert late.all("heard")[0]["acts"][0]["act"] == "inform"
    assert "Traceback" not in server.log


RAIL = """
language: eo
slots:
  a: {table: data/rail/feed/}
  b: {table: data/rail/feed/}
  at: {type: time}
  snack: {table: data/shop/snacks.tsv}
tasks:
  ask:
    slots: [a, b, at]
    search: {table: data/rail/feed/, match: [a, b], nearest: at, option: "{at}"}
    hooks: {commit: "code/back/end.py:book"}
"""


@pytest.fixture
def rail(tmp_path):
    folder = written(tmp_path / "rail", RAIL)
    shutil.copytree(ROOT / "models" / "trains" / "feed", folder / "data/rail/feed")
    write(folder / "data/shop/snacks.tsv", "snack\napple\n")
    write(folder / "code/back/end.py", "def book(request): pass\n")
    return folder


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


@pytest.mark.parametrize(
    ("name", "is_seen"),
    [
        ("domain.yaml", True),
        ("data/rail/feed/stop_times.txt", True),
        ("data/rail/feed/feed_info.txt", True),
        ("data/shop/snacks.tsv", True),
        ("code/back/end.py", True),
        ("orders.csv", False),
        ("orders.json", False),
        ("code/state.yaml", False),
        ("data/rail/feed/log.txt", False),
    ],
)
def test_only_what_a_domain_is_made_from_counts_as_an_edit(rail, name, is_seen):
    before = file_stamps(rail)
    write(rail / name, "x")
    assert (file_stamps(rail) != before) == is_seen


def test_a_file_is_watched_while_it_is_missing(rail):
    before = file_stamps(rail)
    (rail / "data/rail/feed/frequencies.txt").unlink()
    assert file_stamps(rail) != before
    written(rail, RAIL.replace("snacks.tsv", "to-come.tsv"))
    before = file_stamps(rail)
    write(rail / "data/shop/to-come.tsv", "snack\npear\n")
    assert file_stamps(rail) != before


@pytest.mark.slow
def test_an_edit_to_a_feed_folder_reaches_new_calls(tmp_path, rail):
    with serving(tmp_path / "data", rail, "--reload") as server:
        stops = rail / "data/rail/feed/stops.txt"
        stops.write_text(stops.read_text().replace("Newport", "Oldcastle"))
        assert logged(server, "new calls get the edited domain"), server.log
        with calling(server, "domain=rail") as caller:
            caller.until("reply")
            assert "Oldcastle" in reply_to(caller, "Oldcastle")
