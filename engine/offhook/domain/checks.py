"""Finds what is wrong with a domain's names and settings, before a caller does."""

from collections.abc import Collection, Iterable, Iterator
from zoneinfo import available_timezones

from offhook.domain.diary.settings import ADDED, diary_mistakes, length_mistakes
from offhook.domain.gtfs import feed as gtfs
from offhook.domain.hours import Hours
from offhook.domain.legs import BACK, TRIPS, travel_days
from offhook.domain.many import AMOUNTS, with_amount
from offhook.domain.menus.area import is_area
from offhook.domain.model import ARRIVAL
from offhook.domain.shared import read_shared, shared_wording
from offhook.domain.spec import (
    DeliverySpec,
    DomainSpec,
    ItemsSpec,
    ReturnsSpec,
    SearchSpec,
    SlotSpec,
    TaskSpec,
)
from offhook.domain.templates import placeholders
from offhook.domain.yaml_file import KeyPath, suggestion
from offhook.languages import language_for

Findings = Iterator[tuple[KeyPath, str]]

_ORDERED_TYPES = ("time", "date", "number", "money")
_RESERVED = ("note", "total", "values", "items")
_LEAST_PROOF_SLOTS = 2


def mistakes(spec: DomainSpec) -> Findings:
    if spec.timezone:
        yield from _unknown(("timezone",), [spec.timezone], available_timezones(), "time zone")
    yield from _emergency(spec)
    for days, spans in spec.hours.items():
        yield from _unreadable(("hours", days), {days: spans}, ())
    for index, holiday in enumerate(spec.holidays):
        yield from _unreadable(("holidays", index), {}, (holiday,))
    for name, values in spec.types.items():
        yield from _wordless(("types", name), values, spec)
    for name, slot in spec.slots.items():
        yield from _slot(("slots", name), slot, spec)
    for name, task in spec.tasks.items():
        yield from _task(("tasks", name), task, spec)
    for name, entry in spec.requestable.items():
        yield from _templates(("requestable", name, "examples"), entry.examples, spec.slots)
    yield from _templates(("examples",), spec.examples, spec.slots)
    listed = {value for slot in spec.slots.values() for value in spec.listed(slot)}
    for value in spec.misheard:
        yield from _unknown(("misheard", value), [value], listed, "value")
    wording = shared_wording(spec.language)
    for key, pool in spec.wording.items():
        yield from _unknown(("wording", key), [key], wording, "wording")
        names = {name for text in wording.get(key, ()) for name in placeholders(text)}
        yield from _templates(("wording", key), pool, names)
        if not pool:
            yield ("wording", key), "give at least one sentence"


def _emergency(spec: DomainSpec) -> Findings:
    if spec.emergency is None:
        return
    if not spec.emergency_advice:
        yield ("emergency_advice",), "`emergency` asks for that advice; remove one of the two"
    language = language_for(spec.language)
    if not language.words(spec.emergency.number):
        yield ("emergency", "number"), "give the number that a caller is to ring"
    shared = read_shared(language, "emergency.yaml")
    if not (shared or any(map(language.words, spec.emergency.examples))):
        yield (
            ("emergency",),
            f"the language `{spec.language}` has no shared phrases for an emergency, so none would"
            " be heard; list what callers say under `examples`, or use `language: en`",
        )


def _slot(place: KeyPath, slot: SlotSpec, spec: DomainSpec) -> Findings:
    if (slot.type is None) == (slot.values is None):
        yield place, "give one of `values`, `type` and `table`"
    if place[-1] in _RESERVED:
        yield place, f"the wording uses {{{place[-1]}}} itself; choose another name"
    if slot.type:
        yield from _unknown(
            (*place, "type"),
            [slot.type],
            [*spec.types, *language_for(spec.language).value_types],
            "type",
        )
    for key, other in (("differs_from", slot.differs_from), ("after", slot.after)):
        others = spec.slots.keys() - {place[-1]}
        yield from _unknown((*place, key), filter(None, [other]), others, "other slot")
    if slot.min is not None and slot.max is not None and slot.min > slot.max:
        yield (*place, "min"), "is greater than `max`"
    if slot.say and "value" not in placeholders(slot.say):
        yield (*place, "say"), "must contain {value}"
    if values := spec.listed(slot):
        yield from _unknown((*place, "default"), filter(None, [slot.default]), values, "value")
        yield from _unknown((*place, "sold_out"), slot.sold_out, values, "value")
    yield from _descriptions((*place, "descriptions"), slot, spec)
    menus = any(
        t.items and t.items.table and place[-1] in t.items.all_slots for t in spec.tasks.values()
    )
    for name, allowed in slot.only_if.items():
        if name not in spec.slots and not menus:
            yield from _unknown((*place, "only_if"), [name], spec.slots, "slot")
        elif name in spec.slots and (values := spec.listed(spec.slots[name])):
            yield from _unknown((*place, "only_if"), allowed, values, f"{name} value")
    yield from _wordless((*place, "values"), slot.values or (), spec)
    yield from _templates((*place, "say"), [slot.say or ""], ("value", "slot"))
    yield from _templates((*place, "ask"), slot.ask, ("slot", "item", "options", "on_staff"))
    yield from _templates((*place, "examples"), slot.examples, spec.slots)


