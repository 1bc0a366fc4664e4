"""The voice makes predicted sentences beforehand, and only with time to spare."""

import asyncio
import sys
from dataclasses import replace

import numpy as np
import pytest

from benchmarks.server import serving
from offhook.learning.replies import fit_replies
from offhook_server.lines.cache import open_domain, write_trained
from offhook_server.speech.frames import Frame
from offhook_server.speech.service import Speech
from offhook_server.speech.settings import SpeechSettings
from offhook_server.speech.supervisor import Supervisor
from tests.support.server import calling, eventually

RATE = 8000
# `offhook`, but it logs each job that the voice has finished, and the end of each preparation.
WATCHED = """
import sys
from offhook_server.cli.main import offhook
from offhook_server.speech.supervisor import Process
from offhook_server.speech.voices import Voices

ask, prepare = Process.ask, Voices.prepare

async def asking(self, job, patience_s):
    reply = await ask(self, job, patience_s)
    if "text" in job.fields:
        print("made", job.fields["lane"], job.fields["text"], sep="|", file=sys.stderr, flush=True)
    return reply

async def preparing(*arguments):
    await prepare(*arguments)
    print("all prepared", file=sys.stderr, flush=True)

Process.ask, Voices.prepare = asking, preparing
offhook()
"""


class HeldWorker:
    """Finishes a job only when it is told to."""

    fate = None

    def __init__(self):
        self.jobs, self.patience_s = {}, {}

    async def ask(self, job, patience_s):
        key = job.fields["lane"], job.fields["text"]
        self.jobs[key], self.patience_s[key] = asyncio.Event(), patience_s
        await self.jobs[key].wait()
        return Frame({}, np.ones(8, np.float32))

    async def finish(self, *key):
        self.jobs[key].set()
        await settled()


async def settled():
    for _ in range(20):
        await asyncio.sleep(0)


async def begun(work):
    task = asyncio.create_task(work)
    await settled()
    return task


def held_speech(has_lanes=True):
    speech, worker = Speech(SpeechSettings(voice="held")), HeldWorker()
    speech.voices._voices["held"] = voice = Supervisor("held", (), threads=1, has_lanes=has_lanes)
    voice._report(worker, None)
    return speech, worker


def test_it_waits_for_an_idle_voice_and_no_reply_waits_for_it():
    async def run():
        speech, worker = held_speech()
        await begun(speech.voices.speak("Hello.", RATE))
        preparing = await begun(speech.voices.prepare(["Hello.", "Where to?", "When?"], RATE))
        assert list(worker.jobs) == [("now", "Hello.")]
        await worker.finish("now", "Hello.")
        assert list(worker.jobs)[1:] == [("spare", "Where to?")]
        assert worker.patience_s["spare", "Where to?"] is None
        for due in ("now", "soon", "later"):
            reply = await begun(speech.voices.speak(f"Due {due}.", RATE, due=due))
            await worker.finish(due, f"Due {due}.")
            assert reply.done()
        preparing.cancel()
        await worker.finish("spare", "Where to?")
        assert (await begun(speech.voices.speak("Where to?", RATE))).done()
        assert ("spare", "When?") not in worker.jobs

    asyncio.run(run())


@pytest.mark.parametrize("crowded", [True, False], ids=["crowded", "a voice with one thread"])
def test_nothing_is_prepared_where_it_could_hold_up_a_reply(crowded, monkeypatch):
    async def run():
        speech, worker = held_speech(has_lanes=crowded)
        assert (await begun(speech.voices.prepare(["Where to?"], RATE))).done()
        assert not worker.jobs

    monkeypatch.setattr(Speech, "_crowded", crowded)
    asyncio.run(run())


@pytest.mark.timeout(300)
@pytest.mark.slow
def test_a_real_server_has_made_its_next_question_before_the_caller_answers(tmp_path):
    trained = open_domain("flights")
    replies = fit_replies(trained.domain, trained.tracker)
    write_trained(replace(trained, replies=replies), folder := tmp_path / "flights")
    program = (sys.executable, "-c", WATCHED)
    with serving(tmp_path / "data", folder, program=program) as server, calling(server) as caller:

        def hear(count):
            reply = caller.hear_reply()
            eventually(lambda: server.log.count("all prepared") == count, patience_s=120)
            return reply

        hear(1)
        caller.send("text", text="I'd like to book a flight from Boston")
        hear(2)
        before = server.log
        caller.send("text", text="to Denver")
        reply = caller.hear_reply()
    question = reply["text"].rpartition(". ")[2]
    assert {"act": "request", "slot": "date"} in reply["acts"]
    assert f"made|spare|{question}\n" in before
    assert server.log.count(f"|{question}\n") == 1
    assert "Denver" not in before
    assert "Traceback" not in server.log
    assert "not prepared" not in server.log
