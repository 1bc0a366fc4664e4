"""What owners write in the cells of a rota and a price list. Each reader raises ValueError."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from difflib import get_close_matches
from itertools import groupby

from offhook.domain.hours import DAY_MINUTES, Span, weekdays
from offhook.domain.tables.stock import plain_mark
from offhook.languages.value_type import Words

_NOTHING = re.compile(
    r"(?i)|[-\u2013\u2014x✗✘❌\u00d7☐0]|no?|n/a|nil|false|no(?:ne|thing)(?: booked| planned| yet)*"
    r"|closed|(?:day )?off|rest(?: day)?|not (?:working|in)|college|training|study|admin"
)
_EVERY = r"(?:all|any|every\w*|anyone|anything)(?: (?:services|treatments|staff))?"
# How alike a name must be to pass for a misspelling of another.
_MISSPELT = 0.75
_MOST_LISTED = 12
_ALL_BUT = re.compile(rf"(?i)(?:{_EVERY},? )?(?:but|except(?: for)?|apart from|not|no) ")
TO = r"\s*(?:[\u2013\u2014]|\.\.|\b(?:to|till|until|through)\b)\s*"
_CLOCK = re.compile(r"(\d\d?)(?:[:.]?([0-5]\d)(?::00)?)? ?(?:([ap])\.?m?\.?)?")
_TIME = r"(?:\d\d?(?:[:.]?\d\d){0,2}(?: ?[ap]\.?m?\b\.?)?|noon|midday|midnight)"
_HOURS = re.compile(rf"({_TIME}(?:{TO}|\s*-\s*){_TIME}|\b(?:closed|off)\b)")
_JOINS = re.compile(r"^(?:\W|\b(?:and|from|on)\b)+|(?:\W|\b(?:and|from|on|only)\b)+$")
_NOON = 12 * 60
# Nobody's shift starts at a bare "2".
_EARLIEST_BARE = 6 * 60

# By weekday. The hours under None are those of any day that is not named.
Shifts = dict[int | None, list[Span]]


def is_blank(cell: str) -> bool:
    return _NOTHING.fullmatch(plain_mark(cell)) is not None


def days_in(cell: str) -> frozenset[int]:
    """`Tues, Thurs & Sat`, or `Mon-Sat (not Wed)`."""
    if is_blank(cell):
        return frozenset()
    listed, *but = re.split(r"\b(?:but not|but|not|except)\b", cell.casefold())
    left_out = (weekdays(_JOINS.sub("", days)) for days in but)
    return weekdays(_JOINS.sub("", listed)).difference(*left_out)


def shifts_in(cell: str) -> Shifts:
    """`9-5`, `Mon-Fri 9-5:30, Sat 9-1`, `9-5 Mon-Fri` or `9-5 (Sat 9-1)`."""
    if is_blank(cell):
        return {None: []} if cell else {}
    pieces = filter(None, (_JOINS.sub("", piece) for piece in _HOURS.split(cell.casefold())))
    runs = [
        (is_hours, ", ".join(run))
        for is_hours, run in groupby(pieces, lambda piece: bool(_HOURS.fullmatch(piece)))
    ]
    hours, days = ([text for kind, text in runs if kind == wanted] for wanted in (True, False))
    if not hours:
        return {None: spans_in(cell)}
    if len(days) > len(hours):
        raise ValueError(f"`{cell}` is not hours such as 09:00-17:30, or Mon-Fri 9-5")
    shifts: Shifts = {None: spans_in(hours.pop(0))} if len(hours) > len(days) else {}
    for named, spans in zip(days, hours, strict=True):
        shifts |= dict.fromkeys(days_in(named), spans_in(spans))
    return shifts


def spans_in(cell: str) -> list[Span]:
    """`9-5`, `9am to 1pm, 2pm to 5.30pm` or `22:00-06:00`."""
    if is_blank(cell):
        return []
    found = []
    for part in re.split(r"\s*(?:[,;&/]|\band\b)\s*", cell.casefold()):
        ends = re.split(rf"{TO}|\s*-\s*", part)
        if len(ends) != 2:
            raise ValueError(f"`{part}` is not a span such as 09:00-17:30")
        found.append(span_of(*ends))
    return found


def span_of(start: str, finish: str) -> Span:
    """A time with no am or pm is read as a working day would have it: `9` to `5` ends at 17:00."""
    starts, ends = readings(start), readings(finish)
    is_evening = ends[0] > starts[-1] >= _NOON and "p" in finish.casefold()
    opens = starts[-1] if is_evening or starts[0] < _EARLIEST_BARE else starts[0]
    opens = _NOON + starts[0] if starts[1:] and starts[0] < 60 else opens
    return opens, min(end if end > opens else end + DAY_MINUTES for end in ends)


def readings(text: str) -> tuple[int, ...]:
    """The minutes after midnight that a time may mean."""
    plain = {"noon": "12pm", "midday": "12pm", "midnight": "12am"}.get(text.casefold(), text)
    found = _CLOCK.fullmatch(plain.casefold())
    hour, minute = (int(found[1]), int(found[2] or 0)) if found else (0, 0)
    if not found or 60 * hour + minute > DAY_MINUTES or (found[3] and hour > 12):
        raise ValueError(f"`{text}` is not a time such as 09:00 or 5:30 pm")
    if found[3]:
        return (60 * (hour % 12) + minute + _NOON * (found[3] == "p"),)
    if hour > 12 or found[1].startswith("0"):
        return (60 * hour + minute,)
    return 60 * (hour % 12) + minute, 60 * (hour % 12) + minute + _NOON


def chosen_in(
    cell: str,
    groups: Mapping[Words, Collection[str]],
    everything: Collection[str],
    words: Callable[[str], Words],
    written: Sequence[str],
) -> frozenset[str]:
    """From a list of the groups' names, `all` or `all but` such a list. An empty cell is all.

    `written` are the names that the sheets themselves have, for the message about a wrong one.
    """
    if not cell or re.fullmatch(_EVERY, cell.casefold()):
        return frozenset(everything)
    if is_blank(cell):
        return frozenset()
    with suppress(ValueError):
        return frozenset(_named(cell, groups, words, written))
    if but := _ALL_BUT.match(cell):
        return frozenset(everything).difference(_named(cell[but.end() :], groups, words, written))
    return frozenset(_named(cell, groups, words, written))


def _named(
    text: str,
    groups: Mapping[Words, Collection[str]],
    words: Callable[[str], Words],
    written: Sequence[str],
) -> Iterator[str]:
    """A name may itself hold a comma or an "and", so the longest is taken."""
    pieces = re.split(r"([,;/&]|(?<!\d)\+|\b(?:and|or)\b)", re.sub(r"(?i)^only | only$", "", text))
    while pieces:
        runs = range(len(pieces), 0, -2)
        end = next((end for end in runs if words("".join(pieces[:end])) in groups), None)
        if end:
            yield from groups[words("".join(pieces[:end]))]
        elif name := pieces[0].strip():
            raise ValueError(f"there is no `{name}`{_in_place_of(name, written)}")
        pieces = pieces[(end or 1) + 1 :]


def _in_place_of(name: str, written: Sequence[str]) -> str:
    spellings = {each.casefold(): each for each in written}
    if close := get_close_matches(name.casefold(), spellings, n=1, cutoff=_MISSPELT):
        return f"; did you mean `{spellings[close[0]]}`?"
    listed = ", ".join(f"`{each}`" for each in written[:_MOST_LISTED])
    more = len(written) - _MOST_LISTED
    return f"; choose from {listed}" + f" and {more} more" * (more > 0) if written else ""
