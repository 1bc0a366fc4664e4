"""Searches for the best thresholds of the rules, on the callers that the policy learns from."""

from dataclasses import replace
from functools import cache

import click
import numpy as np
from scipy import stats

from offhook.dialogue.belief.tracker import Tracker
from offhook.dialogue.policy.rules import Rules
from offhook.domain.loading import load_domain
from offhook.learning.simulation.simulator import Episode, Reward, Simulator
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


class Calls:
    """The same calls to one line under any rules. One that they would not alter is not replayed."""

    def __init__(self, line: str, count: int, seed: str) -> None:
        self._domain = load_domain(find_domain(line))
        self._played: dict[str, list[Episode]] = {f"{seed} {n}": [] for n in range(count)}

    def under(self, rules: Rules) -> list[Episode]:
        simulator, episodes = Simulator(self._domain, Tracker(self._domain), rules), []
        for seed, played in self._played.items():
            episode = next((each for each in played if _follows(each, rules)), None)
            if episode is None:
                played.append(episode := simulator.call(ERROR_RATE, seed))
            episodes.append(episode)
        return episodes


def _follows(episode: Episode, rules: Rules) -> bool:
    choices = (choice for exchange in episode.exchanges for choice in exchange.choices)
    return all(rules.choose(c.summary) == c.summary.actions[c.taken] for c in choices)


def gain(calls: Calls, rival: Rules, best: Rules) -> tuple[float, float]:
    """In reward a call, and its standard error."""
    ours, theirs = (
        np.array([Reward().of(each.ending, each.turns) for each in calls.under(rules)])
        for rules in (rival, best)
    )
    return float((ours - theirs).mean()), float(stats.sem(ours - theirs))


@click.command(help=__doc__)
@click.option("--calls", default=1500, show_default=True)
def main(calls: int) -> None:
    calls_to = cache(lambda line: Calls(line, calls, "search"))
    best = Rules()
    for name, values in GRID.items():
        line, gains = LINES.get(name, "flights"), {best: TIE}
        for value in values:
            rival = replace(best, **{name: value})  # type: ignore[arg-type]
            if rival != best:
                gains[rival], error = gain(calls_to(line), rival, best)
                print(f"{line}: {name} {value}: {gains[rival]:+.2f}, s.e. {error:.2f}", flush=True)
        best = max(gains, key=gains.__getitem__)
    print("Best:", best)


if __name__ == "__main__":
    main()
