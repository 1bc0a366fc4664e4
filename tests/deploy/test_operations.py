"""Logs, limits, the call key and health, on one real server."""

import json

import pytest
from websockets.exceptions import InvalidStatus

from benchmarks.server import serving
from offhook.errors import OffhookError
from offhook.records import corpus
from tests.support.server import calling, eventually, offhook, operator
from tests.support.tickets import QUICK, at_read_back, book

KEY, TOKEN = "a-key-for-this-test", "a-token-for-this-test"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    env = {"OFFHOOK_CALL_KEY": KEY, "OFFHOOK_TOKEN": TOKEN, "OFFHOOK_LOG_FORMAT": "json"}
    limits = ("--max-calls", 2, "--max-calls-per-address", 1)
    with serving(tmp_path_factory.mktemp("operations"), *QUICK, *limits, env=env) as running:
        yield running


@pytest.fixture
def api(server):
    with operator(server, TOKEN) as client:
        eventually(lambda: client.get("/healthz").json()["calls"] == 0)
        yield client


def test_the_log_is_json_with_the_calls_id_and_no_secret(server):
    with at_read_back(server, 1, f"key={KEY}") as caller:
        call_id = caller.all("ready")[0]["call"]
    eventually(lambda: call_id in server.log)
    lines = [json.loads(line) for line in server.log.splitlines() if "Training" not in line]
    assert [line["level"] for line in lines if line.get("call") == call_id] == ["info"]
    assert KEY not in server.log and TOKEN not in server.log


def test_only_a_caller_with_the_key_gets_through(server, api):
    for query in ("", "key=wrong", "key=%C3%A9"):
        with calling(server, query) as caller:
            assert "needs a key" in caller.until("error")["message"]
    assert book(server, 2, query=f"key={KEY}")


def test_an_address_gets_its_share_and_a_proxy_is_told_of_a_full_server(server, api):
    def from_address(address, **headers):
        return calling(
            server, f"key={KEY}", additional_headers={"X-Forwarded-For": address, **headers}
        )

    with from_address("192.0.2.1") as first:
        first.until("ready")
        with from_address("192.0.2.1") as again:
            assert "limit of 1 calls" in again.until("error")["message"]
        with from_address("192.0.2.2") as other:
            assert other.until("ready")["type"] == "ready"
            with (
                pytest.raises(InvalidStatus, match="503"),
                from_address("192.0.2.3", **{"X-Offhook-Overflow": "next"}),
            ):
                pass
            metrics = api.get("/metrics").text
    assert 'offhook_refused_calls_total{reason="address"} 1' in metrics
    assert "offhook_live_calls 2" in metrics
    assert 'offhook_queue_depth{queue="recognition"} 0' in metrics


def test_the_health_check_follows_the_server(server, tmp_path):
    assert "true" in offhook(tmp_path, "ready", "--port", server.url.rpartition(":")[2]).stdout
    server.stop()
    done = offhook(tmp_path, "ready", "--port", server.url.rpartition(":")[2], check=False)
    assert done.returncode == 1 and "no answer" in done.stderr


def test_a_short_secret_is_refused(tmp_path, monkeypatch):
    monkeypatch.setenv("OFFHOOK_TOKEN", "short")
    assert "at least 16" in offhook(tmp_path, "serve", check=False).stderr


def test_a_corpus_past_its_limits_is_refused_unread(tmp_path):
    path = tmp_path / "calls.jsonl"
    path.write_text("x" * (corpus.MAX_CALL_CHARS + 1))
    with pytest.raises(OffhookError, match=":1: over 4,000,000 characters"):
        next(corpus.read_corpus(path))
    with path.open("w") as file:
        file.write('{"id": "a", "turns": []}\n')
        file.truncate(corpus.MAX_CORPUS_CHARS + 1)
    with pytest.raises(OffhookError, match="over 500,000,000"):
        next(corpus.read_corpus(path))
