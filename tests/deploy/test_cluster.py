"""docker/'s own configuration files, under real Kamailio, nginx and PostgreSQL."""

import os
import subprocess
import sys

from offhook_server.lines.cache import open_domain
from offhook_server.speech.whispers import whisper_folder
from tests.deploy.cluster import make_certificate
from tests.support import needs
from tests.support.sip_peers import private_network
from tests.support.tickets import TICKETS


def test_calls_spread_over_two_servers_and_outlive_one(tmp_path, postgresql_url):
    """The files name fixed ports, so it all runs on a network of its own."""
    needs.program("kamailio", "/usr/sbin/kamailio")
    needs.program("nginx", "/usr/sbin/nginx")
    # That network cannot reach the models, so they are fetched here.
    whisper_folder()
    open_domain(str(TICKETS))
    scenario = [sys.executable, "-m", "tests.deploy.cluster", tmp_path, postgresql_url]
    env = os.environ | {"SSL_CERT_FILE": str(make_certificate(tmp_path / "https"))}
    with private_network() as inside:
        done = subprocess.run(
            [*inside, *scenario], cwd=needs.ROOT, env=env, capture_output=True, text=True
        )
    assert done.returncode == 0, done.stderr
