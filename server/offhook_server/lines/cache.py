"""From the DOMAIN that a user names to a trained one, training it first if it is stale."""

import hashlib
import json
import os
import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock
from tqdm import tqdm

import offhook
from offhook.conversation.interpreter import Interpreter
from offhook.domain.loading import FILE, load_domain, named_files
from offhook.domain.model import Domain
from offhook.domain.tables.text_files import MOST_BYTES
from offhook.errors import OffhookError
from offhook.records.corpus import CorpusCall
from offhook.trained import Trained, is_trained, load_interpreter
from offhook_server.lines.readers import reader_for
from offhook_server.logs import remark
from offhook_server.machine import cache_dir

_BUNDLED = Path(str(files("offhook_models")))
_ENGINE = Path(offhook.__file__).parent
_SHARED = _BUNDLED / "shared"
# Another version may spell a number, match a word or fit a weight differently.
TRAINING_LIBRARIES = (
    "chardet",
    "ctranslate2",
    "holidays",
    "safetensors",
    "tokenizers",
    "num2words",
    "numpy",
    "openpyxl",
    "pydantic",
    "pyyaml",
    "rapidfuzz",
    "scikit-learn",
    "scipy",
)
# Folders that no training reads. The reader's sentences count only through its adapter, but for
# the wordings that a line borrows.
_UNREAD = ("__pycache__", "reader/sentences")
_BORROWED = "topics.txt"
_VERSIONS_KEPT = 8
# In a cached folder: a digest of all that its interpreter was trained from.
_INPUTS = "interpreter-inputs.json"


def bundled_names() -> list[str]:
    return sorted(path.parent.name for path in _BUNDLED.glob("*/domain.yaml"))


def find_domain(name_or_folder: str) -> Path:
    """A folder of that name comes before a bundled domain."""
    if Path(name_or_folder, "domain.yaml").is_file():
        return Path(name_or_folder)
    if name_or_folder in bundled_names():
        return _BUNDLED / name_or_folder
    raise OffhookError(
        f"no domain {name_or_folder!r}: name a folder that holds a domain.yaml, or one of"
        f" {', '.join(bundled_names())}"
    )


def line_name(folder: Path) -> str:
    """What its results are stored under. A trained folder keeps the name of its source."""
    return Trained.load(folder).domain.name if is_trained(folder) else folder.resolve().name


def domain_of_line(name: str) -> Domain:
    """For a command that has only a line's name: a folder here, or as it was last trained."""
    folders = [Path(name), *reversed(_oldest_first(_versions_of(name)))]
    folder = next((each for each in folders if (each / "domain.yaml").is_file()), None)
    folder = folder or find_domain(name)
    return load_domain(folder, regional_defaults=not is_trained(folder))


def open_domain(name_or_folder: str) -> Trained:
    return open_with_folder(name_or_folder)[0]


def open_with_folder(name_or_folder: str) -> tuple[Trained, Path]:
    """The trained domain, and the folder that holds it."""
    folder = find_domain(name_or_folder)
    if is_trained(folder):
        return Trained.load(folder, reader_for), folder
    return _open_cached(load_domain(folder))


def is_ready(name_or_folder: str) -> bool:
    """Whether it can be opened without training."""
    folder = find_domain(name_or_folder)
    if is_trained(folder):
        return True
    # Without loading it, which takes seconds for a large table.
    sources = tuple(filter(Path.is_file, (folder / FILE, *named_files(folder))))
    if any(source.stat().st_size > MOST_BYTES for source in sources):
        # That refuses what is too large before reading it.
        sources = load_domain(folder).sources
    return is_trained(_versions_of(folder.resolve().name) / _fingerprint(folder, sources))


