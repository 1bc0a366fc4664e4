"""Recognition and synthesis for the event loop, each done in a supervised child process."""

import asyncio
import sys
import time
from collections import OrderedDict, deque
from collections.abc import Iterable
from contextlib import AsyncExitStack
from dataclasses import replace
from itertools import count
from typing import Self

import numpy as np

from offhook.acts import Expectation
from offhook.call.outputs import Due
from offhook.call.pieces import clauses_of
from offhook.languages import DEFAULT_TAG
from offhook.sound.samples import Samples
from offhook.tone import Prosody
from offhook_server.background import in_thread
from offhook_server.machine import cores
from offhook_server.speech.engines import Engine, fetch_recogniser, fetch_voice
from offhook_server.speech.frames import Frame
from offhook_server.speech.listening import RemoteListening
from offhook_server.speech.settings import SpeechSettings
from offhook_server.speech.supervisor import Supervisor

# About eight minutes of prompts at 16 kHz.
PROMPT_CACHE_BYTES = 32 << 20
# The server is crowded once this many turns for each core have begun lately.
_CROWD_A_CORE, _LATELY_S = 4, 10

# The voice, the text and the rate.
_Prompt = tuple[str | None, str, int]


class Speech:
    """`async with Speech(settings) as speech` fetches the models and starts the workers."""

    def __init__(self, settings: SpeechSettings) -> None:
        self._settings = settings
        self._numbers = count()
        self._prompts: OrderedDict[_Prompt, Samples] = OrderedDict()
        self._prompt_bytes = 0
        self._voices: dict[str | None, Supervisor] = {}
        self._adding_a_voice = asyncio.Lock()
        self._turns_s: deque[float] = deque(maxlen=_CROWD_A_CORE * cores())

    async def __aenter__(self) -> Self:
        # Not asyncio.to_thread, with which Ctrl-C would wait for a download to finish.
        recogniser = await asyncio.wrap_future(in_thread(lambda: fetch_recogniser(self._settings)))
        voice = await asyncio.wrap_future(in_thread(lambda: fetch_voice(self._settings)))
        self.asr_name, self.tts_name = recogniser.name, voice.name
        async with AsyncExitStack() as workers:
            self.recogniser = await workers.enter_async_context(supervised(recogniser))
            self.voice = await workers.enter_async_context(supervised(voice))
            self.praat = await workers.enter_async_context(supervised(Engine("praat", "")))
            await self.recogniser.process()
            await self.voice.process()
            self._voices[self._settings.voice] = self.voice
            self._workers = workers.pop_all()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._workers.aclose()

    @property
    def is_up(self) -> bool:
        return self.recogniser.is_up and all(voice.is_up for voice in self._voices.values())

    @property
    def waiting_for_a_voice(self) -> int:
        return sum(voice.waiting for voice in self._voices.values())

    async def voice_for(self, language: str) -> Supervisor:
        """Fetched and started when it is first asked for."""
        settings = self._settings.speaking(language)
        if settings.voice not in self._voices:
            await self._add_voice(settings)
        return self._voices[settings.voice]

    async def _add_voice(self, settings: SpeechSettings) -> None:
        async with self._adding_a_voice:
            if settings.voice not in self._voices:
                engine = await asyncio.wrap_future(in_thread(lambda: fetch_voice(settings)))
                voice = await self._workers.enter_async_context(supervised(engine))
                self._voices[settings.voice] = voice
                await voice.process()

    @property
    def _crowded(self) -> bool:
        turns_s = self._turns_s
        return len(turns_s) == turns_s.maxlen and time.monotonic() - turns_s[0] < _LATELY_S

    def listen(self, expectation: Expectation) -> RemoteListening:
        self._turns_s.append(time.monotonic())
        return RemoteListening(
            self.recogniser, self._numbers, replace(expectation, crowded=self._crowded)
        )

    async def measure(self, samples: Samples) -> Prosody | None:
        """In a process of its own, since Praat holds the interpreter's lock while it works."""
        job = await self.praat.submit(lambda _: Frame({}, samples))
        fields = (await asyncio.shield(job)).fields["prosody"]
        return Prosody(**fields | {"contour_hz": tuple(fields["contour_hz"])}) if fields else None

    async def speak(
        self,
        text: str,
        rate: int,
        *,
        cache: bool = True,
        due: Due = "now",
        language: str = DEFAULT_TAG,
    ) -> Samples:
        """Read-only audio. Pass `cache=False` for words that must not outlive the call."""
        key = (self._settings.speaking(language).voice, text, rate)
        if key in self._prompts:
            self._prompts.move_to_end(key)
            return self._prompts[key]
        if cache and self._crowded and len(clauses := clauses_of(text)) > 1:
            # One by one they sound a little less fluent, but most are in the cache.
            sounds = [await self.speak(each, rate, due=due, language=language) for each in clauses]
            samples = np.concatenate(sounds)
            samples.flags.writeable = False
            return samples
        voice = await self.voice_for(language)
        job = await voice.submit(lambda _: Frame({"text": text, "rate": rate}), due)
        samples = (await asyncio.shield(job)).samples
        if cache:
            self._keep(key, samples)
        return samples

    async def prepare(self, texts: Iterable[str], rate: int, language: str = DEFAULT_TAG) -> None:
        """Caches what may soon be asked for, one at a time, while the voice has nothing to do."""
        name, voice = self._settings.speaking(language).voice, await self.voice_for(language)
        # Without lanes, a real reply would have to queue behind these.
        for text in texts if voice.has_lanes else ():
            await voice.idle()
            if self._crowded or not voice.is_up:
                return
            if (name, text, rate) not in self._prompts:
                await self._prepare(voice, (name, text, rate))

    async def _prepare(self, voice: Supervisor, key: _Prompt) -> None:
        def keep(job: asyncio.Task[Frame]) -> None:
            if not (job.cancelled() or job.exception()):
                self._keep(key, job.result().samples)

        job = await voice.submit(lambda _: Frame({"text": key[1], "rate": key[2]}), "spare")
        # It is kept even if the call has moved on by then.
        job.add_done_callback(keep)
        await asyncio.shield(job)

    def _keep(self, key: _Prompt, samples: Samples) -> None:
        if len(samples) and key not in self._prompts:
            self._prompts[key] = samples
            self._prompt_bytes += samples.nbytes
            while self._prompt_bytes > PROMPT_CACHE_BYTES:
                self._prompt_bytes -= self._prompts.popitem(last=False)[1].nbytes


def supervised(engine: Engine) -> Supervisor:
    # These two hang or crash when they are used by several threads.
    threads = 1 if engine.name in ("pyttsx3", "praat") else cores()
    # -P: a file in the working directory must not stand in for a library.
    worker = (sys.executable, "-P", "-m", "offhook_server.speech.worker")
    command = (*worker, engine.name, engine.model, str(threads))
    return Supervisor(engine.name, command, threads, has_lanes=engine.name == "piper")
