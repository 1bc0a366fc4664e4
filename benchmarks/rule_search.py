"""Searches for the best thresholds of the rules, on the callers that the policy learns from."""

from dataclasses import replace
from functools import cache

import click

from offhook.dialogue.belief.tracker import Tracker
from offhook.dialogue.policy.rules import Rules
from offhook.domain.loading import load_domain
from offhook.learning.simulation.simulator import Simulator, figures
from offhook_server.lines.cache import find_domain

ERROR_RATE = 0.3
GRID: dict[str, tuple[float, ...]] = {
    "commit_above": (0.7, 0.8, 0.9),
    "ask_below": (0.15, 0.3, 0.45),
    "confirm_below": (0.15, 0.4, 0.6),
    "select_above": (0.2, 0.35, 1.0),
    "doubts_first": (False, True),
}


@click.command(help=__doc__)
@click.option("--calls", default=2000, show_default=True)
def main(calls: int) -> None:
    domain = load_domain(find_domain("flights"))

    @cache
    def reward(rules: Rules) -> float:
        episodes = Simulator(domain, Tracker(domain), rules).calls(ERROR_RATE, calls, "search")
        measured = figures(episodes)
        print(rules, {name: round(figure, 3) for name, figure in measured.items()}, flush=True)
        return measured["reward"]

    best = Rules()
    for name, values in GRID.items():
        rivals = (replace(best, **{name: value}) for value in values)  # type: ignore[arg-type]
        best = max((best, *rivals), key=reward)
    print("Best:", best)


if __name__ == "__main__":
    main()
