import pytest

from offhook_server.lines.cache import open_domain


@pytest.fixture(scope="session")
def flights():
    return open_domain("flights").interpreter