def _descriptions(place: KeyPath, slot: SlotSpec, spec: DomainSpec) -> Findings:
    values, language = spec.listed(slot), language_for(spec.language)
    if slot.descriptions and not values:
        yield place, "only a slot with a list of values can describe them"
    for value, texts in slot.descriptions.items() if values else ():
        yield from _unknown((*place, value), [value], values, "value")
        if not (texts and all(map(language.words, texts))):
            yield (*place, value), "say in a few words what this value is for"


def _task(place: KeyPath, task: TaskSpec, spec: DomainSpec) -> Findings:
    if not (task.all_slots or task.manages):
        yield (*place, "slots"), "name at least one slot"
    yield from _unknown((*place, "slots"), task.slots, spec.slots, "slot")
    yield from _unknown((*place, "optional"), task.optional, spec.slots, "slot")
    yield from _templates((*place, "examples"), task.examples, spec.slots)
    booking = {n: t for n, t in spec.tasks.items() if not (t.is_enquiry or t.manages)}
    for key in ("leads_to", "looks_up", "changes", "cancels"):
        yield from _unknown(
            (*place, key), filter(None, [getattr(task, key)]), booking, "task that books"
        )
    if task.is_enquiry and not task.search:
        yield place, "an enquiry needs a `search`"
    if (booked := booking.get(task.manages or "")) and "reference" not in task.slots:
        yield from _unknown((*place, "slots"), task.slots, booked.slots, f"{task.manages} slot")
        # With no slots at all, it works only on what its own call has booked.
        if 0 < len(task.slots) < _LEAST_PROOF_SLOTS:
            yield (
                (*place, "slots"),
                "too weak a proof; use `reference`, or two slots of the booking",
            )
    timed = [
        name
        for name in task.all_slots
        if name in spec.slots and spec.slots[name].type in ("date", "time")
    ]
    yield from _unknown((*place, "in_hours"), task.in_hours, [*timed, "now"], "date or time slot")
    for key in ("lookup", "check", "commit"):
        if ":" not in (getattr(task.hooks, key) or ":"):
            yield (*place, "hooks", key), "expected `file.py:function` or a URL"
    if capacity := task.capacity:
        yield from _unknown(
            (*place, "capacity", "uses"),
            filter(None, [capacity.uses]),
            _counts(spec),
            "number slot",
        )
        if capacity.lasts:
            yield from length_mistakes((*place, "capacity", "lasts"), capacity.lasts)
            if not all(task.when(spec)):
                needs = "a date with `when: future`, and a time"
                yield (*place, "capacity", "lasts"), f"the task's `slots` need {needs}"
        if not task.search:
            yield from _unknown(
                (*place, "capacity", "per"), capacity.per, task.slots, "needed slot"
            )
            if not capacity.limit.isdecimal():
                yield (*place, "capacity", "limit"), "expected a whole number"
    if task.items:
        yield from _items((*place, "items"), task.items, spec)
    if task.delivery:
        yield from _delivery((*place, "delivery"), task.delivery, task, spec)
    if task.ready:
        times = [name for name in timed if spec.slots[name].type == "time"]
        yield from _unknown((*place, "ready", "time"), [task.ready.time], times, "time slot")
        if not task.items:
            yield (*place, "ready"), "only a task with `items` has orders to get ready"
    if task.diary:
        yield from diary_mistakes((*place, "diary"), task.diary, task, spec)
    elif task.search:
        yield from _search((*place, "search"), task.search, task, spec)
    if task.returns:
        yield from _returns((*place, "returns"), task.returns, task, spec)
    if task.diary or not task.search or gtfs.is_feed(task.search.table or ""):
        # With a CSV table, a sentence may name any column, which the table's reader checks.
        known = (*task.slots, "values", "items", "total", *(gtfs.COLUMNS if task.search else ()))
        known += (task.ready.time,) if task.ready else ()
        known = (*task.slots, "values", task.diary.who, *ADDED) if task.diary else known
        yield from _templates((*place, "read_back"), task.read_back, known)
        yield from _templates((*place, "done"), [task.done or ""], (*known, "reference"))


