"""Drafts a line that books the services of a price list with the people of a staff sheet."""

from collections.abc import Iterator, Sequence
from datetime import date, datetime, timedelta

from offhook.authoring.drafting.cautions import cautions
from offhook.authoring.drafting.diary_sheets import WHAT, DiarySheets
from offhook.authoring.drafting.labels import service_called, staff_called
from offhook.authoring.drafting.opening import QUESTION, by_runs, told
from offhook.authoring.drafting.part import A_SUNDAY, Part, Yaml, counted, listed
from offhook.authoring.drafting.trial import load_draft
from offhook.domain.diary.charges import Charge
from offhook.domain.diary.loading import DiaryReader, charge_of
from offhook.domain.diary.model import Days, Diary, Service, Worker, is_yearly
from offhook.domain.hours import DAY_MINUTES, Span
from offhook.domain.model import Domain
from offhook.domain.spans import on_the_clock
from offhook.errors import OffhookError

_TASK = "book"
_WHO = "Who would you like, or will anyone do?"
# A longer shift is more likely a finish at 05:30 that was meant for the afternoon.
_LONGEST_SHIFT = 16 * 60
_A_LEAP_YEAR = 2000
# Numbers that are kept for fiction.
_PHONES = {"en-gb": "020 7946 0123"}
_US_PHONE = "412 555 0123"


def draft_diary(sheets: DiarySheets, line: Yaml) -> Part:
    """`line` has the language, the currency, the time zone and any opening hours."""
    domain: Yaml = {"slots": _slots(sheets), "requestable": {}, "tasks": _tasks(sheets)}
    loaded = load_draft(line | domain, (sheets.services.path, sheets.staff.path))
    if loaded.doubts:
        raise OffhookError(loaded.doubts[0])
    diary = loaded.diaries[_TASK]
    gone = loaded.slots[WHAT].spec.sold_out
    offered = [name for name in diary.services if name not in gone]
    hours = line.get("hours") or by_runs([_open_hours(diary, day) for day in range(7)])
    domain["requestable"] = _questions(sheets)
    roles = _roles(sheets, diary)
    if not sheets.are_places:
        domain["slots"][sheets.who]["called"] = staff_called(sheets.who, roles, loaded.language)
    paths = {sheet.path.name: sheet.path for sheet in (sheets.services, sheets.staff)}
    task = loaded.tasks[_TASK]
    assert task.diary
    read = DiaryReader(loaded, task, task.diary, paths.__getitem__)
    services, names = counted(len(diary.services), "service"), counted(len(diary.staff), "name")
    # Callers prove a booking by their name and number, and are given no reference.
    domain["wording"] = {"changed": "That's changed."}
    notes = [
        *sheets.service_account(f"a price list of {services}", read.service_grid),
        *(
            f"  {name} takes {_terms(diary.services[name], charge_of(row))}"
            for name, row in read.services.items()
        ),
        *sheets.staff_account(f"a staff sheet of {names}", read.staff_grid),
        *(f"  {name} {_week(worker, diary)}" for name, worker in diary.staff.items()),
        *_assumed(sheets, diary, roles),
        f"The line's `hours` are {told(hours)}. Nobody is booked outside them, so widen them if"
        " somebody comes to work longer.",
        "Bookings need an hour's notice, and no day is a holiday: see `notice` and `holidays`.",
        *cautions(sheets, read, diary, loaded),
    ]
    return Part({"hours": hours} | domain, list(_scripts(loaded, diary, offered)), notes)


def _roles(sheets: DiarySheets, diary: Diary) -> dict[str, str]:
    """Of those who can be booked, by name."""
    if "role" not in sheets.staff_roles:
        return {}
    names, roles = (sheets.staff.column(sheets.staff_roles[role]) for role in ("name", "role"))
    return {n: role for n, role in zip(names, roles, strict=True) if role and n in diary.bookable}


