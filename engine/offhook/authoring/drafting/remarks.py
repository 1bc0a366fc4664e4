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
from offhook.domain.values.listed import Listed
from offhook.errors import OffhookError
from offhook.languages.value_type import ANY_DAY

PLACES = {"room", "table", "bay", "ramp", "lift", "chair", "studio", "surgery"}
_SITES = {"clinic", "site", "branch", "location"}
_AREAS = {"area", "areas", "postcode", "postcodes", "zip", "patch", "zone", "zones"}
# So many letters may be short for a name: `Auto`.
_LEAST_SHORT_FORM = 4
_SEASON = re.compile(
    rf"(?i)\b(?!may)(?:{'|'.join(calendar.month_name[1:])}|term[- ]time|school hol\w+)\b"
)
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
        elif words & _AREAS and not is_price_list:
            found[at] = f"{NOT_USED}, so anybody is booked wherever the caller lives"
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

    def also(self, places: Collection[int]) -> "Unread":
        return Unread(self.sheet, [*self.places, *places])

    def days(self, mend: str) -> Iterator[str]:
        """Remarks such as "not Wednesday afternoons" or "closed 12 April"."""

        def names_a_day(cell: str) -> bool:
            words = re.findall(r"[^\W\d]{3,}", cell)
            return any(map(are_weekdays, words)) or has_date(cell) or bool(_SEASON.search(cell))

        return self._naming(names_a_day, mend)

    def mentions(self, kind: Listed, mend: str) -> Iterator[str]:
        """Remarks such as "no perms yet" or "Gill only"."""

        firsts = [word for value in kind.values for word in kind.words(value)[:1]]
        short = {word[:end] for word in firsts for end in range(_LEAST_SHORT_FORM, len(word))}

        def names_one(text: str) -> bool:
            words = kind.words(text)
            return not short.isdisjoint(words) or any(True for _ in kind.find(words, ANY_DAY))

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
