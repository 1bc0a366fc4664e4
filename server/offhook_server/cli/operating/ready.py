"""offhook ready"""

from http.client import HTTPConnection, HTTPException

import click

from offhook.errors import OffhookError
from offhook_server.cli.options.common import setting
from offhook_server.machine import reachable_host


@click.command("ready", context_settings={"show_default": True})
@setting("--host", default="127.0.0.1")
@setting("--port", type=click.IntRange(1, 65535), default=8000)
def command(host: str, port: int) -> None:
    """Succeed only if the server is ready for calls. It is the container's health check."""
    server = HTTPConnection(reachable_host(host), port, timeout=4)
    try:
        server.request("GET", "/readyz")
        answer = server.getresponse()
        checks = answer.read(200).decode(errors="replace")
    except (OSError, HTTPException) as error:
        raise OffhookError(f"no answer on port {port}: {error}") from None
    if answer.status != 200:
        raise OffhookError(f"not ready: {checks}")
    click.echo(checks)
