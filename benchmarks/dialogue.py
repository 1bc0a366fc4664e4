"""The policies on each bundled line, against simulated callers, at an error rate of 0.3.

A line's policy is trained as `offhook train` does it, on the agenda-based caller alone. The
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
from offhook.learning.policy.manager_graph import ManagerGraph
from offhook.learning.policy.training import BATCHES, train_policy
from offhook.learning.simulation.estimated import EstimatedCaller, caller_graph
from offhook.learning.simulation.graph import halves
from offhook.learning.simulation.simulator import Reward, Simulator, figures
from offhook.learning.simulation.words.simulator import WordSimulator
from offhook.records.corpus import read_corpus
from offhook.trained import Trained
from offhook_server.lines.cache import bundled_names, open_with_folder
from offhook_server.lines.policies import practised

SEEDS, ERROR_RATE = 5, 0.3
# They never chose to check a value, and neither did the policy that was learned from them.
FIRST_RULES = Rules(
    confirm_last_below=0.15,
    confirm_dictated_below=0.15,
    select_above=1.0,
    commit_above=0.8,
    point_below=0.0,
    exact_after=99,
    keys_at_once=False,
    check_item_below=0.0,
)
# Each figure's heading and decimal places.
COLUMNS = {
    "success": ("Success", 3),
    "wrong": ("Wrong booking", 3),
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


def rows(title: str, simulators: Mapping[str, Simulator | WordSimulator], calls: int) -> None:
    runs = {}
    for name, simulator in simulators.items():
        runs[name] = [figures(simulator.calls(ERROR_RATE, calls, s)) for s in range(SEEDS)]
        cells = [interval([run[key] for run in runs[name]], n) for key, (_, n) in COLUMNS.items()]
        # A seed gives every policy the same goals, so the difference is taken seed by seed.
        gains = [a["reward"] - b["reward"] for a, b in zip(runs[name], runs["Rules"], strict=True)]
        cells.append("" if name == "Rules" else interval(gains, 2))
        print(f"| {title} | {name} |", " | ".join(cells), "|", flush=True)


def other_callers(line: Trained, learned: Policy, data: Path, calls: int) -> None:
    callers_half, managers_half = halves(list(read_corpus(data / "data/dstc2/train.jsonl.gz")))
    callers = partial(EstimatedCaller, caller_graph(callers_half))
    policies = {"Rules": Rules(), "Learned": learned}
    in_words = {name: WordSimulator(line, each, callers) for name, each in policies.items()}
    rows("flights, DSTC2's caller in words", in_words, max(1, calls // 4))
    policies["DSTC2's manager"] = ManagerGraph(managers_half)
    in_acts = {n: Simulator(line.domain, line.tracker, p, callers) for n, p in policies.items()}
    rows("flights, DSTC2's caller", in_acts, calls)


@click.command(help=__doc__)
@click.argument("data", default="../shared", type=click.Path(exists=True, path_type=Path))
@click.option("--line", "lines", multiple=True, help="Only these.")
@click.option("--calls", default=300, show_default=True, help="For each seed.")
@click.option("--quick", is_flag=True, help="Flights, with few calls and a barely trained policy.")
def main(data: Path, lines: tuple[str, ...], calls: int, quick: bool) -> None:
    calls, batches = (8, 1) if quick else (calls, BATCHES)
    print(f"Means and 95% intervals over {SEEDS} seeds of {calls:,} simulated calls.\n")
    print("| Line | Policy |", " | ".join(h for h, _ in COLUMNS.values()), "| Over the rules |")
    print("|---" * (len(COLUMNS) + 3) + "|")
    for name in lines or (["flights"] if quick else bundled_names()):
        line, folder = open_with_folder(name)
        line, started = line if quick else practised(line, folder), time.process_time()
        learned = train_policy(line.domain, line.tracker, Reward(), batches=batches).policy
        kept = "kept" if learned.beats_rules else "not kept"
        click.echo(f"{name}: {time.process_time() - started:.0f} s of CPU, {kept}", err=True)
        policies: dict[str, Policy] = {
            "Rules": Rules(),
            "Learned": learned,
            "Release 0.1's rules": FIRST_RULES,
        }
        simulators = {n: Simulator(line.domain, line.tracker, p) for n, p in policies.items()}
        if name == "flights":
            simulators["Rules, top reading only"] = Simulator(
                line.domain, TopOnly(line.domain), Rules()
            )
        rows(name, simulators, calls)
        if name == "flights":
            other_callers(line, learned, data, calls)


if __name__ == "__main__":
    main()
