"""What keys mean, given what was just asked."""

from datetime import datetime

from offhook.acts import Act, Acts, KeypadHint, Move, Reading, Readings, has
from offhook.domain.model import Domain
from offhook.domain.values.listed import Listed
from offhook.languages.value_type import BirthDateType, ValueType

LETTERS_TO_KEY = 4
_HINTS: dict[str, KeypadHint] = {
    "date": "keypad_date", "time": "keypad_time", "yes_no": "keypad_yes_no",
}  # fmt: skip
# ITU-T E.161
_KEYS = str.maketrans("abcdefghijklmnopqrstuvwxyz", "22233344455566677778889999")


def max_keys(system_acts: Acts, domain: Domain) -> int:
    slot = _requested(system_acts, domain)
    if slot is None:
        return 1
    value_type = domain.slots[slot].type
    return LETTERS_TO_KEY if isinstance(value_type, Listed) else max(1, value_type.max_keys)


def hint(system_acts: Acts, domain: Domain) -> Move:
    """Tells a caller who is not being understood how to answer with keys."""
    way: KeypadHint = "keypad_person"
    if slot := _requested(system_acts, domain):
        value_type = domain.slots[slot].type
        if isinstance(value_type, Listed):
            way = "keypad_letters"
        elif isinstance(value_type, BirthDateType):
            way = "keypad_birth_date"
        elif value_type.name in _HINTS or value_type.max_keys:
            way = _HINTS.get(value_type.name, "keypad_digits")
    elif has(system_acts, "select"):
        way = "keypad_choice"
    elif has(system_acts, "confirm", "reqmore"):
        way = "keypad_yes_no"
    return Move(way)


def keyed(keys: str, system_acts: Acts, domain: Domain, now: datetime) -> Readings:
    meanings = _meanings(keys, system_acts, domain, now)
    return tuple(Reading((act,), 1 / len(meanings)) for act in meanings) or (Reading((), 1.0),)


def _meanings(keys: str, system_acts: Acts, domain: Domain, now: datetime) -> list[Act]:
    slot = _requested(system_acts, domain)
    if keys == "*":
        return [Act("repeat")]
    if keys == "0" and not (slot and domain.slots[slot].spec.length == 1):
        return [Act("operator")]
    if slot:
        return [Act("inform", slot, value) for value in _values(keys, domain.slots[slot].type, now)]
    if has(system_acts, "select"):
        return [Act("choose", value=keys)] if keys.isdecimal() else []
    if has(system_acts, "confirm", "reqmore") and keys in ("1", "2"):
        return [Act("affirm" if keys == "1" else "negate")]
    return []


def _requested(system_acts: Acts, domain: Domain) -> str | None:
    return next(
        (a.slot for a in system_acts if a.act == "request" and a.slot in domain.slots), None
    )


def _values(keys: str, value_type: ValueType, now: datetime) -> list[str]:
    if not isinstance(value_type, Listed):
        return list(filter(None, [value_type.from_keys(keys, now)]))
    return [value for value in value_type.values if _first_keys(value) == keys]


def _first_keys(value: str) -> str:
    return "".join(filter(str.isalnum, value.lower()))[:LETTERS_TO_KEY].translate(_KEYS)
