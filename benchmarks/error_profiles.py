"""Fits the fast error model to simulated calls in words, pooled over the bundled lines.

Every line is called under the rules at one level of noise, so that kinds of answer compare. Names
are seldom spelled and numbers seldom dictated in a call, so it adds single answers of each kind.
It prints the table, and --write replaces the one that the engine uses.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import log
from random import Random
from statistics import fmean, variance
from typing import NamedTuple, get_args

import click
import yaml
from sklearn.metrics import roc_auc_score

from benchmarks.word_errors import ASKED, answers, line, modelled
from offhook.acts import Acts, Readings
from offhook.dialogue.policy.rules import Rules
from offhook.domain.shared import SHARED
from offhook.learning.simulation.comparing import as_callers_act, is_right, slips
from offhook.learning.simulation.error_profiles import (
    RECORDED,
    TABLE,
    Beta,
    Kind,
    Kinds,
    Profile,
    Slip,
)
from offhook.learning.simulation.words.mouth import to_spell
from offhook.learning.simulation.words.simulator import WordExchange, WordSimulator
from offhook_server.lines.cache import bundled_names

# About three typical turns in ten go wrong.
NOISE = 0.2
# With fewer right turns or wrong ones than this, a kind keeps the recorded confidences and ranks.
THIN = 30
# How many errors the recorded kinds of error are worth.
PRIOR_ERRORS = 10
HEADING = "# Written by `python -m benchmarks.error_profiles --write`, from simulated calls.\n"


class Plain(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True


class Sample(NamedTuple):
    """One act, and how its turn fared."""

    kind: Kind
    slip: Slip | None
    # Its part of the blame for the turn.
    blame: float
    confidence: float
    # Of the right reading, from 0.
    rank: int | None


def samples(kinds: Kinds, meant: Acts, readings: Readings, spelled: bool) -> Iterator[Sample]:
    rank = next((at for at, each in enumerate(readings) if is_right(meant, each.acts)), None)
    lost, said = slips(meant, readings[0].acts), as_callers_act(meant)
    for act in sorted(said, key=str):
        slip, blame = lost.get(act), float(act in lost)
        if rank != 0 and not lost:
            slip, blame = "inserted", 1 / len(said)
        yield Sample(kinds.of(act, spelled), slip, blame, readings[0].probability, rank)


def gathered(calls: int) -> Iterator[Sample]:
    for name in bundled_names():
        simulator, kinds = WordSimulator(line(name), Rules()), Kinds(line(name).domain)
        for seed in map(str, range(calls)):
            for turn in simulator.call_through(simulator.ear(NOISE, seed), seed).exchanges:
                if isinstance(turn, WordExchange) and not turn.keyed:
                    spelled = to_spell(turn.said) is not None
                    yield from samples(kinds, turn.true_acts, turn.readings, spelled)
    rare = [
        answer
        for seed in (1, 2)
        for answer in answers(Random(seed))
        if answer.kind in ("name", "spelled", "digits")
    ]
    for answer in modelled(rare, NOISE):
        kinds = Kinds(line(ASKED[answer.kind][0]).domain)
        yield from samples(kinds, answer.meant, answer.readings(), answer.kind == "spelled")


def fitted(own: Sequence[Sample]) -> Profile:
    """Of the measured and the recorded confidences and ranks, it keeps the harder."""
    counts = {slip: PRIOR_ERRORS * share for slip, share in RECORDED.slips.items()}
    for sample in own:
        if sample.slip:
            counts[sample.slip] += sample.blame
    profile = RECORDED._replace(
        risk=-log(1 - (sum(sample.blame for sample in own) + 1) / (len(own) + 2)),
        slips={slip: round(count / sum(counts.values()), 3) for slip, count in counts.items()},
    )
    right = [sample.confidence for sample in own if sample.rank == 0]
    wrong = [sample for sample in own if sample.slip]
    if min(len(right), len(wrong)) < THIN:
        return profile
    betas = beta(right), beta([sample.confidence for sample in wrong])
    if separation(*betas) < separation(RECORDED.when_right, RECORDED.when_wrong):
        profile = profile._replace(when_right=betas[0], when_wrong=betas[1])
    last = len(RECORDED.right_at)
    ranks = Counter(min(sample.rank, last) for sample in wrong if sample.rank)
    right_at = tuple(round(ranks[rank] / len(wrong), 3) for rank in range(1, last + 1))
    return min(profile, profile._replace(right_at=right_at), key=lambda p: sum(p.right_at))


def with_recorded_flips(profile: Profile) -> Profile:
    """Yes and no sound nothing alike, and yet on real calls one is taken for the other."""
    possible: tuple[Slip, ...] = ("yes_no", "rejected", "inserted", "replaced")
    share = RECORDED.slips["yes_no"] / sum(RECORDED.slips[slip] for slip in possible)
    flips = max(profile.slips["yes_no"], round(share / (1 - share), 3))
    return profile._replace(slips={**profile.slips, "yes_no": flips})


def beta(values: Sequence[float]) -> Beta:
    mean = fmean(values)
    size = mean * (1 - mean) / variance(values) - 1
    return round(mean * size, 2), round((1 - mean) * size, 2)


def separation(right: Beta, wrong: Beta, draws: int = 4000) -> float:
    random = Random(0)
    drawn = [random.betavariate(*each) for each in (right, wrong) for _ in range(draws)]
    return float(roc_auc_score([True] * draws + [False] * draws, drawn))


@click.command(help=__doc__)
@click.option("--calls", default=40, show_default=True, help="To each line.")
@click.option("--write", is_flag=True)
def main(calls: int, write: bool) -> None:
    by_kind: dict[Kind, list[Sample]] = defaultdict(list)
    for sample in gathered(calls):
        by_kind[sample.kind].append(sample)
    table = {kind: fitted(by_kind[kind]) for kind in get_args(Kind)}
    table["yes_no"] = with_recorded_flips(table["yes_no"])
    unit, rows = table["yes_no"].risk, {}
    print("| Kind | Acts | Wrong | Risk | Confidences | Ranks |\n|---|---|---|---|---|---|")
    for kind, profile in table.items():
        row = profile._replace(risk=round(profile.risk / unit, 2))
        rows[kind] = row._asdict()
        sources = (
            "DSTC2" if getattr(row, part) == getattr(RECORDED, part) else "words"
            for part in ("when_wrong", "right_at")
        )
        wrong = fmean(sample.blame for sample in by_kind[kind])
        print("", kind, len(by_kind[kind]), f"{wrong:.2f}", row.risk, *sources, "", sep=" | ")
    if write:
        text = yaml.dump(rows, Dumper=Plain, default_flow_style=None, sort_keys=False, width=200)
        (SHARED / "en" / TABLE).write_text(HEADING + text, encoding="utf-8")


if __name__ == "__main__":
    main()
