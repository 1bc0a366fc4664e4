"""Opening hours and holidays."""

import re
from collections.abc import Mapping, Sequence
from datetime import date, datetime, timedelta

DAY_MINUTES = 24 * 60
# Minutes after midnight. A span that runs past midnight ends beyond DAY_MINUTES.
Span = tuple[int, int]

_NAMES = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_GROUPS = {"daily": "mon-sun", "every day": "mon-sun", "weekdays": "mon-fri", "weekends": "sat-sun"}
_CLOCK = r"(\d\d?)(?:[:.](\d\d))?\s*(am|pm)?"
_SPAN = re.compile(rf"{_CLOCK}\s*(?:-|\N{{EN DASH}}|to)\s*{_CLOCK}")


class Hours:
    """With no hours given, every day but a holiday is open throughout. Raises ValueError."""

    def __init__(self, hours: Mapping[str, str], holidays: Sequence[str]) -> None:
        self.week: list[tuple[Span, ...]] = [() if hours else ((0, DAY_MINUTES),)] * 7
        # A single day overrides a span of days that holds it, wherever each is written.
        for days, spans in sorted(hours.items(), key=lambda pair: -len(weekdays(pair[0]))):
            for weekday in weekdays(days):
                self.week[weekday] = _spans(spans)
        self._holidays = frozenset(map(_holiday, holidays))

    def on(self, day: date) -> tuple[Span, ...]:
        """With the small hours that the night before runs into."""
        late = (end for _, end in self._opening_on(day - timedelta(1)) if end > DAY_MINUTES)
        return (*((0, end - DAY_MINUTES) for end in late), *self._opening_on(day))

    def _opening_on(self, day: date) -> tuple[Span, ...]:
        return () if self.is_holiday(day) else self.week[day.weekday()]

    def is_holiday(self, day: date) -> bool:
        dated = day.isoformat()
        return dated in self._holidays or dated[len("2030-") :] in self._holidays

    def is_open(self, day: date, minute: float) -> bool:
        return any(start <= minute < end for start, end in self.on(day))

    def day_of(self, minute: float, now: datetime) -> date:
        """For a time given with no day: today, or tomorrow if tonight's opening runs on to it."""
        gone = minute <= 60 * now.hour + now.minute
        tonight = any(minute + DAY_MINUTES < end for _, end in self._opening_on(now.date()))
        return now.date() + timedelta(gone and tonight)

    def is_ever_open(self, minute: float) -> bool:
        spans = (span for day in self.week for span in day)
        return any(start <= minute < end or minute + DAY_MINUTES < end for start, end in spans)

    def runs(self) -> list[tuple[int, int, tuple[Span, ...]]]:
        """The open days as (first, last, spans), with like neighbours joined. Monday is 0."""
        runs: list[tuple[int, int, tuple[Span, ...]]] = []
        for weekday, spans in enumerate(self.week):
            if weekday and spans and spans == self.week[weekday - 1]:
                runs[-1] = (runs[-1][0], weekday, spans)
            elif spans:
                runs.append((weekday, weekday, spans))
        return runs


def weekdays(text: str) -> frozenset[int]:
    """From `Mon-Fri`, `tuesday, thursday` or `daily`; Monday is 0."""
    days: set[int] = set()
    text = text.strip().casefold()
    text = re.sub(
        r"\s*(?:[-\u2013\u2014]|\b(?:to|through|thru)\b)\s*", "-", _GROUPS.get(text, text)
    )
    parts = re.split(r"(?:[\s,;/&+]|\band\b)+", text)
    # Alone, `F` or `Mo` may be anything.
    least = 1 if parts[1:] or "-" in text else 3
    for part in parts:
        ends = [_weekday(name, least) for name in _GROUPS.get(part, part).split("-")]
        days.update((ends[0] + step) % 7 for step in range((ends[-1] - ends[0]) % 7 + 1))
    return frozenset(days)


def are_weekdays(text: str) -> bool:
    try:
        return bool(weekdays(text))
    except ValueError:
        return False


def clock(minute: int) -> str:
    return f"{minute // 60 % 24:02}:{minute % 60:02}"


def _weekday(name: str, least_letters: int) -> int:
    stem = name.rstrip("s.")
    fitting = [weekday for weekday, full in enumerate(_NAMES) if full.startswith(stem)]
    if len(stem) >= least_letters and len(fitting) == 1:
        return fitting[0]
    raise ValueError(f"`{name}` is not a day of the week")


def _spans(text: str) -> tuple[Span, ...]:
    if text.strip().casefold() == "closed":
        return ()
    spans = []
    for part in text.casefold().split(","):
        found = _SPAN.fullmatch(part.strip())
        # "9-5" could be meant either way.
        if not found or not all(found[at + 1] or found[at + 2] for at in (1, 4)):
            raise ValueError(f"`{part.strip()}` is not `closed` or a span such as 09:00-17:30")
        start, end = _minute(*found.groups()[:3]), _minute(*found.groups()[3:])
        if end <= start and not found[6] and len(found[4]) == 1:
            raise ValueError(f"`{part.strip()}` ends before it starts; use the 24-hour clock")
        spans.append((start, end if end > start else end + DAY_MINUTES))
    return tuple(spans)


def _minute(hour: str, minute: str | None, half: str | None) -> int:
    hours = int(hour) % 12 + 12 * (half == "pm") if half else int(hour)
    total = 60 * hours + int(minute or 0)
    if total > DAY_MINUTES or int(minute or 0) > 59:
        raise ValueError(f"there is no such time as {hour}:{minute or '00'}")
    return total


def _holiday(text: str) -> str:
    try:
        # Any leap year will do to check a day that comes every year.
        date.fromisoformat(text if len(text) == len("2000-12-25") else f"2000-{text}")
    except ValueError:
        raise ValueError(
            f"`{text}` is not a date such as 2030-12-25, or 12-25 for every year"
        ) from None
    return text
