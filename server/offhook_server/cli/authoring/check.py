"""offhook check"""

import sys

import click

from offhook_server.cli.options.common import database_option
from offhook_server.cli.options.speech import speech_options
from offhook_server.diagnosis.mistakes import find_mistakes
from offhook_server.speech.settings import SpeechSettings


@click.command()
@click.argument("domain")
@database_option
@speech_options
def command(domain: str, database_url: str | None, speech: SpeechSettings) -> None:
    """Report each mistake in DOMAIN with its file, its line and a likely mend."""
    if found := find_mistakes(domain, database_url, speech):
        click.echo("\n".join(found))
        sys.exit(1)
    click.echo(f"{domain}: no mistakes found.", err=True)
