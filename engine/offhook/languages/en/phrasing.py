"""How the line puts several things, or a length of time, into words."""

from collections.abc import Iterable, Sequence

from offhook.languages.en.numerals import WEEKDAYS

both = " and ".join


def listed(things: Sequence[str], conjunction: str) -> str:
    return (
        f"{', '.join(things[:-1])}, {conjunction} {things[-1]}" if things[1:] else "".join(things)
    )


def duration(whole_minutes: int) -> str:
    hours, minutes = divmod(whole_minutes, 60)
    spans = ((hours, "hour"), (minutes, "minute"))
    return " ".join(f"{n} {unit}{'s' * (n > 1)}" for n, unit in spans if n) or "under a minute"


def opening_hours(first_day: int, last_day: int, spans: Iterable[tuple[str, str]]) -> str:
    days = " to ".join(WEEKDAYS[day].title() for day in sorted({first_day, last_day}))
    return f"{days} from {both(map(' to '.join, spans))}"
