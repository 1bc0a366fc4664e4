"""One `offhook serve` with a certificate, called by baresip, Linphone and Chromium."""

import re
import subprocess
from contextlib import closing
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from benchmarks.server import OFFHOOK, serving
from offhook_server.store.records import Records
from tests.support.browser import PLAIN_HOST, button, chromium, new_page, replies, type_turn
from tests.support.sip_peers import Baresip, book, linphone, private_network, wait_for
from tests.support.speech import english, piper, whisper

pytestmark = pytest.mark.slow

LINE = "sip:flights@127.0.0.1:5061;transport=tls"


@pytest.fixture(scope="module")
def inside():
    with private_network() as prefix:
        yield prefix


@pytest.fixture(scope="module")
def server(inside, pair, tmp_path_factory):
    # No model can be fetched from inside.
    whisper(), piper()
    options = [*pair.options, "--sip-tls-port", 5061, "--sip-encryption", "required"]
    options += ["--allow-host", PLAIN_HOST]
    folder = tmp_path_factory.mktemp("line")
    with serving(folder, "flights", *options, program=[*inside, *OFFHOOK]) as server:
        assert f"Dial {LINE} " in server.log
        yield server
    assert not re.search("Traceback|inline:|PRIVATE KEY", server.log), server.log


def test_baresip_books_by_voice(inside, server, authority, tmp_path):
    request = english("I'd like to book two tickets from Boston to Denver tomorrow at ten AM.")
    account = "<sip:105@127.0.0.1;transport=tls>;regint=0;mediaenc=srtp-mand"
    more = ["module srtp.so", "module rtcpsummary.so", f"sip_cafile {authority.root}"]
    with (
        closing(Records(f"sqlite:///{server.data_dir}/offhook.db")) as records,
        Baresip(inside, tmp_path / "phone", account, more=more) as phone,
    ):
        phone.dial(LINE)
        phone.expect("SRTP is Enabled")
        book(phone, request, english("Yes, please."), lambda: list(records.results()))
        phone.tell("/hangup")
        # It has a round trip only if its own reports were opened, and it could open the line's.
        assert float(phone.expect(r"EX=BareSip.*DL=([\d.]+)")[1]) > 0
    [booking] = server.results()
    wanted = {"origin": "Boston", "destination": "Denver", "time": "10:00", "passengers": "2"}
    assert booking["caller"] == "105" and wanted.items() <= booking["slots"].items()


def test_linphone_checks_the_certificate_and_is_heard_and_answered(
    inside, server, authority, tmp_path
):
    more = f"sip_tls_port=-1\nroot_ca={authority.root}\nverify_server_certs=1\nverify_server_cn=1\n"
    more += "media_encryption=srtp\nmedia_encryption_mandatory=1\nuse_rfc2833=1\nuse_info=0\n"
    with linphone(inside, tmp_path, "unused", more) as phone:
        phone.tell("soundcard use files\nrecord heard.wav")
        # It matches a certificate's names, but not its addresses.
        phone.tell(f"call {LINE.replace('127.0.0.1', 'localhost')}")
        phone.listen_for("how can i help")
        phone.tell("0")
        wait_for(lambda: server.results("hand-over"), lambda: server.log + phone.log)
        phone.tell("terminate")
        phone.expect(r"ended \(No error\)")


def test_chromium_gets_the_microphone_by_https_and_calls(inside, server):
    with (
        chromium("--use-fake-device-for-media-stream", inside=inside) as browser,
        new_page(browser, permissions=["microphone"], ignore_https_errors=True) as page,
    ):
        page.goto(f"https://{PLAIN_HOST}:{urlsplit(server.url).port}")
        with page.expect_websocket() as opened:
            button(page, "Call").click()
        assert opened.value.url.startswith("wss://")
        expect(page.get_by_role("meter")).not_to_have_attribute("aria-valuenow", "0")
        type_turn(page, "a flight from Boston to Denver")
        expect(replies(page).last).to_contain_text(re.compile("day|date|when", re.IGNORECASE))


def test_the_health_check_finds_out_that_it_is_https(inside, server):
    command = [*inside, *OFFHOOK, "ready", "--port", str(urlsplit(server.url).port)]
    done = subprocess.run(command, capture_output=True, text=True)
    assert server.url.startswith("https://") and done.returncode == 0, done.stderr
