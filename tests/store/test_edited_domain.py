"""No edit of a domain frees a place, and its owner is told of bookings that no longer fit."""

from datetime import timedelta

import pytest
from click.testing import CliRunner

from offhook.domain.loading import load_domain
from offhook_server.cli.authoring import check
from offhook_server.store import tables
from offhook_server.store.bookings.misfits import misfits
from tests.support.acted_line import call, switchboard
from tests.support.domains import written

FIRST = """
timezone: UTC
slots:
  day: {type: date, when: future}
  room: {values: [garden, hall]}
  guests: {type: number, min: 1, max: 10}
  reference: {type: digits, length: 8}
tasks:
  reserve:
    slots: [day, room, guests]
    capacity: {per: [day, room], limit: 10, uses: guests}
  cancel: {cancels: reserve, slots: [reference]}
"""
NO_CAPACITY = FIRST.replace("    capacity: {per: [day, room], limit: 10, uses: guests}\n", "")
NO_TASKS = FIRST.partition("  reference")[0]
TABLE = "reserve: (day=2099-03-05) (room=garden) (guests=8)"


def renaming(old, new):
    return FIRST.replace(old, new), TABLE.replace(old, new)


RENAMINGS = {
    "task": ("reserve", "book"),
    "value": ("garden", "patio"),
    "slot": ("room", "area"),
    "date slot": ("day", "visit"),
    "count": ("guests", "party"),
}
EDITS = {
    "capacity added": (NO_CAPACITY, FIRST, TABLE),
    "tasks added": (NO_TASKS, FIRST, TABLE),
    "per reordered": (FIRST, FIRST.replace("per: [day, room]", "per: [room, day]"), TABLE),
    "per narrowed": (FIRST, FIRST.replace("per: [day, room]", "per: [day]"), TABLE),
    "capitals": (FIRST, *renaming("garden", "Garden")),
    "slot added": (FIRST.replace(" room,", "").replace(", room", ""), FIRST, TABLE),
    **{name: (FIRST, *renaming(*names)) for name, names in RENAMINGS.items()},
}


@pytest.fixture
def line(tmp_path, store):
    return lambda text: switchboard(load_domain(written(tmp_path / "inn", text)), store)


@pytest.fixture
def told(tmp_path, store):
    return lambda text: list(misfits(store.ledger, load_domain(written(tmp_path / "inn", text))))


@pytest.fixture
def reference(line):
    return call(line(FIRST), TABLE, "affirm")[1][0]["reference"]


@pytest.mark.parametrize("edit", EDITS)
def test_what_was_booked_still_counts(line, edit):
    before, after, table = EDITS[edit]
    assert call(line(before), TABLE, "affirm")[1]
    board = line(after)
    assert "fully booked" in call(board, table.replace("=8", "=3"))[0]
    assert call(board, table.replace("=8", "=2"), "affirm")[1]
    assert call(board, table.replace("03-05", "03-06"), "affirm")[1]


@pytest.mark.parametrize("names", RENAMINGS.values(), ids=RENAMINGS)
def test_a_misfit_is_named_until_the_domain_gives_the_old_spelling(line, told, reference, names):
    text, table = renaming(*names)
    (said,) = told(text)
    assert reference in said and f"`{names[0]}`" in said
    text += f"renamed: {{{names[0]}: {names[1]}}}\n"
    assert told(text) == []
    board = line(text)
    assert "fully booked" in call(board, table)[0]
    assert call(board, table.replace("garden", "hall").replace("patio", "hall"), "affirm")[1]
    assert call(board, f"cancel: (reference={reference})", "affirm")[1]
    assert call(board, table, "affirm")[1]


def test_an_unknown_value_may_be_any_until_it_is_retired(line, told, reference):
    text, hall = renaming("garden", "patio")[0], TABLE.replace("garden", "hall")
    assert "fully booked" in call(line(text), hall)[0]
    assert call(line(text + "retired: [garden]"), hall, "affirm")[1]
    assert told(text + "retired: [garden]") == []


def test_a_booking_of_an_unknown_task_is_not_said_to_be_missing(line, reference):
    said, _ = call(line(renaming("reserve", "book")[0]), f"cancel: (reference={reference})")
    assert "needs a person" in said and "can't find" not in said


def test_bookings_that_are_over_are_no_misfits(line, told, later):
    day = tables.now().date() + timedelta(days=3)
    call(line(FIRST), TABLE.replace("2099-03-05", day.isoformat()), "affirm")
    text = renaming("garden", "patio")[0]
    assert told(text)
    later(days=5)
    assert told(text) == []


def test_check_names_the_bookings(tmp_path, database_url, reference):
    folder = written(tmp_path / "inn", renaming("garden", "patio")[0])
    checked = CliRunner().invoke(check.command, [str(folder), "--database-url", database_url])
    assert checked.exit_code == 1
    assert f"stored booking {reference}: there is no room `garden`" in checked.output


def test_bookings_over_a_lowered_limit_are_named(told, reference):
    assert told(FIRST) == []
    (said,) = told(FIRST.replace("limit: 10", "limit: 6"))
    assert said == f"stored booking {reference}: they take 8 of a capacity of 6"
