"""What `offhook check` finds in a domain that loads, but would let callers down."""

import re
from collections.abc import Callable, Iterator
from datetime import datetime
from itertools import chain

from offhook.domain.checks import Findings
from offhook.domain.diary.model import DURATION
from offhook.domain.model import SOLD_OUT, Domain
from offhook.domain.tables.rows import cell_value
from offhook.domain.templates import placeholders
from offhook.domain.values.listed import Listed
from offhook.domain.yaml_file import KeyPath, suggestion


def review(domain: Domain, now: datetime, can_hear: Callable[[str], bool]) -> Findings:
    spec = domain.spec
    dated = any(slot.type.name == "date" for slot in domain.slots.values())
    if (dated or spec.hours) and not spec.timezone:
        yield (
            ("slots",),
            "dates and hours need the line's time zone; add `timezone: Europe/London` or yours",
        )
    if not re.fullmatch("[A-Z]{3}", spec.currency):
        yield ("currency",), "expected three capital letters, such as USD or EUR"
    for doubt in domain.doubts:
        yield (), f"{doubt}. Until then it is not offered"
    yield from _timetables(domain, domain.local(now))
    # Of dishes that share a synonym, the line asks which is meant.
    dishes = [domain.types[head] for head in domain.menus]
    for place, value_type in _listed_types(domain):
        for phrase, values in value_type.phrases.items():
            is_general = value_type in dishes and phrase not in map(value_type.words, values)
            if len(values) > 1 and not is_general:
                both = " and ".join(f"`{value}`" for value in values)
                yield (
                    (*place, values[-1]),
                    f"`{' '.join(phrase)}` would mean both {both}; keep it for one",
                )
        for value, synonyms in value_type.synonyms.items():
            for synonym in synonyms:
                if value not in (
                    owners := value_type.phrases.get(value_type.words(synonym), [value])
                ):
                    yield (
                        (*place, value),
                        f"`{synonym}` is the name of `{owners[0]}`; remove it here",
                    )
            ways = (value, *synonyms, *spec.misheard.get(value, ()))
            if not any(can_hear(" ".join(domain.language.dictionary_words(w))) for w in ways):
                mend = "add words that sound like it under `misheard`"
                yield (*place, value), f"the recogniser lacks a word of `{value}`; {mend}"
    for name, slot in domain.slots.items():
        default = slot.spec.default
        if default and (
            cell_value(default, slot.type) != default or slot.type.problem(default, now)
        ):
            yield (
                ("slots", name, "default"),
                f"`{default}` is no valid value in this type's own spelling",
            )
    known = {*domain.always_known, "total", "reference", "full_name", SOLD_OUT, *domain.types}
    known |= {*chain.from_iterable(chain.from_iterable(domain.tables.values()))}
    known |= {DURATION} if domain.diaries else set()
    if domain.timetables or any(task.hooks.lookup for task in domain.tasks.values()):
        return
    for name, entry in spec.requestable.items():
        for wanted in set(placeholders(entry.answer or "")) - known:
            yield (
                ("requestable", name, "answer"),
                f"there is no slot or column `{wanted}`{suggestion(wanted, known)}",
            )


def _timetables(domain: Domain, now: datetime) -> Findings:
    users = {t.search.table: name for name, t in reversed(domain.spec.tasks.items()) if t.search}
    for table, timetable in domain.timetables.items():
        place = ("tasks", users[table], "search", "table")
        if (period := timetable.period) is None:
            yield place, f"`{table}` has no day of service"
        elif period[1] < now.date():
            yield place, f"`{table}` ran out on {period[1]}; get the agency's current feed"
        elif period[0] > now.date():
            yield place, f"`{table}` begins only on {period[0]}; get the agency's current feed"
        zones = set(filter(None, timetable.station_zones.values()))
        if (
            zones
            and domain.zone
            and domain.zone.utcoffset(now) not in {z.utcoffset(now) for z in zones}
        ):
            theirs = min(zone.key for zone in zones)
            yield ("timezone",), f"`{table}` is in {theirs}, where today begins at another time"


def _listed_types(domain: Domain) -> Iterator[tuple[KeyPath, Listed]]:
    seen = set()
    for name, slot in domain.slots.items():
        if isinstance(slot.type, Listed) and slot.type not in seen:
            seen.add(slot.type)
            yield (
                (("types", slot.spec.type) if slot.spec.type else ("slots", name, "values")),
                slot.type,
            )
