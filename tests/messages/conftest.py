from contextlib import closing

import pytest

from offhook_server.store.records import Records
from tests.support.barbers import stand_in
from tests.support.post import Shop, mail_server


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with stand_in() as served:
        monkeypatch.setenv("TEXTS", f"json://{served.host}/hidden?:to={{to}}")
        monkeypatch.setenv("OWNER", f"json://{served.host}/owner")
        yield served


@pytest.fixture
def box(monkeypatch):
    with mail_server() as served:
        address = f"mailto://shop:hidden@{served.host}?from=Top%20Cuts%20<desk@shop.example>"
        monkeypatch.setenv("MAIL", address + "&to={to}")
        yield served


@pytest.fixture
def shop(request, tmp_path, site, later):
    """On SQLite, or on both databases in a test that also asks for `store`."""
    with closing(Records(f"sqlite:///{tmp_path}/offhook.db")) as records:
        kept = request.getfixturevalue("store") if "store" in request.fixturenames else records
        yield lambda more="", domain=None: Shop(
            tmp_path, kept, site, f"text: $TEXTS\nalerts: $OWNER\n{more}", domain
        )
