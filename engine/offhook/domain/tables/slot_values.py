"""Gives a slot that names a table the values that the table holds."""

from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path

from offhook.domain.diary.layouts import by_person, by_service, service_headings, with_bare_names
from offhook.domain.gtfs.feed import GtfsFeed, is_feed
from offhook.domain.menus.cells import named_choices
from offhook.domain.menus.names import sayings
from offhook.domain.spec import DomainSpec
from offhook.domain.tables.sheets import Sheet, column_key, read_sheet, require_columns
from offhook.domain.tables.stock import Stock, read_stock
from offhook.errors import OffhookError
from offhook.languages import language_for
from offhook.languages.value_type import Words

_STATION = "station"
_Spell = Callable[[str], Words]


def with_table_values(
    spec: DomainSpec, locate: Callable[[str], Path], feed: Callable[[str], GtfsFeed]
) -> tuple[DomainSpec, tuple[str, ...]]:
    """Slots that read the same column share one type. Their `values` only add synonyms.

    Also what the tables leave in doubt.
    """
    words = language_for(spec.language).words
    sources = {
        name: (slot.table, _STATION if is_feed(slot.table) else slot.column or name)
        for name, slot in spec.slots.items()
        if slot.table
    }
    slots, types = dict(spec.slots), dict(spec.types)
    # A task that reads a table knows which of its rows are sold out.
    with_rows = {part.table for t in spec.tasks.values() for part in (t.search, t.items) if part}
    menus = [task.items for task in spec.tasks.values() if task.items]
    heads = {name for menu in menus for name in menu.slots[:1]}
    choices = {name for menu in menus for name in menu.choices}
    # A rota's `Not available` may list days off.
    diaries = (task.diary for task in spec.tasks.values() if task.diary)
    of_diaries = {column_key(name) for diary in diaries for name in diary.columns.values()}
    doubts: list[str] = []
    for (table, column), users in Counter(sources.values()).items():
        names = [name for name, source in sources.items() if source == (table, column)]
        gone: list[str] = []
        values: dict[str, tuple[str, ...]]
        if is_feed(table):
            values = dict.fromkeys(feed(table).stations, ())
        else:
            sheet = _sheet(locate, table, column, spec)
            values = _column(sheet, column, words, of_lists=not choices.isdisjoint(names))
            values = values if heads.isdisjoint(names) else sayings(values, words)
            if table not in with_rows:
                stock = read_stock(sheet, taken={*spec.slots, column_key(column), *of_diaries})
                gone = _sold_out(values, sheet, column, stock, words)
                doubts += stock.doubts
        spellings = {words(value): value for value in values}
        for name in names:
            for value, synonyms in (slots[name].values or {}).items():
                if words(value) not in spellings:
                    raise OffhookError(
                        f"{locate(table)}: has no {column} `{value}`, which {name} lists"
                    )
                values[spellings[words(value)]] += synonyms
        shared = column if users > 1 else None
        if shared:
            types[shared] = values
        resolved = {
            "table": None,
            "column": None,
            "type": shared,
            "values": None if shared else values,
        }
        for name in names:
            sold_out = (*slots[name].sold_out, *gone)
            slots[name] = slots[name].model_copy(update={**resolved, "sold_out": sold_out})
    return spec.model_copy(update={"slots": slots, "types": types}), tuple(dict.fromkeys(doubts))


def _sheet(locate: Callable[[str], Path], table: str, column: str, spec: DomainSpec) -> Sheet:
    """A diary's sheet is read as the diary reads it."""
    diaries = (task.diary for task in spec.tasks.values() if task.diary)
    diary = next((each for each in diaries if table in (each.services, each.staff)), None)
    if diary is None:
        return read_sheet(locate(table), [column])
    sheet = read_sheet(locate(table))
    sheet = by_person(sheet) if table == diary.staff else by_service(sheet, service_headings(diary))
    require_columns(sheet, [column])
    who = spec.slots.get(diary.who)
    if table == diary.staff and who and column == (who.column or diary.who):
        return with_bare_names(sheet, sheet.place(column) or 0)
    return sheet


def _sold_out(
    values: Iterable[str], sheet: Sheet, column: str, stock: Stock, words: _Spell
) -> list[str]:
    place = sheet.place(column) or 0
    left = {words(cells[place]) for at, (_, cells) in enumerate(sheet.rows) if at not in stock.gone}
    return [value for value in values if words(value) not in left]


def _column(sheet: Sheet, column: str, words: _Spell, of_lists: bool) -> dict[str, tuple[str, ...]]:
    place = sheet.place(column) or 0
    first_spellings: dict[Words, str] = {}
    for line, cells in sheet.rows:
        try:
            for value in named_choices(cells[place]) if of_lists else [cells[place]]:
                first_spellings.setdefault(words(value), value)
        except ValueError as error:
            raise OffhookError(f"{sheet.path}:{line}: {column}: {error}") from None
    return {value: () for said, value in first_spellings.items() if said}
