"""What installing needs besides wheels, which `make wheels` checks."""

import os
import re
import subprocess
import sys
import tomllib
from collections import Counter
from importlib.metadata import requires

import pytest
import yaml
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support import needs

# A Python that takes itself for another, on another machine, and only says that it would install.
PRETENDER = """#!{real}
import os, sys, types
sys.version_info = {version}
os.uname = lambda: types.SimpleNamespace(**dict(zip(("sysname", "release", "machine"), {host})))
exec(sys.argv[2]) if sys.argv[1] == "-c" else print("installing with", sys.version_info)
"""
LINUX, NEW_MAC = ("Linux", "6.1.0-arm64", "aarch64"), ("Darwin", "23.0.0", "arm64")
MACOS_13, INTEL_MAC = ("Darwin", "22.6.0", "arm64"), ("Darwin", "24.1.0", "x86_64")


def make_environment(folder, host, default, *others):
    for name, minor in {"python3": default, **{f"python3.{n}": n for n in others}}.items():
        (folder / name).write_text(
            PRETENDER.format(real=sys.executable, version=(3, minor), host=host)
        )
        (folder / name).chmod(0o755)
    command = [needs.program("make"), "-f", needs.ROOT / "Makefile", ".venv/bin/pip"]
    env = {"PATH": os.fspath(folder)}
    return subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("host", "default", "chosen"),
    [(LINUX, 14, 14), (LINUX, 15, 12), (NEW_MAC, 14, 14), (MACOS_13, 14, 12), (INTEL_MAC, 9, 12)],
)
def test_make_takes_a_python_that_has_wheels(tmp_path, host, default, chosen):
    assert f"installing with (3, {chosen})" in make_environment(tmp_path, host, default, 12).stdout


def test_make_says_which_python_it_needs(tmp_path):
    done = make_environment(tmp_path, INTEL_MAC, 14)
    assert done.returncode and "needs Python 3.11 to 3.13" in done.stderr


def test_the_cluster_builds_each_image_once_and_pulls_none_that_it_builds():
    compose = yaml.safe_load((needs.ROOT / "docker/compose.cluster.yaml").read_text())
    tagged = [service for service in compose["services"].values() if "image" in service]
    assert Counter(service["image"] for service in tagged if "build" in service) == {"offhook": 1}
    borrowers = [each for each in tagged if each["image"] == "offhook" and "build" not in each]
    assert {each["pull_policy"] for each in borrowers} == {"never"}


def installed_with(requirement):
    yield canonicalize_name(requirement.name)
    for each in map(Requirement, requires(requirement.name) or ()):
        extras = requirement.extras or [""]
        if not each.marker or any(each.marker.evaluate({"extra": extra}) for extra in extras):
            yield from installed_with(each)


def test_the_licences_page_names_every_package_that_is_installed():
    project = tomllib.loads((needs.ROOT / "pyproject.toml").read_text())["project"]
    wanted = map(
        Requirement, project["dependencies"] + project["optional-dependencies"]["postgresql"]
    )
    names = {name for each in wanted for name in installed_with(each)}
    page = re.findall(r"[\w-]+", (needs.ROOT / "docs/running/licences.md").read_text())
    assert {name for name in names if not name.startswith("pyobjc-")} - set(page) == set()
