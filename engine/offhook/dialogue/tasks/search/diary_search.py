"""The free times of a diary, as the rows of a search."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date, datetime, timedelta
from functools import lru_cache, partial
from weakref import WeakKeyDictionary, ref

from offhook.acts import DONTCARE, Facts
from offhook.dialogue.state import Unavailable
from offhook.dialogue.tasks.search.finder import Pairs, Search, amount
from offhook.dialogue.tasks.wishes import wish_in
from offhook.domain.diary.model import (
    DURATION,
    END,
    PRICE,
    PRICE_FROM,
    Diary,
    Service,
    Worker,
    usual_starts,
    within,
)
from offhook.domain.hours import DAY_MINUTES, clock
from offhook.domain.model import Domain, Row
from offhook.domain.spans import moment, on_the_clock
from offhook.domain.spec import SearchSpec
from offhook.languages.wish import Wish
from offhook.turn import NOBODY_BUSY, Busy

# For "any day at three", so many days are compared, from the first that has any time free.
_DAYS_COMPARED = 7
_MINUTES_APART = 30


class DiarySearch(Search):
    def __init__(self, domain: Domain, spec: SearchSpec, slots: Sequence[str], diary: Diary):
        super().__init__(domain, spec, slots)
        self.diary, self.day_slot = diary, diary.day
        # One turn asks the same thing many times.
        self._found: WeakKeyDictionary[Busy, Callable[[Pairs, datetime], list[Row]]]
        self._found = WeakKeyDictionary()

    def rows(self, values: Facts, now: datetime, among: Sequence[Row] | None = None) -> list[Row]:
        """With nothing booked."""
        return self.free(NOBODY_BUSY, values, now)

    def free(self, busy: Busy, values: Facts, now: datetime) -> list[Row]:
        """Of the day that is named, or of the best that is wished for, or else of any week."""
        if (find := self._found.get(busy)) is None:
            find = self._found[busy] = lru_cache(maxsize=64)(partial(self._free, ref(busy)))
        names = (*self.spec.match, self.slot, self.diary.day)
        asked = tuple((name, values[name]) for name in names if name in values)
        return list(find(asked, now.replace(second=0, microsecond=0)))

    def options(self, rows: Sequence[Row], values: Facts, shortlist: Sequence[Row]) -> list[Row]:
        wish = wish_in(values.get(self.slot), self._type)
        is_loose = wish and not wish.has("near") and not wish.preference
        return super().options(self._apart(rows) if is_loose else rows, values, shortlist)

    def alternatives(self, rows: Sequence[Row], values: Facts) -> list[Row]:
        return super().alternatives(self._apart(rows), values)

    def _apart(self, rows: Sequence[Row]) -> Sequence[Row]:
        """Three times within half an hour are no real choice."""
        kept: list[Row] = []
        for row in rows:
            if not kept or self._place(row) - self._place(kept[-1]) >= _MINUTES_APART:
                kept.append(row)
        return kept

    def able(self, values: Facts) -> list[Worker]:
        """For the services and the party."""
        party = values.get(self.diary.party, "")
        return self.diary.able(
            self.diary.services_in(values), int(party) if party.isdecimal() else 0
        )

    def wished(self, values: Facts) -> list[Worker]:
        """Those of the able whom the caller will have."""
        who = values.get(self.diary.who, DONTCARE)
        if who == DONTCARE:
            return self.able(values)
        kind = self._types[self.diary.who]
        wish = wish_in(who, kind) or Wish.of("is", who)
        return [worker for worker in self.able(values) if wish.fits(worker.name, kind)]

    def last_day(self, now: datetime) -> date:
        return now.date() + timedelta(self.diary.days_ahead)

    def about(self, visit: Service) -> dict[str, str]:
        facts = {DURATION: str(visit.minutes)}
        if visit.price is not None:
            facts[PRICE] = amount(visit.price)
            facts |= {PRICE_FROM: "yes"} if visit.is_least_price else {}
        return facts

    def _free(self, held: Callable[[], Busy | None], asked: Pairs, now: datetime) -> list[Row]:
        values, busy, diary = dict(asked), held() or NOBODY_BUSY, self.diary
        if not (staff := self.wished(values)):
            return []
        visit = diary.visit(diary.services_in(values))
        if diary.day not in values:
            minutes = {at for worker in staff for at in usual_starts(worker, visit)}
            return super().rows(values, now, [{self.slot: clock(at)} for at in minutes])
        known = [worker for worker in staff if worker.name not in busy.unknown]
        wanted, rows, left = values.get(self.slot, ""), [], _DAYS_COMPARED
        is_exact = not wish_in(wanted, self._type) and self._position(wanted) is not None
        for day in self._days(values[diary.day], now) if known else ():
            if times := self._times(known, visit, day, busy, now):
                rows += super().rows({**values, diary.day: day.isoformat()}, now, times)
            left -= bool(rows)
            if rows and not (is_exact and left and all(row[self.slot] != wanted for row in rows)):
                break
        if not rows and known != staff:
            raise Unavailable
        return self.best_day(rows, values) if rows else []

    def _days(self, wanted: str, now: datetime) -> Iterator[date]:
        kind = self._types[self.diary.day]
        wish = wish_in(wanted, kind) or Wish.of("is", wanted)
        low, high = wish.limits(kind)
        first, last = max(low, now.toordinal()), min(high, self.last_day(now).toordinal())
        days = map(date.fromordinal, range(int(first), int(last) + 1))
        return (day for day in days if wish.fits(day.isoformat(), kind, day.toordinal()))

    def _times(
        self, staff: Sequence[Worker], visit: Service, day: date, busy: Busy, now: datetime
    ) -> list[Row]:
        """Each goes to the smallest table that will do, or to whoever has least on that day."""
        diary, zone = self.diary, self.diary.zone
        free = [
            (worker, starts)
            for worker in staff
            if (starts := diary.starts(worker, visit, day, busy.spans.get(worker.name, ())))
        ]
        midnight = moment(day, 0, zone)

        def load(worker: Worker) -> tuple[int, int]:
            taken = within(busy.spans.get(worker.name, ()), midnight, midnight + DAY_MINUTES)
            return worker.seats or 0, sum(end - start for start, end in taken)

        ranked = sorted(free, key=lambda pair: load(pair[0]))
        whose = {at: worker.name for worker, starts in reversed(ranked) for at in starts}
        soonest = now.replace(tzinfo=zone).timestamp() // 60 + diary.notice_minutes
        about = {diary.day: day.isoformat(), **self.about(visit)}
        return [
            {
                self.slot: f"{on_the_clock(at, zone):%H:%M}",
                END: f"{on_the_clock(at + visit.minutes, zone):%H:%M}",
                diary.who: name,
                **about,
            }
            for at, name in whose.items()
            if at >= soonest
        ]
