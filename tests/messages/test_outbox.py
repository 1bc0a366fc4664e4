"""No message is lost, and none tells of what is not so."""

import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
import sqlalchemy as sa

from offhook.turn import Commit, Refusal
from offhook_server.messages.courier import MOST_ATTEMPTS
from offhook_server.store import tables
from offhook_server.store.database import open_database
from offhook_server.store.housekeeping import tidy
from offhook_server.store.messages import Quota
from offhook_server.store.origin import Origin
from tests.support.acted_line import call
from tests.support.barbers import DAY, visit
from tests.support.needs import ROOT

QUOTA = Quota(5, 200, 10)
KILLED_AFTER_THE_YES = """
import os, sys
from pathlib import Path
from offhook.domain.loading import load_domain
from offhook_server.store.bookings.ledger import Ledger
from offhook_server.store.records import Records
from tests.support.acted_line import call, switchboard
from tests.support.barbers import asking

record = Ledger.record
Ledger.record = lambda *given: (record(*given), os.kill(os.getpid(), 9))
call(switchboard(load_domain(Path(sys.argv[1])), Records(sys.argv[2])), asking(), "affirm")
"""


def for_a_hook(line, serial, **options):
    origin, commit = Origin("1", "barbers", None), Commit("book", visit(), **options)
    drafter = line.courier().drafter(origin, line.domain)
    return line.records.ledger.record(
        origin,
        serial,
        commit,
        True,
        None,
        lambda made: drafter.of_commit(made, commit.action, True),
    )


def kept(database_url):
    engine = open_database(database_url)
    with engine.connect() as connection:
        rows = connection.execute(sa.select(tables.messages).order_by("id")).all()
    engine.dispose()
    return rows


def test_a_kill_just_after_the_commit_loses_nothing(shop, store, database_url, later):
    line = shop()
    command = [sys.executable, "-c", KILLED_AFTER_THE_YES, line.file.parent, database_url]
    assert subprocess.run(command, cwd=ROOT).returncode == -signal.SIGKILL
    later(hours=1)
    assert len(line.deliver()) == 1 and line.listed() == ["confirmed sent", "reminder waiting"]


def test_one_server_holds_a_message_until_it_has_died(shop, store, later):
    line = shop()
    line.book()
    with ThreadPoolExecutor(4) as pool:
        held = pool.map(lambda _: store.messages.lease("barbers", QUOTA, 8)[0], range(4))
    assert sorted(map(len, held)) == [0, 0, 0, 1] and not line.deliver()
    later(minutes=3)
    assert len(line.deliver()) == 1


def test_a_service_that_is_down_is_tried_again(shop, store, later, caplog):
    line = shop("limits: {per_number: 1}")
    line.book()
    line.site.status = 503
    for _ in range(2):
        assert len(line.deliver()) == 1 and not line.deliver()
        later(minutes=1)
    (flag,) = store.flags()
    assert "held up" in flag["reason"]
    line.site.status = 200
    assert len(line.deliver()) == 1 and line.listed()[0] == "confirmed sent"
    assert not [each for each in ("hidden", "5550147") if each in caplog.text + flag["reason"]]


def test_it_gives_up_in_the_end_and_says_so(shop, later):
    line = shop("reminder: none")
    line.book()
    line.site.status = 500
    for _ in range(MOST_ATTEMPTS + 1):
        line.deliver()
        later(hours=3)
    assert (len(line.site.requests), line.listed()) == (MOST_ATTEMPTS, ["confirmed failed"])
    assert "was not sent" in list(line.records.flags())[-1]["reason"]


def test_nothing_goes_out_once_the_visit_has_begun(shop, later):
    line = shop()
    line.book()
    later(days=12)
    assert (line.deliver(), line.listed()) == ([], ["confirmed failed", "reminder failed"])


@pytest.mark.parametrize("refusal", [None, Refusal("hook")])
def test_a_commit_is_confirmed_only_once_its_hook_says_yes(shop, store, later, refusal):
    line = shop()
    pending = for_a_hook(line, 0)
    assert not line.deliver() and not line.alerts()
    later(minutes=2)
    (alert,) = line.alerts()
    assert "not answered for the new booking" in alert and not line.deliver()
    store.ledger.settle(pending, refusal)
    assert len(line.deliver()) == (0 if refusal else 1)


def test_a_reminder_waits_for_a_cancellation_and_outlives_its_refusal(shop, store, later):
    line = shop("reminder: 5 days")
    store.ledger.settle(first := for_a_hook(line, 0), None)
    assert len(line.deliver()) == 1
    cancellation = for_a_hook(line, 1, replaces=first.reference, cancels=True)
    later(days=7)
    assert not line.deliver()
    store.ledger.settle(cancellation, Refusal("hook"))
    ((_, text),) = line.deliver()
    assert "reminder" in text and line.listed()[0] == "unknown dropped"


def test_reminders_that_are_switched_off_do_not_go_out(shop, later):
    line = shop("reminder: 5 days")
    line.book()
    line.deliver()
    line.file.write_text("text: $TEXTS\nreminder: none")
    later(days=7)
    assert (line.deliver(), line.listed()[-1]) == ([], "reminder dropped")


def test_a_message_is_emptied_erased_and_tidied_away(shop, store, database_url, later):
    line = shop()
    line.book()
    other = line.book(phone="4125550148", date=str(DAY + timedelta(1)))
    call(line.board, "emergency", caller="4125550147")
    line.deliver()
    told = [bool(row.recipient or row.body or row.caller) for row in kept(database_url)]
    assert told == [False, True, False, True, False]
    store.erasure.by_phone("4125550147", force=True)
    tidy(store, keep_days=0)
    assert [row.reference for row in kept(database_url)] == [other, other]
    later(days=14)
    tidy(store, keep_days=0)
    assert not kept(database_url)
