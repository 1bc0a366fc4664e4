"""The operator's API on a real server."""

import subprocess
import sys
from collections import defaultdict
from contextlib import closing
from pathlib import Path

import httpx
import pytest

from benchmarks.server import serving
from offhook.acts import Act
from offhook.turn import Commit, Refusal
from offhook_server.store.origin import Origin
from offhook_server.store.records import Records
from offhook_server.web.access import PUBLIC
from tests.support.server import calling, eventually, offhook, operator
from tests.support.stored import stored_call, turn


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("api"), "flights") as running:
        yield running
    assert "Traceback" not in running.log, running.log


@pytest.fixture
def api(server):
    with operator(server) as client:
        yield client


@pytest.fixture
def records(server):
    with closing(Records(f"sqlite:///{server.data_dir}/offhook.db")) as opened:
        yield opened


def test_every_operator_route_refuses_a_missing_or_wrong_token(server, api, records):
    paths = api.get("/openapi.json").json()["paths"] | {"/metrics": ["get"]}
    known = {"call_id": stored_call(records, turn("hello", audio=True)), "number": 1, "item_id": 1}
    routes = [(method, path) for path in paths for method in paths[path] if path not in PUBLIC]
    assert len(routes) >= 14
    for method, path in routes:
        url = server.url + path.format_map(defaultdict(lambda: 1, known, tray="results"))
        for given in (
            None,
            "Bearer",
            "Bearer wrong",
            f"Basic {server.token}",
            f"Bearer {server.token}x",
        ):
            headers = {"Authorization": given} if given else {}
            answer = httpx.request(
                method, url, headers=headers, params={"token": server.token}, trust_env=False
            )
            assert answer.status_code == 401, (method, path, given)
    assert api.get(f"/v1/calls/{known['call_id']}").headers["cache-control"] == "no-store"


def test_a_live_call_is_seen_and_then_its_outcome(server, api):
    with calling(server) as caller:
        caller.type("from Boston to Denver on Friday at 10 am for two")
        url = f"/v1/calls/{caller.all('ready')[0]['call']}"
        live = eventually(lambda: (found := api.get(url).json()).get("turns") and found)
        assert live["call"]["outcome"] == "live" and api.delete(url).status_code == 409
        caller.type("yes", "goodbye")
    ended = eventually(lambda: (found := api.get(url).json())["call"]["reason"] and found)
    assert (ended["call"]["outcome"], ended["call"]["via"]) == ("result", "web")
    assert ended["results"][0]["reference"] == caller.all("result")[0]["reference"]
    assert ended["results"][0]["slots"]["destination"] == "Denver"
    assert ended["turns"][1]["record"]["action"][0] == "commit"
    metrics = api.get("/metrics").text
    assert 'offhook_calls_total{domain="flights",outcome="result",via="web"} 1' in metrics
    assert 'offhook_stage_seconds_count{stage="dialogue"}' in metrics


@pytest.mark.parametrize("domain", ["flights", "no longer served"])
def test_a_call_shows_of_its_results_only_what_its_turns_show(api, records, domain):
    said = turn(
        "a tea on Monday", acts=(Act("inform", "day", "Monday"), Act("inform", "drink", "tea"))
    )
    origin = Origin(stored_call(records, said, turn("", masked=True), domain=domain), domain, None)
    slots = {"day": "Monday", "born": "1984-07-22", "note": "card 4111 1111"}
    order = Commit("order", slots, ({"drink": "tea", "for": "Quentin"},), second=True)
    pending = records.ledger.record(origin, 0, order, to_send=True)
    records.ledger.settle(pending, Refusal("hook", message="Nobody was born on 1984-07-22."))
    records.ledger.record(origin, 1, Commit("callback", {"phone": "5550104471"}, second=True))

    answer = api.get(f"/v1/calls/{origin.call_id}")
    first, callback = answer.json()["results"]
    assert (first["slots"], first["items"]) == ({"day": "Monday"}, [{"drink": "tea"}])
    assert (first["withheld"], callback["withheld"]) == (["for", "born", "note"], ["phone"])
    inbox = "".join(api.get(f"/v1/inbox/{tray}").text for tray in ("refused", "callbacks"))
    for secret in ("1984-07-22", "4111 1111", "Quentin", "5550104471"):
        assert secret in inbox and secret not in answer.text


