"""What this machine can give."""

import os
import sys
from contextlib import suppress
from math import ceil
from pathlib import Path

# For a child process. Its own threads are all the parallelism wanted: a BLAS pool would spin.
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}


def cores() -> int:
    """That this process may use. A container's quota counts."""
    if sys.platform != "linux":
        return os.cpu_count() or 1
    count = len(os.sched_getaffinity(0))
    with suppress(OSError, ValueError):
        quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_text().split())
        return min(count, ceil(quota / period))
    return count