def _open_cached(domain: Domain) -> tuple[Trained, Path]:
    """The domain trained without a corpus, and where the cache keeps it."""
    versions = _versions_of(domain.name)
    folder = versions / fingerprint(domain)
    with suppress(OffhookError):
        return Trained.load(folder, reader_for, domain), folder
    try:
        versions.mkdir(parents=True, exist_ok=True)
        with FileLock(versions / "lock"):
            # Another process may have trained it while this one waited.
            with suppress(OffhookError):
                return Trained.load(folder, reader_for, domain), folder
            inputs = _interpreter_inputs(domain)
            trained = train_with_progress(domain, interpreter=_earlier(domain, inputs))
            write_trained(trained, folder)
            (folder / _INPUTS).write_text(inputs)
            _forget_old(versions)
    except OSError as error:
        raise OffhookError(f"{versions}: {error.strerror}; set OFFHOOK_CACHE_DIR") from error
    return trained, folder


def _interpreter_inputs(domain: Domain) -> str:
    from offhook.learning.understanding.inputs import interpreter_inputs

    inputs = _engine_digest() + interpreter_inputs(domain).encode()
    return json.dumps(hashlib.sha256(inputs).hexdigest())


def _earlier(domain: Domain, inputs: str) -> Interpreter | None:
    """That of another version, if training would only make it again."""
    for folder in _oldest_first(_versions_of(domain.name)):
        with suppress(OSError, UnicodeError, OffhookError):
            if (folder / _INPUTS).read_text() == inputs:
                return load_interpreter(folder, domain, reader_for)
    return None


def train_with_progress(
    domain: Domain,
    calls: Sequence[CorpusCall] = (),
    without: frozenset[str] = frozenset(),
    interpreter: Interpreter | None = None,
) -> Trained:
    # Imported here, since it brings scikit-learn, which a call never needs.
    from offhook.learning import training

    title = f"Training {domain.name}"
    if not sys.stderr.isatty():
        remark(f"{title}...")
    layout = "{desc} {bar:20} {elapsed}{postfix}"
    with tqdm(
        desc=title, total=training.STEPS, bar_format=layout, leave=False, disable=None
    ) as bar:

        def step(name: str) -> None:
            bar.set_postfix_str(name)
            bar.update()

        reader = reader_for(domain.language)
        return training.train(domain, calls, without, step, reader, interpreter)


def write_trained(trained: Trained, folder: Path) -> None:
    """Replaces the folder in one move, so that no reader ever sees half of it."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".training-", dir=folder.parent) as scratch:
        new = Path(scratch, "new")
        new.mkdir()
        trained.save(new)
        if folder.exists():
            folder.rename(Path(scratch, "old"))
        new.rename(folder)


def _versions_of(name: str) -> Path:
    return cache_dir() / "domains" / name


def fingerprint(domain: Domain) -> str:
    """Of all that training can depend on: the domain, shared phrases, engine and libraries."""
    return _fingerprint(domain.sources[0].parent, domain.sources)


def _fingerprint(folder: Path, sources: Iterable[Path]) -> str:
    return hashlib.sha256(_engine_digest() + _digest(folder, sources)).hexdigest()[:20]


def _engine_digest() -> bytes:
    libraries = " ".join(map(version, ("offhook", *TRAINING_LIBRARIES))).encode()
    return libraries + b"".join(_digest(root, _read_in(root)) for root in (_SHARED, _ENGINE))


def _read_in(root: Path) -> Iterator[Path]:
    for place, _, names in os.walk(root):
        folder = Path(place)
        is_read = not any(map(folder.match, _UNREAD))
        paths = (folder / name for name in names if is_read or name == _BORROWED)
        yield from filter(Path.is_file, paths)


def _digest(root: Path, paths: Iterable[Path]) -> bytes:
    digest = hashlib.sha256()
    for path in sorted(set(paths), key=str):
        name = os.fsencode(str(path).removeprefix(f"{root}{os.sep}"))
        digest.update(name + hashlib.sha256(path.read_bytes()).digest())
    return digest.digest()


def _oldest_first(versions: Path) -> list[Path]:
    return sorted(filter(Path.is_dir, versions.glob("*")), key=lambda path: path.stat().st_mtime)


def _forget_old(versions: Path) -> None:
    for folder in _oldest_first(versions)[:-_VERSIONS_KEPT]:
        shutil.rmtree(folder, ignore_errors=True)
