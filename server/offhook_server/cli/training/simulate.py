"""offhook simulate: simulated callers against the real dialogue manager."""

import json
from functools import partial
from pathlib import Path
from random import Random

import click

from offhook.acts import Acts
from offhook.dialogue.policy.learned import Learned
from offhook.dialogue.policy.rules import Rules
from offhook.dialogue.policy.summary import Policy
from offhook.errors import OffhookError
from offhook.generation.wording import Wording
from offhook.learning.policy.manager_graph import ManagerGraph
from offhook.learning.simulation.agenda import AgendaCaller
from offhook.learning.simulation.comparing import is_right
from offhook.learning.simulation.estimated import EstimatedCaller, caller_graph
from offhook.learning.simulation.graph import halves
from offhook.learning.simulation.simulator import NOW, Callers, Episode, Simulator, figures
from offhook.learning.simulation.words.simulator import WordExchange, WordSimulator
from offhook.records.corpus import read_corpus
from offhook_server.lines.cache import open_with_folder
from offhook_server.lines.policies import add_policy, practised


@click.command(context_settings={"show_default": True})
@click.argument("domain")
@click.option(
    "--policy", "policy_name", type=click.Choice(["learned", "rules", "graph"]), default="learned"
)
@click.option(
    "--caller-corpus",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Labelled calls of any domain: half give the caller, and half the graph policy.",
)
@click.option(
    "--error-rate",
    type=click.FloatRange(0, 1),
    default=0.15,
    help="The share of typical turns whose best reading is wrong.",
)
@click.option(
    "--words",
    is_flag=True,
    help="Callers speak in words, which are misheard and then understood. Much slower.",
)
@click.option(
    "--calls", type=click.IntRange(1, 1_000_000), show_default="1000, or 100 with --words"
)
@click.option("--seed", type=int, default=0)
@click.option("--show", type=click.IntRange(0), default=0, help="Print this many of the calls.")
@click.option("--json", "as_json", is_flag=True, help="Print the figures as one JSON object.")
def command(
    domain: str,
    policy_name: str,
    caller_corpus: Path | None,
    error_rate: float,
    words: bool,
    calls: int | None,
    seed: int,
    show: int,
    as_json: bool,
) -> None:
    """Run simulated calls to DOMAIN, and print how they went."""
    policy: Policy | None = Rules()
    callers: Callers = AgendaCaller
    if caller_corpus:
        callers_half, managers_half = halves(list(read_corpus(caller_corpus)))
        callers = partial(EstimatedCaller, caller_graph(callers_half))
        if policy_name == "graph":
            policy = ManagerGraph(managers_half)
    elif policy_name == "graph":
        raise OffhookError("--policy graph is estimated from a corpus; give --caller-corpus FILE")
    trained, folder = open_with_folder(domain)
    trained = practised(trained, folder)
    if policy_name == "learned":
        add_policy(trained, folder)
        policy = Learned.load(folder)
    if policy is None:
        raise OffhookError(f"{domain} has no learned policy; use --policy rules")
    simulator = (
        WordSimulator(trained, policy, callers)
        if words
        else Simulator(trained.domain, trained.tracker, policy, callers)
    )
    calls = calls or (100 if words else 1000)
    episodes = simulator.calls(error_rate, calls, seed)
    for episode in episodes[:show]:
        click.echo(_transcript(episode, Wording(trained.domain)), err=as_json)
    measured = {name: round(figure, 4) for name, figure in figures(episodes).items()}
    if as_json:
        click.echo(json.dumps({"calls": calls, **measured}))
    else:
        kind = "simulated calls in words" if words else "simulated calls"
        click.echo(f"{calls} {kind}, {policy_name} policy, error rate {error_rate}")
        click.echo("\n".join(f"{name:<10} {figure:>8.3f}" for name, figure in measured.items()))


def _transcript(episode: Episode, wording: Wording) -> str:
    random, lines = Random(0), []
    for exchange in episode.exchanges:
        if isinstance(exchange, WordExchange):
            lines += [f"Line:   {exchange.prompt}", f"Caller: {_in_words(exchange)}"]
            continue
        best = exchange.readings[0]
        misheard = (
            "" if set(best.acts) == set(exchange.true_acts) else f", as {_written(best.acts)}"
        )
        lines.append(
            "Line:   " + " ".join(wording.part(m, random, NOW).text for m in exchange.said)
        )
        lines.append(
            f"Caller: {_written(exchange.true_acts)}  [heard {best.probability:.2f}{misheard}]"
        )
    return "\n".join((*lines, f"Ending: {episode.ending}", ""))


def _in_words(exchange: WordExchange) -> str:
    if exchange.keyed:
        return f"[keys {exchange.words}]"
    best, heard = exchange.readings[0], exchange.nbest[0].text
    notes = [f"heard {best.probability:.2f}"]
    notes += [f'"{heard}"'] if heard != exchange.words else []
    notes += [] if is_right(exchange.true_acts, best.acts) else [f"as {_written(best.acts)}"]
    return f"{exchange.words}  [{', '.join(notes)}]"


def _written(acts: Acts) -> str:
    parts = (f"{act.act}({'='.join(filter(None, (act.slot, act.value)))})" for act in acts)
    return " ".join(parts) or "nothing"
