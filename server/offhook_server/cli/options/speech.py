"""The options of every command that hears or speaks."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from offhook_server.speech.settings import RECOGNISERS, VOICES, SpeechSettings


def speech_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the options, and passes them on as one argument, `speech`."""

    @click.option(
        "--asr",
        type=click.Choice(RECOGNISERS),
        envvar="OFFHOOK_ASR",
        show_default="whisper, or auto with --vosk-model",
        help="The recogniser. auto tries Vosk, then Whisper, and remembers its choice.",
    )
    @click.option(
        "--vosk-model",
        type=click.Path(exists=True, file_okay=False, path_type=Path),
        envvar="OFFHOOK_VOSK_MODEL",
        help="An unpacked Vosk model, in place of the downloaded English one.",
    )
    @click.option(
        "--tts",
        type=click.Choice(VOICES),
        default="piper",
        envvar="OFFHOOK_TTS",
        show_default=True,
        help="What speaks: Piper, or the system's voices.",
    )
    @click.option(
        "--voice",
        metavar="NAME",
        envvar="OFFHOOK_VOICE",
        help="A Piper voice's name or .onnx file, or a system voice's name.",
    )
    @wraps(command)
    def with_speech(
        *args: Any,
        asr: str | None,
        vosk_model: Path | None,
        tts: str,
        voice: str | None,
        **others: Any,
    ) -> None:
        # Whoever names a Vosk model wants it tried.
        asr = asr or ("auto" if vosk_model else "whisper")
        command(*args, speech=SpeechSettings(asr, vosk_model, tts, voice, _check), **others)

    return with_speech


def _check(settings: SpeechSettings) -> None:
    # Imported late: it brings the training code with it, and runs once in a machine's life.
    from offhook_server.diagnosis.spoken_check import spoken_check

    spoken_check(settings)
