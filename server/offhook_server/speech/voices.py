"""The voices' workers, and the prompts that they have made."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Iterable
from contextlib import AsyncExitStack
from typing import Self

import numpy as np

from offhook.call.outputs import Due
from offhook.call.pieces import clauses_of
from offhook.languages import DEFAULT_TAG
from offhook.sound.samples import Samples
from offhook_server.background import in_thread
from offhook_server.speech.engines import Engine, fetch_voice
from offhook_server.speech.frames import Frame
from offhook_server.speech.settings import SpeechSettings
from offhook_server.speech.supervisor import Supervisor

# About eight minutes of prompts at 16 kHz.
PROMPT_CACHE_BYTES = 32 << 20

# The voice, the text and the rate.
_Prompt = tuple[str | None, str, int]


class Voices:
    def __init__(
        self,
        settings: SpeechSettings,
        supervised: Callable[[Engine], Supervisor],
        crowded: Callable[[], bool],
    ) -> None:
        self._settings = settings
        self._supervised = supervised
        self._crowded = crowded
        self._prompts: OrderedDict[_Prompt, Samples] = OrderedDict()
        self._prompt_bytes = 0
        self._voices: dict[str | None, Supervisor] = {}
        self._adding_a_voice = asyncio.Lock()
        self._workers = AsyncExitStack()

    async def __aenter__(self) -> Self:
        try:
            await self._add_voice(self._settings)
        except BaseException:
            await self._workers.aclose()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._workers.aclose()

    @property
    def are_up(self) -> bool:
        return all(voice.is_up for voice in self._voices.values())

    @property
    def waiting(self) -> int:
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
                voice = await self._workers.enter_async_context(self._supervised(engine))
                self._voices[settings.voice] = voice
                await voice.process()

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
        if cache and self._crowded() and len(clauses := clauses_of(text)) > 1:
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
            if self._crowded() or not voice.is_up:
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