def _assumed(sheets: DiarySheets, diary: Diary, roles: dict[str, str]) -> Iterator[str]:
    if any(is_yearly(run) for worker in diary.staff.values() for run in worker.off):
        yield "Days off that have no year hold every year. For one year only, write the year too."
    does_all = all(diary.staff[name].services == {*diary.services} for name in roles)
    if does_all and len({role.casefold() for role in roles.values()}) > 1:
        people = listed([f"{name} ({role})" for name, role in roles.items()])
        yield (
            f"Nothing says who does what, so {people} can each be booked for anything. If that is"
            " wrong, give the price list a column `Done by`, with a role or a name in each row."
        )
    if sheets.are_places:
        yield f"Callers are not asked for a {sheets.who}: each booking is given one that is free."


def _slots(sheets: DiarySheets) -> Yaml:
    services, staff, who = sheets.services, sheets.staff, sheets.who

    def column(slot: str, name: str) -> Yaml:
        return {} if name == slot else {"column": name}

    names, heading = sheets.staff_roles["name"], services.header[sheets.service_roles["service"]]
    slots: Yaml = {
        WHAT: {
            "table": services.path.name,
            **column(WHAT, heading),
            "called": service_called(heading),
            "many": True,
            "ask": ["What would you like to book?", "Which service would you like?"],
            "say": "for a {value}",
        },
        who: {
            "table": staff.path.name,
            **column(who, staff.header[names]),
            "ask": [_WHO, f"We have {{on_staff}}. {_WHO}"],
            "say": "with {value}",
        },
        "date": {
            "type": "date",
            "when": "future",
            "called": ["day", "date"],
            "ask": "What day would suit you?",
            "say": "on {value}",
        },
        "time": {"type": "time", "ask": "What time would you like?", "say": "at {value}"},
        "name": {
            "type": "name",
            "ask": "What name shall I put it under?",
            "say": "under the name {value}",
        },
        "phone": {
            "type": "phone",
            "called": ["phone number", "number"],
            "ask": "And your phone number?",
            "say": "with phone number {value}",
        },
    }
    return {name: slot for name, slot in slots.items() if not (name == who and sheets.are_places)}


def _tasks(sheets: DiarySheets) -> Yaml:
    who, people = sheets.who, sheets.staff.column(sheets.staff_roles["name"])
    is_asked = len({name.casefold() for name in people if name}) > 1 and not sheets.are_places
    whom = "" if sheets.are_places else f" with {{{who}}}"
    diary: Yaml = {"services": sheets.services.path.name, "staff": sheets.staff.path.name}
    diary |= {"who": who, "notice": "1 hour"}
    if sheets.own_headings:
        diary["columns"] = dict(sheets.own_headings)
    book = {
        "slots": [WHAT, *[who] * is_asked, "date", "time", "name", "phone"],
        **({} if is_asked or sheets.are_places else {"optional": [who]}),
        "diary": diary,
        "read_back": f"That's a {{service}}{whom} on {{date}}, from {{time}} to {{end}},"
        " for {name}, phone number {phone}.",
        "question": "Shall I book it?",
        "done": f"You're booked{whom} on {{date}} at {{time}}. To change it, call with the"
        " same name and number.",
        "examples": ["I'd like to make an appointment", "can I book in", "can you fit me in"],
    }

    def managing(key: str, *examples: str) -> Yaml:
        return {key: _TASK, "slots": ["name", "phone"], "examples": list(examples)}

    return {
        _TASK: book,
        "look_up": managing("looks_up", "when is my appointment", "I'd like to check my booking"),
        "move": managing(
            "changes",
            "I need to change my appointment",
            "can I reschedule",
            "I'd like to move my booking",
        ),
        "cancel": managing("cancels", "I'd like to cancel my appointment", "I need to cancel"),
    }


