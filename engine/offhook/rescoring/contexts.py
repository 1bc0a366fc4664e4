"""What the line just said, reduced to the context that chooses a language model (Dialogos 4.1)."""

from collections.abc import Iterable

from offhook.acts import Acts

_ASKING = ("request", "confirm", "select")
_MOST_ASKED = 2


def context_of(system_acts: Acts) -> str:
    """Such as `confirm:date confirm:time`. A question hides whatever else was said with it."""
    asking = tuple(act for act in system_acts if act.act in _ASKING)
    named = dict.fromkeys(
        f"{act.act}:{act.slot or ''}".replace(" ", "_") for act in asking or system_acts
    )
    return " ".join(sorted(list(named)[: _MOST_ASKED if asking else None]))


def kind_of(context: str) -> str:
    """The context without its slots, which is what a sparse one backs off to."""
    return " ".join(sorted({part.partition(":")[0] for part in context.split()}))


def nearest_kind(context: str, kinds: Iterable[str]) -> str | None:
    """The kind that shares the most acts with it, if any shares one."""
    acts = set(kind_of(context).split())

    def overlap(kind: str) -> float:
        other = set(kind.split())
        return len(acts & other) / len(acts | other)

    return max((kind for kind in kinds if acts & set(kind.split())), key=overlap, default=None)
