"""What needs a person: the list, its words and its routes."""

from types import SimpleNamespace

import pytest
from fastapi import APIRouter, FastAPI
from fastapi.testclient import TestClient

from offhook.acts import Act
from offhook.domain.loading import load_domain
from offhook.turn import Commit, HandOver, Refusal
from offhook_server.store.archive import Which
from offhook_server.store.origin import Origin
from offhook_server.web.console.day.clashes import Clashes
from offhook_server.web.console.figures import add_figures
from offhook_server.web.console.needs import add_needs
from tests.support.domains import flights
from tests.support.needs import ROOT
from tests.support.stored import stored_call, turn

TRIP = {"origin": "Boston", "destination": "Denver"}


@pytest.fixture(scope="module")
def served():
    domains = {"flights": flights(), "clinic": load_domain(ROOT / "models" / "clinic")}
    return {name: SimpleNamespace(domain=domain) for name, domain in domains.items()}


@pytest.fixture
def api(store, served, later):
    app, router = FastAPI(), APIRouter(prefix="/v1")
    add_needs(router, store.needs, served, Clashes(store, served))
    add_figures(router, store.trends, served)
    app.include_router(router)
    return TestClient(app, base_url="http://testserver/v1")


def call(store, domain="flights", caller=None, outcome="hand_over"):
    return Origin(stored_call(store, domain=domain, outcome=outcome), domain, caller)


def ask_for_a_person(store, **options):
    store.add_hand_over(origin := call(store, **options), HandOver("asked", "book", TRIP))
    return origin


def call_back(store, origin):
    store.ledger.record(origin, 9, Commit("callback", {"phone": "4125550147"}, second=True))


def listed(api, **query):
    return api.get("needs", params=query).json()["items"]


def tick(api, need, done=True):
    body = {"done": done, "parts": need["parts"]}
    assert api.put(f"needs/{need['call_id']}", json=body).status_code == 204


def test_a_hand_over_and_its_call_back_are_one_item_and_are_ticked_together(store, api):
    call_back(store, ask_for_a_person(store, caller="+16175550100"))
    (need,) = listed(api)
    assert need["title"] == "Wants a call back"
    assert [(phone["dial"], phone["source"]) for phone in need["phones"]] == [
        ("4125550147", "callback"),
        ("+16175550100", "caller"),
    ]
    assert [detail["value"] for detail in need["details"]] == ["Boston", "Denver"]
    tick(api, need)
    assert not any(store.inbox.open_counts(None).values())
    (done,) = listed(api, done=True)
    assert done["done_at"] and not listed(api)
    tick(api, done, False)
    assert listed(api) == [need] and not listed(api, done=True)


def test_what_comes_after_the_list_was_read_is_not_ticked_unseen(store, api):
    origin = ask_for_a_person(store)
    (seen,) = listed(api)
    call_back(store, origin)
    tick(api, seen)
    (need,) = listed(api)
    assert need["title"] == "Wants a call back" and not listed(api, done=True)
    assert api.put(f"needs/{origin.call_id}", json={"done": True}).status_code == 204
    assert not listed(api)


def test_every_tray_but_bookings_and_questions_is_on_the_list(store, api):
    reasons = "misunderstood stalled too_much unproven unavailable refused late_note"
    for reason in (*reasons.split(), "commit_failed", "commit_refused", "of_a_later_release"):
        store.add_hand_over(call(store), HandOver(reason, "book", TRIP | {"item 1": "a bag"}))
    store.add_flag(call(store), "guessing")
    store.add_trouble("flights", "calendar", "the calendar of Jo cannot be read: 404")
    store.add_trouble("flights", "message", "a message is held up: `sms`: no credit")
    store.ledger.record(call(store), 0, Commit("book", TRIP), True)
    refused = store.ledger.record(call(store, "gone"), 0, Commit("book", {"a_b": "1"}), True)
    store.ledger.settle(refused, Refusal("hook", message="We are full."))
    store.ledger.record(call(store), 0, Commit("book", TRIP | {"passengers": "2"}))
    store.add_question(call(store), "do you sell hats")
    counts, needs = store.inbox.open_counts(None), listed(api)
    assert len(needs) == sum(counts.values()) - counts["results"] - counts["questions"] == 15
    assert api.get("alarm").json() == {"open": 15, "emergencies": 0, "latest": []}
    for need in needs:
        words = " ".join((need["title"], *need["happened"], need["advice"]))
        assert "_" not in words and "`" not in words and not need["advice"].startswith("Ring")
    assert "We are full." in needs[0]["happened"][0]
    assert [need["title"] for need in needs if not need["has_call"]] == [
        "A message has not gone out",
        "A calendar cannot be read",
    ]


