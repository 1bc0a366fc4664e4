"""What a test needs from the machine: missing, it skips by name, or fails in CI."""

import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
# For what is sure to come: it only turns a hang into a failure, before pytest's own limit.
PATIENCE_S = 400
SHARED = ROOT.parent / "shared"


def missing(what):
    if os.environ.get("CI") == "true":
        pytest.fail(f"{what} is not installed")
    pytest.skip(f"{what} is not installed")


def program(*names):
    """The path of the first of these programs that is installed."""
    return next(filter(None, map(shutil.which, names)), None) or missing(names[0])


def shared_data(name):
    """Outside data is no part of the project, so its absence skips even in CI."""
    path = SHARED / "data" / name
    if not path.exists():
        pytest.skip(f"the evaluation data {name} is not beside this checkout")
    return path
