"""offhook ready"""

from http.client import HTTPConnection, HTTPException

import click

from offhook.errors import OffhookError


@click.command("ready", context_settings={"show_default": True})
@click.option("--host", default="127.0.0.1", envvar="OFFHOOK_HOST")
@click.option("--port", type=click.IntRange(1, 65535), default=8000, envvar="OFFHOOK_PORT")
def command(host: str, port: int) -> None:
    """Succeed only if the server is ready for calls. It is the container's health check."""
    server = HTTPConnection({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host), port, timeout=4)
    try:
        server.request("GET", "/readyz")
        answer = server.getresponse()
        checks = answer.read(200).decode(errors="replace")
    except (OSError, HTTPException) as error:
        raise OffhookError(f"no answer on port {port}: {error}") from None
    if answer.status != 200:
        raise OffhookError(f"not ready: {checks}")
    click.echo(checks)
