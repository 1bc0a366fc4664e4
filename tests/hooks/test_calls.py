"""Whole calls against the real store and real hooks."""

import asyncio
import json
import re
import signal
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from dataclasses import replace
from http.server import BaseHTTPRequestHandler

import pytest

from offhook.call import timing
from offhook.domain.loading import load_domain
from offhook.turn import Commit
from offhook_server.hooks import outbox
from offhook_server.store.bookings import proofs
from offhook_server.store.origin import Origin
from tests.support.acted_line import call, calling, switchboard
from tests.support.domains import flights, sample, written
from tests.support.needs import PATIENCE_S, ROOT
from tests.support.server import eventually

TABLE = "book: (day=2099-03-05) (time=19:00) (guests=4)"


@pytest.fixture(autouse=True)
def eager_outbox(monkeypatch):
    monkeypatch.setattr(outbox, "LOOK_EVERY_S", 0.02)
    monkeypatch.setattr(outbox, "LAST_ANSWERS_S", 0.1)


def documented(language):
    page = (ROOT / "docs/writing/hooks.md").read_text()
    return re.findall(rf"```{language}\n(.*?)```", page, re.DOTALL)


class Shop:
    """A service whose answers the test hands out: a status and a body, or an event to wait for."""

    def __init__(self, serve, *answers):
        self.requests = requests = []
        script = iter(answers)

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                requests.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
                if isinstance(answer := next(script), threading.Event):
                    answer.wait(PATIENCE_S)
                    answer = 200, {"ok": True}
                self.send_response(answer[0])
                self.end_headers()
                self.wfile.write(json.dumps(answer[1]).encode())

        self.url = serve(Handler)


def test_of_two_callers_who_were_read_the_last_table_one_gets_it(bistro, records):
    board = switchboard(bistro(""), records)

    async def race():
        async with calling(board, "1") as one, calling(board, "2") as other:
            for line in (one, other):
                await line.say(TABLE)
            return await asyncio.gather(one.say("affirm"), other.say("affirm"))

    said = asyncio.run(race())
    assert sorted(("reference" in text, "just taken" in text) for text in said) == [
        (False, True),
        (True, False),
    ]
    assert "fully booked" in call(board, TABLE)[0]


def test_a_full_flight_is_not_offered(records):
    board = switchboard(flights(), records)
    wish = (
        "book: (origin=Boston) (destination=Denver) (date=2099-03-05) (time=10:00) (passengers=2)"
    )
    _, (first,) = call(board, wish, "affirm")
    group = Commit("book", first["slots"] | {"passengers": "147"})
    records.ledger.record(Origin("agency", "flights", None), 0, group)
    _, (second,) = call(board, wish, "choose(=1)", "affirm")
    assert second["slots"]["flight"] != first["slots"]["flight"]


def test_a_redial_is_asked_whether_it_is_a_second(bistro, records):
    board, turns = switchboard(bistro(""), records), (TABLE.replace("=4", "=1"), "affirm")
    call(board, *turns, caller="555")
    said, results = call(board, *turns, caller="555")
    assert ("a second one" in said, results) == (True, [])
    assert call(board, *turns, "affirm", caller="555")[1]
    assert len(list(records.results())) == 2


def test_an_order_is_changed_and_cancelled_in_later_calls(records):
    pizzeria = sample("pizzeria")
    tasks = {n: t.model_copy(update={"in_hours": ()}) for n, t in pizzeria.tasks.items()}
    spec = pizzeria.spec.model_copy(update={"tasks": tasks})
    board = switchboard(replace(pizzeria, spec=spec), records)
    order = "order: (dish=margherita)#1 (size=large)#1 (method=collection)"
    _, (made,) = call(board, order, "negate", "affirm")
    proof = f"(reference={made['reference']})"
    _, (changed,) = call(board, f"change_order: {proof}", "(size=small)", "affirm")
    _, (cancelled,) = call(board, f"cancel_order: {proof}", "affirm")
    events = (made, changed, cancelled)
    assert [event["action"] for event in events] == ["new", "changed", "cancelled"]
    assert {event["reference"] for event in events} == {made["reference"]}
    assert [event["items"][0]["size"] for event in events[:2]] == ["large", "small"]
    assert "can't find" in call(board, f"cancel_order: {proof}")[0]


def test_a_guesser_who_redials_is_handed_over_and_flagged(bistro, records, monkeypatch):
    monkeypatch.setattr(proofs, "MOST_FOR_A_CALLER", 1)
    board = switchboard(bistro(""), records)
    assert "can't find" in call(board, "cancel: (reference=11111111)", caller="555")[0]
    assert "needs a person" in call(board, "cancel: (reference=22222222)", caller="555")[0]
    assert [row["reason"] for row in records.flags()] == ["guessing"]


def test_an_emergency_is_stored_once(records):
    call(switchboard(sample("dentist"), records), "emergency", "emergency", caller="555")
    assert [(row["reason"], row["caller"]) for row in records.flags()] == [("emergency", "555")]


