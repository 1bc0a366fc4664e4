"""The voice has a reply's first sound ready, and works ahead only with time to spare."""

import asyncio
import os
import sys
from dataclasses import replace

import numpy as np
import pytest

from benchmarks.server import serving
from offhook.call.outputs import Head, Synthesise
from offhook.learning.replies import fit_replies
from offhook_server.lines.cache import open_domain, write_trained
from offhook_server.machine import cache_dir
from offhook_server.speech.engines import Engine
from offhook_server.speech.frames import Frame
from offhook_server.speech.prompts import Prompt, Prompts
from offhook_server.speech.speaker import Speaker
from offhook_server.speech.supervisor import Supervisor
from tests.support.server import calling, eventually

RATE = 8000
VOICE = Engine("piper", "held")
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
        return Frame({"rate": RATE}, np.full(len(key[1]), 0.5, np.float32))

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


@pytest.fixture
def held(tmp_path, monkeypatch):
    monkeypatch.setenv("OFFHOOK_CACHE_DIR", str(tmp_path))

    def held(has_lanes=True, crowded=False):
        voice, worker = Supervisor("held", (), threads=1, has_lanes=has_lanes), HeldWorker()
        voice._report(worker, None)
        return Speaker(voice, Prompts(VOICE), lambda: crowded), worker

    return held


def saying(speaker, text, private=False, **others):
    return begun(speaker.say(Synthesise(text, private, **others), RATE))


def test_it_waits_for_an_idle_voice_and_no_reply_waits_for_it(held):
    async def run():
        speaker, worker = held()
        await saying(speaker, "Hello.")
        preparing = await begun(speaker.prepare(["Where to?", "When?"]))
        assert list(worker.jobs) == [("now", "Hello.")]
        await worker.finish("now", "Hello.")
        assert list(worker.jobs)[1:] == [("spare", "Where to?")]
        assert worker.patience_s["spare", "Where to?"] is None
        for due in ("now", "soon", "later"):
            reply = await saying(speaker, f"Due {due}.", due=due)
            await worker.finish(due, f"Due {due}.")
            assert reply.done()
        preparing.cancel()
        await worker.finish("spare", "Where to?")
        assert (await saying(speaker, "Where to?")).done()
        assert ("spare", "When?") not in worker.jobs

    asyncio.run(run())


@pytest.mark.parametrize("crowded", [True, False], ids=["crowded", "a voice with one thread"])
def test_nothing_is_made_ahead_where_it_could_hold_up_a_reply(held, crowded):
    async def run():
        speaker, worker = held(has_lanes=crowded, crowded=crowded)
        assert (await begun(speaker.prepare(["Where to?"]))).done()
        await begun(speaker.stock("Where to?"))
        assert not worker.jobs

    asyncio.run(run())


def test_only_the_stock_is_on_disk_and_the_next_start_finds_it(held, tmp_path):
    async def run():
        speaker, worker = held()
        await begun(speaker.stock("Hello."))
        await worker.finish("spare", "Hello.")
        for text, private in (("To Denver.", False), ("Four seven.", True)):
            await saying(speaker, text, private)
            await worker.finish("now", text)
        assert speaker.prompts.get("To Denver.")
        assert not speaker.prompts.get("Four seven.")
        assert len(list((tmp_path / "prompts").iterdir())) == 1
        speaker, worker = held()
        await speaker.stock("Hello.")
        assert (await saying(speaker, "Hello.")).result().tolist() == [0.5] * 6
        assert not worker.jobs
        assert not Prompts(Engine("piper", "another")).get("Hello.")

    asyncio.run(run())


