"""Asks which was meant, where the caller gave a name that fits several values: "to Berkeley"."""

from collections.abc import Sequence

from offhook.acts import Act, Move, Purpose
from offhook.dialogue.belief.frame import SlotBelief
from offhook.dialogue.policy.thresholds import CLOSE_NAMESAKE, VOLUNTEERED
from offhook.dialogue.state import DialogueState
from offhook.dialogue.tasks.task import Task
from offhook.domain.many import parts_of
from offhook.domain.values.listed import Listed

_MOST_OFFERED = 5


def which_namesake(state: DialogueState, task: Task) -> Move | None:
    """No policy has a say, since the doubt is in the caller's words and not in the hearing."""
    for slot in task.slots:
        kind = task.domain.slots[slot].type
        if isinstance(kind, Listed) and (values := _namesakes(state.frame[slot], kind)):
            return which_of(slot, values)
    return None


def which_of(slot: str, values: Sequence[str]) -> Move:
    acts = tuple(Act("select", slot, value) for value in values)
    options = tuple({slot: value} for value in values)
    return Move("which_item", acts, topic=slot, options=options, purpose=Purpose.SELECT)


def _namesakes(belief: SlotBelief, kind: Listed) -> list[str]:
    best, probability = belief.best
    close = {value for value, p in belief.goal.items() if p >= CLOSE_NAMESAKE * probability}
    if best is None or len(close) < 2:
        return []
    # Of "MOT, Full Service" and "MOT, Interim Service", only a part differs.
    parts = {value: {p.value for p in parts_of(value, kind.synonyms)} for value in close}
    common = set.intersection(*parts.values())
    whole = {min(own - common): value for value, own in parts.items() if len(own - common) == 1}
    sharing = (names for names in kind.names.values() if best in map(whole.get, names))
    meant = max(([whole[n] for n in names if n in whole] for names in sharing), key=len, default=[])
    is_likely = sum(belief.goal[value] for value in meant) >= VOLUNTEERED
    return meant[:_MOST_OFFERED] if meant[1:] and is_likely else []
