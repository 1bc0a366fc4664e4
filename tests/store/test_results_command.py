import json
from contextlib import closing

import pytest
from click.testing import CliRunner

from offhook.turn import Commit, HandOver, Refusal
from offhook_server.cli.operating.results import command
from offhook_server.store.origin import Origin
from offhook_server.store.records import Records


@pytest.fixture
def url(tmp_path):
    return f"sqlite:///{tmp_path}/offhook.db"


def results(url, *options):
    return CliRunner().invoke(command, options, env={"OFFHOOK_DATABASE_URL": url})


def test_nothing_stored_prints_no_data(url):
    shown = results(url, "--json")
    assert (shown.exit_code, shown.stdout, shown.stderr) == (0, "", "Nothing is stored yet.\n")


def test_all_that_calls_left_is_listed_in_order_or_by_kind(url):
    origin, slots = Origin("call-1", "cafe", "5550100"), {"note": "nuts\n\x1b[2J"}
    with closing(Records(url)) as records:
        ledger = records.ledger
        records.add_flag(origin, "emergency")
        made = ledger.record(origin, 0, Commit("order", slots, ({"drink": "tea"},)))
        records.add_hand_over(origin, HandOver("asked", None, {"to": "Denver"}))
        refused = ledger.record(origin, 1, Commit("order", {"size": "small"}), to_send=True)
        ledger.settle(refused, Refusal("hook", message="No."))
        unknown = ledger.record(origin, 2, Commit("order", {"size": "large"}), to_send=True)
    lines = results(url).stdout.replace("  called from 5550100", "").splitlines()
    assert [line.partition("  ")[2] for line in lines] == [
        "FLAG  emergency  cafe",
        f"new  {made.reference}  cafe  order  [drink: tea]  note: nuts  [2J",
        "HAND-OVER  asked  cafe  to: Denver",
        f"REFUSED  new  {refused.reference}  cafe  order  size: small  (No.)",
        f"UNKNOWN  new  {unknown.reference}  cafe  order  size: large",
    ]
    row = json.loads(results(url, "--json", "--only", "confirmed").stdout)
    assert (row["kind"], row["slots"], row["caller"]) == ("confirmed", slots, "5550100")