def test_a_booking_is_erased_by_its_reference_or_number(api, records):
    def erase(**body):
        return api.post("/v1/erasures", json=body)

    origin = Origin(stored_call(records, caller="+14125550147"), "flights", "+14125550147")
    reference = records.ledger.record(origin, 0, Commit("book", {"name": "Quentin"})).reference
    for unclear in ({}, {"phone": ""}, {"phone": "4125550147", "reference": reference}):
        assert erase(**unclear).status_code == 422
    refused = erase(reference=reference)
    assert refused.status_code == 409 and "still stands" in refused.text
    assert erase(reference=reference, dry_run=True).json()["calls"] == [origin.call_id]
    erased = erase(phone="(412) 555-0147", force=True).json()
    assert (erased["results"][0]["reference"], erased["overwritten"]) == (reference, True)
    assert reference not in api.get("/v1/inbox/results").text
    assert erase(reference=reference).status_code == 404
    assert api.get(f"/v1/calls/{origin.call_id}").status_code == 404


def test_pages_follow_one_another(api, records):
    made = [stored_call(records, turn(f"call {n}", n / 10), domain="paged") for n in range(5)]
    for path in ("/v1/calls", "/v1/review"):
        seen, query = [], {"domain": "paged", "limit": 2}
        while query.get("cursor", True):
            page = api.get(path, params=query).json()
            seen += [item["call_id"] for item in page["items"]]
            query["cursor"] = page["next"]
        assert seen == (made[::-1] if path == "/v1/calls" else made)


@pytest.mark.parametrize(
    ("act", "outcome"),
    [
        (("inform", "destination", "new york city"), "New York"),
        (("inform", "time", "half past two pm"), "14:30"),
        (("inform", "time", "14:30"), "14:30"),
        (("inform", "date", "2030-03-08"), "2030-03-08"),
        (("inform", "passengers", "two"), "2"),
        (("inform", "destination", "Atlantis"), "'Atlantis' is not a value of destination"),
        (("inform", "colour", "red"), "needs one of the slots"),
        (("shout", None, None), "no act 'shout'"),
    ],
)
def test_a_correction_is_spelled_as_the_domain_does_or_refused(api, records, act, outcome):
    url = f"/v1/calls/{stored_call(records, turn('mumble'))}/turns/1/label"
    answer = api.put(url, json={"acts": [dict(zip(("act", "slot", "value"), act, strict=True))]})
    assert outcome in (answer.json()["acts"][0]["value"] if answer.is_success else answer.text)
    assert answer.status_code == (409 if " " in outcome and outcome != "New York" else 200)


def test_a_masked_turn_takes_no_words_and_a_large_body_is_refused(api, records):
    url = f"/v1/calls/{stored_call(records, turn('', masked=True))}/turns/1/label"
    assert api.put(url, json={"text": "a secret"}).status_code == 409
    assert api.put(url, json={"text": "x" * 70_000}).status_code == 413


@pytest.mark.slow
def test_schemathesis_finds_nothing(server, records, tmp_path):
    call_id = stored_call(records, turn("hello", audio=True))
    settings = f'[parameters]\ncall_id = "{call_id}"\nnumber = 1\nname = "flights"\n'
    (tmp_path / "schemathesis.toml").write_text(settings)
    done = subprocess.run(
        [
            *(Path(sys.executable).with_name("schemathesis"), "run", f"{server.url}/openapi.json"),
            *("--header", f"Authorization: Bearer {server.token}", "--seed", "1"),
            *("--max-examples", "15", "--phases", "coverage,fuzzing", "--exclude-method", "DELETE"),
            # That would train the line, beside every later test.
            *("--exclude-name", "POST /v1/domains/{name}/learning"),
        ],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout


def test_a_new_token_ends_the_old_one(server, api):
    old, server.token = server.token, offhook(server.data_dir, "token").stdout.strip()
    assert api.get("/v1/calls").status_code == 401
    with operator(server) as renewed:
        assert renewed.get("/v1/calls").status_code == 200
    kept = b"".join(file.read_bytes() for file in server.data_dir.glob("offhook.db*"))
    assert old.encode() not in kept and server.token.encode() not in kept
