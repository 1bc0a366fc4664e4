"""A sheet of opening hours, and the `hours` of a draft."""

from collections.abc import Sequence
from typing import NamedTuple

from offhook.authoring.drafting.part import Yaml, account
from offhook.authoring.drafting.staff_columns import own_headings
from offhook.domain.diary.cells import is_blank
from offhook.domain.diary.columns import STAFF_COLUMNS, roles_in, rows_of
from offhook.domain.diary.rota import Rota
from offhook.domain.hours import Span, are_weekdays, clock
from offhook.domain.spans import merged
from offhook.domain.tables.sheets import Sheet
from offhook.domain.tables.stock import NOTES
from offhook.errors import OffhookError

_DAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_USES = {"days": "the days", "hours": "the hours", "start": "opening", "finish": "closing"}
QUESTION: Yaml = {
    "called": "our opening hours",
    "examples": [
        "when are you open",
        "what time do you close",
        "are you open on weekends",
        "what are your hours",
    ],
    "answer": "We're open {hours}.",
}


class Opening(NamedTuple):
    hours: dict[str, str]
    notes: list[str]


def opening_in(sheet: Sheet) -> Opening | None:
    """If the sheet has days and hours, and nobody whose they are."""
    roles = {
        r: at for r, at in roles_in(sheet, STAFF_COLUMNS, own_headings(sheet)).items() if r in _USES
    }
    filled = [at for at, name in enumerate(sheet.header) if any(sheet.column(at))]
    filled = [at for at in filled if sheet.header[at] not in NOTES]
    by_day = (
        at for at in filled if 2 * sum(map(are_weekdays, sheet.column(at))) >= len(sheet.rows)
    )
    if (days := next(by_day, None)) is None or not (times := [at for at in filled if at != days]):
        return None
    if are_weekdays(sheet.headings[days]) and len(times) < 3:
        # It has no header.
        top = (sheet.header_line, sheet.headings)
        sheet = Sheet(sheet.path, 0, sheet.header, ("",) * len(sheet.header), (top, *sheet.rows))
        roles = dict(zip(["start", "finish"] if times[1:] else ["hours"], times, strict=True))
    elif len(times) == 1 and {"hours", "open", "opening"} & {*sheet.header[times[0]].split("_")}:
        roles = {"hours": times[0]}
    roles["days"] = days
    if not {*roles.values()}.issuperset(filled):
        return None
    rota, weeks, holidays = Rota(sheet, [()] * 7), [], []
    for row in rows_of(sheet, roles, ""):
        if are_weekdays(row["days"]) or not all(is_blank(row.cells[at]) for at in times):
            weeks.append(rota.week(row, is_only=False))
        else:
            holidays.append(f"  Line {row.line}, `{row['days']}`: not used; see `holidays`")
    hours = by_runs([merged(s for week in weeks for s in week.get(day, ())) for day in range(7)])
    if not hours:
        raise OffhookError(f"{sheet.path}: has no day on which you are open")
    uses = {at: _USES[role] for role, at in roles.items()}
    return Opening(hours, account(sheet, f"the opening hours, {told(hours)}", uses) + holidays)


def by_runs(week: Sequence[Sequence[Span]]) -> dict[str, str]:
    """As the `hours` of a domain: {"tue-fri": "09:00-17:00"}."""
    found, first = {}, 0
    for day, spans in enumerate(week):
        if day + 1 == len(week) or week[day + 1] != spans:
            days = "-".join(dict.fromkeys((_DAYS[first], _DAYS[day])))
            found[days] = ", ".join(f"{clock(start)}-{clock(end)}" for start, end in spans)
            first = day + 1
    return {days: spans for days, spans in found.items() if spans}


def told(hours: dict[str, str]) -> str:
    return "; ".join(f"{days.title()} {spans}" for days, spans in hours.items())
