"""`offhook serve` with a stand-in for each carrier, in real time. The caller is Piper."""

import asyncio
import shutil
from contextlib import closing

import pytest

from benchmarks.carrier_stand_in import AUTH_TOKEN, PUBLIC_URL, SETTINGS, Telnyx, Twilio
from benchmarks.server import serving
from offhook_server.lines.cache import open_with_folder
from offhook_server.store.records import Records
from tests.support.carrier_line import calling
from tests.support.speech import english
from tests.support.virtual_loop import until

DESK = "+16175550199"


@pytest.mark.slow
def test_each_carrier_books_by_voice_with_a_barge_in_keys_and_a_hand_over(tmp_path):
    request = english("I'd like to book two tickets from Boston to Denver tomorrow at ten AM.")
    yes = english("Yes, please.")
    domain = shutil.copytree(open_with_folder("flights")[1], tmp_path / "flights")
    with (domain / "domain.yaml").open("a") as spec:
        spec.write(f"operator: '{DESK}'\n")

    both_begun = asyncio.Barrier(2)

    def stored(number):
        return [row for row in records.results() if row["caller"] == number]

    async def call(carrier, number, dial_status):
        phone = carrier([server.url], number)
        phone.dial_status = dial_status
        async with calling(phone, speaks=True) as caller:
            await caller.hear_begin()
            await caller.say(request)
            # All the rest is done by a server that has been told to stop.
            if await both_begun.wait():
                server.process.terminate()
            # A busy server may not have heard it yet.
            await until(lambda: phone.clears, 60)
            for speech in (yes, yes, request, yes, yes, yes):
                await caller.hear_begin()
                if stored(number):
                    break
                await caller.hear_out(1.2)
                await caller.say(speech)
            await asyncio.sleep(1)
            await phone.press("0")
            await until(lambda: phone.dials, 60)
            if dial_status == "busy":
                await caller.hear_out(1.2)
                # A key in a gap of the read-back is too early, and the line reads it again.
                while len(stored(number)) < 2:
                    await phone.press("1")
                    await caller.hear_out(1.2)
            assert await until(lambda: phone.ending, 60) == "hangup"
        assert (phone.dials[0][0].text, phone.cut_s) == (DESK, 0)
        return phone.tokens

    async def both():
        calls = call(Twilio, "+16175550101", "busy"), call(Telnyx, "+16175550102", "completed")
        return await asyncio.gather(*calls)

    with (
        serving(tmp_path, domain, "--drain-seconds", 500, env=SETTINGS) as server,
        closing(Records(f"sqlite:///{tmp_path}/offhook.db")) as records,
    ):
        first, second = asyncio.run(both())
        (booking, call_back), (other,) = stored("+16175550101"), stored("+16175550102")
    wanted = {"origin": "Boston", "destination": "Denver", "time": "10:00", "passengers": "2"}
    assert all(wanted.items() <= row["slots"].items() for row in (booking, other))
    assert call_back["call_id"] == booking["call_id"] and "phone" in call_back["slots"]
    assert f"Have Twilio POST its calls to {PUBLIC_URL}/carriers/twilio" in server.log
    assert "ended: transferred" in server.log
    assert not [each for each in ("Traceback", AUTH_TOKEN, *first, *second) if each in server.log]
