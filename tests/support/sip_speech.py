"""What a test's telephone says."""

from io import BytesIO

import soundfile

from offhook.sound.resample import resample
from offhook.sound.samples import RATE
from tests.support.speech import english


def spoken(phone, text):
    """Packets that stop with the last word."""
    codes = BytesIO()
    samples = resample(english(text)[: -RATE // 4], RATE, 8000).clip(-1, 1)
    soundfile.write(codes, samples, 8000, "ULAW", format="RAW")
    data = codes.getvalue()
    return [phone.packet(data[at : at + 160]) for at in range(0, len(data) - 159, 160)]