def _search(place: KeyPath, search: SearchSpec, task: TaskSpec, spec: DomainSpec) -> Findings:
    if (search.nearest is None) == (search.pick is None):
        yield place, "give either `nearest` or `pick`"
    if (search.table is None) == (task.hooks.lookup is None):
        yield place, "give either `table`, or `lookup` under the task's `hooks`"
    if gtfs.is_feed(search.table or "") and (len(search.match) != 2 or not search.nearest):
        yield place, "a GTFS feed needs two stations to `match`, and a `nearest` time"
    yield from _unknown((*place, "match"), search.match, task.all_slots, "slot of the task")
    own = [n for n in (task.all_slots if task.is_enquiry else task.slots) if n in spec.slots]
    ordered = [name for name in own if spec.slots[name].type in _ORDERED_TYPES]
    what = "time, date, number or money slot"
    yield from _unknown((*place, "nearest"), filter(None, [search.nearest]), ordered, what)
    yield from _unknown((*place, "pick"), filter(None, [search.pick]), own, "needed slot")
    yield from _unknown(
        (*place, "columns"),
        search.columns.values(),
        language_for(spec.language).value_types,
        "built-in type",
    )
    yield from _unknown((*place, "per"), filter(None, [search.per]), _counts(spec), "number slot")
    if search.price and search.columns.get(search.price) != "money":
        yield (*place, "price"), f"list `{search.price}: money` under `columns`"


def _returns(place: KeyPath, back: ReturnsSpec, task: TaskSpec, spec: DomainSpec) -> Findings:
    search, slots = task.search, spec.slots
    if task.is_enquiry or task.manages or task.items:
        yield place, "only a task that books, and has no `items`, can have a way back"
    if not (search and len(search.match) == 2 and search.nearest and travel_days(task, spec)):
        needs = "a `search` with two places to `match` and a `nearest` time"
        yield place, f"a way back needs {needs}, and a date slot with `when: future`"
        return
    ends = [{*spec.listed(slots[name])} for name in search.match if name in slots]
    if ends[1:] and ends[0].isdisjoint(ends[1]):
        yield place, f"{' and '.join(search.match)} must take the same places, to be swapped"
    if search.nearest in slots and slots[search.nearest].type != "time":
        yield place, "a way back needs the search's `nearest` to be a time"
    if search.columns.get(ARRIVAL) != "time":
        yield place, f"it must leave after the arrival, so list `{ARRIVAL}: time` under `columns`"
    for key, name in zip(("trip", "date", "time"), back.slots, strict=True):
        if name not in task.optional or name in task.slots:
            yield (*place, key), f"list `{name}` under the task's `optional`, and only there"
        elif name in slots and (problem := _unfit_for_return(key, slots[name], spec)):
            yield (*place, key), f"`{name}` {problem}"
    named = (n for text in (*task.read_back, task.done or "") for n in placeholders(text))
    columns = {*search.columns, *named, *(gtfs.COLUMNS if gtfs.is_feed(search.table or "") else ())}
    columns -= {*slots, "values", "items", "total", "reference"}
    known = [
        *task.slots,
        back.date,
        back.time,
        *columns,
        *(BACK + name for name in columns),
        "total",
    ]
    yield from _templates((*place, "read_back"), back.read_back, known)
    yield from _templates((*place, "done"), [back.done or ""], (*known, "reference"))


def _unfit_for_return(key: str, slot: SlotSpec, spec: DomainSpec) -> str | None:
    if slot.default:
        return "cannot have a `default`"
    if key == "trip":
        fits = {*TRIPS[:2]} <= spec.listed(slot).keys() <= {*TRIPS}
        return None if fits else "needs the values `{}`, `{}` and perhaps `{}`".format(*TRIPS)
    if key == "date" and (slot.type, slot.when) != ("date", "future"):
        return "needs `type: date` and `when: future`"
    return None if slot.type == key else f"needs `type: {key}`"


