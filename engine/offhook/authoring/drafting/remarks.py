"""What a draft says of the columns and remarks that a diary does not go by."""

import calendar
import re
from collections.abc import Collection, Iterator

from offhook.authoring.drafting.part import NOT_USED
from offhook.domain.hours import are_weekdays
from offhook.domain.tables.sheets import Sheet
from offhook.domain.tables.stock import NOTES

PLACES = {"room", "table", "bay", "ramp", "lift", "chair", "studio", "surgery"}
_SITES = {"clinic", "site", "branch", "location"}
_MONTH = "|".join((*calendar.month_name[1:], *calendar.month_abbr[1:], "sept"))
_DATE = re.compile(rf"(?i)\b\d\d?(?:st|nd|rd|th)? (?:{_MONTH})\b|\b(?:{_MONTH}) \d|\d[/-]\d+[/-]\d")


def hints(sheet: Sheet, is_price_list: bool) -> dict[int, str]:
    """By place, for the columns that an owner would expect to count."""
    found = {}
    for at, name in enumerate(sheet.header):
        if not any(sheet.column(at)):
            continue
        words = {*name.split("_")}
        if is_price_list and words & {*NOTES, "info", "instructions", "preparation"}:
            found[at] = (
                f"{NOT_USED}, since it may be private, and no rule in it is kept. To tell it to"
                " callers who ask about a service, head it `Description` and draft again, or name"
                f" `{{{name}}}` in an answer under `requestable`"
            )
        elif words & _SITES and len(set(filter(None, sheet.column(at)))) > 1:
            found[at] = (
                f"{NOT_USED}, so callers neither choose it nor hear it. Draft a line for each, from"
                " its own rows"
            )
        elif words & {*PLACES, "where", "equipment"}:
            found[at] = (
                f"{NOT_USED}. Only the rows of the staff sheet are kept free, so two bookings may"
                " need the same one; if these are the scarcer, list them there instead"
            )
    return found


def unheeded_days(sheet: Sheet, used: Collection[int], mend: str) -> Iterator[str]:
    """Remarks such as "not Wednesday afternoons" or "closed 12 April"."""
    for line, row in sheet.rows:
        for at, cell in enumerate(row):
            names_a_day = any(map(are_weekdays, re.findall(r"[^\W\d]{3,}", cell)))
            if at not in used and (names_a_day or _DATE.search(cell)):
                yield f"  Line {line}, `{cell}`: not heeded; {mend}"
