"""Reads the files that the options name."""

import re
from pathlib import Path

from offhook.errors import OffhookError

_MAX_FILE_BYTES = 2**20
_CERTIFICATE = re.compile(r"-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----")


def certificates(path: Path, option: str) -> list[str]:
    text = read(path, option)
    if found := _CERTIFICATE.findall(text):
        return found
    hint = "but a key; are the two swapped?" if "PRIVATE KEY" in text else "as plain ASCII text"
    raise OffhookError(f"{option}: {path} holds no certificate in PEM form, {hint}")


def read(path: Path, option: str) -> str:
    if "-----BEGIN" in str(path):
        # It may be the key itself, which an error must not repeat.
        raise OffhookError(f"{option} takes the name of a file, not what is in it")
    try:
        with path.open("rb") as file:
            return file.read(_MAX_FILE_BYTES).decode("ascii", "ignore")
    except OSError as error:
        raise OffhookError(f"{option}: cannot read {path}: {error.strerror}") from None
