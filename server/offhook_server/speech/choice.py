"""`--asr auto`: Vosk where it can be had and passes the spoken check, else Whisper."""

import os
import shlex
from dataclasses import replace
from pathlib import Path

from pydantic import BaseModel, ValidationError

from offhook.errors import OffhookError
from offhook_server.logs import remark
from offhook_server.machine import data_dir
from offhook_server.speech.models import vosk_folder
from offhook_server.speech.settings import SpeechSettings
from offhook_server.speech.whispers import whisper_folder


class _Choice(BaseModel):
    takes_vosk: bool
    reason: str
    # The model that was tried. Naming another one asks for a new choice.
    vosk_model: Path | None


def choice_file() -> Path:
    return data_dir() / "recogniser.json"


def recogniser_name(settings: SpeechSettings) -> str:
    """The first choice is kept, so that a restart never changes engines unasked."""
    if settings.asr != "auto":
        return settings.asr
    model = settings.vosk_model.resolve() if settings.vosk_model else None
    choice = _remembered()
    if choice is None or choice.vosk_model != model:
        if settings.spoken_check is None:
            return "whisper"
        try:
            vosk_folder(model)
            settings.spoken_check(replace(settings, asr="vosk"))
            choice = _Choice(takes_vosk=True, reason="it passed the spoken check", vosk_model=model)
        except OffhookError as error:
            choice = _Choice(
                takes_vosk=False, reason=f"Vosk was turned down ({error})", vosk_model=model
            )
            remark(f"offhook: using Whisper, not Vosk: {error}")
            # A start that fails altogether, for want of a network, must not settle the choice.
            whisper_folder(settings.whisper_model)
        _remember(choice)
    return "vosk" if choice.takes_vosk else "whisper"


def why_chosen(settings: SpeechSettings) -> str:
    choice = _remembered() if settings.asr == "auto" else None
    if choice is None:
        return "the default" if settings.asr == SpeechSettings().asr else "as asked"
    return f"since {choice.reason}; to choose again, run: rm {shlex.quote(str(choice_file()))}"


def _remembered() -> _Choice | None:
    try:
        return _Choice.model_validate_json(choice_file().read_bytes())
    except FileNotFoundError:
        return None
    except (OSError, ValidationError) as error:
        raise OffhookError(f"cannot read {choice_file()}: delete it, or pass --asr") from error


def _remember(choice: _Choice) -> None:
    draft = choice_file().with_suffix(f".{os.getpid()}")
    try:
        draft.parent.mkdir(parents=True, exist_ok=True)
        draft.write_text(choice.model_dump_json(indent=2), "utf-8")
        draft.replace(choice_file())
    except OSError as error:
        raise OffhookError(f"cannot write {choice_file()}: {error.strerror}") from error
