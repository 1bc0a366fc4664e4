"""Domains for tests, loaded but not trained."""

from functools import cache

from offhook.dialogue.tasks.stored import Stored
from offhook.domain.loading import load_domain
from offhook.domain.model import Domain
from offhook.domain.spec import DomainSpec
from tests.support.needs import ROOT


def written(folder, text, **tables):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "domain.yaml").write_text(text, "utf-8")
    for name, content in tables.items():
        (folder / f"{name}.csv").write_bytes(content.encode())
    return folder


def stored_by(**spec):
    return Stored(Domain("line", DomainSpec.model_validate(spec), {}))


@cache
def flights():
    return load_domain(ROOT / "models" / "flights")


@cache
def sample(name):
    """One of tests/dialogue/domains, which between them use all that a domain can say."""
    return load_domain(ROOT / "tests" / "dialogue" / "domains" / name)
