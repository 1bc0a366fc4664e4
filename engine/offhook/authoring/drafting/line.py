"""Drafts the kind of line that an owner's files call for."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from offhook.authoring.drafting.advice import advice
from offhook.authoring.drafting.columns import Offers
from offhook.authoring.drafting.diary import draft_diary
from offhook.authoring.drafting.diary_sheets import diary_sheets, has_durations, is_staff_sheet
from offhook.authoring.drafting.files import Files, sort_files
from offhook.authoring.drafting.menu import draft_menu
from offhook.authoring.drafting.opening import QUESTION
from offhook.authoring.drafting.part import Part, Yaml, as_text
from offhook.authoring.drafting.questions import add_questions, taking_messages
from offhook.authoring.drafting.timetable import draft_timetable
from offhook.authoring.drafting.trial import load_draft
from offhook.domain.tables.prices import currencies

_BRITISH, _BRITISH_ZONE = "en-GB", "Europe/London"


class Given(NamedTuple):
    """What the files do not say."""

    title: str
    language: str | None = None
    timezone: str | None = None
    # The last resort for a diary, whose bookings go by the clock.
    local_zone: Callable[[], str] = lambda: "UTC"


def draft(paths: Sequence[Path], given: Given) -> tuple[Part, list[Path]]:
    """And the files that belong beside it."""
    files = sort_files(paths)
    notes: list[str] = []
    hours = {"hours": files.opening.hours} if files.opening else {}
    zone = given.local_zone() if hours or files.staff else None
    if files.offers and files.staff:
        sheets = diary_sheets(files.offers, files.staff)
        priced = [files.offers.header[at] for r, at in sheets.service_roles.items() if r == "price"]
        signs = currencies(files.offers, priced) if priced else None
        line = _line(given, signs, zone, notes) | hours
        part = draft_diary(sheets, line)
    elif files.offers:
        offers = Offers(files.offers)
        signs = offers.currencies if offers.price else None
        line = _line(given, signs, zone or ("UTC" if offers.times else None), notes) | hours
        part = draft_timetable(offers) if offers.times else draft_menu(offers, hours.get("hours"))
        if has_durations(files.offers) != is_staff_sheet(files.offers) and not (
            offers.times and offers.price
        ):
            notes.append(
                "This line books no appointments. For those, give a price list and a staff sheet"
                " together, even if that has one row: `Name,Hours` above `Sam,Mon-Fri 9-5`."
            )
    else:
        line, part = _line(given, _signs_in(files), zone, notes) | hours, taking_messages()
    if files.opening:
        part.domain["requestable"]["opening"] = QUESTION
        part.notes[:0] = files.opening.notes
    tables = (sheet for sheet in (files.offers, files.staff) if sheet)
    add_questions(part, files.pages, {name for sheet in tables for name in sheet.header})
    part.domain = line | part.domain
    load_draft(part.domain, files.tables)
    part.notes += (*files.notes, *notes, *advice(files, part.domain))
    return part, files.tables


def _line(given: Given, signs: tuple[str, ...] | None, zone: str | None, notes: list[str]) -> Yaml:
    """`signs` are the currencies that the prices fit, if there are prices."""
    line = {"title": given.title}
    if language := given.language or (_BRITISH if signs == ("GBP",) else None):
        line["language"] = language
    if language and not given.language:
        notes.append("The prices are in pounds, so the `language` is British English.")
    is_british = (language or "").casefold() == _BRITISH.casefold()
    if given.timezone or zone:
        line["timezone"] = given.timezone or (_BRITISH_ZONE if is_british else zone or "")
    if zone and not given.timezone:
        notes.append(f"The time zone is taken to be {line['timezone']}. If not, change `timezone`.")
    line["currency"] = (*(signs or ()), "GBP" if is_british else "USD")[0]
    if signs is not None and len(signs) != 1:
        notes.append(
            f"The prices are taken to be in {line['currency']}. If they are not, change `currency`."
        )
    return line | {"greeting": f"Thanks for calling {as_text(given.title)}. How can I help?"}


def _signs_in(files: Files) -> tuple[str, ...] | None:
    answers = (entry.answer for page in files.pages for entry in page.entries)
    return ("GBP",) if any("£" in answer for answer in answers) else None
