"""Speaks to the recogniser through a telephone channel, and checks what the line understood."""

import asyncio
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cache

import numpy as np

from offhook.acts import Act, Acts, Expectation, has
from offhook.audio.telephone import through_telephone
from offhook.conversation.interpreter import Interpreter
from offhook.domain.words import words
from offhook.errors import OffhookError
from offhook.languages import DEFAULT_TAG
from offhook.sound.samples import RATE, Samples
from offhook_server.lines.cache import open_domain
from offhook_server.speech.service import Speech
from offhook_server.speech.settings import SpeechSettings

# Piper never says a sentence the same way twice, and a caller too may be asked to repeat.
_TAKES = 3
_PAUSE = RATE // 3
_GREETING = (Act("hello"),)
_ROUTE = (("origin", "Boston"), ("destination", "Denver"))
_READ_BACK = (Act("read_back", value="book"), *(Act("confirm", *pair) for pair in _ROUTE))


@dataclass(frozen=True, slots=True)
class Probe:
    name: str
    system_acts: Acts
    # None: noise.
    text: str | None
    # None: it is enough that `word` is heard.
    meaning: Acts | None
    # One that none of the line's likely sentences holds.
    word: str | None = None
    domain: str = "flights"


PROBES = (
    Probe(
        "a request",
        _GREETING,
        "I would like to fly from Boston to Denver.",
        tuple(Act("inform", *pair) for pair in _ROUTE),
    ),
    Probe("yes", _READ_BACK, "Yes, please.", (Act("affirm"),)),
    Probe("no", _READ_BACK, "No, that's wrong.", (Act("negate"),)),
    Probe("off the subject", _READ_BACK, "The dog has buried his bone in the garden.", ()),
    Probe("noise", _READ_BACK, None, ()),
    Probe(
        "a name",
        (Act("request", "name"),),
        "My name is Armstrong.",
        (Act("inform", "name", "Armstrong"),),
        "armstrong",
        "restaurants",
    ),
    Probe("a note", _GREETING, "My daughter is allergic to penicillin.", None, "penicillin"),
    Probe("unlisted value", _GREETING, "I would like to fly to Amsterdam.", None, "amsterdam"),
)


@dataclass(frozen=True, slots=True)
class ProbeResult:
    probe: Probe
    heard: str
    acts: Acts

    @property
    def passed(self) -> bool:
        word, meaning = self.probe.word, self.probe.meaning
        heard = word is None or word in words(self.heard)
        return heard and (meaning is None or set(self.acts) == set(meaning))

    def __str__(self) -> str:
        acts = (" ".join(map(str, act.to_json().values())) for act in self.acts)
        return f'heard "{self.heard}", understood {", ".join(acts) or "nothing"}'


def probe_recogniser(settings: SpeechSettings, *, every: bool) -> tuple[str, list[ProbeResult]]:
    """The recogniser's name, and how it took `every` probe, or those up to the first failure.

    The caller is always the default Piper voice, so the verdict is on the recogniser alone.
    """

    async def speak_all() -> tuple[str, list[ProbeResult]]:
        async with Speech(replace(settings, tts="piper", voice=None)) as speech:
            opened = cache(open_domain)
            results = []
            for probe in PROBES:
                results.append(await _try(probe, speech, opened(probe.domain).interpreter))
                if not (every or results[-1].passed):
                    break
            return speech.asr_name, results

    return asyncio.run(speak_all())


def spoken_check(settings: SpeechSettings) -> None:
    for result in probe_recogniser(settings, every=False)[1]:
        if not result.passed:
            raise OffhookError(f"it failed the spoken check ({result.probe.name}): {result}")


async def _try(probe: Probe, speech: Speech, interpreter: Interpreter) -> ProbeResult:
    acts = probe.system_acts
    expectation = Expectation(acts, interpreter.phrases(acts), commits=has(acts, "read_back"))
    voice = await speech.voices.voice_for(DEFAULT_TAG)
    for _ in range(_TAKES):
        # Each take is made afresh, and differs a little.
        said = await voice.make(probe.text, "now", private=True) if probe.text else None
        sound = said.at(RATE) if said else _clatter()
        listening = speech.listen(expectation)
        await listening.feed(through_telephone(np.pad(sound, _PAUSE), RATE))
        nbest = await listening.hear()
        listening.close()
        taken = interpreter.interpret(interpreter.start(), acts, nbest, datetime.now())
        result = ProbeResult(probe, taken.nbest[0].text if nbest else "", taken.readings[0].acts)
        # A false yes gets no second chance.
        if result.passed or has(result.acts, "affirm"):
            break
    return result


def _clatter() -> Samples:
    """Two seconds of hiss, with a crash every half second."""
    seconds = np.arange(2 * RATE) / RATE
    loudness = 0.02 + 0.25 * np.exp(-12 * (seconds % 0.5))
    return np.asarray(loudness * np.random.default_rng(0).standard_normal(len(seconds)), np.float32)
