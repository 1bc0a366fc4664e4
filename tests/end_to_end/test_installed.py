"""Installed away from the checkout, with this environment's dependencies."""

import shutil
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from benchmarks.server import serving
from offhook.domain.loading import load_domain
from offhook_server.lines.cache import bundled_names, find_domain, fingerprint
from tests.support import needs
from tests.support.server import calling

FINGERPRINTS = """
from offhook.domain.loading import load_domain
from offhook_server.lines.cache import bundled_names, find_domain, fingerprint
print(*(fingerprint(load_domain(find_domain(name))) for name in bundled_names()))
"""


def run(*command, cwd=None):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """What a commit of the working tree would hold."""
    git, copy = needs.program("git"), tmp_path_factory.mktemp("repository")
    names = run(git, "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=needs.ROOT)
    for name in names.split("\0"):
        if (needs.ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(needs.ROOT / name, copy / name)
    run(git, "init", cwd=copy)
    run(git, "add", ".", cwd=copy)
    run(git, "-c", "user.name=test", "-c", "user.email=test@localhost", "commit", "-m.", cwd=copy)
    return copy


def wheel(repository, folder):
    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder, repository)
    return next(folder.glob("*.whl"))


def git_url(repository, folder):
    return f"git+{repository.as_uri()}"


@pytest.mark.parametrize("source", [git_url, wheel])
@pytest.mark.slow
def test_an_installed_copy_takes_a_call(source, repository, tmp_path):
    home = tmp_path / "environment"
    run(sys.executable, "-m", "venv", "--without-pip", home)
    (packages,) = home.glob("lib/*/site-packages")
    # A plain path brings the dependencies, but not the hook that finds the checkout.
    libraries = (path for path in sys.path if Path(path).name == "site-packages")
    (packages / "dependencies.pth").write_text("\n".join(libraries))
    python = home / "bin" / "python"
    offline = ("--no-deps", "--no-index", "--no-build-isolation", "--ignore-installed")
    run(python, "-m", "pip", "install", *offline, source(repository, tmp_path), cwd=tmp_path)
    found = run(python, "-c", "import offhook; print(offhook.__file__)", cwd=tmp_path)
    assert Path(found.strip()).is_relative_to(home)
    # It holds every file that a line is trained from, and so shares the checkout's trained lines.
    own = [fingerprint(load_domain(find_domain(name))) for name in bundled_names()]
    assert run(python, "-c", FINGERPRINTS, cwd=tmp_path).split() == own

    with serving(tmp_path / "data", "flights", program=[str(home / "bin" / "offhook")]) as server:
        assert "<title>" in httpx.get(server.url, trust_env=False, timeout=None).text
        with calling(server) as caller:
            caller.hear_reply()
            caller.send("text", text="a flight to Denver")
            assert "Denver" in caller.hear_reply()["text"]
            assert caller.audio
