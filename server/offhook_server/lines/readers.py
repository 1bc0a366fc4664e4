"""The reader of each language: its encoder from the hub, with our adapter worked in."""

import hashlib
from functools import cache
from pathlib import Path

from offhook.domain.shared import SHARED
from offhook.languages.language import Language
from offhook.understanding.reader.model import ADAPTER, Reader, build
from offhook_server.speech.downloads import HubFile, cached_model, download

_ENCODER = ("sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41")
_FILES = {
    "config.json": "953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41",
    "tokenizer.json": "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037",
    "model.safetensors": "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db",
}


def reader_for(language: Language) -> Reader | None:
    adapter = SHARED / language.code / ADAPTER
    return _reader(adapter) if adapter.is_file() else None


def encoder_folder() -> Path:
    """The published files are kept, so that a new adapter needs no download."""

    def fetch(scratch: Path, folder: Path) -> None:
        for saved in [download(HubFile(*_ENCODER, *file), scratch) for file in _FILES.items()]:
            saved.rename(folder / saved.name)

    return cached_model("all-MiniLM-L6-v2", fetch)


@cache
def _reader(adapter: Path) -> Reader:
    """One for all the lines of a process."""
    name = f"reader-{hashlib.sha256(adapter.read_bytes()).hexdigest()[:12]}"
    return Reader(cached_model(name, lambda _, folder: build(encoder_folder(), adapter, folder)))
