"""The model that answers a domain's calls: the one adopted by `offhook learn`, or else its own."""

import hashlib
import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from offhook.dialogue.policy.learned import Learned
from offhook.domain.loading import load_domain
from offhook.domain.model import Domain
from offhook.learning.spellings import still_free
from offhook.trained import Trained, load_spellings, save_spellings
from offhook_server.lines.cache import open_with_folder
from offhook_server.lines.readers import reader_for
from offhook_server.store.adoptions import Adoption, Adoptions


class Serving(NamedTuple):
    trained: Trained
    # Where the domain's own model is kept.
    folder: Path
    # A policy has been trained for it, whether or not that beat the rules.
    taught: bool
    # The latest, even if it does not serve because the domain has been edited since.
    adoption: Adoption | None
    outdated: bool = False
    # It is an adopted model that was trained with a policy of its own.
    brings_policy: bool = False


def serving_model(given: str, adoptions: Adoptions) -> Serving:
    own, folder = open_with_folder(given)
    taught, adoption = bool(Learned.load(folder)), adoptions.latest(own.domain.name)
    if adoption is None or adoption.source != source_digest(own.domain):
        return Serving(own, folder, taught, adoption, outdated=adoption is not None)
    with unpacked(adoption, adoptions) as adopted:
        if (spellings := load_spellings(folder)).of_values:
            # Its calls may have added values and synonyms.
            grown = load_domain(adopted, regional_defaults=False)
            spellings.of_values = still_free(grown, spellings.of_values)
            save_spellings(adopted, spellings)
        trained, has_policy = Trained.load(adopted, reader_for), bool(Learned.load(adopted))
    # Hooks run where the user wrote them.
    domain = replace(trained.domain, sources=own.domain.sources)
    trained = replace(trained if has_policy else trained.taught_as(own), domain=domain)
    return Serving(trained, folder, taught or has_policy, adoption, brings_policy=has_policy)


def source_digest(domain: Domain) -> str:
    digests = (hashlib.sha256(path.read_bytes()).digest() for path in domain.sources)
    return hashlib.sha256(b"".join(digests)).hexdigest()[:20]


def packed(folder: Path) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for path in sorted(folder.rglob("*")):
            archive.write(path, path.relative_to(folder))
    return data.getvalue()


@contextmanager
def unpacked(adoption: Adoption, adoptions: Adoptions) -> Iterator[Path]:
    """Only for a moment: it holds callers' words, which no cache should keep."""
    with TemporaryDirectory() as folder:
        with zipfile.ZipFile(io.BytesIO(adoptions.archive(adoption))) as archive:
            archive.extractall(folder)
        yield Path(folder)
