"""What a drafted diary may get wrong, which its owner must read before anybody rings it."""

import re
from collections.abc import Iterator

from offhook.authoring.drafting.diary_sheets import WHAT, DiarySheets
from offhook.authoring.drafting.prices import holds_money
from offhook.authoring.drafting.remarks import Unread
from offhook.domain.diary.loading import DiaryReader, charge_of
from offhook.domain.diary.model import PRICE, Diary
from offhook.domain.model import Domain
from offhook.domain.values.listed import Listed

_OF_SERVICES, _OF_PEOPLE = "`Services` or `Can't do`", "`Done by` or `Not by`"
_EARLY_FINISH = 11 * 60
_MORNING = re.compile(r"(?i)\d ?a\.?m\b|\b0[5-9][:.]?[0-5]\d\b")


def cautions(sheets: DiarySheets, read: DiaryReader, diary: Diary, domain: Domain) -> list[str]:
    """Refuses a column that may be all that says who does what."""
    services = sheets.unread_of_services(read.service_grid)
    staff = sheets.unread_of_staff(read.staff_grid)
    roles = {*sheets.staff_roles, *sheets.service_roles}
    is_settled = roles & {"services", "cannot", "done_by", "not_by"}
    if not (is_settled or read.staff_grid.columns or read.service_grid.columns):
        staff.refuse_lists(read.names_services, "services", _OF_SERVICES)
        services.refuse_lists(read.names_people, "names", _OF_PEOPLE)
    titles = [at for role, at in sheets.staff_roles.items() if role in ("role", "remark")]
    remarks = [at for role, at in sheets.staff_roles.items() if role == "remark"]
    found = [
        *_rates(read),
        *_other_prices(services),
        *_early_hours(sheets, diary),
        *services.days("it can be booked whenever somebody who does it works"),
        *staff.also(titles).days("put it under `Days`, `Hours` or `Off`"),
    ]
    for unread, slot, headings in (
        (staff.also(remarks), WHAT, _OF_SERVICES),
        (services, sheets.who, _OF_PEOPLE),
    ):
        if isinstance(kind := domain.types.get(slot), Listed):
            found += unread.mentions(kind, f"if it says who does what, put it under {headings}")
    return [f"WARNING: {each}" for each in found]


def _other_prices(unread: Unread) -> Iterator[str]:
    sheet = unread.sheet
    for at in unread.places:
        is_rate = {"rate", "fee", "charge"} & {*sheet.header[at].split("_")}
        if holds_money(sheet, at) or (is_rate and any(sheet.column(at))):
            yield (
                f"{sheet.path}:{sheet.header_line}: `{sheet.headings[at]}`: not told or charged;"
                " give another price a row of its own"
            )


def _early_hours(sheets: DiarySheets, diary: Diary) -> Iterator[str]:
    """A tutor's `6-9` is in the evening, and a cleaner's in the morning."""
    for line, cells in sheets.staff.rows:
        worker = diary.staff.get(cells[sheets.staff_roles["name"]])
        ends = (spans[-1][1] for spans in worker.week if spans) if worker else ()
        if any(end <= _EARLY_FINISH for end in ends) and not _MORNING.search(" ".join(cells)):
            yield (
                f"{sheets.staff.path}:{line}: hours such as `6-9` are taken to be in the morning;"
                " for the evening, write `6-9pm`"
            )


def _rates(read: DiaryReader) -> Iterator[str]:
    for name, row in read.services.items():
        if charge_of(row).is_for_each:
            yield (
                f"{row.sheet.path}:{row.line}: `{row[PRICE]}` is not the whole price of {name}, and"
                ' the line does not ask how many. Callers hear it as "from". If that would mislead,'
                " write the whole price, or `POA`"
            )
