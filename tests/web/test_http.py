"""The page's server, and who may use it."""

import httpx
import pytest
from websockets.exceptions import InvalidStatus

from tests.support.server import calling


def get(server, path, **headers):
    return httpx.get(server.url + path, headers=headers, trust_env=False, timeout=None)


def test_it_listens_on_loopback_and_names_its_engines_and_domains(flights_server):
    assert flights_server.url.startswith("http://127.0.0.1:")
    health = get(flights_server, "/healthz").json()
    assert (health["status"], health["asr"], health["tts"]) == ("ok", "whisper", "piper")
    (domain,) = get(flights_server, "/v1/domains").json()["domains"]
    assert (domain["name"], domain["title"]) == ("flights", "Offhook Air")


def test_the_page_may_load_only_from_its_own_origin_and_not_be_framed(flights_server):
    page = get(flights_server, "/")
    assert page.headers["content-type"].startswith("text/html")
    assert page.headers["x-content-type-options"] == "nosniff"
    policy = page.headers["content-security-policy"].split("; ")
    assert {"default-src 'self'", "frame-ancestors 'none'"} <= set(policy)


@pytest.mark.parametrize("path", ["/static/", "/static/%2e%2e/pyproject.toml"])
def test_nothing_else_is_served(flights_server, path):
    assert get(flights_server, path).status_code == 404


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:8000", 200),
        ("LOCALHOST", 200),
        ("[::1]:8000", 200),
        ("127.0.0.2", 200),
        ("other.example", 403),
        ("localhost.other.example", 403),
        ("other.example@localhost", 403),
        ("localhost:1; script-src *", 403),
    ],
)
def test_only_its_own_names_are_answered(flights_server, host, status):
    answer = get(flights_server, "/healthz", host=host)
    assert answer.status_code == status
    assert ("--allow-host" in answer.text) == (status == 403)


@pytest.mark.parametrize("origin", ["http://other.example", "http://127.0.0.1:1", "null"])
def test_another_sites_page_cannot_call(flights_server, origin):
    with pytest.raises(InvalidStatus) as refused, calling(flights_server, origin=origin):
        pass
    assert refused.value.response.status_code == 403
    assert b"--allow-origin" in refused.value.response.body


def test_its_own_page_can_call(flights_server):
    with calling(flights_server, origin=flights_server.url) as caller:
        assert caller.until("ready")["title"] == "Offhook Air"
