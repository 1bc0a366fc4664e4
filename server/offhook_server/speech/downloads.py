"""Fetching model files from the Hugging Face hub, so that a cached model is always whole."""

import hashlib
import os
import shutil
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from filelock import FileLock

from offhook.errors import OffhookError
from offhook_server.machine import cache_dir

# Names and checksums of a model's files, written last.
_CONTENTS = "contents.txt"


@dataclass(frozen=True, slots=True)
class HubFile:
    repository: str
    # A commit, so that the file is still there after its publisher has replaced it.
    revision: str
    path: str
    sha256: str


def is_cached(name: str) -> bool:
    return (cache_dir() / "models" / name / _CONTENTS).is_file()


def cached_model(name: str, build: Callable[[Path, Path], None]) -> Path:
    """The model's folder. If it is missing or damaged, `build(scratch, folder)` makes it first.

    What was downloaded into `scratch` is kept until a build succeeds.
    """
    folder = cache_dir() / "models" / name
    if _is_whole(folder):
        return folder
    scratch = folder.with_name(f"{name}.partial")
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_name(f"{name}.lock")):
            if not _is_whole(folder):
                _rebuild(folder, scratch, build)
    except OSError as error:
        raise OffhookError(f"cannot store {name} in {folder.parent}: {error.strerror}") from error
    return folder


def _rebuild(folder: Path, scratch: Path, build: Callable[[Path, Path], None]) -> None:
    made = scratch / "model"
    for stale in (made, folder):
        shutil.rmtree(stale, ignore_errors=True)
    made.mkdir(parents=True)
    build(scratch, made)
    (made / _CONTENTS).write_text(_listing(made), "utf-8")
    made.rename(folder)
    shutil.rmtree(scratch, ignore_errors=True)


def _listing(folder: Path) -> str:
    files = sorted(path for path in folder.rglob("*") if path.is_file() and path.name != _CONTENTS)
    return "".join(f"{_checksum(path):08x} {path.relative_to(folder)}\n" for path in files)


def _checksum(path: Path) -> int:
    """CRC-32 finds a damaged file, and is fast enough to run at every start."""
    checksum = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            checksum = zlib.crc32(block, checksum)
    return checksum


def _is_whole(folder: Path) -> bool:
    contents = folder / _CONTENTS
    return contents.is_file() and contents.read_bytes() == _listing(folder).encode()


def download(file: HubFile, folder: Path) -> Path:
    """Save the file in `folder`, going on from whatever part of it is there.

    The hub's own client is not used: it throws an interrupted download away, and takes no hash.
    """
    # Imported here, since every worker would pay 6 MB for it.
    from offhook_server.speech.transfer import save_rest

    hub = os.environ.get("HF_ENDPOINT", "https://huggingface.co").rstrip("/")
    url = f"{hub}/{file.repository}/resolve/{file.revision}/{file.path}"
    target = folder / PurePosixPath(file.path).name
    target.touch()
    while _sha256(target) != file.sha256:
        began_at = target.stat().st_size
        save_rest(url, target)
        if _sha256(target) == file.sha256:
            break
        target.write_bytes(b"")
        # Otherwise the fault may lie in the part that was kept, and the whole is fetched once.
        if not began_at:
            raise OffhookError(f"cannot download {url}: it does not have the expected SHA-256 hash")
    return target


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def unpack(archive: Path, folder: Path) -> None:
    """Put the contents of the archive's one top folder into `folder`."""
    unpacked = archive.with_suffix("")
    shutil.rmtree(unpacked, ignore_errors=True)
    try:
        with zipfile.ZipFile(archive) as files:
            # extractall drops ".." and leading slashes, and makes no links.
            files.extractall(unpacked)
        (top,) = filter(Path.is_dir, unpacked.glob("*"))
    except (zipfile.BadZipFile, ValueError) as error:
        raise OffhookError(f"{archive.name} is not a zip file of one folder") from error
    for entry in top.iterdir():
        entry.rename(folder / entry.name)
