"""What owners write for days off: `Mondays, Fri 12 March, 2030-04-05 to 2030-04-09`."""

import calendar
import re
from dataclasses import dataclass, field
from datetime import date, timedelta

from offhook.domain.diary.cells import TO, is_blank
from offhook.domain.diary.model import Days, is_yearly
from offhook.domain.hours import weekdays
from offhook.domain.tables.rows import SOME_DAY, cell_value
from offhook.languages.value_type import ValueType

_BETWEEN = re.compile(r"\s*(?:;|&|\band\b|,(?! ?\d{4}(?![-\d])))\s*")
_WEEK_FROM = re.compile(r"(?i)(?:w/?[cb]\b\.?|week (?:commencing|beginning|starting|of)) ?")
_WEEKDAY = r"\b(?:mon|tues?|wed(?:nes|s)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\b"
_NAMED_DAY = re.compile(rf"(?i)({_WEEKDAY})\.? (?:the )?(?=(?!to\b)(?:\w+\.? )?\d)")
_WITH_COMMA = re.compile(
    rf"(?i)(?:^|(?<=[,;&-] )|(?<=to ))({_WEEKDAY}), ([^,;&]*\d[^,;&]*(?:, \d{{4}}\b(?!-))?)"
)
_DAY_ALONE = re.compile(rf"(?i)(?:{_WEEKDAY} )?\d\d?(?:st|nd|rd|th)?")
_MONTH_AFTER = re.compile(r"(?i)\d(?:st|nd|rd|th)? ((?!to\b)[a-z]{3,}(?: \d{4})?)")
_MONTH_BEFORE = re.compile(r"(?i)([a-z]{3,}) \d\d?(?:st|nd|rd|th)?$")
_REASON = re.compile(
    r"(?i)(?<=\w) ?\([^()\d]*\)|^(?:half[- ]term|hol(?:iday)?s?|(?:annual )?leave|vacation|away|off"
    r"|easter|christmas|xmas|course|training):? (?=.*\d)"
)
# Excel's numbers for the days from 2009 to 2064, as a cell that has lost its format shows them.
_SERIAL = re.compile(r"\b([45]\d{4})(?:\.0+)?\b(-(?=\d))?")
# As Excel writes a date: 12-Mar-27.
_SHORT_YEAR = re.compile(r"(?i)\b(\d\d?)[- ]([a-z]{3})(?:-(?:20)?| )([2-9]\d)\b(?! [a-z]{3})")
# Within so many years, even 29 February has fallen on every weekday.
_YEARS_AROUND = 14


@dataclass
class Leave:
    weekly: set[int] = field(default_factory=set)
    dated: list[Days] = field(default_factory=list)
    # These depend on today's date, so they must not keep a line from starting.
    doubts: list[str] = field(default_factory=list)


