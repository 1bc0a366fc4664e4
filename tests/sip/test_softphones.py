"""`offhook serve` with baresip, Linphone and Kamailio, in real time. The caller is Piper."""

import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from benchmarks.server import OFFHOOK, serving
from offhook_server.lines.cache import open_with_folder
from offhook_server.store.records import Records
from tests.support.needs import ROOT
from tests.support.sip_peers import (
    Baresip,
    book,
    kamailio,
    linphone,
    private_network,
    recognised,
    wait_for,
)
from tests.support.speech import english, piper, whisper

PASSWORD, TRUNK_PASSWORD = "phone-secret", "trunk-secret"
LINE = "sip:flights@127.0.0.1:5060"
GREETING = "how can i help"


@pytest.fixture(scope="module")
def inside():
    with private_network() as prefix:
        yield prefix


@pytest.fixture(scope="module")
def pbx(inside, tmp_path_factory):
    with kamailio(
        inside, tmp_path_factory.mktemp("pbx") / "k", ROOT / "tests/sip/kamailio.cfg"
    ) as k:
        yield k


@pytest.fixture(scope="module")
def server(inside, pbx, tmp_path_factory):
    # No model can be fetched from inside.
    whisper(), piper()
    folder = tmp_path_factory.mktemp("line")
    domain = shutil.copytree(open_with_folder("flights")[1], folder / "flights")
    with (domain / "domain.yaml").open("a") as spec:
        spec.write("operator: sip:desk@127.0.0.1:5080\n")
    options = ["--sip-port", 5060, "--sip-number", "200=flights"]
    options += ["--sip-register", "sip:line@127.0.0.1:5070"]
    env = {"OFFHOOK_SIP_PASSWORD": PASSWORD, "OFFHOOK_SIP_REGISTER_PASSWORD": TRUNK_PASSWORD}
    with serving(folder, domain, *options, program=[*inside, *OFFHOOK], env=env) as server:
        assert f"Dial {LINE} " in server.log
        yield server
    assert not re.search(f"Traceback|{PASSWORD}|{TRUNK_PASSWORD}", server.log), server.log
    pbx.expect("bound line for 0")


def account(number, more="regint=0"):
    return f"<sip:{number}@127.0.0.1>;auth_pass={PASSWORD};{more}"


@pytest.mark.slow
def test_baresip_books_a_flight_in_each_codec(inside, server, tmp_path):
    request = english("I'd like to book two tickets from Boston to Denver tomorrow at ten AM.")
    yes = english("Yes, please.")

    def call(codec, number):
        def booked():
            return any(row["caller"] == number for row in list(records.results()))

        with Baresip(inside, tmp_path / codec, account(number, "regint=60"), codec=codec) as phone:
            phone.expect(r"200 OK.*\[1 binding\]")
            phone.dial(LINE)
            phone.expect(f"Set audio decoder: {codec}")
            heard = book(phone, request, yes, booked)
            phone.tell("/hangup")
            phone.expect(r"(?s)200 OK[^#]*CSeq: \d+ BYE")
        return heard

    numbers = {"PCMU": "101", "PCMA": "102", "G722": "103"}
    database = f"sqlite:///{server.data_dir}/offhook.db"
    with closing(Records(database)) as records, ThreadPoolExecutor(3) as side_by_side:
        calls = list(side_by_side.map(call, numbers, numbers.values()))
    wanted = {"origin": "Boston", "destination": "Denver", "time": "10:00", "passengers": "2"}
    bookings = [row for row in server.results() if row["task"] == "book"]
    assert sorted(row["caller"] for row in bookings) == list(numbers.values())
    assert all(wanted.items() <= row["slots"].items() for row in bookings), bookings
    told = {"boston", "denver", "ten", "passengers", "dollars", "book", "flight", "reference"}
    for heard in calls:
        words = " ".join(map(recognised, heard[1:]))
        # With nothing to prime it, Whisper gets a word wrong now and then.
        assert len(told.intersection(words.split())) >= len(told) - 2, words


def test_linphone_calls_over_tcp_and_hears_the_greeting(inside, server, tmp_path):
    with linphone(inside, tmp_path, PASSWORD) as phone:
        phone.tell("soundcard use files\nrecord heard.wav")
        phone.tell(f"call {LINE};transport=tcp")
        phone.listen_for(GREETING)
        phone.tell("terminate")
        phone.expect(r"ended \(No error\)")


def test_a_call_through_kamailio_is_held_and_then_transferred(inside, pbx, server, tmp_path):
    wait_for(lambda: "registered sip:line@" in server.log, lambda: server.log + pbx.log)
    with (
        Baresip(
            inside, tmp_path / "desk", account("desk", "regint=0;answermode=auto"), 5080
        ) as desk,
        Baresip(inside, tmp_path / "caller", account("104")) as caller,
    ):
        caller.dial("sip:200@127.0.0.1:5070")
        caller.listen()
        caller.tell("/hold")
        caller.expect("a=recvonly")
        caller.tell("/resume")
        pbx.expect("(?s)(relayed ACK.*){3}")
        caller.tell("/sndcode 0")
        desk.expect("Call established: sip:104@")
        wait_for(lambda: "ended: transferred" in server.log, lambda: server.log + caller.log)
    pbx.expect("relayed REFER")
    pbx.expect("(?s)(bound line for 300.*){2}")
    assert [row["caller"] for row in server.results("hand-over")] == ["104"]
