"""Lengths of time as owners write them: `45 mins`, `1.5 hrs`, `1h30`, `1:30`, `6 weeks`."""

import re
from functools import lru_cache

from offhook.domain.hours import DAY_MINUTES

_UNITS = {
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes"), 1),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), 60),
    **dict.fromkeys(("d", "day", "days"), DAY_MINUTES),
    **dict.fromkeys(("w", "wk", "wks", "week", "weeks"), 7 * DAY_MINUTES),
    **dict.fromkeys(("month", "months"), 30 * DAY_MINUTES),
    **dict.fromkeys(("year", "years"), 365 * DAY_MINUTES),
}
_REWRITES = (
    (r"^(?:about|approx\.?|approximately|around|up to|~|c\.)\s*|\s*(?:approx\.?|\+)$", ""),
    (r"^(?:none|-)$", "0 min"),
    (r"^half (?:an )?hour$", "30 min"),
    (r"^(?:an?|one) ", "1 "),
    (r"(\d+) ?(?:½|1/2)", r"\1.5"),
    (r"½|1/2", "0.5"),
    (r"(\d*) ?¼", r"0\1.25"),
    (r"(\d*) ?¾", r"0\1.75"),
    (r"(?<=\d),(?=\d\d?\b)", "."),
    (r"^(\d\d?):([0-5]\d)(?::00)?(?: ?(?:h|hrs?|hours?))?$", r"\1h\2"),
    # Of "45-60 mins", the longer must be kept free.
    (r"^[^-\u2013]*\d[^-\u2013]*?\s*(?:[-\u2013]|\bto\b)\s*(?=\d)", ""),
)
_PART = re.compile(r"(?<![\d.])(\d{1,6}(?:\.\d{1,6})?)(?!\d) ?([a-z]*)\.?(?:,? (?:and |& )?)?")
# A bare "2" is more likely hours, but nothing says so.
_LEAST_BARE_MINUTES = 5


@lru_cache(maxsize=256)
def minutes_in(text: str, bare_unit: str = "") -> int:
    """`bare_unit` is that of a number alone, as a heading may give it. Raises ValueError."""
    plain = " ".join(text.casefold().split())
    for pattern, replacement in _REWRITES:
        plain = re.sub(pattern, replacement, plain)
    parts = _PART.findall(plain)
    if not parts or _PART.sub("", plain) or any(unit not in ("", *_UNITS) for _, unit in parts):
        raise ValueError(f"`{text}` is no length of time, such as `45 minutes` or `1.5 hours`")
    if len(parts) == 1 and not parts[0][1]:
        number = float(parts[0][0])
        if not bare_unit and number and (number < _LEAST_BARE_MINUTES or number % 1):
            raise ValueError(f"`{text}` may be minutes or hours; say which")
        return round(number * _UNITS[bare_unit or "m"])
    return round(sum(float(number) * _UNITS[unit or "m"] for number, unit in parts))


def unit_in(heading: str) -> str:
    """Of a column such as `Duration (hrs)`."""
    return next((word for word in re.findall("[a-z]+", heading.casefold()) if word in _UNITS), "")
