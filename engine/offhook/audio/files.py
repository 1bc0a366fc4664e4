"""Reading a recording."""

from pathlib import Path

import soundfile

from offhook.errors import OffhookError
from offhook.sound.resample import resample
from offhook.sound.samples import RATE, Samples


def read_audio(path: Path) -> Samples:
    """As mono, at `RATE`."""
    try:
        with path.open("rb") as file:
            channels, rate = soundfile.read(file, dtype="float32", always_2d=True)
    except OSError as error:
        raise OffhookError(f"{path}: {error.strerror}") from error
    except soundfile.LibsndfileError as error:
        raise OffhookError(f"{path}: {error.error_string}") from error
    return resample(channels.mean(axis=1), rate, RATE)
