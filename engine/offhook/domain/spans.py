"""Stretches of real time, in minutes since the epoch, which no change of the clocks can bend."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime, time, timedelta
from functools import lru_cache
from zoneinfo import ZoneInfo

from offhook.domain.hours import Span


@lru_cache(maxsize=8192)
def moment(day: date, minute: int, zone: ZoneInfo | None) -> int:
    """Of a time that the clock shows twice, the first."""
    return int((datetime.combine(day, time(), zone) + timedelta(minutes=minute)).timestamp()) // 60


@lru_cache(maxsize=8192)
def on_the_clock(at: int, zone: ZoneInfo | None) -> datetime:
    return datetime.fromtimestamp(60 * at, zone)


def merged(spans: Iterable[Span]) -> tuple[Span, ...]:
    """In order, with those that touch as one."""
    found: list[Span] = []
    for start, end in sorted(spans):
        if not found or start > found[-1][1]:
            found.append((start, end))
        elif end > found[-1][1]:
            found[-1] = found[-1][0], end
    return tuple(found)


def gaps(start: int, end: int, taken: Sequence[Span]) -> Iterator[Span]:
    """What the merged spans leave between these two."""
    for first, last in taken:
        if start < min(first, end):
            yield start, min(first, end)
        start = max(start, last)
    if start < end:
        yield start, end


def overlap(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]
