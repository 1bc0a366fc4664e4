"""The lines that are timed: today's, release 0.1's and Pipecat's. `build/` keeps what they need."""

import os
import socket
import subprocess
import sys
import tarfile
import time
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from dataclasses import replace
from functools import partial
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
import yaml

from benchmarks.carrier_stand_in import CARRIERS, SETTINGS
from benchmarks.delay.audiosocket_handset import over_audiosocket
from benchmarks.delay.callers import Dial, Recordings, looking_at, no_record
from benchmarks.delay.carrier_handset import over_carrier
from benchmarks.delay.crowd import Crowd, crowd_on
from benchmarks.delay.handsets import over_sip, over_websocket
from benchmarks.delay.tls_handset import over_tls, tls_options
from benchmarks.server import OFFHOOK, Server, serving
from offhook.dialogue.policy.learned import Learned
from offhook.domain.loading import load_domain
from offhook_server.lines.cache import fingerprint
from offhook_server.machine import ONE_THREAD
from offhook_server.speech.service import HEARD_AGAIN
from offhook_server.speech.voices import STOCKED

PIPECAT, RELEASE, TODAY = "Pipecat", "Release 0.1", "WebSocket"
NAMES = (PIPECAT, RELEASE, TODAY, "SIP", "SRTP", "AudioSocket", *CARRIERS)

_PIPECAT_PACKAGES = ("pipecat-ai[whisper,piper,websocket]==1.15.0", "uvicorn")
_RELEASE_COMMIT = "60cbedc"
_BUILD = Path("build").resolve()
_RELEASE = _BUILD / "release-0.1"
_RELEASE_OFFHOOK = (str(_RELEASE / "venv/bin/offhook"),)
# It neither reads nor spoils today's code, models and trained domains.
_RELEASE_ENV = {"OFFHOOK_CACHE_DIR": str(_RELEASE / "cache"), "PYTHONPATH": ""}
_SERVING = ("--max-calls", 200, "--policy", "learned")
_DOMAIN = "tables"


@asynccontextmanager
async def calling(name: str, data: Path, said: Recordings) -> AsyncIterator[Crowd]:
    """A new server each time, so that no run inherits what another's calls left in memory."""
    async with AsyncExitStack() as stack:
        if name == PIPECAT:
            url, pid = stack.enter_context(_pipecat())
            crowd = crowd_on(name, pid, partial(over_websocket, url), no_record, said)
        else:
            folder = Path(stack.enter_context(TemporaryDirectory()))
            server = stack.enter_context(_offhook(name, data, folder))
            headers = {"Authorization": f"Bearer {server.token}"}
            api = httpx.AsyncClient(base_url=server.url, headers=headers, timeout=60)
            look = looking_at(await stack.enter_async_context(api))
            crowd = crowd_on(name, server.process.pid, _dial(name, server, folder), look, said)
        yield await stack.enter_async_context(crowd)


def _dial(name: str, server: Server, folder: Path) -> Dial:
    if name == "SIP":
        return partial(over_sip, server.sip_port, _DOMAIN)
    if name == "SRTP":
        return partial(over_tls, server.sip_port, _DOMAIN, folder)
    if name == "AudioSocket":
        return partial(over_audiosocket, server.audiosocket_port, _DOMAIN)
    if name in CARRIERS:
        return partial(over_carrier, name, server.url)
    return partial(over_websocket, server.call_url(""))


@contextmanager
def _offhook(name: str, data: Path, folder: Path) -> Iterator[Server]:
    if name == RELEASE:
        _install_release()
        domain = _trained(data, _RELEASE / _DOMAIN, _RELEASE_OFFHOOK, _RELEASE_ENV)
        with serving(folder, domain, *_SERVING, program=_RELEASE_OFFHOOK, env=_RELEASE_ENV) as old:
            yield old
        return
    options = [*_SERVING, "--audiosocket-port", 0, *(tls_options(folder) if name == "SRTP" else ())]
    with serving(folder, table_service(data), *options, env=SETTINGS) as server:
        # Only the very first start has to wait long for these.
        server.wait_for_log(STOCKED, HEARD_AGAIN)
        yield server


