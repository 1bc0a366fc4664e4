"""How recorded turns are misunderstood, beside how the error model garbles the same turns."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from random import Random
from statistics import fmean
from typing import NamedTuple

from sklearn.metrics import roc_auc_score

from offhook.acts import Act, Acts, Readings, asked_slot
from offhook.domain.model import Domain
from offhook.learning.belief.calls import HeardCall
from offhook.learning.simulation.mishearing import Mishearing

KINDS = (
    "value substituted",
    "slot confused",
    "yes and no confused",
    "act dropped",
    "act inserted",
    "turn rejected",
    "other acts altogether",
)
DRAWS = 5


class Turn(NamedTuple):
    prompt: Acts
    truth: Acts
    readings: Readings

    def rank(self) -> int | None:
        """Where the right acts are, from 0."""
        heard = [set(reading.acts) for reading in self.readings]
        return heard.index(set(self.truth)) if set(self.truth) in heard else None


def kind_of_error(truth: Acts, heard: Acts) -> str:
    missing, extra = set(truth) - set(heard), set(heard) - set(truth)
    if not heard:
        return "turn rejected"
    if not extra:
        return "act dropped"
    if not missing:
        return "act inserted"
    pairs = [(lost, found) for lost in missing for found in extra]
    if any((lost.act, lost.slot) == (found.act, found.slot) for lost, found in pairs):
        return "value substituted"
    if any((lost.act, lost.value) == (found.act, found.value) for lost, found in pairs):
        return "slot confused"
    if any({lost.act, found.act} == {"affirm", "negate"} for lost, found in pairs):
        return "yes and no confused"
    return "other acts altogether"


def measure(turns: Sequence[Turn]) -> dict[str, float]:
    ranks = [turn.rank() for turn in turns]
    tops = [turn.readings[0].probability for turn in turns]
    right = [turn for turn, rank in zip(turns, ranks, strict=True) if rank == 0]
    wrong = [turn for turn, rank in zip(turns, ranks, strict=True) if rank != 0]
    kinds = Counter(kind_of_error(turn.truth, turn.readings[0].acts) for turn in wrong)
    return {
        "Top acts wrong": len(wrong) / len(turns),
        "If wrong: the right acts are second": ranks.count(1) / len(wrong),
        "If wrong: they are anywhere further down": sum(map(bool, ranks)) / len(wrong),
        **{f"If wrong: {kind}": kinds[kind] / len(wrong) for kind in KINDS},
        "Mean top confidence when right": fmean(t.readings[0].probability for t in right),
        "Mean top confidence when wrong": fmean(t.readings[0].probability for t in wrong),
        "Mean second confidence when wrong": fmean(
            sum(reading.probability for reading in t.readings[1:2]) for t in wrong
        ),
        "If wrong: top confidence over 0.9": fmean(t.readings[0].probability > 0.9 for t in wrong),
        "Area under the ROC curve of top confidence": roc_auc_score([r == 0 for r in ranks], tops),
    }


def recorded_turns(calls: Sequence[HeardCall]) -> list[Turn]:
    turns = []
    for call, heard in calls:
        for turn, readings in zip(call.turns, heard, strict=True):
            asked = asked_slot(turn.system.acts)
            truth = tuple(
                Act("inform", act.slot or asked, act.value) if act.act == "inform" else act
                for act in turn.label.acts or ()
            )
            turns.append(Turn(turn.system.acts, truth, readings))
    return turns


def print_errors(domain: Domain, calls: Sequence[HeardCall]) -> None:
    turns = recorded_turns(calls)
    recorded = measure(turns)
    model, random, now = Mishearing(domain, recorded["Top acts wrong"]), Random(0), datetime.now()
    modelled = measure(
        [
            Turn(prompt, truth, model.readings(truth, None, prompt, random, now))
            for prompt, truth, _ in turns * DRAWS
        ]
    )
    print("\n| Measure | DSTC2 dev | Error model at the same rate |\n|---|---|---|")
    for name, figure in recorded.items():
        print(f"| {name} | {figure:.3f} | {modelled[name]:.3f} |")
