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
# A gain this small is luck, and changes nothing.
TIE = 0.05
GRID: dict[str, tuple[float, ...]] = {
    "confirm_last_below": (0.15, 0.6, 0.75, 0.9),
    "ask_below": (0.15, 0.4, 0.6),
    "confirm_below": (0.15, 0.5),
    "select_above": (0.25, 1.0),
    "exact_after": (1, 9),
    "keys_at_once": (False, True),
    "point_below": (0.0, 0.8),
    "commit_above": (0.7, 0.8, 0.9),
    "doubts_first": (False, True),
    "confirm_dictated_below": (0.15, 0.9, 1.0),
    "check_item_below": (0.0, 0.5, 0.65, 0.75),
    "items_at_once": (False, True),
}
# Flights takes no name, number or item.
LINES = {
    "confirm_dictated_below": "restaurants",
    "keys_at_once": "salon",
    "check_item_below": "cafe",
    "items_at_once": "cafe",
}


@click.command(help=__doc__)
@click.option("--calls", default=1500, show_default=True)
def main(calls: int) -> None:
    @cache
    def reward(line: str, rules: Rules) -> float:
        domain = load_domain(find_domain(line))
        episodes = Simulator(domain, Tracker(domain), rules).calls(ERROR_RATE, calls, "search")
        measured = {name: round(figure, 3) for name, figure in figures(episodes).items()}
        print(line, rules, measured, flush=True)
        return measured["reward"]

    best = Rules()
    for name, values in GRID.items():
        rivals = [best, *(replace(best, **{name: value}) for value in values)]  # type: ignore[arg-type]
        rewards = [reward(LINES.get(name, "flights"), rules) for rules in rivals]
        if max(rewards) > rewards[0] + TIE:
            best = rivals[rewards.index(max(rewards))]
    print("Best:", best)


if __name__ == "__main__":
    main()
