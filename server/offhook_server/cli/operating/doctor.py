"""offhook doctor"""

from collections.abc import Sequence
from itertools import chain

import click

from offhook.errors import OffhookError
from offhook_server.cli.options.speech import speech_options
from offhook_server.diagnosis.setup import examine_lines, examine_setup
from offhook_server.speech.settings import SpeechSettings

_COLOURS = {"ok": "green", "missing": "yellow", "FAILED": "red"}


@click.command("doctor")
@click.argument("domains", nargs=-1, metavar="[DOMAIN]...", envvar="OFFHOOK_DOMAINS")
@speech_options
def command(domains: Sequence[str], speech: SpeechSettings) -> None:
    """Test this machine's set-up by speaking to the recogniser.

    It also reads each DOMAIN's calendars, and its settings for messages.
    """
    failures = []
    for finding in chain(examine_lines(domains), examine_setup(speech)):
        verdict = click.style(f"{finding.verdict:8}", fg=_COLOURS[finding.verdict])
        click.echo(f"{verdict}{finding.subject:17}{finding.detail}")
        if finding.verdict == "FAILED":
            failures.append(finding.subject)
    if failures:
        raise OffhookError(f"this machine is not ready for calls: {', '.join(failures)}")