def test_emergencies_come_first_on_every_page_and_sound_on_every_line(store, api):
    store.add_flag(urgent := call(store, "clinic", "6175550100"), "emergency")
    store.add_flag(urgent, "emergency")
    others = [ask_for_a_person(store).call_id for _ in range(4)]
    found, query = [], {"limit": 2}
    while query.get("cursor", True):
        page = api.get("needs", params=query).json()
        found, query["cursor"] = found + page["items"], page["next"]
    assert [need["call_id"] for need in found] == [urgent.call_id, *reversed(others)]
    assert found[0]["happened"] == [
        "The caller spoke of an emergency. The line told them to ring 911."
    ]
    alarm = api.get("alarm", params={"domain": "flights"}).json()
    assert alarm == {"open": 4, "emergencies": 1, "latest": found[:1]}
    tick(api, found[0])
    assert api.get("alarm").json()["emergencies"] == 0


def test_an_emergency_quotes_only_the_turn_that_raised_it_and_only_from_the_record(store, api):
    alarming = {"acts": (Act("emergency"),)}
    said = turn("to Denver"), turn("he has stopped breathing", **alarming)
    masked = {"question": "hello", "masked": True, **alarming}, False
    for turns in (said, [masked]):
        store.add_flag(Origin(stored_call(store, *turns), "flights", None), "emergency")
    assert [need["said"] for need in listed(api)] == [[], ["he has stopped breathing"]]
    store.archive.delete(Which())
    assert [need["said"] for need in listed(api)] == [[], []]


@pytest.mark.parametrize("caller", ["anonymous", "javascript:1234567", "*21*900#", "..."])
def test_a_caller_id_that_is_no_number_is_not_dialled(store, api, caller):
    ask_for_a_person(store, caller=caller)
    assert listed(api)[0]["phones"] == [{"written": caller, "dial": None, "source": "caller"}]


def test_a_hand_over_says_what_the_caller_wanted(store, api):
    store.add_hand_over(call(store, "clinic"), HandOver("unproven", "cancel", {}))
    store.add_hand_over(call(store, "cafe"), HandOver("asked", "order", {"item 1": "latte, 2"}))
    assert [need["details"] for need in listed(api)] == [
        [{"label": "2 \u00d7", "value": "latte"}],
        [{"label": "Wanted to", "value": "cancel"}],
    ]


def test_an_item_outlasts_its_calls_record(store, api):
    call_back(store, ask_for_a_person(store, caller="+14125550147"))
    store.archive.delete(Which())
    (need,) = listed(api)
    assert (need["has_call"], len(need["phones"])) == (False, 1)


def test_bad_requests_are_refused(store, api):
    other = ask_for_a_person(store).call_id
    theirs = listed(api)[0]["parts"]
    mine = ask_for_a_person(store).call_id
    assert api.put(f"needs/{mine}", json={"done": True, "parts": theirs}).status_code == 404
    assert api.put(f"needs/{other}", json={"done": "yes"}).status_code == 422
    assert api.get("needs?cursor=1.2").status_code == 422
    assert len(listed(api, cursor=f"1.{'9' * 17}.a")) == 2


def test_an_emergency_whose_server_died_is_not_abandoned(store, later):
    store.add_flag(call(store, outcome=None), "emergency")
    store.scribe.close()
    later(minutes=5)
    store.scribe.mark_lost()
    assert [each.outcome for each in store.archive.calls(Which(), 5)] == ["emergency"]


def test_stuck_questions_are_in_the_lines_words(store, api):
    asked = ("request origin", "read_back", "confirm date", "request phone", "request old_name")
    stored_call(store, *(turn("eh", question=each, trouble="silence") for each in asked))
    assert {each["wording"] for each in api.get("stuck?days=7").json()} == {
        "\u201cWhere are you flying from?\u201d",
        "Reading it all back for a yes",
        "Asking for a yes to the date",
        "\u201cWhat number can they reach you on?\u201d",
        "Asking for the old name",
    }
