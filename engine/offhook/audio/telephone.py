"""What a telephone line does to a sound."""

from io import BytesIO

import soundfile

from offhook.sound.resample import resample
from offhook.sound.samples import RATE, Samples

LINE_RATE = 8_000


def through_telephone(samples: Samples, rate: int) -> Samples:
    """The sound after 8 kHz G.711 mu-law, at the recognisers' rate."""
    line = BytesIO()
    narrow = resample(samples, rate, LINE_RATE).clip(-1, 1)
    soundfile.write(line, narrow, LINE_RATE, "ULAW", format="WAV")
    line.seek(0)
    return resample(soundfile.read(line, dtype="float32")[0], LINE_RATE, RATE)
