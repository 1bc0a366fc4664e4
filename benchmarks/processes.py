"""What a process and its children use, from Linux's /proc."""

import os
import re
from pathlib import Path


def family(pid: int) -> list[int]:
    children = " ".join(path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/children"))
    return [pid, *(each for child in children.split() for each in family(int(child)))]


def pss_mb(pid: int) -> float:
    rollups = (Path(f"/proc/{each}/smaps_rollup").read_text() for each in family(pid))
    return sum(int(re.findall(r"Pss: +(\d+)", rollup)[0]) for rollup in rollups) * 1024 / 1e6


def cpu_s(pid: int) -> float:
    """With that of the children that have ended."""
    stats = (
        Path(f"/proc/{each}/stat").read_text().rpartition(")")[2].split() for each in family(pid)
    )
    return sum(int(ticks) for stat in stats for ticks in stat[11:15]) / os.sysconf("SC_CLK_TCK")
