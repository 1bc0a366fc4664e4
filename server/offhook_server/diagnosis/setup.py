"""Tests this machine's set-up, and says how to mend what is missing."""

import asyncio
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryFile
from typing import Literal

from offhook.domain.loading import load_domain
from offhook.domain.model import Domain
from offhook.errors import OffhookError
from offhook.sound.samples import RATE
from offhook_server.diagnosis.calendars import read_calendars
from offhook_server.diagnosis.messages import services_of
from offhook_server.diagnosis.spoken_check import probe_recogniser
from offhook_server.lines.cache import find_domain
from offhook_server.machine import cache_dir, data_dir
from offhook_server.speech.choice import why_chosen
from offhook_server.speech.engines import fetch_voice
from offhook_server.speech.frames import Frame
from offhook_server.speech.service import supervised
from offhook_server.speech.settings import SpeechSettings


@dataclass(frozen=True, slots=True)
class Finding:
    # "missing" is for what the present settings can do without.
    verdict: Literal["ok", "missing", "FAILED"]
    subject: str
    detail: str


def examine_setup(settings: SpeechSettings) -> Iterator[Finding]:
    yield _attempt("cache folder", lambda: _writable(cache_dir(), "OFFHOOK_CACHE_DIR"))
    yield _attempt("data folder", lambda: _writable(data_dir(), "OFFHOOK_DATA_DIR"))
    yield _attempt("voice", lambda: _speaks(settings))
    yield from _recognition(settings)
    if settings.tts != "pyttsx3":
        system = replace(settings, tts="pyttsx3", voice=None)
        yield _attempt("system voices", lambda: _speaks(system), needed_by="--tts pyttsx3")
    yield _attempt("microphone", _microphone, needed_by="offhook talk")


def examine_lines(domains: Iterable[str]) -> Iterator[Finding]:
    for domain in (load_domain(find_domain(each)) for each in domains):
        for source, problem in read_calendars(domain):
            detail = f"{domain.name}: {problem or source.person}"
            yield Finding("FAILED" if problem else "ok", "calendar", detail)
        yield _attempt("messages", partial(_messages, domain))


def _messages(domain: Domain) -> str:
    return f"{domain.name}: {services_of(domain)}"


def _attempt(subject: str, check: Callable[[], str], needed_by: str | None = None) -> Finding:
    try:
        return Finding("ok", subject, check())
    except OffhookError as error:
        if needed_by:
            return Finding("missing", subject, f"only for {needed_by}: {error}")
        return Finding("FAILED", subject, str(error))


def _writable(folder: Path, variable: str) -> str:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()
    except OSError as error:
        raise OffhookError(f"{folder}: {error.strerror}; run: export {variable}=DIR") from error
    return str(folder)


def _speaks(settings: SpeechSettings) -> str:
    engine = fetch_voice(settings)

    async def speak() -> int:
        async with supervised(engine) as voice:
            job = await voice.submit(lambda _: Frame({"text": "Hello.", "rate": RATE}))
            return len((await job).samples)

    if not asyncio.run(speak()):
        raise OffhookError(f"{engine.name} makes no sound; try another --voice")
    return f"{engine.name} {Path(engine.model).stem}".strip()


def _recognition(settings: SpeechSettings) -> Iterator[Finding]:
    try:
        name, results = probe_recogniser(settings, every=True)
    except OffhookError as error:
        yield Finding("FAILED", "recogniser", str(error))
        return
    yield Finding("ok", "recogniser", f"{name}, {why_chosen(settings)}")
    other = "whisper" if name == "vosk" else "vosk"
    for result in results:
        if result.passed:
            yield Finding("ok", result.probe.name, str(result))
        else:
            advice = f"{result}; try: offhook doctor --asr {other}"
            yield Finding("FAILED", result.probe.name, advice)


def _microphone() -> str:
    try:
        sounddevice = import_module("sounddevice")
    except OSError as error:
        mend = (
            "sudo apt install libportaudio2"
            if sys.platform == "linux"
            else "pip install --force-reinstall sounddevice"
        )
        raise OffhookError(f"PortAudio is not installed; run: {mend}") from error
    try:
        return str(sounddevice.query_devices(kind="input")["name"])
    except sounddevice.PortAudioError as error:
        raise OffhookError("none is plugged in") from error
