"""What a task's `diary` implies for the rest of the task, and what can be wrong with it."""

from collections.abc import Iterator

from offhook.domain.diary.columns import SERVICE_COLUMNS, STAFF_COLUMNS
from offhook.domain.diary.model import DURATION, END, LONGEST_VISIT, PRICE
from offhook.domain.durations import minutes_in
from offhook.domain.hours import DAY_MINUTES
from offhook.domain.spec import DiarySpec, DomainSpec, SearchSpec, TaskSpec
from offhook.domain.yaml_file import KeyPath, suggestion

ADDED = (END, DURATION, PRICE)
# In minutes, with the limits in words.
_LIMITS = {
    "lasts": (5, LONGEST_VISIT, "5 minutes to 12 hours"),
    "every": (5, LONGEST_VISIT, "5 minutes to 12 hours"),
    "buffer": (0, LONGEST_VISIT, "0 to 12 hours"),
    "notice": (0, 365 * DAY_MINUTES, "0 to a year"),
    "ahead": (DAY_MINUTES, 730 * DAY_MINUTES, "a day to two years"),
}


def with_diary_searches(spec: DomainSpec) -> DomainSpec:
    """A diary is searched as a timetable is, for the time that is nearest to a wish."""
    tasks = {
        name: _searching(task, task.diary, spec)
        for name, task in spec.tasks.items()
        if task.diary and not (task.search and task.search.table)
    }
    return spec.model_copy(update={"tasks": {**spec.tasks, **tasks}})


def _searching(task: TaskSpec, diary: DiarySpec, spec: DomainSpec) -> TaskSpec:
    day, time = task.when(spec)
    named = (diary.what if diary.services else None, diary.party, diary.who)
    search = SearchSpec(
        match=tuple(name for name in named if name and name in task.all_slots),
        nearest=time,
        columns={END: "time", PRICE: "money"},
        option=f"{{{time}}}",
    )
    # A slot forgets its `column` once it has its values.
    slots = (("service", spec.slots.get(diary.what)), ("name", spec.slots.get(diary.who)))
    columns = {role: slot.column for role, slot in slots if slot and slot.column}
    diary = diary.model_copy(update={"columns": columns | diary.columns})
    hours = task.in_hours or tuple(filter(None, [day]))
    return task.model_copy(update={"search": search, "diary": diary, "in_hours": hours})


def diary_mistakes(
    place: KeyPath, diary: DiarySpec, task: TaskSpec, spec: DomainSpec
) -> Iterator[tuple[KeyPath, str]]:
    others = task.items or task.returns or task.capacity or task.hooks.lookup
    if others or task.is_enquiry or task.manages or (task.search and task.search.table):
        keys = "`search`, `capacity`, `items`, `returns` or `lookup`"
        yield place, f"only a task that books, and has no {keys}, can have a diary"
    if not all(task.when(spec)):
        yield place, "the task's `slots` need a date with `when: future`, and a time"
    if diary.services is None and diary.lasts is None:
        yield place, "give `services`, or how long every booking `lasts`"
    for key, name, needed in (("what", diary.what, diary.services), ("who", diary.who, False)):
        slot = spec.slots.get(name)
        if needed and name not in task.slots:
            yield (*place, key), f"the task needs no slot `{name}`{suggestion(name, task.slots)}"
        elif slot and (needed or key == "who") and not spec.listed(slot):
            yield (*place, key), f"`{name}` needs `values` or a `table`"
        elif slot and key == "who" and (slot.many or name not in task.all_slots):
            yield (*place, key), f"`{name}` must be a slot of the task, and not `many`"
    party = spec.slots.get(diary.party or "")
    if diary.party and not (party and party.type == "number" and diary.party in task.slots):
        yield (*place, "party"), f"the task needs no number slot `{diary.party}`"
    for name in (name for name in ADDED if name in spec.slots):
        yield place, f"a diary gives each booking its `{name}`; choose another name for that slot"
    roles = [*SERVICE_COLUMNS, *STAFF_COLUMNS]
    for role in diary.columns.keys() - {*roles}:
        yield (*place, "columns", role), f"a diary has no `{role}`{suggestion(role, roles)}"
    for key in _LIMITS:
        if (text := getattr(diary, key)) is not None:
            yield from length_mistakes((*place, key), text)


def length_mistakes(place: KeyPath, text: str) -> Iterator[tuple[KeyPath, str]]:
    least, most, limits = _LIMITS[str(place[-1])]
    try:
        if not least <= minutes_in(text, "days" if place[-1] == "ahead" else "") <= most:
            yield place, f"must be from {limits}"
    except ValueError as error:
        yield place, str(error)
