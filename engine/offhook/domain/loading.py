"""Reads a domain's folder."""

from dataclasses import replace
from functools import cache
from pathlib import Path

from pydantic import TypeAdapter

from offhook.domain.checks import mistakes
from offhook.domain.diary.loading import with_diaries
from offhook.domain.diary.settings import with_diary_searches
from offhook.domain.gtfs.feed import COLUMN_TYPES, GtfsFeed, is_feed
from offhook.domain.gtfs.files import feed_files
from offhook.domain.model import Domain
from offhook.domain.shared import read_regional
from offhook.domain.spec import KEYS, DomainSpec
from offhook.domain.tables.rows import with_tables
from offhook.domain.tables.slot_values import with_table_values
from offhook.domain.tables.workbooks import file_of
from offhook.domain.yaml_file import Mistakes, YamlFile
from offhook.errors import OffhookError
from offhook.languages import language_for

FILE = "domain.yaml"
_FORM = TypeAdapter(DomainSpec)


def load_domain(folder: Path, regional_defaults: bool = True) -> Domain:
    file = YamlFile(folder / FILE)
    spec = file.parsed(_FORM, KEYS)
    spec = _with_regional_defaults(spec) if regional_defaults else spec
    sources = {file.path: None}
    searches = {
        t.search.table: t.search for t in spec.tasks.values() if t.search and t.search.table
    }

    def locate(name: str) -> Path:
        if Path(name).is_absolute() or ".." in Path(name).parts:
            raise OffhookError(f"{file.path}: `{name}` must be inside the domain's folder")
        sources.update(dict.fromkeys(filter(Path.exists, _files(folder, name))))
        return folder / name

    @cache
    def feed(name: str) -> GtfsFeed:
        slot = searches[name].slot if name in searches else "time"
        return GtfsFeed(locate(name), language_for(spec.language), slot, spec.currency)

    listed, doubts = with_table_values(with_diary_searches(spec), locate, feed)
    spec = _with_feed_columns(listed)
    if found := [file.located(*mistake) for mistake in mistakes(spec)]:
        raise Mistakes(list(dict.fromkeys(found)))
    domain = with_tables(Domain(folder.resolve().name, spec, {}, doubts=doubts), locate)
    domain = with_diaries(domain, locate)
    timetables = {name: feed(name) for name in searches if is_feed(name)}
    for hook, name in _hook_files(spec).items():
        if not locate(name).is_file():
            raise OffhookError(f"{file.path}: the hook `{hook}` names no file in this folder")
    zones = (each.zone.key for each in timetables.values() if each.zone)
    spec = domain.spec.model_copy(update={"timezone": spec.timezone or next(zones, None)})
    return replace(domain, spec=spec, timetables=timetables, sources=tuple(sources))


def named_files(folder: Path) -> list[Path]:
    """All that loading would read beside domain.yaml, whether it is there yet or not."""
    spec = YamlFile(folder / FILE).parsed(_FORM, KEYS)
    tables = [slot.table for slot in spec.slots.values()]
    tables += [part.table for t in spec.tasks.values() for part in (t.search, t.items) if part]
    diaries = (task.diary for task in spec.tasks.values() if task.diary)
    tables += [sheet for diary in diaries for sheet in (diary.services, diary.staff)]
    names = dict.fromkeys((*filter(None, tables), *_hook_files(spec).values()))
    return [path for name in names for path in _files(folder, name)]


def _with_regional_defaults(spec: DomainSpec) -> DomainSpec:
    """They count as not given, so that a table's own price signs still win."""
    given = spec.model_fields_set
    defaults = read_regional(spec.language, "defaults.yaml")
    unset = {key: value for key, value in defaults.items() if key not in given}
    return DomainSpec.model_construct(given, **dict(spec) | unset)


def _files(folder: Path, name: str) -> list[Path]:
    return feed_files(folder / name) if is_feed(name) else [file_of(folder / name)]


def _hook_files(spec: DomainSpec) -> dict[str, str]:
    all_hooks = (task.hooks for task in spec.tasks.values())
    named = (hook for each in all_hooks for hook in (each.lookup, each.check, each.commit))
    return {hook: hook.rpartition(":")[0] for hook in named if hook and "://" not in hook}


def _with_feed_columns(spec: DomainSpec) -> DomainSpec:
    tasks = dict(spec.tasks)
    for name, task in tasks.items():
        if task.search and is_feed(task.search.table or ""):
            search = task.search.model_copy(update={"columns": COLUMN_TYPES})
            tasks[name] = task.model_copy(update={"search": search})
    return spec.model_copy(update={"tasks": tasks})
