"""Fetches what a file still lacks, over HTTP."""

import os
from http import HTTPStatus
from pathlib import Path

import requests
from tqdm import tqdm

from offhook.errors import OffhookError


def save_rest(url: str, target: Path) -> None:
    try:
        _save_rest(url, target)
    except requests.RequestException as error:
        raise OffhookError(f"cannot download {url}: {_cause(error)}") from error


def _save_rest(url: str, target: Path) -> None:
    kept = target.stat().st_size
    # A range counts the bytes as they are sent, so they must not be compressed.
    headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={kept}-"} if kept else {})
    patience_s = float(os.environ.get("HF_HUB_DOWNLOAD_TIMEOUT", "30"))
    with requests.get(url, headers=headers, stream=True, timeout=patience_s) as response:
        if response.status_code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE and kept:
            return
        response.raise_for_status()
        # A mirror may ignore the range, and send the whole.
        kept = kept if response.status_code == HTTPStatus.PARTIAL_CONTENT else 0
        size = kept + int(response.headers.get("Content-Length", 0))
        bar = tqdm(
            desc=target.name, initial=kept, total=size, unit="B", unit_scale=True, leave=False
        )
        with bar, target.open("ab" if kept else "wb") as file:
            try:
                for block in response.iter_content(1 << 16):
                    file.write(block)
                    bar.update(len(block))
            except requests.RequestException as error:
                raise OffhookError(
                    f"cannot download {url}: the transfer was cut short, "
                    "and will go on from there next time"
                ) from error


def _cause(error: requests.RequestException) -> str:
    if error.response is not None:
        return f"the server answered {error.response.status_code}"
    if isinstance(error, requests.Timeout):
        return "the server did not answer in time"
    if isinstance(error, requests.exceptions.SSLError):
        return "the server's certificate is not trusted"
    return "the server cannot be reached"
