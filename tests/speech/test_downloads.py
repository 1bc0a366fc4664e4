import hashlib
import re
import zipfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from http.client import HTTPConnection
from io import BytesIO
from select import select

import pytest

from offhook.acts import Expectation
from offhook.errors import OffhookError
from offhook_server.speech import models
from offhook_server.speech.engines import open_recogniser
from offhook_server.speech.models import vosk_folder
from offhook_server.speech.settings import SpeechSettings
from offhook_server.speech.whispers import whisper_folder
from tests.support.speech import hear, korean, korean_model

PATH = f"/rhasspy/vosk-models/resolve/{models.VOSK_ENGLISH.revision}/{models.VOSK_ENGLISH.path}"
FILES = {"model/am/final.mdl": b"weights" * 100_000, "model/conf/model.conf": b"--beam=10"}


def zipped(files):
    archive = BytesIO()
    with zipfile.ZipFile(archive, "w") as writer:
        for name, content in files.items():
            writer.writestr(name, content)
    return archive.getvalue()


@pytest.fixture
def publish(hub, models_dir, monkeypatch):
    def publish(archive):
        hub.files[PATH] = archive
        pinned = replace(models.VOSK_ENGLISH, sha256=hashlib.sha256(archive).hexdigest())
        monkeypatch.setattr(models, "VOSK_ENGLISH", pinned)

    return publish


def left_in(folder):
    return [path.name for path in folder.iterdir() if path.suffix != ".lock"]


def models_in(folder):
    return [name for name in left_in(folder) if not name.endswith(".partial")]


def give_up_on(fault, monkeypatch):
    """Only a wait that would never end is cut short, so a slow machine changes no outcome."""
    if fault in ("silent", "stalls"):
        monkeypatch.setenv("HF_HUB_DOWNLOAD_TIMEOUT", "0.2")
    if fault == "stalls":
        read_headers = HTTPConnection.getresponse

        def once_they_are_there(connection):
            select([connection.sock], [], [])
            return read_headers(connection)

        monkeypatch.setattr(HTTPConnection, "getresponse", once_they_are_there)


def test_a_real_model_is_fetched_with_a_progress_bar_unpacked_and_used(publish, capsys):
    source = korean_model()
    files = (path for path in source.rglob("*") if path.is_file())
    publish(zipped({str(path.relative_to(source.parent)): path.read_bytes() for path in files}))
    vosk = open_recogniser(SpeechSettings(asr="vosk"))
    assert hear(vosk, korean("좋아요"), Expectation())[0].text == "좋아요"
    printed = capsys.readouterr()
    assert "%|" in printed.err
    assert printed.out == ""


def test_starts_at_once_and_later_share_one_download(publish, hub):
    publish(zipped(FILES))
    with ThreadPoolExecutor(4) as pool:
        (folder,) = set(pool.map(vosk_folder, [None] * 4))
    assert vosk_folder(None) == folder
    assert hub.requests == [PATH]
    assert left_in(folder.parent) == [folder.name]


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("cut", "cut short"),
        ("stalls", "cut short"),
        ("silent", "did not answer in time"),
        ("altered", "expected SHA-256"),
        ("absent", "answered 404"),
    ],
)
def test_a_failed_download_is_one_line_and_leaves_no_model(
    publish, hub, models_dir, monkeypatch, fault, cause
):
    publish(zipped(FILES))
    with monkeypatch.context() as broken:
        give_up_on(fault, broken)
        if fault in ("altered", "absent"):
            broken.setitem(hub.files, PATH, b"other" if fault == "altered" else None)
        else:
            broken.setattr(hub, "fault", fault)
        with pytest.raises(OffhookError, match=f"^cannot download .*{cause}.*--asr whisper$"):
            open_recogniser(SpeechSettings(asr="vosk"))
    assert models_in(models_dir) == []
    assert (vosk_folder(None) / "conf/model.conf").read_bytes() == b"--beam=10"
    assert left_in(models_dir) == [vosk_folder(None).name]


