"""This machine: its cores, its files, its variables and its own addresses and ports."""

import ctypes
import errno
import gc
import os
import re
import socket
import sys
from contextlib import suppress
from ipaddress import ip_address
from math import ceil
from pathlib import Path

import platformdirs

from offhook.errors import OffhookError

# For a child process. Its own threads are all the parallelism wanted: a BLAS pool would spin.
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}

_VARIABLE = re.compile(r"\$\{?(\w+)\}?")
_UNSENT_LIMIT_MS = 60_000

# When a file was written, and its size; None while it is missing.
Stamp = tuple[int, int] | None


def cores() -> int:
    """That this process may use. A container's quota counts."""
    if sys.platform != "linux":
        return os.cpu_count() or 1
    count = len(os.sched_getaffinity(0))
    with suppress(OSError, ValueError):
        quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_text().split())
        return min(count, ceil(quota / period))
    return count


def give_back_memory() -> None:
    """glibc keeps what has been freed in the midst of its heap, until it is asked for it."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def settle_memory() -> None:
    """After models are loaded or replaced. What is left is hidden from the garbage collector.

    Searching it takes 100 ms, in which no call gets its audio.
    """
    gc.unfreeze()
    gc.collect()
    gc.freeze()
    give_back_memory()


def cache_dir() -> Path:
    """Models and trained domains: all of it can be fetched or made again."""
    return Path(os.environ.get("OFFHOOK_CACHE_DIR") or platformdirs.user_cache_path("offhook"))


def data_dir() -> Path:
    """The database and remembered choices: what a backup has to hold."""
    return Path(os.environ.get("OFFHOOK_DATA_DIR") or platformdirs.user_data_path("offhook"))


def stamp_of(path: Path) -> Stamp:
    try:
        stat = path.stat()
    except OSError:
        return None
    return stat.st_mtime_ns, stat.st_size


def from_environment(given: str) -> str:
    """The value of a `$VARIABLE`. Any other text stands for itself."""
    if not (variable := _VARIABLE.fullmatch(given)):
        return given
    if not (value := os.environ.get(variable[1], "").strip()):
        raise OffhookError(f"the variable {variable[1]} is not set")
    return value


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def reachable_host(bound: str) -> str:
    """Where a socket that is bound to this address is reached from this machine."""
    return {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(bound, bound)


def listen(host: str, port: int, option: str = "--port") -> socket.socket:
    """Takes the port at once. Whoever connects before the server is up waits in its backlog."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise OffhookError(f"port {port} is in use; choose another with {option}") from None
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise OffhookError(f"cannot listen on {host} port {port}: {cause}") from None
    # Accepted sockets inherit these. asyncio leaves Nagle's delay on for a socket made this way.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if sys.platform == "linux":
        # Closing waits for unsent data, which a client that never reads would make for ever.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _UNSENT_LIMIT_MS)
    return listener
