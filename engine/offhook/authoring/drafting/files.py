"""Tells what each of an owner's files is."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from offhook.authoring.drafting.diary_sheets import has_durations, is_staff_sheet
from offhook.authoring.drafting.opening import Opening, opening_in
from offhook.authoring.drafting.pages import Page, read_page
from offhook.authoring.drafting.prices import holds_money
from offhook.authoring.drafting.questions import page_in
from offhook.domain.tables.sheets import Sheet, read_sheet
from offhook.domain.tables.workbooks import file_of, is_workbook, worksheets
from offhook.errors import OffhookError

_PAGES, _PAGE_OR_TABLE = (".md", ".markdown"), ".txt"
_UNREAD = (".xls", ".ods", ".numbers", ".doc", ".docx", ".odt", ".rtf", ".pdf", ".pages")


@dataclass
class Files:
    # A menu, a timetable or a price list.
    offers: Sheet | None = None
    staff: Sheet | None = None
    opening: Opening | None = None
    pages: list[Page] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def tables(self) -> list[Path]:
        """The files that the line goes on reading."""
        return list(dict.fromkeys(file_of(s.path) for s in (self.offers, self.staff) if s))


def sort_files(paths: Sequence[Path]) -> Files:
    files, sheets = Files(), []
    for path in dict.fromkeys(paths):
        suffix = path.suffix.casefold()
        if suffix in _UNREAD:
            raise OffhookError(f"{path}: save a table as .xlsx or CSV, and a page as plain text")
        page = read_page(path) if suffix in (*_PAGES, _PAGE_OR_TABLE) else None
        if page and (suffix in _PAGES or _is_mostly_questions(page)):
            files.pages.append(page)
            continue
        for sheet in _sheets(path, files.notes):
            if page := page_in(sheet):
                files.pages.append(page)
            elif opening := opening_in(sheet):
                if files.opening:
                    raise OffhookError(
                        f"{sheet.path}: is a second sheet of opening hours; give one"
                    )
                files.opening = opening
            else:
                sheets.append(sheet)
    _choose(files, sheets)
    if len({path.name for path in files.tables}) < len(files.tables):
        raise OffhookError(f"two files are called {files.tables[0].name}; rename one")
    return files


def _is_mostly_questions(page: Page) -> bool:
    """Excel also saves a table as .txt."""
    return len(page.unused) < sum(1 + len(entry.parts) for entry in page.entries) and not any(
        "question" in text.casefold() and "answer" in text.casefold() and len(text.split()) < 3
        for _, text in page.unused
    )


def _sheets(path: Path, notes: list[str]) -> list[Sheet]:
    names = list(worksheets(path)) if is_workbook(path) and path == file_of(path) else []
    if len(names) < 2:
        return [read_sheet(path)]
    found, errors = [], []
    for name in names:
        try:
            found.append(read_sheet(path.with_name(f"{path.name}#{name}")))
        except OffhookError as error:
            errors.append(error)
    if not found:
        raise errors[0]
    notes += (f"{error}, so it is not used." for error in errors)
    return found


def _choose(files: Files, sheets: list[Sheet]) -> None:
    """A workbook may hold sheets that are none of the line's business."""
    staff = [sheet for sheet in sheets if is_staff_sheet(sheet)]
    others = [sheet for sheet in sheets if sheet not in staff]
    offers = [sheet for sheet in others if sheet.path == file_of(sheet.path) or _sells(sheet)]
    if not offers:
        # A timetable has days and hours too.
        offers, staff = ([s for s in staff if _sells(s)] or staff or others), []
    for several, what in ((offers, "what is on offer"), (staff, "the staff")):
        if several[1:]:
            raise OffhookError(
                f"cannot tell which of {several[0].path} and {several[1].path} lists {what}. Give"
                " one menu or timetable, or one price list and one staff sheet with days and hours"
            )
    files.offers, files.staff = next(iter(offers), None), next(iter(staff), None)
    files.notes += (f"{s.path} is not used." for s in sheets if s not in (*offers, *staff))


def _sells(sheet: Sheet) -> bool:
    return has_durations(sheet) or any(holds_money(sheet, at) for at in range(len(sheet.header)))
