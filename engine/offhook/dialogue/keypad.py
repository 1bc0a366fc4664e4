"""What keys mean, given what was just asked."""

from datetime import datetime

from offhook.acts import Act, Acts, KeypadHint, Move, Reading, Readings, has
from offhook.domain.model import Domain, Slot
from offhook.domain.values.listed import Listed
from offhook.languages.value_type import BirthDateType, ValueType, Words

LETTERS_TO_KEY = 4
_HINTS: dict[str, KeypadHint] = {
    "date": "keypad_date", "time": "keypad_time", "yes_no": "keypad_yes_no",
    "money": "keypad_amount",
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
        is_past = value_type.name == "date" and domain.slots[slot].spec.when == "past"
        if isinstance(value_type, Listed):
            can_spell = all(keys_of(value_type.words(v)).isdecimal() for v in value_type.values)
            way = "keypad_letters" if can_spell else way
        elif is_past or isinstance(value_type, BirthDateType):
            way = "keypad_birth_date"
        elif value_type.name in _HINTS or value_type.max_keys:
            way = _HINTS.get(value_type.name, "keypad_digits")
    elif has(system_acts, "select"):
        choices = sum(act.act == "select" for act in system_acts)
        way = "keypad_choices" if choices > 2 else "keypad_choice"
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
    if keys == "0" and not (slot and _takes_zero(domain.slots[slot])):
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

    def fits(name: Words) -> bool:
        spelling = keys_of(name)
        return spelling.startswith(keys) if len(keys) >= LETTERS_TO_KEY else spelling == keys

    # "12 inch" is keyed as it is written, or as it is said.
    own = [v for v in value_type.values if fits((v.lower(),)) or fits(value_type.words(v))]
    others = (value for name, values in value_type.names.items() if fits(name) for value in values)
    return own or list(dict.fromkeys(others))


def keys_of(name: Words) -> str:
    return "".join(filter(str.isalnum, "".join(name))).translate(_KEYS)


def _takes_zero(slot: Slot) -> bool:
    return slot.spec.length == 1 or (slot.type.name in ("number", "money") and slot.spec.min == 0)
