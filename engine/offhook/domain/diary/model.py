"""Who can do what, and when it could start."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from operator import itemgetter
from zoneinfo import ZoneInfo

from offhook.acts import Facts
from offhook.domain.hours import DAY_MINUTES, Hours, Span
from offhook.domain.many import parts_of
from offhook.domain.spans import gaps, merged, moment, on_the_clock

# What a diary adds to a booking. The duration is in minutes, and a price may be only the least.
END, DURATION, PRICE, PRICE_FROM = "end", "duration", "price", "price_from"
# Minutes.
LONGEST_VISIT = 12 * 60

# The first and the last, as 2030-04-05 or, for every year, as 04-05.
Days = tuple[str, str]


@dataclass(frozen=True, slots=True)
class Service:
    """Or several in one visit. Its lengths are in minutes."""

    minutes: int
    # Kept free after it.
    buffer: int
    # From one start to the next.
    every: int
    price: Decimal | None = None
    is_least_price: bool = False


@dataclass(frozen=True, slots=True)
class Worker:
    """Or a room, or a table."""

    name: str
    # For each weekday: within the line's hours, and without breaks.
    week: tuple[tuple[Span, ...], ...]
    off: tuple[Days, ...]
    services: frozenset[str]
    seats: int | None = None
    # Where their other commitments are kept.
    calendar: str | None = None

    def is_off(self, day: date) -> bool:
        dated = day.isoformat()
        return any(_is_among(dated[-len(days[0]) :], *days) for days in self.off)


@dataclass(frozen=True, eq=False)
class Diary:
    # The names of its slots. `who` may be a column only, and `what` and `party` may be empty.
    what: str
    who: str
    party: str
    day: str
    time: str
    # Without `what`, there is one, whose name is empty.
    services: Mapping[str, Service]
    staff: Mapping[str, Worker]
    notice_minutes: int
    days_ahead: int
    hours: Hours
    zone: ZoneInfo | None

    @property
    def bookable(self) -> list[str]:
        return [name for name, worker in self.staff.items() if worker.services and any(worker.week)]

    def services_in(self, facts: Facts) -> list[str]:
        parts = parts_of(facts.get(self.what), self.services)
        return [part.value for part in parts] if self.what else [""]

    def visit(self, names: Sequence[str]) -> Service:
        """They follow one another, with the longest of their buffers after the last."""
        each = [self.services[name] for name in names]
        prices = [one.price for one in each if one.price is not None]
        return Service(
            sum(one.minutes for one in each),
            max(one.buffer for one in each),
            min(one.every for one in each),
            sum(prices, Decimal()) if len(prices) == len(each) else None,
            any(one.is_least_price for one in each),
        )

    def able(self, names: Sequence[str], party: int = 0) -> list[Worker]:
        """Those who do all these services, and have a stretch of work that is long enough."""
        if not names or not self.services.keys() >= {*names}:
            return []
        visit = self.visit(names)
        return [
            worker
            for worker in self.staff.values()
            if worker.services >= {*names} and party <= (worker.seats or party)
            if visit.minutes <= LONGEST_VISIT and any(True for _ in usual_starts(worker, visit))
        ]

    def works_on(self, worker: Worker, day: date) -> bool:
        is_away = self.hours.is_holiday(day) or (worker.off and worker.is_off(day))
        return bool(worker.week[day.weekday()]) and not is_away

    def starts(self, worker: Worker, visit: Service, day: date, busy: Sequence[Span]) -> list[int]:
        """The moments of that day at which the visit could begin. `busy` is merged."""
        midnight, night = moment(day, 0, self.zone), moment(day, DAY_MINUTES, self.zone)
        found: list[int] = []
        for opens, closes in self.shifts(worker, day):
            # The buffer may run on into a break, but not into another booking.
            last = closes + visit.buffer
            for first, stop in gaps(max(opens, midnight), last, within(busy, opens, last)):
                first += (opens - first) % visit.every
                found += range(
                    first, min(stop - visit.minutes - visit.buffer + 1, night), visit.every
                )
        # A caller cannot name the second of two half past ones.
        return [at for at in found if not on_the_clock(at, self.zone).fold]

    def shifts(self, worker: Worker, day: date) -> tuple[Span, ...]:
        """With the days on either side, where work runs through midnight."""
        nights = any(spans and spans[-1][1] >= DAY_MINUTES for spans in worker.week)
        days = (day - timedelta(1), day, day + timedelta(1)) if nights else (day,)
        return merged(
            (moment(each, opens, self.zone), moment(each, closes, self.zone))
            for each in days
            if self.works_on(worker, each)
            for opens, closes in worker.week[each.weekday()]
        )


def is_yearly(days: Days) -> bool:
    return len(days[0]) == len("04-05")


def usual_starts(worker: Worker, visit: Service) -> Iterator[int]:
    """By the clock, on any day of an ordinary week."""
    for spans in dict.fromkeys(worker.week):
        for opens, closes in spans:
            yield from range(opens, closes - visit.minutes + 1, visit.every)


def within(busy: Sequence[Span], start: int, end: int) -> Sequence[Span]:
    """Those of the merged spans that reach between these two."""
    first = bisect_right(busy, start, key=itemgetter(1))
    return busy[first : bisect_left(busy, end, first, key=itemgetter(0))]


def _is_among(day: str, first: str, last: str) -> bool:
    return first <= day <= last if first <= last else not last < day < first
