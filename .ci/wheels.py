"""Checks that every dependency, at its pinned version, can be installed on each platform.

It resolves against the package index, and installs and runs nothing.
"""

import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).resolve().parents[1]
PYTHONS = ("3.11", "3.12", "3.13", "3.14")
# Pure Python, and published only as source.
SOURCE_ONLY = ("docopt", "srt")


class Platform(NamedTuple):
    name: str
    target: str
    pythons: tuple[str, ...] = PYTHONS
    macos: str = ""
    compiled: tuple[str, ...] = ()


# What installs on one macOS installs on every later one.
PLATFORMS = (
    Platform("Linux, x86-64", "x86_64-manylinux_2_28"),
    Platform("Linux, Arm", "aarch64-manylinux_2_28"),
    Platform("macOS 13, Intel", "x86_64-apple-darwin", PYTHONS[:-1], "13.0", compiled=("g722",)),
    Platform("macOS 13, Arm", "aarch64-apple-darwin", PYTHONS[:-1], "13.0"),
    Platform("macOS 14, Arm", "aarch64-apple-darwin", PYTHONS, "14.0"),
)


def names(requirements: str) -> set[str]:
    lines = (line for line in requirements.splitlines() if not line.startswith("#"))
    return {canonicalize_name(Requirement(line).name) for line in lines}


def fault(platform: Platform, python: str) -> str | None:
    command = [sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", "--all-extras"]
    command += ["--constraint=constraints.txt", "--no-header", "--no-annotate"]
    command += [f"--python-platform={platform.target}", f"--python-version={python}"]
    command += [f"--python={sys.executable}", "--only-binary=:all:"]
    command += [f"--no-binary={name}" for name in (*SOURCE_ONLY, *platform.compiled)]
    env = os.environ | ({"MACOSX_DEPLOYMENT_TARGET": platform.macos} if platform.macos else {})
    done = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)
    if done.returncode:
        return done.stderr
    unpinned = names(done.stdout) - names((ROOT / "constraints.txt").read_text())
    # pyobjc pins its own parts.
    loose = sorted(name for name in unpinned if not name.startswith("pyobjc-"))
    return f"constraints.txt lacks {', '.join(loose)}" if loose else None


def main() -> None:
    failed = False
    for platform in PLATFORMS:
        for python in platform.pythons:
            found = fault(platform, python)
            print(f"{platform.name}, Python {python}: {found or 'ok'}", flush=True)
            failed |= bool(found)
    sys.exit(failed)


if __name__ == "__main__":
    main()
