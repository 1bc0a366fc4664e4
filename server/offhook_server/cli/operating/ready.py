"""offhook ready"""

import ssl
from contextlib import closing
from http.client import HTTPConnection, HTTPException, HTTPSConnection

import click

from offhook.errors import OffhookError
from offhook_server.cli.options.common import setting
from offhook_server.machine import reachable_host


@click.command("ready", context_settings={"show_default": True})
@setting("--host", default="127.0.0.1")
@setting("--port", type=click.IntRange(1, 65535), default=8000)
@setting("--https/--no-https", default=None, hidden=True)
@setting("--tls-cert", hidden=True)
def command(host: str, port: int, https: bool | None, tls_cert: str | None) -> None:
    """Succeed only if the server is ready for calls. It is the container's health check."""
    host = reachable_host(host)
    # The certificate bears the server's public name, not this address. Nothing secret is sent.
    unchecked = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    unchecked.check_hostname, unchecked.verify_mode = False, ssl.CERT_NONE
    # The likelier one first, since the other leaves a line in the server's log.
    first = HTTPConnection(host, port, timeout=4)
    second: HTTPConnection = HTTPSConnection(host, port, timeout=4, context=unchecked)
    if https or (tls_cert and https is None):
        first, second = second, first
    try:
        try:
            status, checks = _ask(first)
        except (ConnectionResetError, HTTPException, ssl.SSLError):
            status, checks = _ask(second)
    except (OSError, HTTPException) as error:
        raise OffhookError(f"no answer on port {port}: {error}") from None
    if status != 200:
        raise OffhookError(f"not ready: {checks}")
    click.echo(checks)


def _ask(server: HTTPConnection) -> tuple[int, str]:
    with closing(server):
        server.request("GET", "/readyz")
        answer = server.getresponse()
        return answer.status, answer.read(200).decode(errors="replace")
