"""A sheet of opening hours, and the `hours` of a draft."""

from collections.abc import Sequence
from typing import NamedTuple

from offhook.authoring.drafting.part import Yaml, account
from offhook.domain.diary.columns import STAFF_COLUMNS, roles_in, rows_of
from offhook.domain.diary.rota import Rota
from offhook.domain.hours import Span, are_weekdays, clock
from offhook.domain.spans import merged
from offhook.domain.tables.sheets import Sheet

_DAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_USES = {"days": "the days", "hours": "the hours", "start": "opening", "finish": "closing"}
QUESTION: Yaml = {
    "called": "our opening hours",
    "examples": ["when are you open", "what time do you close", "are you open on weekends"],
    "answer": "We're open {hours}.",
}


class Opening(NamedTuple):
    hours: dict[str, str]
    notes: list[str]


def opening_in(sheet: Sheet) -> Opening | None:
    """If the sheet has days and hours, and nobody whose they are."""
    roles = {r: at for r, at in roles_in(sheet, STAFF_COLUMNS, {}).items() if r in _USES}
    filled = [at for at, name in enumerate(sheet.header) if any(sheet.column(at))]
    filled = [at for at in filled if sheet.header[at] not in ("note", "notes")]
    if not filled[1:] or not all(map(are_weekdays, sheet.column(filled[0]))):
        return None
    if are_weekdays(sheet.headings[filled[0]]) and len(filled) < 4:
        # It has no header.
        top = (sheet.header_line, sheet.headings)
        sheet = Sheet(sheet.path, 0, sheet.header, ("",) * len(sheet.header), (top, *sheet.rows))
        roles = dict(zip(["start", "finish"] if filled[2:] else ["hours"], filled[1:], strict=True))
    elif len(filled) == 2 and {"hours", "open", "opening"} & {*sheet.header[filled[1]].split("_")}:
        roles = {"hours": filled[1]}
    roles["days"] = filled[0]
    if not {*roles.values()}.issuperset(filled):
        return None
    rota = Rota(sheet, [()] * 7)
    weeks = [rota.week(row, is_only=False) for row in rows_of(sheet, roles, "")]
    hours = by_runs([merged(s for week in weeks for s in week.get(day, ())) for day in range(7)])
    uses = {at: _USES[role] for role, at in roles.items()}
    return Opening(hours, account(sheet, f"the opening hours, {told(hours)}", uses))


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
