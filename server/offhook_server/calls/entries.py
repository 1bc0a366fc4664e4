"""What the owner types into a booking's form, and why it may be turned down, in their words."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import date, datetime

from offhook.acts import Move
from offhook.domain.many import Part, parts_of, whole_of
from offhook.domain.model import Domain, Slot
from offhook.domain.tables.rows import cell_value
from offhook.domain.verbatim.figures import MASK, card_places
from offhook.domain.verbatim.written import Passage
from offhook.errors import OffhookError
from offhook.turn import Refusal
from offhook_server.hooks.contract import one_line

_TAKEN = "that time is not free: it is booked, blocked out or outside the hours. Choose another"
_OBJECTIONS = {
    "needed": "the {slot} is needed",
    "past": "that {slot} has passed",
    "future": "the {slot} cannot be in the future",
    "too_small": "the {slot} is too small",
    "too_large": "the {slot} is too large",
    "too_early": "the {slot} is too early",
    "too_far": "that is further ahead than this line takes bookings",
    "same": "the {slot} cannot be the same as the other",
    "closed_day": "you are closed on that day",
    "closed_time": "you are closed at that time",
    "no_such_time": "the clocks skip that time",
    "sold_out": "that {slot} is not on offer",
    "not_together": "nobody does all of those in one visit; book them one by one",
    "not_theirs": "{person} does not take bookings for this {kind}",
    "not_in": "{person} is not in on that day",
    "booked_up": "{person} has no time free on that day",
    "no_table": "there is no table for so many",
    "none_left": "nothing is free on that day",
    "nothing": "the line has nothing that fits all of that",
    "back_too_soon": "the way back is too soon",
    **dict.fromkeys(("full", "nearest", "not_free"), _TAKEN),
}
_REFUSALS = {
    "full": "that time has just been taken. Choose another",
    "gone": "this booking has been cancelled meanwhile",
    "outdated": "this booking has been changed meanwhile, and stays so. Close this and look again",
    "sold_out": "some of what is left has sold out; take that off too",
    "hook": "your own system said no",
}


class DeclinedError(OffhookError):
    """Nothing was stored."""


def objection(move: Move, domain: Domain) -> DeclinedError:
    slot = domain.slots.get(move.topic or "")
    words = _OBJECTIONS.get(move.wording, "the line cannot take that {slot}")
    if slot and slot.type.name == "time" and move.wording in ("too_small", "too_large"):
        words = _OBJECTIONS["closed_time"]
    person = move.facts.get("person", "")
    services = (domain.slots[diary.what].label for diary in domain.diaries.values() if diary.what)
    label, kind = slot.label if slot else "booking", next(services, "booking")
    return DeclinedError(words.format(slot=label, person=person, kind=kind))


def refusal_in_words(refusal: Refusal) -> DeclinedError:
    words = _REFUSALS.get(refusal.reason, "it could not be stored")
    return DeclinedError(f"{words}: {refusal.message}" if refusal.message else words)


def checked_values(
    typed: Mapping[str, str], task: str, domain: Domain, now: datetime
) -> dict[str, str]:
    """Each in its type's spelling. An empty one stays so, and takes away what a booking had."""
    diary, values = domain.diaries.get(task), {}
    for name, given in typed.items():
        text = one_line(given)
        if name == "note":
            values[name] = without_cards(text, domain)
        elif diary and name == diary.who:
            if text and text not in diary.staff:
                raise DeclinedError(f"there is no {text} in the diary")
            values[name] = text
        elif name not in domain.tasks[task].all_slots:
            raise DeclinedError(f"this booking has no `{name[:40]}`")
        elif (value := text and _value(text, domain.slots[name])) is None:
            raise DeclinedError(f"that is no {domain.slots[name].label} that this line can take")
        else:
            values[name] = value
    return values


def without_cards(note: str, domain: Domain) -> str:
    passage = Passage(note, domain.language)
    return passage.masked(card_places(passage, any_long_run=False), MASK)


def _value(text: str, slot: Slot) -> str | None:
    kind = slot.type
    if kind.name == "name":
        # The grammar of names is for what is heard, and knows only so many.
        return text if re.fullmatch(r"[^\W\d_][^\d@<>{}=|;]*", text) else None
    if kind.name == "date":
        with suppress(ValueError):
            return date.fromisoformat(text).isoformat()
        return None
    if not slot.spec.many:
        return cell_value(text, kind)
    listed = list(slot.spec.values or ())
    parts = {cell_value(part.value, kind) for part in parts_of(text, listed)}
    return None if None in parts else whole_of(Part(name) for name in listed if name in parts)
