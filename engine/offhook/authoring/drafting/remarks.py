"""What a draft says of the columns and remarks that a diary does not go by."""

import calendar
import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass

from offhook.authoring.drafting.columns import DESCRIPTIONS
from offhook.authoring.drafting.part import NOT_USED
from offhook.domain.diary.cells import is_blank
from offhook.domain.diary.grids import is_mark
from offhook.domain.hours import are_weekdays
from offhook.domain.tables.sheets import Sheet
from offhook.domain.tables.stock import NOTES
from offhook.errors import OffhookError
from offhook.languages.value_type import ANY_DAY, ValueType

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


def has_date(cell: str) -> bool:
    return _DATE.search(cell) is not None


@dataclass(frozen=True)
class Unread:
    """The columns of a sheet by which nothing is booked."""

    sheet: Sheet
    places: Collection[int]

    def days(self, mend: str) -> Iterator[str]:
        """Remarks such as "not Wednesday afternoons" or "closed 12 April"."""

        def names_a_day(cell: str) -> bool:
            return any(map(are_weekdays, re.findall(r"[^\W\d]{3,}", cell))) or has_date(cell)

        return self._naming(names_a_day, mend)

    def mentions(self, kind: ValueType, mend: str) -> Iterator[str]:
        """Remarks such as "no perms yet" or "Gill only"."""

        def names_one(text: str) -> bool:
            return any(True for _ in kind.find(kind.words(text), ANY_DAY))

        for at in self.places:
            heading, cells = self.sheet.headings[at], self.sheet.column(at)
            if any(cells) and all(map(is_mark, cells)) and names_one(heading):
                yield f"{self.sheet.path}:{self.sheet.header_line}: `{heading}`: not heeded; {mend}"
        yield from self._naming(names_one, mend)

    def refuse_lists(self, is_list: Callable[[str], bool], what: str, headings: str) -> None:
        """To pass over such a column would book people for work that they do not do."""
        for at in self.places:
            filled = [cell for cell in self.sheet.column(at) if not is_blank(cell)]
            is_prose = {*self.sheet.header[at].split("_")} & {*NOTES, *DESCRIPTIONS, "remarks"}
            if filled and not is_prose and all(map(is_list, filled)):
                raise OffhookError(
                    f"{self.sheet.path}:{self.sheet.header_line}: cannot tell what the {what} under"
                    f" `{self.sheet.headings[at]}` mean; head them {headings}, or `Notes` if they"
                    " do not count"
                )

    def _naming(self, fits: Callable[[str], bool], mend: str) -> Iterator[str]:
        for line, cells in self.sheet.rows:
            for cell in filter(fits, (cells[at] for at in self.places)):
                yield f"{self.sheet.path}:{line}: `{cell}`: not heeded; {mend}"
