"""From beliefs to the values that the line works with."""

from collections.abc import Collection, Iterable

from offhook.acts import DONTCARE, Facts
from offhook.dialogue.belief.frame import Frame
from offhook.dialogue.policy.thresholds import PROPOSABLE, VOLUNTEERED
from offhook.dialogue.tasks.wishes import is_unanswered
from offhook.domain.model import Domain


def heard_values(
    domain: Domain, frame: Frame, slots: Iterable[str], required: Collection[str]
) -> dict[str, str]:
    values = {}
    for slot in slots:
        if not (belief := frame[slot]).goal:
            continue
        value, probability = belief.best
        asked_for = slot in required and domain.slots[slot].spec.default is None
        likely = probability >= (PROPOSABLE if asked_for else VOLUNTEERED)
        if value and likely and not is_unanswered(value, domain.types[slot]):
            values[slot] = value
    return values


def with_defaults(
    domain: Domain, frame: Frame, slots: Iterable[str], heard: Facts
) -> dict[str, str]:
    values = {}
    for slot in slots:
        value, default = heard.get(slot), domain.slots[slot].spec.default
        # A default is for a caller who said nothing, not one whose value was refused or missed.
        if default and (value == DONTCARE or (value is None and frame[slot].unsaid >= VOLUNTEERED)):
            value = default
        if value:
            values[slot] = value
    return values


def applies(domain: Domain, slot: str, facts: Facts) -> bool:
    conditions = domain.slots[slot].spec.only_if.items()
    return not conditions or all(
        facts.get(name, "").casefold() in map(str.casefold, allowed) for name, allowed in conditions
    )
