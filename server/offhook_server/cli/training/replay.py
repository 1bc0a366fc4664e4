"""offhook replay: print how each recorded turn is understood."""

import json
from pathlib import Path

import click

from offhook.records.corpus import read_corpus
from offhook.turn import Heard
from offhook_server.cli.options.speech import speech_options
from offhook_server.lines.cache import open_domain
from offhook_server.lines.replaying import Replayer
from offhook_server.speech.settings import SpeechSettings


@click.command()
@click.argument("domain")
@click.argument("corpus", type=click.Path(path_type=Path))
@speech_options
def command(domain: str, corpus: Path, speech: SpeechSettings) -> None:
    """Understand the calls in CORPUS, and print one line of JSON for each."""
    calls = list(read_corpus(corpus))
    for call, turns in Replayer(open_domain(domain), speech).replay(calls):
        click.echo(json.dumps({"id": call.id, "turns": [_as_json(heard) for heard in turns]}))


def _as_json(heard: Heard) -> dict[str, object]:
    return {
        "text": heard.text,
        "intent": heard.intent,
        "acts": [act.to_json() for act in heard.acts],
        "belief": {slot: dict(values) for slot, values in heard.belief.items() if values},
    }
