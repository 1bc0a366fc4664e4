"""Recognition and synthesis for the event loop, each done in a supervised child process."""

import asyncio
import logging
import sys
import time
from collections import deque
from contextlib import AsyncExitStack
from dataclasses import replace
from itertools import count
from typing import Self

from offhook.acts import Expectation
from offhook.audio.ear import STREAMING_TAIL_MS, TAIL_MS
from offhook.errors import OffhookError
from offhook.sound.samples import Samples
from offhook.tone import Prosody
from offhook_server.background import in_background, in_thread
from offhook_server.machine import cores, give_back_memory
from offhook_server.speech.engines import Engine, fetch_larger, fetch_recogniser
from offhook_server.speech.frames import Frame
from offhook_server.speech.listening import RemoteListening
from offhook_server.speech.settings import SpeechSettings
from offhook_server.speech.supervisor import Supervisor
from offhook_server.speech.voices import Voices

_log = logging.getLogger(__name__)

HEARD_AGAIN = "Names and doubtful turns are heard again by the larger Whisper"
# The server is crowded once this many turns for each core have begun lately.
_CROWD_A_CORE, _LATELY_S = 4, 10


class Speech:
    """`async with Speech(settings) as speech` fetches the models and starts the workers."""

    def __init__(self, settings: SpeechSettings) -> None:
        self._settings = settings
        self._numbers = count()
        self.voices = Voices(settings, supervised, lambda: self._crowded)
        self._turns_s: deque[float] = deque(maxlen=_CROWD_A_CORE * cores())

    async def __aenter__(self) -> Self:
        # Not asyncio.to_thread, with which Ctrl-C would wait for a download to finish.
        recogniser = await asyncio.wrap_future(in_thread(lambda: fetch_recogniser(self._settings)))
        self.asr_name, self.tts_name = recogniser.name, self._settings.tts
        async with AsyncExitStack() as workers:
            self.recogniser = await workers.enter_async_context(supervised(recogniser))
            self.praat = await workers.enter_async_context(supervised(Engine("praat", "")))
            await workers.enter_async_context(self.voices)
            await self.recogniser.process()
            await workers.enter_async_context(in_background(self._add_larger()))
            self._workers = workers.pop_all()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._workers.aclose()

    async def _add_larger(self) -> None:
        """Calls are taken meanwhile, since its first download is long. Each new worker is told."""
        try:
            folder = await asyncio.wrap_future(in_thread(lambda: fetch_larger(self._settings)))
            process = None
            while folder:
                give_back_memory()
                process = await self.recogniser.successor(process)
                job = Frame({"do": "add_larger", "folder": str(folder), "lane": "spare"})
                # If it is this that kills the worker, the next is spared.
                await process.ask(job, None)
                _log.info(HEARD_AGAIN)
        except OffhookError as error:
            _log.warning("Each turn is heard only once: %s", error)

    @property
    def is_up(self) -> bool:
        return self.recogniser.is_up and self.voices.are_up

    @property
    def tail_ms(self) -> int:
        """How far into a pause the recogniser is asked for the words."""
        return STREAMING_TAIL_MS if self.recogniser.greeting.fields["gives_partials"] else TAIL_MS

    @property
    def _crowded(self) -> bool:
        turns_s = self._turns_s
        return len(turns_s) == turns_s.maxlen and time.monotonic() - turns_s[0] < _LATELY_S

    def listen(self, expectation: Expectation) -> RemoteListening:
        self._turns_s.append(time.monotonic())
        return RemoteListening(
            self.recogniser, next(self._numbers), replace(expectation, crowded=self._crowded)
        )

    async def measure(self, samples: Samples) -> Prosody | None:
        """In a process of its own, since Praat holds the interpreter's lock while it works."""
        job = await self.praat.submit(lambda _: Frame({}, samples))
        fields = (await asyncio.shield(job)).fields["prosody"]
        return Prosody(**fields | {"contour_hz": tuple(fields["contour_hz"])}) if fields else None


def supervised(engine: Engine) -> Supervisor:
    # These two hang or crash when they are used by several threads.
    threads = 1 if engine.name in ("pyttsx3", "praat") else cores()
    # -P: a file in the working directory must not stand in for a library.
    worker = (sys.executable, "-P", "-m", "offhook_server.speech.worker")
    command = (*worker, engine.name, engine.model, str(threads))
    return Supervisor(engine.name, command, threads, has_lanes=engine.name == "piper")
