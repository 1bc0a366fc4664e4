"""Vosk's model and Piper's voices: where each comes from, and where it is on this machine."""

from pathlib import Path

from offhook.errors import OffhookError
from offhook.languages import tag_parts
from offhook_server.speech.downloads import HubFile, cached_model, download, is_cached, unpack

DEFAULT_PIPER_VOICE = "en_US-ljspeech-medium"
_REGIONAL_VOICES: dict[tuple[str, ...], str] = {("en", "gb"): "en_GB-cori-high"}
_PIPER = ("rhasspy/piper-voices", "787e2bde51f316fdd6727dbe37b765f37c766413")
PIPER_VOICES = {
    "en_US-ljspeech-medium": {
        ".onnx.json": "141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860",
        ".onnx": "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22",
    },
    "en_US-john-medium": {
        ".onnx.json": "af60f177b6b550f3d7a302720c0fb89e7f94a82b5dca464775ef63b1c69ba09a",
        ".onnx": "789c6c875726e627ddee93d51d8727859abe9c091c3d141591f4b83c2072e988",
    },
    "en_GB-cori-high": {
        ".onnx.json": "9e7fb5b5671612c22f3c81cbe46c1ae87b031a4632bcb509e499dad6f1e2adec",
        ".onnx": "470b4dd634c98f8a4850d7626ffc3dfc90774628eeef6605a6dd8f88f30a5903",
    },
}
VOSK_ENGLISH = HubFile(
    "rhasspy/vosk-models",
    "e7ac2109d134b5f2404ba95389b2fb51916d4cab",
    "en/vosk-model-small-en-us-0.15.zip",
    "30f26242c4eb449f948e42cb302dd7a686cb29a3423a8367f99ff41780942498",
)


def vosk_folder(given: Path | None) -> Path:
    def build(scratch: Path, folder: Path) -> None:
        unpack(download(VOSK_ENGLISH, scratch), folder)

    if given is None:
        return cached_model(Path(VOSK_ENGLISH.path).stem, build)
    # Older models keep their files in one folder.
    if not any((given / name).is_file() for name in ("am/final.mdl", "final.mdl")):
        raise OffhookError(f"{given} is not an unpacked Vosk model: it has no am/final.mdl")
    return given


def regional_voice(language: str) -> str | None:
    """The Piper voice for a domain's `language`, where that is not the default one."""
    return _REGIONAL_VOICES.get(tuple(tag_parts(language)[:2]))


def needs_download(voice: str) -> bool:
    return voice in PIPER_VOICES and not is_cached(_folder_name(voice))


def _folder_name(voice: str) -> str:
    return f"piper-{voice}"


def piper_file(voice: str | None) -> Path:
    name = voice or DEFAULT_PIPER_VOICE

    def build(scratch: Path, folder: Path) -> None:
        locale, speaker, quality = name.split("-")
        path = f"{locale[:2]}/{locale}/{speaker}/{quality}/{name}"
        files = [HubFile(*_PIPER, path + end, sha256) for end, sha256 in PIPER_VOICES[name].items()]
        for saved in [download(file, scratch) for file in files]:
            saved.rename(folder / saved.name)

    if name in PIPER_VOICES:
        return cached_model(_folder_name(name), build) / f"{name}.onnx"
    if not (Path(name).is_file() and Path(f"{name}.json").is_file()):
        raise OffhookError(
            f"there is no Piper voice {name!r}: name one of {', '.join(PIPER_VOICES)}, "
            "or an .onnx file that has its .onnx.json beside it"
        )
    return Path(name)