def _items(place: KeyPath, items: ItemsSpec, spec: DomainSpec) -> Findings:
    if not items.slots:
        yield (*place, "slots"), "name at least one slot"
    yield from _unknown(place, items.all_slots, spec.slots, "slot")
    yield from _unknown(
        (*place, "quantity"), filter(None, [items.quantity]), _counts(spec), "number slot"
    )
    yield from _unknown((*place, "match"), items.match, items.slots, "needed slot of the item")
    if items.table and items.match[:1] != items.slots[:1]:
        yield (*place, "match"), "must start with the slot that names the item"
    if not items.table and (items.match or items.price):
        yield place, "`match` and `price` need a `table`"
    if not items.table and items.further_columns:
        yield place, "`number`, `category`, `deal` and `choices` need a `table`"
    if items.deal and not items.price:
        yield (*place, "deal"), "deals need a `price`"
    for name in (name for name in items.choices if name in spec.slots):
        if name in (*items.slots, *items.optional):
            yield (*place, "choices"), f"list `{name}` only here, not under `slots` or `optional`"
        elif spec.slots[name].many or not spec.listed(spec.slots[name]):
            yield (*place, "choices"), f"`{name}` needs `table` or `values`, and cannot be `many`"
    values = {
        v for name in items.all_slots if name in spec.slots for v in spec.listed(spec.slots[name])
    }
    lists = (spec.slots[n] for n in items.all_slots if n in spec.slots and spec.slots[n].many)
    priced = {with_amount(a, v) for slot in lists for v in spec.listed(slot) for a in AMOUNTS}
    unpriced = [name for name in items.extra if name not in priced]
    yield from _unknown((*place, "extra"), unpriced, values, "value")
    yield from _templates((*place, "say"), [items.say or ""], items.all_slots)


def _delivery(place: KeyPath, terms: DeliverySpec, task: TaskSpec, spec: DomainSpec) -> Findings:
    if not (task.items and task.items.price):
        yield place, "a delivery needs `items` with a `price`"
    needed = [name for name in task.slots if name in spec.slots]
    yield from _unknown((*place, "when"), terms.when, needed, "needed slot")
    if terms.slot in needed:
        values = spec.listed(spec.slots[terms.slot])
        yield from _unknown((*place, "when"), terms.when.values(), values, f"{terms.slot} value")
    if terms.area and sum(spec.slots[name].type == "postcode" for name in needed) != 1:
        yield (*place, "area"), "needs one slot with `type: postcode` among the task's `slots`"
    british = spec.language.casefold() == "en-gb"
    for entry in (entry for entry in terms.area if not is_area(entry, british)):
        like = "LS6 or LS6 2" if british else "15213 or 152; British ones need `language: en-GB`"
        yield (*place, "area"), f"`{entry}` is not a postcode or the start of one, such as {like}"
    if terms.free_from is not None and not (terms.fee or any(terms.area.values())):
        yield (*place, "free_from"), "there is no `fee` to be free of"
    if terms.minutes is not None and not task.ready:
        yield (*place, "minutes"), "needs the task's `ready`, which names the time slot"


def _counts(spec: DomainSpec) -> list[str]:
    return [name for name, slot in spec.slots.items() if slot.type == "number"]


def _unreadable(place: KeyPath, hours: dict[str, str], holidays: tuple[str, ...]) -> Findings:
    try:
        Hours(hours, holidays)
    except ValueError as error:
        yield place, str(error)


def _wordless(place: KeyPath, values: Iterable[str], spec: DomainSpec) -> Findings:
    words = language_for(spec.language).words
    return ((place, f"`{value}` has no words to say") for value in values if not words(value))


def _templates(place: KeyPath, templates: Iterable[str], known: Collection[str]) -> Findings:
    for index, template in enumerate(templates):
        yield from _unknown((*place, index), placeholders(template), known, "name")


def _unknown(place: KeyPath, names: Iterable[str], known: Collection[str], what: str) -> Findings:
    for name in names:
        if name not in known:
            yield place, f"there is no {what} `{name}`{suggestion(name, known)}"
