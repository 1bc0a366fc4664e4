"""On which days a feed's services run, and on which days it knows that at all."""

import re
from collections.abc import Collection
from datetime import date

from offhook.domain.gtfs.files import Files

_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_RUNS, _ADDED = {"0": False, "1": True}, {"1": True, "2": False}


class ServiceCalendar:
    def __init__(self, files: Files) -> None:
        self._weekdays: dict[str, list[bool]] = {}
        self._spans: dict[str, tuple[date, date]] = {}
        for row in files.records("calendar.txt", optional=True):
            self._weekdays[row["service_id"]] = [_flag(row[day] or "0", _RUNS) for day in _WEEKDAYS]
            self._spans[row["service_id"]] = _day(row["start_date"]), _day(row["end_date"])
        self._exceptions = {
            (row["service_id"], _day(row["date"])): _flag(row["exception_type"], _ADDED)
            for row in files.records("calendar_dates.txt", optional=bool(self._spans))
        }
        for (service, day), is_added in self._exceptions.items():
            if is_added and service not in self._weekdays:
                first, last = self._spans.get(service, (day, day))
                self._spans[service] = min(first, day), max(last, day)
        # The publisher vouches for these days and no others, whatever the calendars say.
        self._first, self._last = date.min, date.max
        for row in files.records("feed_info.txt", optional=True):
            self._first = _day(row.get("feed_start_date") or "00010101")
            self._last = _day(row.get("feed_end_date") or "99991231")
        self._is_vouched_for = date.min < self._first and self._last < date.max

    def runs(self, service: str, day: date) -> bool:
        if (service, day) in self._exceptions:
            return self._exceptions[service, day]
        weekdays = self._weekdays.get(service)
        return weekdays is not None and weekdays[day.weekday()] and self._spans_day(service, day)

    def covers(self, services: Collection[str], day: date) -> bool:
        """Whether a day without these services has none, rather than being unknown."""
        return self._first <= day <= self._last and (
            self._is_vouched_for
            or any(self._spans_day(each, day) or self.runs(each, day) for each in services)
        )

    def period(self, services: Collection[str]) -> tuple[date, date] | None:
        """The first and the last day with any of the services."""
        days = [day for each in services for day in self._spans.get(each, ())]
        days += [day for (s, day), added in self._exceptions.items() if added and s in services]
        return (max(self._first, min(days)), min(self._last, max(days))) if days else None

    def _spans_day(self, service: str, day: date) -> bool:
        first, last = self._spans.get(service, (date.max, date.min))
        return first <= day <= last


def _flag(cell: str, meanings: dict[str, bool]) -> bool:
    if cell not in meanings:
        raise ValueError(f"`{cell}` should be {' or '.join(meanings)}")
    return meanings[cell]


def _day(text: str) -> date:
    if not re.fullmatch(r"\d{8}", text):
        raise ValueError(f"`{text}` is not a date such as 20300304")
    return date.fromisoformat(text)
