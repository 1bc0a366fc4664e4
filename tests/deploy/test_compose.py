"""The Compose files, as Compose itself reads them."""

import asyncio
import os
import socket
import ssl
import subprocess
from tempfile import NamedTemporaryFile

import httpx
import pytest
import yaml

from benchmarks.carrier_stand_in import SETTINGS, Telnyx, Twilio
from benchmarks.server import serving
from offhook_server.cli.operating.serve import command as serve
from tests.deploy.cluster import DOCKER, make_certificate
from tests.support import needs
from tests.support.asterisk import dialling
from tests.support.server import offhook_here
from tests.support.tickets import QUICK

SWITCHES = {
    "OFFHOOK_TLS_CERT": "/certs/offhook.crt",
    "OFFHOOK_TLS_KEY": "/certs/offhook.key",
    "OFFHOOK_SIP_TLS_PORT": "5071",
    "OFFHOOK_AUDIOSOCKET_PORT": "9099",
    **SETTINGS,
}


def resolved(name, **settings):
    env = {"PATH": os.environ["PATH"], **settings}
    with NamedTemporaryFile() as empty:
        command = [needs.program("docker-compose"), "--env-file", empty.name, "-f", name, "config"]
        return subprocess.run(command, cwd=DOCKER, env=env, capture_output=True, text=True)


@pytest.mark.parametrize("name", ["compose.yaml", "compose.cluster.yaml"])
def test_a_compose_file_is_valid_and_stays_on_loopback(name):
    done = resolved(name, POSTGRES_PASSWORD="chosen")
    assert done.returncode == 0, done.stderr
    services = yaml.safe_load(done.stdout)["services"].values()
    ports = [port for service in services for port in service.get("ports", ())]
    assert ports and all("127.0.0.1" in str(port) for port in ports)
    for settings in (service.get("environment", {}) for service in services):
        secrets = {
            settings[n] for n in settings if n.endswith(("PASSWORD", "TOKEN", "KEY", "SECRET"))
        }
        assert secrets <= {None, "chosen"}


def test_the_cluster_has_no_default_password():
    assert "set POSTGRES_PASSWORD" in resolved("compose.cluster.yaml").stderr


def one_machine(**settings):
    done = resolved("compose.yaml", **settings)
    assert done.returncode == 0, done.stderr
    return yaml.safe_load(done.stdout)["services"]["offhook"]


def test_each_way_in_is_off_until_it_is_set():
    environment = one_machine()["environment"]
    assert {environment[name] for name in SWITCHES} == {None}


def test_every_option_for_telephones_and_encryption_is_passed_on():
    ways = tuple(f"OFFHOOK_{way}" for way in ("SIP", "TLS", "HTTPS", "AUDIOSOCKET", "CARRIER"))
    variables = {option.envvar for option in serve.params if str(option.envvar).startswith(ways)}
    compose = yaml.safe_load((DOCKER / "compose.yaml").read_text())
    left_out = variables - set(compose["services"]["offhook"]["environment"])
    assert left_out == {"OFFHOOK_SIP_HOST", "OFFHOOK_SIP_PORT", "OFFHOOK_AUDIOSOCKET_HOST"}


def test_a_port_is_opened_only_by_its_own_variable():
    ports = list(map(str, one_machine(**SWITCHES, AUDIOSOCKET_BIND="192.0.2.1")["ports"]))
    (opened,) = (port for port in ports if "127.0.0.1" not in port)
    assert "192.0.2.1" in opened and opened.count("9099") == 2
    assert [port.count("5071") for port in ports if "5071" in port] == [2]


@pytest.mark.slow
def test_a_server_with_the_compose_files_settings_answers_every_way_in(tmp_path):
    """Outside a container: on loopback, and with /certs where Compose would mount it from."""
    certificate = make_certificate(tmp_path / "certs")
    with socket.create_server(("127.0.0.1", 0)) as free:
        tls_port = free.getsockname()[1]
    chosen = {"OFFHOOK_SIP_TLS_PORT": str(tls_port), "OFFHOOK_AUDIOSOCKET_ALLOW": "127.0.0.1"}
    service = one_machine(**SWITCHES | chosen, CERTS_FOLDER=str(certificate.parent))
    assert any(f"{certificate.parent}" in str(v) and "/certs" in str(v) for v in service["volumes"])
    given = {name: str(value) for name, value in service["environment"].items() if value}
    env = {n: f"{tmp_path}{v}" if v.startswith("/certs/") else v for n, v in given.items()}
    trusting = ssl.create_default_context(cafile=certificate)

    async def call_each(server, site):
        _, writer = await asyncio.open_connection(
            "127.0.0.1", tls_port, ssl=trusting, server_hostname="localhost"
        )
        writer.close()
        for carrier in (Twilio([site]), Telnyx([site])):
            path = f"/carriers/{carrier.name}"
            headers = carrier.signed(env["OFFHOOK_PUBLIC_URL"] + path, carrier.fields)
            request = {"data": carrier.fields, "headers": headers, "trust_env": False}
            assert "<Stream" in httpx.post(site + path, verify=trusting, **request).text
        await dialling(server.audiosocket_port).hear_a_word()

    with serving(tmp_path, *QUICK, "--audiosocket-port", 0, env=env) as server:
        site = server.url.replace("127.0.0.1", "localhost")
        asyncio.run(call_each(server, site))
        assert site.startswith("https:")
        offhook_here(tmp_path, "ready", "--port", site.rpartition(":")[2])
