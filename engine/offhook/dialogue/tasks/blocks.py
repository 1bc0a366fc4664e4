"""Time in which the owner will have nothing booked."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from offhook.dialogue.tasks.holds import Hold, span_of
from offhook.domain.hours import Span
from offhook.domain.model import Domain
from offhook.domain.spans import overlap
from offhook.turn import Claim


class Block(NamedTuple):
    # A person, table or other place that is booked. None is the whole line.
    whose: str | None
    span: Span

    def owner(self, domain: Domain) -> str | None:
        """By today's name."""
        whose = self.whose
        is_listed = whose in (blockable(domain) or ())
        return whose if is_listed or not whose else domain.spec.renamed.get(whose, whose)


def blockable(domain: Domain) -> list[str] | None:
    """Whose time can be blocked out, beside the whole line's. None: nothing is booked by time."""
    each = [names for task in domain.tasks if (names := _places(domain, task)) is not None]
    return list(dict.fromkeys(name for names in each for name in names)) if each else None


def is_blocked(claim: Claim, blocks: Iterable[Block], domain: Domain) -> bool:
    if _places(domain, claim.task) is None:
        return False
    per, when = dict(claim.per), domain.tasks[claim.task].when(domain.spec)
    span = claim.span or span_of(per, *when, 1, domain)
    return any(
        span and overlap(span, block.span) and block.owner(domain) in (None, *per.values())
        for block in blocks
    )


def holds_of(blocks: Iterable[Block], domain: Domain) -> Iterator[Hold]:
    everybody = tuple(name for diary in domain.diaries.values() for name in diary.staff)
    for block in blocks:
        whose = block.owner(domain)
        yield Hold("", (whose,) if whose else everybody, block.span)


def _places(domain: Domain, task: str) -> list[str] | None:
    if diary := domain.diaries.get(task):
        return list(diary.staff)
    spec = domain.tasks[task]
    day, time = spec.when(domain.spec)
    capacity = spec.capacity
    if not (capacity and day and (capacity.lasts or {day, time} <= {"", *capacity.per})):
        return None
    slots = (domain.slots[name] for name in capacity.per if name in domain.slots)
    return next(filter(None, ([*domain.spec.listed(slot.spec)] for slot in slots)), [])
