"""Days that are known by name. The `holidays` package knows those that move."""

from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

from offhook.languages.days import Calendar
from offhook.languages.en.values.dates.pieces import (
    IN_YEAR,
    STEPS,
    UNSETTLED,
    DateRule,
    Days,
    in_named_year,
    named_year,
    on,
)
from offhook.languages.grammar import Found, any_of


class _Moving(NamedTuple):
    """So many days after the holiday that the package has under this name."""

    country: str
    name: str
    later: int = 0


def _easter(later: int) -> _Moving:
    return _Moving("GB", "Good Friday", later + 2)


def _each(table: dict[str, _Moving]) -> dict[str, _Moving]:
    return {name: day for names, day in table.items() for name in names.split(", ")}


_FIXED = {
    **dict.fromkeys(("christmas", "christmas day", "xmas", "xmas day"), (12, 25)),
    **dict.fromkeys(("st patricks day", "saint patricks day"), (3, 17)),
    **dict.fromkeys(("valentines", "valentines day"), (2, 14)),
    **{"christmas eve": (12, 24), "xmas eve": (12, 24), "boxing day": (12, 26)},
    **{"new years eve": (12, 31), "hogmanay": (12, 31), "new years day": (1, 1)},
    **{"halloween": (10, 31), "bonfire night": (11, 5), "veterans day": (11, 11)},
    **{"independence day": (7, 4), "juneteenth": (6, 19)},
}
_MOVING = _each(
    {
        "shrove tuesday, pancake day, mardi gras, fat tuesday": _easter(-47),
        "ash wednesday": _easter(-46),
        "mothering sunday": _easter(-21),
        "palm sunday": _easter(-7),
        "maundy thursday, holy thursday": _easter(-3),
        "good friday, easter friday": _easter(-2),
        "easter saturday, holy saturday": _easter(-1),
        "easter, easter sunday, easter day": _easter(0),
        "easter monday": _easter(1),
        "whit sunday, pentecost, pentecost sunday": _easter(49),
        "whit monday": _easter(50),
        "martin luther king day, mlk day": _Moving("US", "Martin Luther King"),
        "presidents day": _Moving("US", "Washington's Birthday"),
        "mothers day": _Moving("US", "Mother's Day"),
        "memorial day": _Moving("US", "Memorial Day"),
        "fathers day": _Moving("US", "Father's Day"),
        "labor day, labour day": _Moving("US", "Labor Day"),
        "columbus day, indigenous peoples day": _Moving("US", "Columbus Day"),
        "thanksgiving eve": _Moving("US", "Thanksgiving", -1),
        "thanksgiving, thanksgiving day": _Moving("US", "Thanksgiving"),
        "black friday": _Moving("US", "Thanksgiving", 1),
        "cyber monday": _Moving("US", "Thanksgiving", 4),
        "early may bank holiday, may day bank holiday": _Moving("GB", "May Day"),
        "spring bank holiday, late may bank holiday": _Moving("GB", "Spring Bank Holiday"),
        "august bank holiday, summer bank holiday": _Moving("GB", "Late Summer Bank Holiday"),
        "chinese new year, lunar new year": _Moving("SG", "Chinese New Year"),
        "diwali": _Moving("SG", "Diwali"),
        "rosh hashanah": _Moving("IL", "Rosh Hashanah"),
        "yom kippur": _Moving("IL", "Yom Kippur"),
    }
)
_BRITISH = _MOVING | {"mothers day": _MOVING["mothering sunday"]}


@lru_cache(maxsize=256)
def _in_year(feast: _Moving, year: int) -> date | None:
    # Imported here, since it takes megabytes and few calls name such a day.
    import holidays

    listed = holidays.country_holidays(
        feast.country,
        subdiv="ENG" if feast.country == "GB" else None,
        years=year,
        observed=False,
        language="en_US",
        categories=("public", "unofficial") if feast.country == "US" else None,
    )
    dates = listed.get_named(feast.name)
    return min(dates) + timedelta(feast.later) if dates else None


def _feast(found: Found, calendar: Calendar) -> Days:
    if found["which"] and calendar.guesses_year and found["which"] != "this":
        way = STEPS[found["which"]]
        calendar = Calendar(
            calendar.after(way), "future" if way > 0 else "past", day_first=calendar.day_first
        )
    if found["feast"] in _FIXED:
        return {in_named_year(found, calendar, *_FIXED[found["feast"]]): 1.0}
    feast = (_BRITISH if calendar.day_first else _MOVING)[found["feast"]]
    year = named_year(found, calendar)
    if year is not None:
        return on(_in_year(feast, year))
    this_year = _in_year(feast, calendar.today.year)
    if this_year is None or not calendar.guesses_year:
        return UNSETTLED
    return on(_in_year(feast, calendar.in_year(this_year.month, this_year.day)[0]))


FEAST = any_of((*_FIXED, *_MOVING))
RULE: DateRule = (rf"(?:(?P<which>this|next|last) )?(?P<feast>{FEAST}){IN_YEAR}", _feast)
