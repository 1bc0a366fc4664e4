from contextlib import closing

import pytest

from offhook_server.store.records import Records


@pytest.fixture
def records(tmp_path):
    with closing(Records(f"sqlite:///{tmp_path}/offhook.db")) as opened:
        yield opened
