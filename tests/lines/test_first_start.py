"""A line that is trained answers while another is being trained."""

import json

import httpx
import pytest
from websockets.sync.client import connect

from benchmarks.server import serving
from offhook_server.lines.cache import open_domain
from tests.support.needs import PATIENCE_S


def first_event(server, domain):
    with connect(server.call_url(f"domain={domain}"), proxy=None) as socket:
        return json.loads(socket.recv(PATIENCE_S))


@pytest.mark.slow
def test_one_line_answers_and_a_call_to_the_other_is_told_to_wait(tmp_path):
    open_domain("flights")
    (folder := tmp_path / "stall").mkdir()
    # The comment keeps it out of the cache.
    (folder / "domain.yaml").write_text(f"# {tmp_path}\nslots:\n  fruit: {{values: [fig, plum]}}\n")
    with (
        serving(tmp_path / "data", folder, "flights", every_line=False) as server,
        httpx.Client(base_url=server.url, trust_env=False, timeout=PATIENCE_S) as web,
    ):
        assert "stall is still being trained" in first_event(server, "stall")["message"]
        assert web.get("/v1/domains").json()["unready"] == ["stall"]
        assert web.get("/readyz").status_code == 503
        assert first_event(server, "flights")["type"] == "ready"
        server.wait_for_every_line()
        assert first_event(server, "stall")["type"] == "ready"
        assert web.get("/readyz").status_code == 200