def _questions(sheets: DiarySheets) -> Yaml:
    def entry(called: str, answer: str, *examples: str) -> Yaml:
        return {"called": called, "examples": list(examples), "answer": answer}

    asked = {
        "price": entry(
            "the price",
            "For a {service}, it's {price}.",
            *("how much is it", "what do you charge", "how much is a {service}"),
        ),
        "duration": entry(
            "how long it takes",
            "For a {service}, allow {duration}.",
            *("how long will it take", "how long does a {service} take"),
        ),
        "services": entry(
            "our services",
            "We offer {on_offer}.",
            *("what services do you offer", "what can I book", "what do you do"),
        ),
        "team": entry(
            "who works here",
            "You can book with {on_staff}.",
            *("who works there", "who can I book with"),
        ),
        "opening": QUESTION,
    }
    if column := sheets.description:
        examples = ("what is a {service}", "what does the {service} include")
        asked[column] = entry("what it includes", f"{{service}}: {{{column}}}.", *examples)
    if "price" not in sheets.service_roles:
        del asked["price"]
    if sheets.are_places:
        del asked["team"]
    return asked


def _open_hours(diary: Diary, day: int) -> Sequence[Span]:
    """From the first to arrive to the last to leave, since a break does not close the line."""
    spans = [span for worker in diary.staff.values() for span in worker.week[day]]
    if not spans:
        return ()
    start, end = min(start for start, _ in spans), max(end for _, end in spans)
    return [(start, end) if end - start < DAY_MINUTES else (0, DAY_MINUTES)]


def _terms(service: Service, charge: Charge) -> str:
    length = f"{service.minutes} minutes"
    length += f" and {service.buffer} to spare" if service.buffer else ""
    if service.price is None:
        return f"{length}, and has no price"
    rate = f", at {charge.amount:.2f} for {charge.minutes} minutes" if charge.minutes else ""
    return f"{length}, and costs {'from ' * service.is_least_price}{service.price:.2f}{rate}"


def _week(worker: Worker, diary: Diary) -> str:
    parts = [f"works {told(by_runs(worker.week)) or 'on no day'}"]
    if any(end - start > _LONGEST_SHIFT for spans in worker.week for start, end in spans):
        parts[0] += " (through the night: if that is wrong, write the finish with pm)"
    if worker.off:
        parts.append("is off " + ", ".join(map(_dates, worker.off)))
    done = [name for name in diary.services if name in worker.services]
    left = [name for name in diary.services if name not in worker.services]
    if not done:
        parts.append("cannot be booked for anything")
    elif len(left) < len(done):
        parts.append(f"does everything{f' but {listed(left)}' if left else ''}")
    else:
        parts.append(f"does only {listed(done)}")
    return ", ".join(parts[:-1]) + f", and {parts[-1]}"


def _dates(run: Days) -> str:
    """With the month in words, which shows how `3/4` was read."""
    days = (date.fromisoformat(f"{_A_LEAP_YEAR}-" * is_yearly(run) + end) for end in run)
    ends = (f"{day.day} {day:%B}" + f" {day.year}" * (not is_yearly(run)) for day in days)
    return " to ".join(dict.fromkeys(ends)) + " every year" * is_yearly(run)


def _scripts(domain: Domain, diary: Diary, offered: list[str]) -> Iterator[Yaml]:
    days = (A_SUNDAY + timedelta(ahead) for ahead in range(2, diary.days_ahead))
    openings = (
        (name, worker, on_the_clock(start, diary.zone))
        for day in days
        for name in offered
        for worker in diary.able([name])
        for start in diary.starts(worker, diary.services[name], day, ())
    )
    if not (opening := next(openings, None)):
        raise OffhookError("nobody on the staff sheet can be booked for anything on the price list")
    service, worker, start = opening
    name, phone = "Alex Morgan", _PHONES.get(domain.spec.language.casefold(), _US_PHONE)
    booked = {WHAT: service, diary.who: worker.name, "date": f"{start:%Y-%m-%d}"}
    booked["time"] = f"{start:%H:%M}"
    time = domain.types["time"].write(booked["time"], datetime.min)
    whom = f" with {worker.name}" if diary.who in domain.slots else ""
    turns = [
        {"say": f"I'd like a {service}{whom}", "asks": "date"},
        {"say": f"{start:%B} {start.day} at {time}", "asks": "name"},
        {"say": f"my name is {name}", "asks": "phone"},
        {"say": phone},
        {"say": "yes", "stores": booked},
    ]
    yield {"name": "books an appointment", "now": f"{A_SUNDAY} 12:00", "turns": turns}
