from contextlib import closing

import pytest

from offhook_server.calendars import watch
from offhook_server.store.records import Records
from tests.support.barbers import stand_in
from tests.support.ical import calendar


@pytest.fixture
def records(tmp_path):
    with closing(Records(f"sqlite:///{tmp_path}/offhook.db")) as opened:
        yield opened


@pytest.fixture
def site(monkeypatch):
    """An empty calendar, whose secret address is in $JO."""
    with stand_in() as served:
        served.body = calendar()
        monkeypatch.setenv("JO", f"http://{served.host}/hidden.ics")
        yield served


@pytest.fixture
def eager(monkeypatch):
    for name in ("LOOK_EVERY_S", "READ_EVERY_S", "RETRY_AFTER_S"):
        monkeypatch.setattr(watch, name, 0.02)
