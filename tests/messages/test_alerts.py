"""What the owner is told."""

import pytest

from offhook_server.messages import courier
from offhook_server.store.database import StoreError
from tests.support.acted_line import call
from tests.support.barbers import asking, barbers
from tests.support.post import posted
from tests.support.server import eventually

CALLER = "+14125550199"


def fail(*_, **__):
    raise StoreError("the database is away")


def test_an_emergency_is_told_once_to_each_address(shop, store, box, monkeypatch):
    line = shop()
    owner = f"mailto://shop:hidden@{box.host}?from=desk@shop.example&to=owner@shop.example"
    line.file.write_text(f"alerts:\n- $OWNER\n- {owner}")
    call(line.board, "emergency", "emergency", caller=CALLER)
    (alert,) = line.alerts()
    assert "emergency" in alert and next(store.flags())["call_id"] in alert and "555" not in alert
    ((envelope, mail),) = box.mails
    assert (envelope, mail["Subject"]) == (["owner@shop.example"], "Top Cuts: Emergency")


@pytest.mark.parametrize("has_numbers", [False, True])
def test_a_call_back_has_its_number_only_if_the_owner_says_so(shop, has_numbers):
    line = shop(f"numbers_in_alerts: {has_numbers}")
    call(line.board, "operator", "affirm", caller=CALLER)
    (alert,) = line.alerts()
    assert "called back" in alert and ("412-555-0199" in alert) == has_numbers
    assert line.listed() == ["callback sent"]


def test_a_caller_id_is_only_ever_told_as_digits(shop):
    line = shop("numbers_in_alerts: yes")
    call(line.board, "emergency", caller="<!channel> 4125550199")
    (alert,) = line.alerts()
    assert "channel" not in alert


def test_a_failed_commit_is_told_and_its_caller_gets_no_text(shop, store, monkeypatch):
    line = shop()
    monkeypatch.setattr(store.ledger, "record", fail)
    call(line.board, asking(), "affirm")
    assert not line.deliver()
    (alert,) = line.alerts()
    assert "could not be stored" in alert and "Ann" not in alert


def test_while_the_database_is_away_an_alert_goes_out_all_the_same(shop, monkeypatch):
    line = shop()
    with monkeypatch.context() as away:
        away.setattr("offhook_server.store.scribe.writing", fail)
        for _ in range(2):
            call(line.board, "emergency")
        eventually(lambda: line.site.requests)
    line.records.scribe.flush()
    assert ["database is failing" in each for each in line.alerts()] == [True, False, False]


def test_a_flood_of_one_kind_is_cut_and_holds_up_no_other(shop, later):
    line = shop("limits: {alerts_per_hour: 1}")
    for _ in range(2):
        call(line.board, "operator", "affirm", caller=CALLER)
    call(line.board, "emergency")
    line.deliver()
    assert line.listed() == ["callback sent", "callback withheld", "emergency sent"]


def test_a_calendar_that_is_down_is_told(shop, tmp_path, monkeypatch):
    monkeypatch.setattr(courier, "LOOK_EVERY_S", 0.02)
    for name in ("LOOK_EVERY_S", "RETRY_AFTER_S"):
        monkeypatch.setattr(f"offhook_server.calendars.watch.{name}", 0.02)
    line = shop(domain=barbers(tmp_path, "missing.ics"))
    with line.board.attending():
        (alert,) = eventually(lambda: posted(line.site, "/owner"))
    assert "The calendar of Jo cannot be read" in alert["message"]
