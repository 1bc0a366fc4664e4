"""docker/'s own configuration files, under real Kamailio, nginx, PostgreSQL and Compose."""

import os
import subprocess
import sys
from tempfile import NamedTemporaryFile

import pytest
import yaml

from offhook_server.lines.cache import open_domain
from offhook_server.speech.models import whisper_folder
from tests.support import needs
from tests.support.sip_peers import private_network
from tests.support.tickets import TICKETS

DOCKER = needs.ROOT / "docker"


def test_calls_spread_over_two_servers_and_outlive_one(tmp_path, postgresql_url):
    """The files name fixed ports, so it all runs on a network of its own."""
    needs.program("kamailio", "/usr/sbin/kamailio")
    needs.program("nginx", "/usr/sbin/nginx")
    # That network cannot reach the models, so they are fetched here.
    whisper_folder()
    open_domain(str(TICKETS))
    scenario = [sys.executable, "-m", "tests.deploy.cluster", tmp_path, postgresql_url]
    with private_network() as inside:
        done = subprocess.run([*inside, *scenario], cwd=needs.ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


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
