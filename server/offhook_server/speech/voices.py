"""The voices of all lines, and the stock of wording that each keeps ready."""

import asyncio
import logging
from collections.abc import Callable, Mapping
from contextlib import AsyncExitStack
from datetime import UTC, datetime
from itertools import chain, zip_longest
from typing import Self

from offhook.call.outputs import Head, Synthesise
from offhook.call.pieces import likely_pieces, stock_pieces
from offhook.conversation.conversation import Conversation
from offhook.errors import OffhookError
from offhook.languages import DEFAULT_TAG
from offhook.sound.samples import Samples
from offhook.turn import Reply
from offhook_server.background import in_thread
from offhook_server.logs import described
from offhook_server.speech.engines import Engine, fetch_voice
from offhook_server.speech.prompts import Prompts
from offhook_server.speech.settings import SpeechSettings
from offhook_server.speech.speaker import Speaker
from offhook_server.speech.supervisor import Supervisor

log = logging.getLogger(__name__)

STOCKED = "The voice has made the fixed wording of every line"
_WATCH_EVERY_S = 1.0

# Pieces, each with the language of its line.
_Stock = list[tuple[str, str]]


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
        self._speakers: dict[str | None, Speaker] = {}
        self._adding = asyncio.Lock()
        self._workers = AsyncExitStack()

    async def __aenter__(self) -> Self:
        try:
            await self._add(self._settings)
        except BaseException:
            await self._workers.aclose()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._workers.aclose()

    @property
    def are_up(self) -> bool:
        return all(speaker.worker.is_up for speaker in self._speakers.values())

    @property
    def waiting(self) -> int:
        return sum(speaker.worker.waiting for speaker in self._speakers.values())

    async def voice_for(self, language: str) -> Speaker:
        """Fetched and started when it is first asked for."""
        settings = self._settings.speaking(language)
        if settings.voice not in self._speakers:
            await self._add(settings)
        return self._speakers[settings.voice]

    async def say(self, work: Synthesise, rate: int, language: str = DEFAULT_TAG) -> Samples | Head:
        return await (await self.voice_for(language)).say(work, rate)

    async def prepare(self, reply: Reply, language: str = DEFAULT_TAG) -> None:
        """Makes what is likely to follow this reply."""
        speaker = await self.voice_for(language)
        if speaker.has_time:
            await speaker.prepare(await asyncio.to_thread(lambda: likely_pieces(reply.predict())))

    async def keep_stocked(self, served: Mapping[str, Conversation]) -> None:
        """After a start, and whenever a line is added or reloaded."""
        # By identity, so that no line is kept alive after its reload.
        stocks: dict[str, tuple[int, _Stock]] = {}

        def changed() -> list[str]:
            return [name for name in served if stocks.get(name, (0,))[0] != id(served[name])]

        while True:
            # First, so that a caller who has waited for the start is greeted before this work.
            await asyncio.sleep(_WATCH_EVERY_S)
            if not changed():
                continue
            for name in changed():
                stocks[name] = id(served[name]), await asyncio.to_thread(_stock_of, served[name])
            # Each line's likeliest pieces come before any line's rare ones.
            by_rank = chain(*zip_longest(*(stock for _, stock in stocks.values())))
            for language, text in dict.fromkeys(filter(None, by_rank)):
                if changed():
                    break
                await self._stock(language, text)
            else:
                for speaker in self._speakers.values():
                    speaker.prompts.clear_unused()
                log.info(STOCKED)

    async def _stock(self, language: str, text: str) -> None:
        try:
            await (await self.voice_for(language)).stock(text)
        except OffhookError as error:
            # A reply that needs it makes it then.
            log.warning("some wording was not made beforehand: %s", error)
        await asyncio.sleep(0)

    async def _add(self, settings: SpeechSettings) -> None:
        async with self._adding:
            if settings.voice not in self._speakers:
                engine = await asyncio.wrap_future(in_thread(lambda: fetch_voice(settings)))
                worker = await self._workers.enter_async_context(self._supervised(engine))
                self._speakers[settings.voice] = Speaker(worker, Prompts(engine), self._crowded)
                await worker.process()


def _stock_of(line: Conversation) -> _Stock:
    try:
        usual, others = line.repertoire(line.domain.local(datetime.now(UTC)))
    except Exception as error:
        # No call depends on it.
        log.warning("%s has no wording made beforehand: %s", line.domain.name, described(error))
        return []
    return [(line.domain.spec.language, text) for text in stock_pieces(usual, others)]
