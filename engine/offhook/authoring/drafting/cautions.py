"""What a drafted diary may get wrong, which its owner must read before anybody rings it."""

from collections.abc import Iterator

from offhook.authoring.drafting.diary_sheets import WHAT, DiarySheets
from offhook.authoring.drafting.remarks import Unread
from offhook.domain.diary.loading import DiaryReader, charge_of
from offhook.domain.diary.model import PRICE
from offhook.domain.model import Domain

_OF_SERVICES, _OF_PEOPLE = "`Services` or `Can't do`", "`Done by` or `Not by`"


def cautions(sheets: DiarySheets, read: DiaryReader, domain: Domain) -> list[str]:
    """Refuses a column that may be all that says who does what."""
    services = sheets.unread_of_services(read.service_grid)
    staff = sheets.unread_of_staff(read.staff_grid)
    roles = {*sheets.staff_roles, *sheets.service_roles}
    is_settled = roles & {"services", "cannot", "done_by", "not_by"}
    if not (is_settled or read.staff_grid.columns or read.service_grid.columns):
        staff.refuse_lists(read.names_services, "services", _OF_SERVICES)
        services.refuse_lists(read.names_people, "names", _OF_PEOPLE)
    titles = [at for role, at in sheets.staff_roles.items() if role in ("role", "remark")]
    found = [
        *_rates(read),
        *services.days("it can be booked whenever somebody who does it works"),
        *Unread(staff.sheet, [*staff.places, *titles]).days(
            "put it under `Days`, `Hours` or `Off`"
        ),
        *staff.mentions(
            domain.types[WHAT], f"if it says who does what, put it under {_OF_SERVICES}"
        ),
    ]
    if people := domain.types.get(sheets.who):
        found += services.mentions(people, f"if it says who does it, put it under {_OF_PEOPLE}")
    return [f"WARNING: {each}" for each in found]


def _rates(read: DiaryReader) -> Iterator[str]:
    for name, row in read.services.items():
        if charge_of(row).is_for_each:
            yield (
                f"{row.sheet.path}:{row.line}: `{row[PRICE]}` is not the whole price of {name}, and"
                ' the line does not ask how many. Callers hear it as "from". If that would mislead,'
                " write the whole price, or `POA`"
            )
