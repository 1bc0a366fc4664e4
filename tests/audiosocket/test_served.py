"""`offhook serve` with the stand-in for Asterisk, in real time. The caller is Piper."""

import asyncio
import shutil
import subprocess
from contextlib import closing

import pytest

from benchmarks.server import serving
from offhook_server.lines.cache import open_with_folder
from offhook_server.store.records import Records
from tests.support import needs
from tests.support.asterisk import NUMBER, dialling
from tests.support.server import eventually
from tests.support.sip_peers import recognised
from tests.support.speech import english, whisper
from tests.support.virtual_loop import until

pytestmark = pytest.mark.slow


@pytest.fixture
def server(tmp_path):
    domain = shutil.copytree(open_with_folder("flights")[1], tmp_path / "flights")
    with (domain / "domain.yaml").open("a") as spec:
        spec.write('operator: "300"\n')
    with serving(tmp_path, domain, "--audiosocket-port", 0) as server:
        yield server
    assert "Traceback" not in server.log, server.log


def announced_by_libcurl(server):
    url = f"http://127.0.0.1:{server.audiosocket_port}/call"
    command = [needs.program("curl"), "-s", "--noproxy", "*", "-d", "to=200&from=%2B1555", url]
    return subprocess.check_output(command, timeout=30)


def test_a_spoken_booking_with_a_barge_in_keys_and_a_hand_over(server):
    """The hand-over comes after SIGTERM, which lets calls finish and refuses new ones."""
    assert len(announced_by_libcurl(server)) == 36
    request = english("I'd like to book two tickets from Boston to Denver tomorrow at ten AM.")
    yes, rung = english("Yes, please."), []
    # Loaded now, since the line hangs up on a caller who is silent for long.
    whisper()

    async def desk(extension):
        rung.append(extension)
        return True

    async def call(records):
        caller = dialling(server.audiosocket_port, dial=desk)
        await caller.hear_a_word()
        await caller.say(request)
        greeting = caller.heard()
        for speech in (yes, yes, request, yes, yes, yes):
            last_reply = len(caller.frames)
            await caller.hear_out()
            if list(records.results()):
                break
            await caller.say(speech)
        # A busy server may pause between the sentences of a reply.
        while "reference" not in await asyncio.to_thread(recognised, caller.heard(last_reply)):
            await caller.hear_out()
        server.process.terminate()
        await until(lambda: "stopping: waiting" in server.log)
        assert await dialling(server.audiosocket_port).ending == "overflow"
        caller.press("0")
        return greeting, await asyncio.wait_for(caller.ending, 60)

    with closing(Records(f"sqlite:///{server.data_dir}/offhook.db")) as records:
        greeting, ending = asyncio.run(call(records))
    (booking,) = server.results()
    wanted = {"origin": "Boston", "destination": "Denver", "time": "10:00", "passengers": "2"}
    assert wanted.items() <= booking["slots"].items() and booking["caller"] == NUMBER
    assert "help" not in recognised(greeting), "the greeting was not cut short"
    assert (ending, rung) == ("answered", ["300"])
    assert server.process.wait(30) == 0
    eventually(lambda: "call ended: transferred" in server.log)
