"""Sets the mishearing of words beside Whisper's lists for a synthetic voice through G.711.

Both hear the same short answers. At the default noise, about as many of the model's best readings
are wrong as of Whisper's. With --lists, Whisper's are kept in that file and used again.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import count
from pathlib import Path
from random import Random
from statistics import fmean, median
from typing import NamedTuple

import click
from pydantic import TypeAdapter
from sklearn.metrics import roc_auc_score

from benchmarks.spoken_domains import telephone_ear
from offhook.acts import Act, Acts, Move, NBest, Readings
from offhook.conversation.conversation import Conversation
from offhook.learning.simulation.comparing import is_right
from offhook.learning.simulation.simulator import NOW
from offhook.learning.simulation.words.errors import WordErrors
from offhook.learning.simulation.words.mouth import Mouth
from offhook.nbest import shares
from offhook_server.lines.cache import open_domain

TURNS_OF_A_KIND, DRAWS = 15, 4
# The line and the slots in which each kind of answer is given.
ASKED = {
    "yes_no": ("flights", ()),
    "listed": ("flights", ("origin",)),
    "date": ("flights", ("date",)),
    "time": ("restaurants", ("time",)),
    "number": ("restaurants", ("guests",)),
    "name": ("restaurants", ("name",)),
    "spelled": ("restaurants", ("name",)),
    "digits": ("clinic", ("phone",)),
    "item": ("cafe", ("product", "milk")),
}
line = cache(open_domain)


@cache
def conversation(kind: str) -> Conversation:
    return Conversation(line(ASKED[kind][0]))


class Answer(NamedTuple):
    kind: str
    asked: Acts
    meant: Acts
    words: str
    nbest: NBest = ()

    def readings(self) -> Readings:
        own = conversation(self.kind)
        return own.overhear(own.start(NOW, 0).state, self.asked, self.nbest, NOW)[1].readings


def answers(random: Random) -> Iterator[Answer]:
    for kind, (name, slots) in ASKED.items():
        domain, item = line(name).domain, 1 if kind == "item" else None
        asked = Act("request", slots[0]) if slots else Act("confirm", "origin", "Boston")
        said = (Move("spell_name" if kind == "spelled" else "request", (asked,)),)
        for _ in range(TURNS_OF_A_KIND):
            values = ((slot, domain.types[slot].sample(random, NOW)[1]) for slot in slots)
            meant = tuple(Act("inform", *pair, item) for pair in values)
            meant = meant or (random.choice((Act("affirm"), Act("negate"))),)
            words = Mouth(domain, NOW).sentence(meant, None, said, random)
            yield Answer(kind, (asked,), meant, words)


def recognised() -> Iterator[Answer]:
    ear = telephone_ear()
    for answer in answers(Random(0)):
        own = conversation(answer.kind)
        expectation = own.expectation(own.start(NOW, 0).state, answer.asked, NOW)
        yield answer._replace(nbest=ear(answer.words, expectation, Random(0)))


def measure(heard: Sequence[Answer]) -> dict[str, float]:
    wrong_by_kind: dict[str, list[bool]] = defaultdict(list)
    sure: dict[bool, list[float]] = {True: [], False: []}
    further = []
    for answer in heard:
        readings = answer.readings()
        right, *others = (is_right(answer.meant, reading.acts) for reading in readings)
        wrong_by_kind[answer.kind].append(not right)
        sure[right].append(readings[0].probability)
        further += [] if right else [any(others)]
    lists = [answer.nbest for answer in heard if answer.nbest]
    truths = [True] * len(sure[True]) + [False] * len(sure[False])
    return {
        "Best reading wrong": len(further) / len(heard),
        **{f"Wrong: {kind}": fmean(wrong) for kind, wrong in wrong_by_kind.items()},
        "Hearings in a list": fmean(map(len, lists)),
        "Median share of the best hearing": median(
            shares([h.score for h in nbest])[0] for nbest in lists
        ),
        "If wrong: the right reading is further down": fmean(further),
        "Mean top confidence when right": fmean(sure[True]),
        "Mean top confidence when wrong": fmean(sure[False]),
        "Area under the ROC curve of top confidence": roc_auc_score(
            truths, sure[True] + sure[False]
        ),
    }


def modelled(real: Sequence[Answer], noise: float) -> list[Answer]:
    errors = {kind: WordErrors(line(name).domain, NOW) for kind, (name, _) in ASKED.items()}
    random, callers = Random(0), map(str, count())
    return [
        answer._replace(nbest=errors[answer.kind].hear(answer.words, noise, next(callers), random))
        for answer in [*real] * DRAWS
    ]


@click.command(help=__doc__)
@click.option("--lists", type=click.Path(path_type=Path))
@click.option("--noise", default=0.05, show_default=True)
def main(lists: Path | None, noise: float) -> None:
    form = TypeAdapter(list[Answer])
    real = form.validate_json(lists.read_bytes()) if lists and lists.exists() else [*recognised()]
    if lists:
        lists.write_bytes(form.dump_json(real))
    model = measure(modelled(real, noise))
    print(f"| Measure | Whisper, {len(real)} turns | Model |\n|---|---|---|")
    for name, figure in measure(real).items():
        print(f"| {name} | {figure:.2f} | {model[name]:.2f} |")


if __name__ == "__main__":
    main()