@pytest.fixture
def interrupted(publish, hub, models_dir):
    """The part of the archive that a download left."""
    publish(zipped(FILES))
    hub.fault = "cut"
    with pytest.raises(OffhookError, match="will go on from there"):
        vosk_folder(None)
    hub.fault = None
    hub.starts.clear()
    (part,) = models_dir.rglob("*.zip")
    assert part.stat().st_size > len(hub.files[PATH]) / 3
    return part


def is_right(folder):
    return (folder / "am/final.mdl").read_bytes() == FILES["model/am/final.mdl"]


def test_an_interrupted_download_goes_on_where_it_stopped(interrupted, hub):
    kept = interrupted.stat().st_size
    assert is_right(vosk_folder(None))
    assert hub.starts == [kept]


def test_a_mirror_that_ignores_the_range_gives_the_whole(interrupted, hub):
    hub.takes_ranges = False
    assert is_right(vosk_folder(None))
    assert hub.starts == [0]


@pytest.mark.parametrize("size", [1000, 1_000_000], ids=["short", "too long"])
def test_a_kept_part_that_is_damaged_is_fetched_anew(interrupted, hub, size):
    interrupted.write_bytes(bytes(size))
    assert is_right(vosk_folder(None))
    assert hub.starts == [size, 0]


def test_a_resumed_download_is_checked_too(interrupted, hub, models_dir):
    hub.files[PATH] = hub.files[PATH][:-1] + b"!"
    with pytest.raises(OffhookError, match="expected SHA-256"):
        vosk_folder(None)
    assert models_in(models_dir) == []


def test_a_file_that_had_arrived_whole_is_not_asked_for_again(interrupted, hub):
    interrupted.write_bytes(hub.files[PATH])
    assert is_right(vosk_folder(None))
    assert hub.starts == []


FETCHES = {
    "whisper-base.en-onnx": whisper_folder,
    "vosk-model-small-en-us-0.15": lambda: vosk_folder(None),
    "piper-en_US-ljspeech-medium": lambda: models.piper_file(None).parent,
}


@pytest.mark.parametrize("name", FETCHES)
def test_a_model_is_asked_for_at_a_commit(hub, models_dir, name):
    with pytest.raises(OffhookError, match="answered 404"):
        FETCHES[name]()
    assert re.search("/resolve/[0-9a-f]{40}/", hub.requests[0])


@pytest.mark.parametrize("name", FETCHES)
def test_a_model_that_is_cached_is_not_fetched_again(hub, models_dir, name):
    (folder := models_dir / name).mkdir(parents=True)
    (folder / "model.bin").write_bytes(b"123456789")
    (folder / "contents.txt").write_text("cbf43926 model.bin\n")
    assert FETCHES[name]() == folder
    assert hub.requests == []


@pytest.mark.parametrize("archive", [b"not a zip", zipped({}), zipped({"file": b""})])
def test_an_archive_of_another_shape_is_refused(publish, models_dir, archive):
    publish(archive)
    with pytest.raises(OffhookError, match="not a zip file of one folder"):
        vosk_folder(None)
    assert models_in(models_dir) == []


def test_an_archive_cannot_write_outside_its_folder(publish, tmp_path):
    publish(zipped({**FILES, "model/../../../../escaped": b""}))
    folder = vosk_folder(None)
    assert list(tmp_path.rglob("escaped")) == [folder / "escaped"]


@pytest.mark.parametrize(
    "damage", [b"", b"WEIGHTS" * 100_000, None], ids=["empty", "altered", "gone"]
)
def test_a_damaged_cache_is_fetched_again(publish, damage):
    publish(zipped(FILES))
    weights = vosk_folder(None) / "am/final.mdl"
    weights.unlink()
    if damage is not None:
        weights.write_bytes(damage)
    assert (vosk_folder(None) / "am/final.mdl").read_bytes() == FILES["model/am/final.mdl"]


def test_a_cache_that_cannot_be_written_is_named(publish, models_dir):
    models_dir.parent.write_text("a file in the way")
    with pytest.raises(OffhookError, match=r"cannot store .* Not a directory"):
        vosk_folder(None)
