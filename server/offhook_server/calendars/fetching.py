"""Gets a calendar's text from where the staff sheet says. No error repeats an address."""

import re
import time
from pathlib import Path
from urllib.parse import urljoin, urlsplit

import requests
import urllib3

from offhook.errors import OffhookError
from offhook_server.machine import from_environment, is_loopback

MAX_BYTES = 10 << 20

_WAIT_S, _WHOLE_S, _MOST_REDIRECTS = 10, 30, 5


class CalendarError(OffhookError):
    """A calendar could not be read."""


class _Moved(Exception):
    pass


def fetch(cell: str, folder: Path) -> bytes:
    """`cell` is an address, a file in the domain's folder, or a `$VARIABLE` that has either."""
    try:
        place = from_environment(cell)
    except OffhookError as error:
        raise CalendarError(str(error)) from None
    if "://" not in cell and (Path(cell).is_absolute() or ".." in Path(cell).parts):
        raise CalendarError("its file must be inside the domain's folder, or named by a variable")
    text = _download(place) if "://" in place else _read(folder / place)
    if len(text) > MAX_BYTES:
        raise CalendarError(f"it is larger than {MAX_BYTES >> 20} MiB")
    return text


def _read(file: Path) -> bytes:
    try:
        if not file.is_file():
            raise CalendarError("it is no file, and no address that starts with https://")
        with file.open("rb") as opened:
            return opened.read(MAX_BYTES + 1)
    except OSError as error:
        raise CalendarError(f"its file cannot be read: {error.strerror}") from None


def _download(address: str) -> bytes:
    url, until_s = re.sub(r"(?i)^webcals?://", "https://", address), time.monotonic() + _WHOLE_S
    try:
        home, login = _site(url), requests.utils.get_auth_from_url(url)
        for _ in range(_MOST_REDIRECTS + 1):
            scheme, host, _port = site = _site(url)
            is_local = is_loopback(host)
            if is_local and not is_loopback(home[1]):
                raise CalendarError("it redirects to this machine")
            if scheme != "https" and not (scheme == "http" and is_local):
                raise CalendarError("it must be at https://, or at http:// on this machine")
            try:
                return _get(url, login if site == home and any(login) else None, is_local, until_s)
            except _Moved as moved:
                url = urljoin(url, str(moved))
    except requests.exceptions.SSLError:
        raise CalendarError("its server's certificate is not trusted") from None
    except (requests.Timeout, urllib3.exceptions.TimeoutError, TimeoutError):
        raise CalendarError("its server did not answer in time") from None
    except ValueError:
        raise CalendarError("its address cannot be read") from None
    except (OSError, urllib3.exceptions.HTTPError):
        raise CalendarError("its server cannot be reached, or broke off") from None
    raise CalendarError("it redirects too often")


def _site(url: str) -> tuple[str, str, int | None]:
    """As the client will read it."""
    parts = urlsplit(requests.Request("GET", url).prepare().url or "")
    return parts.scheme, parts.hostname or "", parts.port


def _get(url: str, login: tuple[str, str] | None, is_local: bool, until_s: float) -> bytes:
    with requests.Session() as client:
        # A proxy must not get what is sent in the clear.
        client.trust_env = not is_local
        with client.get(
            url,
            auth=login and requests.auth.HTTPBasicAuth(*(part.encode() for part in login)),
            headers={"Accept": "text/calendar, */*", "Cache-Control": "no-cache"},
            timeout=_WAIT_S,
            stream=True,
            allow_redirects=False,
            # Checked any later, a redirect's whole body would already have been read.
            hooks={"response": _check_status},
        ) as response:
            text = bytearray()
            while len(text) <= MAX_BYTES and (piece := response.raw.read1(1 << 16, True)):
                text += piece
                if time.monotonic() > until_s:
                    raise TimeoutError
            return bytes(text)


def _check_status(response: requests.Response, **_: object) -> None:
    if response.status_code != 200:
        response.close()
        if response.is_redirect:
            raise _Moved(response.headers["Location"])
        raise CalendarError(f"its server answered with HTTP status {response.status_code}")
