"""Checks a turn's acts as a person wrote them, and spells each value as the domain does."""

import re
from dataclasses import replace
from datetime import datetime

from offhook.acts import DONTCARE, Act, Acts
from offhook.domain.many import split_amount, with_amount
from offhook.domain.model import Domain
from offhook.domain.values.listed import Listed
from offhook.errors import OffhookError

_WITH_A_VALUE = ("inform", "deny", "confirm")
_WITH_A_SLOT = (*_WITH_A_VALUE, "request", "change", "unlisted")
CALLER_ACTS = (
    *_WITH_A_SLOT,
    *("affirm", "negate", "ack", "choose", "note", "reqalts", "reqmore", "repeat", "restart"),
    *("back", "wait", "help", "operator", "hello", "thankyou", "bye", "emergency"),
    *("remove", "that_is_all", "refer"),
)


def checked_acts(acts: Acts, domain: Domain, now: datetime, heard: Acts = ()) -> Acts:
    """`now` is when the call was made, which "tomorrow" depends on. `heard` needs no check."""
    return tuple(act if act in heard else _checked(act, domain, now) for act in acts)


def _checked(act: Act, domain: Domain, now: datetime) -> Act:
    if act.act not in CALLER_ACTS:
        raise OffhookError(f"there is no act {act.act!r}; the acts are {', '.join(CALLER_ACTS)}")
    if act.item is not None and act.item < 1:
        raise OffhookError(f"items are numbered from 1, so there is no item {act.item}")
    slots = [*domain.slots, *(domain.spec.requestable if act.act == "request" else ())]
    if (act.slot or act.act in _WITH_A_SLOT) and act.slot not in slots:
        raise OffhookError(f"{act.act} needs one of the slots {', '.join(dict.fromkeys(slots))}")
    if act.act not in _WITH_A_VALUE or act.value == DONTCARE:
        return act
    slot = domain.slots[act.slot or ""]
    if slot.spec.sensitive:
        raise OffhookError(f"{slot.name} is sensitive, so no record may hold its value")
    amount, option = split_amount(act.value or "")
    if (
        amount
        and slot.spec.many
        and isinstance(slot.type, Listed)
        and slot.type.words(act.value or "") not in slot.type.phrases
    ):
        plain = _checked(replace(act, value=option), domain, now)
        return replace(act, value=with_amount(amount, plain.value or ""))
    said = slot.type.words(act.value or "")
    if slot.type.name == "date" and re.fullmatch(r"\d{4}-\d\d-\d\d", act.value or ""):
        return act
    whole = [m for m in slot.type.find(said, now) if (m.start, m.end) == (0, len(said))]
    if any(match.value == act.value for match in whole):
        return act
    if whole:
        return replace(act, value=max(whole, key=lambda match: match.weight).value)
    hint = "; add it to the domain first" if isinstance(slot.type, Listed) else ""
    raise OffhookError(f"{act.value or ''!r} is not a value of {slot.name}{hint}")
