"""The text of an owner's file, as a spreadsheet or an editor saved it."""

import unicodedata
from contextlib import suppress
from pathlib import Path

from offhook.errors import OffhookError

MOST_BYTES = 50_000_000
# Given the choice of all encodings, a lone £ or é fits many.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "cp1252")
# They are valid in UTF-8, but are a sign of UTF-16 or of a file that is not text.
_CONTROLS = bytes([*range(9), *range(14, 32)])


def read_text(path: Path) -> str:
    try:
        check_size(path, path.stat().st_size)
        return _decoded(path.read_bytes())
    except OSError as error:
        raise OffhookError(f"{path}: {error.strerror}") from error
    except (UnicodeError, LookupError) as error:
        raise OffhookError(
            f'{path}: not readable as text; save it as .xlsx, or as "CSV UTF-8"'
        ) from error


def _decoded(data: bytes) -> str:
    if not any(control in data for control in _CONTROLS):
        with suppress(UnicodeError):
            return data.decode("utf-8-sig")
    # Imported here, since its models take 23 MB.
    import chardet

    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=MOST_BYTES)
    return data.decode(found["encoding"] or "")


def tidy(text: str) -> str:
    """With single plain spaces, and each accent joined to its letter, as a Mac may not have it."""
    return unicodedata.normalize("NFC", " ".join(text.replace("\0", "").split()))


def check_size(path: Path, size: int) -> None:
    if size > MOST_BYTES:
        raise OffhookError(f"{path}: larger than the limit of {MOST_BYTES // 10**6} MB")
