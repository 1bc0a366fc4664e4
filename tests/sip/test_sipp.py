"""A hundred calls from SIPp, in real time."""

import asyncio
import re
import subprocess
from pathlib import Path

import pytest

from tests.support import needs
from tests.support.sip_line import is_free, sip_line
from tests.support.sip_phone import HOST
from tests.support.virtual_loop import run, until

CALLS = 100
RTP_PORTS = range(22_000, 22_200)


async def make_calls(folder, lost_percent):
    async with sip_line(max_calls=CALLS, rtp_ports=RTP_PORTS) as line:
        idle, free = asyncio.all_tasks(), list(filter(is_free, RTP_PORTS))
        command = [needs.program("sipp"), f"{HOST}:{line.port}", "-s", "flights", "-nostdin"]
        command += ["-sf", Path(__file__).with_name("sipp_call.xml"), "-lost", lost_percent]
        command += ["-i", HOST, "-mi", HOST, "-ci", HOST, "-bind_local"]
        command += ["-p", next(filter(is_free, range(23_000, 24_000)))]
        command += ["-m", CALLS, "-r", 30, "-l", 30, "-max_invite_retrans", 7, "-trace_err"]
        options = {"cwd": folder, "capture_output": True, "text": True, "timeout": needs.PATIENCE_S}
        done = await asyncio.to_thread(subprocess.run, list(map(str, command)), **options)
        assert re.search(rf"Successful call.*\| +{CALLS} ", done.stdout), done.stdout + done.stderr
        await until(lambda: asyncio.all_tasks() == idle, needs.PATIENCE_S)
        assert line.endings == ["hangup"] * CALLS
        assert line.switchboard.calls == 0
        assert all(map(is_free, free))


@pytest.mark.parametrize("lost_percent", [0, 10])
def test_every_call_completes_and_nothing_is_left(tmp_path, lost_percent):
    run(make_calls(tmp_path, lost_percent), asyncio.new_event_loop)
