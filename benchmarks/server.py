"""A real `offhook serve` on a free port."""

import json
import os
import re
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

OFFHOOK = (str(Path(sys.executable).with_name("offhook")),)


class Server:
    def __init__(self, process: "subprocess.Popen[str]", data_dir: Path) -> None:
        self.process, self.data_dir = process, data_dir
        self.url = ""
        self.sip_port = 0
        self.token = ""
        self.audiosocket_port = 0
        self._lines: list[str] = []
        self._settled = threading.Event()
        self._whole = threading.Event()
        self._whole.set()
        self._reader = threading.Thread(target=self._read_log, daemon=True)
        self._reader.start()

    @property
    def log(self) -> str:
        return "".join(self._lines)

    def call_url(self, query: str = "domain=flights") -> str:
        return f"{self.url.replace('http', 'ws', 1)}/v1/call?{query}"

    def results(self, kind: str = "confirmed") -> list[dict[str, Any]]:
        """What `offhook results` finds in this server's database."""
        env = os.environ | {"OFFHOOK_DATA_DIR": str(self.data_dir)}
        lines = subprocess.check_output([*OFFHOOK, "results", "--json", "--only", kind], env=env)
        return [json.loads(line) for line in lines.splitlines()]

    def wait_until_up(self) -> None:
        self._settled.wait(300)
        assert self.url, f"the server did not start:\n{self.log}"

    def wait_for_every_line(self) -> None:
        assert self._whole.wait(900), f"some lines were never ready:\n{self.log}"

    def wait_for_log(self, *messages: str) -> None:
        while not all(message in self.log for message in messages):
            assert self.process.poll() is None, self.log
            time.sleep(0.2)

    def stop(self) -> int:
        """As Ctrl-C would. Returns the exit code."""
        self.process.send_signal(signal.SIGINT)
        try:
            self.process.wait(30)
        finally:
            self.process.kill()
        self._reader.join(10)
        return self.process.wait()

    def _read_log(self) -> None:
        assert self.process.stderr
        with self.process.stderr as lines:
            for line in lines:
                self._lines.append(line)
                if found := re.search(r"Dial sip:\S+:(\d+)", line):
                    self.sip_port = int(found[1])
                if found := re.search(r"AudioSocket listens on \S+ port (\d+)", line):
                    self.audiosocket_port = int(found[1])
                if found := re.search(r"#token=(\S+)", line):
                    self.token = found[1]
                if found := re.search(r"Open (https?://\S+)", line):
                    self.url = found[1]
                    self._settled.set()
                if "Still training" in line:
                    self._whole.clear()
                if "and so does every line" in line or "takes no calls" in line:
                    self._whole.set()
        self._whole.set()
        self._settled.set()


@contextmanager
def serving(
    data_dir: Path,
    *arguments: object,
    program: Sequence[str] = OFFHOOK,
    env: Mapping[str, str] | None = None,
    every_line: bool = True,
) -> Iterator[Server]:
    """With Whisper and the rules, unless the arguments say otherwise."""
    data_dir.mkdir(parents=True, exist_ok=True)
    settings = {
        "OFFHOOK_DATA_DIR": str(data_dir),
        "OFFHOOK_ASR": "whisper",
        "OFFHOOK_POLICY": "rules",
        **(env or {}),
    }
    process = subprocess.Popen(
        [*program, "serve", "--port", "0", "--sip-port", "0", *map(str, arguments)],
        cwd=data_dir,
        env=os.environ | settings,
        stderr=subprocess.PIPE,
        text=True,
    )
    server = Server(process, data_dir)
    try:
        server.wait_until_up()
        if every_line:
            server.wait_for_every_line()
        yield server
    finally:
        server.stop()
