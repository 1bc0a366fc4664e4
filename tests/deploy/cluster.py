"""The cluster's scenario, which test_cluster.py runs as a program inside a private network."""

import asyncio
import re
import shutil
import ssl
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path
from types import SimpleNamespace

import yaml

from benchmarks.carrier_stand_in import SETTINGS, Telnyx, Twilio
from benchmarks.server import serving
from tests.support import needs
from tests.support.carrier_line import calling
from tests.support.server import eventually, operator
from tests.support.sip_peers import Program
from tests.support.sip_phone import Phone
from tests.support.tickets import QUICK, at_read_back, book, reference_in, stored

DOCKER = needs.ROOT / "docker"
FRONT = SimpleNamespace(
    url="http://127.0.0.1:8000", call_url=lambda _: "ws://127.0.0.1:8000/v1/call"
)
SECURE = SimpleNamespace(call_url=lambda _: "wss://localhost/v1/call")


def server(folder, name, url):
    compose = yaml.safe_load((DOCKER / "compose.cluster.yaml").read_text())
    env = {n: v for n, v in compose["services"][name]["environment"].items() if v and "$" not in v}
    env |= SETTINGS | {"OFFHOOK_DATABASE_URL": url}
    ports = ("--port", env["OFFHOOK_PORT"], "--sip-port", env["OFFHOOK_SIP_PORT"])
    return serving(folder / name, *QUICK, *ports, env=env)


def nginx(folder, config):
    alone = f"daemon off; master_process off; user root; pid {folder}/pid;"
    program = needs.program("nginx", "/usr/sbin/nginx")
    return Program(folder, [program, "-e", "stderr", "-c", config, "-g", alone])


def make_certificate(folder):
    folder.mkdir()
    subject = ("-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost")
    files = ("-keyout", "offhook.key", "-out", "offhook.crt")
    request = ("openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", *subject, *files)
    subprocess.run(request, cwd=folder, check=True, capture_output=True)
    return folder / "offhook.crt"


def https(folder):
    (folder / "nginx.conf").write_text(f"events {{}} http {{ include {DOCKER}/https.conf; }}")
    return nginx(folder, folder / "nginx.conf")


async def telephone_call():
    """The SIP port of the server that answered."""
    with closing(Phone(5060, "tickets")) as phone:
        answer = await phone.ask("INVITE", body=phone.offer)
        assert answer.kind == 200, answer
        phone.uri = re.search(r"<(.*)>", answer["Contact"])[1]
        phone.headers["Route"] = answer["Record-Route"]
        phone.acknowledge(answer)
        await phone.hear_out()
        assert (await phone.ask("BYE")).kind == 200
        return int(re.search(r":(\d+)", phone.uri)[1])


async def telephone_calls(count):
    return await asyncio.gather(*(telephone_call() for _ in range(count)))


async def carrier_call(kind):
    """Through https.conf, and then the cluster's own nginx."""
    async with calling(kind(["https://localhost"])) as caller:
        await caller.hear_begin()


def main(folder, url):
    with ExitStack() as stack:
        first, second = (stack.enter_context(server(folder, f"server-{n}", url)) for n in (1, 2))
        (web := folder / "nginx").mkdir()
        stack.enter_context(nginx(web, DOCKER / "nginx.conf"))
        stack.enter_context(https(folder / "https"))
        sip = shutil.copytree(
            DOCKER, folder / "kamailio", ignore=shutil.ignore_patterns(".env", "domains")
        )
        kamailio = needs.program("kamailio", "/usr/sbin/kamailio")
        options = ("-f", sip / "kamailio.cfg", "-DD", "-E", "-w", sip, "-Y", sip)
        stack.enter_context(Program(sip, [kamailio, *options])).expect("Listening on")
        eventually(lambda: (web / "pid").exists() and (folder / "https/pid").exists())
        eventually(lambda: ":13C4 " in Path("/proc/net/udp").read_text())
        api = stack.enter_context(operator(FRONT, first.token))

        def calls(query=""):
            return api.get(f"/v1/calls?{query}").json()["items"]

        assert sorted(asyncio.run(telephone_calls(4))) == [5061, 5061, 5062, 5062]
        with at_read_back(FRONT, 1) as one, at_read_back(FRONT, 2) as two:
            eventually(lambda: len(calls("outcome=live")) == 2)
            told = {1: reference_in(one.type("yes")), 2: reference_in(two.type("yes"))}
        for each in (first, second):
            with operator(each, first.token) as own:
                eventually(
                    lambda own=own: 'outcome="result",via="web"} 1' in own.get("/metrics").text
                )
        eventually(lambda: len(calls()) == 6 and not calls("outcome=live"))

        for kind in (Twilio, Telnyx):
            asyncio.run(carrier_call(kind))
        eventually(lambda: not calls("outcome=live"))

        first.process.kill()
        assert asyncio.run(telephone_calls(2)) == [5062, 5062]
        told |= {ticket: book(FRONT, ticket) for ticket in (3, 4)}
        trusting = ssl.create_default_context(cafile=folder / "https/offhook.crt")
        told[5] = book(SECURE, 5, ssl=trusting, origin="https://localhost")
        assert stored(api.get("/v1/inbox/results").json()["items"]) == told
        eventually(lambda: len(calls()) == 13)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
