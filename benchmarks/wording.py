"""The café paper's two generators, by their rate of generation errors on simulated calls.

An error is a turn for which no structure in the chosen group can carry the facts. The paper's
generators predict the group from the dialogue so far. The line does not have to: its policy has
already chosen the intention.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable
from random import Random

import click

from offhook.acts import Move
from offhook.dialogue.belief.tracker import Tracker
from offhook.dialogue.policy.rules import Rules
from offhook.domain.loading import load_domain
from offhook.domain.shared import shared_wording
from offhook.domain.templates import placeholders
from offhook.generation.pool import pick
from offhook.generation.wildcards import Wildcards
from offhook.generation.wording import Wording
from offhook.languages import DEFAULT_TAG
from offhook.learning.simulation.simulator import NOW, Simulator
from offhook_server.lines.cache import bundled_names, find_domain

ERROR_RATE = 0.15
CALLS = 200
# What came before, the key of the pool that was right, and the facts: available, then required.
Sample = tuple[Hashable, str, set[str], set[str]]

WORDING = shared_wording(DEFAULT_TAG)


def feature(key: str) -> str:
    """The paper's table 2: whether a sentence is about the menu, a price, an option or else."""
    names = {name for text in WORDING[key] for name in placeholders(text)}
    groups = {
        "menu": {"items", "item", "values"},
        "price": {"total"},
        "option": {"options", "option", "slot"},
    }
    return next((group for group, marks in groups.items() if marks & names), "other")


def samples(name: str, seed: str) -> list[Sample]:
    domain = load_domain(find_domain(name))
    wording, wildcards = (
        Wording(domain),
        Wildcards(domain, WORDING, NOW),
    )
    found: list[Sample] = []
    for episode in Simulator(domain, Tracker(domain), Rules()).calls(ERROR_RATE, CALLS, seed):
        before: Hashable = None
        for exchange in episode.exchanges:
            moves: list[Move] = [
                move for move in exchange.said if move.wording not in ("greeting", "answer")
            ]
            for move in moves:
                found.append(
                    (before, wording.key(move), *wording.facts_of(move, move.facts, wildcards))
                )
                before = move.wording
            before = (before, *sorted({act.act for act in exchange.readings[0].acts}))
    return found


def error_rate(
    past: list[Sample], fresh: list[Sample], group: Callable[[str], str], predicts: bool
) -> float:
    random, errors = Random(0), 0
    following: dict[Hashable, list[str]] = defaultdict(list)
    pools: dict[str, list[str]] = defaultdict(list)
    for before, key, _, _ in past:
        following[before].append(group(key))
    for key, pool in WORDING.items():
        pools[group(key)] += pool
    for before, key, available, required in fresh:
        chosen = random.choice(following[before] or list(pools)) if predicts else group(key)
        errors += pick(pools[chosen], available, required, random) is None
    return errors / len(fresh)


@click.command(help=__doc__)
def main() -> None:
    print("| Domain | Sentences | Given intention | Predicted intention | Predicted feature |")
    print("|---|---|---|---|---|")
    for name in bundled_names():
        past, fresh = samples(name, "past"), samples(name, "fresh")
        ways = ((str, False), (str, True), (feature, True))
        rates = " | ".join(f"{error_rate(past, fresh, *way):.3f}" for way in ways)
        print(f"| {name} | {len(fresh):,} | {rates} |", flush=True)


if __name__ == "__main__":
    main()
