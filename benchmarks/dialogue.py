"""The policies on flights, against two kinds of simulated caller, and on the other domains.

The learned policy is trained on the agenda-based caller alone, as `offhook train` does it. The
estimated caller comes from one half of DSTC2's training calls, and the manager graph from the
other.
"""

import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import fmean

import click
from scipy import stats

from offhook.acts import Acts, Readings
from offhook.dialogue.belief.frame import Frame
from offhook.dialogue.belief.tracker import Tracker
from offhook.dialogue.policy.rules import Rules
from offhook.dialogue.policy.summary import Policy
from offhook.domain.loading import load_domain
from offhook.learning.policy.manager_graph import ManagerGraph
from offhook.learning.policy.training import BATCHES, train_policy
from offhook.learning.simulation.estimated import EstimatedCaller, caller_graph
from offhook.learning.simulation.graph import halves
from offhook.learning.simulation.simulator import Reward, Simulator, figures
from offhook.records.corpus import read_corpus
from offhook_server.lines.cache import bundled_names, find_domain

SEEDS = 5
# Each figure's heading and decimal places.
COLUMNS = {
    "success": ("Success", 3),
    "wrong": ("Wrong booking", 3),
    "hand_over": ("Hand-over", 3),
    "turns": ("Turns", 2),
    "reward": ("Reward", 2),
}


def interval(samples: Sequence[float], places: int) -> str:
    """The mean, with its 95% confidence interval by Student's t."""
    margin = stats.t.ppf(0.975, len(samples) - 1) * stats.sem(samples)
    return f"{fmean(samples):.{places}f} ± {margin:.{places}f}"


class TopOnly(Tracker):
    """A tracker that takes the best reading for the whole truth."""

    def update(self, frame: Frame, system_acts: Acts, readings: Readings) -> Frame:
        top = tuple(replace(reading, probability=1.0) for reading in readings[:1])
        return super().update(frame, system_acts, top)


def table(simulators: Mapping[str, Simulator], error_rates: Sequence[float], calls: int) -> None:
    print(
        "\n| Error rate | Policy |",
        " | ".join(h for h, _ in COLUMNS.values()),
        "| Reward over the rules |",
    )
    print("|---" * (len(COLUMNS) + 3) + "|")
    for error_rate in error_rates:
        runs = {}
        for name, simulator in simulators.items():
            runs[name] = [figures(simulator.calls(error_rate, calls, s)) for s in range(SEEDS)]
            cells = [
                interval([run[key] for run in runs[name]], n) for key, (_, n) in COLUMNS.items()
            ]
            # A seed gives every policy the same goals, so the difference is taken seed by seed.
            gains = [
                a["reward"] - b["reward"] for a, b in zip(runs[name], runs["rules"], strict=True)
            ]
            cells.append("" if name == "rules" else interval(gains, 2))
            print(f"| {error_rate:g} | {name} |", " | ".join(cells), "|", flush=True)


@click.command(help=__doc__)
@click.argument("data", default="../shared", type=click.Path(exists=True, path_type=Path))
@click.option("--quick", is_flag=True, help="Few calls, and a barely trained policy.")
def main(data: Path, quick: bool) -> None:
    calls, batches = (20, 1) if quick else (400, BATCHES)
    domain = load_domain(find_domain("flights"))
    tracker, started = Tracker(domain), time.process_time()
    learned = train_policy(domain, tracker, Reward(), batches=batches).policy
    kept = "kept" if learned.beats_rules else "not kept"
    print(f"The policy took {time.process_time() - started:.0f} CPU-seconds, and was {kept}.")
    print(f"Means and 95% intervals over {SEEDS} seeds of {calls:,} simulated calls.")

    print("\nThe agenda-based caller:")
    policies: dict[str, Policy] = {"rules": Rules(), "learned": learned}
    simulators = {name: Simulator(domain, tracker, policy) for name, policy in policies.items()}
    table(simulators, (0.0, 0.15), calls)
    top_only = Simulator(domain, TopOnly(domain), Rules())
    table(simulators | {"rules, top hypothesis only": top_only}, (0.3,), calls)

    print("\nThe caller estimated from DSTC2:")
    callers_half, managers_half = halves(list(read_corpus(data / "data/dstc2/train.jsonl.gz")))
    callers = partial(EstimatedCaller, caller_graph(callers_half))
    policies["manager graph"] = ManagerGraph(managers_half)
    table({n: Simulator(domain, tracker, p, callers) for n, p in policies.items()}, (0.3,), calls)

    for name in sorted(set(bundled_names()) - {"flights"}):
        other = load_domain(find_domain(name))
        print(f"\n{name}, the agenda-based caller, {SEEDS} seeds of {calls} calls:")
        table({"rules": Simulator(other, Tracker(other), Rules())}, (0.3,), calls)


if __name__ == "__main__":
    main()
