"""offhook messages"""

from typing import Any

import click

from offhook.domain.loading import load_domain
from offhook_server.cli.options.common import database_option
from offhook_server.diagnosis.messages import send_trial
from offhook_server.lines.cache import find_domain, line_name
from offhook_server.store.copying import readable
from offhook_server.store.records import Records

_LATEST = 100


@click.command("messages")
@click.argument("domain")
@click.option(
    "--try",
    "recipient",
    metavar="WHOM",
    help="Send a test message at once: to a phone number, an e-mail address, or `alerts`.",
)
@database_option
def command(domain: str, recipient: str | None, database_url: str | None) -> None:
    """List what became of DOMAIN's latest confirmations, reminders and alerts."""
    folder = find_domain(domain)
    if recipient is not None:
        for channel in send_trial(load_domain(folder), recipient):
            click.echo(f"Sent by `{channel}`.")
        return
    with readable(database_url) as url, Records(url) as records:
        rows = records.messages.latest(line_name(folder), _LATEST)
    for row in rows:
        click.echo(_plain(dict(row)))
    if not rows:
        click.echo("There are no messages yet.", err=True)


def _plain(row: dict[str, Any]) -> str:
    columns = (
        f"{row['time'].astimezone():%Y-%m-%d %H:%M}",
        f"{row['status']:8}  {row['kind']:9}  {row['channel']:8}  call {row['call_id']}",
        row["status"] == "waiting" and f"due {row['due_at'].astimezone():%Y-%m-%d %H:%M}",
        row["problem"] and f"({row['problem']})",
    )
    return "  ".join(filter(None, columns))
