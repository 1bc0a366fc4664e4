"""The built-in value types, by name."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Literal

from offhook.domain.spec import SlotSpec
from offhook.domain.values.address import Address
from offhook.domain.values.base import ValueType
from offhook.domain.values.birth_date import BirthDate, is_birth_date
from offhook.domain.values.date import Date
from offhook.domain.values.digits import Digits, Phone
from offhook.domain.values.money import Money
from offhook.domain.values.name import Name
from offhook.domain.values.number import Number
from offhook.domain.values.spelled import Spelled
from offhook.domain.values.time import Time
from offhook.domain.values.yes_no import YesNo
from offhook.errors import OffhookError

_MAKERS: dict[str, Callable[[SlotSpec, str], ValueType]] = {
    "digits": lambda limits, _: Digits(limits),
    "number": lambda limits, _: Number(limits),
    "date": lambda limits, _: Date(limits),
    "time": lambda limits, _: Time(limits),
    "yes_no": lambda *_: YesNo(),
    "phone": lambda limits, _: Phone(limits),
    "money": Money,
    "spelled": lambda limits, _: Spelled(limits),
    "address": lambda *_: Address(),
    "name": lambda *_: Name(),
}
NAMES = tuple(_MAKERS)


def builtin_type(name: str, limits: SlotSpec, currency: str, slot: str = "") -> ValueType:
    """Slots with the same limits share an instance, so a sentence is searched once for them all."""
    if name not in _MAKERS:
        raise OffhookError(f"There is no type {name!r}; the built-in ones are {', '.join(NAMES)}")
    if is_birth_date(slot, limits):
        return _birth_date()
    return _shared(name, currency, limits.when, limits.min, limits.max, limits.length)


_birth_date = cache(BirthDate)


@lru_cache(maxsize=256)
def _shared(
    name: str,
    currency: str,
    when: Literal["past", "future"] | None,
    least: int | None,
    most: int | None,
    length: int | None,
) -> ValueType:
    return _MAKERS[name](SlotSpec(when=when, min=least, max=most, length=length), currency)
