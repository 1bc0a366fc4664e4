"""Tells whether the files that a domain is made from have been edited."""

from functools import lru_cache
from pathlib import Path

from offhook.domain import loading
from offhook.errors import OffhookError
from offhook.trained import MANIFEST
from offhook_server.machine import Stamp, stamp_of

# `train --out` writes the manifest anew with the models, and the policy after them.
_LEARNED = (MANIFEST, "policy.json")


def file_stamps(folder: Path) -> dict[Path, Stamp]:
    """Differs after an edit. Other files in the folder, such as a hook's, do not count."""
    stamp = stamp_of(folder / loading.FILE)
    paths = (*_named_files(folder, stamp), *(folder / name for name in _LEARNED))
    return {folder / loading.FILE: stamp} | {path: stamp_of(path) for path in paths}


@lru_cache(maxsize=64)
def _named_files(folder: Path, _as_of: Stamp) -> list[Path]:
    try:
        return loading.named_files(folder)
    except OffhookError:
        # Only an edit of domain.yaml itself can mend this.
        return []
