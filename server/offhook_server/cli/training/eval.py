"""offhook eval: score a domain on labelled calls, and show where it did worst."""

import json
from dataclasses import asdict
from pathlib import Path

import click

from offhook.errors import OffhookError
from offhook.learning.evaluation import Mistake, evaluate
from offhook.learning.rescoring.rescorer import perplexity
from offhook.records.corpus import read_corpus
from offhook_server.cli.options.speech import speech_options
from offhook_server.lines.cache import open_domain
from offhook_server.lines.replaying import Replayer
from offhook_server.speech.settings import SpeechSettings


@click.command()
@click.argument("domain")
@click.argument("corpus", type=click.Path(path_type=Path))
@click.option(
    "--worst",
    type=click.IntRange(min=0),
    default=10,
    show_default=True,
    help="How many of the worst turns to show.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@speech_options
def command(domain: str, corpus: Path, worst: int, as_json: bool, speech: SpeechSettings) -> None:
    """Replay the calls in CORPUS, and compare the result with their labels."""
    calls = list(read_corpus(corpus))
    if not any(turn.label.model_fields_set for call in calls for turn in call.turns):
        raise OffhookError(f"{corpus}: no turn has a label; `offhook replay` needs none")
    trained = open_domain(domain)
    result = evaluate(list(Replayer(trained, speech).replay(calls)))
    measures = dict(result.measures)
    if found := perplexity(trained.interpreter.rescorer, calls):
        measures["perplexity"] = found.with_context
        measures["perplexity_without_context"] = found.without_context
    measures = {name: round(value, 4) for name, value in measures.items()}
    mistakes = result.mistakes[:worst]
    if as_json:
        click.echo(json.dumps({**measures, "worst": list(map(asdict, mistakes))}))
        return
    for name, value in measures.items():
        click.echo(f"{name:<28}{value}")
    if mistakes:
        click.echo(f"\nThe worst {len(mistakes)} of {len(result.mistakes)} wrong turns:")
    for mistake in mistakes:
        click.echo(_shown(mistake))


def _shown(mistake: Mistake) -> str:
    rows = {
        "said": mistake.said if mistake.said != mistake.heard else None,
        "heard": mistake.heard,
        "missed": " ".join(mistake.missed),
        "added": " ".join(mistake.added),
    }
    title = f"{mistake.call}, turn {mistake.turn}{': a false yes' * mistake.false_yes}"
    lines = [title, *(f"  {name:<8}{text}" for name, text in rows.items() if text)]
    # A caller's words must not steer the terminal.
    return "\n" + "\n".join("".join(filter(str.isprintable, line)) for line in lines)
