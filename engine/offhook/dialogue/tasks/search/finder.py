"""Finds the rows of a task's table that suit what the caller wants."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from decimal import Decimal
from functools import cache, lru_cache, partial

from offhook.acts import DONTCARE, Facts
from offhook.dialogue.tasks.wishes import best_few, exact, is_affordable, spread, wish_in
from offhook.domain.diary.model import END
from offhook.domain.hours import DAY_MINUTES, weekdays
from offhook.domain.model import ARRIVAL, SOLD_OUT, TRAVEL_DAY, Domain, Row, Table
from offhook.domain.spec import SearchSpec
from offhook.languages.wish import Wish
from offhook.languages.wishing import MIDDLE, PRICED

# More than this cannot be held in mind from one hearing; a row with a name takes longer to say.
MOST_TIMES = 4
MOST_NAMES = 3
NEXT_DEPARTURES = 2
# A row needs no rival offered beside it if the next one is this many times further off.
CLEARLY_NEARER = 4
# With no day named, a time that is longer past than this is tomorrow's.
STILL_TODAY_MINUTES = 90
MOST_DAYS_AHEAD = 366

Pairs = tuple[tuple[str, str], ...]


class Search:
    def __init__(self, domain: Domain, spec: SearchSpec, slots: Sequence[str]) -> None:
        self.spec = spec
        self.slot = spec.slot
        self.ordered = spec.nearest is not None
        self._types = domain.types
        self._type = domain.slots[self.slot].type
        self._position = lru_cache(maxsize=4096)(self._type.position)
        self._weekdays = cache(weekdays)
        self._in_table = lru_cache(maxsize=1024)(self._look_up)
        self._timetable = domain.timetables.get(spec.table or "")
        self._zone = domain.zone
        self._departures = lru_cache(maxsize=256)(self._first_departures)
        self.is_timetable = self._timetable is not None
        rows = domain.tables.get(spec.table or "", ())
        self._table = [row for row in rows if row.get(SOLD_OUT) != "yes"]
        self._index: dict[tuple[str, str], list[Row]] = defaultdict(list)
        for row in self._table:
            for name in (*spec.match, self.slot):
                self._index[name, row[name]].append(row)
        days = (name for name in slots if domain.slots[name].spec.when == "future")
        self.day_slot = next((name for name in days if name != self.slot), None)

    def wanted(self, values: Facts) -> dict[str, str]:
        """The values that a row must have."""
        names = self.spec.match if self.ordered else (*self.spec.match, self.slot)
        return {name: values[name] for name in names if values.get(name, DONTCARE) != DONTCARE}

    def rows(self, values: Facts, now: datetime, among: Sequence[Row] | None = None) -> list[Row]:
        """In order, without what has already left today. `among` stands in for the table."""
        wanted, day = exact(self.wanted(values)), self.day(values)
        if self._timetable:
            found_on, rows = self._journeys(values, now)
            if not day and found_on != now.date():
                rows = [{**row, TRAVEL_DAY: found_on.isoformat()} for row in rows]
        elif among is None:
            rows = self._in_table(tuple(wanted.items()))
        else:
            rows = _matching(among, tuple(wanted.items()))
        if self.spec.days and day:
            rows = [row for row in rows if day.weekday() in self._weekdays(row[self.spec.days])]
        if self._type.name == "time" and day == now.date() and not self._timetable:
            rows = [row for row in rows if row[self.slot] > f"{now:%H:%M}"]
        for name in (*self.spec.match, self.slot):
            if wish := wish_in(values.get(name), self._types[name]):
                rows = [row for row in rows if self._fits(row, name, wish)]
        # A caller tells rows apart by the slot alone, so the first of equals stands for them.
        distinct = list({row[self.slot]: row for row in reversed(rows)}.values())[::-1]
        return sorted(distinct, key=self._place) if self.ordered else distinct

    def _fits(self, row: Row, name: str, wish: Wish) -> bool:
        at = self._moment(wish, row) if self.ordered and name == self.slot else None
        fits = name not in row or wish.fits(row[name], self._types[name], at)
        return fits and is_affordable(wish, row.get(self.spec.price or ""))

    def _moment(self, wish: Wish, row: Row) -> float:
        """When the row starts or, if that is what the wish is about, ends."""
        start = self._place(row)
        column = END if wish.has("ending") else ARRIVAL
        end = self._position(row.get(column, "")) if wish.has("arriving", "ending") else None
        if end is None:
            return start
        # Flying west, a clock may go back some hours, but not this many.
        return end + DAY_MINUTES if end < start - DAY_MINUTES / 4 else end

    def best_day(self, rows: Sequence[Row], values: Facts) -> list[Row]:
        """Of rows over several days, those of the first, or of the one that meets the time best."""
        time = values.get(self.slot, "")
        if wish := wish_in(time, self._type):
            best = (wish.preference == "cheapest" and self._cheapest(rows)) or rows[0]
        else:
            best = rows[0] if self._position(time) is None else self.by_distance(rows, time)[0]
        return [row for row in rows if row[self.day_slot or ""] == best[self.day_slot or ""]]

    def _cheapest(self, rows: Sequence[Row]) -> Row | None:
        price = self.spec.price or ""
        priced = (row for row in rows if price in row)
        return min(priced, key=lambda row: Decimal(row[price]), default=None)

    def unknown_day(self, values: Facts, now: datetime) -> date | None:
        """The day in question, if the timetable does not say what runs then."""
        if self._timetable is None:
            return None
        day = self._journeys(values, now)[0]
        return None if self._timetable.covers(*self._ends(values), day) else day

    def is_connected(self, values: Facts) -> bool:
        """Whether the timetable has the journey on any day."""
        return self._timetable is not None and self._timetable.connects(*self._ends(values))

    def _ends(self, values: Facts) -> tuple[str, str]:
        origin, destination = (values.get(name, "") for name in self.spec.match)
        return origin, destination

    def _journeys(self, values: Facts, now: datetime) -> tuple[date, Table]:
        """Those of the day that was named, or else of the first day that has any left."""
        ends = self._ends(values)
        if zone := self._timetable and self._timetable.station_zones.get(ends[0]):
            now = now.replace(tzinfo=self._zone).astimezone(zone).replace(tzinfo=None)
        now = now.replace(second=0, microsecond=0)
        if day := self.day(values):
            return self._departures(ends, day, 1, now)
        wish = self._position(values.get(self.slot, ""))
        is_over = wish is not None and wish + STILL_TODAY_MINUTES < 60 * now.hour + now.minute
        days = MOST_DAYS_AHEAD if self.is_connected(values) else 1
        return self._departures(ends, now.date() + timedelta(is_over), days, now)

    def _first_departures(
        self, ends: tuple[str, str], first: date, days: int, after: datetime
    ) -> tuple[date, Table]:
        """It stops at a day that the timetable does not know, which may have earlier ones."""
        for day in (first + timedelta(ahead) for ahead in range(days)):
            if self._timetable is None or not self._timetable.covers(*ends, day):
                return day, ()
            gone = (after.date(), f"{after:%H:%M}")
            journeys = self._timetable.journeys(*ends, day)
            if rows := [row for row in journeys if (day, row[self.slot]) > gone]:
                return day, rows
        return first, ()

    def _wants_next(self, values: Facts) -> bool:
        """Whoever names neither a day nor a time is asking a timetable for the next departures."""
        return self.is_timetable and not self.day(values) and self.slot not in values

    def _look_up(self, wanted: Pairs) -> Table:
        lists = (self._index.get(pair, ()) for pair in wanted)
        return _matching(min(lists, key=len, default=self._table), wanted)

    def day(self, values: Facts) -> date | None:
        try:
            return date.fromisoformat(values.get(self.day_slot or "", ""))
        except ValueError:
            return None

    def options(self, rows: Sequence[Row], values: Facts, shortlist: Sequence[Row]) -> list[Row]:
        """The row that is clearly meant, or the two nearest, or a few of all of them."""
        if not self.ordered:
            return list(rows[:MOST_NAMES])
        if self._wants_next(values):
            return list(rows[:NEXT_DEPARTURES])
        wish = values.get(self.slot, "")
        if loose := wish_in(wish, self._type):
            if loose.preference == "cheapest" and (cheapest := self._cheapest(rows)):
                return [cheapest]
            return best_few(rows, loose, self._type, partial(self._moment, loose))
        if self._position(wish) is None or len(rows) < 2:
            return spread(rows, MOST_TIMES)
        first, second = self.by_distance(rows, wish)[:2]
        clear = self._distance(first, wish) * CLEARLY_NEARER <= self._distance(second, wish)
        return [first] if clear or first in shortlist else sorted((first, second), key=self._place)

    def alternatives(self, rows: Sequence[Row], values: Facts) -> list[Row]:
        if not self.ordered:
            return list(rows[:MOST_NAMES])
        wish = wish_in(values.get(self.slot), self._type)
        if wish and wish.ideal(self._type) is None:
            return spread(rows, MOST_NAMES)
        nearest = self.by_distance(rows, values.get(self.slot, ""))[:MOST_NAMES]
        return sorted(nearest, key=self._place)

    def narrowing_slot(self, rows: Sequence[Row], values: Facts) -> str | None:
        """The question that splits a long list into the most parts."""
        if self.ordered or len(rows) <= MOST_NAMES:
            return None
        open_slots = (name for name in self.spec.match if name not in values)
        parts = {name: len({row.get(name) for row in rows}) for name in open_slots}
        best = max(parts, key=parts.__getitem__, default=None)
        return best if best and parts[best] > 1 else None

    def by_distance(self, rows: Sequence[Row], wish: str) -> list[Row]:
        return sorted(rows, key=lambda row: self._distance(row, wish))

    def pick(self, which: str, offered: Sequence[Row], rows: Sequence[Row]) -> Row | None:
        """What "the second one" or "later" means, given what was offered of all the rows."""
        if which.isdecimal():
            return offered[int(which) - 1] if 0 < int(which) <= len(offered) else None
        if which == MIDDLE:
            return offered[len(offered) // 2] if len(offered) % 2 else None
        if which.startswith(PRICED):
            prices = ((row, row.get(self.spec.price or "")) for row in offered)
            named = which.removeprefix(PRICED)
            return next(
                (row for row, price in prices if price and amount(Decimal(price)) == named), None
            )
        several = len(offered) > 1
        among = offered if several else rows
        if which == "cheaper":
            return self._cheapest(among)
        if which == "last" or several:
            return among[0 if which == "earlier" else -1] if among else None
        if not offered or not self.ordered:
            return None
        here = self._place(offered[0])
        if which == "earlier":
            return next((row for row in reversed(rows) if self._place(row) < here), None)
        return next((row for row in rows if self._place(row) > here), None)

    def facts(self, row: Row, values: Facts) -> Facts:
        facts = {**values, **row}
        count = values.get(self.spec.per, "1") if self.spec.per else ""
        if self.spec.price in row and self.spec.price and count.isdecimal():
            facts["total"] = amount(Decimal(row[self.spec.price]) * int(count))
        return facts

    def _place(self, row: Row) -> float:
        return self._position(row[self.slot]) or 0.0

    def _distance(self, row: Row, wish: str) -> float:
        if loose := wish_in(wish, self._type):
            ideal = min(max(loose.ideal(self._type) or 0.0, 0.0), 2.0 * DAY_MINUTES)
            return abs(self._moment(loose, row) - ideal)
        return abs(self._place(row) - (self._position(wish) or 0.0))


def amount(money: Decimal) -> str:
    return f"{money:.2f}".removesuffix(".00")


def _matching(rows: Table, wanted: Pairs) -> Table:
    return [row for row in rows if all(row.get(name, value) == value for name, value in wanted)]
