"""Where a Piper voice is kept in its quicker form."""

import hashlib
from pathlib import Path

from offhook.errors import OffhookError
from offhook_server.speech.downloads import cached_model


def halves_of(model: Path) -> Path | None:
    """None if the cache cannot be written to. The voice then runs as it was published."""

    def build(_: Path, folder: Path) -> None:
        from offhook.synthesis.piper_halves import halve

        halve(model, folder)

    with model.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    try:
        return cached_model(f"piper-halves-{digest[:12]}", build)
    except OffhookError:
        return None
