"""Whisper's sizes: where each comes from, and where it is on this machine once converted."""

import hashlib
from pathlib import Path

from offhook.errors import OffhookError
from offhook_server.speech.downloads import HubFile, cached_model, download, is_cached

DEFAULT_WHISPER, DEFAULT_LARGER_WHISPER = "base.en", "small.en"
_FILES = ("config.json", "generation_config.json", "tokenizer.json", "model.safetensors")
# The commit of `openai/whisper-NAME`, and the SHA-256 of each of those files.
WHISPERS = {
    "tiny.en": (
        "87c7102498dcde7456f24cfd30239ca606ed9063",
        "b5366317df280f79e6cc366f259f379674f81a8721d458acf2e00680ccb10b1d",
        "38744c19d5cede6ff4dab5079c6d6ddc02ca726960bbef208fb602ad5a030eab",
        "5eb60cec1e77aeeb6869a2bb5a8e01a84c3fe5d072d75369343021fe6f5310d0",
        "db59695928ded6043adaef491a53ef4e12da9611184d77c53baa691a60b958ad",
    ),
    "base.en": (
        "911407f4214e0e1d82085af863093ec0b66f9cd6",
        "160c1df40a60d4ef5a6014d536fd845c33aabfd1f318458ac7f87cfe91ebbe76",
        "c5750f05d94777579e00ce26ef65e5d87c108439f90e3ac519df2587b9d5d41f",
        "5eb60cec1e77aeeb6869a2bb5a8e01a84c3fe5d072d75369343021fe6f5310d0",
        "d4dd5542fd6a1d35639e21384238f3bfe6c557c849d392b5905d33ee29e71db5",
    ),
    "small.en": (
        "e8727524f962ee844a7319d92be39ac1bd25655a",
        "3441094addfb2a31ef62ea117e95bd6e437bbad8e93d3697fe420a4a6d3603a5",
        "aad4e18c0fb1d063c5b38b4080cec3c4c8cdfff95e1de4797013470654a5a72a",
        "5eb60cec1e77aeeb6869a2bb5a8e01a84c3fe5d072d75369343021fe6f5310d0",
        "6014ac49b506df900f66f4aca6b0801eed7245594ace97bcaf73e0ae5b863066",
    ),
    "tiny": (
        "169d4a4341b33bc18d8881c4b69c2e104e1cc0af",
        "ffdccec4f3211f4c63310f2b7098f309fe70f3952cedc5e4d11e43f5b2379b98",
        "a5d5325911f16e74001a72fa13d6e208eee51548f994646de1f4b4cc8b35b512",
        "27fc476bfe7f17299480be2273fc0608e4d5a99aba2ab5dec5374b4482d1a566",
        "7ebd0e69e78190ffe1438491fa05cc1f5c1aa3a4c4db3bc1723adbb551ea2395",
    ),
    "base": (
        "e37978b90ca9030d5170a5c07aadb050351a65bb",
        "a153c53883a6799b6f056b4a8d1a515c9926d03994682ba88a7616618d7da0c1",
        "444b3f636d2fff89dd9ecf549e2a085b61f7ff0fa0246d4628bac6a3b8cc9ba4",
        "27fc476bfe7f17299480be2273fc0608e4d5a99aba2ab5dec5374b4482d1a566",
        "07cadb9f25677c8d50df603e66a98fbd842cce45047139baeb16e6219a1e807b",
    ),
    "small": (
        "973afd24965f72e36ca33b3055d56a652f456b4d",
        "e6a2b489da1b5aed65a8eb8d1e7466fa867ad5643a8bc138ba708bd56b2875c4",
        "71565b8ef50d0bf7a1193ed4bbed195b94e70c18894d81bba2f1233dcec3ab53",
        "27fc476bfe7f17299480be2273fc0608e4d5a99aba2ab5dec5374b4482d1a566",
        "1d7734884874f1a1513ed9aa760a4f8e97aaa02fd6d93a3a85d27b2ae9ca596b",
    ),
}


def whisper_folder(given: str = DEFAULT_WHISPER) -> Path:
    """`given` is a size, or a folder that holds a model as the hub does."""

    def fetch(scratch: Path, folder: Path) -> None:
        download_whisper(given, scratch)
        _convert(scratch, folder)

    if given in WHISPERS:
        return cached_model(_folder_name(given), fetch)
    check_whisper(given)
    files = [Path(given, name).resolve() for name in _FILES]
    # Hashing gigabytes would hold up every start.
    marks = [(str(file), file.stat().st_size, file.stat().st_mtime_ns) for file in files]
    digest = hashlib.sha256(ascii(marks).encode()).hexdigest()[:12]
    return cached_model(f"whisper-{digest}-onnx", lambda _, folder: _convert(Path(given), folder))


def download_whisper(size: str, folder: Path) -> None:
    revision, *hashes = WHISPERS[size]
    for name, sha256 in zip(_FILES, hashes, strict=True):
        download(HubFile(f"openai/whisper-{size}", revision, name, sha256), folder)


def needs_download(given: str) -> bool:
    return given in WHISPERS and not is_cached(_folder_name(given))


def _folder_name(size: str) -> str:
    return f"whisper-{size}-onnx"


def check_whisper(given: str) -> None:
    if given in WHISPERS:
        return
    if not Path(given).is_dir():
        sizes = ", ".join(WHISPERS)
        raise OffhookError(f"there is no Whisper model {given!r}: name one of {sizes}, or a folder")
    if missing := [name for name in _FILES if not Path(given, name).is_file()]:
        raise OffhookError(
            f"{given} is not a Whisper model as the hub has them: it lacks {', '.join(missing)}"
        )


def _convert(source: Path, folder: Path) -> None:
    from safetensors import SafetensorError

    from offhook.recognition.whisper.conversion import convert

    try:
        convert(source, folder)
    except (KeyError, TypeError, ValueError, SafetensorError) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else error
        raise OffhookError(f"{source} is not a Whisper model that can be read: {cause}") from error
