"""What needs a person, in plain words: what happened, whom to ring, and what to do."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from offhook.conversation import callback
from offhook.domain.emergency_number import emergency_number
from offhook.domain.model import Domain
from offhook.turn import CALLBACK_TASK
from offhook_server.calls.tickets import Ticket, ticket_for
from offhook_server.store.inbox import Item, is_callback
from offhook_server.store.needs import Matter, Source
from offhook_server.store.origin import OWNER
from offhook_server.web.console.day.clashes import Clash

Kind = Literal["emergency", "doubt", "person", "warning"]

_NUMBER = re.compile(r"\+?[0-9 ().-]{3,25}")
_ITEM = re.compile(r"item \d+")
_HOOK = re.compile(r"^.*?: the commit hook of `.*?`: ")


class Part(BaseModel, extra="forbid"):
    source: Source
    id: Annotated[int, Field(ge=0, le=2**31 - 1)]


class Phone(BaseModel):
    written: str
    # For a tel: link. Only ever digits: a caller ID is whatever the caller's side sent.
    dial: str | None
    source: Literal["callback", "booking", "caller"]


class Detail(BaseModel):
    label: str
    value: str


class Need(BaseModel):
    # Also what it is ticked off by.
    call_id: str
    has_call: bool
    # The call's record holds some of what the caller said.
    has_words: bool = False
    # Of a booking that is under a block. Such an item goes once that is no longer so.
    reference: str | None = None
    is_live: bool
    domain: str
    time: datetime
    done_at: datetime | None
    kind: Kind
    title: str
    happened: list[str]
    # How the caller told of an emergency, as far as the call's record keeps it.
    said: list[str] = []
    advice: str
    # Whether there is a caller at all, and their numbers, the best first.
    has_caller: bool
    phones: list[Phone]
    details: list[Detail]
    note: str | None
    # Those that are open, or all once it is done.
    parts: list[Part]


@dataclass(frozen=True, slots=True)
class _Story:
    kind: Kind
    title: str
    happened: str
    # If the caller can be rung, and if not.
    advice: str = "Ring them, and help with what they wanted."
    otherwise: str = "They may ring again."
    is_about_a_caller: bool = True


def _stuck(happened: str) -> _Story:
    return _Story("person", "The line could not help", happened)


_HAND_OVERS = {
    "asked": _Story("person", "Asked for a person", "The caller asked to speak to someone."),
    "misunderstood": _stuck("The line did not understand the caller after three tries."),
    "stalled": _stuck("The call was going round in circles."),
    "needs_person": _stuck(
        "The caller asked about something that only a person knows, such as an earlier order."
    ),
    "too_much": _stuck("The order or its note was too long to check by ear."),
    "unproven": _stuck("The line could not find the caller's booking from what they gave."),
    "unavailable": _stuck("The line could not look up or check what the caller wanted."),
    "refused": _stuck("The caller wanted to change or cancel, and your system said no."),
    "late_note": _Story(
        "doubt",
        "A note came too late",
        "The caller added a note, such as an allergy, that is not on what was stored.",
        "Tell your staff now. Ring the caller if the note cannot be met.",
        "Tell your staff now.",
    ),
    "commit_failed": _Story(
        "doubt",
        "Confirmed, but not stored",
        "The caller said yes, but a fault kept it from being stored.",
        "Ring them, and enter it yourself if they still want it.",
        "Enter it yourself if you can tell whose it is. They may be counting on it.",
    ),
    "commit_refused": _Story(
        "doubt",
        "Confirmed, but not stored",
        "The caller said yes, but there was no room or the booking was gone. "
        "They hung up before hearing that.",
        "Ring them to say that it did not go through, and offer something else.",
        "Warn your staff: they may turn up, and expect it.",
    ),
}
_CALLBACK = _Story("person", "Wants a call back", "They were promised a call back.")
_GUESSING = _Story(
    "warning",
    "Too many wrong references",
    "Wrong details were given again and again for a booking, so the line stopped looking.",
    "It may be a guest who has lost their reference. If you ring, make sure who it is first.",
    "It may be a guest who has lost their reference. Make sure who it is if they ring again.",
)
# By how the words of a flag that no call raised begin: its title and advice.
_FAULTS = {
    "the calendar": (
        "A calendar cannot be read",
        "Check that calendar's address. Until it can be read, that person is not booked by phone.",
    ),
    "a message": (
        "A message has not gone out",
        "Check the line's message settings. Guests may lack a confirmation, and you an alert.",
    ),
}
# Of the parts of an item, the most pressing gives it its title and advice.
_ORDER: tuple[Kind, ...] = ("emergency", "doubt", "person", "warning")
# With these, and no number, only what was said may tell who it was.
_UNNAMED: tuple[Kind, ...] = ("emergency", "person")


def worded(matter: Matter, domain: Domain | None) -> Need:
    """`domain` is None for a line that is no longer served."""
    still_open = [part for part in matter.parts if not part[1].done_at]
    shown, call = still_open or matter.parts, matter.call
    stories = [_story(*part, domain) for part in shown]
    lead = min(stories, key=lambda story: (_ORDER.index(story.kind), story is not _CALLBACK))
    rows = [row for _, row in matter.parts]
    tickets = [(row, _ticket(row, domain)) for row in (*rows, *matter.stored) if row.task]
    phones = _phones(rows, [ticket for _, ticket in tickets], domain)
    happened = [_story(*part, domain).happened for part in matter.parts]
    has_words = bool(call and call["words"])
    reading = "See whether the call says who they are. " * (has_words and lead.kind in _UNNAMED)
    advice = lead.advice if any(phone.dial for phone in phones) else reading + lead.otherwise
    if call and call["reason"] == "transferred":
        happened.append("They were put through to your staff.")
        advice = "Check that somebody helped them." if lead.kind == "person" else advice
    happened += (f"In this call they also {_done(row)}." for row in matter.stored)
    # A hand-over knows less than the commit that led to it.
    about = [(row, each) for row, each in tickets if row in rows and each.kind != "callback"]
    named = [(row, each) for row, each in about if row.status or "reference" in row.slots]
    about = named or about[-1:]
    notes = dict.fromkeys(filter(None, (row.slots.get("note") for row in rows)))
    return Need(
        call_id=rows[0].call_id,
        has_call=call is not None,
        has_words=has_words,
        is_live=bool(call and call["outcome"] == "live"),
        domain=rows[0].domain,
        time=max(row.time for _, row in shown),
        done_at=None if still_open else max(row.done_at for row in rows if row.done_at),
        kind=lead.kind,
        title=lead.title,
        happened=list(dict.fromkeys(happened)),
        said=list(dict.fromkeys(matter.said)),
        advice=advice if lead.is_about_a_caller else lead.advice,
        has_caller=lead.is_about_a_caller,
        phones=phones,
        details=[Detail(label=n, value=v) for each in about for n, v in _details(*each, domain)],
        note="; ".join(notes) or None,
        parts=[Part(source=source, id=row.id) for source, row in shown],
    )


def clash_worded(clash: Clash, domain: Domain) -> Need:
    entry = clash.placed.entry
    row, ticket = entry.present, _ticket(entry.present, domain)
    phones = _phones(list(entry.commits), [ticket], domain)
    ring = "Ring them, and move" if any(phone.dial for phone in phones) else "Move"
    return Need(
        call_id=f"clash-{entry.reference}",
        has_call=False,
        reference=entry.reference,
        is_live=False,
        domain=clash.line,
        time=row.time,
        done_at=None,
        kind="doubt",
        title=f"{ticket.guest or 'A guest'} is booked in blocked time",
        happened=[clash.in_words(domain), "The booking still stands, and they have not been told."],
        advice=f"{ring} or cancel the booking. Or remove the block.",
        has_caller=True,
        phones=phones,
        details=[Detail(label=n, value=v) for n, v in _details(row, ticket, domain)],
        note=ticket.note,
        parts=[],
    )


def _story(source: Source, row: Item, domain: Domain | None) -> _Story:
    reason = row.reason or ""
    if source == "callback":
        return _CALLBACK
    if source == "commit":
        return _in_doubt(row)
    if source == "hand-over":
        if row.task == CALLBACK_TASK:
            return _stuck("The caller asked for a call back, but their number was not stored.")
        return _HAND_OVERS.get(reason) or _stuck("The line handed the caller over.")
    if reason == "emergency":
        return _emergency(domain)
    if reason == "guessing":
        return _GUESSING
    faults = (words for start, words in _FAULTS.items() if reason.startswith(start))
    title, advice = next(faults, ("Something needs a look", "See the server's log."))
    return _Story("warning", title, _sentence(reason), advice, is_about_a_caller=False)


def _emergency(domain: Domain | None) -> _Story:
    spoken = (emergency_number(domain.spec) if domain else None) or "the emergency number"
    # It is written to be spoken, digit by digit.
    number = re.sub(r"(?<=\b\d) (?=\d\b)", "", spoken)
    return _Story(
        "emergency",
        "Emergency",
        f"The caller spoke of an emergency. The line told them to ring {number}.",
        f"Ring them now to see that they have help. If you fear for them, ring {number} yourself.",
        f"If you fear for them, ring {number} yourself.",
    )


def _in_doubt(row: Item) -> _Story:
    new = "order" if row.items else "booking"
    what = {"changed": "change", "cancelled": "cancellation"}.get(row.action or "", new)
    who = "You entered" if row.call_id.startswith(OWNER) else "The caller said yes to"
    if row.status == "refused":
        why = f" It said: \u201c{row.problem}\u201d" if row.problem else ""
        return _Story(
            "doubt",
            f"Your system refused the {what}",
            f"{who} this {what}, but your own system said no.{why}",
            "Ring them to say so, unless they have been told already.",
            "Unless they have been told already, warn your staff: they may be counting on it.",
        )
    why = f" The last try: {_HOOK.sub('', row.problem).rstrip('.')}." if row.problem else ""
    check = "See whether it is in your system. It is sent again until that answers."
    return _Story(
        "doubt",
        f"No answer about the {what}",
        f"{who} this {what}, but your own system has not said yes or no.{why}",
        f"{check} Then ring them to say whether it stands.",
        check,
    )


def _ticket(row: Item, domain: Domain | None) -> Ticket:
    """A hand-over has its items, and what was to be done, among its slots."""
    own = {n: v for n, v in row.slots.items() if row.status or not _is_added(n)}
    return ticket_for(domain, row.task or "", own, row.items)


def _is_added(name: str) -> bool:
    return name == "action" or bool(_ITEM.fullmatch(name))


def _wanted(row: Item, domain: Domain | None) -> str | None:
    task = domain.tasks.get(row.task or "") if domain else None
    action = row.slots.get("action")
    if action == "cancelled" or (task and task.cancels):
        return "cancel"
    if action == "changed" or (task and task.changes):
        return "make a change"
    return "check a booking" if task and task.looks_up else None


def _details(row: Item, ticket: Ticket, domain: Domain | None) -> Iterator[tuple[str, str]]:
    if not row.status:
        if wanted := _wanted(row, domain):
            yield "Wanted to", wanted
        yield from (_listed(n, v, row) for n, v in row.slots.items() if _ITEM.fullmatch(n))
    for item in (each for whole in ticket.items for each in (whole, *whole.parts)):
        yield f"{item.quantity} \u00d7", ", ".join((item.name, *item.options))
    yield from ((field.label, field.value) for field in ticket.fields if field.role != "phone")
    if ticket.total:
        yield "Total", ticket.total
    if reference := row.reference or row.slots.get("reference"):
        yield "Reference", reference


def _listed(name: str, values: str, row: Item) -> tuple[str, str]:
    """An item that was being ordered ends with its quantity. One that was priced may not."""
    rest, _, last = values.rpartition(", ")
    is_counted = rest and last.isdecimal() and not (row.reason or "").startswith("commit_")
    return (f"{last} \u00d7", rest) if is_counted else (name.capitalize(), values)


def _done(row: Item) -> str:
    verb = {"changed": "changed", "cancelled": "cancelled"}.get(row.action or "", "made")
    return f"{verb} {'order' if row.items else 'booking'} {row.reference}"


def _phones(rows: list[Item], tickets: list[Ticket], domain: Domain | None) -> list[Phone]:
    asked = (r for r in reversed(rows) if r.status and is_callback(r.task or "", r.slots))
    found = [
        *(_phone(row.slots[callback.SLOT], "callback", domain) for row in asked),
        *(_phone(t.phone, "booking", domain) for t in tickets if t.phone and t.kind != "callback"),
        *(_phone(row.caller, "caller", domain) for row in rows if row.caller),
    ]
    firsts = {phone.written: phone for phone in reversed(found)}
    return [phone for phone in found if firsts[phone.written] is phone]


def _phone(
    given: str, source: Literal["callback", "booking", "caller"], domain: Domain | None
) -> Phone:
    digits = re.sub(r"[^+0-9]", "", given) if _NUMBER.fullmatch(given) else ""
    if not digits.strip("+"):
        return Phone(written=given, dial=None, source=source)
    aside = callback.callback_domain(domain.spec.language) if domain else None
    # As the line would write it, so that a number that came in two ways is shown once.
    own = callback.number_of(aside, digits) if aside else None
    written = ticket_for(domain, CALLBACK_TASK, {callback.SLOT: own}).phone if own else None
    return Phone(written=written or given, dial=digits, source=source)


def _sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:].rstrip('.')}.".replace("`", "")