def test_stock_that_is_damaged_is_not_played_and_unused_stock_is_cleared(held, tmp_path):
    prompts = held()[0].prompts
    prompts.stock("Not booked.", Prompt(bytes(100), RATE))
    (file,) = (tmp_path / "prompts").iterdir()
    whole = file.read_bytes()
    for damaged in (whole[:-10], whole[:20], b"", b"x" * 200):
        file.write_bytes(damaged)
        assert not prompts.get("Not booked.")
        assert not prompts.renew("Not booked.")
    prompts.stock("Hello.", Prompt(bytes(100), RATE))
    for each in file.parent.iterdir():
        os.utime(each, (0, 0))
    assert prompts.renew("Hello.")
    prompts.clear_unused()
    assert prompts.get("Hello.")
    assert not file.exists()


def test_without_a_folder_to_write_to_the_stock_is_kept_in_memory(held, tmp_path):
    (tmp_path / "prompts").touch()
    prompts = held()[0].prompts
    prompts.stock("Hello.", prompt := Prompt(bytes(100), RATE))
    assert prompts.get("Hello.") == prompt
    prompts.clear_unused()


def test_the_least_recently_used_prompt_makes_room(held, monkeypatch):
    monkeypatch.setattr("offhook_server.speech.prompts.RECENT_BYTES", 200)
    prompts = held()[0].prompts
    for text in ("Yes.", "Old.", "New."):
        prompts.keep(text, Prompt(bytes(100), RATE))
        assert prompts.get("Yes.")
    assert prompts.get("New.")
    assert not prompts.get("Old.")


def test_the_opening_is_said_alone_only_if_the_whole_piece_is_not_ready(held):
    async def run():
        speaker, worker = held()
        speaker.prompts.stock("Was that,", Prompt(bytes(10), RATE))
        speaker.prompts.keep("Was that red?", Prompt(bytes(100), RATE))
        assert len((await saying(speaker, "Was that red?", opening="Was that")).result()) == 50
        head = (await saying(speaker, "Was that blue?", opening="Was that")).result()
        assert (head.text, len(head.samples)) == ("Was that", 5)
        assert not worker.jobs

    asyncio.run(run())


def test_a_crowded_server_speaks_clause_by_clause_unless_none_may_be_kept(held):
    async def run():
        speaker, worker = held(crowded=True)
        speaker.prompts.keep("two lattes,", Prompt(bytes(10), RATE))
        assert (await saying(speaker, "two lattes, to go.")).result().text == "two lattes,"
        await saying(speaker, "four, seven.", private=True)
        assert list(worker.jobs) == [("now", "four, seven.")]

    asyncio.run(run())


def test_a_slow_voice_makes_one_clause_of_what_is_needed_soon(held):
    async def run():
        speaker, worker = held()
        speaker._s_a_letter = 1.0
        await saying(speaker, "one, two.", due="later")
        soon = await saying(speaker, "four, seven.", private=True, due="soon")
        assert list(worker.jobs) == [("later", "one, two."), ("soon", "four,")]
        await worker.finish("soon", "four,")
        assert isinstance(soon.result(), Head)
        assert not speaker.prompts.get("four,")

    asyncio.run(run())


@pytest.mark.timeout(400)
@pytest.mark.slow
def test_a_real_server_has_made_its_replies_before_the_caller_answers(tmp_path):
    trained = open_domain("flights")
    replies = fit_replies(trained.domain, trained.tracker)
    write_trained(replace(trained, replies=replies), folder := tmp_path / "flights")
    (tmp_path / "cache").mkdir()
    (tmp_path / "cache/models").symlink_to(cache_dir() / "models")
    options = {
        "program": (sys.executable, "-c", WATCHED),
        "env": {"OFFHOOK_CACHE_DIR": str(tmp_path / "cache")},
    }
    with serving(tmp_path / "data", folder, **options) as server:
        eventually(lambda: server.log.count("made|spare|") > 12, patience_s=200)
        with calling(server) as caller:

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
    assert "made|now|" not in server.log
    assert "Denver" not in before
    assert "Traceback" not in server.log
    assert "not prepared" not in server.log
    assert "beforehand" not in server.log
