"""offhook prepare"""

from collections.abc import Sequence
from pathlib import Path

import click

from offhook_server.cli.options.common import policy_option
from offhook_server.cli.options.speech import speech_options
from offhook_server.lines.cache import bundled_names, open_with_folder
from offhook_server.lines.policies import add_policy
from offhook_server.lines.spellings import add_spellings
from offhook_server.speech.engines import fetch_larger, fetch_recogniser, fetch_voice
from offhook_server.speech.halves import halves_of
from offhook_server.speech.settings import SpeechSettings


@click.command("prepare")
@click.argument("domains", nargs=-1, metavar="[DOMAIN]...")
@policy_option
@speech_options
def command(domains: Sequence[str], policy: str, speech: SpeechSettings) -> None:
    """Fetch the models and train the domains, so that `serve` starts at once and offline."""
    engines = fetch_recogniser(speech), fetch_voice(speech)
    fetch_larger(speech)
    for given in domains or bundled_names():
        trained, folder = open_with_folder(given)
        voice = fetch_voice(speech.speaking(trained.domain.spec.language))
        if voice.name == "piper":
            halves_of(Path(voice.model))
        if policy == "learned":
            add_spellings(trained.domain, folder, speech)
            add_policy(trained, folder)
    click.echo(f"Ready, with {engines[0].name} and {engines[1].name}.")
