"""Minutes since midnight, and the words for a place on the clock."""

import re

from offhook.languages.en import numerals
from offhook.languages.grammar import Found, word_set

DAY = 24 * 60
# The hour that stands for each part of the day.
PARTS = {
    **{"early morning": 6.5, "morning": 9, "late morning": 11, "lunchtime": 12.5},
    **{"early afternoon": 13.5, "afternoon": 15, "late afternoon": 16.5},
    **{"mid morning": 10, "mid afternoon": 15},
    **{"early evening": 17.5, "evening": 19, "late evening": 21, "night": 21.5},
}
NAMED_HOURS = {"noon": 12, "midday": 12, "noontime": 12, "midnight": 0}
# Words that tell which eight o'clock is meant, even from elsewhere in the sentence.
HALF_DAYS = {"morning": 6, "breakfast": 8, "lunch": 12.5, "afternoon": 15, "dinner": 19}
HALF_DAYS |= {"evening": 19, "tonight": 22, "night": 23}
_MIDDLES = HALF_DAYS | NAMED_HOURS | {"am": 6, "pm": 18}
LEADS = word_set("at around about by before after until till than near between")


def clock_value(minutes: int) -> str:
    return "{:02}:{:02}".format(*divmod(minutes % DAY, 60))


def minutes_of(value: str) -> int | None:
    # A timetable may run past 24:00, and give seconds.
    parts = re.fullmatch(r"([0-9]{1,2}):([0-5][0-9])(?::[0-5][0-9])?", value)
    return 60 * int(parts[1]) + int(parts[2]) if parts else None


def in_half(minutes: int, half: str) -> int:
    """Of a time and its twin twelve hours on, the one nearer the middle of that part of the day."""
    middle = round(60 * _MIDDLES[half.split()[-1]])
    return middle + (minutes - middle + DAY // 4) % (DAY // 2) - DAY // 4


def minutes_past(found: Found) -> int:
    """The minutes in "quarter past"; those of "ten to" are negative."""
    offset = found["offset"]
    minutes = 30 if offset == "half" else 15 if "quarter" in offset else numerals.value_of(offset)
    return minutes if found["way"] in ("past", "after", "") else -minutes
