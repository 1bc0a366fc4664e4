"""A cached model is used only while all that it was trained from is unchanged."""

import shutil
import sys
from importlib.metadata import packages_distributions, version

import grimp
import pytest
from packaging.utils import canonicalize_name

from offhook.domain.loading import load_domain
from offhook_server.lines import cache
from tests.support.needs import ROOT


@pytest.fixture
def domain(tmp_path):
    return load_domain(shutil.copytree(cache.find_domain("flights"), tmp_path / "flights"))


@pytest.fixture
def copies(tmp_path, monkeypatch):
    """Of the folders that the cache itself looks at, so that a test may edit them."""
    for name in ("_ENGINE", "_SHARED"):
        compiled = shutil.ignore_patterns("__pycache__")
        copy = shutil.copytree(getattr(cache, name), tmp_path / name, ignore=compiled)
        monkeypatch.setattr(cache, name, copy)
    return {"engine/offhook": cache._ENGINE, "models/shared": cache._SHARED}


def unnoticed(domain, paths):
    """The files whose edit leaves the fingerprint as it was."""
    seen, missed = {cache.fingerprint(domain)}, []
    for path in paths:
        path.write_bytes(path.read_bytes() + b"\n")
        if (after := cache.fingerprint(domain)) in seen:
            missed.append(path)
        seen.add(after)
    return missed


@pytest.mark.parametrize("folder", ["engine/offhook", "models/shared"])
def test_it_changes_with_every_file_of(folder, copies, domain):
    files = [
        copies[folder] / path.relative_to(ROOT / folder)
        for path in (ROOT / folder).rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    ]
    sentences = [path for path in files if path.parent.name == "sentences"]
    sentences = [path for path in sentences if path.name != "topics.txt"]
    assert files != sentences and unnoticed(domain, files) == sentences


def test_it_changes_with_every_source_of_the_domain(domain):
    assert {path.suffix for path in domain.sources} >= {".yaml", ".csv"}
    assert not unnoticed(domain, domain.sources)


def test_it_changes_when_a_file_is_renamed(copies, domain):
    before, path = cache.fingerprint(domain), next(copies["models/shared"].rglob("*.yaml"))
    path.rename(path.with_suffix(".yaml~"))
    assert cache.fingerprint(domain) != before


def test_it_is_the_same_in_another_place_and_after_compiling(domain, request):
    before = cache.fingerprint(load_domain(cache.find_domain("flights")))
    compiled = request.getfixturevalue("copies")["engine/offhook"] / "__pycache__"
    compiled.mkdir()
    (compiled / "turn.cpython-311.pyc").write_bytes(b"compiled")
    assert cache.fingerprint(domain) == before


def test_it_changes_with_every_library_that_training_imports(domain, monkeypatch):
    graph = grimp.build_graph("offhook", include_external_packages=True, cache_dir=None)
    imported = {
        module
        for start in ("offhook.learning.training", "offhook.learning.policy.training")
        for module in graph.find_upstream_modules(start)
        if not module.startswith("offhook") and module not in sys.stdlib_module_names
    }
    # pydantic pins its core's version.
    imported.discard("pydantic_core")
    assert "sklearn" in imported
    before, distributions = cache.fingerprint(domain), packages_distributions()
    for library in (canonicalize_name(distributions[module][0]) for module in imported):
        monkeypatch.setattr(cache, "version", lambda n, new=library: version(n) + "1" * (n == new))
        assert cache.fingerprint(domain) != before, f"add {library} to TRAINING_LIBRARIES"