def test_the_documented_functions_take_a_booking(tmp_path, records):
    folder = written(tmp_path / "bistro", documented("yaml")[0])
    (folder / "hooks.py").write_text(documented("python")[0])
    board = switchboard(load_domain(folder), records)
    late = "(day=2099-03-05) (time=20:30) (guests=8)"
    assert "before eight" in call(board, late)[0]
    _, (result,) = call(board, late, "(time=19:05)", "affirm")
    assert result["slots"]["time"] == "19:00"
    with closing(sqlite3.connect(folder / "diary.db")) as diary:
        assert diary.execute("SELECT reference FROM diary").fetchall() == [(result["reference"],)]


def test_the_documented_receiver_takes_only_what_is_signed(bistro, records, serve, monkeypatch):
    exec(documented("python")[1], receiver := {"__name__": "receiver"})
    hooks = f"commit: '{serve(receiver['Receiver'])}'"
    board = switchboard(bistro(hooks), records)
    _, (result,) = call(board, TABLE, "affirm")
    call(board, f"cancel: (reference={result['reference']})", "affirm")
    made, cancelled = receiver["orders"].values()
    assert made.keys() == json.loads(documented("json")[0]).keys()
    assert (cancelled["action"], cancelled["slots"]) == ("cancelled", made["slots"])

    monkeypatch.setenv("OFFHOOK_WEBHOOK_SECRET", "whsec_" + "x" * 44)
    assert call(switchboard(bistro(hooks), records), TABLE, "affirm")[1] == []
    assert [row["problem"][-3:] for row in records.unknown()] == ["401"]


@pytest.mark.parametrize(
    ("body", "timeout_s"),
    [("raise OSError", 60), ("import threading; threading.gate.wait()", 0.05)],
)
def test_a_check_that_fails_or_hangs_is_a_hand_over(bistro, records, gate, body, timeout_s):
    domain = bistro(f"check: hooks.py:f, timeout_s: {timeout_s}", f"def f(request): {body}")
    assert "can't reach our system" in call(switchboard(domain, records), TABLE)[0]
    assert [row["reason"] for row in records.hand_overs()] == ["unavailable"]


def test_a_refused_commit_frees_its_claim_and_may_be_tried_anew(bistro, records, serve):
    shop = Shop(serve, (200, {"ok": False, "slot": "guests", "message": "No."}), (200, None))
    board = switchboard(bistro(f"commit: '{shop.url}'"), records)
    _, results = call(board, TABLE, "affirm", "(guests=4)", "affirm")
    assert [len(list(rows)) for rows in (results, records.results(), records.refused())] == [1] * 3
    assert len({request["idempotency_key"] for request in shop.requests}) == 2


def test_a_slow_commit_is_unknown_until_its_late_answer(bistro, records, serve, monkeypatch, later):
    monkeypatch.setattr(timing, "STALL_MS", 0)
    shop = Shop(serve, answer := threading.Event())
    board = switchboard(bistro(f"commit: '{shop.url}', timeout_s: 0.05"), records)
    said, results = call(board, TABLE, "affirm")
    assert re.search("moment.*don't count on it", said)
    assert results == []
    eventually(lambda: shop.requests)
    # Even once its lease has lapsed, a request that is under way is not sent again beside itself.
    later(minutes=1)
    with board.attending():
        pass
    answer.set()
    eventually(lambda: list(records.results()))
    assert len(shop.requests) == 1


def test_a_failed_commit_is_sent_again_unchanged_until_it_is_answered(
    bistro, records, serve, later
):
    shop = Shop(serve, (503, None), (502, None), (200, {"ok": False}))
    board = switchboard(bistro(f"commit: '{shop.url}'"), records)
    assert "don't count on it" in call(board, TABLE, "affirm")[0]
    assert "fully booked" in call(board, TABLE)[0]
    with board.attending():
        eventually(lambda: [row["problem"][-3:] for row in records.unknown()] == ["502"])
        later(minutes=1)
        eventually(lambda: list(records.refused()))
    assert shop.requests == [shop.requests[0]] * 3
    assert "fully booked" not in call(board, TABLE)[0]


KILLED = """
import os, signal, sys
from pathlib import Path
from offhook.domain.loading import load_domain
from offhook_server.hooks.outbox import Outbox
from offhook_server.store.records import Records
from tests.support.acted_line import call, switchboard

Outbox.send = lambda *_: os.kill(os.getpid(), signal.SIGKILL)
call(switchboard(load_domain(Path(sys.argv[1])), Records(sys.argv[2])), sys.argv[3], "affirm")
"""


def test_a_kill_between_recording_and_sending_loses_nothing(
    bistro, records, serve, tmp_path, later
):
    shop = Shop(serve, (200, {"ok": True}))
    domain = bistro(f"commit: '{shop.url}'")
    arguments = (domain.sources[0].parent, f"sqlite:///{tmp_path}/offhook.db", TABLE)
    killed = subprocess.run([sys.executable, "-c", KILLED, *arguments], cwd=ROOT, check=False)
    assert (killed.returncode, shop.requests) == (-signal.SIGKILL, [])
    (unknown,) = records.unknown()
    later(hours=1)
    with switchboard(domain, records).attending(), switchboard(domain, records).attending():
        eventually(lambda: list(records.results()))
    assert [request["reference"] for request in shop.requests] == [unknown["reference"]]
