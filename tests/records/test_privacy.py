"""A number is planted in calls to a real server, and then searched for in all that is kept."""

import json
import re
import sqlite3
import zipfile
from contextlib import closing
from io import BytesIO

import pytest

from benchmarks.server import serving
from offhook.acts import Hypothesis
from offhook.conversation.conversation import Conversation
from offhook.sound.resample import resample
from offhook.turn import Answer, Said
from offhook_server.lines.cache import open_domain
from tests.support.acted import NOW
from tests.support.domains import written
from tests.support.server import calling, eventually, offhook, offhook_here, operator
from tests.support.speech import piper

DOMAIN = """
greeting: Hello. Which day?
slots:
  day: {values: [Monday, Tuesday]}
  guests: {type: number, min: 1, max: 9999999, ask: For how many guests?}
  account: {type: digits, length: 8, sensitive: true, ask: What is your account number?}
tasks:
  reserve: {slots: [day, guests, account], examples: [I want to reserve]}
"""
NUMBER, IN_WORDS = "73918264", "seven three nine one eight two six four"
CALLS = [
    ["Monday", "two", NUMBER, "yes"],
    ["Tuesday", "three", IN_WORDS, "no", f"it's {IN_WORDS}", "operator", "no"],
    [f"my account is {NUMBER}", "Monday", "four", "repeat that"],
    ["seven three nine won ate two six for", "Monday", "five", "739 1826", "seven tree nine one"],
    ["Monday", "7391826", "what was that", "operator"],
]
_DIGITS = [rf"(?:{digit}|{word})" for digit, word in zip(NUMBER, IN_WORDS.split(), strict=True)]
# Any five of its digits running, and its beginning in words.
TRACE = re.compile(
    "|".join(
        [*(r"[ ,-]{0,2}".join(_DIGITS[at : at + 5]) for at in range(4)), r"seven th?ree nine w?on"]
    ),
    re.IGNORECASE,
)


def traces(text):
    """Ids, digests and measurements are random, and hold any digits now and then."""
    return TRACE.findall(re.sub(r"\d*\.\d+|\b(?=\w*[a-f])[0-9a-f]{16,}\b", "", text))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return written(tmp_path_factory.mktemp("privacy") / "accounts", DOMAIN)


@pytest.mark.slow
def test_a_planted_number_reaches_the_result_and_nothing_else(folder, tmp_path):
    voice = piper("en_US-john-medium")
    with serving(tmp_path, folder, "--record") as server, operator(server) as api:
        for turns in CALLS:
            with calling(server, "") as caller:
                caller.type(*turns)
                assert turns is not CALLS[0] or traces(caller.all("reply")[-2]["text"])
        with calling(server, "") as caller:
            caller.type("Tuesday", "six")
            for key in NUMBER:
                caller.send("dtmf", digit=key)
            assert traces(caller.until("reply")["text"])
        with calling(server, "") as spoken:
            assert spoken.hear_reply()["text"].startswith("This call is recorded.")
            for text in ("On Monday, please.", "Seven guests.", IN_WORDS):
                spoken.say(resample(*voice.speak(text), 16000), real_time=False)
                spoken.hear_reply()
        eventually(lambda: not api.get("/v1/calls?outcome=live").json()["items"])
        calls = eventually(lambda: (found := api.get("/v1/calls").json()["items"])[6:] and found)
        details = [api.get(f"/v1/calls/{call['call_id']}").json() for call in calls]
        outputs = [
            api.get(path).text for path in ("/v1/review", "/v1/inbox/hand-overs", "/metrics")
        ]

    first, _, secret, *_ = details[0]["turns"]
    assert (
        first["has_audio"] and first["record"]["prosody"] and first["record"]["times_ms"]["reply"]
    )
    assert len(first["record"]["nbest"]) > 1 and first["record"]["belief"]["day"]["Monday"] > 0.5
    assert sum(spoken.all("heard")[0]["certainty"].values()) == pytest.approx(1)
    assert spoken.all("heard")[0]["contour_hz"]
    assert secret["record"]["masked"] and not secret["has_audio"]
    assert [row["slots"]["account"] for row in server.results()] == [NUMBER]

    offhook(tmp_path, "learn", folder, "--without", "policy")
    outputs += [server.log, *(json.dumps(each["turns"]) for each in details)]
    outputs += [offhook_here(tmp_path, "calls", verb).stdout for verb in ("list", "show", "export")]
    with closing(sqlite3.connect(tmp_path / "offhook.db")) as database:
        for table in ("calls", "turns", "hand_overs", "flags", "failed_proofs"):
            outputs.append(str(database.execute(f"SELECT * FROM {table}").fetchall()))
        ((model,),) = database.execute("SELECT archive FROM models")
    with zipfile.ZipFile(BytesIO(model)) as archive:
        outputs += [
            archive.read(name).decode() for name in archive.namelist() if ".npz" not in name
        ]
    assert [found for found in map(traces, outputs) if found] == []


def test_no_sentence_that_holds_it_may_be_cached(folder):
    conversation, repeated = Conversation(open_domain(str(folder))), 0
    for turns in CALLS:
        turn = conversation.start(NOW, 0)
        for text in turns[:3]:
            turn = conversation.respond(turn.state, Said((Hypothesis(text),)), NOW)
            while turn.query:
                turn = conversation.respond(turn.state, Answer(), NOW)
            telling = [part for part in turn.reply.parts if traces(part.text)]
            assert all(part.private for part in telling)
            repeated += len(telling)
    assert repeated


def test_the_clinic_keeps_no_words(tmp_path):
    offhook(tmp_path, "chat", "clinic", input="I need a dermatologist for my rash\nThursday\n")
    kept = offhook_here(tmp_path, "calls", "show", "--json").stdout
    assert [turn["record"]["masked"] for turn in json.loads(kept)["turns"]] == [True] * 3
    assert not re.search("rash|dermatolog|Thursday", kept, re.IGNORECASE)