class LeaveReader:
    def __init__(self, dates: ValueType, today: date) -> None:
        self._dates, self._today = dates, today

    def read(self, cell: str) -> Leave:
        """Raises ValueError."""
        leave = Leave()
        if is_blank(cell):
            return leave
        cell = _SHORT_YEAR.sub(r"\1 \2 20\3", cell)
        cell = _WITH_COMMA.sub(lambda found: self._joined(found, leave), _SERIAL.sub(_dated, cell))
        parts = [
            _REASON.sub("", part) if any(map(str.isdigit, part)) else part
            for part in filter(None, _BETWEEN.split(cell))
        ]
        for at, part in enumerate(parts):
            if any(map(str.isdigit, part)):
                leave.dated.append(self._days(_with_month(parts, at), leave))
            else:
                leave.weekly |= weekdays(part)
        return leave

    def _joined(self, found: re.Match[str], leave: Leave) -> str:
        """`Friday, 12 March 2027` is one day, and `Monday, 12 March 2027` is also every Monday."""
        one, trial = f"{found[1]} {found[2]}", Leave()
        try:
            self._days(one, trial)
        except ValueError:
            return found[0]
        if re.search(r"\d{4}", found[2]):
            return one
        if not trial.doubts:
            leave.doubts.append(
                f"`{found[0]}` may be one day, or every {found[1]} too; write `{one}`, or put `;`"
                " for the comma"
            )
        return found[0]

    def _days(self, text: str, leave: Leave) -> Days:
        if week := _WEEK_FROM.match(text):
            first, _ = self._days(text[week.end() :], leave)
            monday = date.fromisoformat(f"{SOME_DAY.year}-" * is_yearly((first, first)) + first)
            return first, (monday + timedelta(6)).isoformat()[-len(first) :]
        ends = self._ends(text)
        for named in _NAMED_DAY.finditer(text):
            at = -any(map(str.isdigit, text[: named.start()]))
            (weekday,) = weekdays(named[1])
            if is_yearly((ends[at], ends[at])):
                ends[at] = self._falling_on(weekday, ends[at], text, leave)
                ends = [*_run(ends[0], ends[-1])]
            if (day := date.fromisoformat(ends[at])).weekday() != weekday:
                raise ValueError(f"`{text}`: {day.day} {day:%B %Y} is a {day:%A}")
        if ends[0] > ends[-1] and not is_yearly((ends[0], ends[-1])):
            raise ValueError(f"`{text}` ends before it starts")
        return ends[0], ends[-1]

    def _ends(self, text: str) -> list[str]:
        whole = re.sub(
            r"^(\d\d?\w{0,2}) ?(?:[-\u2013]|to) ?(\d\d?\w{0,2} (\D.*))",
            r"\1 \3 to \2",
            _NAMED_DAY.sub("", text),
        )
        whole = re.sub(
            r"^([^\W\d]+) (\d\d?) ?(?:[-\u2013]|to) ?(\d\d?\b.*)", r"\1 \2 to \1 \3", whole
        )
        whole = re.sub(r"(/\d+|\d\w{0,2} [^\W\d]+)-(\d+/|\d\d?\w{0,2} \D)", r"\1 to \2", whole)
        written = re.split(rf"{TO}| - ", whole)
        ends = [cell_value(end, self._dates) or "" for end in written]
        are_clear = all(end and self._dates.position(end) for end in ends)
        if len(ends) > 2 or not are_clear or any(map(_DAY_ALONE.fullmatch, written)):
            raise ValueError(
                f"`{text}` is not a clear date; write a day and its month, as in `5 April`,"
                " `5-9 April 2030` or `2030-04-05`"
            )
        first, last = (end.removeprefix(f"{SOME_DAY.year}-") for end in (ends[0], ends[-1]))
        return [*_run(first, last)]

    def _falling_on(self, weekday: int, yearly: str, text: str, leave: Leave) -> str:
        """In the nearest year in which it does."""
        today, (month, day) = self._today, map(int, yearly.split("-"))
        years = range(today.year - _YEARS_AROUND, today.year + _YEARS_AROUND + 1)
        days = [date(y, month, day) for y in years if day <= calendar.monthrange(y, month)[1]]
        coming = next(each for each in days if each >= today)
        days.sort(key=lambda each: abs(each - today))
        meant = next(each for each in days if each.weekday() == weekday)
        if meant not in (days[0], coming):
            leave.doubts.append(
                f"`{text}` would be in {meant.year}, since {day} {coming:%B %Y} is a {coming:%A};"
                " mend the day, or write the year"
            )
        return meant.isoformat()


def _run(first: str, last: str) -> Days:
    """An end without a year takes it from the other."""
    if len(first) < len(last):
        return f"{int(last[:4]) - (first > last[5:])}-{first}", last
    if len(last) < len(first):
        return first, f"{int(first[:4]) + (last < first[5:])}-{last}"
    return first, last


def _with_month(parts: list[str], at: int) -> str:
    """Of `12th & 13th March`, or of `March 12, 13`."""
    if not _DAY_ALONE.fullmatch(parts[at]):
        return parts[at]
    before, after = (
        next((part for part in side if not _DAY_ALONE.fullmatch(part)), "")
        for side in (reversed(parts[:at]), parts[at:])
    )
    month = _MONTH_BEFORE.search(before) or _MONTH_AFTER.search(after)
    return f"{parts[at]} {month[1]}" if month else parts[at]


def _dated(serial: re.Match[str]) -> str:
    # Imported here, since it is slow to load.
    from openpyxl.utils.datetime import from_excel

    return f"{from_excel(int(serial[1])):%Y-%m-%d}" + " to " * bool(serial[2])
