"""The rows of a price list or a rota that list nothing: section headings and footnotes."""

import re
from collections.abc import Sequence
from itertools import accumulate
from math import inf

from offhook.domain.hours import are_weekdays

# With its line number.
Line = tuple[int, tuple[str, ...]]

_PRICED_BY = {"price", "prices", "cost", "fee", "duration"}
_TIMED_BY = {"days", "day", "hours", "start", "schedule", "shift"}
_MOST_NAME_WORDS = 4
_MONEY = re.compile(r"\D{0,8}(?:[$€£₹¥] ?\d[\d.,]*|\d+[.,]\d\d\D{0,4})")


def asides_in(header: Sequence[str], rows: Sequence[Line]) -> dict[int, str]:
    """By line. A row that only lacks its price looks like its neighbours, and is none."""
    lone = {
        line: text
        for line, cells in rows
        if cells.count("") == len(cells) - 1
        if any(map(str.isalpha, text := "".join(cells))) and not _MONEY.fullmatch(text)
    }
    full = [cells for line, cells in rows if line not in lone]
    if not (lone and full):
        return {}
    lines = {line for line, _ in rows}
    if not _is_price_list(header, full):
        # In a rota, a name alone is somebody who works whenever the line is open.
        is_rota = _TIMED_BY.intersection("_".join(header).split("_")) or any(
            map(are_weekdays, header)
        )
        capitals = [text for text in lone.values() if text.isupper() and text.endswith("S")]
        headings = capitals if lone.get(rows[0][0]) in capitals and capitals[1:] else []
        return {n: t for n, t in lone.items() if is_rota and (t in headings or _is_remark(t))}
    has_small_letters = any(cell != cell.upper() for cells in full for cell in cells[:2])

    def is_styled(text: str) -> bool:
        return (text.isupper() and has_small_letters) or text.endswith(":") or text[0] in "*-=~"

    def is_set_off(line: int) -> bool:
        return line - 1 not in lines or (line + 1 not in lines and line != rows[-1][0])

    # Footnotes may run on from the first, which is set off.
    last_full = max(lines - lone.keys())
    foot = min((line for line in lone if line > last_full and line - 1 not in lines), default=inf)
    longest = max(_MOST_NAME_WORDS, *(len(next(filter(None, c), "").split()) for c in full))
    lacks_more_than_a_price = all(sum(map(bool, cells)) > 2 for cells in full)

    def is_closing_remark(line: int, text: str) -> bool:
        most = _MOST_NAME_WORDS if lacks_more_than_a_price else longest
        return line > last_full and len(text.split()) > most

    are_plain = rows[0][0] in lone and not is_styled(lone[rows[0][0]])
    return {
        line: text
        for line, text in lone.items()
        if are_plain
        or is_styled(text)
        or is_set_off(line)
        or line > foot
        or is_closing_remark(line, text)
    }


def sections_of(rows: Sequence[Line], asides: dict[int, str]) -> list[str]:
    """The heading above each row that is no aside."""
    found, heading = [], ""
    for line, _ in rows:
        if line in asides:
            heading = asides[line].strip("*-=~: ")
        else:
            found.append(heading.capitalize() if heading.isupper() else heading)
    return found


def carried_down(cells: Sequence[str]) -> list[str] | None:
    """If each category is named only beside the first of its rows, as in merged cells."""
    named = list(filter(None, cells))
    if not (cells and cells[0] and 1 < len(set(named)) == len(named) <= len(cells) / 2):
        return None
    return [named[count - 1] for count in accumulate(int(bool(cell)) for cell in cells)]


def _is_price_list(header: Sequence[str], rows: Sequence[Sequence[str]]) -> bool:
    is_headed = any(_PRICED_BY.intersection(name.split("_")) for name in header)
    return is_headed or 2 * sum(any(map(_MONEY.fullmatch, cells)) for cells in rows) > len(rows)


def _is_remark(text: str) -> bool:
    is_prose = sum(map(str.islower, text.split())) > 1 or len(text.split()) > _MOST_NAME_WORDS
    return is_prose or text.endswith(":") or text[0] in "*-=~("