def table_service(data: Path) -> Path:
    """Today's line, trained again whenever the engine has changed."""
    version = fingerprint(load_domain(_source(data)))
    trained = _trained(data, _BUILD / "lines" / version / _DOMAIN, OFFHOOK, {})
    # Its time is to be counted, whether or not it earned more than the rules on this line.
    if (policy := Learned.load(trained)) and not policy.beats_rules:
        replace(policy, beats_rules=True).save(trained)
    return trained


def _source(data: Path) -> Path:
    """The corpus's coffee domain and a table's number."""
    spec = yaml.safe_load((data / "coffee/domain.yaml").read_bytes())
    optional = [slot for slot in spec["slots"] if slot != "drink"]
    spec["greeting"] = "Hello. What can I get you?"
    spec["slots"]["table"] = {
        "type": "digits",
        "length": 1,
        "ask": "Which table are you at?",
        "say": "to table {value}",
    }
    spec["tasks"] = {"order": {"slots": ["drink", "table"], "optional": optional}}
    source = _BUILD / "source" / _DOMAIN
    source.mkdir(parents=True, exist_ok=True)
    (source / "domain.yaml").write_text(yaml.safe_dump(spec, sort_keys=False))
    return source


def _trained(data: Path, folder: Path, offhook: Sequence[str], env: Mapping[str, str]) -> Path:
    """On the corpus's training orders. The policy comes last, so it shows that all is there."""
    if not (folder / "policy.json").exists():
        training = ("--corpus", data / "coffee/train.jsonl", "--out", folder)
        _run(*offhook, "train", _source(data), *training, env=env)
    return folder


def _install_release() -> None:
    if not Path(_RELEASE_OFFHOOK[0]).exists():
        source = _RELEASE / "source"
        with tarfile.open(fileobj=BytesIO(_run("git", "archive", _RELEASE_COMMIT))) as archive:
            archive.extractall(source, filter="data")
        _install(_RELEASE / "venv", "--constraint", source / "constraints.txt", source)


def _install(venv: Path, *arguments: object) -> None:
    _run(sys.executable, "-m", "venv", venv)
    _run(venv / "bin/python", "-m", "pip", "install", *arguments, env={"PYTHONPATH": ""})


def _run(*command: object, env: Mapping[str, str] | None = None) -> bytes:
    return subprocess.check_output(list(map(str, command)), env={**os.environ, **(env or {})})


@contextmanager
def _pipecat() -> Iterator[tuple[str, int]]:
    """Its address and process id. It has release 0.1's Whisper and Piper."""
    venv = _BUILD / "pipecat"
    if not (venv / "bin/uvicorn").exists():
        _install(venv, *_PIPECAT_PACKAGES)
    _install_release()
    asking = (
        "from offhook_server.speech import models as m;"
        "print(m.whisper_folder(), m.piper_file(None), sep='\\n')"
    )
    models = _run(_RELEASE / "venv/bin/python", "-P", "-c", asking, env=_RELEASE_ENV)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    script = Path(__file__).with_name("pipecat_line.py")
    # It may use as many threads as it does by default.
    env = {name: value for name, value in os.environ.items() if name not in ONE_THREAD}
    with (_BUILD / "pipecat.log").open("w") as log:
        command = [
            f"{venv}/bin/python",
            "-P",
            str(script),
            str(port),
            *models.decode().splitlines(),
        ]
        process = subprocess.Popen(command, stderr=log, env=env)
    try:
        while not _listens(port):
            assert process.poll() is None, f"Pipecat did not start; see {log.name}"
            time.sleep(0.5)
        yield f"ws://127.0.0.1:{port}/", process.pid
    finally:
        process.kill()
        process.wait()


def _listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
