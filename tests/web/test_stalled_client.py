"""A client that stops reading. The socket is real; the voice is a stand-in that talks for long."""

import asyncio
import json
import socket
from contextlib import closing

from websockets.asyncio.client import connect

from offhook_server.machine import listen
from offhook_server.store.records import Records
from offhook_server.switchboard import Switchboard
from offhook_server.web import socket_call
from offhook_server.web.app import WebSettings, make_app
from offhook_server.web.server import WebServer
from tests.support.needs import PATIENCE_S
from tests.support.scene import GREETING, FakeSpeech, Script


async def until(condition):
    async with asyncio.timeout(PATIENCE_S):
        while not condition():
            await asyncio.sleep(0.01)


def test_its_place_is_freed(tmp_path, monkeypatch):
    monkeypatch.setattr(socket_call, "MAX_UNREAD_S", 0.3)

    async def scenario(listener, records):
        speech = FakeSpeech(part_ms=100_000)
        switchboard = Switchboard({"shop": Script(GREETING)}, records, speech)
        server = WebServer(make_app(switchboard, speech, WebSettings()), lambda: None, switchboard)
        serving = asyncio.create_task(server.serve([listener]))
        url = f"ws://127.0.0.1:{listener.getsockname()[1]}/v1/call"
        client = await connect(url, proxy=None, max_queue=1, open_timeout=None, ping_interval=None)
        assert json.loads(await client.recv())["type"] == "ready"
        await until(lambda: switchboard.calls == 0)
        client.transport.abort()
        server.should_exit = True
        await serving

    with (
        listen("127.0.0.1", 0) as listener,
        closing(Records(f"sqlite:///{tmp_path}/offhook.db")) as records,
    ):
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
        asyncio.run(scenario(listener, records))
