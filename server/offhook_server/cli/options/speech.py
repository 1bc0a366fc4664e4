"""The options of every command that hears or speaks."""

from functools import wraps
from pathlib import Path
from typing import Any

import click

from offhook_server.cli.options.common import Command, setting
from offhook_server.speech.settings import RECOGNISERS, VOICES, SpeechSettings
from offhook_server.speech.whispers import (
    DEFAULT_LARGER_WHISPER,
    DEFAULT_WHISPER,
    WHISPERS,
    check_whisper,
)


def speech_options(command: Command) -> Command:
    """Adds the options, and passes them on as one argument, `speech`."""

    @setting(
        "--asr",
        type=click.Choice(RECOGNISERS),
        show_default="whisper, or auto with --vosk-model",
        help="The recogniser. auto tries Vosk, then Whisper, and remembers its choice.",
    )
    @setting(
        "--whisper-model",
        metavar="SIZE|DIR",
        default=DEFAULT_WHISPER,
        show_default=True,
        help=f"The Whisper that hears every turn: {', '.join(WHISPERS)}, or a model's folder.",
    )
    @setting(
        "--larger-whisper",
        metavar="SIZE|DIR|none",
        default=DEFAULT_LARGER_WHISPER,
        show_default=True,
        help="The Whisper that hears names and doubtful turns again, while a core is free.",
    )
    @setting(
        "--vosk-model",
        type=click.Path(exists=True, file_okay=False, path_type=Path),
        help="An unpacked Vosk model, in place of the downloaded English one.",
    )
    @setting(
        "--tts",
        type=click.Choice(VOICES),
        default="piper",
        show_default=True,
        help="What speaks: Piper, or the system's voices.",
    )
    @setting(
        "--voice",
        metavar="NAME",
        help="A Piper voice's name or .onnx file, or a system voice's name.",
    )
    @wraps(command)
    def with_speech(asr: str | None, vosk_model: Path | None, **given: Any) -> None:
        # Whoever names a Vosk model wants it tried.
        asr = asr or ("auto" if vosk_model else "whisper")
        model, larger = given.pop("whisper_model"), given.pop("larger_whisper")
        larger = None if larger.lower() == "none" else larger
        # Now, since the larger one is not needed until calls are being taken.
        check_whisper(larger or model)
        tts, voice = given.pop("tts"), given.pop("voice")
        speech = SpeechSettings(asr, vosk_model, tts, voice, _check, model, larger)
        command(speech=speech, **given)

    return with_speech


def _check(settings: SpeechSettings) -> None:
    # Imported late: it brings the training code with it, and runs once in a machine's life.
    from offhook_server.diagnosis.spoken_check import spoken_check

    spoken_check(settings)
